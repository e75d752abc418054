/* A game that reaches its files by the names of POSIX, of Microsoft's C library and of Win32. It runs
 * in a folder without `main`, so a call that goes past the layer fails. */

#include <direct.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>
#include <windows.h>

#include "../../crates/port/ffi/tests/files/check.h"

static char text[MAX_PATH];

static int holds(const char *path, const char *expected) {
  FILE *file = fopen(path, "r");
  CHECK(file);
  text[fread(text, 1, sizeof text - 1, file)] = 0;
  return fclose(file) == 0 && strcmp(text, expected) == 0;
}

static int put(int file, const char *line) { return write(file, line, strlen(line)) >= 0 && close(file) == 0; }

static void posix(void) {
  struct stat status;
  DIR *listing = opendir("main/maps");
  FILE *log = fopen("main/first.log", "a");
  CHECK(listing && readdir(listing) && closedir(listing) == 0);
  CHECK(stat("MAIN\\game.cfg", &status) == 0 && status.st_size == 22 && access("main", 0) == 0);
  CHECK(!put(open("main/game.cfg", O_RDONLY), "lost"));
  CHECK(chmod("main/game.cfg", 0) == 0 && utime("main/game.cfg", NULL) == 0);
  CHECK(mkdir("main/saves") == 0 && put(creat("main/saves/a", 0644), "one"));
  CHECK(put(open("main/saves/a", O_WRONLY | O_APPEND), " two") && truncate("main/saves/a", 5) == 0);
  CHECK(rename("main/saves/a", "main/saves/b") == 0 && holds("main/saves/b", "one t"));
  CHECK(unlink("main/saves/b") == 0 && rmdir("main/saves") == 0);
  CHECK(chdir("main") == 0 && strcmp(getcwd(text, sizeof text), "/game/main") == 0 && chdir("..") == 0);

  CHECK(log && fputs("one", log) >= 0 && fflush(log) == 0 && holds("main/first.log", "one"));
  CHECK(freopen("main/second.log", "w", log) && fputs("two", log) >= 0 && fflush(log) == 0);
  CHECK(rename("main/second.log", "main/first.log") == 0 && fputs("!", log) >= 0 && fclose(log) == 0);
  CHECK(holds("main/first.log", "two!") && remove("main/first.log") == 0);
  CHECK(!fopen("../private", "r") && errno == EACCES);
}

static void microsoft(void) {
  struct _stat status;
  struct _stat64 large;
  CHECK(_stat("main/game.cfg", &status) == 0 && status.st_size == 22);
  CHECK(_stat64("main/game.cfg", &large) == 0 && large.st_size == 22);
  CHECK(_access("main", 0) == 0 && _chmod("main/game.cfg", 0) == 0);
  CHECK(_mkdir("main/saves") == 0 && put(_creat("main/saves/a", 0644), "one"));
  CHECK(put(_open("main/saves/a", O_WRONLY | O_APPEND), " two") && holds("main/saves/a", "one two"));
  CHECK(_unlink("main/saves/a") == 0 && _rmdir("main/saves") == 0);
  CHECK(_chdir("main") == 0 && strcmp(_getcwd(text, sizeof text), "/game/main") == 0 && _chdir("..") == 0);
}

static void win32(void) {
  WIN32_FIND_DATAA found;
  HANDLE search = FindFirstFileA("main\\maps\\*.bvm", &found);
  CHECK(search != INVALID_HANDLE_VALUE && strcmp(found.cFileName, "arena.bvm") == 0);
  CHECK(FindNextFileA(search, &found) && strcmp(found.cFileName, "Zoo.BVM") == 0);
  CHECK(!FindNextFileA(search, &found) && GetLastError() == ERROR_NO_MORE_FILES && FindClose(search));
}

int main(void) {
  posix();
  microsoft();
  win32();
  return 0;
}
