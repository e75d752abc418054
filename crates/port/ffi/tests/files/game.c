/* A game that uses the C library's own names, and knows nothing of the store. */

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check.h"
#include "rejoin_files.h"

static char text[4096];

static int holds(const char *path, const char *mode, const char *expected) {
  FILE *file = fopen(path, mode);
  CHECK(file);
  text[fread(text, 1, sizeof text - 1, file)] = 0;
  return fclose(file) == 0 && strcmp(text, expected) == 0;
}

static void put(const char *path, const char *mode, const char *line) {
  FILE *file = fopen(path, mode);
  CHECK(file && fputs(line, file) >= 0 && fclose(file) == 0);
}

static void reading(void) {
  struct stat status;
  FILE *file = fopen(".\\MAIN\\Game.CFG", "r");
  int volume;
  CHECK(file && fscanf(file, "volume %d", &volume) == 1 && volume == 255 && getc(file) == '\n');
  CHECK(fputc('x', file) == EOF && fclose(file) == 0);
  CHECK(holds("main/game.cfg", "rt", "volume 255\nname A\rB\n"));
  CHECK(holds("main/game.cfg", "rb", "volume 255\r\nname A\rB\r\n"));
  CHECK(stat("Main/game.cfg", &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 22 && status.st_mtime > 0);
  CHECK(stat("main", &status) == 0 && S_ISDIR(status.st_mode));
  CHECK(stat("absent", &status) == -1 && errno == ENOENT && status.st_mtime == 0);
}

static void writing(void) {
  FILE *file;
  put("main/game.cfg", "r+", "VOLUME");
  CHECK(holds("main/game.cfg", "rb", "VOLUME 255\nname A\rB\n"));
  put("main/game.cfg", "w", "short");
  CHECK(holds("main/game.cfg", "r", "short"));
  CHECK(remove("main/game.cfg") == 0 && holds("main/game.cfg", "r", "volume 255\nname A\rB\n"));
  CHECK(remove("main/game.cfg") == -1 && errno == EACCES);

  put("main/console.log", "a", "one ");
  file = fopen("main/Console.log", "a");
  CHECK(file && ftell(file) == 4 && fputs("two ", file) >= 0 && fflush(file) == 0);
  CHECK(holds("main/console.log", "r", "one two ") && fclose(file) == 0);
  file = fopen("main/console.log", "a+");
  CHECK(file && getc(file) == 'o' && fseek(file, 0, SEEK_SET) == 0 && fputs("three", file) >= 0 && fclose(file) == 0);
  CHECK(holds("main/console.log", "r", "one two three"));

  file = fopen("shot.bmp", "w+b");
  CHECK(file && fseek(file, 2000000, SEEK_SET) == 0 && putc('z', file) == 'z' && fseek(file, -2, SEEK_END) == 0);
  CHECK(getc(file) == 0 && getc(file) == 'z' && getc(file) == EOF && fseek(file, -1, SEEK_SET) == -1 && fclose(file) == 0);
  file = fopen("shot.bmp", "rb");
  CHECK(file && fseek(file, 0, SEEK_END) == 0 && ftell(file) == 2000001 && fclose(file) == 0);
  CHECK(!fopen("shot.bmp", "wx") && errno == EEXIST && remove("shot.bmp") == 0);
  CHECK(!fopen("shot.bmp", "r+") && errno == ENOENT);
}

static void listing(void) {
  char path[64];
  struct dirent *entry;
  WIN32_FIND_DATAA found;
  void *search;
  DIR *folder;
  put("main\\maps\\Caf\351 two.bvm", "wb", "map");

  CHECK(getcwd(path, sizeof path));
  folder = opendir(strcat(path, "/main/maps"));
  CHECK(folder);
  for (*text = 0; (entry = readdir(folder)) != NULL;) strcat(strcat(text, entry->d_name), entry->d_type == DT_DIR ? "/" : "|");
  CHECK(strcmp(text, "./../arena.bvm|Caf\303\251 two.bvm|notes.txt|Zoo.BVM|") == 0 && closedir(folder) == 0);

  search = FindFirstFileA(strcat(path, "\\*.bvm"), &found);
  CHECK(search != (void *)-1 && strcmp(found.cFileName, "arena.bvm") == 0 && found.dwFileAttributes == 0x80);
  CHECK(FindNextFileA(search, &found) && found.nFileSizeLow == 3);
  CHECK(FindNextFileA(search, &found) && strcmp(found.cFileName, "Zoo.BVM") == 0);
  CHECK(!FindNextFileA(search, &found) && rejoin_find_error() == 18 && FindClose(search));
  CHECK(!FindNextFileA(search, &found) && !FindClose(search) && rejoin_find_error() == 6);
  search = FindFirstFileA("main\\*.*", &found);
  CHECK(strcmp(found.cFileName, ".") == 0 && found.dwFileAttributes == 0x10 && FindClose(search) && sizeof found == 320);
  CHECK(FindFirstFileA("main/*.none", &found) == (void *)-1 && rejoin_find_error() == 2);
  CHECK(FindFirstFileA("none/*", &found) == (void *)-1 && rejoin_find_error() == 3);
}

static void misuse(void) {
  struct stat status;
  WIN32_FIND_DATAA found;
  DIR *folder = rejoin_opendir("main");
  char *allocated = rejoin_getcwd(NULL, 0);
  int opened = 0;
  CHECK(!fopen("../private", "r") && errno == EACCES && !fopen("main\\..\\..\\private", "w"));
  CHECK(remove("../private") == -1 && stat("../private", &status) == -1 && !opendir(".."));
  CHECK(!fopen("link", "r") && !fopen("link", "r+") && errno == ENOENT);
  put("link", "a", "mine");
  CHECK(holds("link", "r", "mine"));
  CHECK(!fopen("main", "r") && errno == EISDIR && !fopen("", "w") && !fopen("a", "q") && errno == EINVAL);

  CHECK(!rejoin_fopen(NULL, "r") && !rejoin_fopen("a", NULL) && rejoin_remove(NULL) == -1 && !rejoin_opendir(NULL));
  CHECK(rejoin_stat(NULL, &status) == -1 && rejoin_stat("main", NULL) == -1 && errno == EINVAL);
  CHECK(rejoin_closedir(folder) == 0 && rejoin_closedir(folder) == -1 && !rejoin_readdir(folder) && errno == EBADF);
  CHECK(!rejoin_readdir(NULL) && !FindClose(NULL) && !FindNextFileA(NULL, NULL));
  CHECK(FindFirstFileA(NULL, &found) == (void *)-1 && FindFirstFileA("*", NULL) == (void *)-1);
  CHECK(!rejoin_getcwd(text, 5) && errno == ERANGE && strcmp(allocated, "/game") == 0);
  free(allocated);
  while (opened < 2000 && opendir("main/maps")) opened++;
  CHECK(opened == 1024 && errno == EMFILE);
}

int main(void) {
  reading();
  writing();
  listing();
  misuse();
  /* Never closed: exit flushes it. */
  return fputs("at exit", fopen("last", "w")) < 0;
}
