/* What the scenes share. Each starts in GL's default state, with one unit to a pixel. */

/* Replaces the context by a new one, with a cleared picture. */
static void start(void) {
  if (!open_context()) fputs("There is no context.\n", stderr), exit(1);
  glPushAttrib(GL_ALL_ATTRIB_BITS), glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
  glMatrixMode(GL_PROJECTION), gluOrtho2D(0, SIDE, 0, SIDE), glMatrixMode(GL_MODELVIEW);
  glClearColor(0.1f, 0.2f, 0.3f, 0.4f);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

static const GLfloat orange[] = {1, 0.5f, 0.1f, 0.7f}, white[] = {1, 1, 1, 1};

/* Moves to one of sixteen cells of 32 pixels. */
static void cell(int index) { glLoadIdentity(), glTranslatef(index % 4 * 32.f, index / 4 * 32.f, 0); }

static void card(float repeats) {
  glBegin(GL_QUADS);
  glTexCoord2f(0, 0), glVertex2i(0, 0), glTexCoord2f(repeats, 0), glVertex2s(32, 0);
  glTexCoord2d(repeats, repeats), glVertex2d(32, 32), glTexCoord2f(0, repeats), glVertex4f(0, 32, 0, 1);
  glEnd();
}

static void shape(GLenum mode) {
  static const GLfloat ring[][2] = {{3.2f, 9.1f}, {14.3f, 2.2f}, {28.1f, 8.3f}, {29.2f, 22.4f}, {16.3f, 29.2f}, {4.1f, 23.3f}};
  static const int zigzag[] = {0, 1, 5, 2, 4, 3};
  int i;
  glBegin(mode);
  for (i = 0; i < 6; i++) {
    glColor4ub(i % 2 * 255, i * 50, i % 3 * 120, 255 - i * 45);
    glVertex2fv(ring[mode == GL_TRIANGLE_STRIP || mode == GL_QUAD_STRIP ? zigzag[i] : i]);
  }
  glEnd();
}

static void camera(void) {
  glMatrixMode(GL_PROJECTION), glLoadIdentity(), glFrustum(-0.5, 0.6, -0.5, 0.5, 1, 30);
  glMatrixMode(GL_MODELVIEW), glLoadIdentity(), gluLookAt(1, -5, 3, 0, 0, 0, 0, 0, 1);
  glEnable(GL_DEPTH_TEST);
}

static const GLubyte *noise(void) {
  static GLubyte bytes[4096];
  unsigned i;
  for (i = 0; i < sizeof bytes; i++) bytes[i] = (GLubyte)(i * i * 7 / 3 + i * 41);
  return bytes;
}

static void new_texture(GLint filter) {
  GLuint name;
  glGenTextures(1, &name), glBindTexture(GL_TEXTURE_2D, name), glEnable(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
}

/* Moves to one of 64 cells of 16 pixels, which is drawn as if it had 32. */
static void small_cell(int index) { glLoadIdentity(), glTranslatef(index % 8 * 16.f, index / 8 * 16.f, 0), glScalef(0.5f, 0.5f, 1); }

/* Binds and enables a new texture of 4 by 4 texels. Each seed gives other colours. */
static void noisy_texture(GLint format, int seed) {
  new_texture(GL_LINEAR), glTexImage2D(GL_TEXTURE_2D, 0, format, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise() + seed * 68);
}

static void ball(void) {
  GLUquadric *quadric = gluNewQuadric();
  gluQuadricTexture(quadric, GL_TRUE), gluSphere(quadric, 1, 16, 12), gluDeleteQuadric(quadric);
}

/* Looks at the origin in perspective, through one of `across` by `across` viewports. */
static void pane(int index, int across) {
  int side = SIDE / across;
  glViewport(index % across * side, index / across * side, side, side);
  camera(), glScalef(2.2f, 2.2f, 2.2f);
}

/* Prints a number that both GLs must agree on. */
static void note(const char *label, double number) { printf("%s = %f\n", label, number); }

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define NOTE(expression) note(#expression, expression)
#define ERROR_OF(call) ((call), note("the error of " #call, glGetError()))

/* Runs a call that fills `floats`, `ints` or `doubles`, and prints as many values as it wrote. */
#define ASK(values, call) ASK_AS(#call, values, call)
#define GET(name) ASK_AS(#name, floats, glGetFloatv(name, floats))
#define ASK_AS(label, values, call) \
  do { \
    int at; \
    for (at = 0; at < COUNT(values); at++) values[at] = UNWRITTEN; \
    call; \
    for (at = 0; at < COUNT(values) && values[at] != UNWRITTEN; at++) printf("%s[%d] = %f\n", label, at, (double)values[at]); \
  } while (0)
#define UNWRITTEN 77777

static GLfloat floats[256];
static GLint ints[256];
static GLdouble doubles[256];
