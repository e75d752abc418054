/* Windows' types, at the sizes that they have there.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_WIN32_WINDEF_H
#define REJOIN_WIN32_WINDEF_H

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

/* Microsoft's keywords. Former DLLs are now one program, so nothing is imported or exported. */
#ifndef _WIN32
#define __declspec(what)
#define __cdecl
#define __stdcall
#define __forceinline __inline__
#define __int64 long long
#endif

#define WINAPI __stdcall
#define CALLBACK WINAPI
#ifndef APIENTRY
#define APIENTRY WINAPI
#endif

/* Games mix DWORD with unsigned long, so they are one type wherever that has 32 bits. */
#if ULONG_MAX == 0xFFFFFFFFul
typedef unsigned long DWORD;
typedef long LONG;
#else
#define REJOIN_WIN32_WIDE_LONG
typedef unsigned int DWORD;
typedef int LONG;
#endif

typedef int BOOL, INT;
typedef unsigned int UINT;
typedef unsigned char BYTE;
typedef unsigned short WORD, ATOM;
typedef int64_t LONGLONG;
typedef DWORD *LPDWORD;
typedef void *LPVOID;
typedef const void *LPCVOID;
typedef char CHAR, TCHAR, *LPSTR, *LPTSTR;
typedef const char *LPCSTR, *LPCTSTR;
typedef uintptr_t WPARAM, DWORD_PTR;
typedef intptr_t LPARAM, LRESULT;
typedef void *HANDLE;
typedef HANDLE HWND, HDC, HGLRC, HINSTANCE, HMODULE, HICON, HCURSOR, HBRUSH, HMENU, HLOCAL;
typedef int(WINAPI *PROC)(void);

#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#define TEXT(text) text

typedef struct RECT {
  LONG left, top, right, bottom;
} RECT, *LPRECT;

typedef struct POINT {
  LONG x, y;
} POINT, *LPPOINT;

typedef union LARGE_INTEGER {
  struct {
    DWORD LowPart;
    LONG HighPart;
  } u;
  LONGLONG QuadPart;
} LARGE_INTEGER;

/* In C++ these are templates: macros would break the standard headers. */
#ifndef NOMINMAX
#ifndef __cplusplus
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#else
#ifdef __GNUC__
#define REJOIN_WIN32_TYPE_OF __decltype
#else
#define REJOIN_WIN32_TYPE_OF decltype
#endif
template <class A, class B> inline REJOIN_WIN32_TYPE_OF(A() + B()) min(A a, B b) { return a < b ? a : b; }
template <class A, class B> inline REJOIN_WIN32_TYPE_OF(A() + B()) max(A a, B b) { return a > b ? a : b; }
#endif
#endif

#endif
