// The evaluation in use: the weights, or code of the user's. A link has only the code's fingerprint.
import { computed, signal } from "@preact/signals";
import { ask } from "./engine/client";
import type { Evaluation, Game } from "./engine/protocol";
import { settings } from "./settings";
import { inThisTab, load, save } from "./storage";
import { fingerprint } from "./words";

export const TERMS = ["mobility", "material", "frontier"] as const;
const MOST_SAVED = 50;
/** For a trial that is stuck outside any loop. The time includes starting a worker. */
const TRIAL_SECONDS = 10;

const EXAMPLE = `// Few discs early on, many at the end; and always many moves.
const { size, discs, moves } = position;
const lead = (count) => count(player) - count(opponent);
const empty = size * size - discs("X") - discs("O");
return 3 * lead(moves) + (empty > 10 ? -1 : 3) * lead(discs);`;

export const draft = inThisTab("draft", EXAMPLE);

/** The one piece of code that version 0.2.0 stored, and that its links mean. */
const oldCode = load("code") || undefined;
const stored = () => JSON.parse(load("saved-1") ?? "[]") as string[];
/** The code that any tab has used or was closed with, newest first. */
export const saved = signal([...new Set([...stored(), ...(oldCode ? [oldCode] : [])])]);

export function remember(text: string) {
  saved.value = [...new Set([text, ...stored(), ...saved.value])];
  save("saved-1", JSON.stringify(saved.value.slice(0, MOST_SAVED)));
}
addEventListener("pagehide", () => draft.value !== EXAMPLE && remember(draft.value));

const code = computed(() => {
  const own = settings.own.value;
  return own === "true" ? oldCode : saved.value.find((text) => fingerprint(text) === own);
});

export const evaluation = computed<Evaluation>(() => {
  const weights = TERMS.map((term) => `${term}=${settings[term].value}`).join(",");
  return code.value === undefined ? { weights } : { weights, code: code.value };
});

export const codeNote = computed(() => {
  const start = "this link's sender used their own code, which a link never carries.";
  if (["", "false"].includes(settings.own.value)) return undefined;
  if (code.value === undefined) return `${start} The weights are used instead.`;
  return settings.own.value === "true" ? `${start} The code that this browser has stored is used instead.` : undefined;
});

/** Whether the box has code that is meant to be in use, and is not yet. Typing there chooses the code. */
export const isEdited = signal(false);
export const trialFault = signal<string>();

export function chooseWeights() {
  settings.own.value = "";
  isEdited.value = false;
  trialFault.value = undefined;
}

/** The request for the evaluation of the game's position. */
export const valueRequest = (game: Game, by: Evaluation) =>
  ({ ...game, ...by, algorithm: "minmax", order: "list", depth: 0, most: 1 }) as const;

/** Puts the draft to use if it passes a trial. So code that brings the tab down is not run when that is opened again. */
export async function chooseCode(game: Game): Promise<boolean> {
  const text = draft.value;
  isEdited.value = true;
  const limit = AbortSignal.timeout(TRIAL_SECONDS * 1000);
  const fault = await new Promise<string | undefined>((settle) => {
    limit.onabort = () => settle(`your code gave no value within ${TRIAL_SECONDS} s`);
    ask("tree", valueRequest(game, { weights: "", code: text }), undefined, limit).then(
      () => settle(undefined),
      (error: Error) => settle(error.message),
    );
  });
  // The user has gone on meanwhile, or another trial of the same text has ended first.
  if (text !== draft.value || !isEdited.value) return text === code.value;
  trialFault.value = fault;
  if (fault) return false;
  remember(text);
  isEdited.value = false;
  settings.own.value = fingerprint(text);
  return true;
}

export function describeEvaluation({ weights, code }: Evaluation): string {
  if (code !== undefined) return code === draft.value ? "your code" : "an earlier version of your code";
  const terms = weights.split(",").flatMap((term) => {
    const [name, weight] = [term.split("=")[0], Number(term.split("=")[1])];
    return weight === 0
      ? []
      : `${weight < 0 ? "−" : "+"} ${Math.abs(weight) === 1 ? "" : `${Math.abs(weight)} `}${name}`;
  });
  return terms.join(" ").replace(/^\+ /, "") || "0";
}
