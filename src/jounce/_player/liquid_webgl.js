// Draws a liquid's field as one quad. The shader follows native/raster/sheet_lanes.cpp, which explains the numbers.

import { SURFACE } from "./field.js";
import { clamp } from "./numbers.js";
import { compile, newTexture } from "./webgl.js";

/** @import { Field } from "./field.js" */

const [DENSITIES, COLORS] = [2, 3]; // Texture units that nothing else uses.

const VERTEX = `#version 300 es
uniform vec4 box;
void main() { gl_Position = vec4(mix(box.xy, box.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1)), 0, 1); }`;

const FRAGMENT = `#version 300 es
precision highp float;
uniform highp sampler2D densities, colors;
uniform vec4 place; // From the fragment to the nodes: a scale and a shift.
uniform float cell;
out vec4 color;
vec4 weights(float t) {
  float s = 1. - t;
  return vec4(s * s * s / 6., t * t * (.5 * t - 1.) + 2. / 3., s * s * (.5 * s - 1.) + 2. / 3., t * t * t / 6.);
}
vec4 slopes(float t) {
  float s = 1. - t;
  return vec4(s * s * -.5, t * (1.5 * t - 2.), s * (2. - 1.5 * s), t * t * .5);
}
float node(ivec2 at, int x, int y) { return texelFetch(densities, at + ivec2(x, y), 0).r; }
vec4 row(ivec2 at, int y) { return vec4(node(at, -1, y), node(at, 0, y), node(at, 1, y), node(at, 2, y)); }
float unit(float value) { return clamp(value, 0., 1.); }
void main() {
  vec2 size = vec2(textureSize(densities, 0)), at = clamp(gl_FragCoord.xy * place.xy + place.zw, vec2(1), size - 3.);
  ivec2 whole = ivec2(at);
  vec2 past = fract(at);
  mat4 near = mat4(row(whole, -1), row(whole, 0), row(whole, 1), row(whole, 2));
  vec4 rows = weights(past.x) * near, down = weights(past.y);
  vec2 slope = vec2(dot(slopes(past.x) * near, down), dot(rows, slopes(past.y)));
  float above = dot(rows, down) - ${SURFACE}, depth = unit(above / (.8 - ${SURFACE}));
  float band = 4. * depth * (1. - depth) * unit(dot(slope, vec2(1.1, 2.2)));
  float strength = unit((cell - 1.) / 2.), rim = (1. - depth) * (1. - depth) * strength;
  color = texture(colors, (at + .5) / size);
  float alpha = color.a;
  color += color * rim * (1. - alpha);
  color.rgb *= 1. - .2 * rim;
  color += (1. - color) * band * band * .7 * strength * unit(2. * alpha);
  color *= unit(above * cell / (length(slope) + .001) + .5);
}`;

/** @type {WeakMap<WebGL2RenderingContext, WebGLProgram>} */
const programs = new WeakMap();

/** @param {WebGL2RenderingContext} gl @param {Field} field */
export function drawWithWebgl(gl, { cell, left, top, columns, rows, densities, colors }) {
  const program = programs.get(gl) ?? prepare(gl);
  const { width, height } = gl.canvas;
  const [across, down] = [width / gl.drawingBufferWidth, height / gl.drawingBufferHeight];
  const uniform = (/** @type {string} */ name) => gl.getUniformLocation(program, name);
  const corners = [left / width, top / height, (left + columns * cell) / width, (top + rows * cell) / height];
  gl.useProgram(program);
  gl.uniform4fv(
    uniform("box"),
    corners.map((share, i) => (2 * clamp(share, 0, 1) - 1) * (i % 2 ? -1 : 1)),
  );
  gl.uniform4f(uniform("place"), across / cell, -down / cell, -left / cell, (height - top) / cell);
  gl.uniform1f(uniform("cell"), cell);
  gl.activeTexture(gl.TEXTURE0 + DENSITIES);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, columns, rows, 0, gl.RED, gl.FLOAT, densities);
  gl.activeTexture(gl.TEXTURE0 + COLORS);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, columns, rows, 0, gl.RGBA, gl.UNSIGNED_BYTE, colors);
  gl.activeTexture(gl.TEXTURE0);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}

/** @param {WebGL2RenderingContext} gl */
function prepare(gl) {
  const program = compile(gl, VERTEX, FRAGMENT);
  gl.uniform1i(gl.getUniformLocation(program, "densities"), DENSITIES);
  gl.uniform1i(gl.getUniformLocation(program, "colors"), COLORS);
  newTexture(gl, DENSITIES, gl.NEAREST);
  newTexture(gl, COLORS, gl.LINEAR);
  programs.set(gl, program);
  gl.canvas.addEventListener("webglcontextlost", () => programs.delete(gl), { once: true });
  return program;
}
