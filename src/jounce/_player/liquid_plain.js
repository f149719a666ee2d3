// Draws a liquid's field on a plain canvas, with no rim or highlight: its colours, through a mask of its shape.

import { SURFACE, Taps } from "./field.js";
import { clamp } from "./numbers.js";

/** @import { Field } from "./field.js" */

const [shape, paint] = [0, 1].map(
  () => /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d")),
);

/** @param {CanvasRenderingContext2D} context @param {Field} field */
export function drawPlainly(context, field) {
  const { cell, columns, rows } = field;
  const [left, width] = inner(field.left, cell, columns, context.canvas.width);
  const [top, height] = inner(field.top, cell, rows, context.canvas.height);
  if (width < 1 || height < 1) return;
  put(paint, straight(field));
  put(shape, mask(field, left, top, width, height));
  shape.globalCompositeOperation = "source-in";
  shape.drawImage(
    paint.canvas,
    field.left - left - cell / 2,
    field.top - top - cell / 2,
    columns * cell,
    rows * cell,
  );
  context.resetTransform();
  context.drawImage(shape.canvas, left, top);
}

/**
 * The first of the pixels that have all their nodes along an axis, and their number.
 * @type {(first: number, cell: number, nodes: number, pixels: number) => number[]}
 */
function inner(first, cell, nodes, pixels) {
  const [start, end] = [2, nodes - 3].map((node) => clamp(Math.round(first + node * cell), 0, pixels));
  return [start, end - start];
}

/** @param {CanvasRenderingContext2D} context @param {ImageData} image */
function put(context, image) {
  Object.assign(context.canvas, { width: image.width, height: image.height });
  context.putImageData(image, 0, 0);
}

/** @param {Field} field */
function straight({ colors, columns, rows }) {
  const image = new ImageData(columns, rows);
  const { data } = image;
  for (let at = 3; at < colors.length; at += 4) {
    data[at] = colors[at];
    if (colors[at]) for (let i = at - 3; i < at; i++) data[i] = (255 * colors[i]) / colors[at];
  }
  return image;
}

/** @type {(field: Field, left: number, top: number, width: number, height: number) => ImageData} */
function mask(field, left, top, width, height) {
  const { cell, columns, densities } = field;
  const image = new ImageData(width, height);
  const { data } = image;
  const across = Array.from({ length: width }, (_, x) =>
    new Taps().aim((left + x + 0.5 - field.left) / cell, 1),
  );
  const down = new Taps();
  const line = new Float32Array(columns); // The field down each column of nodes, at one row of pixels.
  const [above, here] = [0, 1].map(() => new Float32Array(width));
  for (let y = 0; y < height; y++, above.set(here)) {
    const { first, weights } = down.aim((top + y + 0.5 - field.top) / cell, 1);
    for (let node = 0; node < columns; node++)
      line[node] = spline(weights, densities, first * columns + node, columns);
    for (let x = 0; x < width; x++) {
      here[x] = spline(across[x].weights, line, across[x].first, 1);
      if (here[x] < SURFACE / 4) continue;
      const slope = Math.sqrt((x ? here[x] - here[x - 1] : 0) ** 2 + (y ? here[x] - above[x] : 0) ** 2);
      data[4 * (y * width + x) + 3] = 255 * ((here[x] - SURFACE) / (slope + 1e-9) + 0.5);
    }
  }
  return image;
}

/** @type {(weights: Float64Array, values: Float32Array, at: number, step: number) => number} */
const spline = (weights, values, at, step) =>
  weights[0] * values[at] +
  weights[1] * values[at + step] +
  weights[2] * values[at + 2 * step] +
  weights[3] * values[at + 3 * step];
