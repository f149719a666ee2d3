// The Player's source for a scene that runs in Python. It keeps the pace, whatever carries the messages.

import { clamp } from "../../../_player/numbers.js";
import { Player } from "../../../_player/player.js";
import { Speaker } from "../../../_sound/speaker.js";
import { between } from "./between.js";
import { Outbox } from "./outbox.js";
import { Decoder } from "./wire.js";

/** @import { Input, Options, Source } from "../../../_player/types.js" */
/** @import { Dub, Sound } from "../../../_sound/types.js" */
/** @import { Received, Settings } from "./types.js" */

const FRAMES_PER_RECEIPT = 3;
const BYTES_PER_RECEIPT = 500_000;
// In milliseconds.
const HEARTBEAT = 1000;
const SLOW_DRAW = 25;
const STALL = 200;
const FRAMES_BEHIND = 1.5; // So that there are two to interpolate between.

/** @type {Options} */
const EVERYTHING = {
  controls: ["pause", "step", "rewind", "restart", "colliders", "meter", "help"],
  buttons: ["pause", "step", "rewind", "restart", "colliders", "type", "help"],
  keys: true,
  typing: true,
};

/** Takes off what dubbing.py put in front of a frame. @param {DataView} data @returns {[Dub | null, DataView]} */
function undub(data) {
  if (data.getUint32(0, true)) return [null, data];
  const [start, length] = [data.byteOffset + 8, data.getUint32(4, true)];
  const text = new TextDecoder().decode(new Uint8Array(data.buffer, start, length));
  return [JSON.parse(text), new DataView(data.buffer, start + length, data.byteLength - 8 - length)];
}

/** @implements {Source} */
export class Remote {
  /** @type {Received[]} Those that have come and are not yet in the past. */
  #frames = [];
  /** @type {Settings} */
  #settings = { scale: 1, fps: 60, tilt: false };
  /** @type {Outbox | undefined} While it is connected. */
  #outbox;
  #decoder = new Decoder();
  /** @type {Speaker | undefined} Once the scene has sound. */
  #speaker;
  /** @type {Sound[]} */
  #sounds = [];
  #shadow;
  #decoding = Promise.resolve();
  #receipt = { number: 0, frames: 0, bytes: 0 };
  #lag = Infinity; // The page's clock less the scene's, for the frame that came soonest of late.
  #moment = 0; // The number of the frame on show, with the share of the way to the next.
  #drawCost = 0;
  #heartbeat = 0;
  #scheduled = false;
  #hadGesture = false; // It may be what makes the first sound.
  #host;
  #onFirstFrame;

