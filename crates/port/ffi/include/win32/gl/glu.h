/* Windows ignores the case of this folder's name.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_WIN32_GL_GLU_H
#define REJOIN_WIN32_GL_GLU_H

#include "../../GL/glu.h"

#endif
