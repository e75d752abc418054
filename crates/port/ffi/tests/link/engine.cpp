#define TOLERANCE 0.01f
#include "vector.h"

bool same(const Vector &a, const Vector &b) { return a == b; }

bool same(const Vector &a, float x) {
  Vector b = {x};
  return a == b;
}

Vector doubled(Vector v) {
  v.x *= 2;
  return v;
}