  /**
   * @param {HTMLElement} parent Holds nothing else, so a click anywhere in it gives the keys to the scene.
   * @param {() => void} onFirstFrame
   */
  constructor(parent, onFirstFrame) {
    const host = parent.appendChild(document.createElement("div"));
    parent.onmousedown = (event) => {
      if (event.target === host) return;
      event.preventDefault();
      event.stopPropagation();
      this.player.focus();
    };
    this.#host = host;
    this.#onFirstFrame = onFirstFrame;
    this.#shadow = host.attachShadow({ mode: "open" });
    this.player = new Player(this.#shadow, this);
  }

  /** Starts a conversation, in which Python takes it for a new page. @param {(text: string) => void} send */
  connect(send) {
    this.#outbox = new Outbox(send);
    this.#decoder = new Decoder();
    this.#sounds = [];
    this.#receipt.number = this.#moment = 0;
    this.refresh();
  }

  /** The last picture stays, under these words. @param {string} state */
  disconnect(state) {
    this.#outbox = undefined;
    clearTimeout(this.#heartbeat);
    this.player.configure({});
    this.player.caption({ state });
  }

  dispose() {
    this.#outbox?.post(["seen", this.#receipt.number, 0]);
    this.disconnect("");
    this.#speaker?.dispose();
    this.player.dispose();
  }

  /** @param {DataView} data */
  receive(data) {
    const arrival = performance.now();
    const decoder = this.#decoder;
    this.#decoding = this.#decoding
      .then(async () => {
        const [dub, rest] = undub(data);
        const frame = await decoder.decode(rest);
        if (decoder !== this.#decoder) return;
        this.#accept(frame, data.byteLength, arrival);
        if (dub) this.#sound(dub, frame.clock);
      })
      .catch((error) => this.disconnect(`The player failed: ${error.message}`));
  }

  /** @param {Input} message */
  input(message) {
    this.#hadGesture ||= message.type === "key" || (message.type === "touch" && message.action === "release");
    this.#outbox?.report(message, this.#moment);
  }

  refresh() {
    this.#report();
    this.#schedule();
  }

  /** Says which frame it has had, and how many pixels wide it draws: 0 out of sight, and 1 until it knows. */
  #report() {
    const size = this.#frames.at(-1)?.size;
    const width = size ? Math.max(1, Math.round(size[0] * this.player.scaleFor(size))) : 1;
    clearTimeout(this.#heartbeat);
    if (!this.#outbox) return;
    this.#outbox.post(["seen", this.#receipt.number, this.player.inSight ? width : 0]);
    this.#receipt.frames = this.#receipt.bytes = 0;
    if (this.player.inSight) this.#heartbeat = setTimeout(() => this.#report(), HEARTBEAT);
  }

  /** @param {Received} frame @param {number} bytes @param {number} arrival */
  #accept(frame, bytes, arrival) {
    if (frame.settings) this.#begin(frame.settings);
    this.#host.style.maxWidth = `${frame.size[0] * this.#settings.scale}px`;
    this.player.caption(frame.captions);
    // It creeps upwards, so that one lucky frame does not set the pace for ever, and leaps after a stall.
    const lag = arrival - frame.clock;
    const later = lag - this.#lag;
    this.#lag = later > 0 && later < STALL ? this.#lag + 0.03 * later : lag;
    this.#frames.push(frame);
    this.#receipt.number = frame.number;
    this.#receipt.frames += 1;
    this.#receipt.bytes += bytes;
    this.#schedule();
  }

  /** @param {Dub} dub @param {number} clock Of its frame. */
  #sound({ sounds, impacts }, clock) {
    this.#speaker ??= new Speaker(this.#shadow, this.#hadGesture);
    this.#sounds.push(...sounds);
    this.#speaker.play(
      impacts.map((impact) => ({ ...impact, sound: this.#sounds[impact.sound] })),
      (this.#clockAt(performance.now()) - clock) / 1000,
    );
  }

  /** The scene's clock for what is on show. @param {number} now */
  #clockAt(now) {
    return now - this.#lag - (1000 * FRAMES_BEHIND) / this.#settings.fps;
  }

  /** @param {Settings} settings */
  #begin(settings) {
    this.#settings = settings;
    this.#lag = Infinity;
    this.#frames = [];
    if (!this.#outbox) return;
    this.player.configure({ ...EVERYTHING, tilt: settings.tilt });
    this.player.caption({ state: "" });
    this.#onFirstFrame();
  }

  #schedule() {
    if (this.#scheduled || !this.#frames.length) return;
    this.#scheduled = true;
    const request = () => requestAnimationFrame((now) => this.#draw(now));
    // A slow page first takes in the frames that are waiting, so that it draws only the newest.
    if (this.#drawCost > SLOW_DRAW) setTimeout(request, Math.min(this.#drawCost / 4, 100));
    else request();
  }

  /** @param {number} now */
  #draw(now) {
    this.#scheduled = false;
    const frames = this.#frames;
    const clock = this.#clockAt(now);
    while (frames.length > 1 && frames[1].clock <= clock) frames.shift();
    const [before, after = before] = frames;
    const span = after.clock - before.clock;
    const share = span > 0 ? clamp((clock - before.clock) / span, 0, 1) : 1;
    this.#moment = before.number + share * (after.number - before.number);
    if (this.player.inSight) this.player.draw(between(before, after, share));
    this.#drawCost = performance.now() - now;
    if (this.#receipt.frames >= FRAMES_PER_RECEIPT || this.#receipt.bytes >= BYTES_PER_RECEIPT)
      this.#report();
    if (frames.length > 1) this.#schedule();
  }
}
