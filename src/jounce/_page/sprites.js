// Sprites that the browser draws from SVG, when they are first worn and again when they are needed finer.

import { extras } from "../_player/extras.js";
import { GUISE, POSE } from "../_player/numbers.js";

/** @import { BodyLayer, Frame, Layer, Sprite } from "../_player/types.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Box, Drawing, Looks } from "./types.js" */
/** @typedef {{ sprite?: Sprite, density: number, busy: boolean, frame: number }} Entry */

const OVERSAMPLING = 1.4; // The fewest texels for each pixel. Densities double, so the most is 2.8.
export const LONGEST_SIDE = 4094; // In texels, without the border: what every phone can hold.
const OVERHANG = 0.01; // Of the longer side of the picture, as in _frames/backdrop.py.
const SPARE = 4e6; // Texels that are kept though they are not worn, in case they come back.

export class Sprites {
  /** Whether the last frame lacks a sprite that is on its way. */
  incomplete = false;

  /** @type {Map<Drawing, Entry>} */
  #entries = new Map();
  #frame = 0;
  #looks;
  #onArrival;
  #closeUps;

  /** @param {Looks} looks @param {() => void} onArrival */
  constructor(looks, onArrival) {
    this.#looks = looks;
    this.#onArrival = onArrival;
    this.#closeUps = extras.CloseUps && new extras.CloseUps(looks, onArrival);
  }

  /**
   * The player's frame for a moment of the engine.
   * @param {ReturnType<Engine["draw"]>} moment
   * @param {number} scale Pixels for each px of the picture.
   * @returns {Frame}
   */
  dress(moment, scale) {
    const { size, background, view, behind, inFront, glyphs, particles } = moment;
    const zoom = scale * view[2];
    this.#frame += 1;
    this.incomplete = false;
    /** @type {Layer[]} */
    const batches = particles.map(({ look, ...batch }) => {
      if (look < 0) return batch;
      const drawing = this.#drawing(look);
      const { unit } = drawing;
      let largest = 0;
      for (const size of batch.sizes) largest = Math.max(largest, size);
      const sprite = this.#wear(drawing, (zoom * largest) / unit);
      return { ...batch, sprite, unit, sizes: sprite ? batch.sizes : [] };
    });
    /** @type {Layer[]} */
    const layers = [
      ...this.#backdrop(moment, scale),
      { kind: "lines", lines: behind },
      ...this.#bodies(moment, zoom),
      ...batches,
      { kind: "lines", lines: inFront },
      {
        ...glyphs,
        kind: "bodies",
        sprites: glyphs.looks.map((look, row) =>
          this.#wear(this.#drawing(look), zoom * glyphs.poses[POSE * row + 3]),
        ),
      },
    ];
    return { size, background, view, layers };
  }

