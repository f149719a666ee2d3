// Plays impacts through Web Audio, from the visitor's first gesture on, and has the button that mutes it.

import { element } from "../_player/elements.js";
import DESIGN from "./design.json" with { type: "json" };
import sheet from "./speaker.css" with { type: "css" };

/** @import { Impact, Sound } from "./types.js" */

const { rules: RULES, materials } = DESIGN;
/** @type {Record<string, { level: number, modes: number[][] }>} */
const MATERIALS = materials;

const GESTURES = ["pointerup", "keydown"]; // Those after which every browser lets sound start.
const ICON = "M2 6h3l3-3v10l-3-3H2z";
const [WAVES, CROSS] = ["M11 6a3 3 0 0 1 0 4M13 4a6 6 0 0 1 0 8", "M11 6l4 4M15 6l-4 4"];
const LIMITER = { threshold: -6, knee: 0, ratio: 20, attack: 0.001, release: 0.15 };
const TRIM = 0.67; // Takes back the 3.4 dB by which a compressor with those settings raises everything.
const FADE = 0.003; // Seconds in which a voice that is taken over falls by e.
const IDLE = 10_000; // Milliseconds of silence after which the device is let go. No sound is as long.

/** As `wave_of` in waves.py. @param {Sound} sound @param {number} hardness */
export function waveOf({ material = "", samples }, hardness) {
  if (samples) {
    const { buffer } = Uint8Array.from(atob(samples), (character) => character.charCodeAt(0));
    return Float32Array.from(new Int16Array(buffer), (sample) => sample / 32768);
  }
  const { level, modes } = MATERIALS[material];
  const seconds = RULES.decays * Math.max(...modes.map((mode) => mode[2]));
  const weights = modes.map(([frequency, strength]) => strength * frequency ** -RULES.tilts[hardness]);
  const wave = new Float32Array(Math.round(seconds * RULES.rate)).map((_, index) => {
    const time = index / RULES.rate;
    const sum = modes.reduce(
      (total, mode, i) =>
        total + weights[i] * Math.exp(-time / mode[2]) * Math.sin(2 * Math.PI * mode[0] * time),
      0,
    );
    return -sum * Math.expm1(-time / RULES.attack);
  });
  const peak = wave.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return wave.map((sample) => (sample * level) / peak);
}

/** The voices of one audio context, behind a limiter. */
export class Mixer {
  /** @type {Map<Sound, AudioBuffer[]>} By hardness. */
  #buffers = new Map();
  /** @type {GainNode[]} The latest voices. */
  #voices = [];
  #limiter;

  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.#limiter = new DynamicsCompressorNode(context, LIMITER);
    this.#limiter.connect(new GainNode(context, { gain: TRIM })).connect(context.destination);
  }

  /** @param {Impact} impact @param {number} when By the context's clock. */
  play({ sound, gain, pitch, pan, hardness }, when) {
    const { context } = this.#limiter;
    const buffer = this.#buffer(sound, sound.samples ? 0 : hardness);
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate: pitch });
    const voice = new GainNode(context, { gain });
    source.connect(voice).connect(new StereoPannerNode(context, { pan })).connect(this.#limiter);
    source.start(when);
    if (this.#voices.push(voice) > RULES.voices) this.#voices.shift()?.gain.setTargetAtTime(0, when, FADE);
  }

  /** @param {Sound} sound @param {number} hardness */
  #buffer(sound, hardness) {
    const buffers = this.#buffers.get(sound) ?? [];
    this.#buffers.set(sound, buffers);
    if (!buffers[hardness]) {
      const wave = waveOf(sound, hardness);
      buffers[hardness] = new AudioBuffer({ length: wave.length, sampleRate: RULES.rate });
      buffers[hardness].copyToChannel(wave, 0);
    }
    return buffers[hardness];
  }
}

export class Speaker {
  /** @type {{ context: AudioContext, mixer: Mixer } | undefined} While the sound is on. */
  #output;
  #chosen = false; // The visitor has used the button, so other gestures change nothing.
  #idler = 0;
  #lifetime = new AbortController();
  #button;
  #icon;

  /** A host with the attribute `muted` waits for the button. @param {ShadowRoot} shadow Holds a Player. */
  constructor(shadow, hadGesture = false) {
    const { host } = shadow;
    shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, sheet];
    this.#button = element(shadow.querySelector(".stage") ?? shadow, "button", "button sound-button");
    const icon = this.#button.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    icon.setAttribute("viewBox", "0 0 16 16");
    this.#icon = icon.appendChild(document.createElementNS(icon.namespaceURI, "path"));
    this.#button.onclick = () => {
      this.#chosen = true;
      this.#turn(!this.on);
    };
    const isMuted = () => this.#chosen || (host.getAttribute("muted") ?? "false") !== "false";
    /** @param {Event} event */
    const begin = (event) => {
      const counts = event.isTrusted && (navigator.userActivation?.isActive ?? true);
      if (counts && !isMuted() && !this.on && !event.composedPath().includes(this.#button)) this.#turn(true);
    };
    for (const name of GESTURES)
      host.addEventListener(name, begin, { capture: true, signal: this.#lifetime.signal });
    this.#turn(hadGesture && !isMuted());
  }

  get on() {
    return Boolean(this.#output);
  }

  /** @param {Impact[]} impacts @param {number} now The moment, by their clock, that is on show. */
  play(impacts, now) {
    if (!this.#output || !impacts.length) return;
    const { context, mixer } = this.#output;
    if (context.state !== "running") context.resume().catch(() => {});
    for (const impact of impacts) mixer.play(impact, context.currentTime + Math.max(0, impact.time - now));
    this.#idleLater();
  }

  dispose() {
    this.#lifetime.abort();
    this.#turn(false);
    this.#button.remove();
  }

  /** @param {boolean} on */
  #turn(on) {
    this.#output?.context.close().catch(() => {});
    const context = on && window.AudioContext ? new AudioContext() : undefined;
    this.#output = context && { context, mixer: new Mixer(context) };
    this.#button.title = this.#button.ariaLabel = this.on ? "Mute" : "Turn the sound on";
    this.#icon.setAttribute("d", ICON + (this.on ? WAVES : CROSS));
    this.#idleLater();
  }

  #idleLater() {
    clearTimeout(this.#idler);
    if (this.on) this.#idler = setTimeout(() => this.#output?.context.suspend().catch(() => {}), IDLE);
  }
}
