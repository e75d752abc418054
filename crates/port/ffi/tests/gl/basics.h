/* What nearly every game uses: primitives, depth, lights, fog, 2D textures, arrays and lists. */

static void primitives(void) {
  int i;
  for (i = 0; i < 16; i++) {
    if (i == 6) glShadeModel(GL_FLAT);
    if (i == 12) glEnable(GL_CULL_FACE);
    if (i == 14) glFrontFace(GL_CW);
    cell(i), shape(GL_TRIANGLES + i % 6);
  }
}

static void lines_and_points(void) {
  int i;
  for (i = 0; i < 12; i++) glLineWidth(1.f + i / 4), glPointSize(1.f + i / 2), cell(i), shape(i % 4);
  for (i = 0; i < 3; i++) {
    glLineWidth(1.f + i), cell(12 + i), glBegin(GL_LINE_LOOP);
    glVertex2i(4, 4), glVertex2i(28, 4), glVertex2i(28, 28), glVertex2i(4, 28), glEnd();
  }
  camera(), glLineWidth(1);
  glBegin(GL_LINES), glVertex3f(0, 3, 0), glVertex3f(1, -20, 2), glEnd();
}

static void polygon_modes(void) {
  int i;
  glPolygonMode(GL_FRONT, GL_LINE), glPointSize(3);
  for (i = 0; i < 12; i++) {
    if (i == 9) glPolygonMode(GL_BACK, GL_POINT);
    cell(i);
    if (i >= 6) glTranslatef(32, 0, 0), glScalef(-1, 1, 1);
    shape(GL_TRIANGLES + i % 6);
  }
}

static void depth(void) {
  camera(), glRectf(-2, -2, 2, 2);
  glEnable(GL_POLYGON_OFFSET_FILL), glPolygonOffset(-1, -2), glColor3f(1, 0, 0), glRectf(-1, -1, 0, 1);
  glPolygonOffset(1, 2), glColor3f(0, 1, 0), glRectf(0, -1, 1, 3), glDisable(GL_POLYGON_OFFSET_FILL);
  glEnable(GL_SCISSOR_TEST), glScissor(-5, -1, 70, 60), glClearDepth(0), glClear(GL_DEPTH_BUFFER_BIT);
  glDepthRange(1, 0), glDepthFunc(GL_GREATER), glColor3f(0, 0, 1), glRectf(-2, -2, 2, 2);
  glRotated(60, 1, 0, 0), glColorMask(1, 0, 1, 1), glColor3f(1, 1, 0), glRectf(-2, -2, 2, 2);
}

static void blending(void) {
  static const GLenum factors[][2] = {{GL_DST_ALPHA, GL_ONE}, {GL_DST_COLOR, GL_ZERO}, {GL_ONE, GL_ONE},
                                      {GL_SRC_ALPHA, GL_ONE_MINUS_DST_ALPHA}};
  static const GLenum operations[] = {GL_INVERT, GL_CLEAR, GL_SET, GL_NOOP};
  int i;
  glEnable(GL_BLEND);
  for (i = 0; i < 4; i++) glBlendFunc(factors[i][0], factors[i][1]), cell(i), shape(GL_POLYGON), shape(GL_QUADS);
  glEnable(GL_COLOR_LOGIC_OP);
  for (i = 0; i < 4; i++) glLogicOp(operations[i]), cell(4 + i), shape(GL_POLYGON);
  glDisable(GL_COLOR_LOGIC_OP), glDisable(GL_BLEND), glEnable(GL_ALPHA_TEST);
  for (i = 0; i < 8; i++) {
    glAlphaFunc(GL_NEVER + i, 0.6f), cell(8 + i);
    glColor4f(1, 0, 0, 0.2f), glRecti(0, 0, 10, 32), glColor4f(0, 1, 0, 0.6f), glRecti(10, 0, 20, 32);
    glColor4f(0, 0, 1, 0.8f), glRecti(20, 0, 30, 32);
  }
}

static void fog(void) {
  static const GLint modes[] = {GL_LINEAR, GL_EXP, GL_EXP2};
  int i;
  camera(), glEnable(GL_FOG), glFogfv(GL_FOG_COLOR, orange);
  glFogf(GL_FOG_START, 5), glFogf(GL_FOG_END, 9), glFogf(GL_FOG_DENSITY, 0.15f);
  for (i = 0; i < 3; i++) glFogi(GL_FOG_MODE, modes[i]), glRectf(i * 2 - 3.f, -3, i * 2 - 1.f, 12);
}

