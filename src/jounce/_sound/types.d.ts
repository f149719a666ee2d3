// What Python tells a browser about sound.

/** One of the two, as `Sound.for_script` in choice.py gives them. */
export interface Sound {
  material?: string;
  samples?: string;
}

/** As in impacts.py. */
export interface Impact {
  time: number;
  body: number;
  sound: Sound;
  gain: number;
  pitch: number;
  pan: number;
  hardness: number;
}

/** Two bodies meet. A wall is 0. */
export interface Knock {
  a: number;
  b: number;
  x: number;
  y: number;
  speed: number;
}

/** What `_page/script.py` packs for a scene that has sound. */
export interface Score {
  sounds: Sound[];
  /** For each look: the number of its sound, and its size in px. */
  looks: [sound: number | null, size: number][];
  foretold: (Knock & { time: number })[];
}

/** What `_live/web/dubbing.py` sends with a frame. Times are counted from that frame. */
export interface Dub {
  /** Those that the page does not have yet. They are numbered in the order in which they come. */
  sounds: Sound[];
  impacts: (Omit<Impact, "sound"> & { sound: number })[];
}
