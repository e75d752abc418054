/* The render modes that report primitives and draw nothing. */

/* Draws named things, of which the lower half of the picture has all but the last. */
static void named_things(void) {
  static const GLdouble nothing[] = {0, 0, 0, -1};
  glInitNames(), glPushName(1), glBegin(GL_TRIANGLES), glVertex3f(0, 0, 0.8f), glVertex3f(60, 0, 0), glVertex3f(0, 60, -0.6f), glEnd();
  glPushName(2), glBegin(GL_LINES), glVertex3f(0, 20, -1), glVertex3f(100, 20, 1), glEnd();
  glLoadName(3), glBegin(GL_POINTS), glVertex3f(21, 21, 0.5f), glEnd();
  glLoadName(4), glRasterPos3f(19, 19, -0.25f);
  glLoadName(5), glEnable(GL_CULL_FACE), glRecti(30, 10, 10, 30), glDisable(GL_CULL_FACE);
  glLoadName(6), glClipPlane(GL_CLIP_PLANE0, nothing), glEnable(GL_CLIP_PLANE0), glRecti(0, 0, 30, 30), glDisable(GL_CLIP_PLANE0);
  glPopName(), glPopName(), glRecti(15, 15, 25, 25);
  glPushName(7), glRecti(80, 80, 100, 100);
}

static void pick(double x, double y, double side) {
  GLint viewport[4], hits, name;
  GLuint records[64], *record = records;
  glGetIntegerv(GL_VIEWPORT, viewport), glSelectBuffer(COUNT(records), records), NOTE(glRenderMode(GL_SELECT));
  glMatrixMode(GL_PROJECTION), glPushMatrix(), glLoadIdentity(), gluPickMatrix(x, y, side, side, viewport), gluOrtho2D(0, SIDE, 0, SIDE);
  named_things(), glPopMatrix(), glMatrixMode(GL_MODELVIEW);
  GET(GL_NAME_STACK_DEPTH);
  for (NOTE(hits = glRenderMode(GL_RENDER)); hits > 0; hits--, record += 3 + record[0]) {
    NOTE(record[0]), NOTE(record[1] / 4294967295.0), NOTE(record[2] / 4294967295.0);
    for (name = 0; name < (GLint)record[0]; name++) NOTE(record[3 + name]);
  }
}

static void selection(void) {
  GLuint few[5];
  cell(3), card(1), cell(0);
  ERROR_OF(glRenderMode(GL_SELECT));
  glRenderMode(GL_RENDER), pick(20, 20, 6), pick(90, 90, 2), pick(50, 50, 4);
  glSelectBuffer(COUNT(few), few), glRenderMode(GL_SELECT);
  ERROR_OF(glLoadName(1));
  ERROR_OF(glPopName());
  named_things(), glClearColor(1, 0, 0, 1), glClear(GL_COLOR_BUFFER_BIT), NOTE(glRenderMode(GL_RENDER));
}

static void feedback(void) {
  static const GLenum types[] = {GL_2D, GL_3D, GL_3D_COLOR, GL_3D_COLOR_TEXTURE, GL_4D_COLOR_TEXTURE};
  GLfloat values[256];
  int type, count, i;
  cell(3), card(1), cell(0), glColor4fv(orange), glTexCoord2f(0.25f, 0.5f), glEnable(GL_CULL_FACE);
  for (type = 0; type < COUNT(types); type++) {
    glFeedbackBuffer(COUNT(values), types[type], values), glRenderMode(GL_FEEDBACK), glPassThrough(42);
    glBegin(GL_POINTS), glVertex3f(5, 6, 0.5f), glVertex2f(-5, 6), glEnd();
    glBegin(GL_LINE_STRIP), glVertex2i(1, 2), glVertex2i(30, 40), glVertex2i(50, 40), glEnd();
    glBegin(GL_LINES), glVertex2i(64, 64), glVertex2i(192, 0), glEnd();
    glBegin(GL_TRIANGLES), glVertex2i(0, 0), glVertex2i(9, 0), glVertex2i(0, 9), glVertex2i(0, 0), glVertex2i(0, 9), glVertex2i(9, 0), glEnd();
    glRasterPos2i(7, 8), stamp(), tile(GL_RGB, GL_UNSIGNED_BYTE), glCopyPixels(0, 0, 4, 4, GL_COLOR);
    NOTE(count = glRenderMode(GL_RENDER));
    /* Mesa does not mark the lines at which a stipple would start anew. */
    for (i = 0; i < count; i++) printf("value %d of type %#x = %f\n", i, types[type], values[i] == GL_LINE_RESET_TOKEN ? GL_LINE_TOKEN : values[i]);
  }
  glFeedbackBuffer(3, GL_3D, values), glRenderMode(GL_FEEDBACK), card(1), NOTE(glRenderMode(GL_RENDER));
}
