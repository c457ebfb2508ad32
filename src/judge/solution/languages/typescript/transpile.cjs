// Rewrites the solution as JavaScript. Its types are dropped, and not checked.
"use strict";

const fs = require("fs");
const { requireFrom } = require("./packages.cjs");

const SOLUTION = "solution.ts";

try {
  const typescript = requireFrom(process.argv[2])("typescript");
  const { outputText, diagnostics } = typescript.transpileModule(fs.readFileSync(SOLUTION, "utf8"), {
    fileName: SOLUTION,
    reportDiagnostics: true,
    compilerOptions: { target: "es2021", module: "es2020" },
  });
  for (const { file, start, messageText } of diagnostics) {
    const line = file.getLineAndCharacterOfPosition(start).line + 1;
    throw new Error(`${SOLUTION}:${line}: ${typescript.flattenDiagnosticMessageText(messageText, "\n")}`);
  }
  fs.writeFileSync(SOLUTION, outputText);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
