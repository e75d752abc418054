/* Sends a game's file calls to rejoin_files.h at link time. Compile it as C, and link with
 * -Wl,@wrap_files.args.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

/* Both sizes of each structure are wanted here, whichever the game uses. */
#undef _FILE_OFFSET_BITS
#undef _TIME_BITS
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <limits.h>
#include <stdarg.h>

#include "rejoin_posix.h"

/* The linker wraps the static library's own calls too, and those must reach the real function. */
#ifdef __wasi__
#define FROM_GAME 1
#define OUR_LISTING 1
#else
#define FROM_GAME (!rejoin_files_busy())
#define OUR_LISTING (!listing || (uintptr_t)listing % 2 == 1)
#endif

#define WRAP(Result, name, parameters, arguments, ours, is_ours) \
  Result __real_##name parameters; \
  Result __wrap_##name parameters { return is_ours ? ours arguments : __real_##name arguments; }

#define WRAP_INT(name, parameters, arguments, ours) WRAP(int, name, parameters, arguments, ours, FROM_GAME)
#define WRAP_PATH(name, ours) WRAP_INT(name, (const char *path), (path), ours)
#define WRAP_PATH_AND(name, Other, ours) WRAP_INT(name, (const char *path, Other other), (path, other), ours)
#define WRAP_FOPEN(name) WRAP(FILE *, name, (const char *path, const char *mode), (path, mode), rejoin_fopen, FROM_GAME)

WRAP_FOPEN(fopen)
WRAP_PATH(remove, rejoin_remove)
WRAP_PATH(unlink, rejoin_unlink)
WRAP_PATH(rmdir, rejoin_rmdir)
WRAP_PATH(chdir, rejoin_chdir)
WRAP_PATH_AND(rename, const char *, rejoin_rename)
WRAP_PATH_AND(stat, struct stat *, rejoin_stat)
WRAP_PATH_AND(truncate, off_t, rejoin_truncate)
WRAP_PATH_AND(mkdir, mode_t, rejoin_mkdir)
WRAP_PATH_AND(access, int, rejoin_access)
WRAP_PATH_AND(chmod, mode_t, rejoin_access)
WRAP_PATH_AND(utime, const void *, rejoin_access)
WRAP(char *, getcwd, (char *buffer, size_t size), (buffer, size), rejoin_getcwd, FROM_GAME)
WRAP(DIR *, opendir, (const char *path), (path), rejoin_opendir, FROM_GAME)
WRAP(struct dirent *, readdir, (DIR *listing), (listing), rejoin_readdir, OUR_LISTING)
WRAP(int, closedir, (DIR *listing), (listing), rejoin_closedir, OUR_LISTING)

/* A mode follows the flags only of a call that may create a file. */
#define WRAP_OPEN(name, ours, parameters, ...) \
  int __real_##name parameters; \
  int __wrap_##name parameters { \
    va_list rest; \
    va_start(rest, flags); \
    int mode = flags & O_CREAT || (flags & NAMELESS) == NAMELESS ? va_arg(rest, int) : 0; \
    va_end(rest); \
    return FROM_GAME ? ours(__VA_ARGS__, flags) : __real_##name(__VA_ARGS__, flags, mode); \
  }

#ifdef O_TMPFILE
#define NAMELESS O_TMPFILE
#else
#define NAMELESS O_CREAT
#endif

