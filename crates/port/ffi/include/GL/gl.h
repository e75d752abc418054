/* OpenGL 1.1, as far as rejoin's platform layer has it. docs/port-gl.md lists the differences.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef __gl_h_
#define __gl_h_

#ifndef GLAPIENTRY
#ifdef _WIN32
#define GLAPIENTRY __stdcall
#else
#define GLAPIENTRY
#endif
#endif

/* A glext.h that follows expects these. */
#ifndef GLAPI
#define GLAPI extern
#endif
#define GL_VERSION_1_1 1

typedef void GLvoid;
typedef signed char GLbyte;
typedef unsigned char GLubyte, GLboolean;
typedef short GLshort;
typedef unsigned short GLushort;
typedef int GLint, GLsizei;
typedef unsigned int GLuint, GLenum, GLbitfield;
typedef float GLfloat, GLclampf;
typedef double GLdouble, GLclampd;

#define GL_FALSE 0
#define GL_TRUE 1

/* Errors */
#define GL_NO_ERROR 0x0000
#define GL_INVALID_ENUM 0x0500
#define GL_INVALID_VALUE 0x0501
#define GL_INVALID_OPERATION 0x0502
#define GL_STACK_OVERFLOW 0x0503
#define GL_STACK_UNDERFLOW 0x0504
#define GL_OUT_OF_MEMORY 0x0505

/* Types */
#define GL_BYTE 0x1400
#define GL_UNSIGNED_BYTE 0x1401
#define GL_SHORT 0x1402
#define GL_UNSIGNED_SHORT 0x1403
#define GL_INT 0x1404
#define GL_UNSIGNED_INT 0x1405
#define GL_FLOAT 0x1406
#define GL_DOUBLE 0x140A

/* Primitives */
#define GL_POINTS 0x0000
#define GL_LINES 0x0001
#define GL_LINE_LOOP 0x0002
#define GL_LINE_STRIP 0x0003
#define GL_TRIANGLES 0x0004
#define GL_TRIANGLE_STRIP 0x0005
#define GL_TRIANGLE_FAN 0x0006
#define GL_QUADS 0x0007
#define GL_QUAD_STRIP 0x0008
#define GL_POLYGON 0x0009

/* Arrays */
#define GL_VERTEX_ARRAY 0x8074
#define GL_NORMAL_ARRAY 0x8075
#define GL_COLOR_ARRAY 0x8076
#define GL_TEXTURE_COORD_ARRAY 0x8078
#define GL_V2F 0x2A20
#define GL_V3F 0x2A21
#define GL_C4UB_V2F 0x2A22
#define GL_C4UB_V3F 0x2A23
#define GL_C3F_V3F 0x2A24
#define GL_N3F_V3F 0x2A25
#define GL_C4F_N3F_V3F 0x2A26
#define GL_T2F_V3F 0x2A27
#define GL_T4F_V4F 0x2A28
#define GL_T2F_C4UB_V3F 0x2A29
#define GL_T2F_C3F_V3F 0x2A2A
#define GL_T2F_N3F_V3F 0x2A2B
#define GL_T2F_C4F_N3F_V3F 0x2A2C
#define GL_T4F_C4F_N3F_V4F 0x2A2D

/* Matrices */
#define GL_MATRIX_MODE 0x0BA0
#define GL_MODELVIEW 0x1700
#define GL_PROJECTION 0x1701
#define GL_TEXTURE 0x1702
#define GL_MODELVIEW_MATRIX 0x0BA6
#define GL_PROJECTION_MATRIX 0x0BA7
#define GL_TEXTURE_MATRIX 0x0BA8
#define GL_MODELVIEW_STACK_DEPTH 0x0BA3
#define GL_PROJECTION_STACK_DEPTH 0x0BA4
#define GL_TEXTURE_STACK_DEPTH 0x0BA5
#define GL_VIEWPORT 0x0BA2
#define GL_DEPTH_RANGE 0x0B70
#define GL_NORMALIZE 0x0BA1
#define GL_RESCALE_NORMAL 0x803A

/* Current values */
#define GL_CURRENT_COLOR 0x0B00
#define GL_CURRENT_NORMAL 0x0B02
#define GL_CURRENT_TEXTURE_COORDS 0x0B03

