/* Which pixels a point, line or polygon covers. */

static void line_stipple(void) {
  static const GLenum modes[] = {GL_LINES, GL_LINE_STRIP, GL_LINE_LOOP};
  /* From anywhere but a pixel's centre, a rasteriser may start a line, and so its pattern, one pixel later. */
  static const GLfloat path[][2] = {{2.5f, 2.5f}, {29.5f, 2.5f}, {29.5f, 27.5f}, {4.5f, 27.5f}};
  int i;
  glEnable(GL_LINE_STIPPLE), glEnableClientState(GL_VERTEX_ARRAY), glVertexPointer(2, GL_FLOAT, 0, path);
  /* The pattern starts anew with each line of GL_LINES, and runs on along a strip. */
  for (i = 0; i < 9; i++) glLineStipple(1 + i / 3, 0x1c4f), glLineWidth(i < 6 ? 1.f : 3.f), cell(i), glDrawArrays(modes[i % 3], 0, 4);
  glLineWidth(1), glLineStipple(0, 0x00ff), glPolygonMode(GL_FRONT, GL_LINE), cell(9), glDrawArrays(GL_POLYGON, 0, 4);
  /* It counts pixels along the longer axis, and ignores perspective. */
  glLoadIdentity(), glLineStipple(2, 0x0f0f), glBegin(GL_LINES);
  glVertex2f(0.5f, 98.5f), glVertex2f(120.5f, 122.5f), glVertex4f(0.5f, 125.5f, 0, 1), glVertex4f(361.5f, 376.5f, 0, 3);
  glEnd();
}

static void polygon_stipple(void) {
  GLubyte mask[128];
  glEnable(GL_POLYGON_STIPPLE), cell(0), card(1), glPolygonStipple(noise());
  /* The pattern is fixed to the window, and leaves lines and points alone. */
  glTranslatef(37, 3, 0), shape(GL_POLYGON), glLineWidth(3), cell(3), shape(GL_LINES), glPointSize(4), shape(GL_POINTS);
  glPixelStorei(GL_UNPACK_LSB_FIRST, 1), glPolygonStipple(noise()), cell(4), card(1);
  glGetPolygonStipple(mask), NOTE(mask[1]), NOTE(mask[126]);
  glViewport(13, 50, SIDE, SIDE), noisy_texture(GL_RGB, 0), glColor3fv(white), cell(1), card(1);
}

static void edge_flags(void) {
  static const GLenum modes[] = {GL_TRIANGLES, GL_QUADS, GL_POLYGON, GL_TRIANGLE_FAN};
  static const GLfloat corners[][2] = {{2.5f, 2.5f}, {28.5f, 2.5f}, {28.5f, 28.5f}, {2.5f, 28.5f}};
  static const GLboolean flags[] = {1, 0, 1, 0};
  int i, corner;
  glPointSize(3), glEnableClientState(GL_VERTEX_ARRAY), glVertexPointer(2, GL_FLOAT, 0, corners);
  glEnableClientState(GL_EDGE_FLAG_ARRAY), glEdgeFlagPointer(0, flags);
  for (i = 0; i < 8; i++) {
    glPolygonMode(GL_FRONT_AND_BACK, i < 4 ? GL_LINE : GL_POINT), cell(i), glBegin(modes[i % 4]);
    /* A fan has no edge flags, though Mesa heeds them. */
    for (corner = 0; corner < 4; corner++) glEdgeFlag(corner != 2 || (ON_MESA && i % 4 == 3)), glVertex2fv(corners[corner]);
    glEnd();
  }
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE), cell(8), glDrawArrays(GL_QUADS, 0, 4), cell(9), glDrawArrays(GL_LINE_LOOP, 0, 4);
}

static void smooth_lines(void) {
  int i;
  glEnable(GL_LINE_SMOOTH), glEnable(GL_BLEND), glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  for (i = 0; i < 12; i++) {
    glLineWidth(1 + i % 4 * 0.75f), glBegin(GL_LINES);
    if (i < 6) glVertex2f(4, 4 + i * 8.f), glVertex2f(120, 4 + i * 11.f);
    else glVertex2f(i * 18 - 100.f, 66), glVertex2f(i * 24 - 140.f - i % 2 * 24, 122);
    glEnd();
  }
}

/* Gives each pixel of a cell the share of it that a disc covers. Mesa's own smooth points have a hard edge. */
static void exact_disc(double centre_x, double centre_y, double radius) {
  int pixel, sample, covered;
  for (pixel = 0; pixel < 32 * 32; pixel++) {
    for (sample = covered = 0; sample < 64; sample++) {
      double x = pixel % 32 + (sample % 8 + 0.5) / 8 - centre_x, y = pixel / 32 + (sample / 8 + 0.5) / 8 - centre_y;
      covered += x * x + y * y < radius * radius;
    }
    glColor4f(1, 1, 1, covered / 64.f), glRecti(pixel % 32, pixel / 32, pixel % 32 + 1, pixel / 32 + 1);
  }
}

static void smooth_points(void) {
  int i;
  glEnable(GL_POINT_SMOOTH), glEnable(GL_BLEND), glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  for (i = 0; i < 15; i++) {
    if (cell(i), ON_MESA) exact_disc(16 + i * 0.1, 16, 1 + i * 0.75);
    else glPointSize(2 + i * 1.5f), glBegin(GL_POINTS), glVertex2f(16 + i * 0.1f, 16), glEnd();
  }
}

static void point_parameters(void) {
  static const GLfloat attenuations[][3] = {{4, 0, 0}, {0, 4, 0}, {0, 0, 1}, {0, 0, 1}};
  int row, i;
  glMatrixMode(GL_PROJECTION), glLoadIdentity(), glOrtho(-4, 4, -4, 4, 0, 10), glMatrixMode(GL_MODELVIEW), glPointSize(24);
  for (row = 0; row < 4; row++) {
    if (row == 3) glPointParameterf(GL_POINT_SIZE_MIN, 8), glPointParameteri(GL_POINT_SIZE_MAX, 12);
    glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, attenuations[row]);
    /* The points lie on the line of sight, since Mesa takes only their depth for the distance. */
    for (i = 0; i < 3; i++) glViewport(i * 32, row * 32, 32, 32), glBegin(GL_POINTS), glVertex3i(0, 0, -(i + 1) * (i + 1)), glEnd();
  }
  ERROR_OF(glPointParameterf(GL_POINT_SIZE_MIN, -1));
}

static void point_sprites(void) {
  int i;
  noisy_texture(GL_RGB, 0), glPointSize(24), glTexCoord2f(0.4f, 0.4f);
  for (i = 0; i < 6; i++) {
    if (i == 1) glEnable(GL_POINT_SPRITE), glEnable(GL_POINT_SMOOTH);
    if (i == 2) glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
    /* The texture matrix does not apply to a sprite's coordinates, and each unit has its own switch. */
    if (i == 3) glMatrixMode(GL_TEXTURE), glScalef(2, 2, 1), glMatrixMode(GL_MODELVIEW);
    if (i == 4) glActiveTexture(GL_TEXTURE1), noisy_texture(GL_RGB, 1);
    if (i == 5) glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
    cell(i), glBegin(GL_POINTS), glVertex2i(16, 16), glEnd();
  }
}
