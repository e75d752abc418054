/* A game's files: read-only assets, under a writable store that shadows them.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Paths take either separator and any letter case, and cannot leave the game's folder. Each call
 * fails as its namesake does, setting errno. To get them under their usual names, force-include
 * rejoin_redirect.h or link the adapter wrap_files.c. rejoin_posix.h has `open` and the like. */

#ifndef REJOIN_FILES_H
#define REJOIN_FILES_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#ifndef _MSC_VER
#include <dirent.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Makes an absolute path, such as "/usr/share/games/x" or "~", stand for a folder of the game's.
 * A null or empty `folder` is the root. It adds to the setting `mounts`, up to 64 in all, and gives
 * 0, or -1 with EINVAL. */
int rejoin_mount(const char *place, const char *folder);

/* A real FILE, for fread, fprintf, fclose and the rest. Without `b`, CR LF is read as LF. */
FILE *rejoin_fopen(const char *path, const char *mode);

/* Unlike its namesake, it leaves the stream as it was if the file cannot be opened. */
FILE *rejoin_freopen(const char *path, const char *mode, FILE *stream);

/* Removes what the game wrote, which uncovers the shipped file. That one cannot be removed. */
int rejoin_remove(const char *path);
int rejoin_unlink(const char *path);
int rejoin_rmdir(const char *path);

/* A shipped file can be replaced in this way, but not moved. */
int rejoin_rename(const char *from, const char *to);
int rejoin_truncate(const char *path, int64_t bytes);

/* The root is "/game", where the game starts. A null buffer is allocated with malloc. */
char *rejoin_getcwd(char *buffer, size_t size);
int rejoin_chdir(const char *path);
char *rejoin_realpath(const char *path, char *buffer);

/* ---- FindFirstFile, in NTFS order. 1024 listings of either kind can be open. ---- */

/* The layout of WIN32_FIND_DATAA. */
typedef struct RejoinFindData {
  uint32_t dwFileAttributes; /* 0x10 for a folder, 0x80 for a file */
  struct {
    uint32_t dwLowDateTime, dwHighDateTime;
  } ftCreationTime, ftLastAccessTime, ftLastWriteTime;
  uint32_t nFileSizeHigh, nFileSizeLow, dwReserved0, dwReserved1;
  char cFileName[260];
  char cAlternateFileName[14];
} RejoinFindData;

/* `found` is a RejoinFindData or a WIN32_FIND_DATAA. Failure gives (void *)-1. */
void *rejoin_FindFirstFileA(const char *pattern, void *found);
int rejoin_FindNextFileA(void *search, void *found);
int rejoin_FindClose(void *search);

/* GetLastError's number for this thread's last failure of those three; 18 is ERROR_NO_MORE_FILES.
 * Reading it resets it to 0. On Windows, GetLastError itself has it too. */
uint32_t rejoin_find_error(void);

#ifndef _WIN32
typedef RejoinFindData WIN32_FIND_DATAA;
void *FindFirstFileA(const char *pattern, WIN32_FIND_DATAA *found);
int FindNextFileA(void *search, WIN32_FIND_DATAA *found);
int FindClose(void *search);
#endif

/* ---- What the functions further down are made of ---- */

typedef struct RejoinFileInfo {
  uint64_t bytes;
  uint64_t modified; /* seconds since 1970, or 0 */
  int is_folder;
} RejoinFileInfo;

int rejoin_file_info(const char *path, RejoinFileInfo *info);
/* Stands in for an inode's number: a hash that all spellings of a path share. */
uint32_t rejoin_file_number(const char *path);

/* The handle is an odd number, so it is never the address of a real DIR. */
void *rejoin_listing_open(const char *path);
/* A zeroed record with the next name at `name_offset`, at most 512. It lasts until the next call. */
void *rejoin_listing_next(void *listing, size_t name_offset, int *is_folder);
void rejoin_listing_rewind(void *listing);
int rejoin_listing_close(void *listing);

/* Whether this thread is inside the library, whose own calls mean the machine's files. */
int rejoin_files_busy(void);

/* ---- stat and opendir. They are compiled with the game, whose flags decide their structures. ---- */

#define REJOIN_DEFINE_STAT(name, Status) \
  static __inline int name(const char *path, Status *status) { \
    RejoinFileInfo info; \
    /* Games ignore the result, so they must not be left with an arbitrary time. */ \
    if (status) memset(status, 0, sizeof *status); \
    if (rejoin_file_info(status ? path : NULL, &info) != 0 || !status) return -1; \
    status->st_mode = info.is_folder ? 0040755 : 0100644; \
    status->st_nlink = 1; \
    status->st_ino = rejoin_file_number(path); \
    status->st_size = info.bytes; \
    status->st_atime = status->st_ctime = status->st_mtime = info.modified; \
    return 0; \
  }

REJOIN_DEFINE_STAT(rejoin_stat, struct stat)

#ifndef _MSC_VER

#ifdef DT_DIR
#define REJOIN_SET_KIND(entry, is_folder) (entry)->d_type = (is_folder) ? DT_DIR : DT_REG
#else
#define REJOIN_SET_KIND(entry, is_folder) (void)0
#endif

#define REJOIN_DEFINE_READDIR(name, Entry) \
  static __inline Entry *name(DIR *listing) { \
    int is_folder; \
    Entry *entry = (Entry *)rejoin_listing_next(listing, offsetof(Entry, d_name), &is_folder); \
    if (entry) { \
      entry->d_ino = 1; /* 0 would mean a deleted file */ \
      REJOIN_SET_KIND(entry, is_folder); \
    } \
    return entry; \
  }

/* The listing is for rejoin's calls only. It gives "." and ".." first. */
static __inline DIR *rejoin_opendir(const char *path) { return (DIR *)rejoin_listing_open(path); }
REJOIN_DEFINE_READDIR(rejoin_readdir, struct dirent)
static __inline void rejoin_rewinddir(DIR *listing) { rejoin_listing_rewind(listing); }
static __inline int rejoin_closedir(DIR *listing) { return rejoin_listing_close(listing); }

#endif

#ifdef __cplusplus
}
#endif

#endif
