/* A game's use of FSOUND_*, and its misuse. It hears nothing: fsound.rs does the listening. */

#include <string.h>

#include "../files/check.h"
#include "fmod.h"

static const char WAV[] = "RIFF\50\0\0\0WAVEfmt \20\0\0\0\1\0\1\0\100\37\0\0\100\37\0\0\1\0\10\0data\4\0\0\0\200\300\200\100";
enum { WAV_BYTES = sizeof WAV - 1 };

static FSOUND_SAMPLE *load(int index, int length) { return FSOUND_Sample_Load(index, WAV, FSOUND_LOADMEMORY, 0, length); }

static void starting(void) {
  CHECK(!load(FSOUND_FREE, WAV_BYTES) && FSOUND_GetError() == FMOD_ERR_UNINITIALIZED && !FSOUND_SetVolume(0, 1));
  CHECK(!FSOUND_Init(3999, 4, 0) && !FSOUND_Init(22050, 1025, 0) && !FSOUND_Init(-1, -1, 0));
  CHECK(FSOUND_Init(22050, 4, 0) == 1 && FSOUND_GetError() == FMOD_ERR_NONE && FSOUND_GetVersion() == FMOD_VERSION);
  CHECK(!FSOUND_Init(44100, 8, 0) && FSOUND_GetError() == FMOD_ERR_BUSY);
  CHECK(FSOUND_GetOutputRate() == 22050 && FSOUND_GetMaxChannels() == 4);
  FSOUND_SetSFXMasterVolume(-5);
  CHECK(FSOUND_GetSFXMasterVolume() == 0);
}

static void channels(void) {
  FSOUND_SAMPLE *shot = load(FSOUND_FREE, WAV_BYTES);
  int channel, frequency, priority;
  CHECK(shot && FSOUND_Sample_Get(0) == shot && FSOUND_Sample_GetLength(shot) == 4);
  CHECK(FSOUND_Sample_SetMode(shot, FSOUND_LOOP_BIDI) && FSOUND_Sample_SetMode(shot, FSOUND_2D));
  CHECK(FSOUND_Sample_GetMode(shot) == (FSOUND_LOOP_BIDI | FSOUND_2D | FSOUND_MONO));
  CHECK(FSOUND_Sample_SetDefaults(shot, -1, 90, -1, 10) && FSOUND_Sample_GetDefaults(shot, &frequency, NULL, NULL, &priority));
  CHECK(frequency == 8000 && priority == 10);

  channel = FSOUND_PlaySoundEx(FSOUND_FREE, shot, NULL, 1);
  CHECK(FSOUND_IsPlaying(channel) && FSOUND_GetPaused(channel) && FSOUND_GetCurrentSample(channel) == shot);
  CHECK(FSOUND_GetVolume(channel) == 90 && FSOUND_GetPan(channel) == 128 && FSOUND_GetLoopMode(channel) == FSOUND_LOOP_BIDI);
  CHECK(FSOUND_SetVolumeAbsolute(channel, 999) && FSOUND_GetVolume(channel & 4095) == 255);
  CHECK(FSOUND_SetPan(channel, FSOUND_STEREOPAN) && FSOUND_GetPan(channel) == FSOUND_STEREOPAN);
  CHECK(FSOUND_SetFrequency(channel, -5) && !FSOUND_SetFrequency(channel, 0) && FSOUND_GetFrequency(channel) == -100);
  CHECK(FSOUND_SetLoopMode(channel, FSOUND_LOOP_OFF) && FSOUND_GetLoopMode(channel) == FSOUND_LOOP_OFF);
  CHECK(FSOUND_SetCurrentPosition(channel, 3) && !FSOUND_SetCurrentPosition(channel, 4) && FSOUND_GetCurrentPosition(channel) == 3);

  CHECK(FSOUND_PlaySound(FSOUND_ALL, shot) != -1 && FSOUND_GetChannelsPlaying() == 4);
  CHECK(!FSOUND_SetVolume(channel, 1) && !FSOUND_StopSound(channel) && FSOUND_GetError() == FMOD_ERR_INVALID_PARAM);
  CHECK(FSOUND_SetMute(FSOUND_ALL, 1) && FSOUND_GetMute(3) && FSOUND_SetPriority(FSOUND_ALL, 11) && FSOUND_GetPriority(2) == 11);
  CHECK(FSOUND_PlaySound(FSOUND_FREE, shot) == -1 && FSOUND_GetError() == FMOD_ERR_CHANNEL_ALLOC);
  CHECK(FSOUND_StopSound(FSOUND_ALL) && FSOUND_GetChannelsPlaying() == 0);

  CHECK(FSOUND_PlaySound(2, shot) % 4096 == 2 && FSOUND_PlaySound(4, shot) == -1);
  CHECK(load(0, WAV_BYTES) != shot && !FSOUND_IsPlaying(2) && FSOUND_PlaySound(FSOUND_FREE, shot) == -1);
}

