/* A game that finds its maps with glob. */

#include <glob.h>
#include <string.h>

#include "check.h"

int main(void) {
  glob_t found;
  CHECK(fclose(fopen("main/maps/mine.bvm", "w")) == 0);
  CHECK(glob("main/*/*.bvm", 0, NULL, &found) == 0 && found.gl_pathc == 2);
  CHECK(strcmp(found.gl_pathv[0], "main/maps/arena.bvm") == 0 && strcmp(found.gl_pathv[1], "main/maps/mine.bvm") == 0);
  globfree(&found);
  CHECK(glob("../priv*", 0, NULL, &found) == GLOB_NOMATCH && glob("../private", 0, NULL, &found) == GLOB_NOMATCH);
  return 0;
}
