/* Vertex buffers, and the later ways to draw arrays. */

static const GLfloat hexagon[][2] = {{3, 9}, {14, 2}, {28, 8}, {29, 22}, {16, 29}, {4, 23}};

static void print_buffer(GLenum target) {
  ASK(ints, glGetBufferParameteriv(target, GL_BUFFER_SIZE, ints));
  ASK(ints, glGetBufferParameteriv(target, GL_BUFFER_USAGE, ints));
  ASK(ints, glGetBufferParameteriv(target, GL_BUFFER_ACCESS, ints));
  ASK(ints, glGetBufferParameteriv(target, GL_BUFFER_MAPPED, ints));
}

static void vertex_buffers(void) {
  static const GLushort indices[] = {9, 0, 1, 3, 3, 4, 5};
  static const GLfloat corner[] = {0, 0};
  GLuint names[3], list = glGenLists(1);
  GLfloat *mapped;
  void *pointer;
  glGenBuffers(3, names), glBindBuffer(GL_ARRAY_BUFFER, names[0]), NOTE(glIsBuffer(names[0]));
  glBufferData(GL_ARRAY_BUFFER, 8 + sizeof hexagon, NULL, GL_DYNAMIC_DRAW), glBufferSubData(GL_ARRAY_BUFFER, 8, sizeof hexagon, hexagon);
  glEnableClientState(GL_VERTEX_ARRAY), glVertexPointer(2, GL_FLOAT, 0, (void *)8), cell(0), glDrawArrays(GL_POLYGON, 0, 6);
  /* An array keeps the buffer that was bound when it was given, and may stand beside one in memory. */
  glBindBufferARB(GL_ARRAY_BUFFER_ARB, names[1]), glBufferDataARB(GL_ARRAY_BUFFER_ARB, 64, noise(), GL_STATIC_DRAW_ARB);
  glEnableClientState(GL_COLOR_ARRAY), glColorPointer(3, GL_UNSIGNED_BYTE, 5, NULL), cell(1), glDrawArrays(GL_POLYGON, 0, 6);
  glBindBuffer(GL_ARRAY_BUFFER, 0), glColorPointer(4, GL_UNSIGNED_BYTE, 0, noise() + 80), cell(2), glDrawArrays(GL_POLYGON, 0, 6);
  glGetIntegerv(GL_VERTEX_ARRAY_BUFFER_BINDING, ints), NOTE((GLuint)ints[0] == names[0]);
  glGetPointerv(GL_VERTEX_ARRAY_POINTER, &pointer), NOTE(pointer == (void *)8);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, names[2]), glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STREAM_DRAW);
  /* A list keeps the vertices, and not the buffers. */
  cell(3), glNewList(list, GL_COMPILE_AND_EXECUTE), glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, (void *)2), glEndList();
  glBindBuffer(GL_ARRAY_BUFFER, names[0]), glBufferSubData(GL_ARRAY_BUFFER, 8, sizeof corner, corner);
  cell(4), glDrawArrays(GL_POLYGON, 0, 6);
  mapped = glMapBuffer(GL_ARRAY_BUFFER, GL_READ_WRITE), NOTE(mapped[4]), mapped[8] = mapped[9] = 32, print_buffer(GL_ARRAY_BUFFER);
  glGetBufferPointerv(GL_ARRAY_BUFFER, GL_BUFFER_MAP_POINTER, &pointer), NOTE(pointer == mapped);
  ERROR_OF(glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY));
  ERROR_OF(glBufferSubData(GL_ARRAY_BUFFER, 0, 8, corner));
  NOTE(glUnmapBuffer(GL_ARRAY_BUFFER)), cell(5), glDrawArrays(GL_POLYGON, 0, 6), cell(6), glCallList(list);
  cell(7), glBegin(GL_TRIANGLES), glArrayElement(0), glArrayElement(2), glArrayElement(3), glEnd();
  ASK(floats, glGetBufferSubData(GL_ARRAY_BUFFER, 24, 16, floats));
  glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT), glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0), glInterleavedArrays(GL_V2F, 0, (void *)16);
  cell(8), glColor4fv(orange), glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, indices + 1), glPopClientAttrib();
  cell(9), glDrawRangeElements(GL_TRIANGLES, 3, 5, 3, GL_UNSIGNED_SHORT, (void *)8), print_buffer(GL_ELEMENT_ARRAY_BUFFER);
  ERROR_OF(glUnmapBuffer(GL_ARRAY_BUFFER));
  ERROR_OF(glBufferSubData(GL_ARRAY_BUFFER, 52, 8, corner));
  glDeleteBuffers(3, names), NOTE(glIsBuffer(names[0]));
  GET(GL_ARRAY_BUFFER_BINDING);
  GET(GL_VERTEX_ARRAY_BUFFER_BINDING);
  ERROR_OF(glBufferData(GL_ARRAY_BUFFER, 8, corner, GL_STATIC_DRAW));
}

static void multiple_draws(void) {
  static const GLuint indices[] = {1, 2, 4, 5, 0, 1, 3};
  static const GLint firsts[] = {0, 1, 3};
  static const GLsizei counts[] = {3, 0, 3};
  static const void *const starts[] = {indices, indices, indices + 3};
  glEnableClientState(GL_VERTEX_ARRAY), glVertexPointer(2, GL_FLOAT, 0, hexagon);
  glEnableClientState(GL_COLOR_ARRAY), glColorPointer(4, GL_UNSIGNED_BYTE, 0, noise());
  cell(0), glDrawRangeElements(GL_TRIANGLE_FAN, 1, 5, 4, GL_UNSIGNED_INT, indices);
  cell(1), glMultiDrawArrays(GL_TRIANGLE_FAN, firsts, counts, 3);
  cell(2), glMultiDrawElements(GL_TRIANGLE_STRIP, counts, GL_UNSIGNED_INT, starts, 3);
  ERROR_OF(glDrawRangeElements(GL_QUADS, 5, 1, 4, GL_UNSIGNED_INT, indices));
}
