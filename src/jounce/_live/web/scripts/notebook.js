// The notebook view, as anywidget calls it.

import { Remote } from "./remote.js";

/**
 * @typedef {(content: { view?: string, ended?: boolean }, buffers: DataView[]) => void} Hearer
 * @typedef {object} Model
 * @property {(name: "still") => string} get
 * @property {(content: object) => void} send
 * @property {(event: "msg:custom", hear: Hearer) => void} on
 * @property {(event: "msg:custom", hear: Hearer) => void} off
 */

/** @param {{ model: Model, el: HTMLElement }} widget */
export function render({ model, el }) {
  const view = Math.random().toString(36).slice(2);
  const style = el.appendChild(document.createElement("style"));
  el.dataset.lmSuppressShortcuts = "true"; // JupyterLab's own keys.
  const remote = new Remote(el, () => {
    style.textContent = `img.${model.get("still")} { display: none !important; }`;
  });
  /** @type {Hearer} */
  const hear = (content, buffers) => {
    if (content.ended) remote.disconnect("Stopped");
    else if (content.view === view) remote.receive(buffers[0]);
  };
  model.on("msg:custom", hear);
  remote.connect((message) => model.send({ view, message }));
  return () => {
    remote.dispose();
    model.off("msg:custom", hear);
  };
}
