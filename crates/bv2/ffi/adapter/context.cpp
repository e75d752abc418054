// The platform's part of dkgl. Leave it out if the game keeps its own, which can call wgl.
// SPDX-License-Identifier: GPL-3.0-or-later

#include <dkw.h>

// The context comes with the window and goes with it.
int dkglCreateContext(HDC dc, int) { return wglCreateContext(dc) != 0; }
void dkglShutDown() {}
