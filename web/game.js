// Shows the game that the address holds, and turns each action into a new address.

import { addressOf, currentPlace } from "./address.js";
import { byId, field, pause } from "./dom.js";
import { drawFlip } from "./flip.js";
import { drawMoves } from "./moves.js";
import { ask, Failure, Latest, onFailure } from "./requests.js";
import { forgetStudy, study } from "./study.js";
import { detail, typed, verdict, written } from "./words.js";
import { animate, drawZuma } from "./zuma.js";

/** The waits before a request counts as slow, and before a move that the table makes. */
const MILLISECONDS = { slow: 300, automaticMove: 450 };

const requests = new Latest();

/** Null unless it is that of the address. @type {Moment | null} */
let shown = null;
let isPlayingOut = false;

/** It is told of each place that is visited. @type {(place: Place, isByUser: boolean) => void} */
let announce = () => {};

/** @param {typeof announce} listener */
export function setUpGame(listener) {
  announce = listener;
  clear("Loading");
  drawPlace(currentPlace());
  const clicks = { undo, redo, best: playBest, "play-out": playOut, retry: arrive, stop };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  byId("hints").addEventListener("change", () => showHints(field("hints").checked));
  byId("rule").addEventListener("change", () => changeRule(field("rule").value === "misere"));
  byId("opponent").addEventListener("change", () => changeOpponent(field("opponent").value));
}

/** @param {Place} place @param {{animated?: boolean, automatic?: boolean}} manner */
export function go(place, { animated = false, automatic = false } = {}) {
  // The table's reply shares the entry of the move before it, or going back would repeat it.
  const isRepeat = addressOf(place) === addressOf(currentPlace());
  history[automatic || isRepeat ? "replaceState" : "pushState"](null, "", addressOf(place));
  isPlayingOut &&= automatic;
  visit(animated, !automatic);
}

/** Shows an address that the browser has come to. Hints stay as the user has set them. */
export function arrive() {
  const hints = field("hints").checked;
  if (hints !== currentPlace().hints) history.replaceState(null, "", addressOf({ ...currentPlace(), hints }));
  isPlayingOut = false;
  visit(false, true);
}

/** @param {boolean} animated @param {boolean} isByUser */
function visit(animated, isByUser) {
  const [place, signal] = [currentPlace(), requests.begin()];
  shown = null;
  if (document.body.dataset.game !== place.game) clear("Loading");
  drawPlace(place);
  announce(place, isByUser);
  byId("failure").hidden = true;
  setState("waiting");
  const slow = setTimeout(() => signal.aborted || setState("slow"), MILLISECONDS.slow);
  const { game, board, hand, misere, moves, at } = place;
  ask(`${game}/game`, { board, hand, misere, moves: moves.join(), at }, { signal })
    .finally(() => clearTimeout(slow))
    .then((moment) => show(moment, animated, signal))
    .catch(onFailure(showFailure));
}

/** @param {"waiting" | "ready" | "animated" | "slow" | "failed"} state */
function setState(state) {
  byId("play").dataset.state = state;
  byId("slow").textContent = state === "slow" ? "Working…" : "";
  byId("stop").hidden = state !== "slow";
}

/** The moment counts from the start of its animation, so the buttons work meanwhile. */
async function show(/** @type {Moment} */ moment, /** @type {boolean} */ animated, /** @type {AbortSignal} */ signal) {
  shown = moment;
  isPlayingOut &&= bestMove() !== undefined;
  setState("animated");
  drawControls();
  if (animated) await animate(moment, signal);
  setState("ready");
  draw();
  await pause(MILLISECONDS.automaticMove);
  if (!signal.aborted) moveAutomatically();
}

/** The table never waits. If its move is among those that were undone, it makes that one again. */
function moveAutomatically() {
  const [best, manner] = [bestMove(), { animated: true, automatic: true }];
  if (!shown || !best) return;
  const isTablesTurn = isTablesSide(shown.at);
  if (isTablesTurn && shown.at < shown.replay.line.length) go({ ...currentPlace(), at: shown.at + 1 }, manner);
  else if (isTablesTurn || isPlayingOut) play(best, true);
}

function stop() {
  requests.begin();
  showFailure(new Failure("you stopped the search"));
  byId("retry").focus();
}

/** @param {Failure} failure */
function showFailure({ message, isRefusal }) {
  isPlayingOut = false;
  setState("failed");
  clear("No answer");
  byId("failure-cause").textContent = message;
  byId("failure").hidden = false;
  byId("retry").hidden = isRefusal;
}