static void space(void) {
  FSOUND_SAMPLE *shot = load(FSOUND_FREE, WAV_BYTES);
  float place[3] = {1, 2, 3}, back[3], nearest, farthest, top;
  int channel;
  CHECK(FSOUND_Sample_Get(1) == shot && FSOUND_Sample_SetMinMaxDistance(shot, 5, 50));
  channel = FSOUND_PlaySound(FSOUND_FREE, shot);
  CHECK(!FSOUND_3D_SetMinMaxDistance(channel, -1, 2) && !FSOUND_3D_SetMinMaxDistance(channel, 3, 2));
  CHECK(FSOUND_3D_GetMinMaxDistance(channel, &nearest, &farthest) && nearest == 5 && farthest == 50);
  CHECK(FSOUND_3D_SetAttributes(channel, place, NULL) && FSOUND_3D_SetAttributes(channel, NULL, NULL));
  CHECK(FSOUND_3D_GetAttributes(channel, back, NULL) && back[2] == 3);
  FSOUND_3D_Listener_SetAttributes(place, NULL, 0, 0, 1, 0, -1, 0);
  memset(place, 0xFF, sizeof place); /* not numbers */
  FSOUND_3D_Listener_SetAttributes(place, NULL, 0, 0, 1, 0, 1, 0);
  FSOUND_3D_Listener_GetAttributes(back, NULL, NULL, NULL, NULL, NULL, &top, NULL);
  CHECK(back[1] == 2 && top == -1 && !FSOUND_3D_SetAttributes(channel, place, NULL));
  FSOUND_3D_SetDopplerFactor(place[0]);
  CHECK(FSOUND_GetError() == FMOD_ERR_INVALID_PARAM);
  FSOUND_Sample_Free(shot);
  CHECK(!FSOUND_IsPlaying(channel));
}

static void music(void) {
  FSOUND_STREAM *stream = FSOUND_Stream_Open("MAIN\\Music.ogg", FSOUND_NORMAL, 0, 0);
  int channel = FSOUND_Stream_Play(FSOUND_FREE, stream);
  CHECK(FSOUND_GetPriority(channel) == 256 && FSOUND_Stream_GetLengthMs(stream) == 1500);
  CHECK(FSOUND_SetCurrentPosition(channel, 22050) && FSOUND_Stream_GetTime(stream) == 1000);
  CHECK(FSOUND_Stream_SetMode(stream, FSOUND_LOOP_NORMAL) && FSOUND_Stream_GetMode(stream) == (FSOUND_LOOP_NORMAL | FSOUND_STEREO));
  CHECK(FSOUND_Stream_Play(FSOUND_FREE, stream) != channel && FSOUND_GetChannelsPlaying() == 1);
  CHECK(FSOUND_PlaySound(FSOUND_FREE, (FSOUND_SAMPLE *)stream) == -1);
  CHECK(FSOUND_Stream_Close(stream) && FSOUND_GetChannelsPlaying() == 0);
  CHECK(!FSOUND_Stream_Close(stream) && !FSOUND_Stream_Stop(stream) && FSOUND_Stream_Play(FSOUND_FREE, stream) == -1);
}

static void misuse(void) {
  CHECK(!load(FSOUND_FREE, WAV_BYTES - 1) && FSOUND_GetError() == FMOD_ERR_FILE_BAD && !load(FSOUND_FREE, -1));
  CHECK(!FSOUND_Stream_Open("main/music.ogg", 0, 0, 5000) && FSOUND_GetError() == FMOD_ERR_FILE_BAD);
  CHECK(!FSOUND_Stream_Open("main/music.ogg", 0, 1 << 30, 0) && !FSOUND_Stream_Open("main/music.ogg", 0, -1, 0));
  CHECK(!FSOUND_Stream_Open("main/game.cfg", 0, 0, 0) && FSOUND_GetError() == FMOD_ERR_FILE_FORMAT);
  CHECK(!FSOUND_Sample_Load(FSOUND_FREE, "../private", FSOUND_LOADRAW, 0, 0) && FSOUND_GetError() == FMOD_ERR_FILE_NOTFOUND);
  CHECK(!FSOUND_Sample_Load(FSOUND_FREE, NULL, 0, 0, 0) && !FSOUND_Stream_Open(NULL, FSOUND_LOADMEMORY, 0, 9));
  FSOUND_Sample_Free(NULL);
  CHECK(!FSOUND_Sample_SetMode(NULL, FSOUND_2D) && FSOUND_PlaySoundEx(FSOUND_FREE, NULL, NULL, 1) == -1);
  CHECK(!FSOUND_SetPaused(-1, 0) && !FSOUND_3D_SetAttributes(-1, NULL, NULL) && !FSOUND_IsPlaying(0x7FFFFFFF));
}

static void closing(void) {
  FSOUND_SAMPLE *managed = load(FSOUND_FREE, WAV_BYTES), *kept = load(FSOUND_UNMANAGED, WAV_BYTES);
  FSOUND_Close();
  FSOUND_Close();
  CHECK(FSOUND_Init(44100, 2, 0) && load(FSOUND_FREE, WAV_BYTES) != managed);
  CHECK(FSOUND_PlaySound(FSOUND_FREE, managed) == -1 && FSOUND_PlaySound(FSOUND_FREE, kept) != -1);
}

int main(void) {
  starting();
  channels();
  space();
  music();
  misuse();
  closing();
  return 0;
}
