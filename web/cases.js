// Checks a file of cases, and lists the disagreements first. Each game and rule keeps its last list.

import { addressOf, currentPlace } from "./address.js";
import { button, byId, field, make, onSubmit } from "./dom.js";
import { ask, Failure, Latest, onFailure } from "./requests.js";
import { recall, remember } from "./storage.js";
import { counted, typed } from "./words.js";

const GOOD_ROWS_AT_A_TIME = 100;
/** The server gives no moves for a longer Flip board, so it cannot be played. */
const MOST_CELLS_TO_PLAY = 500;

const requests = new Latest();

/** @typedef {{source: string, cases: Case[], fitsOtherGame: boolean}} Checked */

/** The name under which the list that is shown is remembered. */
let shownName = "";

/** @param {{game: Game, misere: boolean}} terms */
const nameOf = ({ game, misere }) => `cases ${game} ${misere}`;

/** There is only ever one source: choosing a file empties the text, and typing drops the file. */
export function setUpCases() {
  onSubmit("cases-form", check);
  // Otherwise choosing the same file again, after an edit, would be no change.
  byId("cases-file").addEventListener("click", () => (field("cases-file").value = ""));
  byId("cases-file").addEventListener("change", () => {
    if (!field("cases-file").files?.length) return;
    field("cases-text").value = "";
    remember("cases text", "");
    forgetLists();
    check();
  });
  byId("cases-text").addEventListener("input", () => {
    field("cases-file").value = "";
    remember("cases text", field("cases-text").value);
    forgetLists();
  });
  field("cases-text").value = recall("cases text") ?? "";
}

/** A list that outlived its text could pass for a check of the new one. */
function forgetLists() {
  requests.begin();
  for (const game of /** @type {Game[]} */ (["zuma", "flip"])) {
    for (const misere of [false, true]) remember(nameOf({ game, misere }), null);
  }
  say("");
}

/** Answers under another game or rule would mislead. @param {Place} place */
export function showCases(place) {
  if (nameOf(place) === shownName) return;
  shownName = nameOf(place);
  requests.begin();
  field("cases-text").placeholder = place.game === "zuma" ? "WWRRBBWW WRBRW 2\nRRWWRRBBRR WB -1" : "++++ true\n+++++ true";
  const checked = recall(shownName);
  if (checked) list(checked);
  else say("");
}

/** @param {string} text @param {string} tone @param {Node[]} below */
function say(text, tone = "", ...below) {
  byId("cases-status").className = tone;
  byId("cases-status").textContent = text;
  byId("cases-results").replaceChildren(...below);
}

function check() {
  const stop = () => {
    requests.begin();
    say("You stopped the check.", "muted");
  };
  remember(shownName, null);
  say("Checking…", "muted", button({}, stop, "Stop"));
  const show = (/** @type {Checked} */ checked) => {
    remember(shownName, checked);
    list(checked);
  };
  answer(field("cases-file").files?.[0], requests.begin()).then(show, onFailure(({ message }) => say(message, "error")));
}

/** @param {File | undefined} file @param {AbortSignal} signal @returns {Promise<Checked>} */
async function answer(file, signal) {
  const { game, misere } = currentPlace();
  const bytes = await (file ?? new Blob([field("cases-text").value])).arrayBuffer().catch(() => null);
  signal.throwIfAborted();
  if (!bytes) throw new Failure(`the file ${file?.name} has changed or moved since you chose it; choose it again`);
  const options = { body: new Uint8Array(bytes), signal };
  const hasAnswers = (/** @type {Case[]} */ cases) => cases.some((it) => it.board);
  const cases = await ask(`${game}/cases`, { misere }, options);
  const asOtherGame = () => ask(`${game === "zuma" ? "flip" : "zuma"}/cases`, {}, options).catch(onFailure(() => {}));
  const fitsOtherGame = !hasAnswers(cases) && hasAnswers((await asOtherGame()) ?? []);
  signal.throwIfAborted();
  return { source: file?.name ?? "The pasted text", cases, fitsOtherGame };
}

/** @param {Checked} checked */
function list({ source, cases, fitsOtherGame }) {
  const [wrong, bad] = [cases.filter((it) => it.agrees === false), cases.filter((it) => it.error)];
  const others = cases.filter((it) => it.agrees !== false && !it.error);
  const right = others.filter((it) => it.agrees).length;
  const findings = [
    `${source}: ${counted(cases.length, "case")}`,
    wrong.length + right > 0 && `${counted(wrong.length, "disagreement")}, ${counted(right, "agreement")}`,
    others.length > right && `${others.length - right} with nothing to check`,
    bad.length > 0 && `${bad.length} with no answer`,
  ];
  // Only rows that need no attention wait behind the button.
  const rows = make("tbody", {}, ...[...wrong, ...bad].map(row));
  const showMore = () => {
    rows.append(...others.splice(0, GOOD_ROWS_AT_A_TIME).map(row));
    more.hidden = others.length === 0;
  };
  const more = button({}, showMore, "Show more");
  showMore();
  const titles = ["Line", "Position", "Expected", "Answer"].map((title) => make("th", { scope: "col" }, title));
  const table = cases.length ? [make("table", {}, make("thead", {}, make("tr", {}, ...titles)), rows), more] : [];
  say(findings.filter(Boolean).join(" · "), "", ...(fitsOtherGame ? [otherGameHint()] : []), ...table);
}

function otherGameHint() {
  const [game, name] = currentPlace().game === "zuma" ? ["flip", "Flip"] : ["zuma", "Zuma"];
  const checkThere = () => {
    byId(`to-${game}`).click();
    check();
    byId("cases").scrollIntoView({ block: "nearest" });
  };
  return make("p", { class: "row" }, `These look like ${name} cases.`, button({}, checkThere, `Check them as ${name}`));
}

/** @param {Case} it */
function row(it) {
  const { input_line: line, board, hand, expected, agrees, error } = it;
  const number = make("td", {}, String(line));
  if (board === undefined) return make("tr", {}, number, make("td", { colspan: 3, class: "error" }, error));
  const href = addressOf({ ...currentPlace(), board, hand, moves: [], at: 0, opponent: "" });
  const position = make("code", {}, typed({ board, hand }));
  return make(
    "tr",
    { class: agrees === false && "disagrees" },
    number,
    make("td", {}, board.length > MOST_CELLS_TO_PLAY ? position : make("a", { href }, position)),
    make("td", {}, Array.isArray(expected) ? counted(expected.length, "board") : String(expected ?? "")),
    make("td", {}, ...rightAnswer(it)),
  );
}

/** @param {Case} it @returns {(Node | string)[]} */
function rightAnswer({ hand, expected, agrees, win, steps, grundy, line_verdict: moves, missing, surplus, more_differ }) {
  /** @param {string} title @param {string[]} boards */
  const named = (title, boards) =>
    boards.length ? [make("p", {}, title, ...boards.map((board) => make("code", {}, board)))] : [];
  if (missing && surplus) {
    return [...named("Missing: ", missing), ...named("Too many: ", surplus), more_differ ? "More boards differ." : ""];
  }
  let answer = String(hand === undefined || typeof expected === "boolean" ? win : steps);
  if (typeof expected === "string") answer = expected.startsWith("grundy") ? `grundy ${grundy}` : `steps ${steps}`;
  if (Array.isArray(expected)) answer = "the same";
  const remark = moves && moves !== "optimal" ? ` (its moves are ${moves})` : " (differs)";
  return [agrees === false ? answer + remark : answer];
}
