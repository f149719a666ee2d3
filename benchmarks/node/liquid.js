// Runs one dam break in one engine. It reads a job as JSON, and prints the time for each 1/60 s and the
// drops' positions after the frames that are asked for.

/// <reference types="liquidfun-wasm" />

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { METRE, openPage, readJob } from "./job.js";

/**
 * @typedef {object} Job
 * @property {keyof typeof ENGINES} engine
 * @property {number} frames
 * @property {number[]} sampled Frames, counted from 0.
 * @property {number} iterations
 * @property {number} gravity
 * @property {number} spacing
 * @property {[number, number]} size The box's. Its floor is at the second, and its sides go far above it.
 * @property {[number, number][]} drops
 * @property {import("./job.js").Page} page Jounce's description of the same.
 */
/** @typedef {{ step(): void, positions(): number[] }} Tank Positions are the x and y of each drop in turn. */

const STRIDE = 0.75; // LiquidFun's spacing at rest, in diameters: `b2_particleStride`.

/** @param {Job} job @returns {Promise<Tank>} */
async function jounce({ page }) {
  const engine = await openPage(page);
  return {
    step: () => engine.step(),
    positions: () => engine.draw(0).liquids.flatMap(({ positions }) => [...positions]),
  };
}

/** Plain water, with every default. @param {Job} job @returns {Promise<Tank>} */
async function liquidFun({ iterations, gravity, spacing, size: [width, height], drops }) {
  const require = createRequire(import.meta.url);
  const build = "liquidfun-wasm/dist/umd/Box2D.simd";
  // Left to find its own binary, it would `fetch` a path, which Node refuses.
  const wasmBinary = readFileSync(require.resolve(`${build}.wasm`));
  /** @type {typeof Box2D & EmscriptenModule} */
  const box2d = await require(`${build}.js`)({ wasmBinary });
  /** @param {number} x @param {number} y */
  const inMetres = (x, y) => new box2d.b2Vec2(x / METRE, y / METRE);

  const world = new box2d.b2World(inMetres(0, gravity));
  const box = world.CreateBody(new box2d.b2BodyDef());
  /** @param {number} left @param {number} top @param {number} right @param {number} bottom */
  const addWall = (left, top, right, bottom) => {
    const wall = new box2d.b2PolygonShape();
    const half = inMetres((right - left) / 2, (bottom - top) / 2);
    wall.SetAsBox(half.x, half.y, inMetres((left + right) / 2, (top + bottom) / 2), 0);
    box.CreateFixture(wall, 0);
  };
  addWall(-METRE, height, width + METRE, height + METRE);
  addWall(-METRE, -10 * height, 0, height + METRE);
  addWall(width, -10 * height, width + METRE, height + METRE);

  const options = new box2d.b2ParticleSystemDef();
  options.radius = spacing / STRIDE / 2 / METRE;
  const water = world.CreateParticleSystem(options);
  const drop = new box2d.b2ParticleDef();
  for (const [x, y] of drops) {
    drop.position.Set(x / METRE, y / METRE);
    water.CreateParticle(drop);
  }
  return {
    step: () => world.Step(1 / 60, 1, 1, iterations),
    positions() {
      const address = box2d.getPointer(water.GetPositionBuffer());
      const metres = new Float32Array(box2d.HEAPF32.buffer, address, 2 * water.GetParticleCount());
      return Array.from(metres, (each) => each * METRE);
    },
  };
}

const ENGINES = { Jounce: jounce, LiquidFun: liquidFun };

/** @type {Job} */
const job = readJob();
const tank = await ENGINES[job.engine](job);
const samples = [];
let spent = 0;
for (let frame = 0; frame < job.frames; frame++) {
  const start = performance.now();
  tank.step();
  spent += performance.now() - start;
  if (job.sampled.includes(frame)) samples.push(tank.positions());
}
console.log(JSON.stringify({ milliseconds: spent / job.frames, samples }));
