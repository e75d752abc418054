/* The raster position, and rectangles of pixels on their way in and out. */

static void print_raster(void) {
  GET(GL_CURRENT_RASTER_POSITION);
  GET(GL_CURRENT_RASTER_POSITION_VALID);
  GET(GL_CURRENT_RASTER_COLOR);
  GET(GL_CURRENT_RASTER_TEXTURE_COORDS);
}

/* Without the flush, Mesa draws the bitmap later, in whatever state it has by then. */
static void stamp(void) { glBitmap(21, 20, 0, 0, 0, 0, noise()), glFlush(); }
static void tile(GLenum format, GLenum type) { glDrawPixels(16, 16, format, type, noise()); }
static void at_small_cell(int index) { glWindowPos2i(index % 8 * 16, index / 8 * 16); }

static void raster_positions(void) {
  glMatrixMode(GL_TEXTURE), glTranslatef(1, 2, 3), glTexCoord2f(0.25f, 0.5f);
  camera(), glDepthRange(0.2, 0.8), glColor4fv(orange), glRasterPos3f(-1, 0.5f, 0), glColor3f(0, 1, 0), stamp(), print_raster();
  /* The distance may be taken along the line of sight, so it is only certain there. */
  glRasterPos3i(0, 0, 0);
  GET(GL_CURRENT_RASTER_DISTANCE);
  glEnable(GL_LIGHTING), glEnable(GL_LIGHT0), glRasterPos4d(2, -2, 0, 2), stamp(), print_raster();
  /* A window position is neither lit nor clipped. */
  glWindowPos3f(-6, 100, 0.5f), stamp();
  GET(GL_CURRENT_RASTER_POSITION);
  GET(GL_CURRENT_RASTER_COLOR);
  /* A position out of view draws nothing, and does not move. */
  glRasterPos2i(-40, 0), glBitmap(0, 0, 0, 0, 60, 0, NULL), stamp(), tile(GL_RGB, GL_UNSIGNED_BYTE);
  GET(GL_CURRENT_RASTER_POSITION_VALID);
  /* The viewport does not clip a bitmap. */
  glDisable(GL_LIGHTING), pane(15, 8), glRasterPos2s(0, 0), glBitmap(0, 0, 0, 0, -30, -20, NULL), stamp();
}

static void bitmaps(void) {
  GLuint font = glGenLists(2);
  int i;
  for (i = 0; i < 2; i++) glNewList(font + i, GL_COMPILE), glBitmap(13, 17, 1.5f, -2, 14.6f, 0.7f, noise() + i * 99), glEndList();
  glRasterPos2f(3.2f, 1.3f), glListBase(font), glCallLists(7, GL_UNSIGNED_BYTE, "\0\1\1\0\1\0\0"), print_raster();
  glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1), glRasterPos2i(2, 32), stamp();
  glPixelStorei(GL_UNPACK_LSB_FIRST, 1), glRasterPos2i(26, 32), stamp();
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 43), glPixelStorei(GL_UNPACK_SKIP_PIXELS, 11), glPixelStorei(GL_UNPACK_SKIP_ROWS, 3);
  glRasterPos2i(50, 32), stamp();
  /* A list keeps the bits as they were unpacked when it was compiled. */
  glRasterPos2i(74, 32), glCallList(font), glPopClientAttrib();
  glPixelZoom(2, 2), glPolygonMode(GL_FRONT_AND_BACK, GL_LINE), glEnable(GL_CULL_FACE), glCullFace(GL_FRONT_AND_BACK);
  glRasterPos2i(98, 32), stamp(), glPolygonMode(GL_FRONT_AND_BACK, GL_FILL), glDisable(GL_CULL_FACE);
  /* A bitmap's fragments are tested, blended and textured like any others. */
  glEnable(GL_DEPTH_TEST), glRecti(0, 64, 12, 96), glColor4fv(orange), glRasterPos3f(2, 66, -0.5f), stamp();
  glEnable(GL_BLEND), glBlendFunc(GL_SRC_ALPHA, GL_ONE), glRasterPos2i(26, 66), stamp(), glDisable(GL_BLEND);
  noisy_texture(GL_RGB, 1), glTexCoord2f(0.4f, 0.6f), glRasterPos2i(50, 66), stamp();
  ERROR_OF(glBitmap(-1, 1, 0, 0, 0, 0, noise()));
}

