// Lets the player draw liquid. Import it, or give `LIQUID` to `link` in linker.py.

import { extras } from "./extras.js";

extras.liquid = undefined;
