/* GLU, as far as rejoin's platform layer has it.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_GLU_H
#define REJOIN_GLU_H

#include "gl.h"

#define GLU_FALSE 0
#define GLU_TRUE 1
#define GLU_SMOOTH 100000
#define GLU_FLAT 100001
#define GLU_NONE 100002
#define GLU_POINT 100010
#define GLU_LINE 100011
#define GLU_FILL 100012
#define GLU_SILHOUETTE 100013
#define GLU_OUTSIDE 100020
#define GLU_INSIDE 100021
#define GLU_INVALID_ENUM 100900
#define GLU_INVALID_VALUE 100901

typedef struct GLUquadric GLUquadric;
typedef GLUquadric GLUquadricObj;

#ifdef __cplusplus
extern "C" {
#endif

GLUquadric *GLAPIENTRY gluNewQuadric(void);
void GLAPIENTRY gluDeleteQuadric(GLUquadric *quadric);
void GLAPIENTRY gluQuadricTexture(GLUquadric *quadric, GLboolean texture);
void GLAPIENTRY gluQuadricDrawStyle(GLUquadric *quadric, GLenum style);
void GLAPIENTRY gluQuadricNormals(GLUquadric *quadric, GLenum normals);
void GLAPIENTRY gluQuadricOrientation(GLUquadric *quadric, GLenum orientation);
const GLubyte *GLAPIENTRY gluErrorString(GLenum error);
void GLAPIENTRY gluPerspective(GLdouble fovy, GLdouble aspect, GLdouble z_near, GLdouble z_far);
void GLAPIENTRY gluOrtho2D(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top);
void GLAPIENTRY gluLookAt(GLdouble x, GLdouble y, GLdouble z, GLdouble at_x, GLdouble at_y, GLdouble at_z,
    GLdouble up_x, GLdouble up_y, GLdouble up_z);
void GLAPIENTRY gluSphere(GLUquadric *style, GLdouble radius, GLint slices, GLint stacks);
void GLAPIENTRY gluCylinder(GLUquadric *style, GLdouble base, GLdouble top, GLdouble height, GLint slices,
    GLint stacks);
void GLAPIENTRY gluDisk(GLUquadric *style, GLdouble inner, GLdouble outer, GLint slices, GLint loops);
GLint GLAPIENTRY gluBuild2DMipmaps(GLenum target, GLint internal, GLsizei width, GLsizei height,
    GLenum format, GLenum type, const GLvoid *pixels);
GLint GLAPIENTRY gluProject(GLdouble x, GLdouble y, GLdouble z, const GLdouble *modelview,
    const GLdouble *projection, const GLint *viewport, GLdouble *to_x, GLdouble *to_y, GLdouble *to_z);
GLint GLAPIENTRY gluUnProject(GLdouble x, GLdouble y, GLdouble z, const GLdouble *modelview,
    const GLdouble *projection, const GLint *viewport, GLdouble *to_x, GLdouble *to_y, GLdouble *to_z);

#ifdef __cplusplus
}
#endif

#endif
