// For art that is too large for one sharp sprite, such as a long track: a sprite of only what is in view.

import { extras } from "../_player/extras.js";
import { axes } from "../_player/numbers.js";
import { gridOver, LONGEST_SIDE, svgImage } from "./sprites.js";

/** @import { Numbers, Sprite } from "../_player/types.js" */
/** @import { Box, Drawing, Looks, Outlook } from "./types.js" */
/** @typedef {{ drawing: Drawing, box: Box, density: number, sprite: Sprite }} CloseUp */
/** @typedef {{ box: Box, image?: HTMLImageElement }} Source */

const DENSITY = 1.2; // Texels for each pixel, in a new close-up.
const COARSEST = 0.85; // The same, in a sprite that still serves.
const MARGIN = 0.25; // Of the view, on each side.
const MOST_TEXELS = 4e7; // In one frame. Further bodies keep their coarse sprites.

export class CloseUps {
  /** @type {Map<Drawing, Source>} Each is parsed once, since browsers are slow to free SVG images. */
  #sources = new Map();
  /** @type {CloseUp[]} Of the last frame, and new ones. */
  #kept = [];
  /** @type {Set<CloseUp>} In this frame. */
  #worn = new Set();
  /** @type {Outlook | undefined} */
  #outlook;
  #looks;
  #onArrival;

  /** @param {Looks} looks @param {() => void} onArrival */
  constructor(looks, onArrival) {
    this.#looks = looks;
    this.#onArrival = onArrival;
  }

  /**
   * Undefined if the whole sprite must do.
   * @param {Drawing} drawing @param {Numbers} pose
   * @param {Outlook} outlook A new one for each frame. @param {number} zoom Pixels for each unit of the art.
   */
  spriteOf(drawing, pose, outlook, zoom) {
    if (outlook !== this.#outlook) {
      this.#kept = [...this.#worn];
      this.#worn.clear();
      this.#outlook = outlook;
    }
    const finest = drawing.finest ?? Infinity;
    const needed = Math.min(COARSEST * zoom, finest);
    if (drawing.pattern || LONGEST_SIDE / extent(drawing.box) >= needed) return undefined;
    const source = this.#sourceOf(drawing);
    const seen = inView(drawing.box, pose, outlook, 0);
    if (Math.min(seen[2], seen[3]) <= 0) return undefined;
    const closeUp =
      this.#kept.find(
        (each) => each.drawing === drawing && each.density >= needed && covers(each.box, seen),
      ) ??
      this.#draw(
        drawing,
        source,
        inView(drawing.box, pose, outlook, MARGIN),
        Math.min(DENSITY * zoom, finest),
      );
    if (closeUp) this.#worn.add(closeUp);
    return closeUp?.sprite;
  }

  /** @param {Drawing} drawing */
  #sourceOf(drawing) {
    const known = this.#sources.get(drawing);
    if (known) return known;
    const { size, box } = gridOver(drawing.box, 1);
    /** @type {Source} */
    const source = { box };
    this.#sources.set(drawing, source);
    svgImage(this.#looks, drawing, size, box).then(
      (image) => {
        source.image = image;
        this.#onArrival();
      },
      () => {}, // The whole sprite fails too, and says so.
    );
    return source;
  }

  /** @param {Drawing} drawing @param {Source} source @param {Box} box @param {number} density */
  #draw(drawing, source, box, density) {
    const texels = [...this.#worn].reduce(
      (sum, { sprite }) => sum + sprite.image.width * sprite.image.height,
      0,
    );
    if (!source.image || texels > MOST_TEXELS) return undefined;
    const scale = Math.min(density, LONGEST_SIDE / extent(box));
    const grid = gridOver(box, scale);
    // Firefox draws an image on whole texels, so the sprite is shifted to suit it.
    const [x, y] = [0, 1].map((axis) => Math.round((source.box[axis] - grid.box[axis]) * scale));
    const [width, height] = [2, 3].map((side) => Math.ceil(source.box[side] * scale));
    const [across, down] = [source.box[2] / width, source.box[3] / height];
    const image = Object.assign(document.createElement("canvas"), grid.size);
    image.getContext("2d")?.drawImage(source.image, x, y, width, height);
    /** @type {Box} */
    const place = [
      source.box[0] - x * across,
      source.box[1] - y * down,
      image.width * across,
      image.height * down,
    ];
    const closeUp = { drawing, box, density, sprite: { image, box: place } };
    this.#kept.push(closeUp);
    return closeUp;
  }
}

extras.CloseUps = CloseUps;

/** @type {(box: Box, pose: Numbers, outlook: Outlook, margin: number) => Box} In the art's own axes. */
function inView(box, [x, y, degrees, scale], { size, view }, margin) {
  const [a, b, c, d] = axes(-degrees, 1 / scale);
  const [across, down] = size.map((side) => (side / view[2]) * (0.5 + margin));
  const middle = [a * (view[0] - x) + c * (view[1] - y), b * (view[0] - x) + d * (view[1] - y)];
  const halves = [Math.abs(a) * across + Math.abs(c) * down, Math.abs(b) * across + Math.abs(d) * down];
  const [left, top] = middle.map((at, axis) => Math.max(at - halves[axis], box[axis]));
  const [right, bottom] = middle.map((at, axis) => Math.min(at + halves[axis], end(box, axis)));
  return [left, top, right - left, bottom - top];
}

/** @type {(outer: Box, inner: Box) => boolean} */
const covers = (outer, inner) =>
  [0, 1].every((axis) => outer[axis] <= inner[axis] && end(outer, axis) >= end(inner, axis) - 1e-6);

/** @type {(box: Box, axis: number) => number} */
const end = (box, axis) => box[axis] + box[2 + axis];

/** @type {(box: Box) => number} */
const extent = (box) => Math.max(box[2], box[3]);
