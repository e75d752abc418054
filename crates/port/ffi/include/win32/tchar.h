/* Text is always narrow.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_WIN32_TCHAR_H
#define REJOIN_WIN32_TCHAR_H

#include "windef.h"

#define _T(text) text
#define _TEXT(text) text

#endif
