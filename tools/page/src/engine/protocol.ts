// What the page asks of the engine, and what it is told. ../../bindings answers.

export type Side = "X" | "O";

/** A start, as "BOARD SIDE", and the moves from it, apart by spaces. A request is about the position after them. */
export interface Game {
  start: string;
  flat: boolean;
  moves: string;
}

/** A square is row * size + column. */
export interface Turn {
  name: string;
  /** Null for a pass. */
  square: number | null;
  flips: number[];
  /** The direction of each line that was captured whole, in rows and columns. */
  rings: [number, number][];
}

export interface State {
  /** One of X, O, - and + for each square. */
  board: string;
  side: Side;
  legal: number[];
  status: "play" | "pass" | "over";
  winner: Side | "draw" | null;
  /** What led here. */
  turn: Turn | null;
}

/** A weighted sum such as "mobility=1,material=1"; or with `code`, the body of a function of the user's. */
export interface Evaluation {
  weights: string;
  code?: string;
}

/** Values are for the side to move at the root. An infinite end of the window is null. */
export interface TreeNode {
  move: string | null;
  board: string;
  side: Side;
  value: number;
  alpha: number | null;
  beta: number | null;
  best: boolean;
  pruned: string[];
  children: TreeNode[];
}

/** The figures of a search that was skipped are null. */
export interface Trial {
  backend: "bitboard" | "reference";
  algorithm: string;
  value: number | null;
  best_move: string | null;
  nodes: number | null;
  seconds: number | null;
}

export interface Count {
  leaves: number;
  seconds: number;
}

export interface MatchResult {
  games: number;
  planned: number;
  first_wins: number;
  second_wins: number;
  draws: number;
  mean_margin: number | null;
  margin_interval: (number | null)[];
  elo: number | null;
  elo_interval: (number | null)[];
}

/** Its value and loss are in discs, for its side. */
export interface JudgedMove {
  /** How many moves came before it. */
  ply: number;
  move: string;
  side: Side;
  best: string;
  exact: boolean;
  value: number;
  loss: number;
  mistake: boolean;
}

type Values = Record<string, number>;

/** For each kind of request: its arguments, the news that comes while it is worked on, and its result. */
export interface Requests {
  start: [{ size: number; flat: boolean }, never, Game];
  /** The moves come back with their forced passes. There is a state for the start, and one after each. */
  replay: [Game, never, Game & { states: State[] }];
  /** The board is for text that names none, unless it `overrules` the text. */
  read: [
    { bytes: Uint8Array; size: number; flat: boolean; overrules: boolean },
    never,
    { games: (Game & { title: string })[]; notes: string[] },
  ];
  choose: [Game & { player: string }, never, string];
  /** Deepens for `seconds`, and then solves if there are no more than `solvable` empty squares. */
  values: [
    Game & { seconds: number; solvable: number },
    { depth: number; values: Values; unit: number },
    { score: number; winner: Side | "draw"; values: Values } | null,
  ];
  /** A move is left out if it is neither solved nor has a learned evaluation. */
  annotate: [Game, number, JudgedMove[]];
  tree: [Game & Evaluation & { depth: number; algorithm: string; order: string; most: number }, never, TreeNode];
  race: [
    Game & Evaluation & { from: number; to: number; order: string; limit: number },
    { depth: number; agree: boolean | null; rows: Trial[] },
    null,
  ];
  perft: [Game & { depth: number }, { depth: number; bitboard: Count; reference: Count | null }, null];
  match: [Game & Evaluation & { depth: number; games: number }, MatchResult, MatchResult];
}

export type Kind = keyof Requests;
export type Request<K extends Kind> = Requests[K][0];
export type News<K extends Kind> = Requests[K][1];
export type Result<K extends Kind> = Requests[K][2];

export type Reply<K extends Kind> = { news: News<K> } | { result: Result<K> } | { error: string };
