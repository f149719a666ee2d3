// Turns a page's collisions into impacts, as impacts.py and _simulation/sounds.py do in Python.

import { clamp, POSE } from "../_player/numbers.js";
import DESIGN from "./design.json" with { type: "json" };

/** @import { Numbers, Pair } from "../_player/types.js" */
/** @import { Impact, Knock, Score, Sound } from "./types.js" */
/** @typedef {{ ids: Numbers, looks: Numbers, poses: Numbers }} Cast */

const RULES = DESIGN.rules;
const STALE = 0.1; // Seconds. Steps that were taken longer before a frame are not heard.

/**
 * As `Blow.impact`.
 * @param {{ strength: number, size: number, lesserSize: number, place: Pair }} blow
 * @param {Sound} sound
 */
export function toneOf({ strength: speed, size, lesserSize, place: [x, y] }, sound) {
  const strength = Math.min(speed, 1.25);
  const gain = RULES.loudest * strength * clamp(lesserSize / RULES.usual_size, 0.1, 2) ** 0.35;
  let pitch = clamp(RULES.usual_size / size, 0.16, 5) ** 0.5 * (0.96 + 0.08 * strength);
  pitch *= 1 + 0.04 * Math.sin(100 * x);
  return {
    sound,
    gain: gain / Math.max(1, Math.abs(x), Math.abs(y)) ** 2,
    pitch: sound.samples ? Math.sqrt(pitch) : pitch,
    pan: RULES.width * clamp(x, -1, 1),
    hardness: Number(strength > 0.2) + Number(strength > 0.55),
  };
}

/** As `Gate`. */
export class Gate {
  #time = Number.NEGATIVE_INFINITY;
  #din = 0;
  /** @type {Impact[]} */
  #recent = [];

  /** @param {Impact[]} impacts */
  admit(impacts) {
    impacts.sort((a, b) => a.time - b.time);
    return impacts.filter((impact) => {
      this.#din *= Math.exp((this.#time - impact.time) / RULES.memory);
      this.#time = impact.time;
      this.#recent = this.#recent.filter((each) => each.time > impact.time - RULES.repeat);
      const last = this.#recent.findLast((each) => each.body === impact.body);
      if (impact.gain <= Math.max(RULES.masking * this.#din, 2 * (last?.gain ?? 0))) return false;
      this.#din += impact.gain;
      this.#recent.push(impact);
      return true;
    });
  }
}

export class Ear {
  #clock = 0; // In seconds. It goes on through restarts.
  /** @type {(Knock & { time: number })[][]} Those of each step since the last frame. */
  #steps = [];
  /** @type {Cast} Of the last frame, for a body that its own collision has removed. */
  #earlier = { ids: [], looks: [], poses: [] };
  #gate = new Gate();
  #score;
  #speaker;
  #stepRate;

  /** @param {Score} score @param {import("./speaker.js").Speaker} speaker @param {number} stepRate */
  constructor(score, speaker, stepRate) {
    this.#score = score;
    this.#speaker = speaker;
    this.#stepRate = stepRate;
  }

  /** @param {Knock[]} collisions Of a step. @param {number} end The scene's time after it. */
  hear(collisions, end) {
    const step = 1 / this.#stepRate;
    const start = (Math.round(end * this.#stepRate) - 1) / this.#stepRate;
    this.#clock += step;
    if (!this.#speaker.on) return;
    // They are spread over the step, by digits as good as random. On its grid, a pile would hum.
    const met = collisions.map((knock) => ({ ...knock, time: end - step * ((knock.speed * 1000) % 1) }));
    const due = this.#score.foretold.filter(({ time }) => start < time && time <= end);
    this.#steps.push([...met, ...due].map((knock) => ({ ...knock, time: knock.time - end + this.#clock })));
    if (this.#steps.length > 1 + STALE * this.#stepRate) this.#steps.shift();
  }

  /** Plays what led up to a frame. @param {Cast & { size: Pair, view: Numbers }} frame */
  see(frame) {
    if (!this.#speaker.on) return;
    const began = this.#clock - this.#steps.length / this.#stepRate;
    for (const knocks of this.#steps.splice(0)) {
      const impacts = knocks.flatMap((knock) => this.#impactsOf(knock, frame));
      const loudest = impacts.sort((a, b) => b.gain - a.gain).slice(0, RULES.most_in_step);
      this.#speaker.play(this.#gate.admit(loudest), began);
    }
    this.#earlier = { ids: frame.ids.slice(), looks: frame.looks.slice(), poses: frame.poses.slice() };
  }

  /** @param {Knock & { time: number }} knock @param {Parameters<Ear["see"]>[0]} frame @returns {Impact[]} */
  #impactsOf({ time, a, b, x, y, speed }, frame) {
    const [[width, height], [left, top, zoom]] = [frame.size, frame.view];
    const diagonal = Math.hypot(width, height) / zoom;
    if (speed < Math.max(RULES.slowest, RULES.faintest * diagonal)) return [];
    const bodies = [a, b].flatMap((body) => {
      const cast = [frame, this.#earlier].find(({ ids }) => ids.includes(body));
      if (!cast) return [];
      const row = cast.ids.indexOf(body);
      const [sound, size] = this.#score.looks[cast.looks[row]];
      return { body, sound, size: (size * cast.poses[row * POSE + 3]) / diagonal };
    });
    const lesserSize = Math.min(...bodies.map(({ size }) => size));
    /** @type {Pair} */
    const place = [((x - left) * 2 * zoom) / width, ((y - top) * 2 * zoom) / height];
    return bodies.flatMap(({ body, sound, size }) => {
      const blow = { strength: speed / diagonal, size, lesserSize, place };
      return sound === null ? [] : { time, body, ...toneOf(blow, this.#score.sounds[sound]) };
    });
  }
}
