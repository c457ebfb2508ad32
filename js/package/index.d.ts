// Every result is the object that the command line prints with `--format jsonl`.

/** What a function throws. Its `message` names the cause. */
export interface FlipzumaError extends Error {
  code: "bad-input" | "too-large" | "too-much-work" | "missing-table" | "damaged-table";
}

export type Colour = "R" | "Y" | "B" | "G" | "W";
export type ZumaSolver = "auto" | "table" | "search" | "intervals" | "split-pair" | "own-colour" | "complete-run";
export type FlipSolver = "auto" | "table" | "grundy" | "backtrack" | "memo" | "classes" | "outcomes";

/** A ball into the gap that has `gap` balls to its left, and the `board` that it leaves. */
export interface ZumaMove {
  colour: Colour;
  gap: number;
  board: string;
}

/** The flip of cells `index` and `index + 1`, and the `board` that it leaves. */
export interface FlipMove {
  index: number;
  board: string;
}

export interface ZumaOutcome {
  win: boolean;
  /** The fewest moves that clear the board, or -1. */
  steps: number;
}

export interface FlipOutcome {
  /** Whether the player to move wins. */
  win: boolean;
  /** Both players' moves under best play, or null if the solver finds only the winner. */
  steps: number | null;
}

export interface ZumaAnswer extends ZumaOutcome {
  board: string;
  hand: string;
  source: Exclude<ZumaSolver, "auto">;
}

export interface FlipAnswer extends FlipOutcome {
  board: string;
  /** Null under misère play. */
  grundy: number | null;
  source: Exclude<FlipSolver, "auto">;
}

/** What to add to an answer. */
export interface Detail {
  /** One best game. */
  line?: boolean;
  /** Every legal move, with its value for the player who makes it, that move counted. */
  moves?: boolean;
  /** How hard the position is for a person. */
  grade?: boolean;
  /** A text that symmetric positions share. */
  class?: boolean;
}

export interface Grade {
  /** How many of the moves start a best game. */
  best_moves: number;
  /** That a player wins who moves at random. */
  chance: number;
}

export interface ZumaGrade extends Grade {
  /** In how many ways the shortest games group the board's balls by what vanishes together. */
  solutions: number;
}

export interface Rule {
  /** The player who cannot move wins. */
  misere?: boolean;
}

type If<Options, Name extends keyof Detail, Fields> = Options extends Record<Name, true> ? Fields : Partial<Fields>;

/** The fields that some options add. */
type Added<Options, Move, Outcome, OwnGrade> = If<Options, "line", { line: Move[] }> &
  If<Options, "moves", { moves: (Move & Outcome)[] }> &
  If<Options, "grade", OwnGrade> &
  If<Options, "class", { class: string }>;

/** The answer to a board of up to 200 balls, and a hand of up to 16, in the letters R, Y, B, G and W. */
export function zuma<const Options extends Detail & { solver?: ZumaSolver } = Detail>(
  board: string,
  hand: string,
  options?: Options,
): ZumaAnswer & Added<Options, ZumaMove, ZumaOutcome, ZumaGrade>;

/** The answer to a row of `+` and `-`. For the steps with no table, ask for the solver `classes`. */
export function flip<const Options extends Detail & Rule & { solver?: FlipSolver } = Detail>(
  board: string,
  options?: Options,
): FlipAnswer & Added<Options, FlipMove, FlipOutcome, Grade>;

export interface Replay<Move> {
  verdict: "optimal" | "suboptimal" | "unfinished" | "illegal" | "unreadable";
  /** The number, from 1, of the first move that is illegal or worse than the best. */
  first_mistake: number | null;
  /** The moves up to any illegal one. */
  line: Move[];
  /** A best move in the first mistake's place. */
  better: Move | null;
  /** Why the move after `line` is illegal. */
  illegal: string | null;
  /** Whether no move is left. */
  over: boolean;
  /** The text said that the position is lost. */
  claims_lost?: true;
}

/** Judges some moves: text that holds them, such as `"W9 B6"`, or a list. */
export function replayZuma(
  board: string,
  hand: string,
  line: string | readonly (string | { colour: Colour; gap: number })[],
): ZumaAnswer & Replay<ZumaMove & ZumaOutcome>;

/** Judges both players' moves, such as `[1, 4]`. */
export function replayFlip(
  board: string,
  line: string | readonly (number | { index: number })[],
  options?: Rule,
): FlipAnswer & Replay<FlipMove & FlipOutcome>;

export interface PuzzleOptions {
  /** 4 to 32 balls, or 4 to 100 cells. */
  length: number;
  difficulty: "easy" | "medium" | "hard";
  /** The same seed gives the same puzzle. The default is 0. */
  seed?: number;
}

/** A position that can be won. */
export function puzzleZuma(options: PuzzleOptions): { board: string; hand: string };

/** A board that the first player wins. */
export function puzzleFlip(options: PuzzleOptions & Rule): { board: string };

/** Each hand of up to `maxHand` balls, 5 by default, that clears the board while no part of it does. */
export function minimalHands(board: string, maxHand?: number): { hand: string; steps: number }[];

/** Answers from a table from now on, wherever it holds the position. Gives its name, such as `zuma-20x5.fzt`. */
export function addTable(bytes: ArrayBuffer | ArrayBufferView): string;

export {};
