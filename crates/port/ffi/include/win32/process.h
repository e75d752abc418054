/* The C library's way to start a thread. As with CreateThread, it has finished when the call returns.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_WIN32_PROCESS_H
#define REJOIN_WIN32_PROCESS_H

#include "windows.h"

#ifdef __cplusplus
extern "C" {
#endif

#define _beginthread rejoin_beginthread
uintptr_t _beginthread(void (*body)(void *), unsigned stack_size, void *argument);
#define _endthread() ExitThread(0)

#ifdef __cplusplus
}
#endif

#endif
