/* Orbs: roll a ball and collect them all. It is written as a game of the 1990s would be. */

#ifndef ORBS_H
#define ORBS_H

enum { MAX_COLUMNS = 32, MAX_ROWS = 32, WALL = '#', ORB = 'o', START = '@', FLOOR = '.' };

typedef struct {
  char cells[MAX_ROWS][MAX_COLUMNS + 2];
  int rows, columns, orbs;
} Level;

typedef struct {
  Level level;
  int level_number, ticks, best;
  float x, y, speed_x, speed_y;
  float camera_height;
} Game;

/* storage.c */
int load_level(Level *level, int number);
int load_best(void);
void save_best(int score);

/* draw.c */
void prepare_drawing(void);
void draw_game(const Game *game, int score);

#endif
