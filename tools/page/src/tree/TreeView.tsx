// Minmax or alpha-beta on the game's position, a step at a time.
import { batch } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { shiftOf } from "../board/Board";
import { type Labels, Picture } from "../board/Picture";
import { Action, Choice, Toggle, Whole } from "../controls";
import { JobLine, useJob } from "../engine/job";
import { evaluation } from "../evaluation";
import { isUpToDate, type Shown } from "../game";
import { ALGORITHMS, isPerson, ORDERS, settings } from "../settings";
import { EvaluationInUse } from "../views/EvaluationView";
import { counted, fingerprint, positionName, sideName, sizeOf, squareNamed } from "../words";
import { Exercise, nextQuestion } from "./Exercise";
import { nameOf, narrate } from "./narration";
import { cutAt, layOut, type Node, searchedAt, type Walk, walkOf } from "./steps";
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
    if (step === last) settings.step.value = 0;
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

/** The move that led to the node is marked, and so are the moves that it has searched and cut off. */
function NodeBoard({ node, step, flat }: { node: Node; step: number; flat: boolean }) {
  const squaresOf = (moves: (string | null)[]) =>
    moves.flatMap((move) => (move === null || move === "pass" ? [] : squareNamed(move, sizeOf(node.board))));
  const cut = cutAt(node, step).length > 0 ? node.pruned : [];
  const legal = squaresOf([...searchedAt(node, step).map((child) => child.move), ...cut]);
  const turn = { name: node.move ?? "", square: squaresOf([node.move])[0] ?? null, flips: [], rings: [] };
  const labels: Labels = new Map(squaresOf(cut).map((square) => [square, { text: "×", tone: "cut" }]));
  return (
    <Picture
      state={{ ...node, legal, status: "play", winner: null, turn }}
      flat={flat}
      shift={shiftOf(flat)}
      labels={labels}
      role="img"
      aria-label={`The board at ${nameOf(node)}${cut.length > 0 ? `, where ${cut.join(", ")} are cut off` : ""}`}
    />
  );
}

function Search({ walk, now }: { walk: Walk; now: Shown }) {
  const [last, isExercise, { flat }] = [walk.steps.length - 1, settings.exercise.value, now.game];
  const done = Math.min(settings.step.value, last);
  const question = nextQuestion(walk, done);
  const step = isExercise ? Math.min(question - 1, last) : done;
  const isAsking = isExercise && question <= last;
  const nodes = useMemo(() => layOut(walk, isAsking ? step : undefined), [walk, isAsking && step]);
  const told = walk.steps[done];
  const current = (isAsking ? walk.steps[question] : told)?.node;
  if (!told || !current) return null;

  const hasWindows = settings.algorithm.value === "alpha-beta";
  const story = narrate(told, done, hasWindows);
  const visited = walk.nodes.filter((node) => node.entered <= step).length;
  const cut = walk.nodes.reduce((sum, node) => sum + cutAt(node, step).length * node.pruned.length, 0);
  return (
    <div class="search">
      <TreeCanvas
        scene={{ walk, nodes, step, current, hasWindows, isExercise: isAsking, shift: shiftOf(flat) }}
        onNode={(node) => isExercise || (settings.step.value = node.left)}
      />
      <section class="card story" aria-label="This step">
        {isExercise ? (
          <Exercise walk={walk} at={question} lesson={done > 0 ? story : undefined} />
        ) : (
          <div>
            <Transport step={step} last={last} />
            <p role="status" class="status">
              <b>At {nameOf(current)}.</b> {story}
            </p>
          </div>
        )}
      </section>
      <section class="card node" aria-label="This node">
        <NodeBoard node={current} step={step} flat={flat} />
        <p class="aside">
          {isExercise
            ? counted(visited, "node")
            : `${visited.toLocaleString("en")} of ${counted(walk.nodes.length, "node")}`}
          {hasWindows && `, ${counted(cut, "move")} cut off`}. The root is {positionName(now.game)}. Values are for{" "}
          {sideName(now.state.side)}. Yellow marks the last move, a dot a searched one
          {hasWindows && ", and × one that is cut off"}. <span class="key max">maximises</span>{" "}
          <span class="key min">minimises</span>
        </p>
      </section>
    </div>
  );
}

/** By the fingerprint of each tree that has been left: the step looked at, the exercise's step, and its mistakes. */
const progressByTree = new Map<string, [number, number, number]>();

/** Steps and mistakes count for one tree. Another starts afresh, or where it was left. */
function useProgressOf(tree: unknown[]) {
  const [mark, marked, isShown] = [fingerprint(JSON.stringify(tree)), settings.tree.value, isUpToDate.value];
  useLayoutEffect(() => {
    if (!isShown || mark === marked) return;
    const { step, parked, mistakes, exercise } = settings;
    const [looked, answered] = exercise.value ? [parked, step] : [step, parked];
    batch(() => {
      settings.tree.value = mark;
      if (!marked) return; // A link may give a step and no tree.
      progressByTree.set(marked, [looked.value, answered.value, mistakes.value]);
      [looked.value, answered.value, mistakes.value] = progressByTree.get(mark) ?? [0, 0, 0];
    });
  }, [mark, marked, isShown]);
}

export function TreeView({ now }: { now: Shown }) {
  const { algorithm, depth, order, step, parked } = settings;
  const search = { algorithm: algorithm.value, depth: depth.value, order: order.value };
  const { weights, code } = evaluation.value;
  useProgressOf([now.state.board, now.state.side, now.game.flat, ...Object.values(search), code ?? weights]);
  const job = useJob("tree", { ...now.game, ...evaluation.value, ...search, most: MOST_NODES });
  const root = job?.result.value;
  const walk = useMemo(() => root && walkOf(root), [root]);
  useEffect(() => void (walk && isUpToDate.value && step.keepWithin(walk.steps.length - 1)), [walk]);
  // Or a look at the game would let the engine move, and change the tree.
  useEffect(() => void (isPerson(now.state.side) || (settings.paused.value = true)), [now.state]);
  const swapSteps = () => ([step.value, parked.value] = [parked.value, step.value]);
  return (
    <>
      <section class="row settings" aria-label="The search">
        <Choice label="Algorithm" setting={algorithm} choices={ALGORITHMS} />
        <Whole label="Depth" setting={depth} />
        {algorithm.value === "alpha-beta" && <Choice label="Move order" setting={order} choices={ORDERS} />}
        <EvaluationInUse />
        <Toggle label="Exercise" setting={settings.exercise} onChange={swapSteps} />
      </section>
      <JobLine job={job}>Searching…</JobLine>
      {walk && <Search walk={walk} now={now} />}
    </>
  );
}
