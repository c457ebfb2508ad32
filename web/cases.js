// Checks a file of cases, and lists the disagreements first.

import { addressOf, currentPlace, startingAt } from "./address.js";
import { ask, Latest, onFailure } from "./api.js";
import { button, byId, field, make, onSubmit } from "./dom.js";
import { counted, typed } from "./words.js";

const ROWS_AT_A_TIME = 100;

const requests = new Latest();

export function setUpCases() {
  const chosenFile = () => field("cases-file").files?.[0];
  onSubmit("cases-form", () => check(field("cases-text").value || (chosenFile() ?? "")));
  // Otherwise choosing the same file again, after an edit, would be no change.
  byId("cases-file").addEventListener("click", () => (field("cases-file").value = ""));
  byId("cases-file").addEventListener("change", () => {
    const file = chosenFile();
    if (file) check(file);
  });
}

/** Answers under another game or rule would mislead. @param {Game} game */
export function resetCases(game) {
  requests.begin();
  say("");
  field("cases-text").placeholder = game === "zuma" ? "WWRRBBWW WRBRW 2\nRRWWRRBBRR WB -1" : "++++ true\n+++++ true";
}

/** @param {string} text @param {string} tone */
function say(text, tone = "") {
  byId("cases-status").className = tone;
  byId("cases-status").textContent = text;
  byId("cases-results").replaceChildren();
}

/** @param {string | File} body */
function check(body) {
  const { game, misere } = currentPlace();
  say("Checking…", "muted");
  ask(`${game}/cases`, { misere }, { method: "POST", body, signal: requests.begin() }).then(
    list,
    onFailure(({ message }) => say(message, "error")),
  );
}

/** @param {Case} it */
const urgency = (it) => (it.agrees === false ? 0 : it.error ? 1 : 2);

/** @param {Case[]} cases */
function list(cases) {
  const count = (/** @type {(it: Case) => unknown} */ test) => cases.filter(test).length;
  const [wrong, right, bad] = [count((it) => it.agrees === false), count((it) => it.agrees), count((it) => it.error)];
  const findings = [
    counted(cases.length, "case"),
    wrong + right > 0 && `${counted(wrong, "disagreement")}, ${counted(right, "agreement")}`,
    bad > 0 && `${bad} with no answer`,
  ];
  say(findings.filter(Boolean).join(" · "));
  if (cases.length === 0) return;

  const waiting = cases.toSorted((one, other) => urgency(one) - urgency(other));
  const rows = make("tbody");
  const showMore = () => {
    rows.append(...waiting.splice(0, ROWS_AT_A_TIME).map(row));
    more.hidden = waiting.length === 0;
  };
  const more = button({}, showMore, "Show more");
  const titles = ["Line", "Position", "Expected", "Answer"].map((title) => make("th", { scope: "col" }, title));
  byId("cases-results").append(make("table", {}, make("thead", {}, make("tr", {}, ...titles)), rows), more);
  showMore();
}

/** @param {Case} it */
function row({ input_line: line, board, hand, expected, agrees, win, steps, grundy, line_verdict: moves, error }) {
  const number = make("td", {}, String(line));
  if (board === undefined) return make("tr", {}, number, make("td", { colspan: 3, class: "error" }, error));
  const link = make("a", { href: addressOf(startingAt({ board, hand })) }, make("code", {}, typed({ board, hand })));
  let answer = String(hand === undefined || typeof expected === "boolean" ? win : steps);
  if (typeof expected === "string") answer = expected.startsWith("grundy") ? `grundy ${grundy}` : `steps ${steps}`;
  const remark = moves && moves !== "optimal" ? ` (its moves are ${moves})` : " (differs)";
  const isList = Array.isArray(expected);
  return make(
    "tr",
    { class: agrees === false && "disagrees" },
    number,
    make("td", {}, link),
    make("td", {}, isList ? counted(expected.length, "board") : String(expected ?? "")),
    make("td", {}, isList ? (agrees ? "the same" : "others") : answer, agrees === false && remark),
  );
}
