// dki on the platform layer's input.
// SPDX-License-Identifier: GPL-3.0-or-later

#include <dki.h>

namespace {

RejoinPortPointer pointer() {
  RejoinPortPointer now = RejoinPortPointer();
  rejoin_port_pointer(&now);
  return now;
}

CVector3f axesFrom(int first) {
  return CVector3f(rejoin_port_axis(first), rejoin_port_axis(first + 1), rejoin_port_axis(first + 2));
}

} // namespace

// The devices come with the window and go with it.
int dkiInit(HINSTANCE, HWND window) { return window == REJOIN_WIN32_WINDOW; }
void dkiShutDown() {}

void dkiUpdate(float, int, int) { rejoin_port_sample_input(); }

int dkiGetState(int id) { return rejoin_port_button(id); }

int dkiGetFirstDown() {
  for (int id = 0; id < REJOIN_PORT_BUTTONS; ++id) {
    if (dkiGetState(id) == DKI_DOWN) return id;
  }
  return DKI_NOKEY;
}

CVector2i dkiGetMouseVel() { return CVector2i(pointer().dx, pointer().dy); }
int dkiGetMouseWheelVel() { return pointer().wheel; }

CVector3f dkiGetJoy() { return axesFrom(0); }
CVector3f dkiGetJoyR() { return axesFrom(3); }
