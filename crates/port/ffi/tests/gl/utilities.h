/* GLU's images, quadrics and tessellator. */

static void scaled_images(void) {
  static const int sizes[][2] = {{32, 32}, {8, 4}, {11, 23}, {16, 16}};
  static GLushort scaled[32 * 32 * 4];
  GLubyte ramp[16][16][3];
  int i;
  /* Opposite edges are alike, since SGI's filter wraps around and ours does not. */
  for (i = 0; i < 256; i++) ramp[i / 16][i % 16][0] = abs(i % 16 * 2 - 15) * 12, ramp[i / 16][i % 16][1] = abs(i / 16 * 2 - 15) * 7, ramp[i / 16][i % 16][2] = 200;
  for (i = 0; i < 8; i++) {
    GLenum type = i < 4 ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT;
    NOTE(gluScaleImage(GL_RGB, 16, 16, GL_UNSIGNED_BYTE, ramp, sizes[i % 4][0], sizes[i % 4][1], type, scaled));
    glWindowPos2i(i % 4 * 32, i / 4 * 32), glDrawPixels(sizes[i % 4][0], sizes[i % 4][1], GL_RGB, type, scaled);
  }
  NOTE(gluScaleImage(GL_RGB, -1, 16, GL_UNSIGNED_BYTE, ramp, 4, 4, GL_UNSIGNED_BYTE, scaled));
  NOTE(gluScaleImage(GL_FOG, 16, 16, GL_UNSIGNED_BYTE, ramp, 4, 4, GL_UNSIGNED_BYTE, scaled));
  bind_new(GL_TEXTURE_1D), glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
  NOTE(gluBuild1DMipmaps(GL_TEXTURE_1D, GL_RGB, 32, GL_RGB, GL_UNSIGNED_BYTE, noise()));
  for (i = 0; i < 4; i++) cell(8 + i), card((float)(1 << i));
  NOTE(gluBuild1DMipmaps(GL_TEXTURE_1D, GL_RGB, 13, GL_RGB, GL_UNSIGNED_BYTE, ramp)), print_level(GL_TEXTURE_1D, 0);
}

static void GLAPIENTRY quadric_failed(GLenum error) { note("a quadric's error", error); }

static void partial_disks(void) {
  static const double arcs[][2] = {{0, 90}, {45, 270}, {30, -120}, {10, 400}};
  GLUquadricObj *quadric = gluNewQuadric();
  int i;
  noisy_texture(GL_RGB, 0), gluQuadricTexture(quadric, GL_TRUE), glEnable(GL_CULL_FACE);
  for (i = 0; i < 12; i++) {
    if (i == 8) glDisable(GL_TEXTURE_2D), gluQuadricDrawStyle(quadric, GLU_SILHOUETTE);
    if (i == 10) gluQuadricDrawStyle(quadric, GLU_LINE);
    cell(i), glTranslatef(16.2f, 16.3f, 0), gluPartialDisk(quadric, i < 4 ? 0 : 6, 15, 7, 2, arcs[i % 4][0], arcs[i % 4][1]);
  }
  gluQuadricCallback(quadric, GLU_ERROR, (_GLUfuncptr)quadric_failed);
  gluQuadricDrawStyle(quadric, GL_FOG), gluPartialDisk(quadric, 9, 3, 7, 2, 0, 90), gluSphere(quadric, -1, 8, 8);
  gluQuadricCallback(quadric, GLU_ERROR, NULL), gluQuadricNormals(quadric, GL_FOG), gluDeleteQuadric(quadric);
  NOTE(strncmp((const char *)gluGetString(GLU_VERSION), "1.", 2)), NOTE(!gluGetString(GLU_EXTENSIONS)), NOTE(!gluGetString(GL_FOG));
}

static void GLAPIENTRY crossed(GLdouble place[3], void *ends[4], GLfloat shares[4], void **made) {
  static GLdouble crossings[256][3];
  static int count;
  *made = memcpy(crossings[count++], place, sizeof *crossings);
}

/* The callbacks are GL's own functions. The rows are filled, outlined, and outlined by edge flags. */
static void tessellated_polygons(void) {
  static GLdouble corners[][3] = {{6.2, 2.1}, {16.3, 30.2}, {27.1, 2.3}, {1.2, 20.4}, {30.7, 21.3},
                                  {2.4, 5.3}, {3.3, 28.6}, {12.6, 27.7}, {11.7, 6.4}};
  GLUtesselator *tess = gluNewTess();
  int i, corner;
  gluTessCallback(tess, GLU_TESS_BEGIN, (_GLUfuncptr)glBegin), gluTessCallback(tess, GLU_TESS_END, glEnd);
  gluTessCallback(tess, GLU_TESS_VERTEX, (_GLUfuncptr)glVertex3dv), gluTessCallback(tess, GLU_TESS_COMBINE, (_GLUfuncptr)crossed);
  glEnable(GL_CULL_FACE), gluTessNormal(tess, 0, 0, -1), glFrontFace(GL_CW);
  for (i = 0; i < 12; i++) {
    if (i == 8) gluTessCallback(tess, GLU_TESS_EDGE_FLAG, (_GLUfuncptr)glEdgeFlag), glPolygonMode(GL_FRONT, GL_LINE);
    gluTessProperty(tess, GLU_TESS_WINDING_RULE, i % 4 == 3 ? GLU_TESS_WINDING_ABS_GEQ_TWO : GLU_TESS_WINDING_ODD + i % 4);
    gluTessProperty(tess, GLU_TESS_BOUNDARY_ONLY, i / 4 == 1), cell(i), gluBeginPolygon(tess);
    for (corner = 0; corner < COUNT(corners); corner++) {
      if (corner == 5) gluNextContour(tess, GLU_UNKNOWN);
      gluTessVertex(tess, corners[corner], corners[corner]);
    }
    gluEndPolygon(tess);
  }
  gluDeleteTess(tess);
}
