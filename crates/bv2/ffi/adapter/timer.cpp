// dkc on the platform layer's clock.
// SPDX-License-Identifier: GPL-3.0-or-later

#include <dkc.h>
#include <rejoin_port.h>

namespace {

const int DEFAULT_RATE = 30;
const uint64_t SECOND = 1000000;

int rate = DEFAULT_RATE;
int ticks;
uint64_t secondBegan; // 0 until the timer has been read on an open host
int callsThisSecond, callsLastSecond;

} // namespace

void dkcInit(int ticksPerSecond) {
  rate = ticksPerSecond >= 1 && ticksPerSecond <= 1000 ? ticksPerSecond : DEFAULT_RATE;
  ticks = callsThisSecond = callsLastSecond = 0;
  secondBegan = 0;
}

int dkcUpdateTimer() {
  uint64_t now = rejoin_port_microseconds();
  if (secondBegan == 0) {
    // Only now is there sure to be a host: the game calls dkcInit before it opens its window.
    rejoin_port_reset_ticks(rate);
    secondBegan = now;
  } else if (now - secondBegan >= SECOND) {
    callsLastSecond = callsThisSecond;
    callsThisSecond = 0;
    secondBegan = now;
  }
  ++callsThisSecond;

  int due = rejoin_port_ticks_due();
  ticks += due;
  return due;
}

float dkcGetElapsedf() { return 1.0f / rate; }
float dkcGetFPS() { return static_cast<float>(callsLastSecond); }
int dkcGetFrame() { return ticks; }

void dkcJumpToFrame(int frame) {
  ticks = frame;
  rejoin_port_reset_ticks(rate);
}
