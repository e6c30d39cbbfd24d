// The value of the game from move to move, and where it was thrown away.
import * as Plot from "@observablehq/plot";
import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { revealBoard } from "../board/Board";
import { Chart } from "../Chart";
import { Job, JobLine, launch } from "../engine/job";
import type { JudgedMove } from "../engine/protocol";
import { backToGame, forkOf, type Shown } from "../game";
import { counted, pliesOf, sideName } from "../words";

const MOST_LISTED = 6;

const annotation = signal<Job<"annotate">>();

function graphOf(moves: JudgedMove[], plies: number, ply: number): Plot.PlotOptions {
  const place = {
    x: (move: JudgedMove) => move.ply + 1,
    y: ({ side, value, loss }: JudgedMove) => (side === "X" ? 1 : -1) * (value - loss),
  };
  return {
    height: 200,
    x: { label: "ply", tickFormat: "d", domain: [0, plies] },
    y: { label: "Black's lead at the end, in discs", grid: true },
    r: { range: [0, 7] },
    marks: [
      Plot.ruleY([0]),
      Plot.ruleX([ply], { stroke: "var(--accent)", strokeWidth: 2 }),
      Plot.line(
        moves.filter((move) => !move.exact),
        { ...place, strokeDasharray: "4 3" },
      ),
      Plot.line(
        moves.filter((move) => move.exact),
        { ...place, strokeWidth: 2.5 },
      ),
      Plot.dot(
        moves.filter((move) => move.mistake),
        { ...place, r: "loss", fill: "var(--cut)" },
      ),
    ],
  };
}

function Findings({ now, moves }: { now: Shown; moves: JudgedMove[] }) {
  const [plies, marked] = [pliesOf(now.main.moves).length, Math.min(now.ply, forkOf(now))];
  const options = useMemo(() => graphOf(moves, plies, marked), [moves, marked]);
  const mistakes = moves
    .filter((move) => move.mistake)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, MOST_LISTED)
    .sort((a, b) => a.ply - b.ply);
  const show = (ply: number) => {
    backToGame(now, ply);
    revealBoard();
  };
  if (moves.length === 0)
    return <p>This board has no learned evaluation, and no move of the game is near enough to the end to be solved.</p>;
  return (
    <>
      <Chart label="The value for Black after each move. The worst mistakes are listed below." options={options} />
      <p class="aside">
        Solid: the final score, proved.{" "}
        {moves.length < plies
          ? "This board has no learned evaluation, so the other moves are not judged."
          : "Dashed: the learned evaluation's forecast."}{" "}
        {mistakes.length > 0 ? "Red: a mistake." : "No mistake was found."}
      </p>
      <ul class="mistakes">
        {mistakes.map(({ ply, side, move, best, loss, exact }) => (
          <li key={ply}>
            <button class="link" onClick={() => show(ply)}>
              {ply + 1}. {sideName(side)} {move}
            </button>{" "}
            {exact ? "lost" : "seems to lose about"} {counted(Math.round(loss), "disc")}; {best} was better.
          </li>
        ))}
      </ul>
    </>
  );
}

export function GameGraph({ now }: { now: Shown }) {
  const job = annotation.value?.isFor(now.main) ? annotation.value : undefined;
  const start = { label: "Find the mistakes", act: () => launch(annotation, new Job("annotate", now.main)) };
  return (
    <details class="card">
      <summary>Graph of the game</summary>
      {now.main.moves ? (
        <JobLine job={job} start={start} share={job?.news.value.at(-1)}>
          From the last move back…
        </JobLine>
      ) : (
        <p class="aside">No move has been played yet.</p>
      )}
      {job && <div class="results">{job.result.value && <Findings now={now} moves={job.result.value} />}</div>}
    </details>
  );
}
