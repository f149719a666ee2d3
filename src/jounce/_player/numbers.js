export const RADIAN = Math.PI / 180; // For each degree.
export const POSE = 5; // Numbers for each body of a layer.

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
