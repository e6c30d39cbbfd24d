// The student makes the next step: gives a node's value, or says whether the search cuts off.
import { useRef, useState } from "preact/hooks";
import { Problem } from "../engine/job";
import { rewind, settings } from "../settings";
import { counted, sideName, signed } from "../words";
import { faultOfDecision, faultOfValue, nameOf, windowText } from "./narration";
import { valuesAt, type Walk } from "./steps";

/** The first step after `step` that asks something. */
export function nextQuestion({ steps }: Walk, step: number): number {
  let at = step + 1;
  while (steps[at]?.kind === "enter") ++at;
  return at;
}

export function Exercise({ walk, at, onRight }: { walk: Walk; at: number; onRight(): void }) {
  const [fault, setFault] = useState<string>();
  const { mistakes } = settings;
  const typed = useRef<HTMLInputElement>(null);
  const form = useRef<HTMLFormElement>(null);
  const step = walk.steps[at];
  if (!step)
    return (
      <form ref={form}>
        <p role="status">
          <b>The search is finished, with {counted(mistakes.value, "mistake")}.</b>
        </p>
        <button type="button" onClick={rewind}>
          Start again
        </button>
      </form>
    );

  const judge = (found: string | undefined) => {
    setFault(found);
    if (found) return void ++mistakes.value;
    form.current?.reset();
    onRight();
    // The next question may have other controls, and the keyboard goes on there.
    setTimeout(() => form.current?.querySelector<HTMLElement>("input, button")?.focus({ preventScroll: true }));
  };
  const onSubmit = (event: Event) => {
    event.preventDefault();
    const text = typed.current?.value.replace("−", "-").trim() ?? "";
    if (/^[+-]?\d+$/.test(text)) judge(faultOfValue(step, at, Number(text)));
    else setFault("type a whole number, such as -3");
  };

  const { node } = step;
  const values = valuesAt(node, at)
    .map((value) => signed(value))
    .join(", ");
  return (
    <form ref={form} onSubmit={onSubmit}>
      <p role="status">
        At {nameOf(node)}, {sideName(node.side)} is to move, and the children gave {values}.{" "}
        <b>
          {step.kind === "leave"
            ? "What value does the node return?"
            : `Its window is (${windowText(node)}). Does the search cut off?`}
        </b>
      </p>
      {step.kind === "leave" ? (
        <div class="row">
          <input ref={typed} aria-label="The node's value" autocomplete="off" size={6} />
          <button class="primary">Check</button>
        </div>
      ) : (
        <div class="row">
          <button type="button" onClick={() => judge(faultOfDecision(step, at, true))}>
            Cut off
          </button>
          <button type="button" onClick={() => judge(faultOfDecision(step, at, false))}>
            Go on
          </button>
        </div>
      )}
      <Problem text={fault} />
    </form>
  );
}
