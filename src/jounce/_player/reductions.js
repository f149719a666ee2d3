// Smaller copies of images, since one that is drawn much reduced would shimmer.

/** @import { Bitmap, Sprite } from "./types.js" */

const DENSEST = 3; // Texels for each pixel. A painter that is given more skips some.
const LONGEST_SIDE = 4096; // In texels: what every phone can hold.

/** @type {WeakMap<Bitmap, Bitmap>} */
const halves = new WeakMap();

/**
 * The image to draw for a sprite at `zoom` pixels for each unit, and the units across and down one texel of it.
 * @param {Sprite} sprite
 * @param {number} zoom
 */
export function reduced({ image, box }, zoom) {
  let across = box[2] / image.width;
  let down = box[3] / image.height;
  for (let side = Math.max(image.width, image.height); side > 1; side /= 2) {
    if (side <= LONGEST_SIDE && across * zoom * DENSEST >= 1) break;
    image = halves.get(image) ?? halve(image);
    across *= 2;
    down *= 2;
  }
  return { image, across, down };
}

/** @param {Bitmap} image */
function halve(image) {
  const half = document.createElement("canvas");
  half.width = Math.ceil(image.width / 2);
  half.height = Math.ceil(image.height / 2);
  half.getContext("2d")?.drawImage(image, 0, 0, image.width / 2, image.height / 2);
  halves.set(image, half);
  return half;
}
