/* glGet, and the attribute groups. */

#include "names.h"

/* Says what the printed values belong to. */
static const char *moment = "at first";

static void print_floats(const char *owner, const char *name) {
  int i;
  for (i = 0; floats[i] != UNWRITTEN; i++) printf("%s%s[%d], %s = %f\n", owner, name, i, moment, floats[i]);
}

/* Prints each name of a table, by a call that takes `name` and fills `floats`. */
#define PRINT_EACH(owner, table, call) \
  do { \
    int row, at; \
    for (row = 0; row < COUNT(table); row++) { \
      GLenum name = table[row].value; \
      for (at = 0; at < COUNT(floats); at++) floats[at] = UNWRITTEN; \
      call, print_floats(owner, table[row].text); \
    } \
  } while (0)

static void print_state(void) {
  GLubyte stipple[128];
  GLint mask;
  PRINT_EACH("", switches, glGetFloatv(name, floats));
  PRINT_EACH("", array_switches, floats[0] = glIsEnabled(name));
  PRINT_EACH("", settings, glGetFloatv(name, floats));
  PRINT_EACH("the texture's ", texture_settings, glGetTexParameterfv(GL_TEXTURE_2D, name, floats));
  PRINT_EACH("the environment's ", environment_settings, glGetTexEnvfv(GL_TEXTURE_ENV, name, floats));
  PRINT_EACH("light 0's ", light_settings, glGetLightfv(GL_LIGHT0, name, floats));
  PRINT_EACH("light 7's ", light_settings, glGetLightfv(GL_LIGHT7, name, floats));
  PRINT_EACH("the back's ", material_settings, glGetMaterialfv(GL_BACK, name, floats));
  PRINT_EACH("t's ", generator_settings, glGetTexGenfv(GL_T, name, floats));
  PRINT_EACH("the colour map's ", map_settings, glGetMapfv(GL_MAP2_COLOR_4, name, floats));
  /* Only a buffer's own bits of a mask are defined. */
  glGetIntegerv(GL_INDEX_WRITEMASK, &mask), printf("INDEX_WRITEMASK, %s = %d\n", moment, mask & 255);
  glGetIntegerv(GL_STENCIL_VALUE_MASK, &mask), printf("STENCIL_VALUE_MASK, %s = %d\n", moment, mask & 255);
  glGetIntegerv(GL_STENCIL_WRITEMASK, &mask), printf("STENCIL_WRITEMASK, %s = %d\n", moment, mask & 255);
  glGetClipPlane(GL_CLIP_PLANE1, doubles), printf("the clip plane, %s = %f\n", moment, doubles[0]);
  glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT), glPixelStorei(GL_PACK_ROW_LENGTH, 0), glPixelStorei(GL_PACK_SKIP_ROWS, 0);
  glGetPolygonStipple(stipple), glPopClientAttrib(), printf("the stipple, %s = %d\n", moment, stipple[9]);
}

/* Prints the first value of a name as each of the other types. Colours span the integers, so large ones are scaled back. */
static void print_converted(struct name name) {
  GLboolean truths[16];
  glGetBooleanv(name.value, truths), glGetIntegerv(name.value, ints), glGetDoublev(name.value, doubles);
  /* Mesa scales a matrix as if it were a colour. */
  if (ON_MESA && strstr(name.text, "_MATRIX")) ints[0] = (GLint)(doubles[0] + 0.5);
  printf("%s as a boolean, %s = %d\n", name.text, moment, truths[0]);
  printf("%s as an integer, %s = %f\n", name.text, moment, ints[0] > 1 << 24 ? ints[0] / 2147483647.0 : ints[0]);
  printf("%s as a double, %s = %f\n", name.text, moment, doubles[0]);
}

static void initial_state(void) {
  int i;
  print_state();
  for (i = 0; i < COUNT(switches); i++) note(switches[i].text, glIsEnabled(switches[i].value));
  for (i = 0; i < COUNT(array_switches); i++) print_converted(array_switches[i]);
  for (i = 0; i < COUNT(settings); i++) print_converted(settings[i]);
  for (i = 0; i < COUNT(limits); i++) {
    floats[0] = -1, glGetFloatv(limits[i].name.value, floats);
    printf("%s is enough = %d\n", limits[i].name.text, floats[0] >= limits[i].least);
  }
  ERROR_OF(glGetIntegerv(GL_COMPRESSED_TEXTURE_FORMATS, ints));
  ERROR_OF(glGetIntegerv(GL_TRIANGLES, ints));
  card(1);
}