static void drawn_pixels(void) {
  static const GLenum formats[] = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_RGB, GL_BGR, GL_RGBA, GL_BGRA, GL_LUMINANCE, GL_LUMINANCE_ALPHA};
  GLuint list = glGenLists(1);
  int i;
  for (i = 0; i < 10; i++) at_small_cell(i), tile(formats[i], GL_UNSIGNED_BYTE);
  glNewList(list, GL_COMPILE), tile(GL_RGBA, GL_UNSIGNED_BYTE), glEndList();
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 19), glPixelStorei(GL_UNPACK_SKIP_PIXELS, 2), glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
  at_small_cell(10), tile(GL_RGB, GL_UNSIGNED_BYTE);
  glEnable(GL_BLEND), glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA), at_small_cell(11), glCallList(list), glDisable(GL_BLEND);
  glEnable(GL_ALPHA_TEST), glAlphaFunc(GL_LESS, 0.5f), at_small_cell(12), glCallList(list), glDisable(GL_ALPHA_TEST);
  glEnable(GL_DEPTH_TEST), glRecti(80, 16, 88, 32), glRasterPos3f(80, 16, -0.5f), glCallList(list), glDisable(GL_DEPTH_TEST);
  glPixelZoom(3, 2), glRasterPos2i(0, 40), glCallList(list);
  glPixelZoom(-2, -1), glRasterPos2i(90, 60), glCallList(list);
  glPixelZoom(1.4f, 0.6f), glRasterPos2i(100, 40), glCallList(list);
  glPixelZoom(2, 2), glWindowPos2i(-10, 110), glCallList(list);
  ERROR_OF(tile(GL_RGBA, GL_UNSIGNED_SHORT_5_6_5));
  ERROR_OF(tile(GL_RGBA, GL_BITMAP));
}

static void depth_and_stencil_pixels(void) {
  GLushort ramp[32 * 32];
  GLubyte bytes[16 * 16];
  int i;
  for (i = 0; i < 32 * 32; i++) ramp[i] = (GLushort)(i % 32 * 1500 + i / 32 * 500 + 7);
  glEnable(GL_DEPTH_TEST), glColor4fv(orange), glRasterPos2i(0, 0), glDrawPixels(32, 32, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, ramp);
  glRasterPos2i(32, 0), glCopyPixels(0, 0, 32, 32, GL_DEPTH);
  /* Mesa does not transfer the depths and stencil values that it draws. */
  if (ON_MESA) for (i = 0; i < 32 * 32; i++) ramp[i] = (GLushort)(ramp[i] * 0.5 + 0.3 * 65535);
  else glPixelTransferf(GL_DEPTH_SCALE, 0.5f), glPixelTransferf(GL_DEPTH_BIAS, 0.3f);
  glRasterPos2i(64, 0), glDrawPixels(32, 32, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, ramp);
  glPixelTransferf(GL_DEPTH_SCALE, 0.25f), glPixelTransferf(GL_DEPTH_BIAS, 0.5f);
  ASK(floats, glReadPixels(5, 6, 2, 2, GL_DEPTH_COMPONENT, GL_FLOAT, floats));
  glPixelTransferf(GL_DEPTH_SCALE, 1), glPixelTransferf(GL_DEPTH_BIAS, 0), glColor3f(0, 1, 0), glRecti(0, 0, 96, 32);
  glRasterPos2i(0, 40), tile(GL_STENCIL_INDEX, GL_UNSIGNED_BYTE);
  glRasterPos2i(16, 40), glCopyPixels(0, 40, 16, 16, GL_STENCIL);
  for (i = 0; i < 16 * 16; i++) bytes[i] = ON_MESA ? noise()[i] * 2 + 35 : noise()[i];
  if (!ON_MESA) glPixelTransferi(GL_INDEX_SHIFT, 1), glPixelTransferi(GL_INDEX_OFFSET, 35);
  glStencilMask(0xf0), glPixelZoom(2, 2), glRasterPos2i(32, 40), glDrawPixels(16, 16, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, bytes);
  glPixelTransferi(GL_INDEX_SHIFT, 0), glPixelTransferi(GL_INDEX_OFFSET, 0);
  glEnable(GL_STENCIL_TEST), glStencilFunc(GL_LESS, 100, 255), glRecti(0, 40, 64, 72), glDisable(GL_STENCIL_TEST);
  ASK(ints, glReadPixels(30, 41, 4, 2, GL_STENCIL_INDEX, GL_INT, ints));
  glReadPixels(3, 44, 4, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, bytes), NOTE(bytes[0]), NOTE(bytes[3]);
  pane(3, 2), ball();
  ASK(floats, glReadPixels(90, 96, 3, 2, GL_DEPTH_COMPONENT, GL_FLOAT, floats));
  glReadPixels(96, 96, 1, 1, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, ramp), NOTE(ramp[0] / 65535.0);
  glReadPixels(96, 96, 1, 1, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, ints), NOTE((GLuint)ints[0] / 4294967295.0);
}