  /**
   * A gradient is stretched over the picture, whose shape may have changed since it was drawn.
   * @param {ReturnType<Engine["draw"]>} moment @param {number} scale @returns {Generator<BodyLayer>}
   */
  *#backdrop({ backdrop, size, view: [x, y, zoom] }, scale) {
    const drawing = this.#drawing(backdrop);
    const sprite = drawing && this.#wear(drawing, scale);
    if (!sprite) return;
    const stretch = size.map(
      (side, axis) => (side + 2 * OVERHANG * Math.max(...size)) / drawing.box[2 + axis],
    );
    const [left, top, width, height] = sprite.box.map((length, at) => length * stretch[at % 2]);
    yield {
      kind: "bodies",
      sprites: [{ ...sprite, box: [left, top, width, height] }],
      poses: [x, y, 0, 1 / zoom, 1],
    };
  }

  /**
   * Those of each z-order, after their shadows, and those after the liquids that are no higher.
   * @param {ReturnType<Engine["draw"]>} moment @param {number} zoom @returns {Generator<Layer>}
   */
  *#bodies(moment, zoom) {
    const { drawings, shadows } = this.#looks;
    const areGuised = moment.guises.some(Boolean);
    /** @type {(drawing: Drawing, poses: Float64Array, row: number) => Sprite | undefined} */
    const wear = (drawing, poses, row) => {
      const own = zoom * poses[POSE * row + 3];
      const whole = this.#wear(drawing, own);
      return this.#closeUps?.spriteOf(drawing, poses.subarray(POSE * row), moment, own) ?? whole;
    };
    let waiting = moment.liquids;
    for (let first = 0, end = 0; ; first = end) {
      const liquids = waiting.filter(({ zOrder }) => zOrder <= (moment.zOrders[first] ?? Infinity));
      waiting = waiting.slice(liquids.length);
      if (liquids.length) yield { kind: "liquid", liquids };
      if (first === moment.looks.length) return;
      while (moment.zOrders[end] === moment.zOrders[first]) end++;
      const looks = [...moment.looks.subarray(first, end)];
      const poses = moment.poses.subarray(POSE * first, POSE * end);
      const guises = areGuised ? moment.guises.subarray(GUISE * first, GUISE * end) : undefined;
      const bends = moment.bends.slice(first, end);
      if (looks.some((look) => shadows[look])) {
        const fallen = poses.slice();
        const sprites = looks.map((look, row) => {
          if (!shadows[look]) return undefined;
          const [drawing, x, y, opacity] = shadows[look];
          fallen[POSE * row] += x;
          fallen[POSE * row + 1] += y;
          fallen[POSE * row + 4] *= opacity;
          return wear(drawings[drawing], fallen, row);
        });
        yield {
          kind: "bodies",
          sprites,
          poses: fallen,
          bends,
          guises: guises?.map((each, at) => (at % GUISE < 4 ? 0 : each)),
        };
      }
      yield {
        kind: "bodies",
        sprites: looks.map((look, row) => wear(this.#drawing(look), poses, row)),
        poses,
        bends,
        guises,
      };
    }
  }

  /** @param {number} look */
  #drawing(look) {
    return this.#looks.drawings[this.#looks.worn[look]];
  }

  /** The best that is ready. @param {Drawing} drawing @param {number} zoom Pixels for each unit of the art. */
  #wear(drawing, zoom) {
    const entry = this.#entries.get(drawing) ?? { density: 0, busy: false, frame: 0 };
    const extent = Math.max(drawing.box[2], drawing.box[3]);
    const finest = Math.min(LONGEST_SIDE / extent, drawing.finest ?? Infinity);
    const needed = Math.min(Math.max(zoom * OVERSAMPLING, 2 / extent), finest);
    entry.frame = this.#frame;
    if (needed > entry.density && !entry.busy) {
      this.#entries.set(drawing, entry);
      this.#refine(drawing, entry, Math.min(2 ** Math.ceil(Math.log2(needed)), finest));
    }
    this.incomplete ||= entry.busy && !entry.sprite;
    return entry.sprite;
  }

  /** @param {Drawing} drawing @param {Entry} entry @param {number} density */
  async #refine(drawing, entry, density) {
    Object.assign(entry, { density, busy: true });
    entry.sprite = await this.#rasterize(drawing, density).catch((error) => {
      console.warn("Jounce cannot draw some artwork in this browser.", error);
      return entry.sprite;
    });
    entry.busy = false;
    this.#trim();
    this.#onArrival();
  }

  /** @param {Drawing} drawing @param {number} density @returns {Promise<Sprite>} */
  async #rasterize(drawing, density) {
    const { size, box } = gridOver(drawing.box, density);
    const source = await svgImage(this.#looks, drawing, size, box);
    const image = Object.assign(document.createElement("canvas"), size);
    image.getContext("2d")?.drawImage(source, 0, 0);
    return { image, box, pattern: drawing.pattern };
  }

  #trim() {
    const idle = [...this.#entries].filter(([, entry]) => entry.frame < this.#frame);
    let texels = 0;
    for (const [drawing, { sprite }] of idle.sort(([, a], [, b]) => b.frame - a.frame)) {
      texels += sprite ? sprite.image.width * sprite.image.height : 0;
      if (texels > SPARE) this.#entries.delete(drawing);
    }
  }
}

/** The texels that cover a box, with a border of one. @param {Box} box @param {number} density */
export function gridOver([left, top, across, down], density) {
  const [width, height] = [across, down].map((side) => Math.ceil(side * density) + 2);
  /** @type {Box} */
  const box = [left - 1 / density, top - 1 / density, width / density, height / density];
  return { size: { width, height }, box };
}

/** @type {(looks: Looks, drawing: Drawing, size: { width: number, height: number }, box: Box) => Promise<HTMLImageElement>} */
export const svgImage = (looks, { pieces }, { width, height }, box) =>
  new Promise((resolve, reject) => {
    const svg =
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${box.join(" ")}" ` +
      `preserveAspectRatio="none"><defs>${pieces.map((id) => looks.pieces[id]).join("")}</defs><use href="#${pieces[0]}"/></svg>`;
    const image = Object.assign(new Image(), { onload: () => resolve(image), onerror: reject });
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  });
