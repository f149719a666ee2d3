// One element's player: it opens the scene when it is wanted, and keeps to the attributes and the visitor's wishes.

import { element } from "../_player/elements.js";
import { Player } from "../_player/player.js";
import { ARROWS } from "./hands.js";
import { Run } from "./run.js";
import sheet from "./show.css" with { type: "css" };
import { unpack } from "./unpack.js";

/** @import { JounceBody } from "../jounce-scene.js" */
/** @import { Command, Input, Spot } from "../_player/types.js" */
/** @import { Poster } from "./poster.js" */
/** @import { Settings } from "./types.js" */

const ATTRIBUTES = ["alt", "buttons", "fit", "hint", "shortcuts", "tilt"];
const SMALLEST = 16; // In px of the scene. Walls that are nearer would crush it, as while a panel slides open.

export class Show {
  /** @type {Run | undefined} Once it is open, and until it fails or is disposed of. */
  run;
  paused = false;

  /** @type {Promise<void> | undefined} */
  #opening;
  #lifetime = new AbortController();
  #attributes = new MutationObserver(() => this.#configure());
  /** @type {Element} */
  #host;
  #poster;
  #settings;
  #packed;
  #root;
  #start;
  #opensTab = false;
  #player;

  /** @param {ShadowRoot} shadow @param {Poster} poster @param {Settings} settings @param {string[]} packed */
  constructor(shadow, poster, settings, packed) {
    this.#host = shadow.host;
    this.#poster = poster;
    this.#settings = settings;
    this.#packed = packed;
    shadow.adoptedStyleSheets = [sheet];
    this.#player = new Player(shadow, {
      input: (message) => this.#input(message),
      refresh: () => this.#refresh(),
      probe: (spot) => this.#probe(spot),
    });
    this.#root = /** @type {HTMLElement} */ (shadow.lastElementChild);
    this.#root.style.setProperty("--shape", settings.size.join(" / "));
    this.#root.onpointerdown = (event) => {
      this.#opensTab = event.ctrlKey || event.metaKey;
    };
    this.#start = element(shadow, "button", "start");
    element(this.#start, "span", "panel", "Play");
    this.#start.onclick = () => {
      this.setPaused(false);
      this.focus();
    };
    shadow.append(poster.row); // Links are tabbed to last.

    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    const keepCalm = () => {
      if (!calm.matches) return;
      this.setPaused(true);
      this.#present("waiting");
    };
    calm.addEventListener("change", keepCalm, { signal: this.#lifetime.signal });
    this.#attributes.observe(this.#host, { attributeFilter: ATTRIBUTES });
    this.#present("playing");
    this.#configure();
    keepCalm();
    if (this.#host.hasAttribute("autofocus") && window === top) this.focus();
  }

  open() {
    this.#opening ??= this.#open();
    return this.#opening;
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.paused = paused;
    this.run?.setPaused(paused);
    if (!paused) this.uncover();
    this.#caption();
  }

  focus() {
    this.#player.focus();
  }

  /** Shows the scene itself, if the poster stood for it. */
  uncover() {
    if (this.#root.dataset.state !== "waiting") return;
    this.#present("playing");
    this.#refresh();
  }

  dispose() {
    this.#lifetime.abort();
    this.#attributes.disconnect();
    this.run?.stop();
    this.run = undefined;
    this.#player.dispose();
  }

  /**
   * sounding.js gives one.
   * @type {((scene: import("./unpack.js").Unpacked, shadow: ShadowRoot) => Run["ear"]) | undefined}
   */
  earFor;

  async #open() {
    const scene = await unpack(this.#packed).catch((error) => {
      this.#fail(error);
      throw error;
    });
    this.#lifetime.signal.throwIfAborted();
    this.run = new Run(scene, this.#player, this.#reactsTo("pointer"), {
      tapped: (x, y, body) => this.#tap(x, y, body),
      collided: (collision) => this.#tell("jounce-collision", collision),
      failed: (error) => this.#fail(error),
    });
    this.run.ear = this.earFor?.(scene, /** @type {ShadowRoot} */ (this.#host.shadowRoot));
    this.run.setPaused(this.paused);
    this.#configure();
  }

  /** @param {unknown} error */
  #fail(error) {
    console.warn("Jounce shows a still picture, since the scene cannot run here.", error);
    this.#present("failed");
    this.dispose();
  }

  /** @param {"playing" | "waiting" | "failed"} state */
  #present(state) {
    this.#root.dataset.state = this.#poster.row.dataset.state = state;
    this.#poster.image.style.display = state === "playing" ? "none" : "block";
    this.#poster.image.style.position = state === "waiting" ? "absolute" : "";
    this.#start.hidden = state !== "waiting";
  }

  #configure() {
    const { keys, buttons, alt } = this.#settings;
    const [tilt, shortcuts] = [this.#flag("tilt", true), this.#flag("shortcuts", false)];
    const typing = this.#reactsTo("text");
    const steers = tilt && !keys.some((name) => ARROWS.has(name));
    this.#poster.image.alt = this.#host.getAttribute("alt") ?? alt;
    this.#player.configure({
      controls: shortcuts ? ["pause", "step", "rewind", "restart", "help"] : [],
      buttons: this.#flag("buttons", buttons)
        ? ["pause", "restart", ...(typing ? /** @type {const} */ (["type"]) : [])]
        : [],
      keys: keys.includes("") || [...keys, ...(steers ? ARROWS.keys() : [])],
      typing,
      tilt,
      label: this.#poster.image.alt,
    });
    this.#caption();
    if (!this.run) return;
    this.run.remembers = shortcuts;
    this.run.hands.steers = steers;
    this.#refresh();
  }

  /** "Paused" is said only to a visitor who has a way to play. */
  #caption() {
    const hint = this.run ? (this.#host.getAttribute("hint") ?? this.#settings.hint) : "";
    const controlled = this.#flag("buttons", this.#settings.buttons) || this.#flag("shortcuts", false);
    this.#player.caption({ hint, paused: this.paused && controlled });
  }

  /** @param {string} name @param {boolean} otherwise */
  #flag(name, otherwise) {
    return this.#host.hasAttribute(name) ? this.#host.getAttribute(name) !== "false" : otherwise;
  }

  /** @param {string} event */
  #reactsTo(event) {
    return this.#settings.events.includes(event);
  }

  #refresh() {
    const { fit, size, scale, narrowest } = this.#settings;
    if (this.#player.inSight && this.#root.dataset.state === "playing") this.open().catch(() => {});
    const [width, height] = this.#player.room.map((side) => side / scale);
    const more = Math.max(1, narrowest / width);
    if ((this.#host.getAttribute("fit") ?? fit) !== "walls") this.run?.resize(size);
    else if (Math.min(width, height) >= SMALLEST) this.run?.resize([width * more, height * more]);
    this.run?.refresh();
  }

  /** @param {Spot} spot */
  #probe(spot) {
    const { grabs = false, link = false } = this.run?.probe(this.#player.locate(spot)) ?? {};
    return { grabs: grabs || (this.#reactsTo("pointer") && window === top && !scrolls(this.#host)), link };
  }

  /** @param {Input} message */
  #input(message) {
    if (message.type === "command") this.#obey(message.name);
    else if (this.run?.hands.handle(message)) this.run?.wake();
  }

  /** @param {Command} command */
  #obey(command) {
    if (command === "step") this.run?.step(1);
    else if (command === "rewind") this.run?.rewind();
    else if (command === "restart") this.run?.restart();
    this.setPaused(command === "pause" ? !this.paused : command !== "restart");
  }

  /** @param {number} x @param {number} y @param {JounceBody | null} body */
  #tap(x, y, body) {
    if (!this.#tell("jounce-click", { x, y, body }, true)) return false;
    if (body?.link && this.#opensTab) open(body.link, "_blank", "noopener");
    else if (body?.link) this.#poster.links.get(body.link)?.click();
    else if (!body && this.#reactsTo("text")) this.#player.showKeyboard();
    return true;
  }

  /** @param {string} name @param {object} detail */
  #tell(name, detail, cancelable = false) {
    return this.#host.dispatchEvent(
      new CustomEvent(name, { detail, bubbles: true, composed: true, cancelable }),
    );
  }
}

/** Whether a finger could scroll it, or anything round it. @param {Element | undefined} box @returns {boolean} */
function scrolls(box) {
  if (!box) return false;
  const { overflowX, overflowY } = getComputedStyle(box);
  const free = box === document.scrollingElement ? /auto|scroll|visible/ : /auto|scroll/;
  if (box.scrollHeight > box.clientHeight && free.test(overflowY)) return true;
  if (box.scrollWidth > box.clientWidth && free.test(overflowX)) return true;
  return scrolls(box.assignedSlot ?? box.parentElement ?? /** @type {ShadowRoot} */ (box.parentNode)?.host);
}