static void lights(void) {
  static const GLfloat above[] = {0, 0, 3, 1}, down[] = {0.2f, 0, -1}, far_off[] = {-1, -1, 1, 0};
  GLUquadric *quadric = gluNewQuadric();
  camera(), glEnable(GL_LIGHTING), glEnable(GL_LIGHT0), glEnable(GL_LIGHT5);
  glLightfv(GL_LIGHT0, GL_POSITION, above), glLightfv(GL_LIGHT0, GL_SPOT_DIRECTION, down);
  glLighti(GL_LIGHT0, GL_SPOT_CUTOFF, 35), glLightf(GL_LIGHT0, GL_SPOT_EXPONENT, 4.5f);
  glLightf(GL_LIGHT0, GL_LINEAR_ATTENUATION, 0.1f), glLightf(GL_LIGHT0, GL_QUADRATIC_ATTENUATION, 0.05f);
  glLightfv(GL_LIGHT5, GL_POSITION, far_off), glLightfv(GL_LIGHT5, GL_DIFFUSE, orange);
  glLightfv(GL_LIGHT5, GL_SPECULAR, white), glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, 1);
  gluDisk(quadric, 0, 3, 32, 16);
  glMaterialfv(GL_FRONT, GL_SPECULAR, white), glMateriali(GL_FRONT, GL_SHININESS, 20);
  glEnable(GL_RESCALE_NORMAL), glTranslatef(-1, 0, 1), glScalef(2, 2, 2), gluSphere(quadric, 0.4, 20, 20);
  glEnable(GL_NORMALIZE), glEnable(GL_COLOR_MATERIAL), glColor3f(0, 1, 0.5f);
  glTranslatef(1, 0, 0), glScalef(1, 0.5f, 2), gluSphere(quadric, 0.3, 20, 20);
  gluDeleteQuadric(quadric);
}

static void two_sides(void) {
  glEnable(GL_LIGHTING), glEnable(GL_LIGHT0), glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, orange), glMaterialfv(GL_BACK, GL_DIFFUSE, orange);
  cell(0), card(1), cell(2), glScalef(-1, 1, 1), card(1), glNormal3b(0, 0, -127), glTranslatef(0, 32, 0), card(1);
  glColorMaterial(GL_FRONT, GL_EMISSION), glEnable(GL_COLOR_MATERIAL), cell(3), shape(GL_POLYGON);
  glDisable(GL_COLOR_MATERIAL), cell(8), card(1);
  cell(10), glBegin(GL_TRIANGLES), glVertex2i(0, 0), glMaterialfv(GL_FRONT, GL_EMISSION, orange);
  glVertex2i(60, 0), glMaterialfv(GL_FRONT, GL_EMISSION, white), glVertex2i(0, 60), glEnd();
}

static void quadrics(void) {
  GLUquadric *quadric = gluNewQuadric();
  camera(), new_texture(GL_LINEAR), glTexImage2D(GL_TEXTURE_2D, 0, 3, 4, 4, 0, GL_RGB, GL_UNSIGNED_BYTE, noise());
  glEnable(GL_LIGHTING), glEnable(GL_LIGHT0), glEnable(GL_CULL_FACE), gluQuadricTexture(quadric, GL_TRUE);
  glTranslatef(-1.5f, 0, 1), gluSphere(quadric, 0.9, 12, 9);
  glTranslatef(0, 0, -2.5f), gluDisk(quadric, 0.3, 1, 12, 2);
  glTranslatef(2.5f, 0, 0), gluCylinder(quadric, 0.9, 0.6, 1.2, 24, 8);
  glTranslatef(0, 0, 2.7f), gluQuadricOrientation(quadric, GLU_INSIDE), gluSphere(quadric, 0.7, 24, 24);
  glDisable(GL_LIGHTING), glDisable(GL_TEXTURE_2D), gluQuadricDrawStyle(quadric, GLU_SILHOUETTE);
  glTranslatef(-1, -2, 0), gluSphere(quadric, 0.4, 6, 3);
  gluDeleteQuadric(quadric);
}

