// The class behind the tag <jounce-scene>. It only pairs each element with the script of its name.
//
// The first script on a page defines it for all, whatever their versions. So it must never change, and all
// that an element does must come from its own script.

/** @import { Adopt } from "./types.js" */

const TAG = "jounce-scene";

class Host extends HTMLElement {
  static observedAttributes = ["name"];
  /** @type {Map<string | null, Adopt>} */
  static #scripts = new Map();
  /** @type {Set<Host>} */
  static #present = new Set();

  /** @type {Adopt | undefined} */
  #adopt;
  /** @type {(() => void) | undefined} */
  #release;

  /** @param {string} name @param {Adopt} adopt */
  static offer(name, adopt) {
    if (Host.#scripts.has(name))
      console.warn(`Two Jounce scripts are named "${name}". Give one a data-name.`);
    Host.#scripts.set(name, adopt);
    addEventListener("load", Host.#warn);
    for (const host of Host.#present) host.#pair();
  }

  static #warn() {
    const known = [...Host.#scripts.keys()].join(", ");
    for (const host of Host.#present) {
      const name = host.getAttribute("name");
      if (name && !host.#adopt) console.warn(`No Jounce script is named "${name}" yet. There are: ${known}.`);
    }
  }

  connectedCallback() {
    if (!this.hasAttribute("name")) console.warn(`A ${TAG} needs a name: that of its file, without ".js".`);
    this.#pair();
  }

  // One that is only being moved keeps its scene.
  disconnectedCallback() {
    queueMicrotask(() => this.#pair());
  }

  attributeChangedCallback() {
    this.#pair();
  }

  #pair() {
    if (this.isConnected) Host.#present.add(this);
    else Host.#present.delete(this);
    const adopt = this.isConnected ? Host.#scripts.get(this.getAttribute("name")) : undefined;
    if (adopt === this.#adopt) return;
    this.#release?.();
    this.#adopt = adopt;
    this.#release = adopt?.(this);
  }
}

/** Calls `adopt` for each element of this name, now or later. @param {string} name @param {Adopt} adopt */
export function claim(name, adopt) {
  if (!customElements.get(TAG)) customElements.define(TAG, Host);
  /** @type {typeof Host} */ (customElements.get(TAG)).offer(name, adopt);
}
