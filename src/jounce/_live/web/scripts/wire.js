// Reads the messages that wire.py writes.

/** @import { Sprite } from "../../../_player/types.js" */
/** @import { Block, Header, Received, Run, SentRun } from "./types.js" */

export class Decoder {
  /** @type {Map<number | null, Sprite>} */
  #sprites = new Map();
  /** @type {Received["cast"]} */
  #cast = { sprites: [], ids: new Int32Array() };

  /** @param {DataView} data @returns {Promise<Received>} */
  async decode(data) {
    // A copy, since typed arrays need their blocks on multiples of 4 bytes.
    const { buffer } = new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
    const start = 4 + data.getUint32(0, true);
    /** @type {Header} */
    const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, start - 4)));
    const bytes = (/** @type {Block} */ [at, length]) => new Uint8Array(buffer, start + at, length);
    const floats = (/** @type {Block} */ [at, length]) => new Float32Array(buffer, start + at, length / 4);
    const integers = (/** @type {Block} */ [at, length]) => new Int32Array(buffer, start + at, length / 4);

    const loading = header.sprites.map(async ({ id, box, pattern, png }) => {
      const file = new Blob([bytes(png)], { type: "image/png" });
      this.#sprites.set(id, {
        box,
        pattern,
        image: await createImageBitmap(file, { premultiplyAlpha: "premultiply" }),
      });
    });
    await Promise.all(loading);
    for (const id of header.forget) this.#sprites.delete(id);
    if (header.cast) {
      const sprites = Array.from(integers(header.cast.sprites), (id) => this.#sprites.get(id));
      this.#cast = { sprites, ids: integers(header.cast.ids).slice() };
    }

    let row = 0;
    /** @type {(run: SentRun) => Run} */
    const unpack = (run) => {
      if (run.kind === "bodies") {
        row += run.count;
        return { ...run, first: row - run.count };
      }
      if (run.kind === "lines") {
        return { ...run, lines: run.lines.map((line) => ({ ...line, points: floats(line.points) })) };
      }
      if (run.kind === "liquid") {
        const surfaces = run.surfaces.map((liquids) =>
          liquids.map((drops) => ({
            ...drops,
            serials: new Uint32Array(buffer, start + drops.serials[0], drops.serials[1] / 4),
            positions: floats(drops.positions),
            colors: bytes(drops.colors),
          })),
        );
        return { ...run, surfaces };
      }
      const batches = run.batches.map((batch) => ({
        ...batch,
        kind: run.kind,
        sprite: this.#sprites.get(batch.sprite),
        positions: floats(batch.positions),
        sizes: floats(batch.sizes),
        colors: bytes(batch.colors),
        tails: batch.tails ? floats(batch.tails) : undefined,
        angles: batch.angles ? floats(batch.angles) : undefined,
      }));
      return { ...run, batches };
    };
    const runs = Object.fromEntries(
      Object.entries(header.layers).map(([depth, run]) => [depth, unpack(run)]),
    );
    const guises = header.guises && floats(header.guises);
    const bends = header.bends ? shared(floats(header.bends), this.#cast.sprites) : undefined;
    return { ...header, cast: this.#cast, poses: floats(header.bodies), guises, bends, runs };
  }
}

/** Each body's own. @param {Float32Array} bends @param {Received["cast"]["sprites"]} sprites */
function shared(bends, sprites) {
  let end = 0;
  return sprites.map((sprite) => {
    const start = end;
    end += 2 * (sprite?.pattern?.nodes ?? 0);
    return end > start ? bends.subarray(start, end) : undefined;
  });
}
