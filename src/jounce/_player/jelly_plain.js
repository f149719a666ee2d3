// Draws a bent picture on a plain canvas, pixel by pixel: triangles that the canvas clipped would show seams.

import { VERTEX } from "./drape.js";
import { clamp } from "./numbers.js";

/** @import { BentPicture, Bitmap } from "./types.js" */

const PAIR = 0xff00ff; // Two of a pixel's channels, with room to multiply both at once.

/** @type {WeakMap<Bitmap, ImageData>} Premultiplied, and with a clear border. */
const textures = new WeakMap();
/** @type {HTMLCanvasElement | undefined} */
let easel;

/** @param {CanvasRenderingContext2D} context @param {BentPicture} bent */
export function drawPlainly(context, { image, vertices, area, wash, opacity }) {
  const [left, top, right, bottom] = area;
  const picture = new ImageData(right - left, bottom - top);
  const { data, width, height } = picture;
  const texture = textures.get(image) ?? read(image);
  const [pixels, texels] = [data, texture.data].map(({ buffer }) => new Int32Array(buffer));
  /** @type {(x: number, y: number, u: number, v: number) => void} Of two layers, the stronger counts. */
  const put = (x, y, u, v) => {
    const color = sample(texels, texture, u + 0.5, v + 0.5);
    const at = (y - top) * width + x - left;
    if (color >>> 24 > pixels[at] >>> 24) pixels[at] = color;
  };
  for (let at = 0; at < vertices.length; at += 3 * VERTEX) scan(vertices, at, area, put);
  for (let at = 0; at < data.length; at += 4) {
    if (!data[at + 3]) continue;
    for (let i = 0; i < 3; i++)
      data[at + i] = 255 * ((data[at + i] / data[at + 3]) * (1 - wash[3]) + wash[i]);
  }
  easel ??= document.createElement("canvas");
  Object.assign(easel, { width, height }).getContext("2d")?.putImageData(picture, 0, 0);
  context.resetTransform();
  context.globalAlpha = opacity;
  context.drawImage(easel, left, top);
}

/** @param {Bitmap} image */
function read(image) {
  const [width, height] = [image.width + 2, image.height + 2];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.drawImage(image, 1, 1);
  const texture = context.getImageData(0, 0, width, height);
  const { data } = texture;
  for (let at = 0; at < data.length; at++) if (at % 4 < 3) data[at] *= data[at | 3] / 255;
  textures.set(image, texture);
  return texture;
}

/** @type {(a: number, b: number, weight: number) => number} The weight is out of 256. */
const mix = (a, b, weight) =>
  (((Math.imul(a & PAIR, 256 - weight) + Math.imul(b & PAIR, weight)) >>> 8) & PAIR) |
  ((Math.imul((a >>> 8) & PAIR, 256 - weight) + Math.imul((b >>> 8) & PAIR, weight)) & ~PAIR);

/** @type {(texels: Int32Array, size: ImageData, u: number, v: number) => number} */
function sample(texels, { width, height }, u, v) {
  if (!(u >= 0 && v >= 0 && u < width - 1 && v < height - 1)) return 0;
  const at = (v | 0) * width + (u | 0);
  const across = (u * 256) & 255;
  const upper = mix(texels[at], texels[at + 1], across);
  return mix(upper, mix(texels[at + width], texels[at + width + 1], across), (v * 256) & 255);
}

/**
 * Visits the pixels of the area whose centres the triangle holds. Both triangles along an edge work out its
 * crossings alike, so none is missed.
 * @type {(vertices: Float32Array, first: number, area: number[], visit: (...place: number[]) => void) => void}
 */
function scan(vertices, first, [left, top, right, bottom], visit) {
  const [a, b, c] = [first, first + VERTEX, first + 2 * VERTEX].sort(
    (i, j) => vertices[i + 1] - vertices[j + 1],
  );
  /** @type {(from: number, to: number, y: number, part: number) => number} */
  const along = (from, to, y, part) =>
    vertices[from + part] +
    ((vertices[to + part] - vertices[from + part]) * (y - vertices[from + 1])) /
      (vertices[to + 1] - vertices[from + 1]);
  for (let row = Math.max(Math.ceil(vertices[a + 1] - 0.5), top); row < bottom; row++) {
    const y = row + 0.5;
    if (!(y < vertices[c + 1])) break;
    const from = y < vertices[b + 1] ? a : b;
    const to = from === a ? b : c;
    const x = along(a, c, y, 0);
    const u = along(a, c, y, 2);
    const v = along(a, c, y, 3);
    const other = along(from, to, y, 0);
    const du = (along(from, to, y, 2) - u) / (other - x);
    const dv = (along(from, to, y, 3) - v) / (other - x);
    const end = clamp(Math.max(x, other) - 0.5, left, right);
    for (let column = Math.max(Math.ceil(Math.min(x, other) - 0.5), left); column < end; column++)
      visit(column, row, u + (column + 0.5 - x) * du, v + (column + 0.5 - x) * dv);
  }
}
