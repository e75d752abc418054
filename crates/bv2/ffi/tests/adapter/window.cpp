// A game that prints its input.

#include <dkc.h>
#include <dki.h>
#include <dkw.h>
#include <gl/gl.h>
#include <gl/glu.h>

#include "stories.h"

namespace {

struct Game : CMainLoopInterface {
  int frames;
  Game() : frames(0) {}

  void update() {
    dkiUpdate(dkcGetElapsedf(), 0, 0);
    if (int state = dkiGetState(DIK_W)) printf("W %d\n", state);
    if (dkiGetState(DKI_MOUSE_BUTTON1) == DKI_DOWN) {
      CVector2i at = dkwGetCursorPos(), moved = dkiGetMouseVel();
      printf("click %d at %d,%d after %d,%d\n", dkiGetFirstDown(), at.x, at.y, moved.x, moved.y);
    }
    if (int wheel = dkiGetMouseWheelVel()) printf("wheel %d\n", wheel);
    if (dkiGetState(DKI_JOY_BUTTON1) == DKI_DOWN) printf("sticks %g %g\n", dkiGetJoy().y, dkiGetJoyR().x);
    if (dkiGetState(DIK_ESCAPE) == DKI_DOWN) dkwForceQuit();
  }

  void paint() {
    ++frames;
    for (int due = dkcUpdateTimer(); due > 0; --due) update();
    glBegin(GL_TRIANGLES);
    glVertex2i(0, 0);
    glVertex2i(1, 0);
    glVertex2f(0, dkcGetFrame() / 100.0f);
    glEnd();
    CHECK(SwapBuffers(dkwGetDC()));
  }

  void textWrite(unsigned int character) { printf("typed %u\n", character); }
};

void init(Game &game, int rate) {
  dkcInit(rate);

  // Old games measure the frame on a window of their own first.
  RECT area;
  HWND probe = CreateWindow("probe", "", WS_CAPTION, 0, 0, 320, 200, 0, 0, GetModuleHandle(0), 0);
  CHECK(GetClientRect(probe, &area) && DestroyWindow(probe) && !GetClientRect(probe, &area));

  CHECK(dkwInit(area.right, area.bottom, 32, "Test", &game, false, 60));
  CHECK(dkiInit(dkwGetInstance(), dkwGetHandle()) && dkglCreateContext(dkwGetDC(), 32));
  CHECK(dkwGetResolution().x == 320 && dkwGetResolution().y == 200);
  CHECK(GetClientRect(dkwGetHandle(), &area) && area.right == 320 && area.bottom == 200);
}

void finish(const Game &game) {
  printf("frames %d\n", game.frames);
  fflush(stdout);
  dkglShutDown();
  dkiShutDown();
  dkwShutDown();
}

} // namespace

void playInOwnLoop() {
  Game game;
  init(game, 30);
  CHECK(dkwMainLoop() == 0);
  finish(game);
}

void playFrameByFrame() {
  Game game;
  init(game, 30);
  while (dkwFrame()) {
  }
  finish(game);
}

void countTicks() {
  Game game;
  init(game, 20);
  CHECK(dkwFrame() && dkcGetFrame() == 0 && dkcGetFPS() == 0);
  DWORD began = GetTickCount();
  for (int i = 0; i < 120; ++i) dkwFrame();
  CHECK(GetTickCount() - began == 2000);
  CHECK(dkcGetFrame() == 40 && dkcGetFPS() == 60 && dkcGetElapsedf() == 0.05f);

  // Half a second of loading is not made up for.
  for (int i = 0; i < 30; ++i) rejoin_port_begin_frame();
  dkcJumpToFrame(0);
  CHECK(dkcUpdateTimer() == 0 && dkcGetFrame() == 0);

  bool quit = true;
  CHECK(dkwMainLoop(&quit) == 0 && game.frames == 121);
  dkwShutDown();
}

void misuseTheWindow() {
  Game game;
  RECT area;
  CHECK(!dkwGetDC() && !dkwFrame() && dkwMainLoop() == 0 && dkcUpdateTimer() == 0);
  CHECK(!dkiInit(0, dkwGetHandle()) && !dkglCreateContext(dkwGetDC(), 32));
  CHECK(!SwapBuffers(REJOIN_WIN32_DC) && !GetClientRect(REJOIN_WIN32_WINDOW, &area));
  CHECK(!dkwInit(320, 200, 32, "Test", 0, false, 60) && strstr(dkwGetLastError(), "main loop"));
  CHECK(!dkwInit(-1, 200, 32, "Test", &game, false, 60) && strstr(dkwGetLastError(), "-1 by 200"));

  init(game, 0);
  CHECK(dkcGetElapsedf() == 1.0f / 30);
  CHECK(!dkwInit(320, 200, 32, "Test", &game, false, 60) && dkwFrame());
  CHECK(dkiGetState(DKI_NOKEY) == DKI_NOTHING && dkiGetState(9999) == DKI_NOTHING && dkiGetFirstDown() == DKI_NOKEY);
  CHECK(!SwapBuffers(0) && !GetClientRect(dkwGetHandle(), 0) && !DestroyWindow(&area));
  dkwShutDown();
  dkwShutDown();
  CHECK(!dkwGetDC() && !dkwFrame());
}

void uploadTightImage() {
  Game game;
  init(game, 30);
  // A white map of 63 by 43, with black after its end.
  static GLubyte map[64 * 43 * 3], texture[64 * 32 * 3];
  memset(map, 255, 63 * 43 * 3);
  CHECK(gluBuild2DMipmaps(GL_TEXTURE_2D, 3, 63, 43, GL_RGB, GL_UNSIGNED_BYTE, map) == 0);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGB, GL_UNSIGNED_BYTE, texture);
  for (size_t i = 0; i < sizeof texture; ++i) CHECK(texture[i] == 255);
  dkwShutDown();
}
