// The still picture and the links. They need no style sheet, since an old browser shows nothing else.

import { element } from "../_player/elements.js";

/** @import { Settings } from "./types.js" */

export class Poster {
  /** @type {Map<string, HTMLAnchorElement>} By address. */
  links = new Map();

  /** @param {ShadowRoot} shadow @param {Settings} settings */
  constructor(shadow, { poster, alt, links }) {
    this.image = element(shadow, "img", "poster");
    this.image.src = poster || (shadow.host.querySelector("img")?.src ?? "");
    this.image.alt = shadow.host.getAttribute("alt") ?? alt;
    this.image.style.cssText = "display: block; width: 100%; height: 100%; object-fit: contain";
    this.row = element(shadow, "div", "links");
    this.row.tabIndex = -1; // Firefox would stop at it, since it can scroll.
    for (const [href, words] of links) {
      this.links.set(href, Object.assign(element(this.row, "a", "link", words), { href }));
      this.row.append(" ");
    }
  }
}
