// Reads what script.py packed.

import { Engine } from "./engine.js";

/** @import { Score } from "../_sound/types.js" */
/** @import { Looks } from "./types.js" */
/** @typedef {{ engine: Engine, looks: Looks, score: Score }} Unpacked Only a scene with sound has a score. */

/** @param {string[]} packed @returns {Promise<Unpacked>} */
export async function unpack(packed) {
  const [wasm, data, rest] = await Promise.all(packed.map(inflate));
  const { words, score, ...looks } = JSON.parse(new TextDecoder().decode(rest));
  return { engine: await Engine.open(wasm, data, words), looks, score };
}

/** Not by fetching a data URI, which a content policy may forbid. @param {string} base64 */
async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
