/* The loop, input and sound. */

#include <fmod.h>
#include <rejoin_port.h>
#include <stdio.h>

#include "orbs.h"

enum { KEY_ESCAPE = 0x01, KEY_W = 0x11, KEY_A = 0x1E, KEY_S = 0x1F, KEY_D = 0x20 };

static Game game;
static int score;
static FSOUND_SAMPLE *chime;
static FSOUND_STREAM *tune;

static float is_down(int button) {
  int state = rejoin_port_button(button);
  return state == REJOIN_PORT_PRESSED || state == REJOIN_PORT_HELD;
}

static char *cell_at(float x, float y) {
  static char outside;
  outside = WALL;
  if (x < 0 || y < 0 || x >= game.level.columns || y >= game.level.rows) return &outside;
  return &game.level.cells[(int)y][(int)x];
}

static int start_level(int number) {
  int row, column;
  if (load_level(&game.level, number) != 0) return -1;
  game.level_number = number;
  game.speed_x = game.speed_y = 0;
  for (row = 0; row < game.level.rows; row++) {
    for (column = 0; column < game.level.columns; column++) {
      if (game.level.cells[row][column] != START) continue;
      game.x = column + 0.5f;
      game.y = row + 0.5f;
    }
  }
  return 0;
}

static void collect(char *cell) {
  float place[3];
  int channel = FSOUND_PlaySoundEx(FSOUND_FREE, chime, NULL, 1);
  place[0] = (int)game.x + 0.5f, place[1] = 0, place[2] = 0;
  FSOUND_3D_SetMinMaxDistance(channel, 6, 1000);
  FSOUND_3D_SetAttributes(channel, place, NULL);
  FSOUND_SetPaused(channel, 0);
  *cell = FLOOR;
  /* A player leaves a web page without quitting. */
  if (++score > game.best) save_best(score);
  if (--game.level.orbs == 0) start_level(game.level_number + 1);
}

static int init(void *unused) {
  (void)unused;
  if (!FSOUND_Init(22050, 16, 0) || start_level(0) != 0) return 1;
  chime = FSOUND_Sample_Load(FSOUND_FREE, "Sounds\\Chime.WAV", FSOUND_LOOP_OFF, 0, 0);
  tune = FSOUND_Stream_Open("sounds/tune.ogg", FSOUND_LOOP_NORMAL, 0, 0);
  FSOUND_SetVolume(FSOUND_Stream_Play(FSOUND_FREE, tune), 90);
  game.best = load_best();
  game.camera_height = 9;
  prepare_drawing();
  return chime && tune ? 0 : 1;
}

/* Moves along one axis, and bounces off a wall. */
static void roll(float *place, float *speed, float push) {
  float before = *place;
  *speed = *speed * 0.92f + push * 0.02f;
  *place += *speed + (*speed > 0 ? 0.3f : -0.3f);
  if (*cell_at(game.x, game.y) == WALL) *speed *= -0.5f;
  *place = before + *speed;
}

static void update(void *unused) {
  RejoinPortPointer pointer;
  float ear[3] = {0, 0, -3};
  (void)unused;
  game.ticks++;
  if (is_down(KEY_ESCAPE)) rejoin_port_quit();
  if (rejoin_port_next_character() == '+') start_level(game.level_number + 1);
  rejoin_port_pointer(&pointer);
  game.camera_height -= pointer.wheel / 120.0f;
  if (game.camera_height < 4) game.camera_height = 4;

  roll(&game.x, &game.speed_x, is_down(KEY_D) - is_down(KEY_A) + rejoin_port_axis(0));
  roll(&game.y, &game.speed_y, is_down(KEY_S) - is_down(KEY_W) + rejoin_port_axis(1));
  if (*cell_at(game.x, game.y) == ORB) collect(cell_at(game.x, game.y));

  ear[0] = game.level.columns / 2.0f;
  FSOUND_3D_Listener_SetAttributes(ear, NULL, 0, 0, 1, 0, 1, 0);
  FSOUND_Update();
}

static void draw(void *unused) {
  (void)unused;
  draw_game(&game, score);
}

static void finish(void *unused) {
  (void)unused;
  printf("score %d, best %d\n", score, game.best);
  fflush(stdout);
  FSOUND_Stream_Close(tune);
  FSOUND_Close();
  rejoin_port_close();
}

int main(void) {
  static const RejoinPortGame parts = {NULL, init, update, draw, finish};
  if (rejoin_port_open("Orbs", 0, 0, 0) == 0 && rejoin_port_run(&parts) == 0) return 0;
  fprintf(stderr, "%s\n", rejoin_port_error());
  return 1;
}
