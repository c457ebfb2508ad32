// Shows the game that the address holds, and turns each action into a new address.

import { addressOf, currentPlace } from "./address.js";
import { ask, Latest, onFailure } from "./api.js";
import { resetCases, setUpCases } from "./cases.js";
import { byId, field, pause } from "./dom.js";
import { abandonEntry, blameEntry, setUpEntry, showEntry } from "./entry.js";
import { drawFlip } from "./flip.js";
import { drawMoves } from "./moves.js";
import { study } from "./study.js";
import { detail, typed, verdict, written } from "./words.js";
import { animate, chooseBall, drawZuma } from "./zuma.js";

/** The waits before a request counts as slow, and before a move that the table makes. */
const MILLISECONDS = { slow: 300, automaticMove: 450 };

const requests = new Latest();

/** Null unless it is that of the address. @type {Moment | null} */
let shown = null;
/** @type {Place | null} */
let lastPlace = null;
let isPlayingOut = false;

/** @param {Place} place @param {{animated?: boolean, automatic?: boolean}} manner */
function go(place, { animated = false, automatic = false } = {}) {
  // The table's reply shares the entry of the move before it, or going back would repeat it.
  const isRepeat = addressOf(place) === addressOf(currentPlace());
  history[automatic || isRepeat ? "replaceState" : "pushState"](null, "", addressOf(place));
  if (!automatic) takeOver();
  visit(animated);
}

/** What the user does ends whatever was under way. */
function takeOver() {
  isPlayingOut = false;
  abandonEntry();
}

function visit(animated = false) {
  const [place, signal] = [currentPlace(), requests.begin()];
  shown = null;
  drawSurroundings(place);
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
}

/** @param {Moment} moment @param {boolean} animated @param {AbortSignal} signal */
async function show(moment, animated, signal) {
  setState("animated");
  if (animated) await animate(moment.frames ?? [], signal);
  shown = moment;
  setState("ready");
  const best = bestMove();
  isPlayingOut &&= best !== undefined;
  draw();
  if (!best || !(isPlayingOut || isTablesTurn(moment.at))) return;
  await pause(MILLISECONDS.automaticMove);
  if (!signal.aborted && (isPlayingOut || isTablesTurn(moment.at))) play(best, true);
}

/** @param {import("./api.js").Failure} failure */
function showFailure({ message, status }) {
  isPlayingOut = false;
  setState("failed");
  const isRefused = status === 400 || status === 422;
  if (isRefused) blameEntry(message);
  clear("No answer");
  byId("failure-cause").textContent = message;
  byId("failure").hidden = false;
  byId("retry").hidden = isRefused;
}

/** @param {string} heading */
function clear(heading) {
  byId("verdict").textContent = heading;
  byId("verdict").className = "";
  for (const id of ["detail", "board", "hand", "moves", "summary"]) byId(id).replaceChildren();
  byId("study").hidden = true;
}

/** Whether the table plays the side that moves after so many moves. @param {number} at */
const isTablesSide = (at) => currentPlace().opponent === (at % 2 ? "second" : "first");

/** The table does not overwrite moves that wait to be redone. @param {number} at */
const isTablesTurn = (at) => isTablesSide(at) && at === currentPlace().moves.length;

/** What depends on the address alone. @param {Place} place */
function drawSurroundings(place) {
  const { game, misere, opponent } = place;
  document.body.dataset.game = game;
  document.title = `${typed(place)} · flipzuma`;
  for (const it of ["zuma", "flip"]) byId(`to-${it}`).ariaCurrent = it === game ? "page" : null;
  field("rule").value = misere ? "misere" : "";
  field("opponent").value = opponent;
  if (!lastPlace || typed(lastPlace) !== typed(place) || lastPlace.game !== game) showEntry(place);
  if (lastPlace?.game !== game) clear("Loading");
  if (lastPlace?.game !== game || lastPlace.misere !== misere) resetCases(game);
  lastPlace = place;
}

