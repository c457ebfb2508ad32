// The entry for browsers, which fetch the compiled library from beside this file.

import init from "./solver.js";

await init();

export * from "./functions.js";
