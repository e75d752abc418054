// One class with two meanings: each module is compiled with its own TOLERANCE.
#include <rejoin_link.h>

#ifndef NO_RENAMING
#define Vector REJOIN_RENAMED(Vector)
#endif

struct Vector {
  float x;
  bool operator==(const Vector &other) const { return x - other.x < TOLERANCE && other.x - x < TOLERANCE; }
};

// The engine's, which the game calls.
bool same(const Vector &a, const Vector &b) REJOIN_LINK_NAME(same_vectors);
bool same(const Vector &a, float x) REJOIN_LINK_NAME(same_vector_and_float);
Vector doubled(Vector v) REJOIN_LINK_NAME(doubled);
