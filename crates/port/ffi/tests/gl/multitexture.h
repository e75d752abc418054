/* Several texture units, and the combiners. */

static void environment(GLenum name, GLint value) { glTexEnvi(GL_TEXTURE_ENV, name, value); }

/* Draws a card with the same coordinates in all four units. */
static void layered_card(void) {
  int corner, unit;
  glBegin(GL_QUADS);
  for (corner = 0; corner < 4; corner++) {
    int s = corner == 1 || corner == 2, t = corner / 2;
    for (unit = 0; unit < 4; unit++) glMultiTexCoord2i(GL_TEXTURE0 + unit, s, t);
    glVertex2i(s * 32, t * 32);
  }
  glEnd();
}

static void texture_units(void) {
  static const GLint modes[] = {GL_MODULATE, GL_ADD, GL_DECAL, GL_BLEND};
  static const GLshort corners[] = {0, 0, 32, 0, 32, 32, 0, 32}, places[] = {0, 0, 1, 0, 1, 1, 0, 1, 0, 0, 2, 0, 2, 2};
  int unit;
  glColor4f(0.9f, 0.7f, 0.8f, 0.9f);
  for (unit = 0; unit < 4; unit++) {
    glActiveTexture(GL_TEXTURE0 + unit), noisy_texture(GL_RGBA, unit), environment(GL_TEXTURE_ENV_MODE, modes[unit]);
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, unit == 3 ? orange : white);
    glMatrixMode(GL_TEXTURE), glPushMatrix(), glRotatef(unit * 25.f, 0, 0, 1), glMatrixMode(GL_MODELVIEW);
    cell(unit), layered_card();
  }
  /* glTexCoord is unit 0's, whichever is active. The other units keep their last coordinates. */
  glMultiTexCoord4f(GL_TEXTURE3, 0.3f, 0.5f, 0, 2), cell(4), card(1);
  GET(GL_CURRENT_TEXTURE_COORDS);
  GET(GL_TEXTURE_MATRIX);
  GET(GL_TEXTURE_STACK_DEPTH);
  glActiveTexture(GL_TEXTURE1), generate(GL_OBJECT_LINEAR, 1);
  glMatrixMode(GL_TEXTURE), glScalef(0.02f, 1, 1), glMatrixMode(GL_MODELVIEW), cell(5), layered_card();
  glDisable(GL_TEXTURE_2D), cell(6), layered_card();
  glActiveTextureARB(GL_TEXTURE0_ARB), glDisable(GL_TEXTURE_2D), cell(7), layered_card(), glEnable(GL_TEXTURE_2D);
  glEnableClientState(GL_VERTEX_ARRAY), glVertexPointer(2, GL_SHORT, 0, corners);
  for (unit = 0; unit < 4; unit++) {
    glClientActiveTexture(GL_TEXTURE0 + unit), glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glTexCoordPointer(2, GL_SHORT, 0, places + unit * 2), cell(8 + unit), glDrawArrays(GL_QUADS, 0, 4);
  }
  /* A unit whose texture is incomplete is skipped. */
  glActiveTexture(GL_TEXTURE2), glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  cell(12), glBegin(GL_TRIANGLES), glArrayElement(0), glArrayElement(1), glArrayElement(2), glEnd();
  ERROR_OF(glActiveTexture(GL_TEXTURE0 + 999));
  ERROR_OF(glClientActiveTexture(GL_FOG));
}

/* Leaves unit 1 active and combining, with a texture in it and in unit 0. */
static void two_layers(void) {
  glColor4f(0.3f, 0.8f, 0.6f, 0.85f), noisy_texture(GL_RGBA, 0);
  glActiveTexture(GL_TEXTURE1), noisy_texture(GL_RGBA, 3), environment(GL_TEXTURE_ENV_MODE, GL_COMBINE);
  glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, orange);
}

static void combiner_functions(void) {
  static const GLint functions[] = {GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_INTERPOLATE, GL_SUBTRACT, GL_DOT3_RGB, GL_DOT3_RGBA};
  int i;
  two_layers();
  for (i = 0; i < 24; i++) {
    environment(GL_COMBINE_RGB, functions[i % 8]), environment(GL_COMBINE_ALPHA, functions[(i + 1) % 6]);
    environment(GL_RGB_SCALE, 1 << i / 8), glTexEnvf(GL_TEXTURE_ENV, GL_ALPHA_SCALE, i / 8 == 1 ? 4.f : 1.f + i / 16);
    small_cell(i), layered_card();
  }
  /* A result is clamped before the next unit takes it. */
  glActiveTexture(GL_TEXTURE2), noisy_texture(GL_RGBA, 5), glActiveTexture(GL_TEXTURE1);
  for (i = 0; i < 8; i++) environment(GL_COMBINE_RGB, functions[i]), small_cell(24 + i), layered_card();
  ERROR_OF(environment(GL_RGB_SCALE, 3));
  ERROR_OF(environment(GL_COMBINE_ALPHA, GL_DOT3_RGB));
  ERROR_OF(environment(GL_OPERAND0_ALPHA, GL_SRC_COLOR));
}

static void combiner_sources(void) {
  static const GLint sources[] = {GL_TEXTURE, GL_CONSTANT, GL_PRIMARY_COLOR, GL_PREVIOUS, GL_TEXTURE0, GL_TEXTURE2};
  static const GLint formats[] = {GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_INTENSITY, GL_RGB, GL_RGBA};
  int i, argument;
  /* Unit 2 lends its texture to unit 1, and passes the colour on. */
  two_layers(), glActiveTexture(GL_TEXTURE2), noisy_texture(GL_RGBA, 7), environment(GL_TEXTURE_ENV_MODE, GL_COMBINE);
  environment(GL_COMBINE_RGB, GL_REPLACE), environment(GL_SOURCE0_RGB, GL_PREVIOUS);
  environment(GL_COMBINE_ALPHA, GL_REPLACE), environment(GL_SOURCE0_ALPHA, GL_PREVIOUS);
  glActiveTexture(GL_TEXTURE1);
  environment(GL_COMBINE_RGB, GL_ADD), environment(GL_COMBINE_ALPHA, GL_ADD_SIGNED);
  for (i = 0; i < 6; i++) noisy_texture(formats[i], 3), small_cell(32 + i), layered_card();
  environment(GL_COMBINE_RGB, GL_INTERPOLATE), environment(GL_COMBINE_ALPHA, GL_INTERPOLATE);
  for (i = 0; i < 24; i++) {
    for (argument = 0; argument < 3; argument++) {
      environment(GL_SOURCE0_RGB + argument, sources[(i + argument) % 6]);
      environment(GL_SOURCE0_ALPHA + argument, sources[(i + 2 * argument + 1) % 6]);
      environment(GL_OPERAND0_RGB + argument, GL_SRC_COLOR + (i / 6 + argument) % 4);
      environment(GL_OPERAND0_ALPHA + argument, GL_SRC_ALPHA + (i / 6 + argument) % 2);
    }
    small_cell(i), layered_card();
  }
}
