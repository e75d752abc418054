/* Sends a game's file calls to rejoin_files.h, by macros. Compile with -include rejoin_redirect.h.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_REDIRECT_H
#define REJOIN_REDIRECT_H

/* The system's declarations come first, so that the macros do not rewrite them. */
#include "rejoin_files.h"
#ifdef _WIN32
#include <direct.h>
#include <io.h>
#endif
#ifndef _MSC_VER
#include <unistd.h>
#endif

#ifdef __cplusplus
#include <algorithm>
#include <cstdio>
#include <fstream>

#include "rejoin_fstream.h"

/* A macro cannot tell `std::remove` of a range, or `std::ifstream`, from the bare names. */
namespace std {
using ::rejoin_fopen;
using ::rejoin_remove;
using ::rejoin_fstream;
using ::rejoin_ifstream;
using ::rejoin_ofstream;
template <class Iterator, class Value> Iterator rejoin_remove(Iterator first, Iterator last, const Value &value) {
  return std::remove(first, last, value);
}
}

#define fstream rejoin_fstream
#define ifstream rejoin_ifstream
#define ofstream rejoin_ofstream
#endif

#undef stat
#define stat(path, status) rejoin_stat(path, status)
#define fopen rejoin_fopen
#define remove rejoin_remove
#define opendir rejoin_opendir
#define readdir rejoin_readdir
#define closedir rejoin_closedir
#define getcwd rejoin_getcwd
#ifndef _getcwd
#define _getcwd rejoin_getcwd
#endif

/* Elsewhere the library has these under their own names. */
#ifdef _WIN32
#include <windows.h>
#define FindFirstFileA rejoin_FindFirstFileA
#define FindNextFileA rejoin_FindNextFileA
#define FindClose rejoin_FindClose
#endif

#endif
