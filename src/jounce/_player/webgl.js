// Draws frames with WebGL 2: one upload, and one call for each run of like things.

import { Atlas } from "./atlas.js";
import { Quads } from "./quads.js";
import { fragmentShader, ROW, vertexShader } from "./shaders.js";

/** @import { Frame, Painter, Projection } from "./types.js" */

/**
 * Null where there is no WebGL 2.
 * @param {HTMLCanvasElement} canvas
 */
export function webglPainter(canvas) {
  // The buffer is preserved so that the picture can be copied to a plain canvas at any time.
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false, preserveDrawingBuffer: true });
  return gl && !gl.isContextLost() ? new WebglPainter(canvas, gl) : null;
}

/** @implements {Painter} */
class WebglPainter {
  /** @type {{ program: WebGLProgram, pixels: WebGLUniformLocation | null }[]} For each look that has been drawn. */
  #programs = [];
  #rows = 0; // Of the texture of records.
  #gl;
  #quads;

  /** @param {HTMLCanvasElement} canvas @param {WebGL2RenderingContext} gl */
  constructor(canvas, gl) {
    this.canvas = canvas;
    this.#gl = gl;
    this.#quads = new Quads(new Atlas(gl));
    gl.enable(gl.BLEND);
    newTexture(gl, 1, gl.NEAREST);
  }

  /** @param {Frame} frame @param {Projection} projection */
  draw(frame, projection) {
    const gl = this.#gl;
    const [red, green, blue, alpha] = (frame.background ?? [0, 0, 0, 0]).map((channel) => channel / 255);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clearColor(red * alpha, green * alpha, blue * alpha, alpha);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.#quads.fill(frame, projection);
    this.#upload();
    for (const run of this.#quads.runs) {
      if (typeof run === "function") {
        run(gl);
        continue;
      }
      const { look, texture, adds, first, count } = run;
      this.#programs[look] ??= this.#compile(look);
      gl.useProgram(this.#programs[look].program);
      gl.uniform2f(this.#programs[look].pixels, this.canvas.width, this.canvas.height);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.blendFunc(gl.ONE, adds ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA);
      gl.drawArrays(gl.TRIANGLES, 6 * first, 6 * count);
    }
  }

  dispose() {
    this.#gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  #upload() {
    const gl = this.#gl;
    const { words, count } = this.#quads;
    const rows = Math.ceil(count / ROW);
    gl.activeTexture(gl.TEXTURE1);
    if (rows > this.#rows) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, 2 * ROW, rows, 0, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
      this.#rows = rows;
    } else if (rows) {
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 2 * ROW, rows, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
    }
    gl.activeTexture(gl.TEXTURE0);
  }

  /** @param {number} look */
  #compile(look) {
    const gl = this.#gl;
    const program = compile(gl, vertexShader(look), fragmentShader(look));
    gl.uniform1i(gl.getUniformLocation(program, "records"), 1);
    return { program, pixels: gl.getUniformLocation(program, "pixels") };
  }
}

/**
 * The program is left in use.
 * @type {(gl: WebGL2RenderingContext, vertex: string, fragment: string) => WebGLProgram}
 */
export function compile(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const kind of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
    const shader = gl.createShader(kind);
    if (!shader) continue; // The context has just been lost.
    gl.shaderSource(shader, kind === gl.VERTEX_SHADER ? vertex : fragment);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  return program;
}

/**
 * It stays bound to its unit.
 * @type {(gl: WebGL2RenderingContext, unit: number, filter: number) => void}
 */
export function newTexture(gl, unit, filter) {
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  gl.activeTexture(gl.TEXTURE0);
}
