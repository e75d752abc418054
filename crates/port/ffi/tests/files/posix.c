/* A game that reaches its files by POSIX's calls. */

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

#include "check.h"

static char text[4096];
/* Not a constant, so that _FORTIFY_SOURCE makes another call of `open`. */
static volatile int reading = O_RDONLY;

static int holds(const char *path, const char *expected) {
  int file = open(path, reading);
  ssize_t count = read(file, text, sizeof text - 1);
  CHECK(file >= 0 && count >= 0 && close(file) == 0);
  text[count] = 0;
  return strcmp(text, expected) == 0;
}

static int put(int file, const char *line) { return write(file, line, strlen(line)) >= 0 && close(file) == 0; }

static void descriptors(void) {
  struct stat status;
  char name[] = "main/tempXXXXXX";
  int file = open("MAIN\\maps\\zoo.bvm", O_RDONLY);
  CHECK(fstat(file, &status) == 0 && status.st_size == 9 && !put(file, "x"));
  CHECK(put(open("main/maps/zoo.bvm", O_WRONLY), "UN") && holds("main/maps/Zoo.BVM", "UNtouched"));
  CHECK(put(open("main/maps/zoo.bvm", O_WRONLY | O_APPEND), "!") && holds("main/maps/zoo.bvm", "UNtouched!"));
  CHECK(put(open("main/maps/zoo.bvm", O_RDWR | O_TRUNC), "new") && holds("main/maps/zoo.bvm", "new"));
  CHECK(truncate("main/maps/arena.bvm", 2) == 0 && holds("main/maps/arena.bvm", "un"));
  CHECK(truncate("main/maps/arena.bvm", 1) == 0 && holds("main/maps/arena.bvm", "u"));
  CHECK(open("absent", O_WRONLY | O_TRUNC) == -1 && errno == ENOENT && open("main", O_WRONLY) == -1 && errno == EISDIR);
  CHECK(open("main/game.cfg", O_WRONLY | O_CREAT | O_EXCL, 0644) == -1 && errno == EEXIST);
  CHECK(put(mkstemp(name), "draft") && holds(name, "draft") && unlink(name) == 0 && access(name, F_OK) == -1);
  CHECK(read(open("/dev/urandom", O_RDONLY), text, 8) == 8 && put(open("/dev/null", O_WRONLY), "nothing"));
}

static void saving(void) {
  struct stat status;
  FILE *log = fopen("first.log", "w");
  int file;
  CHECK(mkdir("saves", 0755) == 0 && mkdir("Saves", 0755) == -1 && errno == EEXIST);
  CHECK(lstat("saves", &status) == 0 && S_ISDIR(status.st_mode) && access("MAIN/game.cfg", R_OK | W_OK) == 0);
  file = creat("saves/slot.new", 0644);
  CHECK(write(file, "level ", 6) == 6 && rename("saves\\SLOT.new", "saves/slot") == 0 && put(file, "2"));
  CHECK(holds("saves/slot", "level 2") && access("saves/slot.new", F_OK) == -1 && errno == ENOENT);
  CHECK(rmdir("saves") == -1 && errno == ENOTEMPTY && unlink("saves") == -1 && rmdir("saves/slot") == -1);
  CHECK(rename("main/game.cfg", "game.old") == -1 && errno == EACCES && chmod("main/game.cfg", 0) == 0);

  CHECK(fputs("one", log) >= 0 && freopen("Second.log", "w", log) == log && fputs("two", log) >= 0);
  CHECK(freopen("second.log", "a", log) && ftell(log) == 3 && fputs("!", log) >= 0 && fclose(log) == 0);
  CHECK(holds("first.log", "one") && holds("second.log", "two!"));
  CHECK(freopen("MAIN/game.cfg", "r", stdin) && fgets(text, 99, stdin) && strcmp(text, "volume 255\n") == 0);
}

static void folders(void) {
  struct stat status;
  struct dirent **found;
  DIR *listing;
  int main_folder = open("Main", O_RDONLY | O_DIRECTORY);
  CHECK(mkdirat(main_folder, "skins", 0755) == 0 && put(openat(main_folder, "skins/a", O_WRONLY | O_CREAT, 0644), "a"));
  CHECK(renameat(main_folder, "skins/a", AT_FDCWD, "b") == 0 && fstatat(main_folder, "../b", &status, 0) == 0);
  CHECK(readlink("b", text, sizeof text) == -1 && errno == EINVAL && readlink("link", text, sizeof text) == -1);
  CHECK(readlinkat(main_folder, "../b", text, sizeof text) == -1 && errno == EINVAL);
  CHECK(unlinkat(main_folder, "skins", AT_REMOVEDIR) == 0 && faccessat(main_folder, "skins", F_OK, 0) == -1);
  CHECK(openat(main_folder, "../../private", O_RDONLY) == -1 && openat(-1, "b", O_RDONLY) == -1 && errno == EBADF);
  listing = fdopendir(main_folder);
  CHECK(listing && dirfd(listing) == main_folder);
  while (readdir(listing)) {}
  rewinddir(listing);
  CHECK(readdir(listing) && closedir(listing) == 0 && close(main_folder) == -1);

  CHECK(chdir("main/maps") == 0 && holds("notes.txt", "untouched") && holds("../../b", "a"));
  CHECK(strcmp(getcwd(text, sizeof text), "/game/main/maps") == 0);
  CHECK(strcmp(realpath("../game.cfg", text), "/game/main/game.cfg") == 0);
  CHECK(scandir(".", &found, NULL, alphasort) == 5 && strcmp(found[4]->d_name, "notes.txt") == 0);
  CHECK(chdir("/game") == 0 && chdir("..") == -1 && chdir("b") == -1 && errno == ENOTDIR);
}

static void leaving(const char *path) {
  struct stat status;
  CHECK(open(path, O_RDONLY) == -1 && open(path, O_WRONLY | O_TRUNC) == -1 && creat(path, 0644) == -1);
  CHECK(rename(path, "taken") == -1 && rename("b", path) == -1 && unlink(path) == -1 && truncate(path, 0) == -1);
  CHECK(access(path, F_OK) == -1 && lstat(path, &status) == -1 && chmod(path, 0) == -1 && utime(path, NULL) == -1);
  CHECK(mkdir(path, 0755) == -1 && errno == EACCES && rmdir(path) == -1 && !freopen(path, "w", stdin));
  CHECK(symlink(path, "soft") == -1 && link(path, "hard") == -1 && !realpath(path, text));
  CHECK(readlink(path, text, sizeof text) == -1 && errno == EACCES);
}

/* More than the store in memory has descriptors for. */
static void crowding(void) {
  int number;
  for (number = 0; number < 270; number++) {
    char name[16];
    FILE *file;
    sprintf(name, "crowd/%d", number);
    CHECK((file = fopen(name, "w")) != NULL && fputs(name, file) >= 0 && fclose(file) == 0);
  }
  CHECK(holds("crowd/0", "crowd/0") && holds("crowd/269", "crowd/269"));
}

int main(void) {
  descriptors();
  saving();
  folders();
  leaving("../private");
  leaving(getenv("PRIVATE_FILE"));
  crowding();
  return 0;
}