/* Rasterising */
#define GL_POINT_SIZE 0x0B11
#define GL_POINT_SMOOTH 0x0B10
#define GL_LINE_WIDTH 0x0B21
#define GL_LINE_SMOOTH 0x0B20
#define GL_POLYGON_SMOOTH 0x0B41
#define GL_POINT 0x1B00
#define GL_LINE 0x1B01
#define GL_FILL 0x1B02
#define GL_CW 0x0900
#define GL_CCW 0x0901
#define GL_FRONT 0x0404
#define GL_BACK 0x0405
#define GL_FRONT_AND_BACK 0x0408
#define GL_POLYGON_MODE 0x0B40
#define GL_CULL_FACE 0x0B44
#define GL_CULL_FACE_MODE 0x0B45
#define GL_FRONT_FACE 0x0B46
#define GL_POLYGON_OFFSET_FACTOR 0x8038
#define GL_POLYGON_OFFSET_UNITS 0x2A00
#define GL_POLYGON_OFFSET_POINT 0x2A01
#define GL_POLYGON_OFFSET_LINE 0x2A02
#define GL_POLYGON_OFFSET_FILL 0x8037
#define GL_SCISSOR_BOX 0x0C10
#define GL_SCISSOR_TEST 0x0C11
#define GL_DITHER 0x0BD0

/* Display lists */
#define GL_COMPILE 0x1300
#define GL_COMPILE_AND_EXECUTE 0x1301
#define GL_LIST_BASE 0x0B32
#define GL_LIST_INDEX 0x0B33
#define GL_LIST_MODE 0x0B30

/* Tests */
#define GL_NEVER 0x0200
#define GL_LESS 0x0201
#define GL_EQUAL 0x0202
#define GL_LEQUAL 0x0203
#define GL_GREATER 0x0204
#define GL_NOTEQUAL 0x0205
#define GL_GEQUAL 0x0206
#define GL_ALWAYS 0x0207
#define GL_DEPTH_TEST 0x0B71
#define GL_DEPTH_FUNC 0x0B74
#define GL_DEPTH_WRITEMASK 0x0B72
#define GL_DEPTH_CLEAR_VALUE 0x0B73
#define GL_ALPHA_TEST 0x0BC0
#define GL_ALPHA_TEST_FUNC 0x0BC1
#define GL_ALPHA_TEST_REF 0x0BC2
#define GL_STENCIL_TEST 0x0B90

/* Lighting */
#define GL_LIGHTING 0x0B50
#define GL_LIGHT0 0x4000
#define GL_LIGHT1 0x4001
#define GL_LIGHT2 0x4002
#define GL_LIGHT3 0x4003
#define GL_LIGHT4 0x4004
#define GL_LIGHT5 0x4005
#define GL_LIGHT6 0x4006
#define GL_LIGHT7 0x4007
#define GL_AMBIENT 0x1200
#define GL_DIFFUSE 0x1201
#define GL_SPECULAR 0x1202
#define GL_POSITION 0x1203
#define GL_SPOT_DIRECTION 0x1204
#define GL_SPOT_EXPONENT 0x1205
#define GL_SPOT_CUTOFF 0x1206
#define GL_CONSTANT_ATTENUATION 0x1207
#define GL_LINEAR_ATTENUATION 0x1208
#define GL_QUADRATIC_ATTENUATION 0x1209
#define GL_EMISSION 0x1600
#define GL_SHININESS 0x1601
#define GL_AMBIENT_AND_DIFFUSE 0x1602
#define GL_LIGHT_MODEL_AMBIENT 0x0B53
#define GL_LIGHT_MODEL_LOCAL_VIEWER 0x0B51
#define GL_LIGHT_MODEL_TWO_SIDE 0x0B52
#define GL_SHADE_MODEL 0x0B54
#define GL_FLAT 0x1D00
#define GL_SMOOTH 0x1D01
#define GL_COLOR_MATERIAL 0x0B57
#define GL_COLOR_MATERIAL_FACE 0x0B55
#define GL_COLOR_MATERIAL_PARAMETER 0x0B56

/* Fog */
#define GL_FOG 0x0B60
#define GL_FOG_MODE 0x0B65
#define GL_FOG_DENSITY 0x0B62
#define GL_FOG_START 0x0B63
#define GL_FOG_END 0x0B64
#define GL_FOG_COLOR 0x0B66
#define GL_EXP 0x0800
#define GL_EXP2 0x0801

/* Blending */
#define GL_BLEND 0x0BE2
#define GL_BLEND_SRC 0x0BE1
#define GL_BLEND_DST 0x0BE0
#define GL_ZERO 0x0000
#define GL_ONE 0x0001
#define GL_SRC_COLOR 0x0300
#define GL_ONE_MINUS_SRC_COLOR 0x0301
#define GL_SRC_ALPHA 0x0302
#define GL_ONE_MINUS_SRC_ALPHA 0x0303
#define GL_DST_ALPHA 0x0304
#define GL_ONE_MINUS_DST_ALPHA 0x0305
#define GL_DST_COLOR 0x0306
#define GL_ONE_MINUS_DST_COLOR 0x0307
#define GL_SRC_ALPHA_SATURATE 0x0308

