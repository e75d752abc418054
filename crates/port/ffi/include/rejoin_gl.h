/* Draws a game's OpenGL 1.x on a context that the game made itself. See docs/port-gl.md.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_GL_H
#define REJOIN_GL_H

#ifdef __cplusplus
extern "C" {
#endif

/* Takes over the context that is current on this thread: OpenGL ES 3, WebGL 2, or OpenGL 3.3 or
 * later. `load` gives the driver's functions, as SDL_GL_GetProcAddress does. From then on, call
 * glFlush before each swap of the buffers. Returns 0, or logs why not and returns -1. */
int rejoin_gl_adopt(void *(*load)(const char *name));

/* Lets the context go, with all textures and lists. Call it before destroying the context. */
void rejoin_gl_release(void);

/* Returns the layer's function of that name, or NULL. A game finds its extensions here. */
void *rejoin_gl_get_proc_address(const char *name);

#ifdef __cplusplus
}
#endif

#endif
