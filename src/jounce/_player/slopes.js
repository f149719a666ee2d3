// How each node of a mesh takes its slope from the bends round it, as in _geometry/skin.py.

/** @import { Pattern } from "./types.js" */

const CHORDS = 0.02;
const SIX = [0, 1, 2, 3, 4, 5];
const CORNERS = [0, 1, 2];

/** For each node of an element, the weighted differences of all six that its slope is to match. */
const PROBES = SIX.map((node) => {
  const place = CORNERS.map((i) => (node < 3 ? +(i === node) : +(i !== (node + 2) % 3) / 2));
  const tangents = CORNERS.map((side) => {
    const way = CORNERS.map((i) => +(i === (side + 1) % 3) - +(i === side));
    return [
      ...CORNERS.map((i) => (4 * place[i] - 1) * way[i]),
      ...CORNERS.map((i) => 4 * (place[i] * way[(i + 1) % 3] + way[i] * place[(i + 1) % 3])),
    ];
  });
  const chords = SIX.map((other) => SIX.map((i) => Math.sqrt(CHORDS) * (+(i === other) - +(i === node))));
  return [...tangents, ...chords];
});

/**
 * Each is a node, another node, and the weights of that one's bend in the derivatives along x and y.
 * @param {Pattern} pattern
 */
export function slopesOf({ nodes, points, elements }) {
  const moments = Array.from({ length: nodes }, () => [0, 0, 0]);
  /** @type {Map<number, number[]>} */
  const pairs = new Map();
  elements.forEach((node, at) => {
    const element = elements.slice(at - (at % 6), at - (at % 6) + 6);
    for (const probe of PROBES[at % 6]) {
      const [x, y] = [0, 1].map((axis) =>
        element.reduce((sum, other, i) => sum + probe[i] * points[2 * other + axis], 0),
      );
      moments[node][0] += x * x;
      moments[node][1] += x * y;
      moments[node][2] += y * y;
      element.forEach((other, i) => {
        const [, , sumX = 0, sumY = 0] = pairs.get(node * nodes + other) ?? [];
        pairs.set(node * nodes + other, [node, other, sumX + probe[i] * x, sumY + probe[i] * y]);
      });
    }
  });
  return Array.from(pairs.values(), ([node, other, x, y]) => {
    const [xx, xy, yy] = moments[node];
    const determinant = xx * yy - xy * xy;
    return { node, other, byX: (yy * x - xy * y) / determinant, byY: (xx * y - xy * x) / determinant };
  });
}
