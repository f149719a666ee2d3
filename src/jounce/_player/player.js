// The Player: a picture that fills its box, with its input, captions and buttons. See types.d.ts.

import { Buttons } from "./buttons.js";
import { element } from "./elements.js";
import { Keyboard } from "./keyboard.js";
import { Panels } from "./panels.js";
import sheet from "./player.css" with { type: "css" };
import { Pointers } from "./pointers.js";
import { Surface } from "./surface.js";
import { listenToTilt } from "./tilt.js";

/** @import { Captions, Command, Frame, Input, Options, Pair, Source, Spot } from "./types.js" */

const LONGEST_SIDE = 4096; // Of the canvas, in pixels: what every phone can hold.

export class Player {
  /** @type {Pair} The space for the picture, in CSS px. Until the first `refresh`, it is not known. */
  room = [0, 0];
  /** Whether some of it is in the viewport, in a tab that shows. */
  inSight = false;

  #lifetime = new AbortController();
  #sensing = new AbortController();
  #intersects = false;
  /** @type {Options} */
  #options = {};
  /** @type {Captions} */
  #captions = { hint: "", paused: false, colliders: false, state: "", meter: "", warning: "", error: "" };
  /** @type {Pick<Frame, "size" | "view">} */
  #shown = { size: [0, 0], view: [0, 0, 1] };
  #source;
  #root;
  #stage;
  #picture;
  #surface;
  #pointers;
  #keyboard;
  #panels;
  #buttons;

  /**
   * It fills the shadow root's host. A host with no height of its own takes the shape of the picture.
   * The source is not called until the constructor has returned.
   * @param {ShadowRoot} shadow
   * @param {Source} source
   * @param {Options} [options]
   */
  constructor(shadow, source, options = {}) {
    const { signal } = this.#lifetime;
    const send = (/** @type {Input} */ message) => this.#send(message);
    const obey = (/** @type {string} */ command) => this.#obey(command);
    if (!shadow.adoptedStyleSheets.includes(sheet))
      shadow.adoptedStyleSheets = [sheet, ...shadow.adoptedStyleSheets];
    this.#source = source;
    this.#root = element(shadow, "div", "player");
    this.#stage = element(this.#root, "div", "stage");
    this.#picture = element(this.#stage, "div", "picture");
    this.#surface = new Surface(this.#picture, () => source.refresh());
    this.#pointers = new Pointers(this.#picture, send, (spot) => source.probe?.(spot), signal);
    this.#keyboard = new Keyboard(this.#root, this.#picture, send, obey, signal);
    this.#buttons = new Buttons(this.#root, obey);
    this.#panels = new Panels(this.#root, this.#stage, signal);
    this.#root.addEventListener("mousedown", (event) => this.#keepFocus(event), { signal });
    this.#watch(signal);
    this.configure(options);
  }

  /** Replaces all the options. @param {Options} options */
  configure(options) {
    this.#options = options;
    this.#keyboard.configure(options);
    this.#panels.configure(options);
    this.#buttons.offer(options.buttons ?? []);
    this.#buttons.show(this.#captions);
    this.#picture.role = this.#keyboard.listens ? "application" : "img";
    this.#picture.ariaLabel = options.label ?? "The scene";
    this.#sense();
  }

