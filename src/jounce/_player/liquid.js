// Lets the player draw liquid. It is `LIQUID` in linker.py.

import { extras } from "./extras.js";
import { Field } from "./field.js";
import { drawPlainly } from "./liquid_plain.js";
import { drawWithWebgl } from "./liquid_webgl.js";

extras.liquid = (context, { liquids }, projection) => {
  const field = new Field(
    liquids.filter(({ colors }) => colors.length),
    projection,
    context.canvas,
  );
  if (!field.columns) return;
  if (context instanceof CanvasRenderingContext2D) drawPlainly(context, field);
  else drawWithWebgl(context, field);
};
