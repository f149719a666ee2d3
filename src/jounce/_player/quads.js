// Turns a frame into the records that shaders.js reads, in runs that one call can draw.

import { extras } from "./extras.js";
import { axes, clamp, GUISE, POSE } from "./numbers.js";
import { reduced } from "./reductions.js";
import { GLOW, GUISED, ROW, SEGMENT, SOLID, SPRITE } from "./shaders.js";

/** @import { Atlas } from "./atlas.js" */
/** @import { BodyLayer, Frame, Line, Numbers, ParticleLayer, Projection, Sprite } from "./types.js" */
/** @typedef {{ look: number, adds: boolean, texture: WebGLTexture | null, first: number, count: number }} Run */

const RECORD = 8; // Numbers.
const WHITE = 0xffffff;

/** @type {(channels: ArrayLike<number>, at: number) => number} */
const packed = (channels, at) =>
  channels[at] | (channels[at + 1] << 8) | (channels[at + 2] << 16) | (channels[at + 3] << 24);

export class Quads {
  /** Whole rows of records. */
  words = new Uint32Array(ROW * RECORD);
  /** @type {(Run | ((gl: WebGL2RenderingContext) => void))[]} An extra draws for itself. */
  runs = [];
  count = 0;
  #floats = new Float32Array(this.words.buffer);
  #projection = { zoom: 1, left: 0, top: 0 };
  #adds = false;
  #atlas;

  /** @param {Atlas} atlas */
  constructor(atlas) {
    this.#atlas = atlas;
  }

  /** @param {Frame} frame @param {Projection} projection */
  fill(frame, projection) {
    this.runs = [];
    this.count = 0;
    this.#projection = projection;
    this.#atlas.beginFrame();
    for (const layer of frame.layers) {
      this.#adds = layer.kind === "particles" && layer.adds;
      if (layer.kind === "bodies") this.#bodies(layer);
      else if (layer.kind === "lines") for (const line of layer.lines) this.#line(line);
      else if (layer.kind === "liquid") this.runs.push((gl) => extras.liquid?.(gl, layer, projection));
      else this.#particles(layer);
    }
  }

  /** @param {BodyLayer} layer */
  #bodies(layer) {
    const { sprites, poses, guises, bends } = layer;
    sprites.forEach((sprite, row) => {
      const at = row * POSE;
      const color = WHITE | (Math.round(clamp(poses[at + 4], 0, 1) * 255) << 24);
      const guise = guises?.slice(row * GUISE, (row + 1) * GUISE);
      if (bends?.[row]) this.runs.push((gl) => extras.jelly?.(gl, layer, row, this.#projection, this.#atlas));
      else if (sprite)
        this.#sprite(sprite, poses[at], poses[at + 1], poses[at + 2], poses[at + 3], color, guise);
    });
  }

  /** @param {Line} line */
  #line({ points, color, width, dotted }) {
    if (!(width > 0)) return;
    const tint = packed(color, 0);
    const dots = dotted || points.length === 2;
    for (let end = dots ? 0 : 2, start = 0, before = 0; end < points.length; end += 2) {
      if (dots) start = end;
      else if (start && points[end] === points[start] && points[end + 1] === points[start + 1]) continue;
      const at = this.#mark(dots ? SOLID : SEGMENT, width, tint);
      this.#point(at, points[end], points[end + 1]);
      this.#point(at + 2, points[start], points[start + 1]);
      this.#point(at + 6, points[before], points[before + 1]);
      before = start;
      start = end;
    }
  }

  /** @param {ParticleLayer} layer */
  #particles({ positions, tails = positions, sizes, angles, colors, sprite, unit = 1, glows }) {
    for (let i = 0; i < sizes.length; i++) {
      const color = packed(colors, 4 * i);
      if (sprite) {
        this.#sprite(
          sprite,
          positions[2 * i],
          positions[2 * i + 1],
          angles?.[i] ?? 0,
          sizes[i] / unit,
          color,
        );
      } else if (sizes[i] > 0) {
        const at = this.#mark(glows ? GLOW : SOLID, sizes[i], color);
        this.#point(at, positions[2 * i], positions[2 * i + 1]);
        this.#point(at + 2, tails[2 * i], tails[2 * i + 1]);
      }
    }
  }

  /** @type {(sprite: Sprite, x: number, y: number, degrees: number, scale: number, color: number, guise?: Numbers) => void} */
  #sprite(sprite, x, y, degrees, scale, color, guise) {
    if (!(scale > 0)) return;
    const { zoom } = this.#projection;
    const { image, across, down } = reduced(sprite, scale * zoom);
    const slot = this.#atlas.slotOf(image);
    const [a, b, c, d] = axes(degrees, scale, guise?.[4], guise?.[5]);
    const squared = a * a + b * b;
    const [left, top] = sprite.box;
    const at = this.#next(guise ? GUISED : SPRITE, slot.texture);
    this.#point(at, x + a * left + c * top, y + b * left + d * top);
    this.#floats[at + 2] = a * across * zoom;
    this.#floats[at + 3] = b * across * zoom;
    this.#floats[at + 4] = ((down / across) * scale * scale) / squared;
    this.words[at + 5] = color;
    this.words[at + 6] = slot.x | (slot.y << 16);
    this.words[at + 7] = image.width | (image.height << 16);
    if (guise)
      this.#floats.set(
        [guise[0], guise[1], guise[2], guise[3], (a * c + b * d) / (scale * scale)],
        at + RECORD,
      );
  }

  /** @type {(look: number, width: number, color: number) => number} */
  #mark(look, width, color) {
    const at = this.#next(look, null);
    this.#floats[at + 4] = (width * this.#projection.zoom) / 2;
    this.words[at + 5] = color;
    return at;
  }

  /** @type {(at: number, x: number, y: number) => void} */
  #point(at, x, y) {
    const { zoom, left, top } = this.#projection;
    this.#floats[at] = x * zoom + left;
    this.#floats[at + 1] = y * zoom + top;
  }

  /**
   * Makes room for a quad, and says where it starts.
   * @type {(look: number, texture: WebGLTexture | null) => number}
   */
  #next(look, texture) {
    const run = /** @type {Run | undefined} */ (this.runs.at(-1));
    const records = look === GUISED ? 2 : 1;
    const first = Math.ceil(this.count / records);
    if (run?.look === look && run.texture === texture && run.adds === this.#adds) run.count += 1;
    else this.runs.push({ look, texture, adds: this.#adds, first, count: 1 });
    const at = first * records * RECORD;
    this.count = (first + 1) * records;
    if (at === this.words.length) {
      const words = new Uint32Array(2 * at);
      words.set(this.words);
      this.words = words;
      this.#floats = new Float32Array(words.buffer);
    }
    return at;
  }
}