static void environments(void) {
  static const GLint formats[] = {GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY, GL_RGB8, GL_RGBA};
  static const GLint modes[] = {GL_MODULATE, GL_REPLACE, GL_BLEND, GL_ADD, GL_DECAL};
  int format, mode;
  new_texture(GL_LINEAR), glColor4f(0.3f, 0.6f, 0.9f, 0.4f), glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, orange);
  for (format = 0; format < 6; format++) {
    glTexImage2D(GL_TEXTURE_2D, 0, formats[format], 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise());
    /* Decals are defined for colour textures only. */
    for (mode = 0; mode < (format < 4 ? 4 : 5); mode++) {
      glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, modes[mode]);
      glLoadIdentity(), glScalef(0.625f, 0.625f, 1), glTranslatef(format * 32.f, mode * 32.f, 0), card(1);
    }
  }
}

static void uploads(void) {
  GLubyte ramp[11][7][4];
  int x, y;
  /* Without its smaller levels a texture does not apply. */
  new_texture(GL_LINEAR_MIPMAP_LINEAR), glTexImage2D(GL_TEXTURE_2D, 0, 3, 5, 3, 0, GL_BGR, GL_UNSIGNED_BYTE, noise());
  cell(0), card(1), glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST), cell(1), card(2);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1), glPixelStorei(GL_UNPACK_ROW_LENGTH, 7), glPixelStorei(GL_UNPACK_SKIP_ROWS, 2);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 1, 1, 3, 2, GL_LUMINANCE, GL_UNSIGNED_BYTE, noise()), cell(2), card(1);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0), glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE), cell(3), card(3);
  glTexImage2D(GL_TEXTURE_2D, 0, 4, 1, 1, 0, GL_RGBA, GL_FLOAT, orange), cell(4), card(1);
  new_texture(GL_LINEAR_MIPMAP_NEAREST), gluBuild2DMipmaps(GL_TEXTURE_2D, 4, 32, 16, GL_RGBA, GL_UNSIGNED_BYTE, noise());
  for (x = 0; x < 4; x++) cell(5 + x), card((float)(1 << x));
  for (y = 0; y < 11; y++)
    for (x = 0; x < 7; x++) ramp[y][x][0] = x * 30, ramp[y][x][1] = y * 20, ramp[y][x][2] = ramp[y][x][3] = 200;
  new_texture(GL_LINEAR_MIPMAP_NEAREST), gluBuild2DMipmaps(GL_TEXTURE_2D, 3, 7, 11, GL_RGBA, GL_UNSIGNED_BYTE, ramp);
  cell(9), card(1), cell(10), glMatrixMode(GL_TEXTURE), glRotatef(30, 0, 0, 1), card(1);
}

static void copies(void) {
  GLubyte pixels[32 * 32 * 4];
  cell(0), shape(GL_POLYGON), glColor3f(1, 1, 1), new_texture(GL_NEAREST);
  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 0, 0, 32, 32, 0), cell(1), card(1);
  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 16, 0, 32, 32, 0), cell(2), card(1);
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 4, 8, 8, 8, 16, 16), cell(3), card(1);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_BGRA, GL_UNSIGNED_BYTE, pixels);
  glTexImage2D(GL_TEXTURE_2D, 0, 4, 32, 32, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels), cell(4), card(1);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_ALPHA, GL_UNSIGNED_BYTE, pixels);
  glTexImage2D(GL_TEXTURE_2D, 0, 1, 32, 32, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE, pixels), cell(5), card(1);
  glReadPixels(5, 5, 15, 16, GL_RGB, GL_UNSIGNED_BYTE, pixels);
  glTexImage2D(GL_TEXTURE_2D, 0, 3, 15, 16, 0, GL_RGB, GL_UNSIGNED_BYTE, pixels), cell(6), card(1);
}

static void arrays(void) {
  static const GLshort shorts[] = {9, 9, 0, 0, 30, 0, 30, 30, 0, 30};
  static const GLdouble corners[] = {0, 0, 0, 30, 5, 0, 9, 30, 0};
  static const GLubyte bytes[] = {1, 2, 3};
  static const GLushort words[] = {1, 2, 4, 4, 2, 3};
  static const GLfloat mixed[] = {1, 0, 0, 0, 0, 0, 0, 1, 0, 30, 0, 0, 0, 0, 1, 0, 30, 0};
  GLuint list = glGenLists(1);
  glEnableClientState(GL_VERTEX_ARRAY), glVertexPointer(2, GL_SHORT, 0, shorts), cell(0), glDrawArrays(GL_QUADS, 1, 4);
  glNewList(list, GL_COMPILE), glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, bytes), glEndList();
  glEnableClientState(GL_COLOR_ARRAY), glColorPointer(4, GL_UNSIGNED_BYTE, 7, noise());
  cell(1), glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, words);
  glVertexPointer(3, GL_DOUBLE, 0, corners), glColorPointer(3, GL_UNSIGNED_SHORT, 0, noise());
  cell(2), glBegin(GL_TRIANGLES), glArrayElement(2), glArrayElement(0), glArrayElement(1), glEnd();
  glInterleavedArrays(GL_C3F_V3F, 0, mixed), cell(3), glDrawArrays(GL_TRIANGLES, 0, 3);
  glColor3fv(orange), cell(4), glCallList(list);
}

