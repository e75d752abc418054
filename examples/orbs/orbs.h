/* Orbs: roll a ball and collect them all. It is written as a game of the 1990s would be. */

#ifndef ORBS_H
#define ORBS_H

#ifdef __cplusplus
extern "C" {
#endif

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
void print_version(void);

/* draw.c */
void prepare_drawing(void);
void draw_game(const Game *game, int score);

/* score.cpp. The score is kept by a server in this process, as in a hosted game. */
int open_score(void);
void report_orb(void);
int update_score(void);
void close_score(void);

#ifdef __cplusplus
}
#endif

#endif
