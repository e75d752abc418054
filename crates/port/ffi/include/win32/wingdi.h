/* Pixel formats, OpenGL contexts and the headers of a BMP file.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_WIN32_WINGDI_H
#define REJOIN_WIN32_WINGDI_H

#include "windef.h"

#ifdef __cplusplus
extern "C" {
#endif

#define PFD_TYPE_RGBA 0
#define PFD_MAIN_PLANE 0
#define PFD_DOUBLEBUFFER 0x01
#define PFD_DRAW_TO_WINDOW 0x04
#define PFD_SUPPORT_OPENGL 0x20

typedef struct PIXELFORMATDESCRIPTOR {
  WORD nSize, nVersion;
  DWORD dwFlags;
  BYTE iPixelType, cColorBits;
  BYTE cRedBits, cRedShift, cGreenBits, cGreenShift, cBlueBits, cBlueShift, cAlphaBits, cAlphaShift;
  BYTE cAccumBits, cAccumRedBits, cAccumGreenBits, cAccumBlueBits, cAccumAlphaBits;
  BYTE cDepthBits, cStencilBits, cAuxBuffers, iLayerType, bReserved;
  DWORD dwLayerMask, dwVisibleMask, dwDamageMask;
} PIXELFORMATDESCRIPTOR;

#define ChoosePixelFormat rejoin_ChoosePixelFormat
#define SetPixelFormat rejoin_SetPixelFormat
#define wglCreateContext rejoin_wglCreateContext
#define wglMakeCurrent rejoin_wglMakeCurrent
#define wglDeleteContext rejoin_wglDeleteContext
#define wglGetProcAddress rejoin_wglGetProcAddress
#define SwapBuffers rejoin_SwapBuffers

/* The host has one format and one context, current while it is open. These fail if it is not. */
int ChoosePixelFormat(HDC dc, const PIXELFORMATDESCRIPTOR *wanted);
BOOL SetPixelFormat(HDC dc, int format, const PIXELFORMATDESCRIPTOR *wanted);
HGLRC wglCreateContext(HDC dc);
BOOL wglMakeCurrent(HDC dc, HGLRC context);
BOOL wglDeleteContext(HGLRC context);
BOOL SwapBuffers(HDC dc);

/* Null, since there are no extensions. */
PROC wglGetProcAddress(LPCSTR name);

#define BI_RGB 0

#pragma pack(push, 2)
typedef struct BITMAPFILEHEADER {
  WORD bfType;
  DWORD bfSize;
  WORD bfReserved1, bfReserved2;
  DWORD bfOffBits;
} BITMAPFILEHEADER;
#pragma pack(pop)

typedef struct BITMAPINFOHEADER {
  DWORD biSize;
  LONG biWidth, biHeight;
  WORD biPlanes, biBitCount;
  DWORD biCompression, biSizeImage;
  LONG biXPelsPerMeter, biYPelsPerMeter;
  DWORD biClrUsed, biClrImportant;
} BITMAPINFOHEADER;

#ifdef __cplusplus
}
#endif

#endif
