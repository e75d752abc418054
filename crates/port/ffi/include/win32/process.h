/* The C library's ways to start a thread, which WebAssembly lacks.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_WIN32_PROCESS_H
#define REJOIN_WIN32_PROCESS_H

#include "windows.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifndef __wasm__
#define _beginthread rejoin_beginthread
#define _beginthreadex rejoin_beginthreadex
#define _endthread() ExitThread(0)
#define _endthreadex ExitThread

/* The handle is closed as the thread ends. */
uintptr_t _beginthread(void (*body)(void *), unsigned stack_size, void *argument);
uintptr_t _beginthreadex(void *security, unsigned stack_size, unsigned(WINAPI *body)(void *), void *argument,
                         unsigned flags, unsigned *id);
#endif

#ifdef __cplusplus
}
#endif

#endif
