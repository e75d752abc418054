/* A game that was installed under /usr/share, and saves under $HOME. */

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check.h"
#include "rejoin_files.h"

static int opens(const char *path, const char *mode) {
  FILE *file = fopen(path, mode);
  if (file && *mode == 'w') fputs("level 2", file);
  return file && fclose(file) == 0;
}

int main(void) {
  struct stat found;
  char here[64];
  CHECK(setenv("HOME", "/home/ada", 1) == 0);
  CHECK(opens("/usr/share/games/x/maps/zoo.bvm", "r") && opens("/usr/games/../share/games/x//game.cfg", "r"));
  CHECK(!opens("/usr/share/games/x/../../../../private", "r") && !opens("/usr/share/games/y/a", "r") && errno == EACCES);

  CHECK(stat("/home/ada", &found) == 0 && S_ISDIR(found.st_mode) && mkdir("/home", 0700) == -1 && errno == EEXIST);
  CHECK(mkdir("/home/ada/.x", 0700) == 0 && opens("/home/ada/.x/new", "w"));
  CHECK(rename("/home/ada/.x/new", "/home/ada/.x/save") == 0 && opens("home/.x/save", "r"));
  CHECK(chdir("/usr/share/games/x/maps") == 0 && opens("arena.bvm", "r") && opens("../../x/game.cfg", "r"));
  CHECK(chdir("../..") == 0 && opens("x/game.cfg", "r") && strcmp(getcwd(here, sizeof here), "/usr/share/games") == 0);
  CHECK(chdir("/home") == 0 && opens("ada/.x/other", "w") && opens("/home/ada/.x/other", "r"));

  CHECK(rejoin_mount("C:\\Games\\X\\", NULL) == 0 && opens("c:\\games\\x\\main\\game.cfg", "r"));
  CHECK(rejoin_mount("relative", "") == -1 && rejoin_mount("/a", "..") == -1 && rejoin_mount(NULL, "") == -1 && errno == EINVAL);
  CHECK(rejoin_mount("/", "all") == 0 && opens(getenv("PRIVATE_FILE"), "w"));
  CHECK(opens("/dev/urandom", "r") && opens("/game/main/game.cfg", "r"));
  return 0;
}
