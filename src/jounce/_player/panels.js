// The words over the picture, and the help.

import CONTROLS from "./controls.json" with { type: "json" };
import { element, write } from "./elements.js";

/** @import { Captions, Options } from "./types.js" */

export class Panels {
  /** @type {number[]} When the frames of the last second were drawn. */
  #drawTimes = [];
  #counts = "";
  #panels;
  #help;
  #helpHint;
  #helpRows;

  /** @param {HTMLElement} root @param {HTMLElement} stage @param {AbortSignal} signal */
  constructor(root, stage, signal) {
    const over = element(stage, "div", "panels");
    const add = (/** @type {string} */ name) => element(over, "div", `panel ${name}`);
    this.#panels = {
      meter: add("meter"),
      state: add("state"),
      hint: add("hint"),
      warning: add("warning"),
      error: add("error"),
    };
    this.#panels.state.role = this.#panels.warning.role = "status";
    this.#panels.error.role = "alert";

    this.#help = element(root, "div", "panel help");
    Object.assign(this.#help, { hidden: true, role: "dialog", ariaLabel: "Help" });
    const close = element(this.#help, "button", "close", "×");
    close.ariaLabel = "Close";
    close.onclick = () => this.toggleHelp();
    this.#helpHint = element(this.#help, "p");
    this.#helpRows = element(this.#help, "dl");
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Escape" || this.#help.hidden) return;
      event.stopPropagation();
      this.toggleHelp();
    };
    root.addEventListener("keydown", onKey, { signal, capture: true });
  }

  /** @param {Options} options */
  configure({ controls = [], keys = [], tilt }) {
    const arrows = tilt && (keys === true || keys.includes("left"));
    const rows = [
      { keys: "Drag", meaning: "Grab and throw" },
      ...(arrows ? [{ keys: "Arrow keys", meaning: "Tilt gravity" }] : []),
      ...CONTROLS.filter((control) => controls.some((command) => command === control.command)),
    ];
    this.#helpRows.replaceChildren();
    for (const row of rows) {
      element(this.#helpRows, "dt", "", row.keys);
      element(this.#helpRows, "dd", "", row.meaning);
    }
  }

  /** @param {Captions} captions */
  show(captions) {
    if (this.#panels.hint.textContent !== captions.hint) this.#panels.hint.classList.remove("gone");
    write(this.#panels.hint, captions.hint);
    write(this.#panels.warning, captions.warning);
    write(this.#panels.error, captions.error);
    write(this.#helpHint, captions.hint || "How to play");
    write(this.#panels.state, captions.state || (captions.paused ? "Paused" : ""));
    this.#counts = captions.meter;
    this.#writeMeter();
  }

  countFrame() {
    const now = performance.now();
    this.#drawTimes.push(now);
    while (this.#drawTimes[0] < now - 1000) this.#drawTimes.shift();
    this.#writeMeter();
  }

  dismissHint() {
    this.#panels.hint.classList.add("gone");
  }

  toggleHelp() {
    this.#help.hidden = !this.#help.hidden;
  }

  #writeMeter() {
    write(this.#panels.meter, this.#counts && `${this.#drawTimes.length} fps, ${this.#counts}`);
  }
}
