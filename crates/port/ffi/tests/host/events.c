/* Reads the input of native_content.rs's script as events. */

#include <string.h>

#include "../files/check.h"
#include "rejoin_port.h"

int main(void) {
  char seen[256] = "";
  int kept = 0;
  RejoinPortEvent event;
  CHECK(!rejoin_port_next_event(&event) && rejoin_port_open_headless(64, 64) == 0 && rejoin_port_begin_frame());
  while (rejoin_port_next_event(&event)) sprintf(seen + strlen(seen), "%c%d@%d ", "?+-cw"[event.kind], (int)event.value, event.x);
  CHECK(strcmp(seen, "+48@0 +30@0 -48@0 +48@0 c233@0 +256@7 w-120@9 -30@9 ") == 0);
  CHECK(rejoin_port_next_character() == 233);

  CHECK(rejoin_port_begin_frame() && rejoin_port_next_event(&event));
  CHECK(event.kind == REJOIN_PORT_EVENT_LOST && event.value == 7);
  while (rejoin_port_next_event(&event)) ++kept;
  CHECK(kept == 1024 && event.kind == REJOIN_PORT_EVENT_UP && event.value == 48);
  return 0;
}
