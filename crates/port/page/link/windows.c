/* Puts the GL layer on a window that the game opens with SDL or GLUT.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#include <GL/gl.h>
#include <emscripten/html5_webgl.h>
#include <rejoin_gl.h>
#include <stdint.h>
#include <stdlib.h>

#include "waiting.h"

/* Setting the video mode again keeps the context, and so the layer keeps its textures. */
static void adopt(void) {
  static EMSCRIPTEN_WEBGL_CONTEXT_HANDLE adopted;
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE current = emscripten_webgl_get_current_context();
  if (!current || current == adopted) return;
  adopted = current;
  if (rejoin_gl_adopt(emscripten_webgl_get_proc_address) != 0) exit(EXIT_FAILURE);
}

#define OPENS(Result, name, parameters, arguments) \
  Result __real_##name parameters; \
  Result __wrap_##name parameters { \
    Result opened = __real_##name arguments; \
    adopt(); \
    return opened; \
  }

OPENS(int, glutCreateWindow, (const char *title), (title))
OPENS(void *, SDL_SetVideoMode, (int width, int height, int depth, uint32_t flags), (width, height, depth, flags))
OPENS(void *, SDL_GL_CreateContext, (void *window), (window))

/* This is in rejoin_port. */
void rejoin_page_play_unhosted(void);

/* A browser swaps by itself, whenever it has its turn. */
static void swap(void) {
  glFlush();
  rejoin_page_play_unhosted();
  rejoin_page_await_frame();
}

void __wrap_glutSwapBuffers(void) { swap(); }
void __wrap_SDL_GL_SwapBuffers(void) { swap(); }
void __wrap_SDL_GL_SwapWindow(void *window) { (void)window, swap(); }

void *__wrap_SDL_GL_GetProcAddress(const char *name) { return rejoin_gl_get_proc_address(name); }
void *glutGetProcAddress(const char *name) { return rejoin_gl_get_proc_address(name); }
