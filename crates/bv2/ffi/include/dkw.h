/* The game's window and loop. Compile adapter/window.cpp with the game.
 * SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef REJOIN_DKW_H
#define REJOIN_DKW_H

#include <windows.h>

#include "CVector.h" /* the game's own */

class CMainLoopInterface {
public:
  virtual void paint() = 0;

  /* One character of Windows-1252. Backspace is 8 and Enter is 13. */
  virtual void textWrite(unsigned int character) = 0;
};

/* Opens the host. 0 means failure, and dkwGetLastError then says why. The colour depth and the
 * refresh rate are the host's, whatever is asked for. */
int dkwInit(int width, int height, int colorDepth, const char *title, CMainLoopInterface *loop, bool fullScreen,
            int refreshRate);
void dkwShutDown();
char *dkwGetLastError();

/* Runs frames until the game quits or the flag is set, and returns 0. */
int dkwMainLoop(bool *quit = 0);

/* Ours, for a game cut into init, frame and exit: takes in the input, delivers the text and paints
 * once. 1 to go on, 0 to quit. */
int dkwFrame();

void dkwForceQuit();

CVector2i dkwGetResolution();
CVector2i dkwGetCursorPos();
void dkwClipMouse(bool confined);

/* The first two are null unless the window is open. */
HDC dkwGetDC();
HWND dkwGetHandle();
HINSTANCE dkwGetInstance();

/* The platform's part of dkgl, in adapter/context.cpp. 0 means failure. */
int dkglCreateContext(HDC dc, int colorDepth);
void dkglShutDown();

#endif
