// Drops as a smooth field, lit from above. It follows field.cpp and sheet.cpp in native/raster, which explain the numbers.

import { level } from "./levelling.js";
import { clamp } from "./numbers.js";

/** @import { Drops, Projection } from "./types.js" */

export const SURFACE = 0.39;
const APRON = 24;
const MOST_CELLS = 4;
const MOST_TAPS = 24;
const BORDER = 4;
const BEAD = 0.48;
const ROUNDING = 0.6;
const FLATTENING = 0.65;
const LEAST_CELL = 1.5;
const MOST_NODES = 1 << 20;
const [OPEN, CLOSED, KEPT, LOST, PALENESS] = [0.15, 0.65, 0.9, 0.015, 0.2];

/** The cubic B-spline, within a cell of its peak. @param {number} away */
const middle = (away) => away * away * (0.5 * away - 1) + 2 / 3;

/** The nodes that a drop or a pixel reaches along one axis, with weights that add up to 1. */
export class Taps {
  first = 0;
  count = 0;
  weights = new Float64Array(MOST_TAPS);

  /** @param {number} place @param {number} spread */
  aim(place, spread) {
    const { weights } = this;
    this.first = Math.floor(place - 2 * spread) + 1;
    this.count = Math.floor(place + 2 * spread) + 1 - this.first;
    if (spread === 1) {
      const t = place - this.first - 1;
      const s = 1 - t;
      weights[0] = s * s * s * (1 / 6);
      weights[1] = middle(t);
      weights[2] = middle(s);
      weights[3] = t * t * t * (1 / 6);
      return this;
    }
    let sum = 0;
    for (let i = 0; i < this.count; i++) {
      const away = Math.abs(this.first + i - place) / spread;
      const rest = Math.max(2 - away, 0);
      weights[i] = away < 1 ? middle(away) : (rest * rest * rest) / 6;
      sum += weights[i];
    }
    for (let i = 0; i < this.count; i++) weights[i] /= sum;
    return this;
  }
}

/** @param {number} cells */
const spreadOf = (cells) => (cells > 1 ? Math.sqrt(2 * cells * cells - 1) : 1);

const [across, down] = [new Taps(), new Taps()];
let memory = new Float32Array(); // Every field has the same, so each lasts until the next is made.

export class Field {
  /** The spacing of the nodes, and the place of the first, in pixels of the canvas. */
  cell = 1;
  left = 0;
  top = 0;
  /** Both are 0 if no drop is near. */
  columns = 0;
  rows = 0;

  /** @param {readonly Drops[]} liquids @param {Projection} projection @param {{ width: number, height: number }} canvas */
  constructor(liquids, { zoom, left, top }, { width, height }) {
    const sizes = liquids.map(({ size }) => size * zoom);
    const least = Math.max(LEAST_CELL, Math.sqrt((width * height) / MOST_NODES));
    const cell = Math.max(Math.min(...sizes), Math.max(...sizes) / MOST_CELLS, least);
    const scale = zoom / cell;
    const near = [
      -left / cell - APRON,
      -top / cell - APRON,
      (width - left) / cell + APRON,
      (height - top) / cell + APRON,
    ];
    const box = [Infinity, Infinity, -Infinity, -Infinity];
    const seen = liquids.map((drops) => within(drops.positions, scale, near, box));
    const margin = Math.ceil(2 * spreadOf(Math.max(...sizes) / cell)) + BORDER;
    const [x, y] = box.map((side) => Math.floor(side) - margin);
    if (box[0] <= box[2]) {
      Object.assign(this, { cell, left: x * cell + left, top: y * cell + top });
      this.columns = Math.floor(box[2] - x + margin) + 2;
      this.rows = Math.floor(box[3] - y + margin) + 2;
    }
    const count = this.columns * this.rows;
    if (memory.length < 9 * count) memory = new Float32Array(12 * count);
    memory.fill(0, 0, 9 * count);
    this.densities = memory.subarray(0, count);
    /** Four for each node, premultiplied. */
    this.colors = new Uint8ClampedArray(memory.buffer, 4 * count, 4 * count);
    const sums = memory.subarray(2 * count, 6 * count);

    /** @type {(use: (x: number, y: number, cells: number, colors: Uint8Array, at: number) => void) => void} */
    const visit = (use) => {
      liquids.forEach(({ positions, colors, size }, number) => {
        for (const i of seen[number])
          use(
            positions[2 * i] * scale - x,
            positions[2 * i + 1] * scale - y,
            (size * zoom) / cell,
            colors,
            4 * i,
          );
      });
    };
    visit((x, y, cells, colors, at) => this.#deposit(x, y, cells, colors, at, sums));
    for (let node = 0; node < count; node++) {
      const density = this.densities[node];
      if (density) for (let at = 4 * node; at < 4 * node + 4; at++) sums[at] /= density;
    }
    /** @type {[number, number, number, number][]} */
    const extras = [];
    visit((x, y, cells) => {
      if (this.#leastRound(x, y) > BEAD) return;
      const density = this.#densityAt(x, y, spreadOf(cells));
      if (density > 0 && density < BEAD)
        extras.push([x, y, spreadOf(cells), cells * cells * (BEAD / density - 1)]);
    });
    for (const extra of extras) this.#raise(...extra);
    level(this.densities, this.columns, memory.subarray(6 * count, 9 * count));
    this.#light(sums);
  }

  /** @param {number} x @param {number} y @param {number} spread */
  #densityAt(x, y, spread) {
    across.aim(x, spread);
    down.aim(y, spread);
    let density = 0;
    for (let row = 0; row < down.count; row++) {
      const start = (down.first + row) * this.columns + across.first;
      for (let i = 0; i < across.count; i++)
        density += down.weights[row] * across.weights[i] * this.densities[start + i];
    }
    return density;
  }

  /** @type {(x: number, y: number, cells: number, colors: Uint8Array, at: number, sums: Float32Array) => void} */
  #deposit(x, y, cells, colors, at, sums) {
    const { densities, columns } = this;
    const alpha = colors[at + 3];
    const red = (colors[at] * alpha) / 255;
    const green = (colors[at + 1] * alpha) / 255;
    const blue = (colors[at + 2] * alpha) / 255;
    across.aim(x, spreadOf(cells));
    down.aim(y, spreadOf(cells));
    const { first, count, weights } = across;
    for (let row = 0; row < down.count; row++) {
      const start = (down.first + row) * columns + first;
      const area = down.weights[row] * cells * cells;
      for (let i = 0; i < count; i++) {
        const share = area * weights[i];
        const sum = 4 * (start + i);
        densities[start + i] += share;
        sums[sum] += share * red;
        sums[sum + 1] += share * green;
        sums[sum + 2] += share * blue;
        sums[sum + 3] += share * alpha;
      }
    }
  }

