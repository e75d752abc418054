/* Texture targets, wrapping and levels of detail. */

static void parameter(GLenum name, GLint value) { glTexParameteri(GL_TEXTURE_2D, name, value); }

static void bind_new(GLenum target) {
  GLuint name;
  glGenTextures(1, &name), glBindTexture(target, name), glEnable(target), glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

static void print_level(GLenum target, GLint level) {
  static const GLenum names[] = {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH, GL_TEXTURE_BORDER};
  int i;
  for (i = 0; i < COUNT(names); i++) {
    glGetTexLevelParameteriv(target, level, names[i], ints);
    printf("%#x of level %d of %#x = %d\n", names[i], level, target, ints[0]);
  }
}

static void textures_1d(void) {
  GLubyte read[8 * 4];
  cell(0), shape(GL_POLYGON), glColor3fv(white);
  bind_new(GL_TEXTURE_1D), glTexImage1D(GL_TEXTURE_1D, 0, GL_RGB, 8, 0, GL_RGB, GL_UNSIGNED_BYTE, noise()), cell(1), card(2);
  glTexSubImage1D(GL_TEXTURE_1D, 0, 2, 3, GL_LUMINANCE, GL_UNSIGNED_BYTE, noise() + 9), cell(2), card(1);
  glGetTexImage(GL_TEXTURE_1D, 0, GL_RGBA, GL_UNSIGNED_BYTE, read), NOTE(read[9]), NOTE(read[30]);
  /* There is no t, so its border never shows. */
  glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER), cell(3), card(2);
  glCopyTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA, 0, 16, 32, 0), cell(4), card(1);
  glCopyTexSubImage1D(GL_TEXTURE_1D, 0, 4, 32, 5, 16), cell(5), card(1), print_level(GL_TEXTURE_1D, 0);
  /* More dimensions win, and a name keeps its target. */
  noisy_texture(GL_RGB, 0), cell(6), card(1), glDisable(GL_TEXTURE_2D), cell(7), card(1);
  glGetIntegerv(GL_TEXTURE_BINDING_1D, ints), ERROR_OF(glBindTexture(GL_TEXTURE_2D, ints[0]));
}

static void textures_3d(void) {
  static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT, GL_CLAMP_TO_BORDER};
  GLubyte read[4 * 4 * 4 * 4];
  int i;
  cell(0), shape(GL_POLYGON), glColor3fv(white), noisy_texture(GL_RGB, 0);
  glMatrixMode(GL_TEXTURE), glRotatef(-50, 0.2f, 1, 0), glMatrixMode(GL_MODELVIEW);
  bind_new(GL_TEXTURE_3D), glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA, 4, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise());
  for (i = 0; i < 4; i++) glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_R, wraps[i]), cell(1 + i), card(2);
  glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, 5), glPixelStorei(GL_UNPACK_SKIP_IMAGES, 1);
  glTexSubImage3D(GL_TEXTURE_3D, 0, 1, 0, 1, 3, 3, 2, GL_RGB, GL_UNSIGNED_BYTE, noise()), cell(5), card(1);
  glGetTexImage(GL_TEXTURE_3D, 0, GL_RGBA, GL_UNSIGNED_BYTE, read), NOTE(read[70]), NOTE(read[150]), NOTE(read[250]);
  glCopyTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 1, 14, 14, 4, 4), cell(6), card(1), print_level(GL_TEXTURE_3D, 0);
}

