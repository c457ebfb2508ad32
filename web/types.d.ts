// What a back end sends. openapi.json describes the same for other clients.

type Game = "zuma" | "flip";

interface Position {
  board: string;
  hand?: string;
}

interface Outcome {
  win: boolean;
  steps: number | null;
}

/** Zuma's have a colour and a gap, and Flip's an index. */
interface Move {
  colour?: string;
  gap?: number;
  index?: number;
  board: string;
}

type ValuedMove = Move & Outcome;

interface Answer extends Position, Outcome {
  source: string;
  grundy?: number | null;
}

interface Replay extends Answer {
  verdict: "optimal" | "suboptimal" | "unfinished" | "illegal";
  first_mistake: number | null;
  line: ValuedMove[];
  better: ValuedMove | null;
  illegal: string | null;
}

interface Frame {
  event: "placed" | "vanishes";
  balls: string;
  marked: { start: number; end: number };
}

interface Moment {
  replay: Replay;
  at: number;
  now: Answer & { line: Move[]; moves: ValuedMove[] };
  options?: ValuedMove[];
  frames?: Frame[];
  runs?: { start: number; length: number; grundy: number }[];
}

interface Case extends Partial<Answer> {
  input_line: number;
  expected?: number | boolean | string | string[];
  line_verdict?: string;
  agrees: boolean | null;
  /** Where a list for problem 293 is wrong. */
  missing?: string[];
  surplus?: string[];
  more_differ?: boolean;
  error?: string;
}

/** All that the address holds. */
interface Place extends Position {
  game: Game;
  /** Such as `W9` or `3`, the undone ones too. */
  moves: string[];
  /** How many of them are made. */
  at: number;
  misere: boolean;
  /** The side that the table plays in Flip: `first`, `second` or none. */
  opponent: string;
  hints: boolean;
}

interface Info {
  version: string;
  tables: { game: Game | "misere"; limits: string }[];
}

type Bytes = Uint8Array<ArrayBuffer>;

interface RequestOptions {
  body?: Bytes;
  /** It stops the work, and the request then throws. */
  signal: AbortSignal;
}

/** A reply, or why there is none. A refusal is the request's own fault. */
interface Result {
  reply?: unknown;
  error?: string;
  isRefusal?: boolean;
}

/** All that the page knows of what answers it: the server, or the library in a worker. */
interface Backend {
  /** `route` is one of the HTTP API, such as `zuma/game`. */
  request(route: string, parameters: Record<string, unknown>, options: RequestOptions): Promise<Result>;
  /** The listener hears when the back end goes away, and when it is back. */
  onConnection(listener: (isUp: boolean) => void): void;
  /** A sentence for the footer, and the addresses of the other pages that there are. */
  describe(info: Info): { about: string; report?: string; api?: string };
}
