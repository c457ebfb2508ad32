// The address is the game's whole state, so links, reloads and the back button need nothing more.

/** @type {Record<Game, Position>} */
export const EXAMPLES = {
  zuma: { board: "RRWWRRBBRR", hand: "WB" },
  flip: { board: "++++++-++++" },
};

/** @returns {Place} */
export function currentPlace() {
  // A plus is a cell of a Flip board, and not a space.
  const query = new URLSearchParams(location.search.replaceAll("+", "%2B"));
  const board = query.get("board");
  const isFlip = query.has("game") ? query.get("game") === "flip" : /^[+-]/.test(board ?? "");
  const game = isFlip ? "flip" : "zuma";
  const moves = query.get("moves")?.split(",").filter(Boolean) ?? [];
  const at = Number.parseInt(query.get("at") ?? "", 10);
  return {
    game,
    ...(board === null ? EXAMPLES[game] : { board, hand: isFlip ? undefined : (query.get("hand") ?? "") }),
    moves,
    at: at >= 0 ? Math.min(at, moves.length) : moves.length,
    misere: isFlip && query.get("misere") === "true",
    opponent: ["first", "second"].find((side) => isFlip && side === query.get("opponent")) ?? "",
    hints: query.get("hints") !== "off",
  };
}

/** @param {Place} place */
export function addressOf({ game, board, hand, moves, at, misere, opponent, hints }) {
  const query = new URLSearchParams({ game, board });
  if (hand !== undefined) query.set("hand", hand);
  if (moves.length) query.set("moves", moves.join());
  if (at < moves.length) query.set("at", String(at));
  if (misere) query.set("misere", "true");
  if (opponent) query.set("opponent", opponent);
  if (!hints) query.set("hints", "off");
  return `?${query.toString().replaceAll("%2B", "+").replaceAll("%2C", ",")}`;
}

/**
 * A new game under the rule, the opponent and the hints of the present one.
 * @param {Position} position
 * @returns {Place}
 */
export const startingAt = ({ board, hand }) => ({ ...currentPlace(), board, hand, moves: [], at: 0 });
