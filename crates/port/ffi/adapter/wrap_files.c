/* Sends a game's file calls to rejoin_files.h at link time. Compile it as C, and link with
 * -Wl,@wrap_files.args.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

/* Both sizes of each structure are wanted here, whichever the game uses. */
#undef _FILE_OFFSET_BITS
#undef _TIME_BITS
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include "rejoin_files.h"

/* The linker wraps the static library's own calls too, and those must reach the real function. */
#ifdef __wasi__
#define WRAP(Result, name, parameters, arguments, ours, is_ours) \
  Result __wrap_##name parameters { return ours arguments; }
#else
#define WRAP(Result, name, parameters, arguments, ours, is_ours) \
  Result __real_##name parameters; \
  Result __wrap_##name parameters { return is_ours ? ours arguments : __real_##name arguments; }
#endif

#define FROM_GAME (!rejoin_files_busy())
#define OUR_LISTING (!listing || (uintptr_t)listing % 2 == 1)

WRAP(FILE *, fopen, (const char *path, const char *mode), (path, mode), rejoin_fopen, FROM_GAME)
WRAP(int, remove, (const char *path), (path), rejoin_remove, FROM_GAME)
WRAP(int, stat, (const char *path, struct stat *status), (path, status), rejoin_stat, FROM_GAME)
WRAP(char *, getcwd, (char *buffer, size_t size), (buffer, size), rejoin_getcwd, FROM_GAME)
WRAP(DIR *, opendir, (const char *path), (path), rejoin_opendir, FROM_GAME)
WRAP(struct dirent *, readdir, (DIR *listing), (listing), rejoin_readdir, OUR_LISTING)
WRAP(int, closedir, (DIR *listing), (listing), rejoin_closedir, OUR_LISTING)

#ifdef __GLIBC__
REJOIN_DEFINE_STAT(large_stat, struct stat64)
REJOIN_DEFINE_READDIR(large_readdir, struct dirent64)

WRAP(FILE *, fopen64, (const char *path, const char *mode), (path, mode), rejoin_fopen, FROM_GAME)
WRAP(int, stat64, (const char *path, struct stat64 *status), (path, status), large_stat, FROM_GAME)
WRAP(struct dirent64 *, readdir64, (DIR *listing), (listing), large_readdir, OUR_LISTING)

/* What _FORTIFY_SOURCE turns getcwd into. */
char *__wrap___getcwd_chk(char *buffer, size_t size, size_t room) {
  return __wrap_getcwd(buffer, size < room ? size : room);
}
#endif
