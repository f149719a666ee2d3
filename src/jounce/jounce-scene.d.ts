// The types of <jounce-scene>, for TypeScript and editors. Copy this file into your project.
// Units are as in Python: px of the scene, seconds, and degrees clockwise, with y pointing down.

/** A body at one moment. It does not follow the scene. */
export interface JounceBody {
  /** After a restart, the first bodies have theirs again, and the others' are given out anew. */
  readonly id: number;
  readonly name: string | null;
  readonly link: string | null;
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly velocity: readonly [x: number, y: number];
}

export interface JounceClick {
  readonly x: number;
  readonly y: number;
  readonly body: JounceBody | null;
}

export interface JounceCollision {
  /** Both are as they are after the step, before any action has answered. */
  readonly a: JounceBody;
  /** Null for a wall. */
  readonly b: JounceBody | null;
  readonly x: number;
  readonly y: number;
  /** How fast they approached. */
  readonly speed: number;
}

/** What the element has once it is in the page and its script has run. */
export interface JounceControls {
  /** Await it before using anything but `play`, `pause`, `paused` and `focus`. It rejects where the scene cannot run. */
  readonly ready: Promise<void>;
  /** It plays while it is in sight, even if the visitor prefers reduced motion. */
  play(): void;
  pause(): void;
  readonly paused: boolean;
  /** Gives it the keys, if it wants any. The page does not scroll. */
  focus(options?: FocusOptions): void;
  /** Goes back to the start. A paused scene stays paused. */
  restart(): void;
  /** Takes fixed steps at once, whether it is paused or not. By default, one. */
  step(count?: number): void;
  /** Seconds of the scene. They stand still while it is out of sight or at rest. */
  readonly time: number;
  /** In the order of `scene.bodies` in Python. */
  readonly bodies: JounceBody[];
  /** The x and y of each particle in turn. */
  readonly particles: Float32Array;
  gravity: readonly [x: number, y: number];
  /** Adds to a body's velocity, whatever its mass. It does nothing to one that has gone. */
  push(body: JounceBody, velocity: readonly [x: number, y: number]): void;
}

export interface JounceScene extends HTMLElement, JounceControls {}

declare global {
  interface HTMLElementTagNameMap {
    "jounce-scene": JounceScene;
  }
  /** Both bubble. */
  interface GlobalEventHandlersEventMap {
    /** Cancel it to keep the click from the scene's actions and from the body's link. */
    "jounce-click": CustomEvent<JounceClick>;
    "jounce-collision": CustomEvent<JounceCollision>;
  }
}
