// Finds the packages that are installed for a solution, which runs far from its own folder.
"use strict";

const path = require("path");

const GLOBAL_FOLDERS = [path.join(process.execPath, "..", "..", "lib"), path.dirname(process.execPath)];
const DEBIAN_FOLDER = "/usr/share/nodejs";

/** Gives the `require` of a file in this folder, which also finds what is installed globally. */
exports.requireFrom = (folder) => (name) => {
  for (const request of [name, path.join(DEBIAN_FOLDER, name)]) {
    let found;
    try {
      found = require.resolve(request, { paths: [folder, ...GLOBAL_FOLDERS] });
    } catch {
      continue;
    }
    return require(found);
  }
  throw new Error(`the package ${name} is not installed; try \`npm install --global ${name}\``);
};
