// As much of a game's vector classes as the adapter needs.
#ifndef CVECTOR_H
#define CVECTOR_H

struct CVector2i {
  int x, y;
  CVector2i(int x, int y) : x(x), y(y) {}
};

struct CVector3f {
  float x, y, z;
  CVector3f(float x, float y, float z) : x(x), y(y), z(z) {}
};

#endif
