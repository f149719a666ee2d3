// Draws a bent picture with WebGL 2.

import { VERTEX } from "./drape.js";
import { TAP } from "./shaders.js";
import { compile, newTexture } from "./webgl.js";

/** @import { Atlas } from "./atlas.js" */
/** @import { BentPicture } from "./types.js" */

const LAYER = 4; // A texture unit that nothing else uses.

const PLACING = `#version 300 es
layout(location = 0) in vec4 vertex;
uniform vec2 pixels;
out vec2 place;
void main() {
  place = vertex.zw;
  gl_Position = vec4((vertex.xy / pixels * 2. - 1.) * vec2(1, -1), 0, 1);
}`;

// Where the picture is pressed, the four samples turn, so that each lies in a row and a column of its own.
const SAMPLING = `#version 300 es
precision highp float;
uniform sampler2D atlas;
uniform vec4 shape, wash;
uniform float shrink, opacity;
in vec2 place;
out vec4 color;
${TAP}
void main() {
  vec2 across = dFdx(place) / 4., down = dFdy(place) / 4.;
  float turn = clamp(4. * max(length(across), length(down)) / shrink - 1., 0., .5);
  vec2 one = across * (1. + turn) + down * (1. - turn), other = across * (turn - 1.) + down * (1. + turn);
  color = (tap(place + one) + tap(place - one) + tap(place + other) + tap(place - other)) / 4.;
  color = (color + wash * color.a - color * wash.a) * opacity;
}`;

const COVERING = `#version 300 es
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4. - 1., 0, 1); }`;

const COPYING = `#version 300 es
precision highp float;
uniform sampler2D layer;
out vec4 color;
void main() { color = texelFetch(layer, ivec2(gl_FragCoord), 0); }`;

/** @type {WeakMap<WebGL2RenderingContext, Easel>} */
const easels = new WeakMap();

/** @param {WebGL2RenderingContext} gl @param {Atlas} atlas @param {BentPicture} bent */
export function drawWithWebgl(gl, atlas, bent) {
  const easel = easels.get(gl) ?? new Easel(gl);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  if (bent.loose && folds(bent.vertices)) easel.layered(bent.area, () => easel.draw(atlas, bent));
  else easel.draw(atlas, bent);
}

/** Whether any triangle is turned over by as much as a pixel could show. @param {Float32Array} vertices */
function folds(vertices) {
  for (let a = 0; a < vertices.length; a += 3 * VERTEX) {
    /** @type {(corner: number, axis: number) => number} */
    const arm = (corner, axis) => vertices[a + corner * VERTEX + axis] - vertices[a + axis];
    if (arm(1, 0) * arm(2, 1) - arm(1, 1) * arm(2, 0) < -0.1) return true;
  }
  return false;
}

class Easel {
  #gl;
  #program;
  #copier;
  #array;
  #buffer;
  #framebuffer;
  #size = ""; // Of the layer.

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#program = compile(gl, PLACING, SAMPLING);
    this.#copier = compile(gl, COVERING, COPYING);
    gl.uniform1i(gl.getUniformLocation(this.#copier, "layer"), LAYER);
    newTexture(gl, LAYER, gl.NEAREST);
    this.#framebuffer = gl.createFramebuffer();
    this.#array = gl.createVertexArray();
    this.#buffer = gl.createBuffer();
    easels.set(gl, this);
    gl.canvas.addEventListener("webglcontextlost", () => easels.delete(gl), { once: true });
  }

  /** @param {Atlas} atlas @param {BentPicture} bent */
  draw(atlas, { image, vertices, shrink, wash, opacity }) {
    const gl = this.#gl;
    const { texture, x, y } = atlas.slotOf(image);
    const uniform = (/** @type {string} */ name) => gl.getUniformLocation(this.#program, name);
    gl.useProgram(this.#program);
    gl.uniform2f(uniform("pixels"), gl.canvas.width, gl.canvas.height);
    gl.uniform4f(uniform("shape"), x, y, image.width, image.height);
    gl.uniform4fv(uniform("wash"), wash);
    gl.uniform1f(uniform("shrink"), shrink);
    gl.uniform1f(uniform("opacity"), opacity);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.bindVertexArray(this.#array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, VERTEX, gl.FLOAT, false, 0, 0);
    gl.drawArrays(gl.TRIANGLES, 0, vertices.length / VERTEX);
    gl.bindVertexArray(null);
  }

  /**
   * Where what `draw` draws lies over itself, only the strongest layer counts.
   * @param {number[]} area @param {() => void} draw
   */
  layered(area, draw) {
    const gl = this.#gl;
    const size = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    const scales = [size[0] / gl.canvas.width, size[1] / gl.canvas.height];
    const [left, top, right, bottom] = area.map((edge, i) => Math.round(edge * scales[i % 2]));
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    if (this.#size !== String(size)) {
      this.#size = String(size);
      gl.activeTexture(gl.TEXTURE0 + LAYER);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, size[0], size[1], 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
      const layer = gl.getParameter(gl.TEXTURE_BINDING_2D);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, layer, 0);
      gl.activeTexture(gl.TEXTURE0);
    }
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(left, size[1] - bottom, right - left, bottom - top);
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    gl.blendEquation(gl.MAX);
    draw();
    gl.blendEquation(gl.FUNC_ADD);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.useProgram(this.#copier);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.disable(gl.SCISSOR_TEST);
  }
}