/* Logic operations */
#define GL_COLOR_LOGIC_OP 0x0BF2
#define GL_LOGIC_OP_MODE 0x0BF0
#define GL_CLEAR 0x1500
#define GL_COPY 0x1503
#define GL_NOOP 0x1505
#define GL_INVERT 0x150A
#define GL_SET 0x150F
#define GL_XOR 0x1506

/* The framebuffer */
#define GL_COLOR_CLEAR_VALUE 0x0C22
#define GL_COLOR_WRITEMASK 0x0C23
#define GL_READ_BUFFER 0x0C02
#define GL_DRAW_BUFFER 0x0C01
#define GL_FRONT_LEFT 0x0400
#define GL_BACK_LEFT 0x0402
#define GL_DOUBLEBUFFER 0x0C32
#define GL_RED_BITS 0x0D52
#define GL_GREEN_BITS 0x0D53
#define GL_BLUE_BITS 0x0D54
#define GL_ALPHA_BITS 0x0D55
#define GL_DEPTH_BITS 0x0D56
#define GL_STENCIL_BITS 0x0D57

/* Pixels */
#define GL_RED 0x1903
#define GL_GREEN 0x1904
#define GL_BLUE 0x1905
#define GL_ALPHA 0x1906
#define GL_RGB 0x1907
#define GL_RGBA 0x1908
#define GL_LUMINANCE 0x1909
#define GL_LUMINANCE_ALPHA 0x190A
#define GL_BGR 0x80E0
#define GL_BGRA 0x80E1
#define GL_BGR_EXT 0x80E0
#define GL_BGRA_EXT 0x80E1
#define GL_INTENSITY 0x8049
#define GL_ALPHA4 0x803B
#define GL_ALPHA8 0x803C
#define GL_ALPHA16 0x803E
#define GL_LUMINANCE4 0x803F
#define GL_LUMINANCE8 0x8040
#define GL_LUMINANCE16 0x8042
#define GL_LUMINANCE4_ALPHA4 0x8043
#define GL_LUMINANCE8_ALPHA8 0x8045
#define GL_LUMINANCE16_ALPHA16 0x8048
#define GL_INTENSITY4 0x804A
#define GL_INTENSITY8 0x804B
#define GL_INTENSITY16 0x804D
#define GL_R3_G3_B2 0x2A10
#define GL_RGB4 0x804F
#define GL_RGB5 0x8050
#define GL_RGB8 0x8051
#define GL_RGB16 0x8054
#define GL_RGBA2 0x8055
#define GL_RGBA4 0x8056
#define GL_RGB5_A1 0x8057
#define GL_RGBA8 0x8058
#define GL_RGBA16 0x805B
#define GL_UNPACK_ROW_LENGTH 0x0CF2
#define GL_UNPACK_SKIP_ROWS 0x0CF3
#define GL_UNPACK_SKIP_PIXELS 0x0CF4
#define GL_UNPACK_ALIGNMENT 0x0CF5
#define GL_PACK_ROW_LENGTH 0x0D02
#define GL_PACK_SKIP_ROWS 0x0D03
#define GL_PACK_SKIP_PIXELS 0x0D04
#define GL_PACK_ALIGNMENT 0x0D05

/* Textures */
#define GL_TEXTURE_2D 0x0DE1
#define GL_TEXTURE_BINDING_2D 0x8069
#define GL_TEXTURE_MAG_FILTER 0x2800
#define GL_TEXTURE_MIN_FILTER 0x2801
#define GL_TEXTURE_WRAP_S 0x2802
#define GL_TEXTURE_WRAP_T 0x2803
#define GL_TEXTURE_WIDTH 0x1000
#define GL_TEXTURE_HEIGHT 0x1001
#define GL_TEXTURE_INTERNAL_FORMAT 0x1003
#define GL_NEAREST 0x2600
#define GL_LINEAR 0x2601
#define GL_NEAREST_MIPMAP_NEAREST 0x2700
#define GL_LINEAR_MIPMAP_NEAREST 0x2701
#define GL_NEAREST_MIPMAP_LINEAR 0x2702
#define GL_LINEAR_MIPMAP_LINEAR 0x2703
#define GL_REPEAT 0x2901
#define GL_CLAMP 0x2900
#define GL_CLAMP_TO_EDGE 0x812F
#define GL_TEXTURE_ENV 0x2300
#define GL_TEXTURE_ENV_MODE 0x2200
#define GL_TEXTURE_ENV_COLOR 0x2201
#define GL_MODULATE 0x2100
#define GL_DECAL 0x2101
#define GL_REPLACE 0x1E01
#define GL_ADD 0x0104

