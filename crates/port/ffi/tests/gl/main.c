/* `scenes NAME` draws a scene, prints its numbers, and saves it as NAME.bgra. `scenes` lists the names.
 * With -DMESA it is built on the system's own OpenGL, otherwise on librejoin_port. */

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>
#include <GL/glu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 128

/* Where Mesa 22 breaks the specification, a scene gets the specified result from it by other means. */
#ifdef MESA
#define ON_MESA 1
#include <EGL/egl.h>
#include <EGL/eglext.h>

static int open_context(void) {
  static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                  EGL_ALPHA_SIZE, 8, EGL_BLUE_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8, EGL_NONE};
  static const EGLint size[] = {EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE};
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  EGLConfig config;
  EGLSurface surface;
  EGLint found;
  if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) return 0;
  if (!eglChooseConfig(display, wanted, &config, 1, &found) || !found) return 0;
  surface = eglCreatePbufferSurface(display, config, size);
  return eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, NULL, NULL));
}
#else
#define ON_MESA 0
#include <rejoin_port.h>

static int open_context(void) { return rejoin_port_close(), rejoin_port_open_headless(SIDE, SIDE) == 0; }
#endif

#include "common.h"

#include "basics.h"
#include "buffers.h"
#include "fragments.h"
#include "vertices.h"
#include "multitexture.h"
#include "pixels.h"
#include "feedback.h"
#include "rasterising.h"
#include "textures.h"
#include "state.h"
#include "utilities.h"

#define S(scene) {#scene, scene}
static const struct { const char *name; void (*draw)(void); } scenes[] = {
  S(primitives), S(lines_and_points), S(polygon_modes), S(depth), S(blending), S(fog), S(lights), S(two_sides), S(quadrics),
  S(environments), S(uploads), S(copies), S(arrays), S(stale_arrays), S(lists), S(projections), S(errors),
  S(vertex_buffers), S(multiple_draws),
  S(selection), S(feedback),
  S(stencil_operations), S(stencil_tests), S(shadow_volume), S(blend_equations), S(logic_operations),
  S(draw_buffers), S(accumulation),
  S(texture_units), S(combiner_functions), S(combiner_sources),
  S(raster_positions), S(bitmaps), S(drawn_pixels), S(depth_and_stencil_pixels), S(copied_pixels), S(pixel_transfer),
  S(unpacked_types), S(packed_types),
  S(line_stipple), S(polygon_stipple), S(edge_flags), S(smooth_lines), S(smooth_points), S(point_parameters), S(point_sprites),
  S(initial_state), S(changed_state), S(attribute_groups),
  S(textures_1d), S(textures_3d), S(cube_maps), S(wrapping), S(texture_borders), S(levels_of_detail), S(generated_mipmaps),
  S(anisotropy), S(copied_formats), S(texture_objects),
  S(scaled_images), S(partial_disks), S(tessellated_polygons),
  S(generated_coordinates), S(projected_textures), S(clip_planes), S(secondary_colours), S(fog_coordinates),
  S(transposed_matrices), S(curves), S(surfaces),
};

static int run(const char *name, void (*draw)(void)) {
  static GLubyte pixels[SIDE * SIDE * 4];
  char path[64];
  FILE *file;
  start(), draw();
  glPopClientAttrib(), glPopAttrib();
  glReadPixels(0, 0, SIDE, SIDE, GL_BGRA_EXT, GL_UNSIGNED_BYTE, pixels);
  NOTE(glGetError());
  sprintf(path, "%s.bgra", name);
  file = fopen(path, "wb");
  return !file || fwrite(pixels, sizeof pixels, 1, file) != 1 || fclose(file) != 0;
}

int main(int count, char **arguments) {
  int i;
  for (i = 0; i < COUNT(scenes); i++) {
    if (count == 1) puts(scenes[i].name);
    else if (strcmp(arguments[1], scenes[i].name) == 0) return run(scenes[i].name, scenes[i].draw);
  }
  return count != 1;
}
