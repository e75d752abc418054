/* What happens to a vertex: generated coordinates, clipping, further colours, and evaluators. */

static void generate(GLint mode, int coordinates) {
  int i;
  for (i = 0; i < 4; i++) {
    if (i < coordinates) glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, mode);
    (i < coordinates ? glEnable : glDisable)(GL_TEXTURE_GEN_S + i);
  }
}

static void generated_coordinates(void) {
  static const GLint modes[] = {GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP, GL_NORMAL_MAP, GL_REFLECTION_MAP};
  static const GLfloat slope[] = {0.3f, 0.1f, 0.2f, 0.4f};
  static const GLdouble rise[] = {0, -0.2, 0.4, 0.1};
  int i;
  noisy_texture(GL_RGB, 0), glEnable(GL_NORMALIZE);
  /* Eye planes keep the matrix under which they were given. */
  pane(0, 3), glRotatef(50, 0, 1, 0), glTexGenfv(GL_S, GL_EYE_PLANE, slope), glTexGendv(GL_T, GL_EYE_PLANE, rise);
  glTexGendv(GL_S, GL_OBJECT_PLANE, rise), glTexGenfv(GL_T, GL_OBJECT_PLANE, slope);
  for (i = 0; i < 8; i++) {
    if (i == 6) glDisable(GL_NORMALIZE);
    if (i == 7) glEnable(GL_RESCALE_NORMAL), glMatrixMode(GL_TEXTURE), glRotatef(40, 1, 1, 0);
    pane(i, 3), generate(modes[i < 6 ? i % 5 : 2], i == 5 ? 1 : 2), ball();
  }
  ASK(floats, glGetTexGenfv(GL_S, GL_EYE_PLANE, floats));
  ASK(doubles, glGetTexGendv(GL_T, GL_OBJECT_PLANE, doubles));
  ASK(ints, glGetTexGeniv(GL_T, GL_TEXTURE_GEN_MODE, ints));
  ERROR_OF(glTexGeni(GL_R, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP));
  ERROR_OF(glTexGeni(GL_Q, GL_TEXTURE_GEN_MODE, GL_NORMAL_MAP));
}

static void projected_textures(void) {
  static const GLfloat rows[4][4] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};
  int i;
  noisy_texture(GL_RGB, 1), glBegin(GL_QUADS);
  glTexCoord4f(0, 0, 0, 4), glVertex2i(0, 0), glTexCoord4f(4, 0, 0, 4), glVertex2i(128, 0);
  glTexCoord4f(1, 1, 0, 1), glVertex2i(80, 60), glTexCoord4f(0, 1, 0, 1), glVertex2i(48, 60);
  glEnd();
  pane(2, 2), generate(GL_EYE_LINEAR, 4);
  for (i = 0; i < 4; i++) glTexGenfv(GL_S + i, GL_EYE_PLANE, rows[i]);
  glMatrixMode(GL_TEXTURE), gluPerspective(90, 1, 0.5, 9), gluLookAt(-2, 0, 1, 0, 0, 0, 0, 0, 1);
  pane(2, 2), glRectf(-1, -1, 1, 1), pane(3, 2), ball();
}

static void clip_planes(void) {
  static const GLdouble planes[6][4] = {{1, 0.2, 0, -6.3}, {-1, 0.1, 0, 24.2}, {0, 1, 0, -7.1}, {0.1, -1, 0, 23.3}, {1, 1, 0, -20.4}, {-1, -1, 0, 43.2}};
  static const GLdouble cut[] = {0.3, 1, -0.6, 0.3};
  int i, plane;
  glPointSize(6), glLineWidth(4);
  for (i = 0; i < 8; i++) {
    cell(i);
    for (plane = 0; plane < 6 && plane <= i; plane++) glClipPlane(GL_CLIP_PLANE0 + plane, planes[plane]), glEnable(GL_CLIP_PLANE0 + plane);
    if (i == 6) glShadeModel(GL_FLAT);
    shape(i == 0 ? GL_POINTS : i == 1 ? GL_LINES : i == 7 ? GL_QUAD_STRIP : GL_TRIANGLE_FAN);
  }
  for (plane = 0; plane < 5; plane++) glDisable(GL_CLIP_PLANE0 + plane);
  pane(2, 2), glClipPlane(GL_CLIP_PLANE5, cut), noisy_texture(GL_RGB, 0), glColor3fv(white), ball();
  /* The plane stays where it was given, and the model turns under it. */
  pane(3, 2), glRotatef(100, 0, 0, 1), ball();
  ASK(doubles, glGetClipPlane(GL_CLIP_PLANE5, doubles));
  glRasterPos3f(0, 0, 0.9f);
  GET(GL_CURRENT_RASTER_POSITION_VALID);
  ERROR_OF(glClipPlane(GL_CLIP_PLANE0 + 99, cut));
}

