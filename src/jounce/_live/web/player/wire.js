// Reads the messages that wire.py writes.

const POSE = 5; // Numbers for each body: x, y, angle, scale and opacity.

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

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
    return {
      ...header,
      cast: this.#cast,
      bodies: read(Float32Array, header.bodies),
      lines: header.lines.map((line) => ({ ...line, points: read(Float32Array, line.points) })),
      particles: header.particles.map((batch) => ({
        ...batch,
        sprite: this.#sprites.get(batch.sprite),
        positions: read(Float32Array, batch.positions),
        sizes: read(Float32Array, batch.sizes),
        colors: read(Uint8Array, batch.colors),
        tails: read(Float32Array, batch.tails),
        angles: read(Float32Array, batch.angles),
      })),
    };
  }
}

// The moment `fraction` of the way from one frame to the next. Particles are those of the nearer frame.
function between(before, after, fraction) {
  if (before === after || fraction === 1) return after;
  const mix = (from, to) => to.map((value, i) => from[i] + (value - from[i]) * fraction);
  let start = before.bodies;
  if (before.cast !== after.cast) {
    const rows = new Map(Array.from(before.cast.ids, (id, row) => [id, row * POSE]));
    start = after.bodies.slice();
    after.cast.ids.forEach((id, row) => {
      if (rows.has(id)) start.set(before.bodies.subarray(rows.get(id), rows.get(id) + POSE), row * POSE);
    });
  }
  const earlier = new Map(before.lines.map((line) => [line.id, line.points]));
  const mixLine = (line) =>
    earlier.get(line.id)?.length === line.points.length
      ? { ...line, points: mix(earlier.get(line.id), line.points) }
      : line;
  return {
    ...after,
    view: mix(before.view, after.view),
    bodies: mix(start, after.bodies),
    lines: after.lines.map(mixLine),
    particles: (fraction < 0.5 ? before : after).particles,
  };
}
