/* GLU, as far as rejoin's platform layer has it.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_GLU_H
#define REJOIN_GLU_H

#include "gl.h"

#define GLU_VERSION_1_1 1
#define GLU_VERSION_1_2 1

#define GLU_FALSE 0
#define GLU_TRUE 1
#define GLU_VERSION 100800
#define GLU_EXTENSIONS 100801
#define GLU_INVALID_ENUM 100900
#define GLU_INVALID_VALUE 100901
#define GLU_OUT_OF_MEMORY 100902
#define GLU_INCOMPATIBLE_GL_VERSION 100903
#define GLU_INVALID_OPERATION 100904

/* Quadrics. */
#define GLU_SMOOTH 100000
#define GLU_FLAT 100001
#define GLU_NONE 100002
#define GLU_POINT 100010
#define GLU_LINE 100011
#define GLU_FILL 100012
#define GLU_SILHOUETTE 100013
#define GLU_OUTSIDE 100020
#define GLU_INSIDE 100021

/* The tessellator's callbacks, properties and errors. */
#define GLU_TESS_BEGIN 100100
#define GLU_TESS_VERTEX 100101
#define GLU_TESS_END 100102
#define GLU_TESS_ERROR 100103
#define GLU_TESS_EDGE_FLAG 100104
#define GLU_TESS_COMBINE 100105
#define GLU_TESS_BEGIN_DATA 100106
#define GLU_TESS_VERTEX_DATA 100107
#define GLU_TESS_END_DATA 100108
#define GLU_TESS_ERROR_DATA 100109
#define GLU_TESS_EDGE_FLAG_DATA 100110
#define GLU_TESS_COMBINE_DATA 100111
#define GLU_TESS_WINDING_ODD 100130
#define GLU_TESS_WINDING_NONZERO 100131
#define GLU_TESS_WINDING_POSITIVE 100132
#define GLU_TESS_WINDING_NEGATIVE 100133
#define GLU_TESS_WINDING_ABS_GEQ_TWO 100134
#define GLU_TESS_WINDING_RULE 100140
#define GLU_TESS_BOUNDARY_ONLY 100141
#define GLU_TESS_TOLERANCE 100142
#define GLU_TESS_MISSING_BEGIN_POLYGON 100151
#define GLU_TESS_MISSING_BEGIN_CONTOUR 100152
#define GLU_TESS_MISSING_END_POLYGON 100153
#define GLU_TESS_MISSING_END_CONTOUR 100154
#define GLU_TESS_COORD_TOO_LARGE 100155
#define GLU_TESS_NEED_COMBINE_CALLBACK 100156
#define GLU_TESS_MAX_COORD 1.0e15

/* GLU 1.1's names. Quadrics have GLU_ERROR too. */
#define GLU_BEGIN 100100
#define GLU_VERTEX 100101
#define GLU_END 100102
#define GLU_ERROR 100103
#define GLU_EDGE_FLAG 100104
#define GLU_CW 100120
#define GLU_CCW 100121
#define GLU_INTERIOR 100122
#define GLU_EXTERIOR 100123
#define GLU_UNKNOWN 100124
#define GLU_TESS_ERROR1 100151
#define GLU_TESS_ERROR2 100152
#define GLU_TESS_ERROR3 100153
#define GLU_TESS_ERROR4 100154
#define GLU_TESS_ERROR5 100155
#define GLU_TESS_ERROR6 100156
#define GLU_TESS_ERROR7 100157
#define GLU_TESS_ERROR8 100158

typedef struct GLUquadric GLUquadric;
typedef struct GLUtesselator GLUtesselator;
typedef GLUquadric GLUquadricObj;
typedef GLUtesselator GLUtesselatorObj, GLUtriangulatorObj;
typedef void(GLAPIENTRY *_GLUfuncptr)(void);

