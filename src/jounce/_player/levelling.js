// Blurs a liquid's field along its edges, as native/raster/levelling.cpp does. That explains the numbers.

const DEEP = 0.75;
const FILLED = 0.9;
const EXPOSED = 0.58;
const ENCLOSED = 0.72;
const STEPS = 3;
const FAINT = 0.05;
const CROOKED = 0.6;
const STRAIGHT = 0.85;

/** @param {Float32Array} densities @param {number} columns @param {Float32Array} nodes Three zeros for each. */
export function level(densities, columns, nodes) {
  fillThinSpots(densities, columns);
  const edge = [];
  for (let at = 0; at < densities.length; at++) {
    if (densities[at] === 0) continue;
    nodes[3 * at] = densities[at];
    const least = Math.min(
      densities[at - 1],
      densities[at + 1],
      densities[at - columns],
      densities[at + columns],
    );
    if (least < DEEP) edge.push(at);
  }
  for (const stride of [1, 2]) {
    for (const at of edge) survey(densities, at, columns, nodes);
    for (const at of edge) densities[at] = blurred(nodes, 3 * at, 3 * columns, stride);
  }
}

/** @param {Float32Array} densities @param {number} columns */
function fillThinSpots(densities, columns) {
  const spots = [];
  for (let at = 0; at < densities.length; at++) {
    if (densities[at] === 0 || densities[at] >= FILLED) continue;
    let sum = 0;
    for (let row = at - 2 * columns; row <= at + 2 * columns; row += columns)
      for (let near = row - 2; near <= row + 2; near++) sum += densities[near];
    const filled = FILLED * Math.min((sum / 25 - EXPOSED) / (ENCLOSED - EXPOSED), 1);
    if (filled > densities[at]) spots.push([at, filled]);
  }
  for (const [at, filled] of spots) densities[at] = filled;
}

/**
 * Notes a node's density, and the cosine and sine of its structure tensor.
 * @type {(densities: Float32Array, at: number, columns: number, nodes: Float32Array) => void}
 */
function survey(densities, at, columns, nodes) {
  let cosine = 0;
  let sine = 0;
  let total = FAINT;
  for (let row = at - columns; row <= at + columns; row += columns) {
    for (let near = row - 1; near <= row + 1; near++) {
      const x = densities[near + 1] - densities[near - 1];
      const y = densities[near + columns] - densities[near - columns];
      cosine += x * x - y * y;
      sine += 2 * x * y;
      total += x * x + y * y;
    }
  }
  nodes[3 * at] = densities[at];
  nodes[3 * at + 1] = cosine / total;
  nodes[3 * at + 2] = sine / total;
}

/** @type {(nodes: Float32Array, at: number, row: number, stride: number) => number} */
function blurred(nodes, at, row, stride) {
  const agreement = Math.sqrt(nodes[at + 1] ** 2 + nodes[at + 2] ** 2);
  if (agreement <= CROOKED) return nodes[at];
  const cosine = nodes[at + 1] / agreement;
  const sine = nodes[at + 2] / agreement;
  const alongX = Math.sqrt(Math.max(1 - cosine, 0) / 2) * (sine > 0 ? -stride : stride);
  const alongY = Math.sqrt(Math.max(1 + cosine, 0) / 2) * stride;
  let least = Math.min(agreement, STRAIGHT);
  let sum = nodes[at];
  let weights = 1;
  for (let step = 1; step <= STEPS; step++) {
    let pair = 0;
    for (let way = -step; way <= step; way += 2 * step) {
      const left = Math.floor(way * alongX);
      const top = Math.floor(way * alongY);
      const x = way * alongX - left;
      const y = way * alongY - top;
      const first = at + top * row + 3 * left;
      if (first < 0 || first + row + 3 >= nodes.length) return sum / weights;
      pair += sample(nodes, first, row, x, y);
      least = Math.min(
        least,
        sample(nodes, first + 1, row, x, y) * cosine + sample(nodes, first + 2, row, x, y) * sine,
      );
    }
    if (least <= CROOKED) break;
    const weight = ((least - CROOKED) / (STRAIGHT - CROOKED)) * (1 - step / (STEPS + 1));
    sum += weight * pair;
    weights += 2 * weight;
  }
  return sum / weights;
}

/** @type {(nodes: Float32Array, at: number, row: number, x: number, y: number) => number} */
const sample = (nodes, at, row, x, y) =>
  (nodes[at] * (1 - x) + nodes[at + 3] * x) * (1 - y) +
  (nodes[at + row] * (1 - x) + nodes[at + row + 3] * x) * y;
