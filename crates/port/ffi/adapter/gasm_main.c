/* Makes a gasm guest of a game whose main() opens the host and calls rejoin_port_run.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#include <errno.h>

#include "rejoin_port.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

/* The C library's way into either form of main. */
int __main_void(void);

/* The library needs this, and older releases of wasi-libc lack it. */
__attribute__((weak)) int *__errno_location(void) { return &errno; }

int EXPORT(gasm_abi_version)(void) { return 0; }
int EXPORT(gasm_init)(void) { return __main_void(); }
void EXPORT(gasm_frame)(void) { rejoin_port_step(); }

void EXPORT(gasm_exit)(void) {
  rejoin_port_quit();
  rejoin_port_step();
}
