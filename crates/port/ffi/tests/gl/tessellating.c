/* Prints what GLU's tessellator makes of many polygons, in terms that do not depend on the choice of triangles.
 * It has no context. */

#include <GL/glu.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { GLdouble x, y, z; } Point;

static GLUtesselator *tess;
static const char *story;
static Point points[4096], corners[16384];
static int point_count, corner_count, boundary, on_boundary[16384];
static GLenum primitive;
/* The signed area and its moments, the boundary's length, and how far the shares of crossings were off. */
static struct { double area, x, y, outline, miss; } sum, nothing;

static void note(const char *what, double number) { printf("%s: %s = %f\n", story, what, number); }

static void add_triangle(Point a, Point b, Point c) {
  double area = ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
  sum.area += area, sum.x += area * (a.x + b.x + c.x) / 3, sum.y += area * (a.y + b.y + c.y) / 3;
}

static double distance(Point a, Point b) { return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z); }

static void GLAPIENTRY begin(GLenum mode) { primitive = mode, corner_count = 0; }
static void GLAPIENTRY edge_flag(GLboolean flag) { boundary = flag; }
static void GLAPIENTRY vertex(Point *point) { on_boundary[corner_count] = boundary, corners[corner_count++] = *point; }
static void GLAPIENTRY error(GLenum code) { note("error", code); }

static void GLAPIENTRY end(void) {
  int i, sides = primitive == GL_LINE_LOOP ? corner_count : 3;
  if (primitive != GL_LINE_LOOP && primitive != GL_TRIANGLES) abort();
  for (i = 0; i < corner_count; i++) {
    Point *face = corners + i / sides * sides, next = face[(i + 1) % sides];
    add_triangle(*face, corners[i], next);
    if (primitive == GL_LINE_LOOP || on_boundary[i]) sum.outline += distance(corners[i], next);
  }
}

static Point *new_point(double x, double y, double z) {
  Point *point = &points[point_count++];
  return point->x = x, point->y = y, point->z = z, point;
}

static void GLAPIENTRY combine(GLdouble place[3], Point *ends[4], GLfloat shares[4], Point **made) {
  Point blend = {0, 0, 0};
  int i;
  for (i = 0; i < 4 && ends[i]; i++) blend.x += ends[i]->x * shares[i], blend.y += ends[i]->y * shares[i], blend.z += ends[i]->z * shares[i];
  *made = new_point(place[0], place[1], place[2]), sum.miss += distance(blend, **made) / 100;
}

static void open_story(const char *name) {
  gluDeleteTess(tess), tess = gluNewTess(), story = name;
  gluTessCallback(tess, GLU_TESS_BEGIN, (_GLUfuncptr)begin), gluTessCallback(tess, GLU_TESS_END, end);
  gluTessCallback(tess, GLU_TESS_VERTEX, (_GLUfuncptr)vertex), gluTessCallback(tess, GLU_TESS_EDGE_FLAG, (_GLUfuncptr)edge_flag);
  gluTessCallback(tess, GLU_TESS_COMBINE, (_GLUfuncptr)combine), gluTessCallback(tess, GLU_TESS_ERROR, (_GLUfuncptr)error);
}

static void add(double x, double y, double z) {
  Point *point = new_point(x, y, z);
  gluTessVertex(tess, &point->x, point);
}

/* Takes a digit for each coordinate, and a comma between contours. The polygon leans a little. */
static void add_all(const char *digits) {
  for (; *digits; digits++) {
    if (*digits == ',') gluNextContour(tess, GLU_UNKNOWN);
    else if (*digits != ' ') add(digits[0] - '0', digits[1] - '0', (digits[0] - '0') / 4.0), digits++;
  }
}

static void report(int with_outline) {
  note("area", sum.area), note("x", sum.x), note("y", sum.y), note("miss", sum.miss);
  if (with_outline) note("outline", sum.outline);
  sum = nothing, point_count = 0;
}

static void polygon(const char *digits) { gluBeginPolygon(tess), add_all(digits), gluEndPolygon(tess), report(1); }

static void shapes(void) {
  static const char *const all[] = {"00 90 99 09", "09 99 90 00", "00 90 99 53 09", "00 90 99 09, 22 27 77 72, 44 54 55",
                                    "00 60 66 06, 33 93 99 39, 24 28 88 84", "20 59 80 06 96", "00 88 80 06", "00 00 90 90 99 44 09 00",
                                    "00 40 44 04, 44 84 88 48", "00 40 44 04, 40 80 84 44", "", "11", "11 55", "11 11 11 11", ",, 00 90 09,"};
  char name[96];
  int shape, rule, way;
  for (shape = 0; shape < (int)(sizeof all / sizeof *all); shape++)
    for (rule = GLU_TESS_WINDING_ODD; rule <= GLU_TESS_WINDING_ABS_GEQ_TWO; rule++)
      for (way = 0; way < 6; way++) {
        sprintf(name, "`%s` by rule %d in way %d", all[shape], rule, way), open_story(name);
        gluTessProperty(tess, GLU_TESS_WINDING_RULE, rule), gluTessProperty(tess, GLU_TESS_BOUNDARY_ONLY, way % 2);
        gluTessNormal(tess, 0, 0, way / 2 - 1), polygon(all[shape]);
      }
}

