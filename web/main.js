// Joins the page's parts, and listens to the keys and the links.

import { addressOf, EXAMPLES } from "./address.js";
import { backend } from "./backend.js";
import { setUpCases, showCases } from "./cases.js";
import { byId, field } from "./dom.js";
import { abandonEntry, setUpEntry, showEntry } from "./entry.js";
import { arrive, go, playBest, playOut, redo, setUpGame, undo } from "./game.js";
import { ask, Latest, onFailure } from "./requests.js";
import { recall, remember } from "./storage.js";
import { chooseColour } from "./zuma.js";

/** Each game's tab leads back to where that game was left. @param {Place} place */
function drawTabs(place) {
  remember(place.game, place);
  for (const game of /** @type {Game[]} */ (["zuma", "flip"])) {
    const fresh = { game, ...EXAMPLES[game], moves: [], at: 0, misere: false, opponent: "", hints: place.hints };
    byId(`to-${game}`).setAttribute("href", addressOf(recall(game) ?? fresh));
    byId(`to-${game}`).ariaCurrent = game === place.game ? "page" : null;
  }
}

/** @param {Info} info */
function describeBackend(info) {
  const { about, ...links } = backend.describe(info);
  byId("about").textContent = `flipzuma ${info.version}. ${about}`;
  for (const id of /** @type {const} */ (["report", "api"])) {
    byId(id).hidden = !links[id];
    byId(id).setAttribute("href", links[id] ?? "");
  }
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
  Z: undo,
  X: redo,
  N: playBest,
  P: playOut,
  H: () => field("hints").click(),
  ...Object.fromEntries([..."RYBGW"].map((colour) => [colour, () => chooseColour(colour)])),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = event.target instanceof Element && event.target.matches("input:not(#hints), textarea, select");
  const action = KEYS[event.key.toUpperCase()];
  if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

/** Follows a link to a position with no reload. @param {MouseEvent} event */
function onClick(event) {
  const link = event.target instanceof Element && event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.ariaCurrent) return;
  history.pushState(null, "", link.getAttribute("href"));
  arrive();
  byId("play").scrollIntoView({ block: "nearest" });
}

const describe = () => ask("info", {}, { signal: new Latest().begin() }).then(describeBackend, onFailure(() => {}));

byId("retry").addEventListener("click", describe);
backend.onConnection((isUp) => {
  byId("connection").textContent = isUp ? "" : "The server does not answer. The page goes on when it is back.";
  // It may have come back with other tables.
  if (isUp) describe();
});
setUpGame((place, isByUser) => {
  if (isByUser) abandonEntry();
  drawTabs(place);
  showEntry(place);
  showCases(place);
});
setUpEntry(go);
setUpCases();
document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
addEventListener("popstate", arrive);
arrive();
// The game's own request shows a back end that fails.
describe();