static void secondary_colours(void) {
  static const GLfloat corners[] = {0, 0, 32, 0, 32, 32, 0, 32}, dim[] = {0.5f, 0.5f, 0.5f, 1};
  int i;
  noisy_texture(GL_RGBA, 2), glColor4f(0.5f, 0.5f, 0.5f, 0.5f), glSecondaryColor3f(0.6f, 0, 0.3f);
  cell(0), card(1), glEnable(GL_COLOR_SUM), cell(1), card(1);
  glEnableClientState(GL_VERTEX_ARRAY), glVertexPointer(2, GL_FLOAT, 0, corners);
  glEnableClientState(GL_SECONDARY_COLOR_ARRAY), glSecondaryColorPointer(3, GL_UNSIGNED_BYTE, 5, noise());
  cell(2), glDrawArrays(GL_QUADS, 0, 4), glShadeModel(GL_FLAT), cell(3), glDrawArrays(GL_QUADS, 0, 4), glShadeModel(GL_SMOOTH);
  glDisable(GL_TEXTURE_2D), glSecondaryColor3ub(0, 200, 0), cell(4), shape(GL_POLYGON), glEnable(GL_TEXTURE_2D);
  GET(GL_CURRENT_SECONDARY_COLOR);
  /* Lighting replaces the secondary colour, and adds it whether or not the sum is on. */
  glEnable(GL_LIGHTING), glEnable(GL_LIGHT0), glEnable(GL_NORMALIZE);
  glMaterialfv(GL_FRONT, GL_SPECULAR, orange), glMaterialf(GL_FRONT, GL_SHININESS, 4);
  for (i = 0; i < 4; i++) {
    if (i == 1) glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR), glDisable(GL_COLOR_SUM);
    /* The light is dimmed for the fog, since Mesa does not clamp the sum before it. */
    if (i == 2) glEnable(GL_FOG), glFogf(GL_FOG_DENSITY, 0.1f), glLightfv(GL_LIGHT0, GL_DIFFUSE, dim), glLightfv(GL_LIGHT0, GL_SPECULAR, dim);
    if (i == 3) glDisable(GL_FOG), glDisable(GL_TEXTURE_2D);
    pane(4 + i, 3), ball();
  }
}

static void fog_coordinates(void) {
  static const GLfloat corners[] = {0, 0, 32, 0, 32, 32, 0, 32};
  static const GLdouble distances[] = {0, 1, 3, 0.5};
  static const GLint modes[] = {GL_LINEAR, GL_EXP, GL_EXP2};
  int i;
  glEnable(GL_FOG), glFogfv(GL_FOG_COLOR, orange), glFogf(GL_FOG_END, 2), glFogCoordf(1.2f), cell(8), card(1);
  glFogi(GL_FOG_COORDINATE_SOURCE, GL_FOG_COORDINATE);
  glEnableClientState(GL_VERTEX_ARRAY), glVertexPointer(2, GL_FLOAT, 0, corners);
  glEnableClientState(GL_FOG_COORDINATE_ARRAY), glFogCoordPointer(GL_DOUBLE, 0, distances);
  for (i = 0; i < 3; i++) glFogi(GL_FOG_MODE, modes[i]), glFogCoordd(0.8), cell(i), card(1), cell(4 + i), glDrawArrays(GL_QUADS, 0, 4);
}

static void transposed_matrices(void) {
  static const GLfloat shear[] = {1, 0.5f, 0, 10, 0, 2, 0, 5, 0, 0, 1, 0, 0, 0, 0, 1};
  static const GLdouble taper[] = {2, 0, 0, 40, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0.01, 0, 1};
  glLoadTransposeMatrixf(shear), shape(GL_POLYGON), glMultTransposeMatrixd(taper), shape(GL_POLYGON);
  GET(GL_MODELVIEW_MATRIX);
  GET(GL_TRANSPOSE_MODELVIEW_MATRIX);
  GET(GL_TRANSPOSE_PROJECTION_MATRIX);
}

