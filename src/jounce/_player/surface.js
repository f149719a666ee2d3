// The canvas, and which painter draws on it.
//
// A browser allows a page about 16 WebGL contexts, and takes back the oldest. So a context is held only while
// the picture is in sight. One that is lost gives way to a plain canvas, and is not fought for.

import { PlainPainter } from "./plain.js";
import { webglPainter } from "./webgl.js";

/** @import { Frame, Painter } from "./types.js" */

export class Surface {
  /** @type {Painter} */
  #painter = new PlainPainter();
  /** @type {HTMLCanvasElement | undefined} To try WebGL on at the next drawing. */
  #candidate;
  #watch = new AbortController(); // Ends when no context is wanted any more.
  #redraw;

  /** @param {HTMLElement} parent @param {() => void} redraw */
  constructor(parent, redraw) {
    parent.append(this.#painter.canvas);
    this.#redraw = redraw;
  }

  /** Asks for WebGL, unless it has it. */
  wake() {
    if (!(this.#painter instanceof PlainPainter)) return;
    const canvas = document.createElement("canvas");
    this.#watch.abort();
    this.#watch = new AbortController();
    this.#candidate = canvas;
    const onLoss = (/** @type {Event} */ event) => {
      event.preventDefault(); // Otherwise it is never restored.
      this.#use(new PlainPainter());
      this.#redraw();
    };
    const onReturn = () => {
      this.#candidate = canvas;
      this.#redraw();
    };
    canvas.addEventListener("webglcontextlost", onLoss, { signal: this.#watch.signal });
    canvas.addEventListener("webglcontextrestored", onReturn, { signal: this.#watch.signal });
  }

  /** Gives WebGL up, and keeps the picture. */
  rest() {
    this.#watch.abort();
    this.#candidate = undefined;
    if (!(this.#painter instanceof PlainPainter)) this.#use(new PlainPainter(this.#painter.canvas)).dispose();
  }

  /** @param {Frame} frame @param {number} scale Pixels of the canvas for each px of the picture. */
  draw(frame, scale) {
    const better = this.#candidate && webglPainter(this.#candidate);
    this.#candidate = undefined;
    if (better) this.#use(better).dispose();
    const { canvas } = this.#painter;
    const [width, height] = frame.size.map((side) => Math.max(1, Math.round(side * scale)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const zoom = scale * frame.view[2];
    const [left, top] = frame.size.map((side, axis) => (side * scale) / 2 - frame.view[axis] * zoom);
    this.#painter.draw(frame, { zoom, left, top });
  }

  dispose() {
    this.#watch.abort();
    this.#painter.dispose();
  }

  /** Returns the one that it replaces. @param {Painter} painter */
  #use(painter) {
    const earlier = this.#painter;
    earlier.canvas.replaceWith(painter.canvas);
    this.#painter = painter;
    return earlier;
  }
}
