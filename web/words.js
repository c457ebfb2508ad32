// Answers and moves, as people read them.

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Outcome} outcome */
const inSteps = ({ steps }) => (steps !== null && steps > 0 ? ` in ${counted(steps, "move")}` : "");

/** @param {Outcome} outcome */
export const value = (outcome) => `${outcome.win ? "wins" : "loses"}${inSteps(outcome)}`;

/** A move as the address holds it. @param {Move} move */
export const written = ({ colour, gap, index }) => (colour ? `${colour}${gap}` : String(index));

/** @param {Move} move */
export const spoken = ({ colour, gap, index = 0 }) =>
  colour ? `${colour} into gap ${gap}` : `Flip ${index} and ${index + 1}`;

/** @param {Position} position */
export const typed = ({ board, hand }) =>
  [board, hand].flatMap((part) => (part === undefined ? [] : part || '""')).join(" ");

/** @type {Record<string, string>} */
const SOURCES = {
  table: "From the table",
  search: "By exact search",
  intervals: "By the exact solver",
  grundy: "By Grundy values",
  classes: "By search",
  outcomes: "From computed winners",
};

/** @param {Place} place @param {Moment} moment */
export function verdict({ game, opponent, hints }, { now, at }) {
  const isOver = now.moves.length === 0;
  if (game === "zuma") {
    if (isOver) return now.win ? `Cleared${inSteps({ win: true, steps: at })}` : "Out of balls";
    if (!hints) return "Your move";
    return now.win ? `Can be cleared${inSteps(now)}` : "Cannot be cleared";
  }
  const side = (/** @type {number} */ turn) => (turn % 2 ? "second" : "first");
  const name = (/** @type {number} */ turn) =>
    opponent ? (side(turn) === opponent ? "The table" : "You") : `The ${side(turn)} player`;
  const winner = name(now.win ? at : at + 1);
  if (isOver) return `${winner} won`;
  if (!hints) return name(at) === "You" ? "Your move" : `${name(at)} moves`;
  return `${winner} ${winner === "You" ? "win" : "wins"}${inSteps(now) || " with best play"}`;
}

/** @param {Place} place @param {Moment} moment */
export function detail({ game, hints }, { now, at, frames = [] }) {
  const vanishing = frames.filter((frame) => frame.event === "vanishes");
  const runs = vanishing.map(({ balls, marked }) => balls.slice(marked.start, marked.end));
  const parts = [
    game === "flip" && now.moves.length > 0 && `${at % 2 ? "Second" : "First"} player to move`,
    runs.length > 0 && `${runs.join(", ")} vanished`,
    hints && typeof now.grundy === "number" && `Grundy value ${now.grundy}`,
    SOURCES[now.source],
  ];
  return parts.filter(Boolean).join(" · ");
}
