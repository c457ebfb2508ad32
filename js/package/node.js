// The entry for Node.js, which reads the compiled library from the package's folder.

import { readFileSync } from "node:fs";
import { initSync } from "./solver.js";

initSync({ module: readFileSync(new URL("solver_bg.wasm", import.meta.url)) });

export * from "./functions.js";
