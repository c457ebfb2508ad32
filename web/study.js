// What there is to know of a Zuma starting position: its minimal hands, and the rules that fail on it.

import { addressOf, startingAt } from "./address.js";
import { ask, Latest, onFailure } from "./api.js";
import { ball, byId, make } from "./dom.js";
import { counted, typed } from "./words.js";

const RULES = {
  "split-pair": "plays only beside the ball's own colour, or inside a pair",
  "own-colour": "plays only beside the ball's own colour",
  "complete-run": "always completes a run, as the most copied solution does",
};

/** The default table answers for hands of this size. */
const USUAL_HAND = 5;

const requests = new Latest();
let studied = "";

/** @param {Answer} start */
export function study(start) {
  if (studied === typed(start)) return;
  studied = typed(start);
  const signal = requests.begin();
  fill("hands", minimalHands(start, signal));
  fill("rules", differingRules(start, signal));
}

/** @param {string} id @param {Promise<Node[]>} content */
function fill(id, content) {
  const say = (/** @type {string} */ text, /** @type {string} */ tone) =>
    byId(id).replaceChildren(make("p", { class: `${tone} small` }, text));
  say("Working…", "muted");
  const failed = onFailure(({ message }) => {
    studied = "";
    say(message, "error");
  });
  content.then((nodes) => byId(id).replaceChildren(...nodes), failed);
}

/** @param {Answer} start @param {AbortSignal} signal */
async function minimalHands({ board, hand = "" }, signal) {
  const question = { board, max_hand: Math.max(USUAL_HAND, hand.length) };
  /** @type {{max_hand: number, hands: {hand: string}[]}} */
  const { max_hand: most, hands } = await ask("zuma/hands", question, { signal });
  const links = hands.map(({ hand }) => {
    const attributes = { href: addressOf(startingAt({ board, hand })), "aria-label": `The hand ${[...hand].join(" ")}` };
    return make("a", attributes, ...[...hand].map((colour) => ball(colour)), !hand && "The empty hand");
  });
  return links.length ? links : [make("p", { class: "small" }, `No hand of up to ${most} balls clears it.`)];
}

/** @param {Outcome} outcome */
const result = ({ win, steps }) => (win ? counted(steps ?? 0, "move") : "impossible");

/** @param {Answer} start @param {AbortSignal} signal */
async function differingRules(start, signal) {
  const { board, hand } = start;
  const notes = Object.entries(RULES).map(async ([solver, habit]) => {
    /** @type {Answer} */
    const answer = await ask("zuma", { board, hand, solver }, { signal });
    if (answer.steps === start.steps) return [];
    const claim = make("strong", {}, `${solver} answers “${result(answer)}”.`);
    return [make("p", { class: "differs small" }, claim, ` It ${habit}.`)];
  });
  const differing = (await Promise.all(notes)).flat();
  return differing.length ? differing : [make("p", { class: "small" }, "All three common rules get this one right.")];
}
