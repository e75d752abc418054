/* A game that opens no host plays the byte 0x40 on both sides, and waits for the end. */

#include <SDL.h>
#include <string.h>

#include "../files/check.h"
#include "fmod.h"
#include "rejoin_port.h"

static signed char F_CALLBACKAPI hum(FSOUND_STREAM *stream, void *buffer, int length, void *blocks) {
  CHECK(FSOUND_Stream_GetTime(stream) >= 0);
  memset(buffer, 0x40, length);
  return --*(int *)blocks > 0;
}

int main(void) {
  int round;
  for (round = 1; round <= 2; ++round) {
    int blocks = 5, channel;
    CHECK(FSOUND_Init(22050 * round, 4, 0));
    channel = FSOUND_Stream_PlayEx(FSOUND_FREE, FSOUND_Stream_Create(hum, 800, FSOUND_8BITS | FSOUND_STEREO, 22050, &blocks), NULL, 1);
    /* Games do this to change their video mode. */
    if (round == 1) SDL_Quit();
    CHECK(FSOUND_SetPaused(channel, 0));
    while (FSOUND_IsPlaying(channel)) FSOUND_Update(), rejoin_port_sleep(5);
    CHECK(blocks == 0);
    FSOUND_Close();
  }
  return 0;
}
