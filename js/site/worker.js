// Answers the page's requests one at a time. The first message brings a compiled library.

import * as reader from "./reader.js";
import * as solver from "./solver.js";

const LIBRARIES = { reader, solver };

addEventListener("message", ({ data: { name, module, route, parameters, body } }) => {
  const library = LIBRARIES[/** @type {keyof LIBRARIES} */ (name)];
  try {
    if (module) library.initSync({ module });
    else postMessage({ reply: library.ask(route, JSON.stringify(parameters), body) });
  } catch (error) {
    // The library refuses with a plain error. Any other kind, such as a lack of memory, is the browser's.
    postMessage({ message: error instanceof Error ? error.message : String(error), isRefusal: error?.constructor === Error });
  }
});
