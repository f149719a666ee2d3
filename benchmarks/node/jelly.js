// Runs one pile of soft bodies in one engine. It reads a job as JSON, and prints the time for each 1/60 s
// and what the engine shows before and after.

import Rapier from "@dimforge/rapier2d-compat";
import { METRE, openPile, readJob, timeSteps } from "./job.js";

/** @typedef {[number, number][]} Polygon */
/**
 * @typedef {object} Job
 * @property {keyof typeof ENGINES} engine
 * @property {number} frames
 * @property {number} gravity
 * @property {number} friction
 * @property {number} cell The side of Rapier's cells.
 * @property {Polygon[]} walls
 * @property {Polygon[][]} outlines The rings of each body, in their places.
 * @property {import("./job.js").Page} page Jounce's description of the same.
 */
/** @typedef {{ step(): void, state(): unknown[] }} Pile */

/** Its state is each body's pose. @param {Job} job @returns {Promise<Pile>} */
async function jounce(job) {
  const { step, poses } = await openPile(job);
  return { step, state: poses };
}

/**
 * With the default material and solver. Its state is the corners of each body's cells.
 * @param {Job} job @returns {Promise<Pile>}
 */
async function rapier({ gravity, friction, cell, walls, outlines }) {
  await Rapier.init();
  const world = new Rapier.World({ x: 0, y: gravity / METRE });
  /** @param {Polygon} points */
  const inMetres = (points) => Float32Array.from(points.flat(), (each) => each / METRE);
  for (const wall of walls) {
    const hull = Rapier.ColliderDesc.convexHull(inMetres(wall));
    if (hull) world.createCollider(hull.setFriction(friction));
  }
  const bodies = outlines.map((rings) => {
    /** @type {number[]} */
    const edges = [];
    for (const ring of rings) {
      const first = edges.length / 2;
      edges.push(...ring.flatMap((_, at) => [first + at, first + ((at + 1) % ring.length)]));
    }
    const description = Rapier.SoftBodyDesc.volumetric(
      inMetres(rings.flat()),
      new Uint32Array(edges),
      cell / METRE,
    );
    if (!description) throw new Error("Rapier cannot mesh an outline.");
    const surface = Rapier.ColliderDesc.ball(1).setFriction(friction); // Its shape is not used.
    return world.createSoftBody(description.setSurfaceCollider(surface).setCanSleep(false));
  });
  return {
    step: () => world.step(),
    state: () =>
      bodies.map((body) => {
        const metres = Array.from(body.particlePositions());
        return Array.from(body.cells(), (at) => metres.slice(2 * at, 2 * at + 2).map((each) => each * METRE));
      }),
  };
}

const ENGINES = { Jounce: jounce, Rapier: rapier };

/** @type {Job} */
const job = readJob();
const pile = await ENGINES[job.engine](job);
const before = pile.state();
const milliseconds = timeSteps(pile, job.frames) / job.frames;
console.log(JSON.stringify({ milliseconds, before, after: pile.state() }));
