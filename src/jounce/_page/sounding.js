// Stands for show.js in a page whose scene has sound, so that other pages carry none of this.

import { Ear } from "../_sound/ear.js";
import { Speaker } from "../_sound/speaker.js";
import { Show as SilentShow } from "./show.js";

export class Show extends SilentShow {
  /** @type {Speaker | undefined} */
  #speaker;

  /** @override @type {SilentShow["earFor"]} */
  earFor = ({ engine, score }, shadow) => {
    this.#speaker = new Speaker(shadow);
    return new Ear(score, this.#speaker, engine.stepRate);
  };

  /** @override */
  dispose() {
    this.#speaker?.dispose();
    super.dispose();
  }
}