static void change_server_state(void) {
  static const GLdouble plane[] = {1, 2, 3, 4};
  static const GLenum hints[] = {GL_FOG_HINT, GL_GENERATE_MIPMAP_HINT, GL_LINE_SMOOTH_HINT, GL_PERSPECTIVE_CORRECTION_HINT,
                                 GL_POINT_SMOOTH_HINT, GL_POLYGON_SMOOTH_HINT, GL_TEXTURE_COMPRESSION_HINT};
  int i;
  glColor4fv(orange), glSecondaryColor3fv(orange), glNormal3f(0.6f, 0.8f, 0), glTexCoord4fv(orange), glFogCoordf(3), glIndexi(5);
  glEdgeFlag(0), glRasterPos3f(0, 0, -0.75f);
  glPointSize(2.75f), glPointParameterf(GL_POINT_SIZE_MIN, 2), glPointParameterf(GL_POINT_FADE_THRESHOLD_SIZE, 3);
  glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, orange), glLineWidth(2), glLineStipple(3, 0x1234);
  glCullFace(GL_FRONT), glFrontFace(GL_CW), glPolygonMode(GL_BACK, GL_LINE), glPolygonOffset(1, 2), glPolygonStipple(noise());
  glPixelZoom(2, 3), glPixelTransferf(GL_RED_BIAS, 0.25f), glPixelTransferf(GL_DEPTH_SCALE, 2), glPixelTransferi(GL_INDEX_SHIFT, 1);
  glPixelTransferi(GL_MAP_STENCIL, 1);
  glShadeModel(GL_FLAT), glLightfv(GL_LIGHT7, GL_POSITION, orange), glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 20);
  glMaterialf(GL_BACK, GL_SHININESS, 9), glColorMaterial(GL_FRONT, GL_SPECULAR), glLightModelfv(GL_LIGHT_MODEL_AMBIENT, orange);
  glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1), glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR);
  glFogfv(GL_FOG_COLOR, orange), glFogi(GL_FOG_MODE, GL_LINEAR), glFogf(GL_FOG_END, 7), glFogf(GL_FOG_INDEX, 2);
  glDepthFunc(GL_EQUAL), glDepthMask(0), glClearDepth(0.25), glClearAccum(0.25f, 0, 0, 1);
  glStencilFunc(GL_LESS, 3, 0x7f), glStencilOp(GL_INCR, GL_DECR, GL_INVERT), glStencilMask(0x3f), glClearStencil(4);
  glViewport(1, 2, 30, 40), glDepthRange(0.25, 0.75), glScissor(4, 3, 20, 10), glClipPlane(GL_CLIP_PLANE1, plane), glMatrixMode(GL_TEXTURE);
  glAlphaFunc(GL_LESS, 0.25f), glBlendFuncSeparate(GL_DST_COLOR, GL_ONE, GL_ZERO, GL_SRC_ALPHA), glBlendEquation(GL_MAX);
  glBlendColor(0.25f, 0, 1, 0), glLogicOp(GL_INVERT), glColorMask(0, 1, 0, 1), glClearColor(0.75f, 0, 0, 1), glClearIndex(2), glIndexMask(7);
  glMapGrid1f(4, 2, 3), glMapGrid2f(5, 1, 2, 6, 3, 4), glListBase(9), glSampleCoverage(0.25f, GL_TRUE);
  parameter(GL_TEXTURE_WRAP_S, GL_CLAMP), parameter(GL_TEXTURE_MAX_LEVEL, 3), glBindTexture(GL_TEXTURE_1D, 40);
  environment(GL_TEXTURE_ENV_MODE, GL_COMBINE), environment(GL_OPERAND2_RGB, GL_SRC_COLOR), environment(GL_RGB_SCALE, 2);
  glTexGeni(GL_T, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP), glTexGendv(GL_T, GL_EYE_PLANE, plane);
  for (i = 0; i < COUNT(hints); i++) glHint(hints[i], GL_NICEST);
  for (i = 0; i < COUNT(switches); i++) (glIsEnabled(switches[i].value) ? glDisable : glEnable)(switches[i].value);
}

static void change_client_state(void) {
  int i;
  glPixelStorei(GL_PACK_ROW_LENGTH, 3), glPixelStorei(GL_UNPACK_SKIP_IMAGES, 2), glPixelStorei(GL_UNPACK_LSB_FIRST, 1);
  glClientActiveTexture(GL_TEXTURE2), glBindBuffer(GL_ARRAY_BUFFER, 7), glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 8);
  glVertexPointer(2, GL_SHORT, 8, NULL), glNormalPointer(GL_BYTE, 4, NULL), glColorPointer(3, GL_INT, 16, NULL);
  glTexCoordPointer(1, GL_DOUBLE, 24, NULL), glIndexPointer(GL_SHORT, 2, NULL), glEdgeFlagPointer(3, NULL);
  glSecondaryColorPointer(3, GL_SHORT, 6, NULL), glFogCoordPointer(GL_DOUBLE, 8, NULL);
  for (i = 0; i < COUNT(array_switches); i++) glEnableClientState(array_switches[i].value);
}

static void changed_state(void) {
  GLuint list = glGenLists(1);
  int i;
  card(1), glNewList(list, GL_COMPILE), change_server_state(), glEndList();
  moment = "after compiling", print_state();
  glCallList(list), change_client_state();
  /* Mesa garbles this call in a list. */
  if (ON_MESA) glClearIndex(2);
  moment = "after changes", print_state();
  for (i = 0; i < COUNT(settings); i++) print_converted(settings[i]);
}

/* Restores what Mesa's glPopAttrib leaves out of a group. */
static void finish_mesas_pop(GLenum group) {
  int light;
  if (group == GL_ENABLE_BIT) for (light = 0; light < 8; light++) glDisable(GL_LIGHT0 + light);
  if (group == GL_ENABLE_BIT || group == GL_FOG_BIT) glDisable(GL_COLOR_SUM);
  if (group == GL_HINT_BIT) glHint(GL_GENERATE_MIPMAP_HINT, GL_DONT_CARE);
}

/* Each group gets a new context, since Mesa loses track of changes under nested pushes. */
static void attribute_groups(void) {
  int i;
  for (i = 0; i < COUNT(groups); i++) {
    start(), glPushAttrib(groups[i].value), change_server_state(), glPopAttrib();
    if (ON_MESA) finish_mesas_pop(groups[i].value);
    moment = groups[i].text, print_state(), NOTE(glGetError());
  }
  for (i = 0; i < 2; i++) {
    start(), glPushClientAttrib(1 << i), change_client_state(), glPopClientAttrib();
    moment = i ? "CLIENT_VERTEX_ARRAY_BIT" : "CLIENT_PIXEL_STORE_BIT", print_state(), NOTE(glGetError());
  }
  start(), card(1);
}