static void cube_maps(void) {
  GLubyte read[2 * 2 * 4];
  int face;
  shape(GL_POLYGON), glColor3fv(white), noisy_texture(GL_RGB, 0), bind_new(GL_TEXTURE_CUBE_MAP);
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  /* ES filters across the edges of faces and OpenGL 1.3 does not, so nothing is filtered here. */
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  for (face = 0; face < 6; face++)
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGB, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise() + face * 20);
  glGetTexImage(GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, 0, GL_RGBA, GL_UNSIGNED_BYTE, read), NOTE(read[5]);
  glEnable(GL_NORMALIZE), pane(1, 2), generate(GL_REFLECTION_MAP, 3), ball();
  glTexSubImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_Z, 0, 1, 0, 1, 2, GL_RGBA, GL_UNSIGNED_BYTE, noise() + 500);
  glCopyTexSubImage2D(GL_TEXTURE_CUBE_MAP_NEGATIVE_X, 0, 0, 0, 16, 16, 2, 2);
  pane(2, 2), generate(GL_NORMAL_MAP, 3), ball(), print_level(GL_TEXTURE_CUBE_MAP_NEGATIVE_Z, 0);
  ERROR_OF(glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X, 0, GL_RGB, 2, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise()));
  ERROR_OF(glTexImage2D(GL_TEXTURE_CUBE_MAP, 0, GL_RGB, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise()));
}

static void wrapping(void) {
  static const GLint wraps[] = {GL_CLAMP, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_MIRRORED_REPEAT};
  int i;
  glMatrixMode(GL_TEXTURE), glTranslatef(-0.5f, -0.5f, 0), glMatrixMode(GL_MODELVIEW);
  for (i = 0; i < 15; i++) {
    /* The border colour has the texture's base format. */
    noisy_texture(i < 12 ? GL_RGBA : i == 12 ? GL_LUMINANCE : i == 13 ? GL_ALPHA : GL_RGB, 0);
    if (i >= 4) glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, orange);
    if (i / 4 == 2) parameter(GL_TEXTURE_MAG_FILTER, GL_NEAREST), parameter(GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    parameter(GL_TEXTURE_WRAP_S, wraps[i < 12 ? i % 4 : 2]), parameter(GL_TEXTURE_WRAP_T, wraps[(i + i / 4) % 4]);
    cell(i), card(2);
  }
}

/* Mesa drops a border's texels, as most drivers did, so only the inside is sampled. */
static void texture_borders(void) {
  new_texture(GL_NEAREST), parameter(GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 6, 10, 1, GL_RGB, GL_UNSIGNED_BYTE, noise()), cell(0), card(1);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 1, 2, 3, GL_RGB, GL_UNSIGNED_BYTE, noise() + 99), cell(1), card(1);
  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 3, 3, 18, 18, 1), cell(2), card(1);
  ERROR_OF(glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 8, 8, 2, GL_RGB, GL_UNSIGNED_BYTE, noise()));
}

/* Binds a texture of 32 by 32 that has the levels from `first` to `last`, each of one colour. */
static void coloured_levels(int first, int last) {
  GLubyte texels[32 * 32][4];
  int level, i;
  new_texture(GL_LINEAR_MIPMAP_LINEAR);
  for (level = first; level <= last; level++) {
    for (i = 0; i < 32 * 32 * 4; i++) texels[i / 4][i % 4] = (level + 1) >> i % 4 & 1 ? 220 : 120;
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGB, 32 >> level, 32 >> level, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
  }
}

static void levels_of_detail(void) {
  coloured_levels(0, 2), cell(0), card(2), parameter(GL_TEXTURE_MAX_LEVEL, 2), cell(1), card(2), cell(2), card(16);
  coloured_levels(2, 5), parameter(GL_TEXTURE_BASE_LEVEL, 2), cell(3), card(1), cell(4), card(8);
  parameter(GL_TEXTURE_MIN_FILTER, GL_LINEAR), cell(5), card(8);
  coloured_levels(0, 5), glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MIN_LOD, 1.5f), cell(6), card(1);
  parameter(GL_TEXTURE_MAX_LOD, 3), cell(7), card(32);
  coloured_levels(0, 5), glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, 2), cell(8), card(2);
  glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -1), cell(9), card(2);
  /* Clamping does not change which level is chosen. */
  parameter(GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE), parameter(GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE), cell(10), card(4);
  ERROR_OF(parameter(GL_TEXTURE_BASE_LEVEL, -1));
}