static void copied_pixels(void) {
  shape(GL_POLYGON), glRasterPos2i(32, 0), glCopyPixels(0, 0, 32, 32, GL_COLOR);
  /* The source is read before the copy overlaps it. */
  glRasterPos2i(42, 6), glCopyPixels(32, 0, 32, 32, GL_COLOR);
  glPixelZoom(2, -1), glRasterPos2i(0, 72), glCopyPixels(0, 0, 32, 32, GL_COLOR), glPixelZoom(1, 1);
  glPixelTransferf(GL_RED_SCALE, -1), glPixelTransferf(GL_RED_BIAS, 1), glRasterPos2i(80, 40), glCopyPixels(0, 0, 32, 32, GL_COLOR);
  glEnable(GL_BLEND), glBlendFunc(GL_ONE, GL_ONE), glRasterPos2i(0, 80), glCopyPixels(0, 0, 64, 32, GL_COLOR);
  ERROR_OF(glCopyPixels(0, 0, 1, 1, GL_RGB));
}

/* Sends an image by each road that transfers pixels, and shows the results in a row. */
static void transfer_row(int row) {
  GLubyte read[16 * 16 * 4];
  at_small_cell(row * 8), tile(GL_RGBA, GL_UNSIGNED_BYTE);
  glReadPixels(0, 0, 16, 16, GL_RGBA, GL_UNSIGNED_BYTE, read);
  noisy_texture(GL_RGBA, 0), small_cell(row * 8 + 1), card(1);
  /* Mesa garbles a copy that it has to transfer. */
  if (ON_MESA) glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 16, 16, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise());
  else glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, 16, 16, 0);
  small_cell(row * 8 + 2), card(1), glDisable(GL_TEXTURE_2D);
  at_small_cell(row * 8 + 3), glDrawPixels(16, 16, GL_RGBA, GL_UNSIGNED_BYTE, read);
}

static void pixel_transfer(void) {
  static const GLfloat falling[] = {1, 0.8f, 0.3f, 0};
  static const GLushort peak[] = {0, 65535, 30000, 0};
  static const GLuint rising[] = {0x40000000, 0xffffffff};
  int i;
  transfer_row(0);
  glPixelTransferf(GL_RED_SCALE, 0.5f), glPixelTransferf(GL_GREEN_BIAS, 0.3f), glPixelTransferi(GL_BLUE_SCALE, 2);
  glPixelTransferf(GL_ALPHA_BIAS, -0.2f), transfer_row(1);
  for (i = 0; i < 8; i += 4) {
    glPixelMapfv(GL_PIXEL_MAP_I_TO_R + i, 4, falling), glPixelMapusv(GL_PIXEL_MAP_I_TO_G + i, 4, peak);
    glPixelMapuiv(GL_PIXEL_MAP_I_TO_B + i, 2, rising), glPixelMapfv(GL_PIXEL_MAP_I_TO_A + i, 2, falling);
  }
  /* Mesa ignores the alignment of an image of one bit a pixel. */
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1), at_small_cell(24), tile(GL_COLOR_INDEX, GL_UNSIGNED_BYTE), at_small_cell(25), tile(GL_COLOR_INDEX, GL_BITMAP);
  glPixelTransferi(GL_INDEX_SHIFT, -2), glPixelTransferi(GL_INDEX_OFFSET, 1);
  new_texture(GL_LINEAR), glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 4, 4, 0, GL_COLOR_INDEX, GL_UNSIGNED_BYTE, noise());
  small_cell(26), card(1), glDisable(GL_TEXTURE_2D);
  glPixelTransferi(GL_MAP_COLOR, GL_TRUE), noisy_texture(GL_RGBA, 0), small_cell(16), card(1);
  ASK(floats, glGetPixelMapfv(GL_PIXEL_MAP_G_TO_G, floats));
  GET(GL_PIXEL_MAP_B_TO_B_SIZE);
  ERROR_OF(glPixelMapfv(GL_PIXEL_MAP_I_TO_R, 3, falling));
}

