// The student makes the next step: gives a node's value, or says whether the search cuts off.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Action, Problem } from "../controls";
import { settings } from "../settings";
import { counted, sideName } from "../words";
import { childrenText, faultOfDecision, faultOfValue, nameOf, windowText } from "./narration";
import type { Walk } from "./steps";

/** In milliseconds. A click that comes so soon after a new question is the second half of a double click. */
const UNSEEN = 500;

/** The first step after `step` that asks something. */
export function nextQuestion({ steps }: Walk, step: number): number {
  let at = step + 1;
  while (steps[at]?.kind === "enter") ++at;
  return at;
}

/** `at` is the step that is asked about, and `lesson` tells why the last answer was right. */
export function Exercise({ walk, at, lesson }: { walk: Walk; at: number; lesson?: string }) {
  const [wrong, setWrong] = useState<{ answer: unknown; fault: string }>();
  const [seen, setSeen] = useState(at);
  const question = useRef<HTMLParagraphElement>(null);
  const typed = useRef<HTMLInputElement>(null);
  const step = walk.steps[at];
  const { mistakes } = settings;

  // The focus goes to no button, where a second Enter would answer.
  useLayoutEffect(() => {
    if (at === seen) return;
    (typed.current ?? question.current)?.focus({ preventScroll: true });
    const timer = setTimeout(() => setSeen(at), UNSEEN);
    return () => clearTimeout(timer);
  }, [at]);

  const judge = (answer: unknown, fault: string | undefined) => {
    setWrong(fault === undefined ? undefined : { answer, fault });
    if (fault === undefined) settings.step.value = at;
    else if (answer !== wrong?.answer) ++mistakes.value;
  };
  const decide = (cuts: boolean) => at === seen && (() => step && judge(cuts, faultOfDecision(step, at, cuts)));
  const onSubmit = (event: Event) => {
    event.preventDefault();
    const text = typed.current?.value.replace("−", "-").trim() ?? "";
    if (step && /^[+-]?\d+$/.test(text)) judge(Number(text), faultOfValue(step, at, Number(text)));
    else if (text || at === seen) setWrong({ answer: text, fault: "type a whole number, such as -3" });
  };

  return (
    <form onSubmit={onSubmit}>
      <p ref={question} id="question" role="status" class="status" tabindex={-1}>
        {step &&
          `At ${nameOf(step.node)}, ${sideName(step.node.side)} is to move, and the children gave ${childrenText(step.node, at)}. `}
        <b>
          {!step && `The search is finished, with ${counted(mistakes.value, "mistake")}.`}
          {step?.kind === "leave" && "What value does the node return?"}
          {step?.kind === "decide" && `It was given the window (${windowText(step.node)}). Does the search cut off?`}
        </b>
      </p>
      <div key={at} class="row">
        {!step && (
          <Action label="Start again" act={at === seen && (() => (settings.step.value = mistakes.value = 0))} />
        )}
        {step?.kind === "leave" && (
          <>
            <input ref={typed} aria-label="The node's value" aria-describedby="question" autocomplete="off" size={6} />
            <button class="primary">Check</button>
          </>
        )}
        {step?.kind === "decide" && (
          <>
            <Action label="Cut off" act={decide(true)} />
            <Action label="Go on" act={decide(false)} />
          </>
        )}
      </div>
      {wrong ? <Problem text={wrong.fault} /> : lesson && <p class="aside">Right. {lesson}</p>}
    </form>
  );
}
