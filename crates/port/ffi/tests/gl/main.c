/* Draws each scene, and saves it as NAME.bgra in the working directory. Numbers go to stdout.
 * With -DMESA it is built on the system's own OpenGL, otherwise on librejoin_port. */

#include <GL/glu.h>
#include <stdio.h>

#define SIDE 128

#ifdef MESA
#include <EGL/egl.h>
#include <EGL/eglext.h>

static int open_context(void) {
  static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                  EGL_ALPHA_SIZE, 8, EGL_BLUE_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_NONE};
  static const EGLint size[] = {EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE};
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  EGLConfig config;
  EGLSurface surface;
  EGLint found;
  if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) return 0;
  if (!eglChooseConfig(display, wanted, &config, 1, &found) || !found) return 0;
  surface = eglCreatePbufferSurface(display, config, size);
  return eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, NULL));
}
#else
#include <rejoin_port.h>

static int open_context(void) { return rejoin_port_open_headless(SIDE, SIDE) == 0; }
#endif

#include "scenes.h"

static void run(const char *name, void (*scene)(void)) {
  static GLubyte pixels[SIDE * SIDE * 4];
  char path[64];
  FILE *file;
  glPushAttrib(GL_ALL_ATTRIB_BITS);
  glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
  glMatrixMode(GL_TEXTURE), glLoadIdentity();
  glMatrixMode(GL_PROJECTION), glLoadIdentity(), gluOrtho2D(0, SIDE, 0, SIDE);
  glMatrixMode(GL_MODELVIEW), glLoadIdentity();
  glClearColor(0.1f, 0.2f, 0.3f, 0.4f);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  scene();
  glPopClientAttrib();
  glPopAttrib();
  glReadPixels(0, 0, SIDE, SIDE, GL_BGRA_EXT, GL_UNSIGNED_BYTE, pixels);
  printf("%s %u\n", name, glGetError());
  sprintf(path, "%s.bgra", name);
  file = fopen(path, "wb");
  fwrite(pixels, 1, sizeof pixels, file);
  fclose(file);
}

int main(void) {
  if (!open_context()) return 1;
#define RUN(scene) run(#scene, scene)
  RUN(primitives), RUN(lines_and_points), RUN(polygon_modes), RUN(depth), RUN(blending), RUN(fog);
  RUN(lights), RUN(two_sides), RUN(quadrics), RUN(environments), RUN(uploads), RUN(copies);
  RUN(arrays), RUN(lists), RUN(queries);
  return 0;
}
