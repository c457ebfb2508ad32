// Draws a Flip board, with each move between its two cells.

import { button, byId, make, refill } from "./dom.js";
import { counted, spoken, value } from "./words.js";

/** @param {string} sign @param {string} state */
export const cell = (sign, state = "") =>
  make("span", { class: `cell ${sign === "+" ? "plus" : "minus"} ${state}` }, sign === "+" ? "+" : "−");

/** @param {Moment} moment @param {boolean} hints @param {(move: Move) => void} play */
export function drawFlip({ now, runs = [], replay, at }, hints, play) {
  const lastFlip = replay.line[at - 1]?.index ?? -2;
  const valuedRuns = hints && now.grundy !== null ? runs : [];
  const slots = [...now.board].map((sign, index) => {
    const move = now.moves.find((it) => it.index === index);
    const run = valuedRuns.find(({ start, length }) => start <= index && index < start + length);
    const place = run && (index === run.start ? "first" : index === run.start + run.length - 1 ? "last" : "");
    return make(
      "span",
      { class: "slot" },
      cell(sign, index === lastFlip || index === lastFlip + 1 ? "flipped" : ""),
      make("span", { class: "place", "aria-hidden": "true" }, String(index)),
      move && moveButton(move, now, hints, play),
      run && make("span", { class: `run ${place}` }, place === "first" && grundyValue(run)),
    );
  });
  slots.find((slot) => slot.querySelector("button"))?.querySelector("button")?.setAttribute("tabindex", "0");
  byId("board").ariaLabel = `The board, of ${counted(now.board.length, "cell")}`;
  byId("grundy-key").hidden = now.grundy === null;
  refill(byId("board"), now.board ? slots : [make("p", { class: "empty" }, "The board has no cells.")]);
}

/** @param {{length: number, grundy: number}} run */
function grundyValue({ length, grundy }) {
  const label = `A run of ${length}, with Grundy value ${grundy}`;
  return make("span", { role: "img", "aria-label": label, title: label }, `*${grundy}`);
}

/** @param {ValuedMove} move @param {Outcome} now @param {boolean} hints @param {(move: Move) => void} play */
function moveButton(move, now, hints, play) {
  const label = `${spoken(move)}${hints ? `: ${value(move)}` : ""}`;
  const merit = !move.win ? "loses" : move.steps === now.steps ? "best" : "wins";
  const hint = hints
    ? make("span", { class: `hint ${merit}` }, `${move.win ? "✓" : "×"}${move.steps ?? ""}`)
    : make("span", { class: "hint none" });
  const attributes = { class: "move", "data-key": move.index, "aria-label": label, title: label, tabindex: -1 };
  return button(attributes, () => play(move), hint);
}
