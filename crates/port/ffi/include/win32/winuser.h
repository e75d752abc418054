/* Windows, the pointer and message boxes.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_WIN32_WINUSER_H
#define REJOIN_WIN32_WINUSER_H

#include "windef.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The window that rejoin_port_open made, and its device context. */
#define REJOIN_WIN32_WINDOW ((HWND)(uintptr_t)0x100)
#define REJOIN_WIN32_DC ((HDC)(uintptr_t)0x101)

#define CS_VREDRAW 0x01
#define CS_HREDRAW 0x02
#define CS_OWNDC 0x20
#define WS_CAPTION 0x00C00000
#define WS_OVERLAPPEDWINDOW 0x00CF0000
#define WS_POPUP 0x80000000
#define SW_SHOWNORMAL 1
#define SW_SHOW 5
#define MB_OK 0x00
#define MB_ICONERROR 0x10
#define MB_ICONEXCLAMATION 0x30
#define MB_ICONINFORMATION 0x40
#define IDOK 1

typedef LRESULT(CALLBACK *WNDPROC)(HWND, UINT, WPARAM, LPARAM);

typedef struct WNDCLASS {
  UINT style;
  WNDPROC lpfnWndProc;
  int cbClsExtra, cbWndExtra;
  HINSTANCE hInstance;
  HICON hIcon;
  HCURSOR hCursor;
  HBRUSH hbrBackground;
  LPCSTR lpszMenuName, lpszClassName;
} WNDCLASS;

#define RegisterClass rejoin_RegisterClass
#define UnregisterClass rejoin_UnregisterClass
#define CreateWindow rejoin_CreateWindow
#define DestroyWindow rejoin_DestroyWindow
#define DefWindowProc rejoin_DefWindowProc
#define GetClientRect rejoin_GetClientRect
#define GetCursorPos rejoin_GetCursorPos
#define ShowCursor rejoin_ShowCursor
#define MessageBox rejoin_MessageBox
#define ShellExecute rejoin_ShellExecute

/* Enough to measure a window's frame, which is nil. A window made here is never shown and gets no
 * messages. Eight can exist at once. */
ATOM RegisterClass(const WNDCLASS *kind);
BOOL UnregisterClass(LPCSTR kind, HINSTANCE instance);
HWND CreateWindow(LPCSTR kind, LPCSTR title, DWORD style, int x, int y, int width, int height, HWND parent,
                  HMENU menu, HINSTANCE instance, LPVOID argument);
BOOL DestroyWindow(HWND window);
LRESULT CALLBACK DefWindowProc(HWND window, UINT message, WPARAM w, LPARAM l);

BOOL GetClientRect(HWND window, LPRECT area);

/* The game's picture is the whole screen. */
BOOL GetCursorPos(LPPOINT position);

/* Counts up or down from 0, and returns the count. The pointer is hidden below 0. */
int ShowCursor(BOOL shown);

/* Prints the message on standard error, and answers IDOK. */
int MessageBox(HWND owner, LPCSTR text, LPCSTR caption, UINT style);

/* Starts nothing: it prints what was asked for, and fails as if no program were associated. */
HINSTANCE ShellExecute(HWND owner, LPCSTR verb, LPCSTR file, LPCSTR arguments, LPCSTR folder, int show);

#ifdef __cplusplus
}
#endif

#endif
