/* rejoin's platform layer: the window, the frame loop and input.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Call these from the thread that draws. A function that returns int gives 0 on success and -1 on
 * failure, unless it says otherwise, and rejoin_port_error() then says why. */

#ifndef REJOIN_PORT_H
#define REJOIN_PORT_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Why the last call failed. Never null. */
const char *rejoin_port_error(void);

/* Sets a launch setting, before opening. It beats the variable REJOIN_PORT_<NAME>. */
int rejoin_port_set(const char *name, const char *value);

/* ---- Opening and closing ---- */

/* Opens a window, or no window if the setting `host` is `headless`. gl* calls then work.
 * The game draws `width` by `height` pixels, which are scaled to fit the window. With 0 by 0 it
 * draws the largest 16:9 size that fits, which follows the window. */
int rejoin_port_open(const char *title, int width, int height, int fullscreen);

/* Opens no window: the clock is virtual, and input comes from the setting `script`. */
int rejoin_port_open_headless(int width, int height);

/* A headless run prints `video=HASH audio=HASH` if the setting `frames` ended it. */
void rejoin_port_close(void);

/* ---- The loop ---- */

/* Waits for the next of 60 frames a second and takes in its input. 1 to go on, 0 to quit. */
int rejoin_port_begin_frame(void);

/* Shows what has been drawn, and plays the sound that is due. A loading screen may call it alone. */
void rejoin_port_present(void);

/* Makes the next rejoin_port_begin_frame return 0. */
void rejoin_port_quit(void);

/* The size that the game draws. Either pointer may be null. */
void rejoin_port_size(int *width, int *height);

/* Microseconds on the host's clock, which never reads 0 while it is open. */
uint64_t rejoin_port_microseconds(void);

/* Microseconds since some start, from any thread, whether or not a host is open. In a headless run
 * and a gasm guest it is the host's virtual clock. */
uint64_t rejoin_port_clock(void);

/* Sleeps by that clock, from any thread. Sound goes on playing. */
void rejoin_port_sleep(uint32_t milliseconds);

/* Sets the rate of fixed updates, 30 at first, and forgets the time that has passed. */
void rejoin_port_reset_ticks(int ticks_per_second);

/* How many updates have come due since the last call. The first call gives 0. */
int rejoin_port_ticks_due(void);

/* A game cut into three, so that a host which owns the loop can run it. Any function may be null. */
typedef struct RejoinPortGame {
  void *context;
  int (*init)(void *context); /* 0 on success */
  void (*update)(void *context); /* once for each tick that is due, after sampling the input */
  void (*draw)(void *context); /* once a frame */
  void (*exit)(void *context);
} RejoinPortGame;

/* Runs the game on the open host until it quits. In a gasm guest it returns after `init`, and the
 * runner drives the rest, so the context must outlive main. */
int rejoin_port_run(const RejoinPortGame *game);

#ifdef __wasm__
/* One frame of that game. The adapter gasm_main.c calls it. */
void rejoin_port_step(void);
#endif

/* ---- Input ---- */

/* An id below 256 is a DirectInput scan code. */
#define REJOIN_PORT_MOUSE_BUTTON 256 /* left, right, middle and five more */
#define REJOIN_PORT_PAD_BUTTON 264 /* A, B, X, Y, shoulders, back, start, sticks, triggers, up, down, left, right */
#define REJOIN_PORT_BUTTONS 392

#define REJOIN_PORT_IDLE 0
#define REJOIN_PORT_PRESSED 1
#define REJOIN_PORT_HELD 2
#define REJOIN_PORT_RELEASED 3

typedef struct RejoinPortPointer {
  int x, y; /* in the game's pixels, from the top left */
  int dx, dy; /* between the last two samples */
  int wheel; /* likewise: 120 a notch, positive away from the user */
} RejoinPortPointer;

/* Samples the buttons, the motion and the wheel. Call it once for each update. */
void rejoin_port_sample_input(void);

/* A button's state at the last sample. An unknown id is idle. */
int rejoin_port_button(int id);

/* The position is that of this frame. */
void rejoin_port_pointer(RejoinPortPointer *pointer);

/* The first gamepad, from -1 to 1: axes 0 to 2 are X, Y and Z, and 3 to 5 are Rx, Ry and Rz. */
float rejoin_port_axis(int axis);

/* The next character typed, as Unicode, or 0. Backspace is 8 and Enter is 13. */
uint32_t rejoin_port_next_character(void);

/* The same in Windows-1252, as WM_CHAR gives it. Characters that it lacks are skipped. */
int rejoin_port_next_cp1252(void);

/* The kinds of event, and what `value` then is. */
#define REJOIN_PORT_EVENT_DOWN 1 /* a button's id. A held key does not repeat. */
#define REJOIN_PORT_EVENT_UP 2 /* likewise. Losing the keyboard releases all that is held. */
#define REJOIN_PORT_EVENT_CHARACTER 3 /* Unicode, as rejoin_port_next_character gives it */
#define REJOIN_PORT_EVENT_WHEEL 4 /* 120 a notch */
#define REJOIN_PORT_EVENT_LOST 5 /* how many older events were dropped unread */

typedef struct RejoinPortEvent {
  int kind;
  int32_t value;
  int x, y; /* where the pointer was */
} RejoinPortEvent;

/* Takes the oldest event and gives 1, or gives 0 if none waits. The latest 1024 are kept. Reading
 * them changes nothing for the calls above. A null pointer drops the event. */
int rejoin_port_next_event(RejoinPortEvent *event);

void rejoin_port_show_pointer(int shown);
void rejoin_port_confine_pointer(int confined);

/* ---- Checking a headless run ---- */

/* Of the OpenGL ES commands with their uploads, and of the mixed sound, so far. */
int rejoin_port_hashes(uint64_t *video, uint64_t *audio);

/* Saves what has been drawn as a PNG. The path is the machine's own, not the game's. */
int rejoin_port_screenshot(const char *path);

#ifdef __cplusplus
}
#endif

#endif
