// Reads the messages that wire.py writes.

const POSE = 5; // Numbers for each body: x, y, angle, scale and opacity.

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const mix = (from, to, fraction) => to.map((value, i) => from[i] + (value - from[i]) * fraction);

// Each kind of layer. `read` unpacks a run of such layers, and `draw` hands it to the painter. `between` gives
// it at a moment between two frames, from the run at its depth in each, of which one may be missing.
const KINDS = {
  bodies: {
    read(run, reader) {
      reader.row += run.count;
      return { ...run, first: reader.row - run.count };
    },
    between: (_before, after) => after, // The frame holds the poses.
    draw: (painter, run, frame) => painter.bodies(frame, run.first, run.count),
  },
  lines: {
    read: (run, { read }) => ({
      ...run,
      lines: run.lines.map((line) => ({ ...line, points: read(Float32Array, line.points) })),
    }),
    between(_before, after, fraction, earlier) {
      earlier.points ??= new Map(
        Object.values(earlier.layers).flatMap((run) => run.lines?.map((line) => [line.id, line.points]) ?? []),
      );
      const mixLine = (line) =>
        earlier.points.get(line.id)?.length === line.points.length
          ? { ...line, points: mix(earlier.points.get(line.id), line.points, fraction) }
          : line;
      return after && { ...after, lines: after.lines.map(mixLine) };
    },
    draw: (painter, run) => painter.lines(run.lines),
  },
  particles: {
    read: (run, { read, sprites }) => ({
      ...run,
      batches: run.batches.map((batch) => ({
        ...batch,
        sprite: sprites.get(batch.sprite),
        positions: read(Float32Array, batch.positions),
        sizes: read(Float32Array, batch.sizes),
        colors: read(Uint8Array, batch.colors),
        tails: read(Float32Array, batch.tails),
        angles: read(Float32Array, batch.angles),
      })),
    }),
    between: (before, after, fraction) => (fraction < 0.5 ? before : after),
    draw: (painter, run) => painter.particles(run.batches),
  },
};

class Decoder {
  #sprites = new Map();
  #cast = { sprites: [], ids: [] };

  async decode(data) {
    // A copy, since typed arrays need their blocks on multiples of 4 bytes.
    const buffer = data.buffer.slice(data.byteOffset, data.byteOffset + data.byteLength);
    const length = new DataView(buffer).getUint32(0, true);
    const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
    const read = (Kind, block) =>
      block && new Kind(buffer, 4 + length + block[0], block[1] / Kind.BYTES_PER_ELEMENT);

    const load = async ({ id, box, png }) => {
      const file = new Blob([read(Uint8Array, png)], { type: "image/png" });
      const image = await createImageBitmap(file, { premultiplyAlpha: "premultiply" });
      this.#sprites.set(id, { box, image });
    };
    await Promise.all(header.sprites.map(load));
    for (const id of header.forget) this.#sprites.delete(id);
    if (header.cast) {
      const sprites = Array.from(read(Uint32Array, header.cast.sprites), (id) => this.#sprites.get(id));
      this.#cast = { sprites, ids: read(Int32Array, header.cast.ids).slice() };
    }
    // The layers are keyed by depth, and whole-number keys come in rising order: from back to front.
    const reader = { read, sprites: this.#sprites, row: 0 };
    for (const [depth, run] of Object.entries(header.layers)) header.layers[depth] = KINDS[run.kind].read(run, reader);
    return { ...header, cast: this.#cast, bodies: read(Float32Array, header.bodies) };
  }
}

// The moment `fraction` of the way from one frame to the next.
function between(before, after, fraction) {
  if (before === after || fraction === 1) return after;
  let start = before.bodies;
  if (before.cast !== after.cast) {
    const rows = new Map(Array.from(before.cast.ids, (id, row) => [id, row * POSE]));
    start = after.bodies.slice();
    after.cast.ids.forEach((id, row) => {
      if (rows.has(id)) start.set(before.bodies.subarray(rows.get(id), rows.get(id) + POSE), row * POSE);
    });
  }
  const layers = {};
  for (const [depth, { kind }] of Object.entries({ ...before.layers, ...after.layers })) {
    const run = KINDS[kind].between(before.layers[depth], after.layers[depth], fraction, before);
    if (run) layers[depth] = run;
  }
  return { ...after, view: mix(before.view, after.view, fraction), bodies: mix(start, after.bodies, fraction), layers };
}
