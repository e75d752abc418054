// An SDL 1.2 game that never leaves its loops. Space turns its square from red to green, by way of
// an exception, and X throws one that nothing catches.

#include <SDL/SDL.h>
#include <SDL/SDL_opengl.h>
#include <fmod.h>
#include <stdio.h>
#include <string.h>

struct Pressed {};
struct Broken {};

static signed char F_CALLBACKAPI hum(FSOUND_STREAM *, void *samples, int bytes, void *) {
  memset(samples, 0x20, bytes);
  return 1;
}

static void draw_until_space(float red, float green) {
  auto color = (void (*)(GLfloat, GLfloat, GLfloat))SDL_GL_GetProcAddress("glColor3f");
  for (;;) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_SPACE) throw Pressed();
      if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_x) throw Broken();
    }
    glClearColor(0, 0, 1, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    color(red, green, 0);
    glCallList(1);
    SDL_GL_SwapBuffers();
    SDL_Delay(1);
  }
}

int main(int, char **) {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_SetVideoMode(320, 240, 0, SDL_OPENGL);
  glNewList(1, GL_COMPILE);
  glRectf(-0.5f, -0.5f, 0.5f, 0.5f);
  glEndList();
  FSOUND_Init(22050, 4, 0);
  FSOUND_Stream_Play(FSOUND_FREE, FSOUND_Stream_Create(hum, 1024, 0, 22050, NULL));

  fputs("Press any key.\n", stderr);
  for (SDL_Event event; !SDL_PollEvent(&event) || event.type != SDL_KEYUP;) {}
  try {
    draw_until_space(1, 0);
  } catch (const Pressed &) {
    draw_until_space(0, 1);
  }
}
