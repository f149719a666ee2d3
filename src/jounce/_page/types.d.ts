// What script.py writes, and what passes between the element's modules.

import type { Pair, Pattern } from "../_player/types.js";

declare module "../_player/types.js" {
  interface Extras {
    CloseUps?: typeof import("./closeups.js").CloseUps;
  }
}

export interface Settings {
  name: string;
  size: Pair;
  /** CSS px for each px of the scene, when the walls follow the container. */
  scale: number;
  /** In px of the scene. A narrower container shows it smaller. */
  narrowest: number;
  fit: "picture" | "walls";
  buttons: boolean;
  alt: string;
  hint: string;
  links: [address: string, words: string][];
  /** Which of "click", "pointer", "key" and "text" the scene reacts to. */
  events: string[];
  /** The names of the keys that it reacts to. An empty one is any. */
  keys: string[];
  /** Empty if the element holds it as a child. */
  poster: string;
}

export type Box = readonly [left: number, top: number, width: number, height: number];

/** The size of the picture, and the camera's x, y and zoom. */
export interface Outlook {
  size: readonly number[];
  view: readonly number[];
}

export interface Drawing {
  box: Box;
  unit: number;
  /** The most texels that it needs for each px, if it has no sharp edge. */
  finest?: number;
  /** If it bends. */
  pattern?: Pattern;
  /** The first draws it, using the others. */
  pieces: string[];
}

/** All that a body or a particle can wear. `worn`, `names` and `links` have an entry for each look. */
export interface Looks {
  pieces: Record<string, string>;
  drawings: Drawing[];
  worn: number[];
  /** For the looks that have one. */
  shadows: Record<number, [drawing: number, x: number, y: number, opacity: number]>;
  names: (string | null)[];
  links: (string | null)[];
}

/** Gives an element its scene, and returns what takes it away again. */
export type Adopt = (host: HTMLElement) => () => void;
