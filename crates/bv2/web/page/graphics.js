// The module's OpenGL ES calls, on WebGL 2.

/** Objects by the module's names for them. Name 0 is none. @template T */
class Named {
  /** @type {Map<number, T>} */
  known = new Map();

  /** @param {() => T} create */
  constructor(create) {
    this.create = create;
  }

  /** The first use of a name creates its object. @param {number} name */
  get(name) {
    if (name !== 0 && !this.known.has(name)) this.known.set(name, this.create());
    return this.known.get(name) ?? null;
  }
}

/** @param {WebGL2RenderingContext} gl @param {string} vertex @param {string} fragment */
function link(gl, vertex, fragment) {
  const program = gl.createProgram();
  const shaders = [vertex, fragment].map((source, index) => {
    const shader = gl.createShader(index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) return null;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    // It lasts as long as its program.
    gl.deleteShader(shader);
    return shader;
  });
  gl.linkProgram(program);
  if (gl.getProgramParameter(program, gl.LINK_STATUS)) return program;
  console.error(gl.getProgramInfoLog(program), ...shaders.map((shader) => shader && gl.getShaderInfoLog(shader)));
  gl.deleteProgram(program);
  return null;
}

/**
 * @param {import("./memory.js").Memory} memory
 * @param {WebGL2RenderingContext} gl
 * @returns {import("./memory.js").Imports}
 */
export function graphics(memory, gl) {
  const buffers = new Named(() => gl.createBuffer());
  const textures = new Named(() => gl.createTexture());
  const framebuffers = new Named(() => gl.createFramebuffer());
  const renderbuffers = new Named(() => gl.createRenderbuffer());
  /** @type {WebGLProgram | null} */
  let program = null;
  /** @type {Map<string, WebGLUniformLocation | null>} */
  const uniforms = new Map();

  return {
    use_program(vertex, vertexLength, fragment, fragmentLength) {
      gl.deleteProgram(program);
      uniforms.clear();
      program = link(gl, memory.text(vertex, vertexLength), memory.text(fragment, fragmentLength));
      gl.useProgram(program);
      return program !== null;
    },
    uniform4fv(text, length, values, count) {
      const name = memory.text(text, length);
      if (program && !uniforms.has(name)) uniforms.set(name, gl.getUniformLocation(program, name));
      gl.uniform4fv(uniforms.get(name) ?? null, memory.floats(values, count));
    },

    bind_buffer: (name) => gl.bindBuffer(gl.ARRAY_BUFFER, buffers.get(name)),
    buffer_data: (bytes, length) => gl.bufferData(gl.ARRAY_BUFFER, memory.bytes(bytes, length), gl.STREAM_DRAW),
    vertex_attrib_pointer(index, size, kind, normalized, stride, offset) {
      gl.vertexAttribPointer(index, size, kind, !!normalized, stride, offset);
      gl.enableVertexAttribArray(index);
    },
    draw_triangles: (first, count) => gl.drawArrays(gl.TRIANGLES, first, count),

    bind_texture: (name) => gl.bindTexture(gl.TEXTURE_2D, textures.get(name)),
    delete_texture(name) {
      gl.deleteTexture(textures.known.get(name) ?? null);
      textures.known.delete(name);
    },
    tex_image_2d: (level, width, height, pixels, length) =>
      gl.texImage2D(gl.TEXTURE_2D, level, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, memory.bytes(pixels, length)),
    tex_sub_image_2d: (level, area, pixels, length) =>
      gl.texSubImage2D(gl.TEXTURE_2D, level, ...memory.rectangle(area), gl.RGBA, gl.UNSIGNED_BYTE, memory.bytes(pixels, length)),
    copy_tex_sub_image_2d: (level, x, y, source) => gl.copyTexSubImage2D(gl.TEXTURE_2D, level, x, y, ...memory.rectangle(source)),
    tex_parameter: (parameter, value) => gl.texParameteri(gl.TEXTURE_2D, parameter, value),

    bind_framebuffer: (target, name) => gl.bindFramebuffer(target, framebuffers.get(name)),
    framebuffer_texture_2d: (name, level) =>
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, textures.known.get(name) ?? null, level),
    bind_renderbuffer: (name) => gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffers.get(name)),
    renderbuffer_storage: (format, width, height) => gl.renderbufferStorage(gl.RENDERBUFFER, format, width, height),
    framebuffer_renderbuffer: (attachment, name) =>
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffers.known.get(name) ?? null),
    blit_framebuffer: (source, destination, filter) =>
      gl.blitFramebuffer(...memory.rectangle(source), ...memory.rectangle(destination), gl.COLOR_BUFFER_BIT, filter),
    read_pixels: (area, pixels, length) => gl.readPixels(...memory.rectangle(area), gl.RGBA, gl.UNSIGNED_BYTE, memory.bytes(pixels, length)),

    set_enabled: (capability, enabled) => (enabled ? gl.enable(capability) : gl.disable(capability)),
    blend_func: (source, destination) => gl.blendFunc(source, destination),
    depth_func: (comparison) => gl.depthFunc(comparison),
    depth_mask: (write) => gl.depthMask(!!write),
    depth_range: (near, far) => gl.depthRange(near, far),
    color_mask: (red, green, blue, alpha) => gl.colorMask(!!red, !!green, !!blue, !!alpha),
    polygon_offset: (factor, units) => gl.polygonOffset(factor, units),
    viewport: (area) => gl.viewport(...memory.rectangle(area)),
    scissor: (area) => gl.scissor(...memory.rectangle(area)),
    clear(mask, color, depth) {
      const [red, green, blue, alpha] = memory.floats(color, 4);
      gl.clearColor(red, green, blue, alpha);
      gl.clearDepth(depth);
      gl.clear(mask);
    },
    finish: () => gl.finish(),
  };
}
