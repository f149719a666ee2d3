// What wire.py sends, and what it becomes.

import type {
  BodyLayer,
  Captions,
  Drops,
  Frame,
  Line,
  Options,
  ParticleLayer,
  Sprite,
} from "../../../_player/types.js";

/** An offset and a length, in bytes. */
export type Block = [number, number];

export interface Settings {
  scale: number;
  fps: number;
  tilt: Options["tilt"];
}

export interface SentBatch extends Pick<ParticleLayer, "unit" | "glows" | "adds"> {
  sprite: number | null;
  positions: Block;
  sizes: Block;
  colors: Block;
  tails: Block | null;
  angles: Block | null;
}

export interface SentDrops extends Pick<NamedDrops, "id" | "size"> {
  serials: Block;
  positions: Block;
  colors: Block;
}

export type SentRun =
  | { kind: "bodies"; count: number }
  | { kind: "lines"; lines: (Omit<NamedLine, "points"> & { points: Block })[] }
  | { kind: "liquid"; surfaces: SentDrops[][] }
  | { kind: "particles"; batches: SentBatch[] };

export interface Header extends Omit<Frame, "layers"> {
  number: number;
  /** In milliseconds. */
  clock: number;
  captions: Partial<Captions>;
  /** Only in the first. */
  settings: Settings | null;
  sprites: (Omit<Sprite, "image"> & { id: number; png: Block })[];
  forget: number[];
  cast: { sprites: Block; ids: Block } | null;
  bodies: Block;
  /** So many of the last bodies are placed from the middle of the picture, and ignore the camera. */
  fixed: number;
  guises: Block | null;
  /** Those of the bodies whose sprites have a pattern, in turn. */
  bends: Block | null;
  /** By depth. */
  layers: Record<number, SentRun>;
}

export interface NamedLine extends Line {
  id: number;
}

export interface NamedDrops extends Drops {
  id: number;
  /** They name the drops, and rise. */
  serials: Uint32Array;
}

/** Layers of one kind that follow each other. */
export type Run =
  | { kind: "bodies"; first: number; count: number }
  | { kind: "lines"; lines: NamedLine[] }
  | { kind: "liquid"; surfaces: NamedDrops[][] }
  | { kind: "particles"; batches: ParticleLayer[] };

export interface Received
  extends Pick<
    Header,
    "number" | "clock" | "captions" | "settings" | "size" | "background" | "view" | "fixed"
  > {
  /** Frames share one object until it changes. */
  cast: { sprites: BodyLayer["sprites"]; ids: Int32Array };
  poses: Float32Array;
  guises: Float32Array | null;
  bends: BodyLayer["bends"];
  /** By depth. Whole-number keys come in rising order, which is from back to front. */
  runs: Record<number, Run>;
}
