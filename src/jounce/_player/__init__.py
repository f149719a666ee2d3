"""The player: the scripts that draw frames and take input in a browser. `types.d.ts` is their interface."""