  /** @param {number} x @param {number} y */
  #leastRound(x, y) {
    const { densities, columns } = this;
    const at = Math.floor(y) * columns + Math.floor(x);
    return Math.min(densities[at], densities[at + 1], densities[at + columns], densities[at + columns + 1]);
  }

  /** @type {(x: number, y: number, spread: number, area: number) => void} */
  #raise(x, y, spread, plain) {
    const [wide, high] = [x, y].map((place) =>
      Math.max(spread, 1 + ROUNDING * Math.abs(1 - 2 * (place % 1))),
    );
    const area = plain * (1 + FLATTENING * (wide / spread - 1)) * (1 + FLATTENING * (high / spread - 1));
    across.aim(x, wide);
    down.aim(y, high);
    for (let row = 0; row < down.count; row++) {
      const start = (down.first + row) * this.columns + across.first;
      for (let i = 0; i < across.count; i++)
        this.densities[start + i] += down.weights[row] * across.weights[i] * area;
    }
  }

  /** @param {Float32Array} own The colours before they are lit. */
  #light(own) {
    const { densities, colors, columns } = this;
    const [above, lights] = [0, 1].map(() => new Float32Array(columns).fill(1));
    for (let row = 0; row < this.rows; row++, above.set(lights)) {
      for (let column = 1; column < columns - 1; column++) {
        const node = row * columns + column;
        lights[column] = 1;
        if (densities[node] === 0) continue;
        const entering = clamp((CLOSED - densities[node]) / (CLOSED - OPEN), 0, 1);
        const sinking = (above[column - 1] + 2 * above[column] + above[column + 1]) * (KEPT / 4) - LOST;
        lights[column] = Math.max(entering, sinking);
        for (let at = 4 * node; at < 4 * node + 4; at++)
          colors[at] = own[at] + (own[4 * node + 3] - own[at]) * PALENESS * lights[column];
      }
    }
  }
}

/**
 * The numbers of the drops that lie within `near`, once scaled. `box` grows to hold them.
 * @type {(positions: Drops["positions"], scale: number, near: number[], box: number[]) => Uint32Array}
 */
function within(positions, scale, [left, top, right, bottom], box) {
  const found = new Uint32Array(positions.length / 2);
  let count = 0;
  for (let i = 0; i < found.length; i++) {
    const x = positions[2 * i] * scale;
    const y = positions[2 * i + 1] * scale;
    if (!(x > left && x < right && y > top && y < bottom)) continue;
    found[count++] = i;
    if (x < box[0]) box[0] = x;
    if (y < box[1]) box[1] = y;
    if (x > box[2]) box[2] = x;
    if (y > box[3]) box[3] = y;
  }
  return found.subarray(0, count);
}
