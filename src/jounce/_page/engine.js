// The core as WebAssembly. This reads what native/page/exports.cpp gives, and holds no simulation of its own.

import { GUISE, POSE } from "../_player/numbers.js";

/** @import { Line, Pair, ParticleLayer, Rgba } from "../_player/types.js" */
/** @typedef {{ memory: WebAssembly.Memory } & Record<Call, (...numbers: number[]) => number>} Core */
/**
 * @typedef {"_initialize" | "numbers" | "reserve" | "open" | "step" | "restart" | "remember" | "rewind" | "is_at_rest"
 *   | "status" | "resize" | "set_gravity" | "tilt" | "push" | "body_near" | "is_wet" | "press" | "move" | "release"
 *   | "click" | "key" | "type" | "take_collisions" | "bodies" | "particles" | "draw"} Call
 */

/** @param {number} packed @returns {Rgba} */
const unpackColor = (packed) => [packed & 255, (packed >>> 8) & 255, (packed >>> 16) & 255, packed >>> 24];

/** As `is_light` in color.py. @param {Rgba} color */
const isLight = ([red, green, blue, alpha]) =>
  ((0.2126 * red + 0.7152 * green + 0.0722 * blue) * alpha) / 255 > 140;

// The numbers that a call has left, one after another. They last until the next call.
class Answer {
  #numbers;
  #at = 0;

  /** @param {Core} core @param {number} length */
  constructor(core, length) {
    this.#numbers = new Float64Array(core.memory.buffer, core.numbers() >>> 0, length);
  }

  next = () => this.#numbers[this.#at++] ?? 0;

  /** @param {number} [count] By default, all that are left. */
  take(count = this.#numbers.length - this.#at) {
    this.#at += count;
    return this.#numbers.subarray(this.#at - count, this.#at);
  }

  /** @template T @param {(next: () => number) => T} read One record. @returns {T[]} */
  rest(read) {
    const records = [];
    while (this.#at < this.#numbers.length) records.push(read(this.next));
    return records;
  }
}

/** @param {() => number} next */
function readBody(next) {
  return { id: next(), look: next(), x: next(), y: next(), angle: next(), vx: next(), vy: next() };
}

// Points are in the scene's coordinates. An id of 0 is no body.
export class Engine {
  #core;
  #words;
  #wantsCollisions = 0;

  /**
   * @param {BufferSource} wasm
   * @param {Uint8Array} script
   * @param {string[]} words The keys and characters that the script knows, by their numbers.
   */
  static async open(wasm, script, words) {
    const { instance } = await WebAssembly.instantiate(wasm);
    const core = /** @type {Core} */ (/** @type {unknown} */ (instance.exports));
    core._initialize();
    const room = core.reserve(script.length) >>> 0;
    new Uint8Array(core.memory.buffer).set(script, room);
    if (!core.open(...["press", "move", "release"].map((word) => words.indexOf(word)))) {
      throw new Error("The scene is damaged, or was written for another engine.");
    }
    return new Engine(core, words);
  }

  /** @param {Core} core @param {string[]} words */
  constructor(core, words) {
    this.#core = core;
    this.#words = words;
  }

  /** @param {Call} call @param {number[]} numbers */
  #ask(call, ...numbers) {
    return new Answer(this.#core, this.#core[call](...numbers));
  }

  get #status() {
    const { next } = this.#ask("status");
    /** @returns {Pair} */
    const pair = () => [next(), next()];
    return { time: next(), stepRate: next(), size: pair(), gravity: pair() };
  }

  get time() {
    return this.#status.time;
  }

  get stepRate() {
    return this.#status.stepRate;
  }

  get size() {
    return this.#status.size;
  }

  /** Without the tilt. */
  get gravity() {
    return this.#status.gravity;
  }

  set gravity(gravity) {
    this.#core.set_gravity(...gravity);
  }