/* On a coarse grid, edges often overlap and meet in one point. A boundary may then run twice along a line. */
static void tangles(int count) {
  char name[32];
  int i, corner, grid;
  for (i = 0; i < count; i++) {
    sprintf(name, "tangle %d", i), open_story(name), srand(i), grid = i % 3 == 0 ? 5 : i % 3 == 1 ? 11 : 100000;
    gluTessProperty(tess, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_ODD + i % 5), gluTessProperty(tess, GLU_TESS_BOUNDARY_ONLY, i % 2);
    gluTessNormal(tess, 0, 0, 1), gluBeginPolygon(tess);
    for (corner = 3 + rand() % 30; corner > 0; corner--) {
      double x = rand() % grid * 10.0 / grid;
      add(x, rand() % grid * 10.0 / grid, 0);
      if (rand() % 9 == 0) gluNextContour(tess, GLU_UNKNOWN);
    }
    gluEndPolygon(tess), report(0);
  }
}

static void mistakes(void) {
  GLdouble value;
  GLenum property;
  open_story("no beginning"), add_all("00 90 09"), gluTessEndPolygon(tess), report(1);
  open_story("two beginnings"), gluBeginPolygon(tess), add_all("00 50 05"), polygon("00 90 09");
  open_story("only ends"), gluTessEndContour(tess), gluTessEndPolygon(tess), gluTessEndPolygon(tess), report(1);
  open_story("deleted too soon"), gluBeginPolygon(tess), gluTessBeginContour(tess), add_all("00 90 09");
  open_story("too far"), gluBeginPolygon(tess), add(1e200, 0, 0), gluEndPolygon(tess), report(1);
  open_story("no combining"), gluTessCallback(tess, GLU_TESS_COMBINE, NULL), polygon("00 88 80 06"), polygon("00 90 90 99 09 00");
  open_story("properties"), gluTessProperty(tess, GLU_TESS_TOLERANCE, 0.25), gluTessProperty(tess, GLU_TESS_TOLERANCE, 2);
  gluTessProperty(tess, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NEGATIVE), gluTessProperty(tess, GLU_TESS_WINDING_RULE, 0.5);
  gluTessProperty(tess, GLU_TESS_BOUNDARY_ONLY, 7), gluTessProperty(tess, GLU_FILL, 0), gluTessCallback(tess, GLU_FILL, NULL);
  for (property = GLU_TESS_WINDING_RULE; property <= GLU_TESS_TOLERANCE + 1; property++) gluGetTessProperty(tess, property, &value), note("value", value);
}

/* Each of these counts itself in the polygon's data. One also calls the tessellator. */
static void GLAPIENTRY begin_data(GLenum mode, int *calls) { calls[0]++, begin(mode), gluDeleteTess(gluNewTess()); }
static void GLAPIENTRY vertex_data(Point *point, int *calls) { calls[1]++, vertex(point); }
static void GLAPIENTRY end_data(int *calls) { calls[2]++, end(); }
static void GLAPIENTRY error_data(GLenum code, int *calls) { calls[3]++, error(code); }
static void GLAPIENTRY edge_flag_data(GLboolean flag, int *calls) { calls[4]++, edge_flag(flag); }
static void GLAPIENTRY combine_data(GLdouble *place, Point **ends, GLfloat *shares, Point **made, int *calls) { calls[5]++, combine(place, ends, shares, made); }

static void polygon_data(void) {
  static const _GLUfuncptr callbacks[] = {(_GLUfuncptr)begin_data, (_GLUfuncptr)vertex_data, (_GLUfuncptr)end_data,
                                          (_GLUfuncptr)error_data, (_GLUfuncptr)edge_flag_data, (_GLUfuncptr)combine_data};
  int calls[6] = {0}, i;
  open_story("polygon data");
  for (i = 0; i < 6; i++) gluTessCallback(tess, GLU_TESS_BEGIN_DATA + i, callbacks[i]);
  gluTessBeginPolygon(tess, calls), add_all("00 88 80 06"), gluEndPolygon(tess), report(1);
  for (i = 0; i < 6; i++) note("calls", calls[i]);
}

int main(int count, char **arguments) {
  tess = gluNewTess();
  shapes(), tangles(count > 1 ? atoi(arguments[1]) : 600), mistakes(), polygon_data();
  gluDeleteTess(tess);
  return 0;
}
