// Runs one pile in one engine. It reads a job as JSON, and prints the time for each 1/60 s and the last poses.

import Matter from "matter-js";
import { METRE, openPile, readJob, timeSteps } from "./job.js";

/** @typedef {[number, number][]} Polygon */
/**
 * @typedef {object} Job
 * @property {keyof typeof ENGINES} engine
 * @property {number} frames
 * @property {number} rate Steps a second.
 * @property {number} iterations
 * @property {number} gravity
 * @property {number} friction
 * @property {Polygon[]} walls
 * @property {{ pieces: Polygon[], position: [number, number], angle: number }[]} items
 * @property {import("./job.js").Page} page Jounce's description of the same.
 */
/** @typedef {{ step(): void, poses(): number[][] }} Pile */

const RADIAN = Math.PI / 180;

/** @param {Job} job @returns {Promise<Pile>} */
async function matter({ rate, gravity, friction, walls, items }) {
  const engine = Matter.Engine.create({ gravity: { x: 0, y: gravity, scale: 1e-6 } });
  const polygon = (/** @type {Polygon} */ points) => {
    const vertices = Matter.Vertices.clockwiseSort(points.map(([x, y]) => ({ x, y })));
    return Matter.Body.create({ vertices, position: Matter.Vertices.centre(vertices), friction });
  };
  for (const wall of walls.map(polygon)) {
    Matter.Body.setStatic(wall, true);
    Matter.Composite.add(engine.world, wall);
  }
  const bodies = items.map(({ pieces, position: [x, y], angle }) => {
    const body = Matter.Body.create({ parts: pieces.map(polygon), friction });
    const origin = Matter.Vector.neg(body.position); // From the centre of mass.
    Matter.Body.setAngle(body, angle * RADIAN);
    Matter.Body.setPosition(body, Matter.Vector.sub({ x, y }, Matter.Vector.rotate(origin, body.angle)));
    Matter.Composite.add(engine.world, body);
    return { body, origin };
  });
  return {
    step: () => Matter.Engine.update(engine, 1000 / rate),
    poses: () =>
      bodies.map(({ body, origin }) => {
        const { x, y } = Matter.Vector.add(body.position, Matter.Vector.rotate(origin, body.angle));
        return [x, y, body.angle / RADIAN];
      }),
  };
}

/** With contacts as stiff as its iterations allow. @param {string} build @param {Job} job @returns {Promise<Pile>} */
async function rapier(build, { rate, iterations, gravity, friction, walls, items }) {
  /** @type {typeof import("@dimforge/rapier2d-compat")} */
  const Rapier = await import(build);
  await Rapier.init();
  const world = new Rapier.World({ x: 0, y: gravity });
  Object.assign(world.integrationParameters, {
    dt: 1 / rate,
    lengthUnit: METRE,
    numSolverIterations: iterations,
    contact_natural_frequency: (rate * iterations) / 4,
  });
  /** @param {Polygon[]} pieces @param {import("@dimforge/rapier2d-compat").RigidBodyDesc} description */
  const add = (pieces, description) => {
    const body = world.createRigidBody(description.setCanSleep(false));
    for (const points of pieces) {
      const hull = Rapier.ColliderDesc.convexHull(new Float32Array(points.flat()));
      if (hull) world.createCollider(hull.setFriction(friction), body);
    }
    return body;
  };
  add(walls, Rapier.RigidBodyDesc.fixed());
  const bodies = items.map(({ pieces, position, angle }) =>
    add(
      pieces,
      Rapier.RigidBodyDesc.dynamic()
        .setTranslation(...position)
        .setRotation(angle * RADIAN),
    ),
  );
  return {
    step: () => world.step(),
    poses: () => bodies.map((body) => [body.translation().x, body.translation().y, body.rotation() / RADIAN]),
  };
}

const ENGINES = {
  Jounce: openPile,
  "matter.js": matter,
  Rapier: rapier.bind(null, "@dimforge/rapier2d-compat"),
  "Rapier with SIMD": rapier.bind(null, "@dimforge/rapier2d-simd-compat"),
};

/** @type {Job} */
const job = readJob();
const pile = await ENGINES[job.engine](job);
const milliseconds = timeSteps(pile, (job.frames * job.rate) / 60) / job.frames;
console.log(JSON.stringify({ milliseconds, poses: pile.poses() }));