  /** Nothing moves or is due. */
  get atRest() {
    return Boolean(this.#core.is_at_rest());
  }

  step = () => void this.#core.step(this.#wantsCollisions);
  restart = () => void this.#core.restart();
  /** Keeps this moment for `rewind`. */
  remember = () => void this.#core.remember();
  rewind = () => void this.#core.rewind();
  /** @type {(width: number, height: number) => void} */
  resize = (width, height) => void this.#core.resize(width, height);
  /** @type {(x: number, y: number) => void} */
  tilt = (x, y) => void this.#core.tilt(x, y);
  /** @type {(id: number, vx: number, vy: number) => void} */
  push = (id, vx, vy) => void this.#core.push(id, vx, vy);
  /** Returns the body that it is on. @type {(pointer: number, x: number, y: number, reach: number) => number} */
  press = (pointer, x, y, reach) => this.#core.press(pointer, x, y, reach);
  /** @type {(pointer: number, x: number, y: number) => void} */
  move = (pointer, x, y) => void this.#core.move(pointer, x, y);
  /** @type {(pointer: number) => void} */
  release = (pointer) => void this.#core.release(pointer);
  /** @type {(x: number, y: number, id: number) => void} */
  click = (x, y, id) => void this.#core.click(x, y, id);
  /** @type {(name: string) => void} */
  key = (name) => void this.#core.key(this.#words.indexOf(name));
  /** @type {(grapheme: string) => void} */
  type = (grapheme) => void this.#core.type(this.#words.indexOf(grapheme));

  /** As it was last drawn. @param {number} x @param {number} y @param {number} reach */
  bodyNear(x, y, reach) {
    const answer = this.#ask("body_near", x, y, reach);
    return answer.rest((next) => ({ id: next(), look: next(), grabs: Boolean(next()) }))[0] ?? null;
  }

  /** Whether liquid is within reach. @type {(x: number, y: number, reach: number) => boolean} */
  isWet = (x, y, reach) => Boolean(this.#core.is_wet(x, y, reach));

  /** @param {boolean} wanted */
  reportCollisions(wanted) {
    this.#wantsCollisions = Number(wanted);
  }

  takeCollisions() {
    return this.#ask("take_collisions").rest((next) => ({
      a: readBody(next),
      b: readBody(next),
      x: next(),
      y: next(),
      speed: next(),
    }));
  }

  bodies() {
    return this.#ask("bodies").rest(readBody);
  }

  /** The x and y of each in turn. */
  particles() {
    return Float32Array.from(this.#ask("particles").take());
  }

  /**
   * Its arrays are views of the engine's memory, which last until the next call.
   * @param {number} lag The fraction of a step before now.
   */
  draw(lag) {
    const answer = this.#ask("draw", lag);
    const { next } = answer;
    const size = /** @type {Pair} */ ([next(), next()]);
    const color = unpackColor(next());
    const backdrop = next();
    const view = /** @type {[number, number, number]} */ ([next(), next(), next()]);
    const count = next();
    const [ids, zOrders, looks, poses, guises] = [1, 1, 1, POSE, GUISE].map((each) =>
      answer.take(each * count),
    );
    /** @type {[Line[], Line[]]} */
    const [behind, inFront] = [[], []];
    for (let lines = next(); lines > 0; lines--) {
      const layer = next() ? inFront : behind;
      layer.push({
        color: unpackColor(next()),
        width: next(),
        dotted: Boolean(next()),
        points: answer.take(2 * next()),
      });
    }
    /** @type {Record<"looks" | "poses" | "guises", number[]>} */
    const glyphs = { looks: [], poses: [], guises: [] };
    for (let look = next(); look >= 0; look = next()) {
      glyphs.looks.push(look);
      glyphs.poses.push(...answer.take(POSE));
      glyphs.guises.push(...answer.take(GUISE));
    }
    const { buffer } = this.#core.memory;
    const liquids = [];
    for (let drops = next(); drops > 0; drops = next()) {
      liquids.push({
        zOrder: next(),
        size: next(),
        positions: new Float32Array(buffer, next(), 2 * drops),
        colors: new Uint8Array(buffer, next(), 4 * drops),
      });
    }
    /** @type {Float64Array[]} Only soft bodies have them. */
    const bends = [];
    for (let nodes = next(); nodes > 0; nodes = next()) bends[next()] = answer.take(2 * nodes);
    const particles = answer
      .rest(() => this.#readSwarm(next))
      .map((each) => ({ ...each, adds: each.glows && !isLight(color) }));
    const background = color[3] ? color : null;
    return {
      size,
      background,
      backdrop,
      view,
      ids,
      zOrders,
      looks,
      poses,
      guises,
      bends,
      behind,
      inFront,
      glyphs,
      liquids,
      particles,
    };
  }

  /** @param {() => number} next @returns {Omit<ParticleLayer, "adds"> & { look: number }} */
  #readSwarm(next) {
    const { buffer } = this.#core.memory;
    const count = next();
    /** @param {number} each @param {number} [address] */
    const floats = (each, address = next()) => new Float32Array(buffer, address, each * count);
    /** @param {number} each @param {number} [address] */
    const optional = (each, address = next()) => (address ? floats(each, address) : undefined);
    return {
      kind: "particles",
      look: next(),
      glows: Boolean(next()),
      positions: floats(2),
      sizes: floats(1),
      colors: new Uint8Array(buffer, next(), 4 * count),
      tails: optional(2),
      angles: optional(1),
    };
  }
}
