/* POSIX's other calls that take a path, on the files of rejoin_files.h.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * The files have no permissions, owners or links, and their times cannot be set. */

#ifndef REJOIN_POSIX_H
#define REJOIN_POSIX_H

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>

#include "rejoin_files.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- What the functions further down are made of ---- */

int rejoin_make_folder(const char *path);
/* Logs that the game asked for `what`, and fails with ENOSYS. */
int rejoin_unsupported(const char *what, const char *path);
int rejoin_open_descriptor(const char *path, int flags);

/* ---- Calls on a path ---- */

/* A real descriptor, for read, write, lseek, fstat, close and the rest. */
static __inline int rejoin_open(const char *path, int flags, ...) { return rejoin_open_descriptor(path, flags); }
static __inline int rejoin_creat(const char *path, ...) { return rejoin_open(path, O_WRONLY | O_CREAT | O_TRUNC); }
static __inline int rejoin_mkdir(const char *path, ...) { return rejoin_make_folder(path); }

/* Succeeds if there is such a file. It is also chmod, chown, utime and utimes, which change nothing. */
static __inline int rejoin_access(const char *path, ...) {
  RejoinFileInfo info;
  return rejoin_file_info(path, &info);
}

/* It is also symlink. */
static __inline int rejoin_link(const char *from, const char *to) {
  (void)from;
  return rejoin_unsupported("links", to);
}

/* No file is a link. */
static __inline int rejoin_readlink(const char *path, ...) { return rejoin_access(path) == 0 ? (errno = EINVAL, -1) : -1; }

static __inline int rejoin_mkfifo(const char *path, ...) { return rejoin_unsupported("pipes", path); }

static __inline int rejoin_mkstemp(char *path) {
  size_t length = path ? strlen(path) : 0;
  unsigned number = 0;
  int descriptor;
  if (length < 6 || strcmp(path + length - 6, "XXXXXX") != 0) return errno = EINVAL, -1;
  do {
    unsigned rest = number++, digit;
    for (digit = 1; digit <= 6; digit++, rest /= 10) path[length - digit] = (char)('0' + rest % 10);
    descriptor = rejoin_open(path, O_RDWR | O_CREAT | O_EXCL);
  } while (descriptor < 0 && errno == EEXIST && number < 1000000);
  return descriptor;
}

/* ---- Calls on a path that starts at a folder's descriptor ---- */

#if defined AT_FDCWD && !defined _WIN32
#define REJOIN_HAS_FOLDER_DESCRIPTORS
#define REJOIN_PATH_BYTES 4096

/* Joins the two in `buffer`, or gives null. */
char *rejoin_path_from(int folder, const char *path, char buffer[REJOIN_PATH_BYTES]);
/* The listing's descriptor. If it has none yet, it takes over `given`, or makes one if that is -1. */
int rejoin_listing_descriptor(void *listing, int given);

/* Replaces `*path` by one that needs no descriptor. 0 if that fails. */
static __inline int rejoin_locate(int folder, const char **path, char buffer[REJOIN_PATH_BYTES]) {
  if (folder == AT_FDCWD || !*path || **path == '/') return 1;
  return (*path = rejoin_path_from(folder, *path, buffer)) != NULL;
}

#define REJOIN_DEFINE_AT(name, parameters, call) \
  static __inline int name parameters { \
    char buffer[REJOIN_PATH_BYTES]; \
    return rejoin_locate(folder, &path, buffer) ? call : -1; \
  }

REJOIN_DEFINE_AT(rejoin_openat, (int folder, const char *path, int flags, ...), rejoin_open(path, flags))
REJOIN_DEFINE_AT(rejoin_mkdirat, (int folder, const char *path, ...), rejoin_mkdir(path))
REJOIN_DEFINE_AT(rejoin_readlinkat, (int folder, const char *path, ...), rejoin_readlink(path))
/* It is also fchmodat and utimensat. */
REJOIN_DEFINE_AT(rejoin_faccessat, (int folder, const char *path, ...), rejoin_access(path))
REJOIN_DEFINE_AT(rejoin_fstatat, (int folder, const char *path, struct stat *status, ...), rejoin_stat(path, status))
REJOIN_DEFINE_AT(rejoin_unlinkat, (int folder, const char *path, int flags),
                 flags & AT_REMOVEDIR ? rejoin_rmdir(path) : rejoin_unlink(path))

static __inline int rejoin_renameat(int from_folder, const char *from, int to_folder, const char *to) {
  char buffers[2][REJOIN_PATH_BYTES];
  if (!rejoin_locate(from_folder, &from, buffers[0]) || !rejoin_locate(to_folder, &to, buffers[1])) return -1;
  return rejoin_rename(from, to);
}

static __inline DIR *rejoin_fdopendir(int folder) {
  char buffer[REJOIN_PATH_BYTES];
  DIR *listing = rejoin_path_from(folder, ".", buffer) ? rejoin_opendir(buffer) : NULL;
  if (listing) rejoin_listing_descriptor(listing, folder);
  return listing;
}

static __inline int rejoin_dirfd(DIR *listing) { return rejoin_listing_descriptor(listing, -1); }

/* ---- scandir ---- */

#define REJOIN_DEFINE_SCANDIR(name, Entry, read_entry) \
  static __inline int name(const char *path, Entry ***found, int (*wanted)(const Entry *), \
                           int (*compare)(const Entry **, const Entry **)) { \
    DIR *listing = rejoin_opendir(path); \
    Entry *entry, **list = NULL, **longer; \
    int count = 0; \
    if (!listing) return -1; \
    while ((entry = read_entry(listing)) != NULL) { \
      size_t bytes = sizeof *entry + strlen(entry->d_name) + 1; \
      if (wanted && !wanted(entry)) continue; \
      if ((longer = (Entry **)realloc(list, (count + 1) * sizeof *list)) == NULL) break; \
      list = longer; \
      if ((list[count] = (Entry *)malloc(bytes)) == NULL) break; \
      memcpy(list[count++], entry, bytes); \
    } \
    rejoin_closedir(listing); \
    if (entry) { \
      while (count > 0) free(list[--count]); \
      free(list); \
      return errno = ENOMEM, -1; \
    } \
    if (compare && list) qsort(list, count, sizeof *list, (int (*)(const void *, const void *))compare); \
    *found = list; \
    return count; \
  }

REJOIN_DEFINE_SCANDIR(rejoin_scandir, struct dirent, rejoin_readdir)

#endif

#ifdef __cplusplus
}
#endif

#endif
