/* What happens to a fragment on its way into the framebuffer. */

/* Replaces the picture by the stencil buffer, with a strong colour for each bit. */
static void show_stencil(void) {
  int bit;
  glLoadIdentity(), glDisable(GL_DEPTH_TEST), glColorMask(1, 1, 1, 1), glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_BLEND), glBlendFunc(GL_ONE, GL_ONE), glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  for (bit = 0; bit < 8; bit++) {
    GLubyte colour[3] = {0};
    colour[bit % 3] = 96 >> bit / 3;
    glStencilFunc(GL_EQUAL, 255, 1u << bit), glColor3ubv(colour), glRecti(0, 0, SIDE, SIDE);
  }
}

static void clear_stencil(int x, int y, int width, int height, int value) {
  glEnable(GL_SCISSOR_TEST), glScissor(x, y, width, height), glClearStencil(value), glClear(GL_STENCIL_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
}

/* A column is an operation. The rows start at 0, 255 and 90, and pass, fail on stencil, or fail on depth. */
static void stencil_operations(void) {
  static const GLenum operations[] = {GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
  int i;
  clear_stencil(0, 16, SIDE, 16, 255), clear_stencil(0, 32, SIDE, 64, 90 + 256);
  glStencilMask(0x0f), clear_stencil(0, 80, SIDE, 32, 0xf5), glStencilMask(~0u);
  glEnable(GL_STENCIL_TEST), glEnable(GL_DEPTH_TEST);
  for (i = 0; i < 48; i++) {
    GLenum operation = operations[i % 8];
    int row = i / 8;
    glStencilFunc(row == 3 ? GL_NEVER : GL_ALWAYS, 0x33, 1), glDepthFunc(row == 4 ? GL_NEVER : GL_ALWAYS);
    glStencilOp(row == 3 ? operation : GL_KEEP, row == 4 ? operation : GL_KEEP, row == 3 || row == 4 ? GL_KEEP : operation);
    glStencilMask(row == 5 ? 0x3c : 255), small_cell(i), card(1);
  }
  /* Fragments that fail the alpha test, or that come with the stencil test off, change nothing. */
  glStencilMask(255), glStencilOp(GL_INVERT, GL_INVERT, GL_INVERT);
  glEnable(GL_ALPHA_TEST), glAlphaFunc(GL_GREATER, 0.6f), cell(12), shape(GL_POLYGON), glDisable(GL_ALPHA_TEST);
  glDisable(GL_STENCIL_TEST), cell(13), card(1), glEnable(GL_STENCIL_TEST);
  show_stencil();
}

static void stencil_tests(void) {
  int i;
  for (i = 0; i < 8; i++) clear_stencil(i * 16, 0, 16, SIDE, i < 4 ? 0x13 + i : i < 7 ? 0xa0 + i : 255);
  glEnable(GL_STENCIL_TEST);
  for (i = 0; i < 16; i++) {
    glStencilFunc(GL_NEVER + i % 8, i == 10 ? 300 : 0x15, i < 8 ? 0x0f : ~0u);
    glColor3ub(255, i * 16, 0), glRecti(0, i * 7, SIDE, i * 7 + 7);
  }
  ERROR_OF(glStencilOp(GL_KEEP, GL_LESS, GL_KEEP));
  ERROR_OF(glStencilFunc(GL_KEEP, 0, 0));
}

static void shadow_volume(void) {
  pane(0, 1), glRectf(-1.2f, -1.2f, 1.2f, 1.2f);
  glEnable(GL_STENCIL_TEST), glEnable(GL_CULL_FACE), glDepthMask(0), glColorMask(0, 0, 0, 0), glTranslatef(0, 0, 0.5f);
  glCullFace(GL_FRONT), glStencilOp(GL_KEEP, GL_KEEP, GL_DECR_WRAP), ball();
  glCullFace(GL_BACK), glStencilOp(GL_KEEP, GL_KEEP, GL_INCR_WRAP), ball();
  glColorMask(1, 1, 1, 1), glDisable(GL_DEPTH_TEST), glStencilFunc(GL_NOTEQUAL, 0, 255), glColor3f(1, 0, 0), ball();
}

static void blend_equations(void) {
  static const GLenum equations[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
  static const GLenum factors[] = {GL_ZERO, GL_ONE, GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR,
                                   GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA, GL_CONSTANT_COLOR,
                                   GL_ONE_MINUS_CONSTANT_COLOR, GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA};
  int i;
  glEnable(GL_BLEND), glBlendColor(0.9f, 0.1f, 0.6f, 0.25f), glColor4f(0.7f, 0.15f, 0.5f, 0.8f);
  for (i = 0; i < 14; i++) {
    glBlendFunc(factors[i], factors[13 - i]), small_cell(i), card(1);
    glBlendFuncSeparate(factors[i], GL_ONE, factors[(i + 5) % 14], factors[(i + 9) % 14]), small_cell(16 + i), card(1);
  }
  glBlendFunc(GL_SRC_ALPHA_SATURATE, GL_ONE), small_cell(14), card(1);
  /* WebGL refuses a constant colour together with a constant alpha. */
  glBlendFunc(GL_CONSTANT_COLOR, GL_CONSTANT_ALPHA), small_cell(15), card(1);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE);
  for (i = 0; i < 5; i++) glBlendEquation(equations[i]), cell(8 + i), card(1);
  ERROR_OF(glBlendEquation(GL_ONE));
}

/* Blending stands in for these, which is exact for channels of 0 and 255. The layer refuses two of them. */
static void logic_operations(void) {
  int i;
  glEnable(GL_COLOR_LOGIC_OP);
  for (i = 0; i < 16; i++) {
    if (GL_CLEAR + i == GL_NAND || GL_CLEAR + i == GL_OR_REVERSE) continue;
    small_cell(i), glLogicOp(GL_COPY), glColor4fv(orange), card(1), glLogicOp(GL_CLEAR + i);
    glColor4f(1, 1, 0, 0), glRecti(0, 0, 16, 32), glColor4f(0, 0, 1, 1), glRecti(16, 0, 32, 32);
  }
}

/* Mesa's surface has one buffer, so the front is copied into the picture. */
static void draw_buffers(void) {
  static GLubyte front[SIDE * SIDE * 4];
  glPushAttrib(GL_COLOR_BUFFER_BIT | GL_PIXEL_MODE_BIT);
  glDrawBuffer(GL_FRONT), glClear(GL_COLOR_BUFFER_BIT), cell(0), shape(GL_POLYGON);
  GET(GL_DRAW_BUFFER);
  glDrawBuffer(GL_FRONT_LEFT), cell(2), shape(GL_POLYGON);
  glEnable(GL_DEPTH_TEST), glDrawBuffer(GL_NONE), glClear(GL_COLOR_BUFFER_BIT), cell(5), shape(GL_POLYGON);
  glDrawBuffer(GL_FRONT), card(1), glDisable(GL_DEPTH_TEST), glFlush();
  glReadBuffer(GL_FRONT), glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, front);
  glPopAttrib();
  glWindowPos2i(0, 0), glDrawPixels(SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, front);
  /* The layer's own window takes this for the back alone. */
  glDrawBuffer(GL_FRONT_AND_BACK), cell(1), shape(GL_POLYGON);
  ERROR_OF(glDrawBuffer(GL_RIGHT));
  ERROR_OF(glDrawBuffer(GL_FOG));
}

/* Mesa has no accumulation buffer without a window, so it is given the colours that the sums come to. */
static void accumulation(void) {
  glClearAccum(0.5f, -2, 0, 1);
  GET(GL_ACCUM_CLEAR_VALUE);
  ERROR_OF(glAccum(GL_FOG, 1));
  if (ON_MESA) {
    glColor4f(0.7f, 0, 0.3f, 0), glRecti(0, 0, 64, 64);
    glColor4f(0.7f, 0.6f, 0.8f, 0), glRecti(64, 0, 96, 64);
    glColor4f(0.5f, 0.1f, 0.1f, 0), glRecti(0, 64, 96, 96);
    return;
  }
  glEnable(GL_SCISSOR_TEST), glScissor(-5, -5, 101, 101);
  glClearAccum(0.25f, 0, 0, 0), glClear(GL_ACCUM_BUFFER_BIT);
  glClearColor(0, 0, 0, 0), glClear(GL_COLOR_BUFFER_BIT);
  glColor3f(0.2f, 0, 0.4f), glRecti(0, 0, 96, 64), glAccum(GL_ACCUM, 0.5f);
  glScissor(0, 0, 64, 64), glColor3f(0.7f, 0, 0.3f), glRecti(0, 0, 64, 64), glAccum(GL_LOAD, 0.5f);
  glScissor(64, 0, 32, 64), glColor3f(0, 0.6f, 0.4f), glRecti(0, 0, 96, 64), glAccum(GL_ACCUM, 0.5f);
  glScissor(0, 64, 96, 32), glAccum(GL_MULT, 0.8f), glAccum(GL_ADD, 0.05f);
  glScissor(0, 0, 96, 96), glClear(GL_COLOR_BUFFER_BIT), glColorMask(1, 1, 1, 0), glEnable(GL_DEPTH_TEST), glDepthFunc(GL_NEVER);
  glAccum(GL_RETURN, 2);
}
