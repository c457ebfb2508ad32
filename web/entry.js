// The ways to a position: typing it or clicking it together, and drawing a puzzle.

import { currentPlace, EXAMPLES, startingAt } from "./address.js";
import { closeComposer, refreshComposer, setUpComposer } from "./composer.js";
import { byId, field, onSubmit } from "./dom.js";
import { ask, Latest, onFailure } from "./requests.js";
import { recall, remember } from "./storage.js";
import { typed } from "./words.js";

const PUZZLE_LENGTHS = { zuma: [4, 32], flip: [4, 64] };

const requests = new Latest();

/** The starting position that was last put into the field, so that a move leaves typed text alone. */
let lastStart = "";

/** @param {(place: Place) => void} go */
export function setUpEntry(go) {
  /** @param {Place} place */
  const start = (place) => {
    lastStart = "";
    go(place);
    closeComposer();
    // With the focus on the board, keys play instead of typing.
    byId("board").focus({ preventScroll: true });
    byId("play").scrollIntoView({ block: "nearest" });
  };
  onSubmit("position-form", () => {
    const route = `${currentPlace().game}/position`;
    request("show", "position-error", route, { text: field("position").value }, start);
  });
  onSubmit("puzzle-form", () => drawPuzzle(start));
  byId("position").addEventListener("input", () => {
    abandonEntry();
    blame("position-error", "");
  });
  field("difficulty").value = recall("difficulty") ?? field("difficulty").value;
  for (const id of ["length", "difficulty"]) byId(id).addEventListener("input", () => remember(id, field(id).value));
  setUpComposer();
}

/** @param {(place: Place) => void} start */
function drawPuzzle(start) {
  const { game, misere } = currentPlace();
  const [length, [least, most]] = [field("length").valueAsNumber, PUZZLE_LENGTHS[game]];
  if (!(Number.isInteger(length) && least <= length && length <= most)) {
    return blame("puzzle-error", `The length must be a whole number from ${least} to ${most}.`);
  }
  const wish = { length, difficulty: field("difficulty").value, seed: Math.floor(Math.random() * 2 ** 32), misere };
  // The first player wins a puzzle, so that has to be the user.
  request("draw", "puzzle-error", `${game}/puzzle`, wish, (place) => start({ ...place, opponent: place.opponent && "second" }));
}

/**
 * @param {string} button It shows that the request is under way.
 * @param {string} errors Where a failure is shown.
 * @param {string} route
 * @param {Record<string, string | number | boolean>} parameters
 * @param {(place: Place) => void} start
 */
function request(button, errors, route, parameters, start) {
  const signal = abandonEntry();
  byId(button).ariaBusy = "true";
  const fail = onFailure(({ message }) => {
    abandonEntry();
    blame(errors, message);
    byId(errors).scrollIntoView({ block: "nearest" });
  });
  ask(route, parameters, { signal }).then((position) => start(startingAt(position)), fail);
}

/** Any move or visit of the user's makes an entry that is still under way out of date. */
export function abandonEntry() {
  byId("show").ariaBusy = byId("draw").ariaBusy = "false";
  return requests.begin();
}

/** Puts a cause beside its field, or takes it away. @param {string} id @param {string} cause */
function blame(id, cause) {
  byId(id).textContent = cause;
  byId(id).classList.remove("past");
  byId(id === "position-error" ? "position" : "length").ariaInvalid = String(cause !== "");
}

/** @param {Place} place */
export function showEntry(place) {
  const start = `${place.game} ${typed(place)}`;
  if (start === lastStart) return;
  lastStart = start;
  blame("position-error", "");
  blame("puzzle-error", "");
  field("position").placeholder = typed(EXAMPLES[place.game]);
  field("position").value = typed(place);
  field("length").max = String(PUZZLE_LENGTHS[place.game][1]);
  field("length").value = recall("length") ?? field("length").value;
  if (field("length").validity.rangeOverflow) field("length").value = field("length").max;
  refreshComposer();
}
