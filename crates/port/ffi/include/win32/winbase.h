/* Errors, files, clocks, the process and threads.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_WIN32_WINBASE_H
#define REJOIN_WIN32_WINBASE_H

#include "../rejoin_files.h"
#include "windef.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

#define ERROR_SUCCESS 0
#define ERROR_FILE_NOT_FOUND 2
#define ERROR_TOO_MANY_OPEN_FILES 4
#define ERROR_ACCESS_DENIED 5
#define ERROR_INVALID_HANDLE 6
#define ERROR_NOT_ENOUGH_MEMORY 8
#define ERROR_NO_MORE_FILES 18
#define ERROR_FILE_EXISTS 80
#define ERROR_INVALID_PARAMETER 87
#define ERROR_INSUFFICIENT_BUFFER 122
#define ERROR_NOT_OWNER 288
#define ERROR_TOO_MANY_POSTS 298

#define FORMAT_MESSAGE_ALLOCATE_BUFFER 0x0100
#define FORMAT_MESSAGE_IGNORE_INSERTS 0x0200
#define FORMAT_MESSAGE_FROM_SYSTEM 0x1000

#define GetLastError rejoin_GetLastError
#define SetLastError rejoin_SetLastError
#define FormatMessage rejoin_FormatMessage
#define LocalFree rejoin_LocalFree

DWORD GetLastError(void);
void SetLastError(DWORD error);

/* The text is "Error" and the number. */
DWORD FormatMessage(DWORD flags, LPCVOID source, DWORD error, DWORD language, LPSTR text, DWORD size, void *inserts);
HLOCAL LocalFree(HLOCAL memory);

/* ---- Files, which are those of rejoin_files.h ---- */

#define MAX_PATH 260
#ifndef _MAX_PATH
#define _MAX_PATH MAX_PATH
#endif
#define INVALID_HANDLE_VALUE ((HANDLE)(intptr_t)-1)
#define GENERIC_READ 0x80000000
#define GENERIC_WRITE 0x40000000
#define FILE_SHARE_READ 1
#define FILE_SHARE_WRITE 2
#define CREATE_NEW 1
#define CREATE_ALWAYS 2
#define OPEN_EXISTING 3
#define OPEN_ALWAYS 4
#define FILE_ATTRIBUTE_DIRECTORY 0x10
#define FILE_ATTRIBUTE_NORMAL 0x80

#define CreateFile rejoin_CreateFile
#define ReadFile rejoin_ReadFile
#define WriteFile rejoin_WriteFile
#define CloseHandle rejoin_CloseHandle

/* 64 files can be open at once. There is no overlapped I/O. */
HANDLE CreateFile(LPCSTR path, DWORD access, DWORD sharing, void *security, DWORD creation, DWORD attributes,
                  HANDLE model);
BOOL ReadFile(HANDLE file, LPVOID bytes, DWORD size, LPDWORD done, void *overlapped);
BOOL WriteFile(HANDLE file, LPCVOID bytes, DWORD size, LPDWORD done, void *overlapped);
BOOL CloseHandle(HANDLE handle);

typedef RejoinFindData WIN32_FIND_DATA, *LPWIN32_FIND_DATA;
#define FindFirstFile rejoin_FindFirstFileA
#define FindNextFile rejoin_FindNextFileA
#define FindClose rejoin_FindClose
#define _getcwd rejoin_getcwd

/* ---- The clock, which is rejoin_port_clock ---- */

#define GetTickCount rejoin_GetTickCount
#define QueryPerformanceCounter rejoin_QueryPerformanceCounter
#define QueryPerformanceFrequency rejoin_QueryPerformanceFrequency
#define Sleep rejoin_Sleep
#define timeGetTime GetTickCount

DWORD GetTickCount(void);
BOOL QueryPerformanceCounter(LARGE_INTEGER *count);
BOOL QueryPerformanceFrequency(LARGE_INTEGER *per_second);
void Sleep(DWORD milliseconds);

/* ---- The process, which sees one processor ---- */

#define GetModuleHandle rejoin_GetModuleHandle
#define GetModuleFileName rejoin_GetModuleFileName
#define GetCurrentProcess rejoin_GetCurrentProcess
#define GetProcessAffinityMask rejoin_GetProcessAffinityMask
#define SetProcessAffinityMask rejoin_SetProcessAffinityMask

HMODULE GetModuleHandle(LPCSTR name);

/* Gives REJOIN_WIN32_PROGRAM as win32.c was compiled with it, by default "game.exe". */
DWORD GetModuleFileName(HMODULE module, LPSTR path, DWORD size);

HANDLE GetCurrentProcess(void);

/* The masks are DWORDs, as 32-bit games declare them. */
BOOL GetProcessAffinityMask(HANDLE process, LPDWORD own, LPDWORD all);
BOOL SetProcessAffinityMask(HANDLE process, DWORD_PTR mask);

/* The game's. With REJOIN_WIN32_MAIN defined, win32.c has a main that calls it. */
int WINAPI WinMain(HINSTANCE instance, HINSTANCE previous, LPSTR command_line, int show);

#ifdef __cplusplus
}
#endif

#define INFINITE 0xFFFFFFFF

/* WebAssembly has no threads. */
#ifndef __wasm__
#include "winthread.h"
#endif

#endif
