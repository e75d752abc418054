/* The least that a porter writes. It never closes, and its exit handler still calls GL. */

#include <GL/gl.h>
#include <GL/glu.h>
#include <rejoin_port.h>
#include <stdio.h>
#include <stdlib.h>

static GLuint texture;

static void free_texture(void) { glDeleteTextures(1, &texture); }

int main(int count, char **arguments) {
  static const GLubyte magenta[4] = {255, 0, 255, 255};
  int frames = count > 1 ? atoi(arguments[1]) : 0;
  atexit(free_texture);
  if (rejoin_port_open_headless(16, 16) != 0) return fputs(rejoin_port_error(), stderr), 1;

  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  gluBuild2DMipmaps(GL_TEXTURE_2D, 4, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, magenta);
  glEnable(GL_TEXTURE_2D);
  while (frames-- > 0) {
    GLubyte pixel[4] = {0};
    glRectf(-1, -1, 1, 1);
    glPopMatrix();
    glEnable(GL_FRAGMENT_PROGRAM_ARB);
    glReadPixels(8, 8, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    printf("%d %d %d, error %#x\n", pixel[0], pixel[1], pixel[2], glGetError());
  }
  /* This is still waiting to be drawn when the driver's exit handlers run. */
  glRectf(-1, -1, 1, 1);
  return 0;
}
