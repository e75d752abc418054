/* `adopting es|core|compatibility` makes a context of that kind, as a game would, and hands it to the layer. */

#include <GL/gl.h>
#include <GL/glext.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <assert.h>
#include <rejoin_gl.h>
#include <string.h>

static void *load(const char *name) { return (void *)eglGetProcAddress(name); }
static void *load_nothing(const char *name) { return NULL; }

static void open_context(const char *kind) {
  int es = strcmp(kind, "es") == 0;
  EGLint wanted[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_BLUE_SIZE, 8,
                     EGL_DEPTH_SIZE, 16, EGL_STENCIL_SIZE, 8, EGL_NONE};
  EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
                      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
  EGLint size[] = {EGL_WIDTH, 32, EGL_HEIGHT, 16, EGL_NONE}, found;
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  EGLConfig config;
  EGLSurface surface;
  if (es) wanted[1] = EGL_OPENGL_ES3_BIT, version[2] = EGL_NONE;
  if (strcmp(kind, "compatibility") == 0) version[5] = EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
  assert(eglInitialize(display, NULL, NULL) && eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
  assert(eglChooseConfig(display, wanted, &config, 1, &found) && found);
  surface = eglCreatePbufferSurface(display, config, size);
  assert(eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, version)));
}

/* Returns a pixel of the game's own surface as 0xRRGGBB. It asks the driver, and not the layer. */
static long shown(int x, int y) {
  typedef void Read(GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *);
  GLubyte pixel[4];
  glFlush();
  ((Read *)load("glReadPixels"))(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
  assert(((GLenum(*)(void))load("glGetError"))() == GL_NO_ERROR);
  return (long)pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

/* Draws a textured point and two rectangles, of which the stencil and depth buffers each hide a part. */
static void draw(void) {
  static const GLubyte yellow[] = {255, 255, 0, 255};
  GLint viewport[4];
  glGetIntegerv(GL_VIEWPORT, viewport);
  assert(viewport[2] == 32 && viewport[3] == 16);
  glClearColor(0, 0, 1, 1), glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glOrtho(0, 32, 0, 16, -1, 1), glEnable(GL_DEPTH_TEST), glColor3f(1, 0, 0), glRecti(0, 0, 8, 8), glDisable(GL_DEPTH_TEST);
  glEnable(GL_STENCIL_TEST), glStencilFunc(GL_NEVER, 0, 1), glStencilOp(GL_INCR, GL_KEEP, GL_KEEP), glRecti(8, 0, 16, 8);
  glEnable(GL_DEPTH_TEST), glStencilFunc(GL_EQUAL, 0, 1), glColor3f(0, 1, 0), glRecti(0, 0, 24, 8);
  glEnable(GL_TEXTURE_2D), glTexImage2D(GL_TEXTURE_2D, 0, 4, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, yellow);
  glColor3f(1, 1, 1), glPointSize(6), glBegin(GL_POINTS), glVertex2i(28, 12), glEnd();
  assert(shown(4, 4) == 0xff0000 && shown(12, 4) == 0x0000ff && shown(20, 4) == 0x00ff00);
  assert(shown(4, 12) == 0x0000ff && shown(26, 10) == 0xffff00 && glGetError() == GL_NO_ERROR);
}

static void find_functions(void) {
  GLint unit = 0;
  ((PFNGLACTIVETEXTUREARBPROC)rejoin_gl_get_proc_address("glActiveTextureARB"))(GL_TEXTURE1_ARB);
  ((void (*)(GLenum, GLint *))rejoin_gl_get_proc_address("glGetIntegerv"))(GL_ACTIVE_TEXTURE, &unit);
  assert(unit == GL_TEXTURE1 && rejoin_gl_get_proc_address("glBegin") != load("glBegin"));
  assert(!rejoin_gl_get_proc_address("glCreateShader") && !rejoin_gl_get_proc_address("") && !rejoin_gl_get_proc_address(NULL));
}

int main(int count, char **arguments) {
  int round;
  glClear(GL_COLOR_BUFFER_BIT), glClear(GL_COLOR_BUFFER_BIT), glRecti(0, 0, 1, 1);
  assert(glGenLists(1) == 0 && rejoin_gl_get_proc_address("glBegin"));
  assert(rejoin_gl_adopt(load) == -1);
  open_context(arguments[1]);
  assert(rejoin_gl_adopt(NULL) == -1 && rejoin_gl_adopt(load_nothing) == -1);
  /* Adopting again starts from GL's defaults, whatever the first round left in the driver. */
  for (round = 0; round < 2; round++) {
    assert(rejoin_gl_adopt(load) == 0);
    draw(), find_functions(), rejoin_gl_release();
    assert(glGenLists(1) == 0);
  }
  return 0;
}
