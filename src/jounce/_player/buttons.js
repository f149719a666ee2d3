// The row of buttons.

import CONTROLS from "./controls.json" with { type: "json" };
import { element, write } from "./elements.js";

/** @import { Captions } from "./types.js" */

// In milliseconds, as a held key.
const REPEAT_DELAY = 350;
const REPEAT_INTERVAL = 60;

/** @type {Record<string, string>} Strokes on a square of 16. */
const ICONS = {
  Play: "M4 2l9 6-9 6z",
  Pause: "M5 3v10M11 3v10",
  Step: "M3 3l7 5-7 5zM13 3v10",
  Rewind: "M7 4L2 8l5 4zM14 4L9 8l5 4z",
  Restart: "M3 5a5.5 5.5 0 1 1-.5 5M2.5 2v3.5H6",
  Colliders: "M8 2l6 4-2 8H4L2 6zM8 2L4 14l10-8",
  Meter: "M3 13V9M8 13V3M13 13V6",
  Type: "M1 4h14v9H1zM5 10h6M4 7h0M8 7h0M12 7h0",
  Help: "M5 5a3 3 0 1 1 4.5 2.6Q8 8.5 8 10M8 13.5h0",
};

export class Buttons {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #repeater = 0;
  #row;
  #obey;

  /** @param {HTMLElement} parent @param {(command: string) => void} obey */
  constructor(parent, obey) {
    this.#row = element(parent, "div", "buttons");
    this.#obey = obey;
  }

  /** @param {readonly string[]} commands */
  offer(commands) {
    if (String(commands) === String([...this.#buttons.keys()])) return; // One may be pressed, or have the focus.
    clearTimeout(this.#repeater);
    this.#row.replaceChildren();
    this.#buttons = new Map(commands.map((command) => [command, this.#add(command)]));
  }

  /** @param {Captions} captions */
  show({ paused, colliders }) {
    const pause = this.#buttons.get("pause");
    if (pause) label(pause, paused ? "Play" : "Pause");
    this.#buttons.get("colliders")?.setAttribute("aria-pressed", String(colliders));
  }

  /** @param {string} command */
  #add(command) {
    const button = element(this.#row, "button", `button ${command}-button`);
    const icon = button.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    icon.setAttribute("viewBox", "0 0 16 16");
    icon.append(document.createElementNS(icon.namespaceURI, "path"));
    element(button, "span");
    label(button, command[0].toUpperCase() + command.slice(1));

    const repeats = CONTROLS.some((control) => control.command === command && control.repeats);
    const repeat = (/** @type {number} */ delay) => {
      clearTimeout(this.#repeater);
      this.#repeater = setTimeout(repeat, delay, REPEAT_INTERVAL);
      this.#obey(command);
    };
    // A click with no count comes from the keyboard, which repeats by itself.
    button.onclick = (event) => (repeats && event.detail) || this.#obey(command);
    if (repeats) {
      button.onpointerdown = (event) => event.button || repeat(REPEAT_DELAY);
      button.onpointerup = button.onpointerleave = () => clearTimeout(this.#repeater);
      button.oncontextmenu = (event) => event.preventDefault(); // A long touch would open it.
    }
    return button;
  }
}

/** @param {HTMLButtonElement} button @param {string} words */
function label(button, words) {
  if (button.title === words) return;
  button.title = button.ariaLabel = words;
  button.querySelector("path")?.setAttribute("d", ICONS[words]);
  write(button.children[1], words);
}
