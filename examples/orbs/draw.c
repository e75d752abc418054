/* OpenGL 1.1 and GLU. */

#include <GL/gl.h>
#include <GL/glu.h>
#include <rejoin_port.h>
#include <stdio.h>

#include "orbs.h"

static GLuint checks, block, digits;
static GLUquadric *sphere;

static void make_checks(void) {
  static GLubyte pixels[32][32][3];
  int x, y;
  for (y = 0; y < 32; y++) {
    for (x = 0; x < 32; x++) pixels[y][x][0] = pixels[y][x][1] = pixels[y][x][2] = (x ^ y) & 16 ? 255 : 190;
  }
  glGenTextures(1, &checks);
  glBindTexture(GL_TEXTURE_2D, checks);
  gluBuild2DMipmaps(GL_TEXTURE_2D, 3, 32, 32, GL_RGB, GL_UNSIGNED_BYTE, pixels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

static void make_block(void) {
  static const GLfloat face[4][3] = {{-.5f, -.5f, .5f}, {.5f, -.5f, .5f}, {.5f, .5f, .5f}, {-.5f, .5f, .5f}};
  static const GLfloat turns[5][3] = {{0, 1, 0}, {90, 1, 0}, {-90, 1, 0}, {90, 0, 1}, {-90, 0, 1}};
  int side;
  glEnableClientState(GL_VERTEX_ARRAY);
  glVertexPointer(3, GL_FLOAT, 0, face);
  glNewList(block = glGenLists(1), GL_COMPILE);
  glNormal3f(0, 0, 1);
  for (side = 0; side < 5; side++) {
    glPushMatrix();
    glRotatef(turns[side][0], turns[side][1], turns[side][2], 0);
    glDrawArrays(GL_QUADS, 0, 4);
    glPopMatrix();
  }
  glEndList();
}

/* Seven segments. Like a font's glyph, each list moves on after drawing. */
static void make_digits(void) {
  static const GLint ends[7][4] = {{0, 0, 1, 0}, {1, 0, 1, 1}, {1, 1, 1, 2}, {0, 2, 1, 2}, {0, 1, 0, 2}, {0, 0, 0, 1}, {0, 1, 1, 1}};
  static const int lit[10] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};
  int digit, segment;
  digits = glGenLists(128);
  for (digit = 0; digit < 10; digit++) {
    glNewList(digits + '0' + digit, GL_COMPILE);
    glBegin(GL_LINES);
    for (segment = 0; segment < 7; segment++) {
      if (!(lit[digit] >> segment & 1)) continue;
      glVertex2i(ends[segment][0], ends[segment][1]);
      glVertex2i(ends[segment][2], ends[segment][3]);
    }
    glEnd();
    glTranslatef(1.5f, 0, 0);
    glEndList();
  }
}

void prepare_drawing(void) {
  static const GLfloat dusk[4] = {0.08f, 0.1f, 0.18f, 1};
  make_checks();
  make_block();
  make_digits();
  sphere = gluNewQuadric();
  gluQuadricTexture(sphere, GL_TRUE);
  glClearColor(dusk[0], dusk[1], dusk[2], 1);
  glFogfv(GL_FOG_COLOR, dusk);
  glFogi(GL_FOG_MODE, GL_LINEAR);
  glFogf(GL_FOG_START, 8);
  glFogf(GL_FOG_END, 22);
}

static void draw_cell(char cell, int ticks) {
  if (cell == WALL) {
    glColor3f(0.45f, 0.55f, 0.8f);
    glCallList(block);
    return;
  }
  glEnable(GL_TEXTURE_2D);
  glColor3f(0.35f, 0.6f, 0.4f);
  glBegin(GL_QUADS);
  glNormal3f(0, 0, 1);
  glTexCoord2i(0, 0), glVertex2f(-.5f, -.5f);
  glTexCoord2i(1, 0), glVertex2f(.5f, -.5f);
  glTexCoord2i(1, 1), glVertex2f(.5f, .5f);
  glTexCoord2i(0, 1), glVertex2f(-.5f, .5f);
  glEnd();
  glDisable(GL_TEXTURE_2D);
  if (cell == ORB) {
    int phase = ticks % 40;
    glTranslatef(0, 0, 0.25f + 0.01f * (phase < 20 ? phase : 40 - phase));
    glColor3f(1, 0.85f, 0.2f);
    gluSphere(sphere, 0.18, 12, 8);
  }
}

static void draw_world(const Game *game) {
  static const GLfloat sun[4] = {-0.4f, -0.5f, 1, 0};
  int row, column;
  gluLookAt(game->x, -game->y - 5, game->camera_height, game->x, -game->y, 0, 0, 0, 1);
  glPushAttrib(GL_ENABLE_BIT);
  glEnable(GL_DEPTH_TEST), glEnable(GL_CULL_FACE), glEnable(GL_FOG);
  glEnable(GL_LIGHTING), glEnable(GL_LIGHT0), glEnable(GL_COLOR_MATERIAL);
  glLightfv(GL_LIGHT0, GL_POSITION, sun);
  for (row = 0; row < game->level.rows; row++) {
    for (column = 0; column < game->level.columns; column++) {
      glPushMatrix();
      glTranslatef(column + 0.5f, -row - 0.5f, 0);
      draw_cell(game->level.cells[row][column], game->ticks);
      glPopMatrix();
    }
  }
  glTranslatef(game->x, -game->y, 0.3f);
  glRotatef(game->x * 190, 0, 1, 0);
  glRotatef(game->y * 190, 1, 0, 0);
  glEnable(GL_TEXTURE_2D);
  glColor3f(1, 0.35f, 0.3f);
  gluSphere(sphere, 0.3, 20, 14);
  glPopAttrib();
}

static void draw_number(int number, float x) {
  char text[16];
  glLoadIdentity();
  glTranslatef(x, 1, 0);
  glListBase(digits);
  glCallLists(sprintf(text, "%03d", number), GL_UNSIGNED_BYTE, text);
}

void draw_game(const Game *game, int score) {
  int width, height;
  rejoin_port_size(&width, &height);
  glViewport(0, 0, width, height);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  gluPerspective(50, 16.0 / 9, 1, 60);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  draw_world(game);

  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glOrtho(0, 48, 27, 0, -1, 1);
  glMatrixMode(GL_MODELVIEW);
  glLineWidth(height / 150.0f);
  glColor3f(1, 1, 1);
  draw_number(score, 1);
  glColor3f(1, 0.85f, 0.2f);
  draw_number(game->best, 43);
}