/* Hints */
#define GL_PERSPECTIVE_CORRECTION_HINT 0x0C50
#define GL_POINT_SMOOTH_HINT 0x0C51
#define GL_LINE_SMOOTH_HINT 0x0C52
#define GL_POLYGON_SMOOTH_HINT 0x0C53
#define GL_FOG_HINT 0x0C54
#define GL_DONT_CARE 0x1100
#define GL_FASTEST 0x1101
#define GL_NICEST 0x1102

/* The implementation */
#define GL_VENDOR 0x1F00
#define GL_RENDERER 0x1F01
#define GL_VERSION 0x1F02
#define GL_EXTENSIONS 0x1F03
#define GL_MAX_LIGHTS 0x0D31
#define GL_MAX_TEXTURE_SIZE 0x0D33
#define GL_MAX_VIEWPORT_DIMS 0x0D3A
#define GL_MAX_LIST_NESTING 0x0B31
#define GL_MAX_ATTRIB_STACK_DEPTH 0x0D35
#define GL_MAX_CLIENT_ATTRIB_STACK_DEPTH 0x0D3B
#define GL_MAX_MODELVIEW_STACK_DEPTH 0x0D36
#define GL_MAX_PROJECTION_STACK_DEPTH 0x0D38
#define GL_MAX_TEXTURE_STACK_DEPTH 0x0D39
#define GL_ATTRIB_STACK_DEPTH 0x0BB0
#define GL_LINE_WIDTH_RANGE 0x0B22
#define GL_POINT_SIZE_RANGE 0x0B12

/* Attribute groups and buffers */
#define GL_CURRENT_BIT 0x0001
#define GL_POINT_BIT 0x0002
#define GL_LINE_BIT 0x0004
#define GL_POLYGON_BIT 0x0008
#define GL_PIXEL_MODE_BIT 0x0020
#define GL_LIGHTING_BIT 0x0040
#define GL_FOG_BIT 0x0080
#define GL_DEPTH_BUFFER_BIT 0x0100
#define GL_ACCUM_BUFFER_BIT 0x0200
#define GL_STENCIL_BUFFER_BIT 0x0400
#define GL_VIEWPORT_BIT 0x0800
#define GL_TRANSFORM_BIT 0x1000
#define GL_ENABLE_BIT 0x2000
#define GL_COLOR_BUFFER_BIT 0x4000
#define GL_HINT_BIT 0x8000
#define GL_LIST_BIT 0x20000
#define GL_TEXTURE_BIT 0x40000
#define GL_SCISSOR_BIT 0x80000
#define GL_ALL_ATTRIB_BITS 0xFFFFFFFF
#define GL_CLIENT_PIXEL_STORE_BIT 0x0001
#define GL_CLIENT_VERTEX_ARRAY_BIT 0x0002
#define GL_CLIENT_ALL_ATTRIB_BITS 0xFFFFFFFF

/* Features that are refused with an error */
#define GL_TEXTURE_1D 0x0DE0
#define GL_TEXTURE_GEN_S 0x0C60
#define GL_TEXTURE_GEN_T 0x0C61
#define GL_TEXTURE_GEN_MODE 0x2500
#define GL_S 0x2000
#define GL_T 0x2001
#define GL_OBJECT_LINEAR 0x2401
#define GL_EYE_LINEAR 0x2400
#define GL_SPHERE_MAP 0x2402
#define GL_OBJECT_PLANE 0x2501
#define GL_EYE_PLANE 0x2502
#define GL_CLIP_PLANE0 0x3000
#define GL_LINE_STIPPLE 0x0B24
#define GL_POLYGON_STIPPLE 0x0B42
#define GL_DEPTH_COMPONENT 0x1902
#define GL_KEEP 0x1E00
#define GL_INCR 0x1E02
#define GL_DECR 0x1E03

