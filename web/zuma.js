// Draws a Zuma board with its hand, and animates a move.

import { ball, button, byId, make, pause, refill } from "./dom.js";
import { spoken, value } from "./words.js";

/** As long as the animations of style.css. */
const MILLISECONDS = { placed: 260, vanishes: 520 };

let chosenColour = "";

/** @param {string} colour */
export function chooseBall(colour) {
  byId("hand").querySelector(`[data-colour="${colour}"]`)?.closest("button")?.click();
}

/** @param {Moment} moment @param {boolean} hints @param {(move: Move) => void} play */
export function drawZuma(moment, hints, play) {
  const { now, options = [] } = moment;
  const hand = [...(now.hand ?? "")];
  if (!hand.includes(chosenColour)) chosenColour = hand[0] ?? "";

  const slots = [...now.board, ""].map((colour, gap) => {
    const move = options.find((option) => option.gap === gap && option.colour === chosenColour);
    return make("span", { class: colour ? "slot" : "slot end" }, move && gapButton(move, now, hints, play), colour && ball(colour));
  });
  slots[0].querySelector("button")?.setAttribute("tabindex", "0");
  byId("board").ariaLabel = `The board: ${[...now.board].join(" ") || "empty"}`;
  refill(byId("board"), now.board ? slots : [make("p", { class: "empty" }, "The board is clear.")]);

  const balls = hand.map((colour, place) => {
    const best = now.moves.find((move) => move.colour === colour);
    const choose = () => {
      chosenColour = colour;
      // While a move is under way, this moment is past.
      if (byId("play").dataset.state === "ready") drawZuma(moment, hints, play);
    };
    const attributes = {
      "data-key": place,
      "aria-label": `Ball ${colour}${hints && best ? `, which at best ${value(best)}` : ""}`,
      "aria-pressed": String(place === hand.indexOf(chosenColour)),
    };
    return button(attributes, choose, ball(colour), hints && best && hint(best, now));
  });
  refill(byId("hand"), [make("span", { class: "muted" }, hand.length ? "Hand" : "The hand is empty."), ...balls]);
}

/** @param {ValuedMove} move @param {Answer} now @param {boolean} hints @param {(move: Move) => void} play */
function gapButton(move, now, hints, play) {
  const gap = move.gap ?? 0;
  const between = `between ${now.board[gap - 1] ?? "the start"} and ${now.board[gap] ?? "the end"}`;
  const label = `${spoken(move)}, ${between}${hints ? `: ${value(move)}` : ""}`;
  const attributes = { class: "move", "data-key": gap, "aria-label": label, title: label, tabindex: -1 };
  return button(attributes, () => play(move), hints ? hint(move, now) : make("span", { class: "hint none" }));
}

/** @param {Outcome} move @param {Outcome} now */
function hint({ win, steps }, now) {
  const merit = !win ? "loses" : steps === now.steps ? "best" : "wins";
  return make("span", { class: `hint ${merit}` }, win ? String(steps) : "×");
}

/** @param {Frame[]} frames @param {AbortSignal} signal */
export async function animate(frames, signal) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const { event, balls, marked } of frames) {
    const slots = [...balls].map((colour, place) => {
      const isMarked = marked.start <= place && place < marked.end;
      return make("span", { class: `slot ${isMarked ? event : ""}` }, ball(colour));
    });
    refill(byId("board"), [...slots, make("span", { class: "slot end" })]);
    await pause(MILLISECONDS[event]);
    signal.throwIfAborted();
  }
}
