// Keys and typing. They are heard only while the player has the focus, and those that it does not take go on.

import CONTROLS from "./controls.json" with { type: "json" };
import { element } from "./elements.js";

/** @import { Input, Options } from "./types.js" */

/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "space", control: "ctrl", altgraph: "alt", os: "meta" };
const SCROLLING = /^(left|right|up|down|pageup|pagedown|home|end)$/;
const LONGEST_PASTE = 256; // Characters.

export class Keyboard {
  away = false; // Once the picture is scrolled away, keys are for the page.

  /** @type {Options} */
  #options = {};
  #picture;
  #field; // Unseen. Only a text field hears dead keys, input methods and on-screen keyboards.
  #send;
  #obey;

  /**
   * @param {HTMLElement} root All that can have the focus is in it.
   * @param {HTMLElement} picture
   * @param {(message: Input) => void} send
   * @param {(command: string) => void} obey
   * @param {AbortSignal} signal
   */
  constructor(root, picture, send, obey, signal) {
    this.#picture = picture;
    this.#send = send;
    this.#obey = obey;
    this.#field = element(picture, "textarea");
    Object.assign(this.#field, {
      inputMode: "none",
      autocapitalize: "off",
      autocomplete: "off",
      spellcheck: false,
    });
    this.#field.ariaLabel = "Type into the scene";
    const onLeave = (/** @type {FocusEvent} */ event) => {
      if (event.relatedTarget === picture || event.relatedTarget === this.#field) return;
      this.#field.inputMode = "none";
      picture.classList.remove("tabbed");
      send({ type: "blur" });
    };
    root.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    root.addEventListener("keyup", (event) => this.#onKey(event), { signal });
    picture.addEventListener("focusout", onLeave, { signal });
    this.#field.addEventListener("input", (event) => event.isComposing || this.#onText(), { signal });
    this.#field.addEventListener("compositionend", () => this.#onText(), { signal });
  }

  /** Whether it wants any key at all. */
  get listens() {
    const { keys = [], typing, controls, buttons } = this.#options;
    return Boolean(keys === true || keys.length || typing || controls?.length || buttons?.includes("help"));
  }

  /** @param {Options} options */
  configure(options) {
    this.#options = options;
    this.#field.hidden = !options.typing;
    if (this.listens) this.#picture.tabIndex = options.typing ? -1 : 0;
    else this.#picture.removeAttribute("tabindex");
  }

  focus() {
    if (this.listens) (this.#options.typing ? this.#field : this.#picture).focus({ preventScroll: true });
  }

  /** Brings up the on-screen keyboard, or puts it away. @param {boolean} [shown] By default, the opposite. */
  show(shown = this.#field.inputMode === "none") {
    this.#field.blur(); // A phone looks at the mode only as the focus arrives.
    this.#field.inputMode = shown ? "text" : "none";
    this.focus();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (this.away && event.type === "keydown") return /** @type {HTMLElement} */ (event.target).blur();
    if (event.isComposing || !event.key || event.key === "Unidentified") return;
    const { keys = [], typing, controls } = this.#options;
    const lower = event.key.toLowerCase().replace(/^arrow/, "");
    const name = Object.hasOwn(KEY_NAMES, lower) ? KEY_NAMES[lower] : lower;
    const held = { shift: event.shiftKey, ctrl: event.ctrlKey || event.metaKey, alt: event.altKey };
    const pressed = event.type === "keydown";

    // Ctrl with Alt is no control: that is how Windows reports AltGr, which types characters.
    const chord = held.ctrl ? `ctrl+${name}` : name;
    const control = CONTROLS.find((each) => each.keys.toLowerCase() === chord);
    if (pressed && !held.alt && control && controls?.some((command) => command === control.command)) {
      event.preventDefault();
      event.stopPropagation();
      if (control.repeats || !event.repeat) this.#obey(control.command);
      return;
    }
    if (event.target !== this.#picture && event.target !== this.#field) return;

    // A text field is `:focus-visible` after a click too, when a ring would only be in the way.
    if (name === "tab" && !pressed) this.#picture.classList.add("tabbed");

    const wanted = keys === true || keys.includes(name);
    const scrolls = SCROLLING.test(name);
    if (wanted) {
      const modifiers = Object.entries(held).flatMap(([modifier, down]) => (down ? [modifier] : []));
      this.#send({ type: "key", code: event.code || name, name, pressed, modifiers, repeat: event.repeat });
      if (!held.alt && (scrolls || name === "enter" || (name === "space" && !typing))) event.preventDefault();
    }
    const types = typing && !held.ctrl && [...event.key].length === 1;
    if ((wanted && name !== "tab") || types) event.stopPropagation();
    // A text field would swallow the keys that scroll, so it hands the focus over for those.
    if (pressed && typing && name !== "tab") {
      (scrolls && !wanted ? this.#picture : this.#field).focus({ preventScroll: true });
    }
  }

  #onText() {
    const typed = this.#field.value.replace(/[\p{Cc}\p{Cs}]/gu, "").normalize();
    this.#field.value = "";
    let count = 0;
    for (const { segment } of new Intl.Segmenter().segment(typed)) {
      if (count++ === LONGEST_PASTE) break;
      this.#send({ type: "text", text: segment });
    }
  }
}
