// What only some pages draw. Each module that is linked beside the player enters itself here.

/** @type {import("./types.js").Extras} */
export const extras = {};
