// What there is to know of a Zuma starting position: its minimal hands, and the rules that fail on it.

import { addressOf, startingAt } from "./address.js";
import { ball, button, byId, make } from "./dom.js";
import { ask, Latest, onFailure } from "./requests.js";
import { counted, typed } from "./words.js";

const RULES = {
  "split-pair": "plays only beside the ball's own colour, or inside a pair",
  "own-colour": "plays only beside the ball's own colour",
  "complete-run": "always completes a run, as the most copied solution does",
};

/** The default table answers for hands of this size. */
const USUAL_HAND = 5;

/** The limits of the searches that follow these rules, and of minimal hands. */
const MOST = { balls: 32, inHand: 8 };

const requests = { hands: new Latest(), rules: new Latest() };
let studied = "";

/** @param {Answer} start */
export function study(start) {
  byId("study").hidden = false;
  if (studied === typed(start)) return;
  studied = typed(start);
  fill("hands", (signal) => minimalHands(start, signal));
  fill("rules", (signal) => differingRules(start, signal));
}

export function forgetStudy() {
  byId("study").hidden = true;
  studied = "";
  Object.values(requests).forEach((it) => it.begin());
}

/** @param {string} text */
const note = (text, tone = "") => make("p", { class: `${tone} small` }, text);

/** @param {keyof requests} id @param {(signal: AbortSignal) => Promise<Node[]>} content */
function fill(id, content) {
  const show = (/** @type {Node[]} */ nodes) => byId(id).replaceChildren(...nodes);
  const again = button({}, () => fill(id, content), "Try again");
  const stop = () => {
    requests[id].begin();
    show([note("You stopped the search.", "muted"), again]);
  };
  show([note("Working…", "muted"), button({}, stop, "Stop")]);
  const fail = onFailure(({ message, isRefusal }) => show(isRefusal ? [note(message, "muted")] : [note(message, "error"), again]));
  content(requests[id].begin()).then(show, fail);
}

/** @param {Answer} start @param {AbortSignal} signal */
async function minimalHands({ board, hand = "" }, signal) {
  const question = { board, max_hand: Math.min(Math.max(USUAL_HAND, hand.length), MOST.inHand) };
  /** @type {{max_hand: number, hands: {hand: string}[]}} */
  const { max_hand: most, hands } = await ask("zuma/hands", question, { signal });
  const links = hands.map(({ hand }) => {
    const attributes = { href: addressOf(startingAt({ board, hand })), "aria-label": `The hand ${[...hand].join(" ")}` };
    return make("a", attributes, ...[...hand].map((colour) => ball(colour)), !hand && "The empty hand");
  });
  return links.length ? links : [note(`No hand of up to ${most} balls clears it.`)];
}

/** @param {Outcome} outcome */
const result = ({ win, steps }) => (win ? counted(steps ?? 0, "move") : "impossible");

/** @param {Answer} start @param {AbortSignal} signal */
async function differingRules(start, signal) {
  const { board, hand = "" } = start;
  if (board.length > MOST.balls || hand.length > MOST.inHand) {
    return [note(`They are tried on up to ${MOST.balls} balls with ${MOST.inHand} in hand.`, "muted")];
  }
  const notes = Object.entries(RULES).map(async ([solver, habit]) => {
    /** @type {Answer} */
    const answer = await ask("zuma", { board, hand, solver }, { signal });
    if (answer.steps === start.steps) return [];
    const claim = make("strong", {}, `${solver} answers “${result(answer)}”.`);
    return [make("p", { class: "differs small" }, claim, ` It ${habit}.`)];
  });
  const differing = (await Promise.all(notes)).flat();
  return differing.length ? differing : [note("All three common rules get this one right.")];
}
