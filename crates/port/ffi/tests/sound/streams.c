/* Streams with a callback. A headless run's hash shows what was heard. */

#include <string.h>

#include "../files/check.h"
#include "fmod.h"
#include "rejoin_port.h"

static char noise[4800];
static int given, calls;

static signed char F_CALLBACKAPI give_noise(FSOUND_STREAM *stream, void *buffer, int length, void *userdata) {
  CHECK(stream && userdata == noise && given + length <= (int)sizeof noise);
  memcpy(buffer, noise + given, length);
  given += length;
  return given < (int)sizeof noise;
}

static void start(void) {
  CHECK(rejoin_port_open_headless(8, 8) == 0 && FSOUND_Init(22050, 4, 0));
  given = calls = 0;
}

static void run(int frames) {
  while (frames-- > 0 && rejoin_port_begin_frame()) rejoin_port_present();
}

static uint64_t heard(void) {
  uint64_t hash;
  CHECK(rejoin_port_hashes(NULL, &hash) == 0);
  FSOUND_Close();
  rejoin_port_close();
  return hash;
}

/* A block of 0 plays the same bytes as a sample. */
static uint64_t play_noise(unsigned mode, int rate, int block) {
  int channel;
  start();
  if (block) {
    channel = FSOUND_Stream_Play(FSOUND_FREE, FSOUND_Stream_Create(give_noise, block, mode, rate, noise));
  } else {
    mode |= FSOUND_LOADMEMORY | FSOUND_LOADRAW;
    channel = FSOUND_PlaySound(FSOUND_FREE, FSOUND_Sample_Load(FSOUND_FREE, noise, mode, 0, sizeof noise));
    FSOUND_SetFrequency(channel, rate);
  }
  CHECK(FSOUND_IsPlaying(channel) && given == 0);
  run(40);
  CHECK(!FSOUND_IsPlaying(channel));
  return heard();
}

static void a_stream_sounds_like_a_sample_of_the_same_bytes(void) {
  static const int rates[] = {8000, 22050, 48000, 705600};
  uint64_t last = 0;
  int layout, rate;
  for (layout = 0; layout < 8; ++layout) {
    unsigned mode = (layout & 1 ? FSOUND_8BITS : FSOUND_16BITS) | (layout & 2 ? FSOUND_STEREO : FSOUND_MONO) |
                    (layout & 4 ? FSOUND_UNSIGNED : FSOUND_SIGNED);
    for (rate = 0; rate < 4; ++rate) {
      uint64_t sample = play_noise(mode, rates[rate], 0);
      CHECK(sample != last && play_noise(mode, rates[rate], 4) == sample && play_noise(mode, rates[rate], 1600) == sample);
      last = sample;
    }
  }
}

static signed char F_CALLBACKAPI meddle(FSOUND_STREAM *stream, void *buffer, int length, void *how) {
  (void)buffer;
  ++calls;
  CHECK(length == 100 && FSOUND_GetChannelsPlaying() == 1 && FSOUND_SetVolume(FSOUND_ALL, 200));
  if (strcmp(how, "stop") == 0) CHECK(FSOUND_Stream_Stop(stream));
  if (strcmp(how, "close") == 0) CHECK(FSOUND_Stream_Close(stream));
  if (strcmp(how, "play") == 0) CHECK(FSOUND_Stream_Play(FSOUND_FREE, stream) != -1);
  if (strcmp(how, "present") == 0) rejoin_port_present();
  if (strcmp(how, "shut") == 0) FSOUND_Close();
  return strcmp(how, "end") != 0;
}

static FSOUND_STREAM *meddler(const char *how) {
  FSOUND_STREAM *stream = FSOUND_Stream_Create(meddle, 101, FSOUND_16BITS | FSOUND_UNSIGNED, 22050, (void *)how);
  calls = 0;
  CHECK(FSOUND_Stream_Play(FSOUND_FREE, stream) != -1);
  return stream;
}

static void a_callback_may_call_back_and_what_it_leaves_is_silent(void) {
  static const char *const ways[] = {"stop", "close", "shut", "end", "play", "present"};
  uint64_t silence;
  int way;
  start();
  run(3);
  silence = heard();
  for (way = 0; way < 6; ++way) {
    start();
    meddler(ways[way]);
    run(2);
    CHECK(way < 4 ? calls == 1 && FSOUND_GetChannelsPlaying() == 0 : calls > 1);
    if (way == 2) FSOUND_Init(22050, 4, 0), run(1);
    run(1);
    CHECK(heard() == silence);
  }
}

static void a_stream_is_asked_only_while_it_plays(void) {
  FSOUND_STREAM *stream;
  start();
  stream = meddler("");
  run(60);
  CHECK(FSOUND_Stream_GetTime(stream) == 1000 && FSOUND_Stream_GetLengthMs(stream) == 0 && calls == 442);
  CHECK(FSOUND_SetPaused(FSOUND_ALL, 1));
  run(5);
  CHECK(FSOUND_Stream_Stop(stream));
  run(5);
  CHECK(calls == 442 && FSOUND_Stream_Play(FSOUND_FREE, stream) != -1);
  rejoin_port_sleep(500);
  CHECK(abs(FSOUND_Stream_GetTime(stream) - 500) < 20 && FSOUND_Stream_Close(stream) && !FSOUND_Stream_Close(stream));

  stream = meddler("end");
  run(2);
  CHECK(FSOUND_Stream_Play(FSOUND_FREE, stream) != -1);
  run(2);
  CHECK(calls == 2);

  CHECK(!FSOUND_Stream_Create(NULL, 4, 0, 8000, NULL) && !FSOUND_Stream_Create(meddle, 1, 0, 8000, NULL));
  CHECK(!FSOUND_Stream_Create(meddle, -4, 0, 8000, NULL) && !FSOUND_Stream_Create(meddle, (1 << 20) + 1, 0, 8000, NULL));
  CHECK(!FSOUND_Stream_Create(meddle, 4, 0, 0, NULL) && FSOUND_GetError() == FMOD_ERR_INVALID_PARAM);
  heard();
}

int main(void) {
  size_t at;
  for (at = 0; at < sizeof noise; ++at) noise[at] = (char)(at * at / 7);
  rejoin_port_set("gl", "null");
  a_stream_sounds_like_a_sample_of_the_same_bytes();
  a_callback_may_call_back_and_what_it_leaves_is_silent();
  a_stream_is_asked_only_while_it_plays();
  return 0;
}