  /** Changes those that are given. @param {Partial<Captions>} captions */
  caption(captions) {
    Object.assign(this.#captions, captions);
    this.#panels.show(this.#captions);
    this.#buttons.show(this.#captions);
  }

  /** Draws it now, whole and as large as there is room for. @param {Frame} frame */
  draw(frame) {
    if (this.#lifetime.signal.aborted) return;
    const [width, height] = frame.size;
    if (width !== this.#shown.size[0] || height !== this.#shown.size[1]) {
      this.#stage.style.aspectRatio = `${width} / ${height}`;
    }
    this.#shown = { size: [width, height], view: [...frame.view] };
    const pixelsPerPx = this.#fit(frame.size) * devicePixelRatio;
    if (!pixelsPerPx) return;
    // Whole device pixels, so that the browser does not resample the canvas.
    for (const [name, side] of Object.entries({ width, height })) {
      const length = `${Math.round(side * pixelsPerPx) / devicePixelRatio}px`;
      this.#stage.style.setProperty(`--picture-${name}`, length);
    }
    this.#surface.draw(frame, this.scaleFor(frame.size));
    this.#panels.countFrame();
    this.#pointers.updateCursor();
  }

  /** Pixels of the canvas for each px of a picture of this size, before the camera's zoom. @param {Pair} size */
  scaleFor(size) {
    // CSS may enlarge it, as in a slide show. Quarters keep a transition from drawing all the art again and again.
    const { width, height } = this.#stage.getBoundingClientRect();
    const enlarged =
      Math.hypot(width, height) / Math.hypot(this.#stage.offsetWidth, this.#stage.offsetHeight);
    const density = devicePixelRatio * (enlarged > 1 ? Math.round(4 * enlarged) / 4 : 1);
    return Math.min(this.#fit(size) * density, LONGEST_SIDE / Math.max(...size));
  }

  /** A spot in scene coordinates, through the camera of the last frame. @param {Spot} spot */
  locate({ place, reach }) {
    const { size, view } = this.#shown;
    const [x, y] = place.map((share, axis) => view[axis] + ((share - 0.5) * size[axis]) / view[2]);
    return { x, y, reach: (reach * size[0]) / view[2] };
  }

  /** Takes the keys, if it wants any. By itself it does so only when it is pressed or tabbed to. */
  focus() {
    this.#keyboard.focus();
  }

  /** Brings up a phone's keyboard, for `typing`. That works only during a tap. */
  showKeyboard() {
    this.#keyboard.show(true);
  }

  /** Frees all that it holds, and leaves the shadow root. The source is not called again. */
  dispose() {
    this.#lifetime.abort();
    this.#sensing.abort();
    this.inSight = false;
    this.#buttons.offer([]);
    this.#surface.dispose();
    this.#root.remove();
  }

  /** @param {Pair} size */
  #fit([width, height]) {
    return Math.min(this.room[0] / width, this.room[1] / height);
  }

  /** @param {Input} message */
  #send(message) {
    const action = message.type === "touch" && message.action;
    if (action && !this.#shown.size[0]) return; // Until the first picture, a touch has no place.
    // A finger that only scrolls past has not played.
    const plays = action === "release" || (action === "press" && this.#pointers.grabbing);
    const presses =
      message.type === "key" && message.pressed && !message.modifiers.length && message.name !== "tab";
    if (plays || presses || message.type === "text") this.#panels.dismissHint();
    if (plays) this.focus();
    this.#source.input(message);
  }

  /** @param {string} command */
  #obey(command) {
    if (command === "help") this.#panels.toggleHelp();
    else if (command === "type") this.#keyboard.show();
    else this.#source.input({ type: "command", name: /** @type {Command} */ (command) });
  }

  /** A press on a button, or beside the picture, leaves the keys with the scene. @param {MouseEvent} event */
  #keepFocus(event) {
    const selects = /** @type {Element} */ (event.target).closest(".error");
    if (selects || !this.#keyboard.listens) return;
    event.preventDefault();
    event.stopPropagation(); // A notebook would take the focus for the cell.
    this.focus();
  }

  /** @param {AbortSignal} signal */
  #watch(signal) {
    const sight = new IntersectionObserver(
      (entries) => {
        this.#intersects = Boolean(entries.at(-1)?.intersectionRatio);
        this.#keyboard.away = !this.#intersects;
        this.#noteSight();
      },
      { threshold: [0, 1e-9] }, // What a closed panel clips to nothing still intersects.
    );
    const size = new ResizeObserver(([{ contentRect }]) => {
      this.room = [contentRect.width, contentRect.height];
      this.#source.refresh();
    });
    const watchDensity = () => {
      const onChange = () => {
        watchDensity();
        this.#source.refresh();
      };
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, {
        once: true,
        signal,
      });
    };
    sight.observe(this.#root);
    size.observe(this.#stage);
    watchDensity();
    document.addEventListener("visibilitychange", () => this.#noteSight(), { signal });
    signal.addEventListener("abort", () => {
      sight.disconnect();
      size.disconnect();
    });
  }

  #noteSight() {
    const inSight = this.#intersects && !document.hidden;
    if (inSight === this.inSight) return;
    this.inSight = inSight;
    if (inSight) this.#surface.wake();
    else this.#surface.rest();
    this.#sense();
    this.#source.refresh();
  }

  #sense() {
    this.#sensing.abort();
    if (!this.#options.tilt || !this.inSight) return;
    this.#sensing = new AbortController();
    listenToTilt(this.#picture, (message) => this.#source.input(message), this.#sensing.signal);
  }
}
