/* ShellExecute is declared with the rest.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_WIN32_SHELLAPI_H
#define REJOIN_WIN32_SHELLAPI_H

#include "windows.h"

#endif