#ifdef __cplusplus
extern "C" {
#endif

/* Immediate mode */
void GLAPIENTRY glBegin(GLenum mode);
void GLAPIENTRY glEnd(void);
void GLAPIENTRY glVertex2s(GLshort x, GLshort y);
void GLAPIENTRY glVertex2sv(const GLshort *values);
void GLAPIENTRY glVertex2i(GLint x, GLint y);
void GLAPIENTRY glVertex2iv(const GLint *values);
void GLAPIENTRY glVertex2f(GLfloat x, GLfloat y);
void GLAPIENTRY glVertex2fv(const GLfloat *values);
void GLAPIENTRY glVertex2d(GLdouble x, GLdouble y);
void GLAPIENTRY glVertex2dv(const GLdouble *values);
void GLAPIENTRY glVertex3s(GLshort x, GLshort y, GLshort z);
void GLAPIENTRY glVertex3sv(const GLshort *values);
void GLAPIENTRY glVertex3i(GLint x, GLint y, GLint z);
void GLAPIENTRY glVertex3iv(const GLint *values);
void GLAPIENTRY glVertex3f(GLfloat x, GLfloat y, GLfloat z);
void GLAPIENTRY glVertex3fv(const GLfloat *values);
void GLAPIENTRY glVertex3d(GLdouble x, GLdouble y, GLdouble z);
void GLAPIENTRY glVertex3dv(const GLdouble *values);
void GLAPIENTRY glVertex4s(GLshort x, GLshort y, GLshort z, GLshort w);
void GLAPIENTRY glVertex4sv(const GLshort *values);
void GLAPIENTRY glVertex4i(GLint x, GLint y, GLint z, GLint w);
void GLAPIENTRY glVertex4iv(const GLint *values);
void GLAPIENTRY glVertex4f(GLfloat x, GLfloat y, GLfloat z, GLfloat w);
void GLAPIENTRY glVertex4fv(const GLfloat *values);
void GLAPIENTRY glVertex4d(GLdouble x, GLdouble y, GLdouble z, GLdouble w);
void GLAPIENTRY glVertex4dv(const GLdouble *values);
void GLAPIENTRY glTexCoord1s(GLshort s);
void GLAPIENTRY glTexCoord1sv(const GLshort *values);
void GLAPIENTRY glTexCoord1i(GLint s);
void GLAPIENTRY glTexCoord1iv(const GLint *values);
void GLAPIENTRY glTexCoord1f(GLfloat s);
void GLAPIENTRY glTexCoord1fv(const GLfloat *values);
void GLAPIENTRY glTexCoord1d(GLdouble s);
void GLAPIENTRY glTexCoord1dv(const GLdouble *values);
void GLAPIENTRY glTexCoord2s(GLshort s, GLshort t);
void GLAPIENTRY glTexCoord2sv(const GLshort *values);
void GLAPIENTRY glTexCoord2i(GLint s, GLint t);
void GLAPIENTRY glTexCoord2iv(const GLint *values);
void GLAPIENTRY glTexCoord2f(GLfloat s, GLfloat t);
void GLAPIENTRY glTexCoord2fv(const GLfloat *values);
void GLAPIENTRY glTexCoord2d(GLdouble s, GLdouble t);
void GLAPIENTRY glTexCoord2dv(const GLdouble *values);
void GLAPIENTRY glTexCoord3s(GLshort s, GLshort t, GLshort r);
void GLAPIENTRY glTexCoord3sv(const GLshort *values);
void GLAPIENTRY glTexCoord3i(GLint s, GLint t, GLint r);
void GLAPIENTRY glTexCoord3iv(const GLint *values);
void GLAPIENTRY glTexCoord3f(GLfloat s, GLfloat t, GLfloat r);
void GLAPIENTRY glTexCoord3fv(const GLfloat *values);
void GLAPIENTRY glTexCoord3d(GLdouble s, GLdouble t, GLdouble r);
void GLAPIENTRY glTexCoord3dv(const GLdouble *values);
void GLAPIENTRY glTexCoord4s(GLshort s, GLshort t, GLshort r, GLshort q);
void GLAPIENTRY glTexCoord4sv(const GLshort *values);
void GLAPIENTRY glTexCoord4i(GLint s, GLint t, GLint r, GLint q);
void GLAPIENTRY glTexCoord4iv(const GLint *values);
void GLAPIENTRY glTexCoord4f(GLfloat s, GLfloat t, GLfloat r, GLfloat q);
void GLAPIENTRY glTexCoord4fv(const GLfloat *values);
void GLAPIENTRY glTexCoord4d(GLdouble s, GLdouble t, GLdouble r, GLdouble q);
void GLAPIENTRY glTexCoord4dv(const GLdouble *values);
void GLAPIENTRY glColor3b(GLbyte red, GLbyte green, GLbyte blue);
void GLAPIENTRY glColor3bv(const GLbyte *values);
void GLAPIENTRY glColor3ub(GLubyte red, GLubyte green, GLubyte blue);
void GLAPIENTRY glColor3ubv(const GLubyte *values);
void GLAPIENTRY glColor3f(GLfloat red, GLfloat green, GLfloat blue);
void GLAPIENTRY glColor3fv(const GLfloat *values);
void GLAPIENTRY glColor3d(GLdouble red, GLdouble green, GLdouble blue);
void GLAPIENTRY glColor3dv(const GLdouble *values);
void GLAPIENTRY glColor4b(GLbyte red, GLbyte green, GLbyte blue, GLbyte alpha);
void GLAPIENTRY glColor4bv(const GLbyte *values);
void GLAPIENTRY glColor4ub(GLubyte red, GLubyte green, GLubyte blue, GLubyte alpha);
void GLAPIENTRY glColor4ubv(const GLubyte *values);
void GLAPIENTRY glColor4f(GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha);
void GLAPIENTRY glColor4fv(const GLfloat *values);
void GLAPIENTRY glColor4d(GLdouble red, GLdouble green, GLdouble blue, GLdouble alpha);
void GLAPIENTRY glColor4dv(const GLdouble *values);
void GLAPIENTRY glNormal3b(GLbyte x, GLbyte y, GLbyte z);
void GLAPIENTRY glNormal3bv(const GLbyte *values);
void GLAPIENTRY glNormal3s(GLshort x, GLshort y, GLshort z);
void GLAPIENTRY glNormal3sv(const GLshort *values);
void GLAPIENTRY glNormal3i(GLint x, GLint y, GLint z);
void GLAPIENTRY glNormal3iv(const GLint *values);
void GLAPIENTRY glNormal3f(GLfloat x, GLfloat y, GLfloat z);
void GLAPIENTRY glNormal3fv(const GLfloat *values);
void GLAPIENTRY glNormal3d(GLdouble x, GLdouble y, GLdouble z);
void GLAPIENTRY glNormal3dv(const GLdouble *values);
void GLAPIENTRY glRects(GLshort x1, GLshort y1, GLshort x2, GLshort y2);
void GLAPIENTRY glRecti(GLint x1, GLint y1, GLint x2, GLint y2);
void GLAPIENTRY glRectf(GLfloat x1, GLfloat y1, GLfloat x2, GLfloat y2);
void GLAPIENTRY glRectd(GLdouble x1, GLdouble y1, GLdouble x2, GLdouble y2);

/* Vertex arrays */
void GLAPIENTRY glEnableClientState(GLenum array);
void GLAPIENTRY glDisableClientState(GLenum array);
void GLAPIENTRY glPushClientAttrib(GLbitfield groups);
void GLAPIENTRY glPopClientAttrib(void);
void GLAPIENTRY glVertexPointer(GLint size, GLenum type, GLsizei stride, const GLvoid *first);
void GLAPIENTRY glNormalPointer(GLenum type, GLsizei stride, const GLvoid *first);
void GLAPIENTRY glColorPointer(GLint size, GLenum type, GLsizei stride, const GLvoid *first);
void GLAPIENTRY glTexCoordPointer(GLint size, GLenum type, GLsizei stride, const GLvoid *first);
void GLAPIENTRY glInterleavedArrays(GLenum format, GLsizei stride, const GLvoid *first);
void GLAPIENTRY glDrawArrays(GLenum mode, GLint first, GLsizei count);
void GLAPIENTRY glDrawElements(GLenum mode, GLsizei count, GLenum type, const GLvoid *indices);
void GLAPIENTRY glArrayElement(GLint index);

/* State, matrices, lights and display lists */
void GLAPIENTRY glEnable(GLenum capability);
void GLAPIENTRY glDisable(GLenum capability);
void GLAPIENTRY glPushAttrib(GLbitfield groups);
void GLAPIENTRY glPopAttrib(void);
void GLAPIENTRY glHint(GLenum target, GLenum mode);
void GLAPIENTRY glFlush(void);
void GLAPIENTRY glFinish(void);
void GLAPIENTRY glClear(GLbitfield buffers);
void GLAPIENTRY glClearColor(GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha);
void GLAPIENTRY glClearDepth(GLdouble depth);
void GLAPIENTRY glColorMask(GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha);
void GLAPIENTRY glAlphaFunc(GLenum function, GLfloat reference);
void GLAPIENTRY glBlendFunc(GLenum source, GLenum destination);
void GLAPIENTRY glLogicOp(GLenum operation);
void GLAPIENTRY glDepthFunc(GLenum function);
void GLAPIENTRY glDepthMask(GLboolean write);
void GLAPIENTRY glDepthRange(GLdouble z_near, GLdouble z_far);
void GLAPIENTRY glViewport(GLint x, GLint y, GLsizei width, GLsizei height);
void GLAPIENTRY glScissor(GLint x, GLint y, GLsizei width, GLsizei height);
void GLAPIENTRY glDrawBuffer(GLenum buffer);
void GLAPIENTRY glReadBuffer(GLenum buffer);
void GLAPIENTRY glCullFace(GLenum face);
void GLAPIENTRY glFrontFace(GLenum winding);
void GLAPIENTRY glPolygonMode(GLenum face, GLenum mode);
void GLAPIENTRY glPolygonOffset(GLfloat factor, GLfloat units);
void GLAPIENTRY glLineWidth(GLfloat width);
void GLAPIENTRY glPointSize(GLfloat size);
void GLAPIENTRY glMatrixMode(GLenum mode);
void GLAPIENTRY glPushMatrix(void);
void GLAPIENTRY glPopMatrix(void);
void GLAPIENTRY glLoadIdentity(void);
void GLAPIENTRY glLoadMatrixf(const GLfloat *matrix);
void GLAPIENTRY glLoadMatrixd(const GLdouble *matrix);
void GLAPIENTRY glMultMatrixf(const GLfloat *matrix);
void GLAPIENTRY glMultMatrixd(const GLdouble *matrix);
void GLAPIENTRY glTranslatef(GLfloat x, GLfloat y, GLfloat z);
void GLAPIENTRY glTranslated(GLdouble x, GLdouble y, GLdouble z);
void GLAPIENTRY glScalef(GLfloat x, GLfloat y, GLfloat z);
void GLAPIENTRY glScaled(GLdouble x, GLdouble y, GLdouble z);
void GLAPIENTRY glRotatef(GLfloat degrees, GLfloat x, GLfloat y, GLfloat z);
void GLAPIENTRY glRotated(GLdouble degrees, GLdouble x, GLdouble y, GLdouble z);
void GLAPIENTRY glOrtho(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top, GLdouble z_near,
    GLdouble z_far);
void GLAPIENTRY glFrustum(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top, GLdouble z_near,
    GLdouble z_far);
void GLAPIENTRY glShadeModel(GLenum model);
void GLAPIENTRY glColorMaterial(GLenum face, GLenum name);
void GLAPIENTRY glLightf(GLenum light, GLenum name, GLfloat value);
void GLAPIENTRY glLighti(GLenum light, GLenum name, GLint value);
void GLAPIENTRY glLightfv(GLenum light, GLenum name, const GLfloat *values);
void GLAPIENTRY glLightiv(GLenum light, GLenum name, const GLint *values);
void GLAPIENTRY glLightModelf(GLenum name, GLfloat value);
void GLAPIENTRY glLightModeli(GLenum name, GLint value);
void GLAPIENTRY glLightModelfv(GLenum name, const GLfloat *values);
void GLAPIENTRY glLightModeliv(GLenum name, const GLint *values);
void GLAPIENTRY glMaterialf(GLenum face, GLenum name, GLfloat value);
void GLAPIENTRY glMateriali(GLenum face, GLenum name, GLint value);
void GLAPIENTRY glMaterialfv(GLenum face, GLenum name, const GLfloat *values);
void GLAPIENTRY glMaterialiv(GLenum face, GLenum name, const GLint *values);
void GLAPIENTRY glFogf(GLenum name, GLfloat value);
void GLAPIENTRY glFogi(GLenum name, GLint value);
void GLAPIENTRY glFogfv(GLenum name, const GLfloat *values);
void GLAPIENTRY glFogiv(GLenum name, const GLint *values);
GLuint GLAPIENTRY glGenLists(GLsizei count);
void GLAPIENTRY glDeleteLists(GLuint first, GLsizei count);
GLboolean GLAPIENTRY glIsList(GLuint list);
void GLAPIENTRY glNewList(GLuint list, GLenum mode);
void GLAPIENTRY glEndList(void);
void GLAPIENTRY glListBase(GLuint base);
void GLAPIENTRY glCallList(GLuint list);
void GLAPIENTRY glCallLists(GLsizei count, GLenum type, const GLvoid *lists);

/* Textures and read-back */
void GLAPIENTRY glGenTextures(GLsizei count, GLuint *textures);
void GLAPIENTRY glDeleteTextures(GLsizei count, const GLuint *textures);
GLboolean GLAPIENTRY glIsTexture(GLuint texture);
void GLAPIENTRY glBindTexture(GLenum target, GLuint texture);
void GLAPIENTRY glTexParameteri(GLenum target, GLenum name, GLint value);
void GLAPIENTRY glTexParameterf(GLenum target, GLenum name, GLfloat value);
void GLAPIENTRY glTexParameteriv(GLenum target, GLenum name, const GLint *values);
void GLAPIENTRY glTexParameterfv(GLenum target, GLenum name, const GLfloat *values);
void GLAPIENTRY glTexEnvi(GLenum target, GLenum name, GLint value);
void GLAPIENTRY glTexEnvf(GLenum target, GLenum name, GLfloat value);
void GLAPIENTRY glTexEnviv(GLenum target, GLenum name, const GLint *values);
void GLAPIENTRY glTexEnvfv(GLenum target, GLenum name, const GLfloat *values);
void GLAPIENTRY glPixelStorei(GLenum name, GLint value);
void GLAPIENTRY glPixelStoref(GLenum name, GLfloat value);
void GLAPIENTRY glTexImage2D(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height,
    GLint border, GLenum format, GLenum type, const GLvoid *pixels);
void GLAPIENTRY glTexSubImage2D(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
    GLenum format, GLenum type, const GLvoid *pixels);
void GLAPIENTRY glCopyTexImage2D(GLenum target, GLint level, GLenum internal, GLint x, GLint y, GLsizei width,
    GLsizei height, GLint border);
void GLAPIENTRY glCopyTexSubImage2D(GLenum target, GLint level, GLint to_x, GLint to_y, GLint x, GLint y,
    GLsizei width, GLsizei height);
void GLAPIENTRY glGetTexImage(GLenum target, GLint level, GLenum format, GLenum type, GLvoid *pixels);
void GLAPIENTRY glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
    GLvoid *pixels);

