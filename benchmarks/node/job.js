// Reads the job that `__init__.py` sends, and opens Jounce's part of it.

import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { Engine } from "../../src/jounce/_page/engine.js";

/**
 * @typedef {object} Page
 * @property {string} wasm The engine, deflated and in base 64.
 * @property {string} scene Its description, in base 64.
 * @property {string[]} words
 */

export const METRE = 50; // In px, as for Box2D.

export const readJob = () => JSON.parse(readFileSync(0, "utf8"));

/** @param {Page} page */
export const openPage = ({ wasm, scene, words }) =>
  Engine.open(inflateSync(Buffer.from(wasm, "base64")), Buffer.from(scene, "base64"), words);

/** A pile in Jounce. @param {{ page: Page }} job */
export async function openPile({ page }) {
  const engine = await openPage(page);
  return { step: () => engine.step(), poses: () => engine.bodies().map(({ x, y, angle }) => [x, y, angle]) };
}

/** In milliseconds. @param {{ step(): void }} world @param {number} count */
export function timeSteps(world, count) {
  const start = performance.now();
  for (let step = 0; step < count; step++) world.step();
  return performance.now() - start;
}
