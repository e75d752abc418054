/* Sends a game's file calls to rejoin_files.h, by macros. Compile with -include rejoin_redirect.h.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_REDIRECT_H
#define REJOIN_REDIRECT_H

/* The system's declarations come first, so that the macros do not rewrite them. */
#include "rejoin_posix.h"
#ifdef _WIN32
#include <direct.h>
#include <io.h>
#include <sys/utime.h>
#include <windows.h>
#else
#include <sys/time.h>
#include <utime.h>
#endif
#ifndef _MSC_VER
#include <unistd.h>
#endif

#if defined __has_include && !defined REJOIN_ALLOW_MACHINE_FILES
#if __has_include(<glob.h>)
#include <glob.h>
#endif
#if defined __cplusplus && (__cplusplus >= 201703L || (defined _MSVC_LANG && _MSVC_LANG >= 201703L)) && __has_include(<filesystem>)
#include <filesystem>
#endif
#endif

#ifdef __cplusplus
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>

/* A macro cannot tell `std::remove` of a range, or `std::fopen`, from the bare names. */
namespace std {
using ::rejoin_fopen;
using ::rejoin_freopen;
using ::rejoin_remove;
using ::rejoin_rename;
template <class Iterator, class Value> Iterator rejoin_remove(Iterator first, Iterator last, const Value &value) {
  return std::remove(first, last, value);
}
}
#endif

/* Each name keeps a name of its own, because the game may also use it for something else. */
static __inline int rejoin_chmod(const char *path, ...) { return rejoin_access(path); }
static __inline int rejoin_chown(const char *path, ...) { return rejoin_access(path); }
static __inline int rejoin_utime(const char *path, ...) { return rejoin_access(path); }
static __inline int rejoin_utimes(const char *path, ...) { return rejoin_access(path); }
static __inline int rejoin_symlink(const char *from, const char *to) { return rejoin_link(from, to); }

/* What Microsoft's `_stat`, `_stati64` and `_stat64` come down to. */
#ifdef _WIN32
REJOIN_DEFINE_STAT(rejoin_stat_small, struct _stat)
REJOIN_DEFINE_STAT(rejoin_stat_large, struct _stat64)
#define _stat64(path, status) rejoin_stat_large(path, status)
#ifndef _USE_32BIT_TIME_T
#define _stat64i32(path, status) rejoin_stat_small(path, status)
#else
REJOIN_DEFINE_STAT(rejoin_stat_mixed, struct _stati64)
#define _stat32(path, status) rejoin_stat_small(path, status)
#ifdef _stati64
#define _stat32i64(path, status) rejoin_stat_mixed(path, status)
#else
#define _stati64(path, status) rejoin_stat_mixed(path, status)
#endif
#endif
#endif

/* With large files, MinGW's `stat` is a macro for one of those, and `struct stat` depends on it. */
#if !defined _WIN32 || !defined stat
#undef stat
#define stat(path, status) rejoin_stat(path, status)
#endif
#undef lstat
#define lstat(path, status) rejoin_stat(path, status)
#define fopen rejoin_fopen
#define freopen rejoin_freopen
#define open rejoin_open
#define creat rejoin_creat
#define mkstemp rejoin_mkstemp
#define remove rejoin_remove
#define unlink rejoin_unlink
#define rename rejoin_rename
#define truncate rejoin_truncate
#define access rejoin_access
#define chmod rejoin_chmod
#define chown rejoin_chown
#define utime rejoin_utime
#define utimes rejoin_utimes
#define link rejoin_link
#define symlink rejoin_symlink
#define readlink rejoin_readlink
#define mkfifo rejoin_mkfifo
#define mkdir rejoin_mkdir
#define rmdir rejoin_rmdir
#define chdir rejoin_chdir
#define getcwd rejoin_getcwd
#define realpath rejoin_realpath
#define opendir rejoin_opendir
#define readdir rejoin_readdir
#define rewinddir rejoin_rewinddir
#define closedir rejoin_closedir
#ifndef _getcwd
#define _getcwd rejoin_getcwd
#endif

#ifdef REJOIN_HAS_FOLDER_DESCRIPTORS
#undef dirfd
#define dirfd rejoin_dirfd
#define fdopendir rejoin_fdopendir
#define scandir rejoin_scandir
#define openat rejoin_openat
#define mkdirat rejoin_mkdirat
#define unlinkat rejoin_unlinkat
#define renameat rejoin_renameat
#define fstatat rejoin_fstatat
#define faccessat rejoin_faccessat
#define fchmodat rejoin_faccessat
#define readlinkat rejoin_readlinkat
#endif

/* No macro can send these to the game's files, so they get names that nothing declares. The
 * compiler's error quotes the line. A game's own things of the same names are only renamed. */
#ifndef REJOIN_ALLOW_MACHINE_FILES
#define glob_t glob_t_needs_wrap_files_c /* Link with wrap_files.c in place of this header. */
#define glob64_t glob64_t_needs_wrap_files_c /* Link with wrap_files.c in place of this header. */
#define glob glob_needs_wrap_files_c
#ifdef __cplusplus
#define filesystem filesystem_needs_wrap_files_c /* Link with wrap_files.c in place of this header. */
#endif
#endif

#ifdef __USE_LARGEFILE64
REJOIN_DEFINE_STAT(rejoin_stat64, struct stat64)
REJOIN_DEFINE_READDIR(rejoin_readdir64, struct dirent64)
#define stat64(path, status) rejoin_stat64(path, status)
#define lstat64(path, status) rejoin_stat64(path, status)
#define readdir64 rejoin_readdir64
#define fopen64 rejoin_fopen
#define freopen64 rejoin_freopen
#define open64 rejoin_open
#define openat64 rejoin_openat
#define creat64 rejoin_creat
#define mkstemp64 rejoin_mkstemp
#define truncate64 rejoin_truncate
#endif

#ifdef _WIN32
#define _open rejoin_open
#define _creat rejoin_creat
#define _unlink rejoin_unlink
#define _access rejoin_access
#define _chmod rejoin_chmod
#define _mkdir rejoin_mkdir
#define _rmdir rejoin_rmdir
#define _chdir rejoin_chdir
/* Elsewhere the library has these under their own names. */
#define FindFirstFileA rejoin_FindFirstFileA
#define FindNextFileA rejoin_FindNextFileA
#define FindClose rejoin_FindClose
#endif

#ifdef __cplusplus
/* After the macros, so that a stream's `open` is renamed here as it is in the game. */
#include "rejoin_fstream.h"

namespace std {
using ::rejoin_filebuf;
using ::rejoin_wfilebuf;
using ::rejoin_basic_filebuf;
using ::rejoin_fstream;
using ::rejoin_wfstream;
using ::rejoin_basic_fstream;
using ::rejoin_ifstream;
using ::rejoin_wifstream;
using ::rejoin_basic_ifstream;
using ::rejoin_ofstream;
using ::rejoin_wofstream;
using ::rejoin_basic_ofstream;
}

#define filebuf rejoin_filebuf
#define wfilebuf rejoin_wfilebuf
#define basic_filebuf rejoin_basic_filebuf
#define fstream rejoin_fstream
#define wfstream rejoin_wfstream
#define basic_fstream rejoin_basic_fstream
#define ifstream rejoin_ifstream
#define wifstream rejoin_wifstream
#define basic_ifstream rejoin_basic_ifstream
#define ofstream rejoin_ofstream
#define wofstream rejoin_wofstream
#define basic_ofstream rejoin_basic_ofstream
#endif

#endif
