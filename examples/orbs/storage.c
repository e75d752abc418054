/* Files, by their usual names. The linker sends the calls to the platform layer. */

#include <rejoin_files.h>
#include <stdio.h>
#include <string.h>

#include "orbs.h"

static const char BEST[] = "saves\\best.txt";

/* The levels repeat, in the order of their names. */
static FILE *open_level(int number) {
  RejoinFindData found;
  char path[sizeof found.cFileName + 8];
  void *search = rejoin_FindFirstFileA("levels\\*.txt", &found);
  int count = 1;
  if (search == (void *)-1) return NULL;
  while (count <= number && rejoin_FindNextFileA(search, &found)) count++;
  rejoin_FindClose(search);
  if (count <= number) return open_level(number % count);
  sprintf(path, "levels\\%s", found.cFileName);
  return fopen(path, "r");
}

int load_level(Level *level, int number) {
  FILE *file = open_level(number);
  if (!file) {
    fprintf(stderr, "There are no levels. Set REJOIN_PORT_ASSETS to the assets folder.\n");
    return -1;
  }
  memset(level, 0, sizeof *level);
  while (level->rows < MAX_ROWS && fgets(level->cells[level->rows], sizeof *level->cells, file)) {
    const char *row = level->cells[level->rows++];
    int column;
    for (column = 0; column < MAX_COLUMNS && row[column] > ' '; column++) level->orbs += row[column] == ORB;
    if (column > level->columns) level->columns = column;
  }
  return fclose(file);
}

int load_best(void) {
  struct stat status;
  FILE *file = stat(BEST, &status) == 0 ? fopen(BEST, "r") : NULL;
  int best = 0;
  if (!file) return 0;
  if (fscanf(file, "%d", &best) != 1) remove(BEST);
  fclose(file);
  return best;
}

void save_best(int score) {
  FILE *file = fopen(BEST, "w");
  if (!file) return;
  fprintf(file, "%d\n", score);
  fclose(file);
}
