// The list of the moves so far.

import { button, byId, make, refill } from "./dom.js";
import { spoken, typed, value } from "./words.js";

/** @type {Partial<Record<Replay["verdict"], string>>} */
const SUMMARIES = {
  optimal: "The game is over, and every move was a best one.",
  suboptimal: "The game is over, and it could have been played better.",
};

/** @param {Moment} moment @param {boolean} hints @param {(at: number) => void} jump */
export function drawMoves({ replay, at, now }, hints, jump) {
  const isOver = now.moves.length === 0;
  /** @param {number} number @param {string} title @param {string} board @param {Outcome} outcome */
  const item = (number, title, board, outcome) => {
    const entry = button(
      { "data-key": number, "aria-current": number === at && "step", class: number > at && "undone" },
      () => jump(number),
      make("span", { class: "number" }, number > 0 && `${number}.`),
      make("span", {}, title),
      make("span", { class: "muted small" }, hints && value(outcome)),
      make("code", {}, board),
    );
    // Without hints it waits for the end, or it would give the answer away.
    const isMistake = number === replay.first_mistake && (hints || isOver);
    return make("li", { class: isMistake && "mistake" }, entry, isMistake && mistake(replay, hints));
  };
  const items = replay.line.map((move, made) => item(made + 1, spoken(move), move.board, move));
  if (replay.illegal) {
    items.push(make("li", { class: "mistake" }, make("p", {}, `The next move is illegal. ${replay.illegal}`)));
  }
  refill(byId("moves"), [item(0, "Start", typed(replay), replay), ...items]);
  keepInSight(byId("moves"), /** @type {HTMLElement} */ (byId("moves").children[at]));
  byId("summary").textContent = (at > 0 && isOver && SUMMARIES[replay.verdict]) || "";
}

/** Unlike `scrollIntoView`, it leaves the page where it is. @param {HTMLElement} list @param {HTMLElement} item */
function keepInSight(list, item) {
  const [frame, { top, bottom }] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollTop += Math.min(top - frame.top, Math.max(0, bottom - frame.bottom));
}

/** @param {Replay} replay @param {boolean} hints */
function mistake({ better }, hints) {
  const advice = hints && better && ` Better: ${spoken(better)}, which ${value(better)}.`;
  return make("p", {}, make("strong", {}, "The first mistake."), advice);
}
