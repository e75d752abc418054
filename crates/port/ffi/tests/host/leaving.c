/* Presents three frames, starts on a fourth, and leaves in the way that REJOIN_PORT_LEAVE names. */

#include <GL/gl.h>
#include <string.h>

#include "../files/check.h"
#include "rejoin_port.h"

int main(void) {
  int frame;
  CHECK(rejoin_port_open_headless(8, 8) == 0);
  for (frame = 1; rejoin_port_begin_frame(); ++frame) {
    glClearColor(frame / 4.0f, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (frame == 4) break;
    if (frame == 3) CHECK(rejoin_port_screenshot("third.png") == 0);
    rejoin_port_present();
  }
  if (strcmp(getenv("REJOIN_PORT_LEAVE"), "close") == 0) rejoin_port_close();
  return 0;
}
