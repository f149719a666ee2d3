// The shaders, which follow the formulas of the compositor in native/raster.
//
// Each thing drawn is a quad with a record of two texels, from which its six vertices read. Instancing would do
// the same, but is very slow where WebGL has no GPU. Lengths are in pixels.
//
//   look          first texel                second texel
//   SPRITE        corner, one texel across   aspect of a texel, colour, place in the atlas, size there
//   GUISED        the same, and then a second record: the tint, and the skew
//   SOLID, GLOW   head, tail                 radius, colour
//   SEGMENT       end, start                 radius, colour, start of the segment before

export const SPRITE = 0;
export const GUISED = 1;
export const SOLID = 2;
export const GLOW = 3;
export const SEGMENT = 4;
export const ROW = 1024; // Records in one row of their texture.

/** @param {number} look */
export const vertexShader = (look) => `#version 300 es
uniform highp usampler2D records;
uniform vec2 pixels;
out vec2 place; // In the sprite's texels; or else along the mark from its tail, and across it.
flat out vec4 tint, wash;
flat out vec4 shape; // The sprite's place and size; or else radius, reach and length.
flat out vec2 extra; // A quarter of a pixel in texels; or else the start of the segment before.
vec2 turned(vec2 by, vec2 v) { return by * v.x + vec2(-by.y, by.x) * v.y; }
void main() {
  int quad = gl_VertexID / 6 * ${look === GUISED ? 2 : 1}, vertex = gl_VertexID % 6, code = vertex % 3 + vertex / 3;
  ivec2 texel = ivec2(quad % ${ROW} * 2, quad / ${ROW});
  vec4 first = uintBitsToFloat(texelFetch(records, texel, 0));
  uvec4 second = texelFetch(records, texel + ivec2(1, 0), 0);
  vec2 corner = vec2(code & 1, code >> 1);
  tint = vec4(second.yyyy >> uvec4(0, 8, 16, 24) & 255u) / 255.;
  tint.rgb *= tint.a;
#if ${look} <= ${GUISED}
  vec2 aspect = vec2(1, uintBitsToFloat(second.x));
  shape = vec4(second.zzww >> uvec4(0, 16, 0, 16) & 65535u);
  extra = .25 / length(first.zw) / aspect;
  place = mix(-extra - .5, shape.zw + extra + .5, corner);
  vec2 at = place * aspect;
#if ${look} == ${GUISED}
  wash = uintBitsToFloat(texelFetch(records, texel + ivec2(2, 0), 0));
  at.x += at.y * uintBitsToFloat(texelFetch(records, texel + ivec2(3, 0), 0).x);
#endif
  at = first.xy + turned(first.zw, at);
#else
  float radius = uintBitsToFloat(second.x), drawn = max(radius, .5), span = distance(first.xy, first.zw);
  float reach = ${look === GLOW} ? 2.5 * drawn + .25 : drawn + .5;
  vec2 along = span < .001 ? vec2(1, 0) : (first.xy - first.zw) / span;
  shape = vec4(radius, reach, span, 0);
  extra = turned(along * vec2(1, -1), uintBitsToFloat(second.zw) - first.zw);
  place = mix(vec2(-reach), vec2(span + reach, reach), corner);
  vec2 at = first.zw + turned(along, place);
#endif
  gl_Position = vec4((at / pixels * 2. - 1.) * vec2(1, -1), 0, 1);
}`;

// Beyond its edge a sprite is clear, whatever lies next to it in the atlas.
export const TAP = `vec4 tap(vec2 at) {
  vec2 within = clamp(at, vec2(.5), shape.zw - .5);
  vec2 share = max(1. - abs(at - within), 0.);
  return textureLod(atlas, (shape.xy + within) / vec2(textureSize(atlas, 0)), 0.) * share.x * share.y;
}`;

/** @param {number} look */
export const fragmentShader = (look) => `#version 300 es
precision highp float;
uniform sampler2D atlas;
in vec2 place;
flat in vec4 tint, wash;
flat in vec4 shape;
flat in vec2 extra;
out vec4 color;
#if ${look} <= ${GUISED}
${TAP}
void main() {
  vec2 other = extra * vec2(1, -1);
  color = (tap(place + extra) + tap(place - extra) + tap(place + other) + tap(place - other)) / 4.;
  if (${look === GUISED}) color += wash * color.a - color * wash.a;
  color *= tint;
}
#else
float coverage() {
  float radius = shape.x, reach = shape.y, span = shape.z, along = clamp(place.x, 0., span);
  float away = length(place - vec2(along, 0)), drawn = max(radius, .5), thin = min(2. * radius, 1.);
#if ${look} == ${SEGMENT}
  // It adds only what the segment before left uncovered, so that a translucent line has no blot at a join.
  float back = dot(extra, extra), own = clamp(reach - away, 0., 1.) * thin;
  if (back < 1e-8) return own;
  float earlier = clamp(reach - distance(place, extra * clamp(dot(place, extra) / back, 0., 1.)), 0., 1.) * thin;
  return max(own - earlier, 0.) / max(1. - earlier * tint.a, .001);
#else
  bool isDot = span < .001;
  float atTail = reach * reach / (reach * reach + 4. * span * span);
  float gain = isDot ? thin * thin : thin * mix(atTail, 1., along / span);
#if ${look} == ${GLOW}
  vec2 part = away / vec2(1.25 * drawn + .5, reach);
  part = max(1. - part * part, 0.); // Of the core, and of the halo.
  return min(part.x * part.x + .3 * part.y * part.y * part.y, 1.) * gain;
#else
  if (!isDot) return clamp(reach - away, 0., 1.) * gain;
  float squared = radius * radius - 1. / 12.;
  if (squared < .25) return clamp(1. - away, 0., 1.) * 3. * radius * radius;
  return clamp(sqrt(squared) + .5 - away, 0., 1.);
#endif
#endif
}
void main() { color = tint * coverage(); }
#endif`;
