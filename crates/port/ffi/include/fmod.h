/* The FSOUND_* calls of FMOD 3, on rejoin's software mixer. This is not FMOD.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Any thread may call these. A signed char result is 1 on success and 0 on failure, and
 * FSOUND_GetError() then says why. Null pointers and stale handles fail in that way. */

#ifndef REJOIN_FMOD_H
#define REJOIN_FMOD_H

#ifdef _WIN32
#define F_API __stdcall
#else
#define F_API
#endif

#define F_CALLBACKAPI F_API

#define FMOD_VERSION 3.75f

typedef struct FSOUND_SAMPLE FSOUND_SAMPLE;
typedef struct FSOUND_STREAM FSOUND_STREAM;
typedef struct FSOUND_DSPUNIT FSOUND_DSPUNIT; /* there are none: pass null */

#define FSOUND_FREE (-1) /* any channel, or any sample index */
#define FSOUND_UNMANAGED (-2) /* a sample that outlives FSOUND_Close */
#define FSOUND_ALL (-3) /* every channel */
#define FSOUND_STEREOPAN (-1) /* both sides at full level */

/* Modes. The layout flags matter only with FSOUND_LOADRAW and FSOUND_Stream_Create. */
#define FSOUND_LOOP_OFF 0x1
#define FSOUND_LOOP_NORMAL 0x2
#define FSOUND_LOOP_BIDI 0x4
#define FSOUND_8BITS 0x8
#define FSOUND_16BITS 0x10
#define FSOUND_MONO 0x20
#define FSOUND_STEREO 0x40
#define FSOUND_UNSIGNED 0x80
#define FSOUND_SIGNED 0x100
#define FSOUND_HW3D 0x1000 /* mixed like any other sound */
#define FSOUND_2D 0x2000
#define FSOUND_LOADMEMORY 0x8000
#define FSOUND_LOADRAW 0x10000 /* no header, 44100 Hz */
#define FSOUND_HW2D 0x80000 /* the same as FSOUND_2D */
#define FSOUND_NORMAL (FSOUND_16BITS | FSOUND_SIGNED | FSOUND_MONO)

enum FMOD_ERRORS {
  FMOD_ERR_NONE = 0,
  FMOD_ERR_BUSY = 1,
  FMOD_ERR_UNINITIALIZED = 2,
  FMOD_ERR_FILE_NOTFOUND = 9,
  FMOD_ERR_FILE_FORMAT = 10,
  FMOD_ERR_FILE_BAD = 11,
  FMOD_ERR_MEMORY = 12,
  FMOD_ERR_INVALID_PARAM = 14,
  FMOD_ERR_CHANNEL_ALLOC = 16
};

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The mixer ---- */

/* 4000 to 65535 Hz and 1 to 1024 channels. The flags are ignored. */
signed char F_API FSOUND_Init(int rate, int channels, unsigned int flags);
void F_API FSOUND_Close(void);
/* Moves the listener to where it was last set. Mixing goes on without it. */
void F_API FSOUND_Update(void);
/* The outcome of the last call. */
int F_API FSOUND_GetError(void);
float F_API FSOUND_GetVersion(void);
void F_API FSOUND_SetSFXMasterVolume(int volume);
int F_API FSOUND_GetSFXMasterVolume(void);
int F_API FSOUND_GetOutputRate(void);
int F_API FSOUND_GetMaxChannels(void);
int F_API FSOUND_GetChannelsPlaying(void);

/* ---- Samples: WAV or Ogg Vorbis, decoded at once ---- */

/* `offset` and `length` pick out part of a file; 0 and 0 is all of it. With FSOUND_LOADMEMORY,
 * `length` bytes are copied from `name_or_data` and `offset` is not used. Null on failure. */
FSOUND_SAMPLE *F_API FSOUND_Sample_Load(int index, const char *name_or_data, unsigned int mode, int offset, int length);
FSOUND_SAMPLE *F_API FSOUND_Sample_Get(int index);
/* Stops the channels that play it. */
void F_API FSOUND_Sample_Free(FSOUND_SAMPLE *sample);
/* Takes a loop mode, FSOUND_2D or both, and leaves what it does not name. */
signed char F_API FSOUND_Sample_SetMode(FSOUND_SAMPLE *sample, unsigned int mode);
unsigned int F_API FSOUND_Sample_GetMode(FSOUND_SAMPLE *sample);
/* In frames. */
unsigned int F_API FSOUND_Sample_GetLength(FSOUND_SAMPLE *sample);
/* -1 leaves a value as it is. */
signed char F_API FSOUND_Sample_SetDefaults(FSOUND_SAMPLE *sample, int frequency, int volume, int pan, int priority);
signed char F_API FSOUND_Sample_GetDefaults(FSOUND_SAMPLE *sample, int *frequency, int *volume, int *pan, int *priority);
signed char F_API FSOUND_Sample_SetMinMaxDistance(FSOUND_SAMPLE *sample, float nearest, float farthest);

