// The frame to draw between two that were received.

import { GUISE, POSE } from "../../../_player/numbers.js";

/** @import { Frame, Layer, Numbers } from "../../../_player/types.js" */
/** @import { NamedDrops, Received } from "./types.js" */

/**
 * Bodies, lines, drops and the camera are `share` of the way. Particles are those of the nearer frame.
 * @param {Received} before
 * @param {Received} after
 * @param {number} share
 * @returns {Frame}
 */
export function between(before, after, share) {
  /** @type {(from: Numbers | undefined, to: Numbers) => Numbers} */
  const mix = (from, to) =>
    from?.length === to.length ? to.map((end, i) => from[i] + (end - from[i]) * share) : to;
  const [x, y, zoom] = mix(before.view, after.view);
  const poses = Float64Array.from(mix(earlierPoses(before, after), after.poses));
  for (let at = poses.length - after.fixed * POSE; at < poses.length; at += POSE) {
    poses.set([x + poses[at] / zoom, y + poses[at + 1] / zoom, 0, poses[at + 3] / zoom], at);
  }
  const earlierGuises =
    before.cast === after.cast ? (before.guises ?? after.guises?.map(() => 0)) : undefined;
  const guises = after.guises && mix(earlierGuises, after.guises);
  const earlierBends = new Map(before.bends?.map((own, row) => [before.cast.ids[row], own]));
  const bends = after.bends?.map((own, row) => own && mix(earlierBends.get(after.cast.ids[row]), own));
  const earlierLines = Object.values(before.runs).flatMap((run) => (run.kind === "lines" ? run.lines : []));
  const earlierPoints = new Map(earlierLines.map((line) => [line.id, line.points]));
  const earlierDrops = Object.values(before.runs).flatMap((run) =>
    run.kind === "liquid" ? run.surfaces.flat() : [],
  );
  const flow = (/** @type {NamedDrops} */ drops) =>
    flowed(
      earlierDrops.find(({ id }) => id === drops.id),
      drops,
      share,
    );

  /** @type {Layer[]} */
  const layers = [];
  for (const depth of Object.keys({ ...before.runs, ...after.runs }).map(Number)) {
    const run = after.runs[depth];
    const nearer = (share < 0.5 ? before : after).runs[depth];
    if (nearer?.kind === "particles") layers.push(...nearer.batches);
    if (run?.kind === "bodies") {
      const end = run.first + run.count;
      const sprites = after.cast.sprites.slice(run.first, end);
      layers.push({
        kind: "bodies",
        sprites,
        poses: poses.slice(run.first * POSE, end * POSE),
        guises: guises?.slice(run.first * GUISE, end * GUISE),
        bends: bends?.slice(run.first, end),
      });
    } else if (run?.kind === "lines") {
      const lines = run.lines.map((line) => ({
        ...line,
        points: mix(earlierPoints.get(line.id), line.points),
      }));
      layers.push({ kind: "lines", lines });
    } else if (run?.kind === "liquid") {
      for (const liquids of run.surfaces) layers.push({ kind: "liquid", liquids: liquids.map(flow) });
    }
  }
  return { size: after.size, background: after.background, view: [x, y, zoom], layers };
}

/**
 * A new drop is where it will be.
 * @type {(before: NamedDrops | undefined, after: NamedDrops, share: number) => NamedDrops}
 */
function flowed(before, after, share) {
  if (!before) return after;
  const positions = Float32Array.from(after.positions);
  for (let row = 0, earlier = 0; row < after.serials.length; row++) {
    while (earlier < before.serials.length - 1 && before.serials[earlier] < after.serials[row]) earlier++;
    if (before.serials[earlier] !== after.serials[row]) continue;
    for (let axis = 0; axis < 2; axis++)
      positions[2 * row + axis] +=
        (before.positions[2 * earlier + axis] - positions[2 * row + axis]) * (1 - share);
  }
  return { ...after, positions };
}

/**
 * Where the bodies of `after` were in `before`. A new one was where it is.
 * @param {Received} before
 * @param {Received} after
 */
function earlierPoses(before, after) {
  if (before.cast === after.cast) return before.poses;
  const places = new Map(Array.from(before.cast.ids, (id, row) => [id, row * POSE]));
  const poses = after.poses.slice();
  after.cast.ids.forEach((id, row) => {
    const at = places.get(id);
    if (at !== undefined) poses.set(before.poses.subarray(at, at + POSE), row * POSE);
  });
  return poses;
}