static void anisotropy(void) {
  int i;
  for (i = 0; i < 4; i++) {
    coloured_levels(0, 5), parameter(GL_TEXTURE_MAX_ANISOTROPY_EXT, 1 << i);
    ASK(floats, glGetTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, floats));
    cell(4 * i), glScalef(4, 0.5f, 1), card(4);
  }
  GET(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT);
  ERROR_OF(parameter(GL_TEXTURE_MAX_ANISOTROPY_EXT, 0));
}

static void generated_mipmaps(void) {
  cell(0), shape(GL_POLYGON), glColor3fv(white), new_texture(GL_NEAREST_MIPMAP_NEAREST), parameter(GL_GENERATE_MIPMAP, GL_TRUE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 32, 32, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise()), cell(1), card(2), cell(2), card(8);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 16, 16, GL_RED, GL_UNSIGNED_BYTE, noise()), cell(3), card(4);
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, 32, 32), cell(4), card(2);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE_ALPHA, 32, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise()), cell(5), card(2);
  print_level(GL_TEXTURE_2D, 4);
}

static void copied_formats(void) {
  static const GLenum formats[] = {GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY, GL_RGB8};
  GLubyte read[32 * 32 * 4];
  int i;
  cell(0), shape(GL_POLYGON), glColor3fv(white), new_texture(GL_NEAREST);
  for (i = 0; i < 5; i++) {
    glCopyTexImage2D(GL_TEXTURE_2D, 0, formats[i], 0, 0, 32, 32, 0), cell(1 + i), card(1);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 12, 12, 16, 16), cell(6 + i), card(1);
    ASK(ints, glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, ints));
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, read), NOTE(read[4092] / 16), NOTE(read[4093] / 16), NOTE(read[4095] / 16);
  }
}

static void texture_objects(void) {
  static const GLclampf priority = 0.25f;
  GLboolean resident;
  GLuint name;
  glTexImage2D(GL_PROXY_TEXTURE_2D, 0, GL_RGBA8, 256, 64, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL), print_level(GL_PROXY_TEXTURE_2D, 0);
  ASK(ints, glGetTexLevelParameteriv(GL_PROXY_TEXTURE_2D, 0, GL_TEXTURE_ALPHA_SIZE, ints));
  ERROR_OF(glTexImage2D(GL_PROXY_TEXTURE_2D, 0, GL_RGBA8, 1 << 20, 64, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL));
  print_level(GL_PROXY_TEXTURE_2D, 0), print_level(GL_TEXTURE_2D, 0);
  glTexImage1D(GL_PROXY_TEXTURE_1D, 1, GL_RGB, 16, 0, GL_RGB, GL_UNSIGNED_BYTE, NULL), print_level(GL_PROXY_TEXTURE_1D, 1);
  glTexImage3D(GL_PROXY_TEXTURE_3D, 0, GL_RGB, 8, 4, 2, 0, GL_RGB, GL_UNSIGNED_BYTE, NULL), print_level(GL_PROXY_TEXTURE_3D, 0);
  glTexImage2D(GL_PROXY_TEXTURE_CUBE_MAP, 0, GL_RGB, 8, 8, 0, GL_RGB, GL_UNSIGNED_BYTE, NULL), print_level(GL_PROXY_TEXTURE_CUBE_MAP, 0);
  glGenTextures(1, &name), NOTE(glIsTexture(name)), glBindTexture(GL_TEXTURE_2D, name), NOTE(glIsTexture(name));
  glPrioritizeTextures(1, &name, &priority), NOTE(glAreTexturesResident(1, &name, &resident));
  ASK(floats, glGetTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_PRIORITY, floats));
  /* Deleting a texture unbinds it from every unit. */
  glActiveTexture(GL_TEXTURE1), glDeleteTextures(1, &name), glActiveTexture(GL_TEXTURE0);
  GET(GL_TEXTURE_BINDING_2D);
  /* A GL may store a generic compressed format as it likes. Plain white survives any compression. */
  new_texture(GL_LINEAR), glTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB, 1, 1, 0, GL_RGBA, GL_FLOAT, white), card(1);
}