/* ---- Streams: music, which no sample displaces ---- */

FSOUND_STREAM *F_API FSOUND_Stream_Open(const char *name_or_data, unsigned int mode, int offset, int length);
/* Fills `length` bytes, which start as silence. It returns 0 if they are the stream's last. It may
 * call FSOUND_*. It runs within rejoin_port_present and Sleep, or on the sound's own thread while no
 * host is open. */
typedef signed char(F_CALLBACKAPI *FSOUND_STREAMCALLBACK)(FSOUND_STREAM *stream, void *buffer, int length, void *userdata);
/* `length` is up to 1 MiB, and is rounded down to whole frames. `rate` is 100 to 705600 Hz. */
FSOUND_STREAM *F_API FSOUND_Stream_Create(FSOUND_STREAMCALLBACK callback, int length, unsigned int mode, int rate,
                                          void *userdata);
/* From the start, in place of any earlier play of the stream. A channel, or -1. */
int F_API FSOUND_Stream_Play(int channel, FSOUND_STREAM *stream);
int F_API FSOUND_Stream_PlayEx(int channel, FSOUND_STREAM *stream, FSOUND_DSPUNIT *dsp, signed char paused);
/* These two, and FSOUND_Close, wait for a callback that is running on another thread. */
signed char F_API FSOUND_Stream_Stop(FSOUND_STREAM *stream);
signed char F_API FSOUND_Stream_Close(FSOUND_STREAM *stream);
signed char F_API FSOUND_Stream_SetMode(FSOUND_STREAM *stream, unsigned int mode);
unsigned int F_API FSOUND_Stream_GetMode(FSOUND_STREAM *stream);
int F_API FSOUND_Stream_GetLengthMs(FSOUND_STREAM *stream);
/* In milliseconds. */
int F_API FSOUND_Stream_GetTime(FSOUND_STREAM *stream);

/* ---- Channels: a handle from playing, or a plain index ---- */

/* A channel, or -1. */
int F_API FSOUND_PlaySound(int channel, FSOUND_SAMPLE *sample);
int F_API FSOUND_PlaySoundEx(int channel, FSOUND_SAMPLE *sample, FSOUND_DSPUNIT *dsp, signed char paused);

/* These take FSOUND_ALL too. Volume, pan and priority run from 0 to 255. */
signed char F_API FSOUND_StopSound(int channel);
signed char F_API FSOUND_SetVolume(int channel, int volume);
signed char F_API FSOUND_SetVolumeAbsolute(int channel, int volume);
signed char F_API FSOUND_SetPan(int channel, int pan);
signed char F_API FSOUND_SetFrequency(int channel, int frequency);
signed char F_API FSOUND_SetPriority(int channel, int priority);
signed char F_API FSOUND_SetPaused(int channel, signed char paused);
signed char F_API FSOUND_SetMute(int channel, signed char muted);
signed char F_API FSOUND_SetLoopMode(int channel, unsigned int mode);

/* In frames. */
signed char F_API FSOUND_SetCurrentPosition(int channel, unsigned int frame);

/* These give 0 for a channel that is not playing. */
signed char F_API FSOUND_IsPlaying(int channel);
int F_API FSOUND_GetVolume(int channel);
int F_API FSOUND_GetPan(int channel);
int F_API FSOUND_GetFrequency(int channel);
int F_API FSOUND_GetPriority(int channel);
signed char F_API FSOUND_GetPaused(int channel);
signed char F_API FSOUND_GetMute(int channel);
unsigned int F_API FSOUND_GetLoopMode(int channel);
unsigned int F_API FSOUND_GetCurrentPosition(int channel);
FSOUND_SAMPLE *F_API FSOUND_GetCurrentSample(int channel);

/* ---- 3D: left-handed. A vector is three floats, and a null one is left out. ---- */

void F_API FSOUND_3D_SetDistanceFactor(float units_per_metre);
void F_API FSOUND_3D_SetRolloffFactor(float scale);
void F_API FSOUND_3D_SetDopplerFactor(float scale);
signed char F_API FSOUND_3D_SetMinMaxDistance(int channel, float nearest, float farthest);
signed char F_API FSOUND_3D_GetMinMaxDistance(int channel, float *nearest, float *farthest);
signed char F_API FSOUND_3D_SetAttributes(int channel, const float *position, const float *velocity);
signed char F_API FSOUND_3D_GetAttributes(int channel, float *position, float *velocity);
void F_API FSOUND_3D_Listener_SetAttributes(const float *position, const float *velocity, float forward_x,
                                            float forward_y, float forward_z, float top_x, float top_y, float top_z);
void F_API FSOUND_3D_Listener_GetAttributes(float *position, float *velocity, float *forward_x, float *forward_y,
                                            float *forward_z, float *top_x, float *top_y, float *top_z);

#ifdef __cplusplus
}
#endif

#endif
