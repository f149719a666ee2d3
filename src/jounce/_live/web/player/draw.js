// Draws a frame on a canvas.

const TALLEST = 8192; // Device pixels.

class Painter {
  constructor(canvas) {
    this.context = canvas.getContext("2d", { alpha: false });
  }

  draw(frame, wanted) {
    const { context } = this;
    const scale = Math.min(wanted / frame.size[0], TALLEST / frame.size[1]);
    const [width, height] = frame.size.map((side) => Math.max(1, Math.round(side * scale)));
    if (context.canvas.width !== width || context.canvas.height !== height) {
      Object.assign(context.canvas, { width, height });
    }
    const zoom = scale * frame.view[2];
    this.view = [zoom, ...frame.size.map((side, axis) => (side * scale) / 2 - frame.view[axis] * zoom)];
    context.resetTransform();
    context.fillStyle = frame.background;
    context.fillRect(0, 0, width, height);
    for (const run of Object.values(frame.layers)) KINDS[run.kind].draw(this, run, frame);
  }

  #place(x, y, angle, scale) {
    const [zoom, left, top] = this.view;
    const turn = (angle * Math.PI) / 180;
    const [cos, sin] = [Math.cos(turn) * scale * zoom, Math.sin(turn) * scale * zoom];
    this.context.setTransform(cos, sin, -sin, cos, x * zoom + left, y * zoom + top);
  }

  bodies({ cast, bodies }, first, count) {
    cast.sprites.slice(first, first + count).forEach(({ image, box }, row) => {
      const at = (first + row) * POSE;
      this.#place(bodies[at], bodies[at + 1], bodies[at + 2], bodies[at + 3]);
      this.context.globalAlpha = clamp(bodies[at + 4], 0, 1);
      this.context.drawImage(image, ...box);
    });
    this.context.globalAlpha = 1;
  }

  lines(lines) {
    const { context } = this;
    this.#place(0, 0, 0, 1);
    context.lineCap = context.lineJoin = "round";
    for (const { points, color, width, dotted } of lines) {
      if (!(width > 0)) continue;
      const dots = dotted || points.length === 2;
      context.beginPath();
      for (let i = 0; i < points.length; i += 2) {
        if (dots) context.moveTo(points[i], points[i + 1]);
        if (dots) context.arc(points[i], points[i + 1], width / 2, 0, 2 * Math.PI);
        else context.lineTo(points[i], points[i + 1]);
      }
      Object.assign(context, { fillStyle: color, strokeStyle: color, lineWidth: width });
      if (dots) context.fill();
      else context.stroke();
    }
  }

  particles(batches) {
    const { context } = this;
    // A browser takes back the oldest context when a page has many.
    if (batches.length && (!this.layer || this.layer.gl?.isContextLost())) this.layer = new ParticleLayer();
    for (let first = 0, end = 0; first < batches.length; first = end) {
      while (batches[end]?.adds === batches[first].adds) end += 1;
      const run = batches.slice(first, end);
      context.globalCompositeOperation = run[0].adds ? "lighter" : "source-over";
      context.resetTransform();
      if (!this.layer.gl) run.forEach((batch) => this.#plainParticles(batch));
      else context.drawImage(this.layer.draw(run, this.view, context.canvas.width, context.canvas.height), 0, 0);
    }
    context.globalCompositeOperation = "source-over";
  }

  // Without WebGL there is no halo, streaks do not fade, and art keeps its own colours.
  #plainParticles({ positions, tails, sizes, angles, colors, sprite, unit }) {
    const { context } = this;
    this.#place(0, 0, 0, 1);
    context.lineCap = "round";
    sizes.forEach((size, i) => {
      if (!(size > 0)) return;
      const [x, y] = positions.subarray(2 * i, 2 * i + 2);
      context.globalAlpha = colors[4 * i + 3] / 255;
      if (sprite) {
        this.#place(x, y, angles?.[i] ?? 0, size / unit);
        return context.drawImage(sprite.image, ...sprite.box);
      }
      context.strokeStyle = `rgb(${colors.subarray(4 * i, 4 * i + 3)})`;
      context.lineWidth = size;
      context.beginPath();
      context.moveTo(...(tails ?? positions).subarray(2 * i, 2 * i + 2));
      context.lineTo(x + 0.01, y); // A line of no length is not drawn.
      context.stroke();
    });
    context.globalAlpha = 1;
  }
}
