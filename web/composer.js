// Edits the text of the position by clicks. That text is the only state: the pieces are drawn from it.

import { currentPlace } from "./address.js";
import { ball, button, byId, field, make, refill } from "./dom.js";
import { cell } from "./flip.js";
import { ask, Latest, onFailure } from "./requests.js";
import { typed } from "./words.js";

const requests = new Latest();

export function setUpComposer() {
  byId("compose").addEventListener("click", () => setOpen(Boolean(byId("composer").hidden)));
  byId("position").addEventListener("input", refreshComposer);
}

export const closeComposer = () => setOpen(false);

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  byId("compose").ariaExpanded = String(isOpen);
  byId("composer").hidden = !isOpen;
  refreshComposer();
}

/** Text that is no position stays in the field until a piece is clicked. */
export function refreshComposer() {
  const [signal, { game }, text] = [requests.begin(), currentPlace(), field("position").value];
  if (byId("composer").hidden) return;
  // A draft may break the rules for a while, so plain letters are taken as they are.
  const shape = game === "zuma" ? /^([RYBGW]*)\s*([RYBGW]*)$/ : /^([+-]*)$/;
  const plain = text.trim().toUpperCase().replaceAll('""', "").match(shape);
  if (plain) return draw({ board: plain[1], hand: plain[2] });
  draw({ board: "", hand: game === "zuma" ? "" : undefined });
  ask(`${game}/position`, { text }, { signal }).then(draw, onFailure(() => {}));
}

/** @param {Position} draft */
function edit(draft) {
  field("position").value = typed(draft);
  field("position").ariaInvalid = "false";
  // A cause keeps its room, or the pieces would move from under the finger.
  byId("position-error").classList.add("past");
  refreshComposer();
}

/** @param {Position} draft */
function draw(draft) {
  const isFlip = draft.hand === undefined;
  const parts = isFlip ? [flipRow(draft)] : [zumaRow(draft, "board", "Board"), zumaRow(draft, "hand", "Hand")];
  const clear = () => edit({ board: "", hand: draft.hand && "" });
  const show = () => /** @type {HTMLFormElement} */ (byId("position-form")).requestSubmit();
  const actions = [button({ "data-key": "clear" }, clear, "Clear"), button({ "data-key": "use" }, show, "Use it")];
  refill(byId("composer"), [...parts, make("div", { class: "row" }, ...actions)]);
}

/** @param {string} title @param {string} help @param {Node[]} pieces @param {Node[]} palette */
const row = (title, help, pieces, palette) =>
  make(
    "fieldset",
    {},
    make("legend", {}, title, make("span", { class: "muted small" }, ` ${help}`)),
    // It comes first, so that it stays under the finger while the draft grows.
    make("div", { class: "pieces" }, make("span", { class: "muted small" }, "Add"), ...palette),
    make("div", { class: "pieces draft" }, ...pieces),
  );

/** @param {string} text @param {number} place @param {string} piece */
const replaced = (text, place, piece) => text.slice(0, place) + piece + text.slice(place + 1);

/** @param {Position} draft @param {"board" | "hand"} part @param {string} title */
function zumaRow(draft, part, title) {
  const balls = draft[part] ?? "";
  /** @param {string} key @param {string} label @param {string} colour @param {string} result */
  const piece = (key, label, colour, result) =>
    button({ "data-key": part + key, "aria-label": label }, () => edit({ ...draft, [part]: result }), ball(colour));
  return row(
    title,
    "Click a ball to remove it.",
    [...balls].map((it, place) => piece(`${place}`, `Remove ${it} from the ${part}`, it, replaced(balls, place, ""))),
    [..."RYBGW"].map((it) => piece(it, `Add ${it} to the ${part}`, it, balls + it)),
  );
}

/** @param {Position} draft */
function flipRow({ board }) {
  /** @param {string} key @param {string} label @param {string} sign @param {string} result */
  const piece = (key, label, sign, result) =>
    button({ "data-key": key, "aria-label": label }, () => edit({ board: result }), cell(sign));
  const name = (/** @type {string} */ sign) => (sign === "+" ? "plus" : "minus");
  return row(
    "Board",
    "Click a cell to turn it over.",
    [...board].map((it, place) =>
      piece(`${place}`, `Turn over cell ${place}, a ${name(it)}`, it, replaced(board, place, it === "+" ? "-" : "+")),
    ),
    [..."+-"].map((it) => piece(it, `Add a ${name(it)}`, it, board + it)),
  );
}
