// Draws particles with WebGL, by the same formulas as the compositor in native/raster.

// Particles are read from textures, since instancing is very slow where WebGL has no GPU.
const COLUMNS = ["heads", "tails", "sizes", "angles", "colors"];
const ROW = 2048; // Particles in one row of such a texture.

const PARTICLE_CORNERS = `#version 300 es
uniform highp sampler2D ${COLUMNS.join(", ")};
uniform vec3 view;  // Zoom, and where the scene's origin lies, in pixels.
uniform vec2 pixels;
uniform vec4 box;  // A sprite's, for a particle of size 1. Its width is 0 for dots and streaks.
uniform bool glows;
out vec2 place;  // In the sprite; or else along the streak from its tail, and across it.
flat out vec4 tint;
flat out vec3 shape;  // Radius, reach and length.
void main() {
  int particle = gl_VertexID / 6, vertex = gl_VertexID % 6, code = vertex % 3 + vertex / 3;
  ivec2 texel = ivec2(particle % ${ROW}, particle / ${ROW});
  vec2 head = texelFetch(heads, texel, 0).xy, corner = vec2(code & 1, code >> 1), along, origin, offset;
  float size = texelFetch(sizes, texel, 0).x;
  vec4 color = texelFetch(colors, texel, 0);
  tint = vec4(color.rgb * color.a, color.a);
  if (box.z > 0.0) {
    float angle = radians(texelFetch(angles, texel, 0).x);
    along = vec2(cos(angle), sin(angle));
    origin = head;
    offset = (box.xy + corner * box.zw) * size * view.x;
    place = corner;
  } else {
    vec2 tail = texelFetch(tails, texel, 0).xy;
    float radius = size * view.x / 2.0, drawn = max(radius, 0.5);
    float reach = glows ? 2.5 * drawn + 0.25 : drawn + 0.5;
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
    return min(part.x * part.x + 0.3 * part.y * part.y * part.y, 1.0) * gain;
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
    COLUMNS.forEach((name, index) => {
      gl.activeTexture(gl.TEXTURE1 + index);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
      gl.uniform1i(gl.getUniformLocation(this.program, name), 1 + index);
    });
    gl.activeTexture(gl.TEXTURE0);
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
      const columns = [positions, tails ?? positions, sizes, angles ?? new Float32Array(sizes.length), colors];
      columns.forEach((array, index) => this.#feed(1 + index, array, sizes.length));
      gl.activeTexture(gl.TEXTURE0);
      gl.bindTexture(gl.TEXTURE_2D, sprite ? this.#texture(sprite) : this.blank);
      gl.uniform4fv(uniform("box"), sprite ? sprite.box.map((length) => length / unit) : [0, 0, 0, 0]);
      gl.uniform1i(uniform("glows"), glows);
      gl.blendFunc(gl.ONE, adds ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA);
      gl.drawArrays(gl.TRIANGLES, 0, 6 * sizes.length);
    }
    return gl.canvas;
  }

  // Fills a texture with one texel for each particle.
  #feed(unit, array, count) {
    const { gl } = this;
    const channels = array.length / count;
    const [layout, ...kind] = {
      1: [gl.R32F, gl.RED, gl.FLOAT],
      2: [gl.RG32F, gl.RG, gl.FLOAT],
      4: [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE],
    }[channels];
    const [rows, rest] = [Math.floor(count / ROW), count % ROW];
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.texImage2D(gl.TEXTURE_2D, 0, layout, ROW, rows + 1, 0, ...kind, null);
    if (rows) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ROW, rows, ...kind, array);
    if (rest) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, rows, rest, 1, ...kind, array, rows * ROW * channels);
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
