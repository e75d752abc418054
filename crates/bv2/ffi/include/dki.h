/* The game's keyboard, mouse and gamepad. Compile adapter/input.cpp with the game.
 * SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef REJOIN_DKI_H
#define REJOIN_DKI_H

#include <dinput.h>
#include <rejoin_port.h>

#include "CVector.h" /* the game's own */

#define DKI_NOTHING REJOIN_PORT_IDLE
#define DKI_DOWN REJOIN_PORT_PRESSED
#define DKI_HOLD REJOIN_PORT_HELD
#define DKI_UP REJOIN_PORT_RELEASED

/* An id is a DIK_ scan code or one of these. */
#define DKI_NOKEY (-1)
#define DKI_MOUSE_BUTTON1 (REJOIN_PORT_MOUSE_BUTTON + 0)
#define DKI_MOUSE_BUTTON2 (REJOIN_PORT_MOUSE_BUTTON + 1)
#define DKI_MOUSE_BUTTON3 (REJOIN_PORT_MOUSE_BUTTON + 2)
#define DKI_MOUSE_BUTTON4 (REJOIN_PORT_MOUSE_BUTTON + 3)
#define DKI_MOUSE_BUTTON5 (REJOIN_PORT_MOUSE_BUTTON + 4)
#define DKI_MOUSE_BUTTON6 (REJOIN_PORT_MOUSE_BUTTON + 5)
#define DKI_MOUSE_BUTTON7 (REJOIN_PORT_MOUSE_BUTTON + 6)
#define DKI_MOUSE_BUTTON8 (REJOIN_PORT_MOUSE_BUTTON + 7)
#define DKI_JOY_BUTTON1 REJOIN_PORT_PAD_BUTTON

/* 0 means that the window is not open. */
int dkiInit(HINSTANCE instance, HWND window);
void dkiShutDown();

/* Samples the devices. Call it once a tick. */
void dkiUpdate(float elapsed, int width, int height);

int dkiGetState(int id);

/* The lowest id in the state DKI_DOWN, or DKI_NOKEY. */
int dkiGetFirstDown();

/* Between the last two samples. The wheel counts 120 a notch, positive away from the user. */
CVector2i dkiGetMouseVel();
int dkiGetMouseWheelVel();

/* X, Y and Z, and Rx, Ry and Rz, from -1 to 1. */
CVector3f dkiGetJoy();
CVector3f dkiGetJoyR();

#endif
