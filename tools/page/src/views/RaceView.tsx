// The three searches on both backends, and perft, on the game's position.
import * as Plot from "@observablehq/plot";
import type { ComponentChild } from "preact";
import { useMemo } from "preact/hooks";
import { Chart } from "../Chart";
import { JobLine, useJob } from "../engine/job";
import type { Count, News, Trial } from "../engine/protocol";
import type { Shown } from "../game";
import { evaluation } from "../settings";
import { amount, countOf, duration, signed, TICK } from "../words";
import { EvaluationInUse } from "./EvaluationView";

const SEARCHES = ["minmax", "alpha-beta", "ordered"];
const LIMIT_SECONDS = 1;

type Run = Trial & { depth: number };

const deepest = ({ state }: Shown) => Math.min(Math.max(countOf(state.board, "-"), 1), 30);

function plotOf(runs: Run[], figure: "nodes" | "seconds"): Plot.PlotOptions {
  const y = (run: Run) => Math.max(run[figure] ?? 0, figure === "nodes" ? 1 : TICK);
  const line = { x: "depth", y, z: "algorithm", stroke: "algorithm", strokeWidth: 2.5, marker: "dot" } as const;
  const [low, high] = figure === "nodes" ? [1, 1e4] : [TICK, 1];
  return {
    height: 330,
    marginLeft: 62,
    x: {
      label: "depth",
      interval: 1,
      type: "linear",
      tickFormat: "d",
      domain: [1, Math.max(6, ...runs.map((run) => run.depth))],
    },
    y: {
      label: figure === "nodes" ? "nodes" : "time",
      type: "log",
      grid: true,
      domain: [low, Math.max(high, ...runs.map(y))],
      ticks: Array.from({ length: 12 }, (_, power) => low * 10 ** power).filter(
        (tick) => tick <= Math.max(high, ...runs.map(y)) * 1.001,
      ),
      tickFormat: (tick: number) =>
        figure === "nodes" ? amount(tick) : tick < 0.99 ? `${amount(tick * 1000)} ms` : `${amount(tick)} s`,
    },
    color: { domain: SEARCHES, range: SEARCHES.map((name) => `var(--${name})`) },
    marks: [
      Plot.line(
        runs.filter((run) => run.backend === "reference"),
        { ...line, strokeDasharray: "3 5" },
      ),
      Plot.line(
        runs.filter((run) => run.backend === "bitboard"),
        line,
      ),
    ],
  };
}

function Agreement({ verdicts, subject }: { verdicts: (boolean | null)[]; subject: string }) {
  const compared = verdicts.filter((verdict) => verdict !== null);
  if (compared.length === 0) return null;
  return compared.every(Boolean) ? (
    <p role="status" class="agree">
      {subject} agree at all {compared.length} depths that more than one reached.
    </p>
  ) : (
    <p role="alert" class="problem">
      {subject} disagree. An evaluation must always give a position the same value.
    </p>
  );
}

/** The first cell of each row is its heading. */
function Table({ label, columns, rows }: { label: string; columns: string[]; rows: ComponentChild[][] }) {
  if (rows.length === 0) return null;
  return (
    <div class="scrolls" tabindex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([heading, ...cells], row) => (
            <tr key={row}>
              <th scope="row">{heading}</th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Searches({ now }: { now: Shown }) {
  const job = useJob("race", { ...now.game, ...evaluation.value, depth: deepest(now), limit: LIMIT_SECONDS }, true);
  const runs = useMemo(
    () =>
      job.news.flatMap(({ depth, rows }) => rows.filter((row) => row.nodes !== null).map((row) => ({ ...row, depth }))),
    [job.news],
  );
  const plots = useMemo(() => [plotOf(runs, "nodes"), plotOf(runs, "seconds")] as const, [runs]);
  const furthest = new Map(
    runs.map((run) => [`${run.algorithm} on ${run.backend === "bitboard" ? "bitboards" : "the reference"}`, run]),
  );
  return (
    <section class="card" aria-labelledby="searches">
      <h2 id="searches">The searches</h2>
      <p>
        Each goes deeper until it would take over a second. Pruning changes the slope; bitboards only shift the line.
      </p>
      <div class="row settings">
        <JobLine job={job} start="Start the race">
          Depth {job.news.length + 1}…
        </JobLine>
        <EvaluationInUse />
      </div>
      <p class="legend">
        {SEARCHES.map((name) => (
          <span key={name} style={{ "--colour": `var(--${name})` }}>
            {name}
          </span>
        ))}
        <span>bitboards</span> <span class="dashed">the plain reference</span>
      </p>
      <div class="pair wide">
        <Chart label="Nodes against depth. The table below has the last of each line." options={plots[0]} />
        <Chart label="Time against depth" options={plots[1]} />
      </div>
      <Table
        label="The deepest search of each"
        columns={["search", "depth", "value", "move", "nodes", "time"]}
        rows={[...furthest].map(([name, run]) => [
          name,
          run.depth,
          signed(run.value ?? 0),
          run.best_move,
          run.nodes?.toLocaleString("en"),
          duration(run.seconds ?? 0),
        ])}
      />
      <Agreement verdicts={job.news.map((news) => news.agree)} subject="The searches' values and moves" />
    </section>
  );
}

/** A time of a few ticks of the clock says little. */
const rateOf = (count: Count | null) =>
  count && count.seconds >= 10 * TICK ? `${amount(count.leaves / count.seconds)}/s` : "";

function Perft({ now }: { now: Shown }) {
  const job = useJob("perft", { ...now.game, depth: deepest(now) }, true);
  const agrees = ({ bitboard, reference }: News<"perft">) => reference && reference.leaves === bitboard.leaves;
  return (
    <section class="card" aria-labelledby="perft">
      <h2 id="perft">Perft</h2>
      <p>It counts the leaves of the whole tree, which tests the rules and measures their speed.</p>
      <JobLine job={job} start="Count">
        Depth {job.news.length + 1}…
      </JobLine>
      <Table
        label="Perft"
        columns={["depth", "leaves", "time", "bitboards", "reference", "same count"]}
        rows={job.news.map((row) => [
          row.depth,
          row.bitboard.leaves.toLocaleString("en"),
          duration(row.bitboard.seconds),
          rateOf(row.bitboard),
          rateOf(row.reference),
          row.reference && (agrees(row) ? "yes" : "NO"),
        ])}
      />
      <Agreement verdicts={job.news.map(agrees)} subject="The two backends" />
    </section>
  );
}

export function RaceView({ now }: { now: Shown }) {
  return (
    <>
      <Searches now={now} />
      <Perft now={now} />
    </>
  );
}
