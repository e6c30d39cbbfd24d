// Minmax or alpha-beta on the game's position, a step at a time.
import { useEffect, useMemo, useState } from "preact/hooks";
import { shiftOf } from "../board/Board";
import { Picture } from "../board/Picture";
import { Action, Choice, Toggle, Whole } from "../controls";
import { JobLine, useJob } from "../engine/job";
import type { Shown } from "../game";
import { ALGORITHMS, DEEPEST_TREE, evaluation, ORDERS, rewind, settings } from "../settings";
import { EvaluationInUse } from "../views/EvaluationView";
import { counted, sideName } from "../words";
import { Exercise, nextQuestion } from "./Exercise";
import { nameOf, narrate } from "./narration";
import { type Walk, walkOf } from "./steps";
import { TreeCanvas } from "./TreeCanvas";

const MOST_NODES = 8000;
/** In milliseconds. A large tree runs faster, so that it ends within LONGEST_RUN. */
const [BEAT, SHORTEST_BEAT, LONGEST_RUN] = [650, 50, 60_000];

function Transport({ step, last }: { step: number; last: number }) {
  const [wantsToRun, setRunning] = useState(false);
  const isRunning = wantsToRun && step < last;
  const goTo = (to: number) =>
    to !== step &&
    to >= 0 &&
    to <= last &&
    (() => {
      setRunning(false);
      settings.step.value = to;
    });
  useEffect(() => {
    if (!isRunning) return setRunning(false);
    const beat = Math.min(BEAT, Math.max(LONGEST_RUN / last, SHORTEST_BEAT));
    const stride = Math.ceil((last * SHORTEST_BEAT) / LONGEST_RUN);
    const timer = setTimeout(() => (settings.step.value = Math.min(step + stride, last)), beat);
    return () => clearTimeout(timer);
  }, [isRunning, step]);
  const run = () => {
    if (step === last) rewind();
    setRunning(!isRunning);
  };

  return (
    <div class="row transport">
      <Action label="First step" sign="«" act={goTo(0)} />
      <Action label="Step back" sign="‹" act={goTo(step - 1)} />
      <button class="primary" onClick={run}>
        {isRunning ? "Pause" : "Run"}
      </button>
      <Action label="Step forward" sign="›" act={goTo(step + 1)} />
      <Action label="Last step" sign="»" act={goTo(last)} />
      <input
        type="range"
        aria-label="Step"
        min={0}
        max={last}
        value={step}
        onInput={(event) => (settings.step.value = event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

function Search({ walk, flat }: { walk: Walk; flat: boolean }) {
  const [last, isExercise] = [walk.steps.length - 1, settings.exercise.value];
  const done = Math.min(settings.step.value, last);
  const question = nextQuestion(walk, done);
  const step = isExercise ? Math.min(question - 1, last) : done;
  const [told, root] = [walk.steps[done], walk.nodes[0]];
  const current = ((isExercise && walk.steps[question]) || told)?.node;
  if (!told || !root || !current) return null;

  const [hasWindows, shift] = [settings.algorithm.value === "alpha-beta", shiftOf(flat)];
  const visited = walk.nodes.filter((node) => node.entered <= step).length;
  const cut = walk.nodes.reduce((sum, node) => sum + (node.cut && node.cut.step <= step ? node.pruned.length : 0), 0);
  return (
    <>
      <TreeCanvas
        scene={{ walk, step, current, hasWindows, isExercise, shift }}
        onNode={(node) => isExercise || (settings.step.value = node.left)}
      />
      <section class="card story" aria-label="This step">
        <Picture
          state={{ ...current, legal: [], status: "play", winner: null, turn: null }}
          flat={flat}
          shift={shift}
          role="img"
          aria-label={`The board at ${nameOf(current)}`}
        />
        <div>
          {!isExercise && <Transport step={step} last={last} />}
          {isExercise && done > 0 && <p class="aside">Right. {narrate(told, done, hasWindows)}</p>}
          {isExercise ? (
            <Exercise walk={walk} at={question} onRight={() => (settings.step.value = question)} />
          ) : (
            <p role="status" class="status">
              <b>At {nameOf(current)}.</b> {narrate(told, step, hasWindows)}
            </p>
          )}
          <p class="aside">
            {isExercise
              ? counted(visited, "node")
              : `${visited.toLocaleString("en")} of ${counted(walk.nodes.length, "node")}`}
            {hasWindows && `, ${counted(cut, "move")} cut off`}. Values are for {sideName(root.side)}.{" "}
            <span class="key max">maximises</span> <span class="key min">minimises</span>
          </p>
        </div>
      </section>
    </>
  );
}

export function TreeView({ now }: { now: Shown }) {
  const { algorithm, depth, order } = settings;
  const job = useJob("tree", {
    ...now.game,
    ...evaluation.value,
    algorithm: algorithm.value,
    depth: depth.value,
    order: order.value,
    most: MOST_NODES,
  });
  const walk = useMemo(() => job.result && walkOf(job.result), [job.result]);
  return (
    <>
      <section class="row settings" aria-label="The search">
        <Choice label="Algorithm" setting={algorithm} choices={ALGORITHMS} onChange={rewind} />
        <Whole label="Depth" setting={depth} least={1} most={DEEPEST_TREE} onChange={rewind} />
        {algorithm.value === "alpha-beta" && (
          <Choice label="Move order" setting={order} choices={ORDERS} onChange={rewind} />
        )}
        <EvaluationInUse />
        <Toggle label="Exercise" setting={settings.exercise} onChange={rewind} />
      </section>
      <JobLine job={job}>Searching…</JobLine>
      {walk && <Search walk={walk} flat={now.game.flat} />}
    </>
  );
}
