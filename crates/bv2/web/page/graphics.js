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

  /** Frees a name, and returns its object. @param {number} name */
  take(name) {
    const object = this.known.get(name) ?? null;
    this.known.delete(name);
    return object;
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
  /** @typedef {{ linked: WebGLProgram | null, uniforms: Map<string, WebGLUniformLocation | null> }} Program */
  /** @type {Map<number, Program>} */
  const programs = new Map();
  /** @type {Program | undefined} */
  let program;

  /** @param {number} name */
  function useProgram(name) {
    program = programs.get(name);
    gl.useProgram(program?.linked ?? null);
  }

  /** @param {number} text @param {number} length */
  function uniform(text, length) {
    const name = memory.text(text, length);
    if (program?.linked && !program.uniforms.has(name)) program.uniforms.set(name, gl.getUniformLocation(program.linked, name));
    return program?.uniforms.get(name) ?? null;
  }

  return {
    link_program(name, vertex, vertexLength, fragment, fragmentLength) {
      gl.deleteProgram(programs.get(name)?.linked ?? null);
      const linked = link(gl, memory.text(vertex, vertexLength), memory.text(fragment, fragmentLength));
      programs.set(name, { linked, uniforms: new Map() });
      useProgram(name);
      return linked !== null;
    },
    use_program: useProgram,
    uniform1i: (text, length, value) => gl.uniform1i(uniform(text, length), value),
    uniform4fv: (text, length, values, count) => gl.uniform4fv(uniform(text, length), memory.floats(values, count)),

    bind_buffer: (name) => gl.bindBuffer(gl.ARRAY_BUFFER, buffers.get(name)),
    buffer_data: (bytes, length) => gl.bufferData(gl.ARRAY_BUFFER, memory.bytes(bytes, length), gl.STREAM_DRAW),
    vertex_attrib_pointer(index, stride, offset) {
      gl.vertexAttribPointer(index, 4, gl.FLOAT, false, stride, offset);
      gl.enableVertexAttribArray(index);
    },
    draw_triangles: (first, count) => gl.drawArrays(gl.TRIANGLES, first, count),

    bind_texture(unit, target, name) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(target, textures.get(name));
    },
    delete_texture: (name) => gl.deleteTexture(textures.take(name)),
    tex_image(target, level, size, pixels, length) {
      const [[x, y, z], bytes] = [memory.integers(size, 3), memory.bytes(pixels, length)];
      if (target === gl.TEXTURE_3D) gl.texImage3D(target, level, gl.RGBA8, x, y, z, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      else gl.texImage2D(target, level, gl.RGBA8, x, y, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    },
    tex_sub_image(target, level, place, pixels, length) {
      const [[u, v, w, x, y, z], bytes] = [memory.integers(place, 6), memory.bytes(pixels, length)];
      if (target === gl.TEXTURE_3D) gl.texSubImage3D(target, level, u, v, w, x, y, z, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      else gl.texSubImage2D(target, level, u, v, x, y, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    },
    tex_parameter: (target, parameter, value) => gl.texParameterf(target, parameter, value),

    bind_framebuffer: (target, name) => gl.bindFramebuffer(target, framebuffers.get(name)),
    delete_framebuffer: (name) => gl.deleteFramebuffer(framebuffers.take(name)),
    framebuffer_texture_2d: (name) => gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, textures.get(name), 0),
    bind_renderbuffer: (name) => gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffers.get(name)),
    renderbuffer_storage: (format, width, height) => gl.renderbufferStorage(gl.RENDERBUFFER, format, width, height),
    framebuffer_renderbuffer: (attachment, name) =>
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffers.known.get(name) ?? null),
    blit_framebuffer: (source, destination, filter) =>
      gl.blitFramebuffer(...memory.rectangle(source), ...memory.rectangle(destination), gl.COLOR_BUFFER_BIT, filter),
    read_pixels: (area, pixels, length) => gl.readPixels(...memory.rectangle(area), gl.RGBA, gl.UNSIGNED_BYTE, memory.bytes(pixels, length)),

    set_enabled: (capability, enabled) => (enabled ? gl.enable(capability) : gl.disable(capability)),
    blend(factors, equation, constant) {
      const [red, green, blue, alpha] = memory.floats(constant, 4);
      gl.blendFuncSeparate(...memory.rectangle(factors));
      gl.blendEquation(equation);
      gl.blendColor(red, green, blue, alpha);
    },
    stencil_test(comparison, reference, mask, operations) {
      const [fail, depthFail, pass] = memory.integers(operations, 3);
      gl.stencilFunc(comparison, reference, mask);
      gl.stencilOp(fail, depthFail, pass);
    },
    stencil_mask: (mask) => gl.stencilMask(mask),
    depth_func: (comparison) => gl.depthFunc(comparison),
    depth_mask: (write) => gl.depthMask(!!write),
    depth_range: (near, far) => gl.depthRange(near, far),
    color_mask: (red, green, blue, alpha) => gl.colorMask(!!red, !!green, !!blue, !!alpha),
    polygon_offset: (factor, units) => gl.polygonOffset(factor, units),
    viewport: (area) => gl.viewport(...memory.rectangle(area)),
    scissor: (area) => gl.scissor(...memory.rectangle(area)),
    clear(mask, color, depth, stencil) {
      const [red, green, blue, alpha] = memory.floats(color, 4);
      gl.clearColor(red, green, blue, alpha);
      gl.clearDepth(depth);
      gl.clearStencil(stencil);
      gl.clear(mask);
    },
    finish: () => gl.finish(),
  };
}
