// A device's tilt sensor.

import { clamp, RADIAN } from "./numbers.js";

/** @import { Input } from "./types.js" */

const NOISE = 0.01; // Of the way from level to upright.
const REMINDER = 1000; // Milliseconds. A scene forgets the tilt when it restarts, or when the page lets go.

/**
 * @param {HTMLElement} picture
 * @param {(message: Input) => void} send
 * @param {AbortSignal} signal
 */
export function listenToTilt(picture, send, signal) {
  let last = { x: 0, y: 0, time: 0 };
  const onOrientation = (/** @type {DeviceOrientationEvent} */ { beta, gamma, timeStamp }) => {
    if (beta === null || gamma === null) return;
    const turn = (screen.orientation?.angle ?? 0) * RADIAN;
    const across = Math.cos(beta * RADIAN) * Math.sin(gamma * RADIAN);
    const down = Math.sin(beta * RADIAN);
    const x = clamp(across * Math.cos(turn) + down * Math.sin(turn), -1, 1);
    const y = clamp(down * Math.cos(turn) - across * Math.sin(turn), -1, 1);
    if (Math.hypot(x - last.x, y - last.y) < NOISE && timeStamp - last.time < REMINDER) return;
    last = { x, y, time: timeStamp };
    send({ type: "tilt", direction: [x, y] });
  };
  addEventListener("deviceorientation", onOrientation, { signal });

  // iOS gives the sensor only when it is asked during a tap.
  const sensor = /** @type {{ requestPermission?(): Promise<string> } | undefined} */ (
    globalThis.DeviceOrientationEvent
  );
  picture.addEventListener("touchend", () => sensor?.requestPermission?.().catch(() => {}), {
    once: true,
    signal,
  });
}
