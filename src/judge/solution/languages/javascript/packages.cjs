// Finds the packages that are installed for a solution, which runs far from its own folder.
"use strict";

const path = require("path");

const GLOBAL_FOLDERS = [path.join(process.execPath, "..", "..", "lib"), path.dirname(process.execPath)];
const DEBIAN_FOLDER = "/usr/share/nodejs";

/** Finds a module as a file in this folder would, or else among the global packages. */
exports.resolveFrom = (folder, name) => {
  for (const request of [name, path.join(DEBIAN_FOLDER, name)]) {
    try {
      return require.resolve(request, { paths: [folder, ...GLOBAL_FOLDERS] });
    } catch {
      continue;
    }
  }
  const [wanted] = name.match(/^(@[^/]*\/)?[^/]*/);
  throw new Error(`the package ${wanted} is not installed; try \`npm install --global ${wanted}\``);
};