static const GLenum layouts[][2] = {
  {GL_RGB, GL_UNSIGNED_BYTE_3_3_2}, {GL_RGB, GL_UNSIGNED_BYTE_2_3_3_REV}, {GL_RGB, GL_UNSIGNED_SHORT_5_6_5},
  {GL_RGB, GL_UNSIGNED_SHORT_5_6_5_REV}, {GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4}, {GL_BGRA, GL_UNSIGNED_SHORT_4_4_4_4_REV},
  {GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1}, {GL_BGRA, GL_UNSIGNED_SHORT_1_5_5_5_REV}, {GL_BGRA, GL_UNSIGNED_INT_8_8_8_8},
  {GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV}, {GL_RGBA, GL_UNSIGNED_INT_10_10_10_2}, {GL_BGRA, GL_UNSIGNED_INT_2_10_10_10_REV},
  {GL_RGB, GL_BYTE}, {GL_BGR, GL_UNSIGNED_SHORT}, {GL_RGBA, GL_SHORT}, {GL_BGRA, GL_UNSIGNED_INT}, {GL_RGB, GL_INT}};

static void unpacked_types(void) {
  int i;
  new_texture(GL_NEAREST), glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  for (i = 0; i < 2 * COUNT(layouts); i++) {
    glPixelStorei(GL_UNPACK_SWAP_BYTES, i % 2);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 3, 4, 0, layouts[i / 2][0], layouts[i / 2][1], noise()), small_cell(i), card(1);
  }
}

/* Reads a picture in each layout and draws it back. The colours are those that every layout can hold. */
static void packed_types(void) {
  static GLuint read[16 * 16 * 4];
  int i;
  for (i = 0; i < 16; i++) glColor4i(i & 1 ? 0x7fffffff : 0, i & 2 ? 0x7fffffff : 0, i & 4 ? 0x7fffffff : 0, i & 8 ? 0x7fffffff : 0), glRecti(i, 0, i + 1, 16);
  for (i = 0; i < 2 * COUNT(layouts); i++) {
    glPixelStorei(GL_PACK_SWAP_BYTES, i % 2), glPixelStorei(GL_UNPACK_SWAP_BYTES, i % 2);
    glReadPixels(0, 0, 15, 16, layouts[i / 2][0], layouts[i / 2][1], read);
    at_small_cell(1 + i), glDrawPixels(15, 16, layouts[i / 2][0], layouts[i / 2][1], read);
  }
  glPixelStorei(GL_PACK_SWAP_BYTES, 0);
  ASK(floats, glReadPixels(100, 100, 1, 1, GL_LUMINANCE_ALPHA, GL_FLOAT, floats));
  memset(read, 0, sizeof read), glPixelStorei(GL_PACK_ROW_LENGTH, 5), glPixelStorei(GL_PACK_SKIP_PIXELS, 1), glPixelStorei(GL_PACK_SKIP_ROWS, 1);
  glReadPixels(1, 0, 3, 2, GL_RGB, GL_UNSIGNED_BYTE, read);
  for (i = 0; i < 12; i++) NOTE(read[i]);
}
