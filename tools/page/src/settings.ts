// The page's state. Most of it is kept in the URL, but the user's code and pasted text stay in this browser.
import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import type { Evaluation } from "./engine/protocol";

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
};
export const DEEPEST_TREE = 8;
export const HEAVIEST = 10_000;

interface Linked {
  read(text: string | null): void;
  /** Undefined for the default value, which the URL leaves out. */
  write(): string | undefined;
}

const linked = new Map<string, Linked>();

/** `parse` returns undefined for invalid text. */
function inLink<T>(name: string, usual: T, parse: (text: string) => T | undefined): Signal<T> {
  const setting = signal(usual);
  linked.set(name, {
    read: (text) => (setting.value = (text === null ? undefined : parse(text)) ?? usual),
    write: () => (setting.value === usual ? undefined : String(setting.value)),
  });
  return setting;
}

const text = (name: string) => inLink(name, "", (typed) => typed);
const toggle = (name: string) => inLink(name, false, (typed) => typed === "true");
const choice = <T extends string>(name: string, choices: Record<T, string>, usual: NoInfer<T>) =>
  inLink(name, usual, (typed) => (Object.hasOwn(choices, typed) ? (typed as T) : undefined));
const whole = (name: string, usual: number, least: number, most: number) =>
  inLink(name, usual, (typed) => (/^-?\d+$/.test(typed) ? Math.min(Math.max(Number(typed), least), most) : undefined));

export const settings = {
  view: choice("view", VIEWS, "play"),
  /** Empty for the start of the usual board. */
  start: text("start"),
  flat: toggle("flat"),
  moves: text("moves"),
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
  depth: whole("depth", 3, 1, DEEPEST_TREE),
  order: choice("order", ORDERS, "list"),
  step: whole("step", 0, 0, 1e6),
  exercise: toggle("exercise"),
  mistakes: whole("mistakes", 0, 0, 1e6),
  /** Whether the user's code stands in for the weights. */
  usesCode: toggle("own"),
  mobility: whole("mobility", 1, -HEAVIEST, HEAVIEST),
  material: whole("material", 1, -HEAVIEST, HEAVIEST),
  frontier: whole("frontier", 0, -HEAVIEST, HEAVIEST),
  matchDepth: whole("plies", 1, 0, 5),
  matchGames: whole("games", 100, 2, 1000),
};

/** Goes back to the tree's first step. */
export function rewind() {
  settings.step.value = settings.mistakes.value = 0;
}

/** A browser may refuse to store anything. The page then still works, but forgets the value on a reload. */
function inBrowser(name: string, usual: string): Signal<string> {
  const setting = signal(usual);
  try {
    setting.value = localStorage.getItem(`othorro-${name}`) ?? usual;
    effect(() => localStorage.setItem(`othorro-${name}`, setting.value));
  } catch (error) {
    console.warn(error);
  }
  return setting;
}

export const draft = inBrowser(
  "draft",
  `// Few discs early on, many at the end; and always many moves.
const { size, discs, moves } = position;
const lead = (count) => count(player) - count(opponent);
const empty = size * size - discs("X") - discs("O");
return 3 * lead(moves) + (empty > 10 ? -1 : 3) * lead(discs);`,
);
/** The code that was last put to use. */
export const code = inBrowser("code", "");
export const pasted = inBrowser("pasted", "");

export const evaluation = computed<Evaluation>(() => {
  const { mobility, material, frontier } = settings;
  const weights = `mobility=${mobility.value},material=${material.value},frontier=${frontier.value}`;
  return settings.usesCode.value && code.value ? { weights, code: code.value } : { weights };
});

function readLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  batch(() => linked.forEach((setting, name) => setting.read(link.get(name))));
}

function address(): string {
  const link = new URLSearchParams();
  for (const [name, setting] of linked) {
    const value = setting.write();
    if (value !== undefined) link.set(name, value);
  }
  return `#${link}`;
}

/** The browser's Back button will return to the page as it is now. */
export function keepForBack() {
  history.replaceState(null, "", address());
  history.pushState(null, "", address());
}

/** Browsers let the address change only so often. Past BURST times in SPAN ms, it changes once in PAUSE ms. */
const [BURST, SPAN, PAUSE] = [40, 10_000, 300];

export function followLink() {
  readLink();
  addEventListener("hashchange", readLink);
  let times: number[] = [];
  effect(() => {
    const link = address();
    const write = () => {
      times = [performance.now(), ...times].slice(0, BURST);
      history.replaceState(null, "", link);
    };
    const due = Math.min((times[0] ?? 0) + PAUSE, (times[BURST - 1] ?? -Infinity) + SPAN);
    const timer = setTimeout(write, Math.max(due - performance.now(), 0));
    return () => clearTimeout(timer);
  });
}
