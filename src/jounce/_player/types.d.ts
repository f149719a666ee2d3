// What passes between the Player and its source: a socket, a notebook, or an engine in the same thread.
// The source owns the scene and the clock. The Player draws when it is told to, and has no loop of its own.

import type { Atlas } from "./atlas.js";

export type Pair = readonly [number, number];
/** From 0 to 255, with straight alpha. */
export type Rgba = readonly [number, number, number, number];
export type Numbers = Float32Array | Float64Array | readonly number[];
export type Bitmap = ImageBitmap | HTMLCanvasElement | OffscreenCanvas | HTMLImageElement;

/**
 * A picture of some art. It is sharp from about 1.4 texels for each device pixel, and more do no harm.
 * To swap it, change these fields or give another sprite, but never draw again on an image that has been shown.
 */
export interface Sprite {
  image: Bitmap;
  /** The image's left, top, width and height, in the art's own axes and size, about its origin. */
  box: readonly [number, number, number, number];
  /** If it can bend. */
  pattern?: Pattern;
}

/** The triangles in which a picture bends with a mesh. _geometry/drape.py explains them. */
export interface Pattern {
  /** So many of the points are the nodes of the mesh. */
  nodes: number;
  /** The x and y of each at rest, about the art's origin. */
  points: number[];
  /** Six nodes for each, as in _geometry/mesh.py. */
  elements: number[];
  /** For each further point: the node that it goes with, or -1 if it follows all. */
  owners: number[];
  /** Three points for each that lies outside the mesh. */
  triangles: number[];
  /** It reaches far beyond the mesh, where it may fold. */
  loose: boolean;
}

export interface BodyLayer {
  kind: "bodies";
  /** From back to front. A body with no sprite is not drawn. */
  sprites: readonly (Sprite | undefined)[];
  /** Five for each: the x and y of its origin, degrees, scale and opacity. */
  poses: Numbers;
  /** Six for each: a premultiplied tint from 0 to 1, and a strain, as in _frames/layers/bodies.py. */
  guises?: Numbers;
  /**
   * For each soft one, how far each node of its sprite's pattern is moved, in the art's own axes and size.
   * It shows only where jelly.js is linked, as by `link(entry, JELLY)` in linker.py.
   */
  bends?: readonly (Numbers | undefined)[];
}

/** A polyline with round caps and joins. */
export interface Line {
  /** The x and y of each in turn. */
  points: Numbers;
  color: Rgba;
  width: number;
  /** A dot at each point, with no line between. */
  dotted?: boolean;
}

export interface LineLayer {
  kind: "lines";
  lines: readonly Line[];
}

/** The particles of one kind: art if there is a sprite, streaks if there are tails, and otherwise dots. */
export interface ParticleLayer {
  kind: "particles";
  /** Two for each. */
  positions: Numbers;
  /** One for each, so this gives their number. */
  sizes: Numbers;
  /** Four for each, as in `Rgba`. They multiply the colours of art. */
  colors: Uint8Array;
  tails?: Numbers;
  angles?: Numbers;
  sprite?: Sprite;
  /** The size at which the sprite has scale 1: the longer side of the art. */
  unit?: number;
  /** Dots and streaks have a halo. */
  glows: boolean;
  /** They add light, and do not cover. Light cannot add to a light background, so there they only glow. */
  adds: boolean;
}

/** The drops of one liquid, in any order. */
export interface Drops {
  /** Each stands for a square of this side. */
  size: number;
  /** Two for each. */
  positions: Numbers;
  /** Four for each, as in `Rgba`. */
  colors: Uint8Array;
}

/**
 * Liquids that have nothing drawn between them, as one surface.
 * It shows only where liquid.js is linked, as by `link(entry, LIQUID)` in linker.py.
 */
export interface LiquidLayer {
  kind: "liquid";
  liquids: readonly Drops[];
}

export type Layer = BodyLayer | LineLayer | LiquidLayer | ParticleLayer;

/** The Player keeps none of its arrays, so they may be views of an engine's memory. */
export interface Frame {
  size: Pair;
  /** Null is transparent. */
  background: Rgba | null;
  /** The scene point in the middle of the picture, and the zoom. */
  view: readonly [number, number, number];
  /** From back to front. */
  layers: readonly Layer[];
}

