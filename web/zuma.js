// Draws a Zuma board with its hand, and animates a move.

import { ball, button, byId, make, pause, refill } from "./dom.js";
import { spoken, value } from "./words.js";

/** As long as the animations of style.css. */
const MILLISECONDS = { placed: 260, vanishes: 520 };

/** The ball of the hand that the next click on a gap plays. */
let chosen = { colour: "", place: 0 };

/** @param {string} colour */
export function chooseColour(colour) {
  byId("hand").querySelector(`[data-colour="${colour}"]`)?.closest("button")?.click();
}

/** It keeps to its colour as the hand changes, for as long as there is one. @param {string} hand */
function settleChoice(hand) {
  const place = hand[chosen.place] === chosen.colour ? chosen.place : Math.max(hand.indexOf(chosen.colour), 0);
  chosen = { colour: hand[place] ?? "", place };
}

/** @param {Moment} moment @param {boolean} hints @param {(move: Move) => void} play */
export function drawZuma(moment, hints, play) {
  const { now, options = [] } = moment;
  drawHand(now, hints, () => drawZuma(moment, hints, play));
  const slots = [...now.board, ""].map((colour, gap) => {
    const move = options.find((option) => option.gap === gap && option.colour === chosen.colour);
    const number = make("span", { class: "place", "aria-hidden": "true" }, String(gap));
    return make("span", { class: colour ? "slot" : "slot end" }, move && gapButton(move, now, hints, play), colour && ball(colour), number);
  });
  slots[0].querySelector("button")?.setAttribute("tabindex", "0");
  byId("board").ariaLabel = `The board: ${[...now.board].join(" ") || "empty"}`;
  refill(byId("board"), now.board ? slots : [make("p", { class: "empty" }, "The board is clear.")]);
}

/** @param {Moment["now"]} now @param {boolean} hints @param {() => void} redrawAll */
function drawHand(now, hints, redrawAll) {
  settleChoice(now.hand ?? "");
  const balls = [...(now.hand ?? "")].map((colour, place) => {
    const best = now.moves.find((move) => move.colour === colour);
    const choose = () => {
      chosen = { colour, place };
      // While a move is under way, the board is not this moment's to draw.
      if (byId("play").dataset.state === "ready") redrawAll();
      else drawHand(now, hints, redrawAll);
    };
    const attributes = {
      "data-key": place,
      "aria-label": `Ball ${colour}${hints && best ? `, which at best ${value(best)}` : ""}`,
      "aria-pressed": String(place === chosen.place),
    };
    return button(attributes, choose, ball(colour), hints && best && hint(best, now));
  });
  refill(byId("hand"), [make("span", { class: "muted" }, balls.length ? "Hand" : "The hand is empty."), ...balls]);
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

/** Shows the move that led to a moment. @param {Moment} moment @param {AbortSignal} signal */
export async function animate({ now, frames = [] }, signal) {
  if (frames.length === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  // The ball has left the hand.
  drawHand(now, false, () => {});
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
