// dkw on the platform layer's host.
// SPDX-License-Identifier: GPL-3.0-or-later

#include <GL/gl.h>
#include <dkw.h>
#include <rejoin_port.h>

namespace {

CMainLoopInterface *game; // null unless the window is open
char lastError[512];

int fail(const char *reason) {
  strncpy(lastError, reason, sizeof lastError - 1);
  return 0;
}

} // namespace

int dkwInit(int width, int height, int, const char *title, CMainLoopInterface *loop, bool fullScreen, int) {
  if (!loop) return fail("dkwInit needs a main loop");
  if (game) return fail("the window is already open");
  if (rejoin_port_open(title, width, height, fullScreen) != 0) return fail(rejoin_port_error());
  // The game packs its minimap's rows tightly, and GL's default of 4 would read past their end.
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  game = loop;
  return 1;
}

void dkwShutDown() {
  if (game) rejoin_port_close();
  game = 0;
}

char *dkwGetLastError() { return lastError; }

int dkwFrame() {
  if (!game || !rejoin_port_begin_frame()) return 0;
  // What is typed may make the game shut the window.
  for (int character; game && (character = rejoin_port_next_cp1252()) != 0;) game->textWrite(character);
  if (game) game->paint();
  return game != 0;
}

int dkwMainLoop(bool *quit) {
  while (!(quit && *quit) && dkwFrame()) {
  }
  return 0;
}

void dkwForceQuit() { rejoin_port_quit(); }

CVector2i dkwGetResolution() {
  int width = 0, height = 0;
  rejoin_port_size(&width, &height);
  return CVector2i(width, height);
}

CVector2i dkwGetCursorPos() {
  POINT position = {0, 0};
  GetCursorPos(&position);
  return CVector2i(position.x, position.y);
}

void dkwClipMouse(bool confined) { rejoin_port_confine_pointer(confined); }

HDC dkwGetDC() { return game ? REJOIN_WIN32_DC : 0; }
HWND dkwGetHandle() { return game ? REJOIN_WIN32_WINDOW : 0; }
HINSTANCE dkwGetInstance() { return GetModuleHandle(0); }