static void curves(void) {
  static const GLfloat path[4][4] = {{4, 4, 0, 9}, {20, 90, 0, 9}, {90, -40, 0, 9}, {120, 50, 0, 9}};
  static const GLdouble weighted[] = {10, 70, 0, 1, 180, 420, 0, 3, 110, 70, 0, 1}, colours[] = {1, 0, 0, 1, 0, 1, 1, 0};
  glMap1f(GL_MAP1_VERTEX_3, 2, 4, 4, 4, *path), glEnable(GL_MAP1_VERTEX_3);
  glMap1d(GL_MAP1_COLOR_4, 2, 4, 4, 2, colours), glEnable(GL_MAP1_COLOR_4);
  glMapGrid1f(10, 2, 4), glPointSize(6), glEvalMesh1(GL_POINT, 1, 10);
  glTranslatef(0, 12, 0), glEvalMesh1(GL_LINE, 0, 10);
  /* The map of four coordinates wins, and evaluating leaves the current colour alone, though not in Mesa. */
  glMap1d(GL_MAP1_VERTEX_4, 2, 4, 4, 3, weighted), glEnable(GL_MAP1_VERTEX_4);
  glLoadIdentity(), glBegin(GL_POLYGON), glEvalCoord1f(2), glEvalCoord1d(2.3), glEvalPoint1(5), glEvalPoint1(10), glEnd();
  if (ON_MESA) glColor4fv(white);
  GET(GL_CURRENT_COLOR);
  ASK(floats, glGetMapfv(GL_MAP1_VERTEX_3, GL_COEFF, floats));
  ASK(ints, glGetMapiv(GL_MAP1_VERTEX_3, GL_ORDER, ints));
  ASK(doubles, glGetMapdv(GL_MAP1_COLOR_4, GL_DOMAIN, doubles));
  ERROR_OF(glMap1f(GL_MAP1_VERTEX_3, 1, 1, 3, 2, *path));
  ERROR_OF(glMap1f(GL_MAP1_VERTEX_3, 0, 1, 2, 2, *path));
}

static void surfaces(void) {
  static const GLfloat corners[] = {0, 0, 0, 1, 1, 0, 1, 1}, normal[] = {0.6f, 0, 0.8f};
  GLfloat hill[3][4][3];
  GLuint list = glGenLists(1);
  int u, v;
  for (u = 0; u < 3; u++)
    for (v = 0; v < 4; v++) hill[u][v][0] = u - 1.f, hill[u][v][1] = v * 0.7f - 1, hill[u][v][2] = (u == 1) - (v == 1) * 0.8f;
  glMap2f(GL_MAP2_VERTEX_3, 0, 1, 12, 3, 0, 2, 3, 4, **hill), glEnable(GL_MAP2_VERTEX_3), glMapGrid2f(6, 0, 1, 5, 0, 2);
  glMap2f(GL_MAP2_NORMAL, 0, 1, 3, 1, 0, 1, 3, 1, normal), glEnable(GL_MAP2_NORMAL);
  glEnable(GL_LIGHTING), glEnable(GL_LIGHT0), glEnable(GL_NORMALIZE), glEnable(GL_AUTO_NORMAL);
  glNewList(list, GL_COMPILE), glEvalMesh2(GL_FILL, 0, 6, 0, 5), glEndList();
  pane(0, 2), glCallList(list);
  glMap2f(GL_MAP2_TEXTURE_COORD_2, 0, 1, 4, 2, 0, 2, 2, 2, corners), glEnable(GL_MAP2_TEXTURE_COORD_2);
  pane(1, 2), glDisable(GL_AUTO_NORMAL), noisy_texture(GL_RGB, 0), glCallList(list), glDisable(GL_TEXTURE_2D);
  pane(2, 2), glEvalMesh2(GL_LINE, 1, 4, 0, 2), glPointSize(3), glEvalMesh2(GL_POINT, 0, 6, 4, 5);
  pane(3, 2), glBegin(GL_TRIANGLES), glEvalPoint2(0, 0), glEvalCoord2f(1, 0.5f), glEvalCoord2d(0.5, 2), glEnd();
  ASK(floats, glGetMapfv(GL_MAP2_VERTEX_3, GL_COEFF, floats));
  ASK(ints, glGetMapiv(GL_MAP2_VERTEX_3, GL_ORDER, ints));
}
