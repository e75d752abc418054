/* A GLUT game with no idle function. Space turns its square from red to green, and Q quits. */

#include <GL/glut.h>
#include <stdio.h>
#include <stdlib.h>

static const char VISITS[] = "/usr/share/games/glut/visits";
static int visits, is_green;

/* This runs before main, as the constructor of a game's settings does. */
__attribute__((constructor)) static void load(void) {
  FILE *file = fopen(VISITS, "r");
  if (!file || fscanf(file, "%d", &visits) != 1) abort();
  fclose(file);
}

static void save(void) { fprintf(fopen(VISITS, "w"), "%d\n", visits + 1); }

static void display(void) {
  glClearColor(0, 0, 1, 0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glColor3f(!is_green, is_green, 0);
  glCallList(1);
  /* Only the depth test hides this one. */
  glPushMatrix();
  glTranslatef(0, 0, 0.5f);
  glColor3f(1, 1, 1);
  glCallList(1);
  glPopMatrix();
  glutSwapBuffers();
}

static void key(unsigned char typed, int x, int y) {
  (void)x, (void)y;
  if (typed == 'q') exit(0);
  is_green |= typed == ' ';
  glutPostRedisplay();
}

int main(int count, char **words) {
  printf("visit %d by %s\n", visits, words[2]);
  atexit(save);
  glutInit(&count, words);
  glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH);
  glutInitWindowSize(320, 240);
  glutCreateWindow("GLUT");
  glNewList(1, GL_COMPILE);
  glRectf(-0.5f, -0.5f, 0.5f, 0.5f);
  glEndList();
  glutDisplayFunc(display);
  glutKeyboardFunc(key);
  glutMainLoop();
}
