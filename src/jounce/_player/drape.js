// A soft body's picture as flat triangles. It follows native/raster/drape.cpp and drape_lanes.cpp.

import { slopesOf } from "./slopes.js";

/** @import { Numbers, Pattern } from "./types.js" */

export const VERTEX = 4; // Numbers: x and y on the canvas, and then in the art at rest.
const QUARTERS = [0, 3, 5, 3, 1, 4, 5, 4, 2, 3, 4, 5];
const KNOT = 6; // Numbers: a place, and its derivatives along the art's x and along its y.
const CORNER = 8; // Numbers: a vertex, and the control points towards the next corner and the one before.
const MOST_DIVISIONS = 16;

const patch = new Float64Array(3 * CORNER);
const divisions = [1, 1, 1];
const shares = new Float64Array(3);
const lattice = new Float32Array(VERTEX * (MOST_DIVISIONS + 1) ** 2);
let vertices = new Float32Array(1 << 16);
let filled = 0;

export class Drape {
  #pattern;
  #slopes;
  #ties;
  #triangles;
  #knots;

  /** @param {Pattern} pattern */
  constructor(pattern) {
    const { points, elements, triangles } = pattern;
    const quarters = elements.flatMap((_, at) => (at % 6 ? [] : QUARTERS.map((i) => elements[at + i])));
    this.#pattern = pattern;
    this.#slopes = slopesOf(pattern);
    this.#ties = tiesOf(pattern);
    this.#triangles = [...quarters, ...triangles];
    this.#knots = new Float64Array((KNOT * points.length) / 2);
  }

  /**
   * Three vertices for each triangle. They last until the next call.
   * @param {Numbers} bends
   * @param {number[]} matrix From the art to the canvas, as for `setTransform`.
   * @param {number} tolerance In pixels.
   */
  bent(bends, matrix, tolerance) {
    this.#place(bends, matrix);
    const { points } = this.#pattern;
    const [triangles, knots] = [this.#triangles, this.#knots];
    filled = 0;
    for (let first = 0; first < triangles.length; first += 3) {
      for (let i = 0; i < 3; i++) {
        const own = triangles[first + i];
        for (let axis = 0; axis < 2; axis++) {
          const knot = KNOT * own + axis;
          patch[CORNER * i + axis] = knots[knot];
          patch[CORNER * i + 2 + axis] = points[2 * own + axis];
          for (let step = 1; step < 3; step++) {
            const other = triangles[first + ((i + step) % 3)];
            const x = points[2 * other] - points[2 * own];
            const y = points[2 * other + 1] - points[2 * own + 1];
            patch[CORNER * i + 2 + 2 * step + axis] =
              knots[knot] + (x * knots[knot + 2] + y * knots[knot + 4]) / 3;
          }
        }
      }
      divide(tolerance);
    }
    return vertices.subarray(0, filled);
  }

  /** Sets the knots, on the canvas. @param {Numbers} bends @param {number[]} matrix */
  #place(bends, [a, b, c, d, e, f]) {
    const { nodes, points } = this.#pattern;
    const knots = this.#knots.fill(0);
    for (let node = 0; node < nodes; node++) {
      const x = points[2 * node] + bends[2 * node];
      const y = points[2 * node + 1] + bends[2 * node + 1];
      knots[KNOT * node] = a * x + c * y + e;
      knots[KNOT * node + 1] = b * x + d * y + f;
    }
    for (let axis = 0; axis < 2; axis++) {
      for (const { node, other, byX, byY } of this.#slopes) {
        knots[KNOT * node + 2 + axis] += byX * knots[KNOT * other + axis];
        knots[KNOT * node + 4 + axis] += byY * knots[KNOT * other + axis];
      }
      for (const { point, node, share, x, y } of this.#ties) {
        const from = KNOT * node + axis;
        const to = KNOT * point + axis;
        knots[to] += share * (knots[from] + x * knots[from + 2] + y * knots[from + 4]);
        knots[to + 2] += share * knots[from + 2];
        knots[to + 4] += share * knots[from + 4];
      }
    }
  }
}

