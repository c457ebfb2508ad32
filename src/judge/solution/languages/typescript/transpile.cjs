// Rewrites the solution as JavaScript. Only errors of syntax count, since types may be undeclared here.
"use strict";

const { spawnSync } = require("child_process");
const fs = require("fs");
const path = require("path");
const { resolveFrom } = require("./packages.cjs");

const SOLUTION = "solution.ts";

try {
  // The command is the same in every version of the package, and its library is not.
  const manifest = resolveFrom(process.argv[2], "typescript/package.json");
  const compiler = path.join(manifest, "..", require(manifest).bin.tsc);
  const options = ["--target", "es2021", "--module", "es2020", "--lib", "es2021", "--skipLibCheck"];
  const { stdout, stderr } = spawnSync(process.execPath, [compiler, SOLUTION, ...options], { encoding: "utf8" });
  if (/error TS1\d{3}:/.test(stdout) || !fs.existsSync("solution.js")) throw new Error(stdout + stderr);
  fs.renameSync("solution.js", SOLUTION);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
