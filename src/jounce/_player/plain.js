// Draws frames on a plain canvas. There is no halo, streaks do not fade, and particles of art keep their own colours.

import { extras } from "./extras.js";
import { axes, clamp, GUISE, POSE } from "./numbers.js";
import { reduced } from "./reductions.js";

/** @import { BodyLayer, Frame, Line, Numbers, Painter, ParticleLayer, Projection, Rgba, Sprite } from "./types.js" */

const NUDGE = 0.001; // In px. A line of no length is not drawn.

/** @param {Rgba} color */
const css = ([red, green, blue, alpha]) => `rgb(${red} ${green} ${blue}/${alpha / 255})`;

/** @implements {Painter} */
export class PlainPainter {
  canvas = document.createElement("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  #projection = { zoom: 1, left: 0, top: 0 };
  #easel = document.createElement("canvas"); // Where a sprite is tinted.

  /** @param {HTMLCanvasElement} [earlier] Whose picture it shows until it draws. */
  constructor(earlier) {
    if (!earlier) return;
    this.canvas.width = earlier.width;
    this.canvas.height = earlier.height;
    this.#context.drawImage(earlier, 0, 0);
  }

  /** @param {Frame} frame @param {Projection} projection */
  draw(frame, projection) {
    const context = this.#context;
    const { width, height } = this.canvas;
    this.#projection = projection;
    context.clearRect(0, 0, width, height);
    context.fillStyle = css(frame.background ?? [0, 0, 0, 0]);
    context.fillRect(0, 0, width, height);
    context.lineCap = context.lineJoin = "round";
    for (const layer of frame.layers) {
      context.save();
      this.#place(0, 0, axes(0, 1));
      if (layer.kind === "bodies") this.#bodies(layer);
      else if (layer.kind === "lines") for (const line of layer.lines) this.#line(line);
      else if (layer.kind === "liquid") extras.liquid?.(context, layer, projection);
      else this.#particles(layer);
      context.restore();
    }
  }

  dispose() {
    this.canvas.width = 0; // Safari counts a canvas against its limit until it is collected.
  }

  /** @param {BodyLayer} layer */
  #bodies(layer) {
    const { sprites, poses, guises, bends } = layer;
    sprites.forEach((sprite, row) => {
      const at = row * POSE;
      this.#context.globalAlpha = clamp(poses[at + 4], 0, 1);
      const guise = guises?.slice(row * GUISE, (row + 1) * GUISE);
      if (bends?.[row]) extras.jelly?.(this.#context, layer, row, this.#projection);
      else if (sprite) this.#sprite(sprite, poses[at], poses[at + 1], poses[at + 2], poses[at + 3], guise);
    });
  }

  /** @param {Line} line */
  #line({ points, color, width, dotted }) {
    const context = this.#context;
    context.beginPath();
    for (let at = 0; at < points.length; at += 2) {
      if (dotted || !at) context.moveTo(points[at] - NUDGE, points[at + 1]);
      context.lineTo(points[at], points[at + 1]);
    }
    this.#stroke(css(color), width);
  }

  /** @param {ParticleLayer} layer */
  #particles({ positions, tails = positions, sizes, angles, colors, sprite, unit = 1, adds }) {
    const context = this.#context;
    if (adds) context.globalCompositeOperation = "lighter";
    sizes.forEach((size, i) => {
      const [x, y] = [positions[2 * i], positions[2 * i + 1]];
      context.globalAlpha = colors[4 * i + 3] / 255;
      if (sprite) {
        this.#sprite(sprite, x, y, angles?.[i] ?? 0, size / unit);
      } else {
        context.beginPath();
        context.moveTo(tails[2 * i] - NUDGE, tails[2 * i + 1]);
        context.lineTo(x, y);
        this.#stroke(`rgb(${colors.subarray(4 * i, 4 * i + 3)})`, size);
      }
    });
  }

  /** @type {(sprite: Sprite, x: number, y: number, degrees: number, scale: number, guise?: Numbers) => void} */
  #sprite(sprite, x, y, degrees, scale, [red, green, blue, alpha, p, q] = []) {
    let { image, across, down } = reduced(sprite, scale * this.#projection.zoom);
    const easel =
      alpha && Object.assign(this.#easel, { width: image.width, height: image.height }).getContext("2d");
    if (easel) {
      easel.drawImage(image, 0, 0);
      easel.globalCompositeOperation = "source-atop";
      easel.fillStyle = `rgb(${[red, green, blue].map((level) => (255 * level) / alpha)},${alpha})`;
      easel.fillRect(0, 0, image.width, image.height);
      image = this.#easel;
    }
    this.#place(x, y, axes(degrees, scale, p, q));
    this.#context.drawImage(image, sprite.box[0], sprite.box[1], image.width * across, image.height * down);
  }

  /** @type {(color: string, width: number) => void} */
  #stroke(color, width) {
    this.#context.strokeStyle = color;
    this.#context.lineWidth = width;
    if (width > 0) this.#context.stroke();
  }

  /** @type {(x: number, y: number, matrix: number[]) => void} */
  #place(x, y, [a, b, c, d]) {
    const { zoom, left, top } = this.#projection;
    this.#context.setTransform(a * zoom, b * zoom, c * zoom, d * zoom, x * zoom + left, y * zoom + top);
  }
}
