// Draws particles with WebGL, by the same formulas as the compositor in native/raster.

const PARTICLE_CORNERS = `#version 300 es
layout(location = 0) in vec2 head;
layout(location = 1) in vec2 tail;
layout(location = 2) in float size;
layout(location = 3) in float angle;
layout(location = 4) in vec4 color;
uniform vec3 view;  // Zoom, and where the scene's origin lies, in pixels.
uniform vec2 pixels;
uniform vec4 box;  // A sprite's, for a particle of size 1. Its width is 0 for dots and streaks.
uniform bool glows;
out vec2 place;  // In the sprite; or else along the streak from its tail, and across it.
flat out vec4 tint;
flat out vec3 shape;  // Radius, reach and length.
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), along, origin, offset;
  tint = vec4(color.rgb * color.a, color.a);
  if (box.z > 0.0) {
    along = vec2(cos(radians(angle)), sin(radians(angle)));
    origin = head;
    offset = (box.xy + corner * box.zw) * size * view.x;
    place = corner;
  } else {
    float radius = size * view.x / 2.0, reach = max(radius, 0.5) * (glows ? 3.0 : 1.0) + 0.5;
    shape = vec3(radius, reach, distance(head, tail) * view.x);
    along = shape.z < 0.001 ? vec2(1, 0) : normalize(head - tail);
    origin = tail;
    place = offset = mix(vec2(-reach), vec2(shape.z + reach, reach), corner);
  }
  vec2 at = origin * view.x + view.yz + along * offset.x + vec2(-along.y, along.x) * offset.y;
  gl_Position = vec4((at / pixels * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}`;

const PARTICLE_COLORS = `#version 300 es
precision highp float;
uniform vec4 box;
uniform bool glows;
uniform sampler2D sprite;
in vec2 place;
flat in vec4 tint;
flat in vec3 shape;
out vec4 color;
float coverage() {
  float radius = shape.x, reach = shape.y, span = shape.z, along = clamp(place.x, 0.0, span);
  bool isDot = span < 0.001;
  float away = length(place - vec2(along, 0)), drawn = max(radius, 0.5), thin = min(2.0 * radius, 1.0);
  float atTail = reach * reach / (reach * reach + 4.0 * span * span);
  float gain = isDot ? thin * thin : thin * mix(atTail, 1.0, along / span);
  if (glows) {
    vec2 part = away / vec2(1.25 * drawn + 0.5, reach);
    part = max(1.0 - part * part, 0.0);  // Of the core, and of the halo.
    return min(part.x * part.x + 0.22 * part.y * part.y * part.y, 1.0) * gain;
  }
  if (!isDot) return clamp(drawn + 0.5 - away, 0.0, 1.0) * gain;
  float squared = radius * radius - 1.0 / 12.0;
  if (squared < 0.25) return clamp(1.0 - away, 0.0, 1.0) * 3.0 * radius * radius;
  return clamp(sqrt(squared) + 0.5 - away, 0.0, 1.0);
}
void main() { color = tint * (box.z > 0.0 ? texture(sprite, place, -1.0) : vec4(coverage())); }`;

class ParticleLayer {
  #textures = new WeakMap();

  // `gl` is null where there is no WebGL 2.
  constructor() {
    const gl = (this.gl = document.createElement("canvas").getContext("webgl2", { antialias: false, depth: false }));
    if (!gl) return;
    this.program = gl.createProgram();
    for (const [kind, source] of [[gl.VERTEX_SHADER, PARTICLE_CORNERS], [gl.FRAGMENT_SHADER, PARTICLE_COLORS]]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    gl.useProgram(this.program);
    gl.enable(gl.BLEND);
    this.buffers = Array.from({ length: 5 }, () => gl.createBuffer());
    this.blank = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.blank);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  }

  // A canvas that holds only these batches, all of which add light or all of which do not.
  draw(batches, view, width, height) {
    const { gl } = this;
    const uniform = (name) => gl.getUniformLocation(this.program, name);
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniform3fv(uniform("view"), view);
    gl.uniform2f(uniform("pixels"), width, height);
    for (const { positions, tails, sizes, angles, colors, sprite, unit, glows, adds } of batches) {
      [positions, tails ?? positions, sizes, angles, colors].forEach((array, i) => this.#feed(i, array, sizes.length));
      gl.bindTexture(gl.TEXTURE_2D, sprite ? this.#texture(sprite) : this.blank);
      gl.uniform4fv(uniform("box"), sprite ? sprite.box.map((length) => length / unit) : [0, 0, 0, 0]);
      gl.uniform1i(uniform("glows"), glows);
      gl.blendFunc(gl.ONE, adds ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, sizes.length);
    }
    return gl.canvas;
  }

  #feed(location, array, count) {
    const { gl } = this;
    if (!array) return gl.disableVertexAttribArray(location);
    const isColor = array instanceof Uint8Array;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers[location]);
    gl.bufferData(gl.ARRAY_BUFFER, array, gl.STREAM_DRAW);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, array.length / count, isColor ? gl.UNSIGNED_BYTE : gl.FLOAT, isColor, 0, 0);
    gl.vertexAttribDivisor(location, 1);
  }

  #texture(sprite) {
    const { gl } = this;
    if (!this.#textures.has(sprite)) {
      this.#textures.set(sprite, gl.createTexture());
      gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(sprite));
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, sprite.image);
      gl.generateMipmap(gl.TEXTURE_2D);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    }
    return this.#textures.get(sprite);
  }
}
