// The mouse, pens and fingers on the picture.

/** @import { Spot, Target, Touch } from "./types.js" */

// In CSS px. _live/inputs.py has the same for the window.
const MOUSE_REACH = 12;
const FINGER_REACH = 22;
const TAP_SLACK = 0.75; // Of the reach: a press that strays further is a drag.

export class Pointers {
  /** @type {Map<number, { first: PointerEvent, last: Spot, strayed: boolean, grabs: boolean }>} Those that are down. */
  #presses = new Map();
  /** @type {Spot | undefined} Of a mouse that is over the picture. */
  #hover;
  #picture;
  #send;
  #probe;

  /**
   * @param {HTMLElement} picture
   * @param {(touch: Touch) => void} send
   * @param {(spot: Spot) => Target | undefined} probe
   * @param {AbortSignal} signal
   */
  constructor(picture, send, probe, signal) {
    this.#picture = picture;
    this.#send = send;
    this.#probe = probe;
    picture.addEventListener("pointerdown", (event) => this.#press(event), { signal });
    picture.addEventListener("pointermove", (event) => this.#follow(event, "move"), { signal });
    picture.addEventListener("pointerup", (event) => this.#follow(event, "release"), { signal });
    picture.addEventListener("pointercancel", (event) => this.#follow(event, "cancel"), { signal });
    picture.addEventListener("pointerleave", (event) => this.#point(event), { signal });
    // A press does not end on the picture if the page moves that, or captures the pointer as a carousel does.
    for (const name of /** @type {const} */ (["lostpointercapture", "pointerup", "pointercancel"])) {
      document.addEventListener(name, (event) => this.#follow(event, "cancel"), { signal });
    }
    // This comes just after "pointerdown", and is the only way to refuse scrolling for one touch alone.
    const keepFinger = (/** @type {Event} */ event) =>
      this.grabbing && event.cancelable && event.preventDefault();
    picture.addEventListener("touchstart", keepFinger, { signal, passive: false });
  }

  get grabbing() {
    return [...this.#presses.values()].some((press) => press.grabs);
  }

  /** Bodies also move under a mouse that is still. */
  updateCursor() {
    const target = this.#hover && this.#probe(this.#hover);
    const idle = target?.link ? "pointer" : target?.grabs ? "grab" : "";
    this.#picture.style.cursor = target && this.grabbing ? "grabbing" : idle;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    const spot = this.#spot(event);
    const grabs = this.#probe(spot)?.grabs ?? true;
    this.#presses.set(event.pointerId, { first: event, last: spot, strayed: false, grabs });
    if (event.isTrusted) this.#picture.setPointerCapture(event.pointerId);
    this.#send({ type: "touch", id: event.pointerId, action: "press", tap: false, ...spot });
    this.#point(event, spot);
  }

  /** @param {PointerEvent} event @param {Touch["action"]} action */
  #follow(event, action) {
    const id = event.pointerId;
    const press = this.#presses.get(id);
    if (action !== "move" && !this.#presses.delete(id)) return;
    if (press && action !== "cancel") {
      const slide = Math.hypot(event.clientX - press.first.clientX, event.clientY - press.first.clientY);
      press.strayed ||= slide > TAP_SLACK * reachOf(event);
      press.last = this.#spot(event); // A cancel has no place of its own.
    }
    const tap = action === "release" && !press?.strayed;
    const spot = press?.last ?? this.#spot(event);
    this.#send({ type: "touch", id, action, tap, ...spot });
    this.#point(event, spot);
  }

  /** @param {PointerEvent} event @param {Spot} [spot] */
  #point(event, spot) {
    this.#hover = event.pointerType === "touch" ? undefined : spot;
    this.updateCursor();
  }

  /** Offsets follow the page's transforms. @type {(event: PointerEvent) => Spot} */
  #spot(event) {
    const { clientWidth, clientHeight } = this.#picture;
    const zoom = this.#picture.currentCSSZoom ?? 1;
    return {
      place: [event.offsetX / (zoom * clientWidth || 1), event.offsetY / (zoom * clientHeight || 1)],
      reach: reachOf(event) / (this.#picture.getBoundingClientRect().width || 1),
    };
  }
}

/** @param {PointerEvent} event */
function reachOf(event) {
  return event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH;
}