/* Games leave arrays enabled that are null or freed, while the state has no use for them. */
static void stale_arrays(void) {
  static const GLfloat corners[] = {0, 0, 30, 5, 9, 30};
  const void *freed = (const void *)8;
  glEnable(GL_VERTEX_ARRAY), glVertexPointer(2, GL_FLOAT, 0, corners);
  NOTE(glIsEnabled(GL_VERTEX_ARRAY));
  glEnableClientState(GL_NORMAL_ARRAY), glEnableClientState(GL_TEXTURE_COORD_ARRAY);
  cell(0), glDrawArrays(GL_TRIANGLES, 0, 3);
  glNormalPointer(GL_FLOAT, 0, freed), glTexCoordPointer(2, GL_FLOAT, 0, freed);
  glEnableClientState(GL_SECONDARY_COLOR_ARRAY), glSecondaryColorPointer(3, GL_FLOAT, 0, freed);
  glEnableClientState(GL_FOG_COORD_ARRAY), glFogCoordPointer(GL_FLOAT, 0, freed);
  cell(1), glDrawArrays(GL_TRIANGLES, 0, 3);
  glDisable(GL_NORMAL_ARRAY), glEnable(GL_LIGHTING), glEnable(GL_LIGHT0);
  glEnableClientState(GL_COLOR_ARRAY), glColorPointer(3, GL_FLOAT, 0, freed);
  cell(2), glDrawArrays(GL_TRIANGLES, 0, 3);
  ERROR_OF(glGenTextures(0, NULL));
  ERROR_OF(glDrawPixels(0, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL));
  ERROR_OF((glBegin(GL_POINTS), glRecti(0, 40, 30, 70), glEnd()));
}

static void lists(void) {
  static const GLdouble shear[] = {1, 0.2, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 70, 0, 1};
  GLuint first = glGenLists(4);
  glNewList(first, GL_COMPILE_AND_EXECUTE), card(1), glTranslatef(33, 0, 0), glEndList();
  glNewList(first + 1, GL_COMPILE), glColor4fv(orange), glEndList();
  glNewList(first + 2, GL_COMPILE), glPushAttrib(GL_CURRENT_BIT), glCallList(first + 1), glCallList(first);
  glPopAttrib(), glEndList();
  glListBase(first), glCallLists(3, GL_UNSIGNED_BYTE, "\2\3\0");
  glDeleteLists(first + 1, 1), glLoadMatrixd(shear), glCallLists(2, GL_UNSIGNED_BYTE, "\2\2");
}

static void projections(void) {
  GLdouble modelview[16], projection[16];
  GLint viewport[4];
  camera(), glRotatef(40, 1, 2, 3), glRecti(-1, -1, 1, 1);
  GET(GL_MODELVIEW_MATRIX);
  GET(GL_PROJECTION_MATRIX);
  glGetDoublev(GL_MODELVIEW_MATRIX, modelview), glGetDoublev(GL_PROJECTION_MATRIX, projection);
  glGetIntegerv(GL_VIEWPORT, viewport);
  ASK(doubles, gluProject(1, 2, 0.5, modelview, projection, viewport, doubles, doubles + 1, doubles + 2));
  ASK(doubles, gluUnProject(9, 70, 0.5, modelview, projection, viewport, doubles, doubles + 1, doubles + 2));
}

static void errors(void) {
  card(1);
  ERROR_OF(glEnd());
  ERROR_OF((glPopMatrix(), glLineWidth(-1)));
  ERROR_OF((glBegin(GL_POINTS), glEnable(GL_FOG), glEnd()));
  ERROR_OF(glDepthFunc(GL_FOG));
}
