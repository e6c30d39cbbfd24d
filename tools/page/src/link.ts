// Settings that are kept in the page's address, and what the browser's Back button does with them.
import { batch, computed, effect, type Signal, signal } from "@preact/signals";

interface Linked {
  read(text: string | null): void;
  /** Undefined for the default value, which the address leaves out. */
  write(): string | undefined;
}

const linked = new Map<string, Linked>();

const notes = signal<{ setting: Signal<unknown>; used: unknown; text: string }[]>([]);
/** What the last link asked for and did not get, until the user changes that setting. */
export const linkNotes = computed(() =>
  notes.value.filter((note) => note.setting.value === note.used).map((note) => note.text),
);

function overrule<T>(setting: Signal<T>, used: T, asked: string, rule: string) {
  setting.value = used;
  notes.value = [
    ...notes.peek(),
    { setting, used, text: `the link has ${asked}, but that must be ${rule}. The page uses ${used}.` },
  ];
}

/** `parse` gives the value that comes nearest to a text, and `rule` says which are allowed. */
function inLink<T>(name: string, usual: T, parse: (text: string) => T, rule = ""): Signal<T> {
  const setting = signal(usual);
  linked.set(name, {
    read(text) {
      const value = (setting.value = text === null ? usual : parse(text));
      if (text !== null && text !== String(value)) overrule(setting, value, `${name}=${text.slice(0, 40)}`, rule);
    },
    write: () => (setting.value === usual ? undefined : String(setting.value)),
  });
  return setting;
}

export const text = (name: string) => inLink(name, "", (typed) => typed);
export const toggle = (name: string) => inLink(name, false, (typed) => typed === "true", "true or false");

export function choice<T extends string>(name: string, choices: Record<T, string>, usual: NoInfer<T>) {
  const parse = (typed: string) => (Object.hasOwn(choices, typed) ? (typed as T) : usual);
  return inLink(name, usual, parse, `one of ${Object.keys(choices).join(", ")}`);
}

export type WholeSetting = ReturnType<typeof whole>;

/** A whole number within limits. With a `step` of 2, it is even. */
export function whole(name: string, usual: number, least: number, most: number, step: 1 | 2 = 1) {
  const rule = `${step === 1 ? "a whole" : "an even"} number from ${least} to ${most}`;
  const nearest = (number: number) => Math.min(Math.max(Math.round(number / step) * step, least), most);
  const parse = (typed: string) => (Number.isNaN(parseFloat(typed)) ? usual : nearest(parseFloat(typed)));
  const setting = inLink(name, usual, parse, rule);
  /** For a limit that is known only later, such as the length of the game. */
  const keepWithin = (limit: number) => {
    if (setting.peek() > limit) overrule(setting, limit, `${name}=${setting.peek()}`, `at most ${limit} here`);
  };
  return Object.assign(setting, { least, most, step, rule, nearest, keepWithin });
}

function address(): string {
  const link = new URLSearchParams();
  for (const [name, setting] of linked) {
    const value = setting.write();
    if (value !== undefined) link.set(name, value);
  }
  return `#${link}`;
}

/** The entries of the history that have the same state are views of the same work: Back then changes only the view. */
let work = 0;
/** The address at which each work was left. Its earlier entries have older ones. */
const leftAt = new Map<unknown, string>();

/** Makes a change that the browser's Back button will undo. */
export function keepForBack(change: "view" | "work" = "work") {
  history.replaceState(work, "", address());
  leftAt.set(work, address());
  if (change === "work") work = Math.random();
  history.pushState(work, "", address());
  notes.value = [];
}

function readLink() {
  leftAt.set(work, address());
  const entry = new URLSearchParams(location.hash.slice(1));
  const latest = new URLSearchParams((leftAt.get(history.state) ?? location.hash).slice(1));
  work = typeof history.state === "number" ? history.state : Math.random();
  batch(() => {
    notes.value = [];
    linked.forEach((setting, name) => setting.read((name === "view" ? entry : latest).get(name)));
  });
  history.replaceState(work, "", address());
}

/** Browsers let the address change only so often. Past BURST times in SPAN ms, it changes once in PAUSE ms. */
const [BURST, SPAN, PAUSE] = [40, 10_000, 300];

export function followLink() {
  readLink();
  addEventListener("popstate", readLink);
  let times: number[] = [];
  effect(() => {
    const link = address();
    const write = () => {
      times = [performance.now(), ...times].slice(0, BURST);
      history.replaceState(work, "", link);
    };
    const due = Math.min((times[0] ?? 0) + PAUSE, (times[BURST - 1] ?? -Infinity) + SPAN);
    const timer = setTimeout(write, Math.max(due - performance.now(), 0));
    return () => clearTimeout(timer);
  });
}
