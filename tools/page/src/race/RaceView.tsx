// The three searches on both backends, and perft, on the game's position.
import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Chart } from "../Chart";
import { Choice, Whole } from "../controls";
import { Job, JobLine, launch } from "../engine/job";
import type { Count, News, Trial } from "../engine/protocol";
import { describeEvaluation, evaluation } from "../evaluation";
import type { Shown } from "../game";
import { ORDERS, settings } from "../settings";
import { EvaluationInUse } from "../views/EvaluationView";
import { amount, duration, positionName, signed, times } from "../words";
import { plotOf, SEARCHES } from "./plot";
import { Agreement, Table } from "./Table";

const race = signal<Job<"race">>();
const perft = signal<Job<"perft">>();

/** A figure of one search, or null if that was skipped. */
const figureOf = (rows: Trial[], figure: "nodes" | "seconds", algorithm: string, backend = "bitboard") =>
  rows.find((row) => row.algorithm === algorithm && row.backend === backend)?.[figure] ?? null;

const distinct = (texts: (string | null)[]) => [...new Set(texts)].join(" / ");
const gain = (slow: number | null, fast: number | null) => (slow && fast ? times(slow / fast) : "");
const orSkipped = (figure: number | null, format: (figure: number) => string) =>
  figure === null ? "skipped" : format(figure);

function nodesRow({ depth, rows }: News<"race">) {
  const ran = rows.filter((row) => row.nodes !== null);
  return [
    depth,
    distinct(ran.map((row) => signed(row.value ?? 0))),
    distinct(ran.map((row) => row.best_move)),
    ...SEARCHES.map((name) => orSkipped(figureOf(rows, "nodes", name), (nodes) => nodes.toLocaleString("en"))),
    gain(figureOf(rows, "nodes", "minmax"), figureOf(rows, "nodes", "alpha-beta")),
  ];
}

function timeRow({ depth, rows }: News<"race">) {
  const seconds = (name: string, backend?: string) => figureOf(rows, "seconds", name, backend);
  return [
    depth,
    ...SEARCHES.map((name) => orSkipped(seconds(name), duration)),
    gain(seconds("alpha-beta", "reference"), seconds("alpha-beta")),
    ...["minmax", "alpha-beta"].map((name) => orSkipped(seconds(name, "reference"), duration)),
  ];
}

function RaceResults({ job }: { job: Job<"race"> }) {
  const [news, { from, to, order, limit }] = [job.news.value, job.request];
  const [nodes, time] = useMemo(() => {
    const runs = news.flatMap(({ depth, rows }) => rows.map((row) => ({ ...row, depth })));
    return [plotOf(runs, "nodes", [from, to]), plotOf(runs, "seconds", [from, to])];
  }, [news]);
  return (
    <div class="results">
      <p>
        On <b>{positionName(job.request)}</b>, with {describeEvaluation(job.request)}. Alpha-beta's order:{" "}
        {ORDERS[order as keyof typeof ORDERS].toLowerCase()}.
      </p>
      <p class="legend">
        {SEARCHES.map((name) => (
          <span key={name} style={{ "--colour": `var(--${name})` }}>
            {name}
          </span>
        ))}
        <span>bitboards</span> <span class="dashed">the plain reference</span>
      </p>
      <div class="pair wide">
        <div>
          <Chart label="Nodes against depth, as in the table below" options={nodes} />
          <Table
            label="Nodes"
            columns={["depth", "value", "move", ...SEARCHES, "gain of pruning"]}
            rows={news.map(nodesRow)}
          />
        </div>
        <div>
          <Chart label="Time against depth, as in the table below" options={time} />
          <Table
            label="Time"
            columns={["depth", ...SEARCHES, "gain of bitboards", "reference minmax", "reference alpha-beta"]}
            rows={news.map(timeRow)}
          />
        </div>
      </div>
      <Agreement
        verdicts={news.map((each) => each.agree)}
        subject="The searches"
        advice="An evaluation must always give a position the same value."
      />
      <p class="aside">
        The gain of pruning is minmax's nodes divided by alpha-beta's. The gain of bitboards is alpha-beta's time on the
        reference divided by its time on bitboards. A search is skipped if it would take over {limit} s.
        {order !== "list" &&
          " Judge an order by its nodes, since only the list order lets the bitboards make several children at once."}
      </p>
    </div>
  );
}

function Searches({ now }: { now: Shown }) {
  const [job, { raceFrom: from, raceTo: to, raceOrder: order, raceLimit: limit }] = [race.value, settings];
  const chosen = { from: from.value, to: to.value, order: order.value, limit: limit.value };
  const act = () => launch(race, new Job("race", { ...now.game, ...evaluation.value, ...chosen }));
  return (
    <section class="card" aria-labelledby="searches">
      <h2 id="searches">The searches</h2>
      <p>They search {positionName(now.game)} to the same depths, and must find the same value at each.</p>
      <div class="row settings">
        <Whole label="First depth" setting={from} />
        <Whole label="Last depth" setting={to} />
        <Whole label="Seconds a search" setting={limit} />
        <Choice label="Alpha-beta's order" setting={order} choices={ORDERS} />
        <EvaluationInUse />
      </div>
      <JobLine job={job} start={{ label: "Start the race", act }}>
        Depth {job && job.request.from + job.news.value.length}…
      </JobLine>
      {job && !job.error.value && <RaceResults job={job} />}
    </section>
  );
}

const rateOf = (count: Count | null) => (count ? amount(count.leaves / count.seconds) : "skipped");
const agrees = ({ bitboard, reference }: News<"perft">) => reference && reference.leaves === bitboard.leaves;

function Perft({ now }: { now: Shown }) {
  const [job, depth] = [perft.value, settings.perftDepth];
  const act = () => launch(perft, new Job("perft", { ...now.game, depth: depth.value }));
  return (
    <section class="card" aria-labelledby="perft">
      <h2 id="perft">Perft</h2>
      <p>It counts the leaves of the whole tree, which tests the rules and measures their speed.</p>
      <div class="row settings">
        <Whole label="Perft depth" setting={depth} />
        <JobLine job={job} start={{ label: "Count", act }}>
          Depth {job && job.news.value.length + 1}…
        </JobLine>
      </div>
      {job && (
        <div class="results">
          <p>
            On <b>{positionName(job.request)}</b>. The reference is skipped once it would take seconds.
          </p>
          <Table
            label="Leaves"
            columns={["depth", "leaves", "time on bitboards", "bitboards, leaves/s", "reference, leaves/s"]}
            rows={job.news.value.map((row) => [
              row.depth,
              distinct([row.bitboard, row.reference ?? row.bitboard].map((count) => count.leaves.toLocaleString("en"))),
              duration(row.bitboard.seconds),
              rateOf(row.bitboard),
              rateOf(row.reference),
            ])}
          />
          <Agreement verdicts={job.news.value.map(agrees)} subject="The two backends" />
        </div>
      )}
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
