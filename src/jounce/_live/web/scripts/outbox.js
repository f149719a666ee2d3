// Writes the messages that messages.py reads.

import { clamp } from "../../../_player/numbers.js";

/** @import { Input } from "../../../_player/types.js" */

const MOVE_INTERVAL = 12; // Milliseconds between the moves of one pointer, which keeps within the server's rate.
const LONGEST_TEXT = 64; // Code points. No real character has so many.
const FARTHEST = 100; // In pictures: how far outside a dragging pointer may be.

export class Outbox {
  /** @type {Map<number, unknown[]>} The latest of each pointer. */
  #moves = new Map();
  #timer = 0;
  #send;

  /** @param {(text: string) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {unknown[]} message */
  post(message) {
    this.#send(JSON.stringify(message));
  }

  /** @param {Input} input @param {number} moment The number of the frame on show, with its fraction. */
  report(input, moment) {
    if (input.type === "touch") {
      const [x, y] = input.place.map((share) => clamp(share, -FARTHEST, FARTHEST));
      const message = ["touch", input.id, input.action, x, y, Math.min(input.reach, 1), moment];
      if (input.action === "move") this.#moves.set(input.id, message);
      if (input.action !== "move" || !this.#timer) this.#flush();
      if (input.action !== "move") this.post(message);
    } else if (input.type === "key") {
      this.post(["key", input.code, input.name, input.pressed, input.modifiers, input.repeat]);
    } else if (input.type === "text") {
      this.post(["text", [...input.text].slice(0, LONGEST_TEXT).join("")]);
    } else if (input.type === "tilt") {
      this.post(["tilt", ...input.direction]);
    } else {
      this.post(input.type === "command" ? ["command", input.name] : ["let go"]);
    }
  }

  #flush() {
    clearTimeout(this.#timer);
    this.#timer = this.#moves.size ? setTimeout(() => this.#flush(), MOVE_INTERVAL) : 0;
    for (const message of this.#moves.values()) this.post(message);
    this.#moves.clear();
  }
}
