const globals = require("globals");
const typescript = require("typescript-eslint");

module.exports = [
  // The solutions are inputs to the judge, and use the names that LeetCode supplies.
  { ignores: ["dist/", "target/", "tests/solutions/", "**/.venv/"] },
  require("@eslint/js").configs.recommended,
  { files: ["**/*.cjs", "**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["js/**", "web/**"], languageOptions: { globals: globals.browser } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
];