function draw() {
  if (!shown) return;
  const [place, hints] = [currentPlace(), field("hints").checked];
  document.body.classList.toggle("no-hints", !hints);
  byId("verdict").textContent = verdict(place, shown, hints);
  byId("verdict").className = place.game === "zuma" && hints ? (shown.now.win ? "won" : "lost") : "";
  byId("detail").textContent = detail(place, shown, hints);
  (place.game === "zuma" ? drawZuma : drawFlip)(shown, hints, playByHand);
  drawMoves(shown, hints, (at) => go({ ...currentPlace(), at }));
  byId("study").hidden = !hints;
  if (place.game === "zuma") study(shown.replay);
  // A disabled button would drop the keyboard's focus.
  byId("undo").ariaDisabled = String(stepTarget(-1) === null);
  byId("redo").ariaDisabled = String(stepTarget(1) === null);
  byId("best").ariaDisabled = byId("play-out").ariaDisabled = String(!bestMove());
  byId("play-out").textContent = isPlayingOut ? "Stop" : "Play it out";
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

/** A lost Zuma position has none, but saying so would be a hint. */
const bestMove = () => shown?.now.line[0] ?? (field("hints").checked ? undefined : shown?.now.moves[0]);

function playBest() {
  const best = bestMove();
  if (best) play(best);
}

function playOut() {
  const isStarting = !isPlayingOut && Boolean(bestMove());
  // This counts as the user's move, which ends any playing out.
  if (isStarting) playBest();
  isPlayingOut = isStarting;
  byId("play-out").textContent = isPlayingOut ? "Stop" : "Play it out";
}

/** @param {number} offset */
function moveFocus(offset) {
  const moves = [...byId("board").querySelectorAll("button")];
  const from = moves.findIndex((move) => move === document.activeElement);
  moves[Math.max(0, Math.min(moves.length - 1, from + offset))]?.focus();
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ARROWLEFT: () => moveFocus(-1),
  ARROWRIGHT: () => moveFocus(1),
  Z: () => step(-1),
  X: () => step(1),
  N: playBest,
  P: playOut,
  H: () => field("hints").click(),
  ...Object.fromEntries([..."RYBGW"].map((colour) => [colour, () => chooseBall(colour)])),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = event.target instanceof Element && event.target.matches("input:not(#hints), textarea, select");
  const action = KEYS[event.key.toUpperCase()];
  if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

/** Follows a link to a position with no reload, which keeps the list of cases. @param {MouseEvent} event */
function onClick(event) {
  const link = event.target instanceof Element && event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.ariaCurrent) return;
  history.pushState(null, "", link.getAttribute("href"));
  arrive();
  byId("play").scrollIntoView({ block: "nearest" });
}

function arrive() {
  takeOver();
  visit();
}

/** @param {{version: string, tables: {game: Game | "misere", limits: string}[]}} info */
function describeServer({ version, tables }) {
  const names = tables.map(({ game, limits }) =>
    game === "zuma" ? `Zuma ${limits}` : `${game === "misere" ? "misère " : ""}Flip to ${limits} cells`,
  );
  const hasReport = ["flip", "zuma"].every((needed) => tables.some(({ game }) => game === needed));
  const served = names.length ? `Tables: ${names.join(", ")}.` : "There are no tables, so searches answer.";
  byId("report").hidden = !hasReport;
  byId("about").textContent = `flipzuma ${version}. ${served}${hasReport ? "" : " The report needs both games' tables."}`;
}

const CLICKS = { undo: KEYS.Z, redo: KEYS.X, best: playBest, "play-out": playOut, retry: arrive };
for (const [id, action] of Object.entries(CLICKS)) byId(id).addEventListener("click", action);
byId("hints").addEventListener("change", () => {
  sessionStorage.setItem("hints", String(field("hints").checked));
  draw();
});
byId("rule").addEventListener("change", () => go({ ...currentPlace(), misere: field("rule").value === "misere" }));
byId("opponent").addEventListener("change", () => go({ ...currentPlace(), opponent: field("opponent").value }));
document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
addEventListener("popstate", arrive);
field("hints").checked = sessionStorage.getItem("hints") !== "false";
setUpEntry((place) => {
  showEntry(place);
  go(place);
});
setUpCases();
visit();
// The game's own request shows a server that fails.
ask("info").then(describeServer, onFailure(() => {}));
