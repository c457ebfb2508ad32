// The three ways to a position: typing it, clicking it together, and drawing a puzzle.

import { currentPlace, EXAMPLES, startingAt } from "./address.js";
import { ask, Latest, onFailure } from "./api.js";
import { ball, button, byId, field, make, onSubmit, refill } from "./dom.js";
import { cell } from "./flip.js";
import { typed } from "./words.js";

const LONGEST_PUZZLE = { zuma: 32, flip: 64 };

const requests = new Latest();

/** @type {Position} */
let draft = { board: "" };

/** @param {(place: Place) => void} go */
export function setUpEntry(go) {
  onSubmit("position-form", async () => {
    byId("show").ariaBusy = "true";
    await readField().then(
      (position) => {
        go(startingAt(position));
        // With the focus on the board, keys play instead of typing.
        byId("board").focus({ preventScroll: true });
      },
      onFailure(({ message }) => blameEntry(message)),
    );
    byId("show").ariaBusy = "false";
  });
  onSubmit("puzzle-form", async () => {
    const { game, misere } = currentPlace();
    const seed = Math.floor(Math.random() * 2 ** 32);
    const wish = { length: field("length").value, difficulty: field("difficulty").value, seed, misere };
    byId("draw").ariaBusy = "true";
    await ask(`${game}/puzzle`, wish, { signal: requests.begin() }).then(
      (position) => go(startingAt(position)),
      onFailure(({ message }) => (byId("puzzle-error").textContent = message)),
    );
    byId("draw").ariaBusy = "false";
  });
  byId("compose").addEventListener("click", () => {
    byId("compose").ariaExpanded = String(byId("composer").hidden);
    byId("composer").hidden = !byId("composer").hidden;
    // Text that is no position stays until a piece is clicked.
    if (!byId("composer").hidden && field("position").value !== typed(draft)) readField().then(edit, onFailure(() => {}));
  });
}

/** @returns {Promise<Position>} */
const readField = () =>
  ask(`${currentPlace().game}/position`, { text: field("position").value }, { signal: requests.begin() });

/** Puts a cause beside the field, or takes it away. @param {string} cause */
export function blameEntry(cause) {
  byId("position-error").textContent = cause;
  byId("position").ariaInvalid = String(cause !== "");
}

/** Any move or visit of the user's makes an entry that is still under way out of date. */
export function abandonEntry() {
  requests.begin();
}

/** @param {Place} place */
export function showEntry({ game, board, hand }) {
  byId("puzzle-error").textContent = "";
  field("position").placeholder = typed(EXAMPLES[game]);
  field("length").max = String(LONGEST_PUZZLE[game]);
  if (field("length").validity.rangeOverflow) field("length").value = field("length").max;
  edit({ board, hand });
}

/** @param {Position} position */
function edit(position) {
  draft = position;
  blameEntry("");
  field("position").value = typed(draft);
  const parts = draft.hand === undefined ? [flipRow()] : [zumaRow("board", "Board"), zumaRow("hand", "Hand")];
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
    make("div", { class: "pieces draft" }, ...pieces),
    make("div", { class: "pieces" }, make("span", { class: "muted small" }, "Add"), ...palette),
  );

/** @param {string} text @param {number} place @param {string} piece */
const replaced = (text, place, piece) => text.slice(0, place) + piece + text.slice(place + 1);

/** @param {"board" | "hand"} part @param {string} title */
function zumaRow(part, title) {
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

function flipRow() {
  const { board } = draft;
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