/** As `ties_of` in _geometry/drape.py, with the arm from each node to its point. @param {Pattern} pattern */
function tiesOf({ nodes, points, owners }) {
  const surface = owners.filter((owner) => owner >= 0);
  return owners.flatMap((owner, index) => {
    const point = nodes + index;
    const ties = (owner < 0 ? surface : [owner]).map((node) => {
      const [x, y] = [0, 1].map((axis) => points[2 * point + axis] - points[2 * node + axis]);
      return { point, node, x, y, share: owner < 0 ? (x * x + y * y) ** -2 : 1 };
    });
    const total = ties.reduce((sum, { share }) => sum + share, 0);
    return ties.map((tie) => ({ ...tie, share: tie.share / total }));
  });
}

/** The squared second difference of three points of the patch. @type {(a: number, b: number, c: number) => number} */
const bow = (a, b, c) =>
  (patch[a] - 2 * patch[b] + patch[c]) ** 2 + (patch[a + 1] - 2 * patch[b + 1] + patch[c + 1]) ** 2;

/** Adds the patch's triangles to the vertices. @param {number} tolerance */
function divide(tolerance) {
  for (let side = 0; side < 3; side++) {
    const from = CORNER * side;
    const to = CORNER * ((side + 1) % 3);
    const most = Math.sqrt(Math.max(bow(from, from + 4, to + 6), bow(to, to + 6, from + 4)));
    divisions[side] = Math.min(Math.floor(Math.sqrt((0.75 * most) / tolerance)) + 1, MOST_DIVISIONS);
  }
  const count = Math.max(divisions[0], divisions[1], divisions[2]);
  if (filled + 3 * VERTEX * count * count > vertices.length) {
    const earlier = vertices;
    vertices = new Float32Array(2 * earlier.length);
    vertices.set(earlier);
  }
  for (let row = 0; row <= count; row++) {
    const lower = row * (count + 1);
    const upper = lower - count - 1;
    for (let i = 0; i <= row; i++) setPoint(lower + i, count, count - row, row - i, i);
    for (let i = 0; i < row; i++) {
      addTriangle(upper + i, lower + i, lower + i + 1);
      if (i) addTriangle(upper + i - 1, lower + i, upper + i);
    }
  }
}

/** @param {number[]} points Of the lattice. */
function addTriangle(...points) {
  for (const point of points)
    for (let i = 0; i < VERTEX; i++) vertices[filled++] = lattice[VERTEX * point + i];
}

/**
 * The point that lies so many of `count` steps towards each corner, or the nearest of a side's own.
 * @type {(point: number, count: number, ...steps: number[]) => void}
 */
function setPoint(point, count, ...steps) {
  const side = steps[2] ? (steps[0] ? (steps[1] ? -1 : 2) : 1) : 0;
  for (let i = 0; i < 3; i++) shares[i] = steps[i] / count;
  if (side >= 0) {
    const own = divisions[side];
    const along = Math.floor((2 * steps[side] * own + count - +(2 * steps[side] < count)) / (2 * count));
    shares[side] = along / own;
    shares[(side + 1) % 3] = (own - along) / own;
  }
  const bubble = shares[0] * shares[1] * shares[2];
  for (let axis = 0; axis < 2; axis++) {
    let place = 0;
    let rest = 0;
    for (let i = 0; i < 3; i++) {
      const at = CORNER * i + axis;
      const squared = shares[i] * shares[i];
      const ahead = (3 * squared * shares[(i + 1) % 3] + 1.5 * bubble) * patch[at + 4];
      const behind = (3 * squared * shares[(i + 2) % 3] + 1.5 * bubble) * patch[at + 6];
      place += (squared * shares[i] - bubble) * patch[at] + (ahead + behind);
      rest += shares[i] * patch[at + 2];
    }
    lattice[VERTEX * point + axis] = place;
    lattice[VERTEX * point + 2 + axis] = rest;
  }
}
