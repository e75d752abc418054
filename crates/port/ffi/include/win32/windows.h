/* A stand-in for the part of Windows that an old game calls around its window code.
 * Compile adapter/win32.c with the game. Each function is a macro for a name of our own, so that
 * other libraries in the program still reach the real Windows.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_WIN32_WINDOWS_H
#define REJOIN_WIN32_WINDOWS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "winbase.h"
#include "wingdi.h"
#include "winuser.h"

#define ZeroMemory(memory, size) memset(memory, 0, size)

#ifndef _WIN32
#include <strings.h>
#define stricmp strcasecmp
#define strnicmp strncasecmp
#define _stricmp strcasecmp
#define _strnicmp strncasecmp
#define _snprintf snprintf
#define _vsnprintf vsnprintf
#endif

#endif
