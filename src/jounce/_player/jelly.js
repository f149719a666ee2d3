// Lets the player bend the pictures of soft bodies. It is `JELLY` in linker.py.

import { Drape, VERTEX } from "./drape.js";
import { extras } from "./extras.js";
import { drawPlainly } from "./jelly_plain.js";
import { drawWithWebgl } from "./jelly_webgl.js";
import { axes, clamp, GUISE, POSE } from "./numbers.js";
import { reduced } from "./reductions.js";

/** @import { Pattern } from "./types.js" */

const FLATNESS = 0.5; // In texels: how far the flat triangles may stray from a patch.

/** @type {WeakMap<Pattern, Drape>} */
const drapes = new WeakMap();

extras.jelly = (context, { sprites, poses, guises, bends }, row, { zoom, left, top }, atlas) => {
  const [sprite, own] = [sprites[row], bends?.[row]];
  const [x, y, degrees, scale, opacity] = poses.slice(row * POSE, (row + 1) * POSE);
  const [red, green, blue, alpha, p, q] = guises?.slice(row * GUISE, (row + 1) * GUISE) ?? [0, 0, 0, 0];
  if (!(sprite?.pattern && own && scale > 0)) return;
  const { pattern, box } = sprite;
  const drape = drapes.get(pattern) ?? new Drape(pattern);
  drapes.set(pattern, drape);

  const { image, across, down } = reduced(sprite, scale * zoom);
  const shrink = 1 / (across * scale * zoom);
  const matrix = [...axes(degrees, scale * zoom, p, q), x * zoom + left, y * zoom + top];
  const vertices = drape.bent(own, matrix, FLATNESS / shrink);
  const { width, height } = context.canvas;
  const reach = [width, height, 0, 0];
  for (let at = 0; at < vertices.length; at += VERTEX) {
    for (let axis = 0; axis < 2; axis++) {
      reach[axis] = Math.min(reach[axis], vertices[at + axis]);
      reach[2 + axis] = Math.max(reach[2 + axis], vertices[at + axis]);
      vertices[at + 2 + axis] = (vertices[at + 2 + axis] - box[axis]) / (axis ? down : across);
    }
  }
  const area = reach.map((edge, i) => clamp(Math.floor(edge) + (i >> 1), 0, i % 2 ? height : width));
  if (!(area[0] < area[2] && area[1] < area[3])) return;

  const wash = [red, green, blue, alpha];
  const bent = { image, vertices, area, shrink, wash, opacity: clamp(opacity, 0, 1), loose: pattern.loose };
  if (context instanceof CanvasRenderingContext2D) drawPlainly(context, bent);
  else if (atlas) drawWithWebgl(context, atlas, bent);
};
