/* The game's timer, on the host's clock. Compile adapter/timer.cpp with the game.
 * SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef REJOIN_DKC_H
#define REJOIN_DKC_H

/* It may come before the window opens. A rate outside 1 to 1000 is taken as 30. */
void dkcInit(int ticksPerSecond);

/* How many ticks have come due since the last call. The first call gives 0. */
int dkcUpdateTimer();

/* The length of a tick in seconds. */
float dkcGetElapsedf();

/* The calls of dkcUpdateTimer in the last full second. */
float dkcGetFPS();

/* The number of ticks so far. */
int dkcGetFrame();

/* Sets that number, and forgets the time that has passed. */
void dkcJumpToFrame(int frame);

#endif
