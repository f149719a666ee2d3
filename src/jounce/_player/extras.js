// What only some pages draw. Each module that is linked beside the player enters itself here.

/** @type {{ liquid?: import("./types.js").LiquidPainter, jelly?: import("./types.js").JellyPainter }} */
export const extras = {};