/* The calls that glibc has twice, once with 64 after the name. */
#define WRAP_SIZED(bits) \
  WRAP_OPEN(open##bits, rejoin_open, (const char *path, int flags, ...), path) \
  WRAP_PATH_AND(creat##bits, mode_t, rejoin_creat) \
  WRAP_INT(mkstemp##bits, (char *path), (path), rejoin_mkstemp) \
  WRAP(FILE *, freopen##bits, (const char *path, const char *mode, FILE *stream), (path, mode, stream), \
       rejoin_freopen, FROM_GAME)

#define WRAP_SIZED_POSIX(bits, our_fstatat, our_scandir) \
  WRAP_OPEN(openat##bits, rejoin_openat, (int folder, const char *path, int flags, ...), folder, path) \
  WRAP_INT(fstatat##bits, (int folder, const char *path, struct stat##bits *status, int flags), \
           (folder, path, status, flags), our_fstatat) \
  WRAP_INT(scandir##bits, \
           (const char *path, struct dirent##bits ***found, int (*wanted)(const struct dirent##bits *), \
            int (*compare)(const struct dirent##bits **, const struct dirent##bits **)), \
           (path, found, wanted, compare), our_scandir)

WRAP_SIZED()

/* MinGW has none of these. */
#ifndef _WIN32
WRAP_SIZED_POSIX(, rejoin_fstatat, rejoin_scandir)
WRAP_PATH_AND(lstat, struct stat *, rejoin_stat)
WRAP_PATH_AND(utimes, const void *, rejoin_access)
WRAP_PATH_AND(link, const char *, rejoin_link)
WRAP_PATH_AND(symlink, const char *, rejoin_link)
WRAP(char *, realpath, (const char *path, char *buffer), (path, buffer), rejoin_realpath, FROM_GAME)
WRAP_PATH_AND(mkfifo, mode_t, rejoin_mkfifo)
WRAP_INT(chown, (const char *path, uid_t user, gid_t group), (path, user, group), rejoin_access)
WRAP_INT(mkdirat, (int folder, const char *path, mode_t mode), (folder, path, mode), rejoin_mkdirat)
WRAP_INT(unlinkat, (int folder, const char *path, int flags), (folder, path, flags), rejoin_unlinkat)
WRAP_INT(renameat, (int folder, const char *path, int to_folder, const char *to), (folder, path, to_folder, to),
         rejoin_renameat)
WRAP_INT(faccessat, (int folder, const char *path, int mode, int flags), (folder, path, mode, flags), rejoin_faccessat)
WRAP_INT(fchmodat, (int folder, const char *path, mode_t mode, int flags), (folder, path, mode, flags), rejoin_faccessat)
WRAP_INT(utimensat, (int folder, const char *path, const void *times, int flags), (folder, path, times, flags),
         rejoin_faccessat)
WRAP(ssize_t, readlink, (const char *path, char *buffer, size_t size), (path, buffer, size), rejoin_readlink, FROM_GAME)
WRAP(ssize_t, readlinkat, (int folder, const char *path, char *buffer, size_t size), (folder, path, buffer, size),
     rejoin_readlinkat, FROM_GAME)
WRAP(DIR *, fdopendir, (int folder), (folder), rejoin_fdopendir, FROM_GAME)
WRAP(int, dirfd, (DIR *listing), (listing), rejoin_dirfd, OUR_LISTING)
#endif

void __real_rewinddir(DIR *listing);
void __wrap_rewinddir(DIR *listing) { OUR_LISTING ? rejoin_rewinddir(listing) : __real_rewinddir(listing); }

#ifdef _WIN32
REJOIN_DEFINE_STAT(small_stat, struct _stat64i32)
WRAP_PATH_AND(_stat64i32, struct _stat64i32 *, small_stat)
WRAP_FOPEN(fopen64)
WRAP_PATH_AND(truncate64, int64_t, rejoin_truncate)
#endif

#ifdef _WIN64
/* A call into a DLL goes through a pointer, so that is what the linker has to replace. */
#define WRAP_IMPORT(Result, name, parameters, arguments, ours, is_ours) \
  extern Result (*__real___imp_##name) parameters; \
  static Result wrap_##name parameters { return is_ours ? ours arguments : __real___imp_##name arguments; } \
  Result (*__wrap___imp_##name) parameters = wrap_##name;

#define WRAP_IMPORT_PATH(name, ours) WRAP_IMPORT(int, name, (const char *path), (path), ours, FROM_GAME)
#define WRAP_IMPORT_PATH_AND(name, Other, ours) \
  WRAP_IMPORT(int, name, (const char *path, Other other), (path, other), ours, FROM_GAME)

REJOIN_DEFINE_STAT(large_stat, struct _stat64)
WRAP_IMPORT_PATH_AND(_stat64, struct _stat64 *, large_stat)
WRAP_IMPORT_PATH_AND(_utime64, const void *, rejoin_access)
WRAP_IMPORT_PATH_AND(_access, int, rejoin_access)
WRAP_IMPORT_PATH_AND(_chmod, int, rejoin_access)
WRAP_IMPORT_PATH_AND(_creat, int, rejoin_creat)
WRAP_IMPORT_PATH(_unlink, rejoin_unlink)
WRAP_IMPORT_PATH(_mkdir, rejoin_mkdir)
WRAP_IMPORT_PATH(_rmdir, rejoin_rmdir)
WRAP_IMPORT_PATH(_chdir, rejoin_chdir)
WRAP_IMPORT(int, _open, (const char *path, int flags, int mode), (path, flags, mode), rejoin_open, FROM_GAME)
WRAP_IMPORT(char *, _getcwd, (char *buffer, int size), (buffer, size), rejoin_getcwd, FROM_GAME)
WRAP_IMPORT(void *, FindFirstFileA, (const char *pattern, void *found), (pattern, found), rejoin_FindFirstFileA, FROM_GAME)
WRAP_IMPORT(int, FindNextFileA, (void *listing, void *found), (listing, found), rejoin_FindNextFileA, OUR_LISTING)
WRAP_IMPORT(int, FindClose, (void *listing), (listing), rejoin_FindClose, OUR_LISTING)
#endif

#ifdef __wasm__
/* This C library is static, so the calls that its glob makes are wrapped already. */
WRAP(int, glob, (const char *pattern, int flags, void *failed, void *found), (pattern, flags, failed, found), __real_glob, 1)
#endif

#ifdef __GLIBC__
#include <glob.h>

REJOIN_DEFINE_STAT(large_stat, struct stat64)
REJOIN_DEFINE_AT(large_fstatat, (int folder, const char *path, struct stat64 *status, ...), large_stat(path, status))
REJOIN_DEFINE_READDIR(large_readdir, struct dirent64)
REJOIN_DEFINE_SCANDIR(large_scandir, struct dirent64, large_readdir)

WRAP_SIZED(64)
WRAP_SIZED_POSIX(64, large_fstatat, large_scandir)
WRAP_FOPEN(fopen64)
WRAP_PATH_AND(stat64, struct stat64 *, large_stat)
WRAP_PATH_AND(lstat64, struct stat64 *, large_stat)
WRAP_PATH_AND(truncate64, off64_t, rejoin_truncate)
WRAP(struct dirent64 *, readdir64, (DIR *listing), (listing), large_readdir, OUR_LISTING)

/* glob reads from the address that it is given for a listing, so ours goes in a box. */
static void *open_listing(const char *path) {
  DIR **box = malloc(sizeof *box);
  if (box && (*box = __wrap_opendir(path))) return box;
  free(box);
  return NULL;
}

static void close_listing(void *box) {
  __wrap_closedir(*(DIR **)box);
  free(box);
}

/* glibc's glob can be told which calls to make. */
#define WRAP_GLOB(bits) \
  static struct dirent##bits *read_listing##bits(void *box) { return __wrap_readdir##bits(*(DIR **)box); } \
  int __real_glob##bits(const char *, int, int (*)(const char *, int), glob##bits##_t *); \
  int __wrap_glob##bits(const char *pattern, int flags, int (*failed)(const char *, int), glob##bits##_t *found) { \
    if (found && !(flags & GLOB_ALTDIRFUNC)) { \
      found->gl_opendir = open_listing; \
      found->gl_readdir = read_listing##bits; \
      found->gl_closedir = close_listing; \
      found->gl_stat = found->gl_lstat = __wrap_stat##bits; \
    } \
    return __real_glob##bits(pattern, flags | GLOB_ALTDIRFUNC, failed, found); \
  }

WRAP_GLOB()
WRAP_GLOB(64)

/* What _FORTIFY_SOURCE turns some calls into. */
int __wrap___open_2(const char *path, int flags) { return __wrap_open(path, flags, 0); }
int __wrap___open64_2(const char *path, int flags) { return __wrap_open64(path, flags, 0); }
int __wrap___openat_2(int folder, const char *path, int flags) { return __wrap_openat(folder, path, flags, 0); }
int __wrap___openat64_2(int folder, const char *path, int flags) { return __wrap_openat64(folder, path, flags, 0); }

ssize_t __wrap___readlink_chk(const char *path, char *buffer, size_t size, size_t room) {
  return __wrap_readlink(path, buffer, size < room ? size : room);
}

ssize_t __wrap___readlinkat_chk(int folder, const char *path, char *buffer, size_t size, size_t room) {
  return __wrap_readlinkat(folder, path, buffer, size < room ? size : room);
}

char *__wrap___getcwd_chk(char *buffer, size_t size, size_t room) {
  return __wrap_getcwd(buffer, size < room ? size : room);
}

char *__wrap___realpath_chk(const char *path, char *buffer, size_t room) {
  return room < PATH_MAX ? (errno = ERANGE, NULL) : __wrap_realpath(path, buffer);
}
#endif
