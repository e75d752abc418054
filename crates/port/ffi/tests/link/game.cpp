#include <stdio.h>

#define TOLERANCE 0.0001f
#include "vector.h"

int main() {
  Vector a = {1.0f}, b = {1.005f};
  printf("game=%d engine=%d overload=%d doubled=%g", a == b, same(a, b), same(a, b.x), doubled(a).x);
}
