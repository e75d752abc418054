/* Lets a game that never returns from its loop share the browser's one thread. main can be paused,
 * and a function that the browser calls back cannot.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#include "waiting.h"

#include <emscripten.h>
#include <emscripten/eventloop.h>
#include <stdbool.h>
#include <stdint.h>

/* These are in library.js. */
bool rejoin_page_may_pause(void);
bool rejoin_page_is_overdue(void);
void rejoin_page_pause_until_frame(void);
void rejoin_page_pause_for(double milliseconds);
void rejoin_page_hand_over(void (*leave)(int), int argument);

void rejoin_page_await_frame(void) {
  if (rejoin_page_may_pause()) rejoin_page_pause_until_frame();
}

/* sleep, usleep and nanosleep come here. */
void __real_emscripten_thread_sleep(double milliseconds);
void __wrap_emscripten_thread_sleep(double milliseconds) {
  rejoin_page_may_pause() ? rejoin_page_pause_for(milliseconds) : __real_emscripten_thread_sleep(milliseconds);
}

void __wrap_SDL_Delay(uint32_t milliseconds) { __wrap_emscripten_thread_sleep(milliseconds); }

/* A loop that only polls, as for "press any key", would never be given that key. */
int __real_SDL_PollEvent(void *event);
int __wrap_SDL_PollEvent(void *event) {
  if (rejoin_page_is_overdue()) rejoin_page_pause_for(0);
  return __real_SDL_PollEvent(event);
}

static void hand_over(void (*leave)(int), int argument) {
  rejoin_page_may_pause() ? rejoin_page_hand_over(leave, argument) : leave(argument);
}

/* Emscripten's own exit skips the atexit functions while a callback is set. */
void __wrap_exit(int status) { hand_over(emscripten_force_exit, status); }

void __real_glutMainLoop(void);
static void start_glut(int unused) {
  (void)unused;
  /* A game with no idle function or timer must still wait for its keys. */
  emscripten_runtime_keepalive_push();
  __real_glutMainLoop();
}

void __wrap_glutMainLoop(void) { hand_over(start_glut, 0); }
