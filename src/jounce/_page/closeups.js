// For art that is too large for one sharp sprite, such as a long track: a sprite of only what is in view.

import { extras } from "../_player/extras.js";
import { axes } from "../_player/numbers.js";
import { LONGEST_SIDE } from "./sprites.js";

/** @import { Drawing } from "./types.js" */
/** @typedef {Drawing["box"]} Box */

const DENSITY = 1.2; // Texels for each pixel, in a new close-up.
const COARSEST = 0.85; // The same, in a sprite that still serves.
const MARGIN = 0.3; // Of the view, on each side. The next close-up is begun when two thirds are used up.
const KEPT = 6; // For each drawing, which several bodies may wear.

/** @type {WeakMap<Drawing, Drawing[]>} The newest comes first. */
const closeUps = new WeakMap();

extras.closeUp = (drawing, [x, y, degrees, scale], { size, view }, zoom, wear) => {
  const needed = Math.min(COARSEST * zoom * scale, drawing.finest ?? Infinity);
  if (drawing.pattern || LONGEST_SIDE / Math.max(...drawing.box.slice(2)) >= needed) return undefined;
  const [a, b, c, d] = axes(-degrees, 1 / scale);
  const [across, down] = size.map((side) => side / view[2] / 2);
  const middle = [a * (view[0] - x) + c * (view[1] - y), b * (view[0] - x) + d * (view[1] - y)];
  const halves = [Math.abs(a) * across + Math.abs(c) * down, Math.abs(b) * across + Math.abs(d) * down];
  const [seen, near, roomy] = [0, MARGIN / 3, MARGIN].map((margin) =>
    cut(drawing.box, middle, halves, 1 + 2 * margin),
  );
  if (Math.min(near[2], near[3]) <= 0) return undefined;

  const known = closeUps.get(drawing) ?? [];
  const sharp = known.filter(({ finest = 0 }) => finest >= needed);
  // One at a time, or a fast camera would ask for more than the browser can draw.
  if (!sharp.some(({ box }) => covers(box, near)) && (!known.length || wear(known[0]))) {
    const next = { ...drawing, box: roomy, finest: DENSITY * zoom * scale, isCloseUp: true };
    closeUps.set(drawing, [next, ...known].slice(0, KEPT));
    wear(next);
  }
  for (const each of sharp) {
    const sprite = covers(each.box, seen) && wear(each);
    if (sprite) return sprite;
  }
  return undefined;
};

/** @type {(box: Box, middle: number[], halves: number[], factor: number) => Box} */
function cut(box, middle, halves, factor) {
  const [left, top] = middle.map((at, axis) => Math.max(at - halves[axis] * factor, box[axis]));
  const [right, bottom] = middle.map((at, axis) => Math.min(at + halves[axis] * factor, end(box, axis)));
  return [left, top, right - left, bottom - top];
}

/** @type {(outer: Box, inner: Box) => boolean} */
const covers = (outer, inner) =>
  [0, 1].every((axis) => outer[axis] <= inner[axis] && end(outer, axis) >= end(inner, axis) - 1e-6);

/** @type {(box: Box, axis: number) => number} */
const end = (box, axis) => box[axis] + box[2 + axis];
