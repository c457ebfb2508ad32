// Each function is one route of the library. index.d.ts describes them.

import * as solver from "./solver.js";

/** @param {string} cause */
const badInput = (cause) => Object.assign(new Error(cause), { code: "bad-input" });

/** @param {string} route @param {object} position @param {object} options */
function ask(route, position, options = {}) {
  if (typeof options !== "object" || Array.isArray(options)) {
    throw badInput("the options must be an object, such as { line: true }");
  }
  // JSON would turn NaN into null, which stands for no value.
  const asText = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "bigint" ? Number(value) : typeof value === "number" && !Number.isFinite(value) ? "NaN" : value;
  return JSON.parse(solver.ask(route, JSON.stringify({ ...options, ...position }, asText)));
}

/** @typedef {typeof import("./index.js")} Api */

/** @type {Api["zuma"]} */
export const zuma = (board, hand, options) => ask("zuma", { board, hand }, options);

/** @type {Api["flip"]} */
export const flip = (board, options) => ask("flip", { board }, options);

/** @type {Api["replayZuma"]} */
export const replayZuma = (board, hand, line) => ask("zuma/replay", { board, hand, line });

/** @type {Api["replayFlip"]} */
export const replayFlip = (board, line, options) => ask("flip/replay", { board, line }, options);

/** @type {Api["puzzleZuma"]} */
export const puzzleZuma = (options) => ask("zuma/puzzle", {}, options);

/** @type {Api["puzzleFlip"]} */
export const puzzleFlip = (options) => ask("flip/puzzle", {}, options);

/** @type {Api["minimalHands"]} */
export const minimalHands = (board, maxHand) => ask("zuma/hands", { board, max_hand: maxHand }).hands;

/** @type {Api["addTable"]} */
export function addTable(bytes) {
  if (ArrayBuffer.isView(bytes)) return solver.addTable(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  if (bytes instanceof ArrayBuffer) return solver.addTable(new Uint8Array(bytes));
  throw badInput("a table is the bytes of its file, as a Uint8Array or an ArrayBuffer");
}
