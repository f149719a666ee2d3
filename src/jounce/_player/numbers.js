export const RADIAN = Math.PI / 180; // For each degree.
export const POSE = 5; // Numbers for each body of a layer.
export const GUISE = 6; // The same, in its guises.

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Where a body's x and y axes go, when it is turned and scaled, and then flattened by the strain (p, q).
 * @type {(degrees: number, scale: number, p?: number, q?: number) => [number, number, number, number]}
 */
export const axes = (degrees, scale, p = 0, q = 0) => {
  const cos = Math.cos(degrees * RADIAN) * scale;
  const sin = Math.sin(degrees * RADIAN) * scale;
  const c = Math.sqrt(1 + p * p + q * q);
  return [(c + p) * cos + q * sin, q * cos + (c - p) * sin, q * cos - (c + p) * sin, (c - p) * cos - q * sin];
};