/** Where a mouse, pen or finger is. `Player.locate` gives it in the scene. */
export interface Spot {
  /** From (0, 0) at the picture's top left to (1, 1) at its bottom right. */
  place: Pair;
  /** How far off a body may be and still be grabbed, as a share of the picture's width. */
  reach: number;
}

export interface Touch extends Spot {
  type: "touch";
  id: number;
  /** A move with no press is a hover. A press ends in a release, or in a cancel, as when the page scrolls. */
  action: "press" | "move" | "release" | "cancel";
  /** It is a release, and the pointer never strayed from where it was pressed. */
  tap: boolean;
}

export interface Key {
  type: "key";
  /** Names the physical key, whose character may change while it is held. */
  code: string;
  /** As in Python's `KeyEvent`. */
  name: string;
  pressed: boolean;
  modifiers: string[];
  repeat: boolean;
}

export type Command = "pause" | "step" | "rewind" | "restart" | "colliders" | "meter";

export type Input =
  | Touch
  | Key
  /** One grapheme cluster, in NFC. */
  | { type: "text"; text: string }
  /** Where the device's sensor says that down is. Length 0 is level, and 1 is upright. */
  | { type: "tilt"; direction: Pair }
  | { type: "command"; name: Command }
  /** The focus has gone, so the keys that are down will not be heard to come up. */
  | { type: "blur" };

export interface Target {
  /** A drag from here acts on the scene, so a finger must not scroll the page. */
  grabs: boolean;
  link: boolean;
}

export interface Source {
  /** Called within the browser's own event, so it may open a link. */
  input(message: Input): void;
  /** `Player.room` or `Player.inSight` has changed, or the picture was lost: draw again, unless out of sight. */
  refresh(): void;
  /** What is at a spot of the last frame. Without this, no finger on the picture scrolls the page. */
  probe?(spot: Spot): Target;
}

/** All are off unless they are given. */
export interface Options {
  /** The controls whose keys work. `controls.json` lists them. */
  controls?: readonly (Command | "help")[];
  /** Shown below the picture. "type" brings up the on-screen keyboard, and shows only on touch screens. */
  buttons?: readonly (Command | "help" | "type")[];
  /** The keys that the scene takes while it has the focus: their names, or true for all. Tab always moves on. */
  keys?: readonly string[] | true;
  /** Whether the scene takes typed characters while it has the focus. */
  typing?: boolean;
  /** Whether the scene takes the tilt sensor. */
  tilt?: boolean;
  /** What a screen reader calls the picture. */
  label?: string;
}

/** Words over the picture. An empty one is hidden. */
export interface Captions {
  /** How to play. It fades once the visitor does, and comes back if it changes. */
  hint: string;
  paused: boolean;
  /** Whether the source draws the colliders, for their button. */
  colliders: boolean;
  /** Shown in place of "Paused". */
  state: string;
  /** The Player puts its frame rate in front. */
  meter: string;
  warning: string;
  error: string;
}

/** A scene point is at `x * zoom + left`, `y * zoom + top` on the canvas. */
export interface Projection {
  zoom: number;
  left: number;
  top: number;
}

export interface Painter {
  canvas: HTMLCanvasElement;
  draw(frame: Frame, projection: Projection): void;
  dispose(): void;
}

/** What jelly.js lends to both painters. It draws one body of a layer. */
export type JellyPainter = (
  context: CanvasRenderingContext2D | WebGL2RenderingContext,
  layer: BodyLayer,
  row: number,
  projection: Projection,
  atlas?: Atlas,
) => void;

export interface BentPicture extends Pick<Pattern, "loose"> {
  image: Bitmap;
  /** Three for each triangle: the x and y on the canvas, and then in the image. */
  vertices: Float32Array;
  /** The left, top, right and bottom of the pixels that it may touch. */
  area: number[];
  /** Texels for each pixel, where it is not bent. */
  shrink: number;
  /** A premultiplied tint. */
  wash: number[];
  opacity: number;
}

/** What liquid.js lends to both painters. */
export type LiquidPainter = (
  context: CanvasRenderingContext2D | WebGL2RenderingContext,
  layer: LiquidLayer,
  projection: Projection,
) => void;

export interface Extras {
  liquid?: LiquidPainter;
  jelly?: JellyPainter;
}
