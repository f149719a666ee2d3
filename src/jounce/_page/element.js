// What one script gives its elements: a poster at once, a show if it can run, and the JavaScript interface.

import { claim } from "./host.js";
import { Poster } from "./poster.js";

/** @import { JounceBody, JounceControls } from "../jounce-scene.js" */
/** @import { Show } from "./show.js" */
/** @import { Settings } from "./types.js" */

const LIMIT = 1e7; // The largest speed or acceleration, as in Python.
const MOST_STEPS = 1e6;

/**
 * @param {Settings} settings
 * @param {() => { Show: typeof Show }} load Throws in an old browser.
 * @param {string[]} packed
 */
export function offer(settings, load, packed) {
  /** @type {{ Show: typeof Show } | undefined} */
  let loaded;
  claim(document.currentScript?.dataset.name ?? settings.name, (host) => {
    const shadow = host.shadowRoot ?? host.attachShadow({ mode: "open" });
    const poster = new Poster(shadow, settings);
    /** @type {Show | undefined} */
    let show;
    try {
      loaded ??= load();
      show = new loaded.Show(shadow, poster, settings, packed);
    } catch (error) {
      console.warn("Jounce shows a still picture in this browser.", error);
    }
    const controls = Object.getOwnPropertyDescriptors(controlsOf(() => show));
    Object.defineProperties(host, controls);
    return () => {
      if (host.isConnected) for (const name in controls) Reflect.deleteProperty(host, name); // Another takes over.
      show?.dispose();
      show = undefined;
      shadow.replaceChildren();
      if (loaded) shadow.adoptedStyleSheets = [];
    };
  });
}

/** @param {() => Show | undefined} current @returns {JounceControls} */
function controlsOf(current) {
  const running = () => {
    const run = current()?.run;
    if (!run) throw new DOMException("The scene is not running. Await its ready first.", "InvalidStateError");
    return run;
  };
  return {
    get ready() {
      return current()?.open() ?? Promise.reject(new Error("The scene cannot run, or is not in the page."));
    },
    play: () => current()?.setPaused(false),
    pause: () => current()?.setPaused(true),
    get paused() {
      return current()?.paused ?? true;
    },
    focus: () => current()?.focus(),
    restart: () => running().restart(),
    step(count = 1) {
      if (!Number.isInteger(count) || count < 0 || count > MOST_STEPS) {
        throw new RangeError(`count must be a whole number from 0 to ${MOST_STEPS}`);
      }
      running().step(count);
      current()?.uncover();
    },
    get time() {
      return running().time;
    },
    get bodies() {
      return running().bodies();
    },
    get particles() {
      return running().particles();
    },
    get gravity() {
      return running().gravity;
    },
    set gravity(gravity) {
      running().gravity = pair("gravity", gravity);
    },
    push(/** @type {JounceBody} */ body, velocity) {
      if (!Number.isInteger(body?.id)) throw new TypeError("body must be one of the scene's bodies");
      running().push(body.id, pair("velocity", velocity));
    },
  };
}

/** @param {string} name @param {unknown} value @returns {[number, number]} */
function pair(name, value) {
  const fits = (/** @type {unknown} */ each) => typeof each === "number" && Math.abs(each) <= LIMIT;
  if (Array.isArray(value) && value.length === 2 && fits(value[0]) && fits(value[1]))
    return [value[0], value[1]];
  throw new TypeError(`${name} must be [x, y], with numbers within ±${LIMIT}`);
}
