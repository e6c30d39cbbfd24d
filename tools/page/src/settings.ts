// The page's state, all of which is kept in its address.
import type { Side } from "./engine/protocol";
import { choice, keepForBack, text, toggle, whole } from "./link";

export const VIEWS = { play: "Play", tree: "Tree", race: "Race", evaluation: "Your evaluation", rules: "Rules" };
export const PLAYERS = {
  person: "A person",
  "random:1": "1: random",
  greedy: "2: greedy",
  "ordered:2": "3: three plies",
  "best:0.2": "4: strong",
  "best:2": "5: strongest",
};
export const ALGORITHMS = { "alpha-beta": "Alpha-beta", minmax: "Minmax" };
export const ORDERS = {
  list: "As listed",
  reverse: "Reversed",
  "best-first": "Best first",
  "worst-first": "Worst first",
  evaluation: "By evaluation",
  killer: "Killer move first",
  history: "By history",
  "random:1": "At random",
};
const HEAVIEST = 10_000;

export const settings = {
  view: choice("view", VIEWS, "play"),
  /** Empty for the start of the usual board. */
  start: text("start"),
  flat: toggle("flat"),
  moves: text("moves"),
  /** While `moves` is a line that is being tried, the moves of the game itself. */
  kept: text("kept"),
  /** How many of the moves have been taken back. */
  undone: whole("undone", 0, 0, 1000),
  /** How far the torus has been dragged, in squares. */
  down: whole("down", 0, 0, 15),
  right: whole("right", 0, 0, 15),
  X: choice("black", PLAYERS, "person"),
  O: choice("white", PLAYERS, "ordered:2"),
  paused: toggle("paused"),
  editing: toggle("editing"),
  showValues: toggle("values"),
  algorithm: choice("algorithm", ALGORITHMS, "alpha-beta"),
  depth: whole("depth", 3, 1, 8),
  order: choice("order", ORDERS, "list"),
  step: whole("step", 0, 0, 1e6),
  exercise: toggle("exercise"),
  /** The step of the exercise while that is off, and otherwise the step that was being looked at. */
  parked: whole("parked", 0, 0, 1e6),
  mistakes: whole("mistakes", 0, 0, 1e6),
  /** The fingerprint of the tree that those steps and mistakes belong to. */
  tree: text("tree"),
  raceFrom: whole("from", 1, 1, 30),
  raceTo: whole("to", 8, 1, 30),
  raceOrder: choice("raced", ORDERS, "list"),
  raceLimit: whole("limit", 2, 1, 600),
  perftDepth: whole("perft", 10, 1, 30),
  /** The fingerprint of the user's code, if that stands in for the weights. Links of 0.2.0 have "true". */
  own: text("own"),
  mobility: whole("mobility", 1, -HEAVIEST, HEAVIEST),
  material: whole("material", 1, -HEAVIEST, HEAVIEST),
  frontier: whole("frontier", 0, -HEAVIEST, HEAVIEST),
  matchDepth: whole("plies", 1, 0, 5),
  matchGames: whole("games", 100, 2, 1000, 2),
};

export const isPerson = (side: Side) => settings[side].value === "person";

export function showView(view: keyof typeof VIEWS) {
  if (view === settings.view.value) return;
  keepForBack("view");
  settings.view.value = view;
  scrollTo(0, 0);
}