/** @param {string} heading */
function clear(heading) {
  byId("verdict").textContent = heading;
  byId("verdict").className = "";
  for (const id of ["detail", "board", "hand", "moves", "summary"]) byId(id).replaceChildren();
  forgetStudy();
}

/** Whether the table plays the side that moves after so many moves. @param {number} at */
const isTablesSide = (at) => currentPlace().opponent === (at % 2 ? "second" : "first");

/** What depends on the address alone. @param {Place} place */
function drawPlace(place) {
  document.body.dataset.game = place.game;
  document.body.classList.toggle("no-hints", !place.hints);
  document.title = `${typed(place)} · flipzuma`;
  field("rule").value = place.misere ? "misere" : "";
  field("opponent").value = place.opponent;
  field("hints").checked = place.hints;
}

function draw() {
  if (!shown || byId("play").dataset.state !== "ready") return;
  const place = currentPlace();
  const { game, hints } = place;
  byId("verdict").textContent = verdict(place, shown);
  byId("verdict").className = game === "zuma" && hints ? (shown.now.win ? "won" : "lost") : "";
  byId("detail").textContent = detail(place, shown);
  (game === "zuma" ? drawZuma : drawFlip)(shown, hints, playByHand);
  drawMoves(shown, hints, (at) => go({ ...currentPlace(), at }));
  if (game === "zuma" && hints) study(shown.replay);
  else forgetStudy();
  drawControls();
}

/** A disabled button would drop the keyboard's focus. */
function drawControls() {
  byId("undo").ariaDisabled = String(stepTarget(-1) === null);
  byId("redo").ariaDisabled = String(stepTarget(1) === null);
  byId("best").ariaDisabled = byId("play-out").ariaDisabled = String(shown !== null && !bestMove());
  byId("play-out").textContent = isPlayingOut ? "Stop playing" : "Play it out";
}

/** It needs no new answer, and is no step to go back over. @param {boolean} hints */
function showHints(hints) {
  history.replaceState(null, "", addressOf({ ...currentPlace(), hints }));
  drawPlace(currentPlace());
  announce(currentPlace(), false);
  draw();
}

/** The moves so far would be judged anew under another rule, so a new game starts. @param {boolean} misere */
const changeRule = (misere) => go({ ...currentPlace(), misere, moves: [], at: 0 });

/** A finished game keeps its winner, so then a new one starts. @param {string} opponent */
function changeOpponent(opponent) {
  const place = currentPlace();
  const at = shown?.now.moves.length === 0 ? 0 : place.at;
  go({ ...place, opponent, moves: place.moves.slice(0, at), at });
}

/** @param {Move} move */
function play(move, automatic = false) {
  if (!shown) return;
  const place = currentPlace();
  const moves = [...place.moves.slice(0, shown.at), written(move)];
  go({ ...place, moves, at: moves.length }, { animated: true, automatic });
}

/** @param {Move} move */
function playByHand(move) {
  if (shown && !isTablesSide(shown.at)) play(move);
}

/** Where undoing or redoing leads, if anywhere. It passes over the table's turns. @param {1 | -1} direction */
function stepTarget(direction) {
  const place = currentPlace();
  const [from, end] = [shown?.at ?? place.at, shown?.replay.line.length ?? place.moves.length];
  const next = from + direction;
  const at = Math.min(isTablesSide(next) ? next + direction : next, end);
  return at >= 0 && at !== from ? at : null;
}

/** @param {1 | -1} direction */
function step(direction) {
  const at = stepTarget(direction);
  if (at !== null) go({ ...currentPlace(), at }, { animated: direction === 1 });
}

export const undo = () => step(-1);
export const redo = () => step(1);

/** A lost Zuma position has none, but saying so would be a hint. */
const bestMove = () => shown?.now.line[0] ?? (currentPlace().hints ? undefined : shown?.now.moves[0]);

export function playBest() {
  const best = bestMove();
  if (best) play(best);
}

/** While a move is under way, playing out starts after it. */
export function playOut() {
  const isStarting = !isPlayingOut && (shown === null || bestMove() !== undefined);
  // This counts as the user's move, so that going back returns to here.
  if (isStarting && byId("play").dataset.state === "ready") playBest();
  isPlayingOut = isStarting;
  drawControls();
}