/* Errors and queries */
const GLubyte *GLAPIENTRY glGetString(GLenum name);
GLenum GLAPIENTRY glGetError(void);
GLboolean GLAPIENTRY glIsEnabled(GLenum capability);
void GLAPIENTRY glGetBooleanv(GLenum name, GLboolean *values);
void GLAPIENTRY glGetIntegerv(GLenum name, GLint *values);
void GLAPIENTRY glGetFloatv(GLenum name, GLfloat *values);
void GLAPIENTRY glGetDoublev(GLenum name, GLdouble *values);
void GLAPIENTRY glGetLightfv(GLenum light, GLenum name, GLfloat *values);
void GLAPIENTRY glGetLightiv(GLenum light, GLenum name, GLint *values);
void GLAPIENTRY glGetMaterialfv(GLenum face, GLenum name, GLfloat *values);
void GLAPIENTRY glGetMaterialiv(GLenum face, GLenum name, GLint *values);
void GLAPIENTRY glGetTexEnvfv(GLenum target, GLenum name, GLfloat *values);
void GLAPIENTRY glGetTexEnviv(GLenum target, GLenum name, GLint *values);
void GLAPIENTRY glGetTexParameteriv(GLenum target, GLenum name, GLint *values);
void GLAPIENTRY glGetTexLevelParameteriv(GLenum target, GLint level, GLenum name, GLint *values);

