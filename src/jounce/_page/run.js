// A scene that is running: its engine, the clock that steps it, and its frames and events.

import { Hands } from "./hands.js";
import { Sprites } from "./sprites.js";

/** @import { JounceBody } from "../jounce-scene.js" */
/** @import { Player } from "../_player/player.js" */
/** @import { Pair } from "../_player/types.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Looks } from "./types.js" */

/**
 * @typedef {object} Audience
 * @property {(x: number, y: number, body: JounceBody | null) => boolean} tapped False keeps it from the scene.
 * @property {(collision: import("../jounce-scene.js").JounceCollision) => void} collided
 * @property {(error: unknown) => void} failed
 */

// In milliseconds. Past either, the scene slows down, and does not hold up the page to catch up.
const LONGEST_GAP = 100;
const LONGEST_WORK = 25;
const PATIENCE = 2; // Frames that are skipped for a sprite on its way, so that a body does not blink.
const MEMORY_INTERVAL = 0.2; // Seconds between the moments that can be rewound to.

export class Run {
  /** Whether moments are kept for `rewind`. */
  remembers = false;
  /** @type {import("../_sound/ear.js").Ear | undefined} */
  ear;

  #paused = true;
  #awake = true; // Something has happened that the engine must take a step to notice.
  #lag = 0; // Of a step: how far the engine is ahead of the picture.
  #request = 0;
  /** @type {number | undefined} When the last frame was, if the scene moved in it. */
  #clock;
  #skipped = Number.NEGATIVE_INFINITY; // The first frame waits for all its sprites.
  #remembered = 0;
  #view = "";
  #stopped = false;
  #jumps = 0; // A listener may restart the scene, which ends the events of the run before.
  #engine;
  #looks;
  #player;
  #audience;
  #sprites;

  /**
   * @param {{ engine: Engine, looks: Looks }} scene
   * @param {Player} player
   * @param {boolean} hovers
   * @param {Audience} audience
   */
  constructor({ engine, looks }, player, hovers, audience) {
    this.#engine = engine;
    this.#looks = looks;
    this.#player = player;
    this.#audience = audience;
    this.#sprites = new Sprites(looks, () => this.#schedule());
    this.hands = new Hands(engine, player, hovers, (x, y, id) => {
      const jumps = this.#jumps;
      const passes = audience.tapped(x, y, this.bodies().find((body) => body.id === id) ?? null);
      if (passes && jumps === this.#jumps) engine.click(x, y, id);
    });
    engine.reportCollisions(true);
  }

  get time() {
    return this.#engine.time;
  }

  /** @returns {Pair} */
  get gravity() {
    return this.#engine.gravity;
  }

  set gravity(gravity) {
    this.#engine.gravity = gravity;
    this.wake();
  }

  /** @returns {JounceBody[]} */
  bodies() {
    return this.#engine.bodies().map((body) => this.#named(body));
  }

  particles() {
    return this.#engine.particles();
  }

  /** @param {{ x: number, y: number, reach: number }} place */
  probe({ x, y, reach }) {
    const body = this.#engine.bodyNear(x, y, reach);
    const grabs = body?.grabs || this.#engine.isWet(x, y, reach);
    return { grabs, link: Boolean(body && this.#looks.links[body.look]) };
  }

  /** @param {number} id @param {Pair} velocity */
  push(id, velocity) {
    this.#engine.push(id, ...velocity);
    this.wake();
  }

  /** @param {Pair} size */
  resize(size) {
    if (size.every((side, axis) => side === this.#engine.size[axis])) return;
    this.#engine.resize(...size);
    this.wake();
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.#paused = paused;
    this.#schedule();
  }

  /** @param {number} count */
  step(count) {
    for (let taken = 0; taken < count && !this.#stopped; taken++) this.#step();
    this.#lag = 0;
    this.#schedule();
  }

  restart() {
    this.#goBack(() => this.#engine.restart());
  }

  rewind() {
    this.#goBack(() => this.#engine.rewind());
  }

  /** Call it after anything that may have changed the scene. */
  wake() {
    this.#awake = true;
    this.#schedule();
  }

  /** Draws at once, so that the picture keeps up with its box. */
  refresh() {
    if (this.#player.inSight) this.#guard(() => this.#draw());
    this.#schedule();
  }

  stop() {
    this.#stopped = true;
    this.#schedule();
  }

  get #moving() {
    return !this.#paused && (this.#awake || !this.#engine.atRest);
  }

  /** Asks for one frame, or none out of sight. */
  #schedule() {
    if (this.#player.inSight && !this.#stopped) {
      this.#request ||= requestAnimationFrame((now) => this.#guard(() => this.#tick(now)));
      return;
    }
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    this.#clock = undefined;
  }

  /** @param {number} now */
  #tick(now) {
    this.#request = 0;
    const gap = this.#clock === undefined ? 1 : Math.min(now - this.#clock, LONGEST_GAP);
    const deadline = performance.now() + LONGEST_WORK;
    if (this.#moving && this.#skipped >= 0) this.#lag -= (gap / 1000) * this.#engine.stepRate;
    while (this.#lag < 0 && this.#moving && !this.#stopped) {
      this.#lag += 1;
      this.#step();
      if (performance.now() > deadline) break;
    }
    const moving = this.#moving;
    this.#lag = moving ? Math.max(this.#lag, 0) : 0;
    this.#clock = moving ? now : undefined;
    this.#draw();
    if (moving) this.#schedule();
  }

  #step() {
    this.#awake = false;
    if (this.remembers && this.time >= this.#remembered + MEMORY_INTERVAL) {
      this.#remembered = this.time;
      this.#engine.remember();
    }
    this.#engine.step();
    const collisions = this.#engine.takeCollisions();
    this.ear?.hear(
      collisions.map((each) => ({ ...each, a: each.a.id, b: each.b.id })),
      this.time,
    );
    const jumps = this.#jumps;
    for (const { a, b, ...rest } of collisions) {
      if (jumps !== this.#jumps) break;
      this.#audience.collided({ ...rest, a: this.#named(a), b: b.id ? this.#named(b) : null });
    }
  }

  /** @param {ReturnType<Engine["bodies"]>[number]} body @returns {JounceBody} */
  #named({ id, look, x, y, angle, vx, vy }) {
    const { names, links } = this.#looks;
    return { id, name: names[look], link: links[look], x, y, angle, velocity: [vx, vy] };
  }

  #draw() {
    const moment = this.#engine.draw(this.#lag);
    this.ear?.see(moment);
    const scale = this.#player.scaleFor(moment.size);
    if (!scale || this.#stopped) return;
    const frame = this.#sprites.dress(moment, scale);
    if (this.#sprites.incomplete && this.#skipped++ < PATIENCE) return;
    this.#skipped = 0;
    this.#player.draw(frame);
    if (this.#view !== String(frame.view)) this.hands.followCamera();
    this.#view = String(frame.view);
  }

  /** @param {() => void} jump */
  #goBack(jump) {
    this.hands.letGo();
    jump();
    this.#jumps += 1;
    this.#lag = 0;
    this.#remembered = this.time;
    this.wake();
  }

  /** @param {() => void} work */
  #guard(work) {
    try {
      work();
    } catch (error) {
      this.#audience.failed(error);
    }
  }
}
