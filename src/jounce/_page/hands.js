// The visitor's hands on the engine: what `_live/controller.py` is to a scene in Python.

/** @import { Player } from "../_player/player.js" */
/** @import { Command, Input, Key, Pair, Spot, Touch } from "../_player/types.js" */
/** @import { Engine } from "./engine.js" */
/** @typedef {{ number: number, body: number, spot: Spot }} Hold A pointer that is down. */

/** @type {Map<string, Pair>} */
export const ARROWS = new Map([
  ["left", [-1, 0]],
  ["right", [1, 0]],
  ["up", [0, -1]],
  ["down", [0, 1]],
]);
const LEAST_TILT = 0.02; // A smaller change is a sensor's noise, which would keep every body awake.

export class Hands {
  /** Whether the arrow keys tilt gravity. */
  steers = false;

  /** @type {Map<number, Hold>} By the browser's id. */
  #holds = new Map();
  /** @type {Map<string, Pair>} The sensor, and the arrow keys that are down. */
  #tilts = new Map();
  /** @type {Pair} */
  #tilt = [0, 0];
  #engine;
  #player;
  #hovers;
  #onTap;

  /**
   * @param {Engine} engine
   * @param {Player} player
   * @param {boolean} hovers Whether the scene reacts to a pointer that is not down.
   * @param {(x: number, y: number, body: number) => void} onTap
   */
  constructor(engine, player, hovers, onTap) {
    this.#engine = engine;
    this.#player = player;
    this.#hovers = hovers;
    this.#onTap = onTap;
  }

  /** Returns whether the scene may have changed. @param {Exclude<Input, { name: Command }>} message */
  handle(message) {
    switch (message.type) {
      case "touch":
        return this.#touch(message);
      case "key":
        return this.#key(message);
      case "text":
        this.#engine.type(message.text);
        return true;
      case "tilt":
        this.#tilts.set("sensor", message.direction);
        return this.#applyTilt();
      case "blur":
        for (const name of ARROWS.keys()) this.#tilts.delete(name);
        return this.#applyTilt();
    }
  }

  /** A pointer that is still moves through the scene when the camera does. */
  followCamera() {
    for (const hold of this.#holds.values()) this.#move(hold.number, hold.spot);
  }

  /** Releases all that is held, and levels gravity. */
  letGo() {
    for (const hold of this.#holds.values()) this.#engine.release(hold.number);
    this.#holds.clear();
    this.#tilts.clear();
    this.#applyTilt();
  }

  /** @param {Touch} touch */
  #touch(touch) {
    const hold = this.#holds.get(touch.id);
    const { x, y, reach } = this.#player.locate(touch);
    if (touch.action === "press" && !hold) {
      const number = this.#freeNumber();
      this.#holds.set(touch.id, { number, body: this.#engine.press(number, x, y, reach), spot: touch });
      return true;
    }
    if (!hold) {
      const hovers = this.#hovers && touch.action === "move";
      if (hovers) this.#move(this.#freeNumber(), touch);
      return hovers;
    }
    if (touch.place.some((share, axis) => share !== hold.spot.place[axis])) this.#move(hold.number, touch);
    hold.spot = touch;
    if (touch.action === "release" || touch.action === "cancel") {
      this.#holds.delete(touch.id);
      this.#engine.release(hold.number);
      if (touch.tap) this.#onTap(x, y, hold.body);
    }
    return true;
  }

  /** @param {number} number @param {Spot} spot */
  #move(number, spot) {
    const { x, y } = this.#player.locate(spot);
    this.#engine.move(number, x, y);
  }

  #freeNumber() {
    const taken = Array.from(this.#holds.values(), (hold) => hold.number);
    let number = 0;
    while (taken.includes(number)) number += 1;
    return number;
  }

  /** @param {Key} key */
  #key({ name, pressed, repeat, modifiers }) {
    if (repeat) return false;
    const direction = ARROWS.get(name);
    if (direction && pressed && this.steers) this.#tilts.set(name, direction);
    else if (direction) this.#tilts.delete(name);
    const isShortcut = modifiers.includes("ctrl") && !modifiers.includes("alt") && name.length === 1;
    if (pressed && !isShortcut) this.#engine.key(name);
    return this.#applyTilt() || pressed;
  }

  #applyTilt() {
    const sum = [...this.#tilts.values()].reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
    const length = Math.hypot(...sum);
    const level = length < LEAST_TILT;
    const [x, y] = sum.map((part) => (level ? 0 : part / Math.max(1, length)));
    const change = Math.hypot(x - this.#tilt[0], y - this.#tilt[1]);
    if (level ? change === 0 : change < LEAST_TILT) return false;
    this.#tilt = [x, y];
    this.#engine.tilt(x, y);
    return true;
  }
}