/* Not supported: these set GL_INVALID_OPERATION */
void GLAPIENTRY glAccum(GLenum operation, GLfloat value);
void GLAPIENTRY glBitmap(GLsizei width, GLsizei height, GLfloat x, GLfloat y, GLfloat move_x, GLfloat move_y,
    const GLubyte *bits);
void GLAPIENTRY glClearStencil(GLint value);
void GLAPIENTRY glClipPlane(GLenum plane, const GLdouble *equation);
void GLAPIENTRY glCopyPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum type);
void GLAPIENTRY glDrawPixels(GLsizei width, GLsizei height, GLenum format, GLenum type, const GLvoid *pixels);
void GLAPIENTRY glEdgeFlag(GLboolean boundary);
void GLAPIENTRY glLineStipple(GLint factor, GLushort pattern);
void GLAPIENTRY glPixelZoom(GLfloat x, GLfloat y);
void GLAPIENTRY glPolygonStipple(const GLubyte *pattern);
void GLAPIENTRY glRasterPos2f(GLfloat x, GLfloat y);
void GLAPIENTRY glRasterPos2i(GLint x, GLint y);
void GLAPIENTRY glRasterPos3f(GLfloat x, GLfloat y, GLfloat z);
void GLAPIENTRY glStencilFunc(GLenum function, GLint reference, GLuint mask);
void GLAPIENTRY glStencilMask(GLuint mask);
void GLAPIENTRY glStencilOp(GLenum fail, GLenum depth_fail, GLenum pass);
void GLAPIENTRY glTexGenfv(GLenum coordinate, GLenum name, const GLfloat *values);
void GLAPIENTRY glTexGeni(GLenum coordinate, GLenum name, GLint value);

#ifdef __cplusplus
}
#endif

#endif
