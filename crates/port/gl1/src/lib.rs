//! OpenGL 1.x and GLU on OpenGL ES 3.