#ifdef __cplusplus
extern "C" {
#endif

GLUquadric *GLAPIENTRY gluNewQuadric(void);
void GLAPIENTRY gluDeleteQuadric(GLUquadric *quadric);
void GLAPIENTRY gluQuadricTexture(GLUquadric *quadric, GLboolean texture);
void GLAPIENTRY gluQuadricDrawStyle(GLUquadric *quadric, GLenum style);
void GLAPIENTRY gluQuadricNormals(GLUquadric *quadric, GLenum normals);
void GLAPIENTRY gluQuadricOrientation(GLUquadric *quadric, GLenum orientation);
void GLAPIENTRY gluQuadricCallback(GLUquadric *quadric, GLenum which, _GLUfuncptr callback);
const GLubyte *GLAPIENTRY gluErrorString(GLenum error);
const GLubyte *GLAPIENTRY gluGetString(GLenum name);
void GLAPIENTRY gluPerspective(GLdouble fovy, GLdouble aspect, GLdouble z_near, GLdouble z_far);
void GLAPIENTRY gluOrtho2D(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top);
void GLAPIENTRY gluPickMatrix(GLdouble x, GLdouble y, GLdouble width, GLdouble height, const GLint *viewport);
void GLAPIENTRY gluLookAt(GLdouble x, GLdouble y, GLdouble z, GLdouble at_x, GLdouble at_y, GLdouble at_z,
    GLdouble up_x, GLdouble up_y, GLdouble up_z);
void GLAPIENTRY gluSphere(GLUquadric *style, GLdouble radius, GLint slices, GLint stacks);
void GLAPIENTRY gluCylinder(GLUquadric *style, GLdouble base, GLdouble top, GLdouble height, GLint slices,
    GLint stacks);
void GLAPIENTRY gluDisk(GLUquadric *style, GLdouble inner, GLdouble outer, GLint slices, GLint loops);
void GLAPIENTRY gluPartialDisk(GLUquadric *style, GLdouble inner, GLdouble outer, GLint slices, GLint loops,
    GLdouble start, GLdouble sweep);
GLint GLAPIENTRY gluScaleImage(GLenum format, GLsizei width, GLsizei height, GLenum type, const GLvoid *pixels,
    GLsizei to_width, GLsizei to_height, GLenum to_type, GLvoid *to_pixels);
GLint GLAPIENTRY gluBuild1DMipmaps(GLenum target, GLint internal, GLsizei width, GLenum format, GLenum type,
    const GLvoid *pixels);
GLint GLAPIENTRY gluBuild2DMipmaps(GLenum target, GLint internal, GLsizei width, GLsizei height,
    GLenum format, GLenum type, const GLvoid *pixels);
GLint GLAPIENTRY gluProject(GLdouble x, GLdouble y, GLdouble z, const GLdouble *modelview,
    const GLdouble *projection, const GLint *viewport, GLdouble *to_x, GLdouble *to_y, GLdouble *to_z);
GLint GLAPIENTRY gluUnProject(GLdouble x, GLdouble y, GLdouble z, const GLdouble *modelview,
    const GLdouble *projection, const GLint *viewport, GLdouble *to_x, GLdouble *to_y, GLdouble *to_z);

GLUtesselator *GLAPIENTRY gluNewTess(void);
void GLAPIENTRY gluDeleteTess(GLUtesselator *tess);
void GLAPIENTRY gluTessCallback(GLUtesselator *tess, GLenum which, _GLUfuncptr callback);
void GLAPIENTRY gluTessNormal(GLUtesselator *tess, GLdouble x, GLdouble y, GLdouble z);
void GLAPIENTRY gluTessProperty(GLUtesselator *tess, GLenum which, GLdouble value);
void GLAPIENTRY gluGetTessProperty(GLUtesselator *tess, GLenum which, GLdouble *value);
void GLAPIENTRY gluTessBeginPolygon(GLUtesselator *tess, GLvoid *data);
void GLAPIENTRY gluTessBeginContour(GLUtesselator *tess);
void GLAPIENTRY gluTessVertex(GLUtesselator *tess, const GLdouble *place, GLvoid *data);
void GLAPIENTRY gluTessEndContour(GLUtesselator *tess);
void GLAPIENTRY gluTessEndPolygon(GLUtesselator *tess);
void GLAPIENTRY gluBeginPolygon(GLUtesselator *tess);
void GLAPIENTRY gluNextContour(GLUtesselator *tess, GLenum kind);
void GLAPIENTRY gluEndPolygon(GLUtesselator *tess);

#ifdef __cplusplus
}
#endif

#endif
