// The value of the game from move to move, and where it was thrown away.
import * as Plot from "@observablehq/plot";
import { useMemo } from "preact/hooks";
import { Chart } from "../Chart";
import { JobLine, useJob } from "../engine/job";
import type { JudgedMove } from "../engine/protocol";
import { goToPly, type Shown } from "../game";
import { sideName } from "../words";

const MOST_LISTED = 6;

interface Point extends JudgedMove {
  ply: number;
  /** For Black, after the move. */
  after: number;
}

function graphOf(points: Point[], ply: number): Plot.PlotOptions {
  const place = { x: (point: Point) => point.ply + 1, y: "after" };
  return {
    height: 200,
    x: { label: "ply", tickFormat: "d", domain: [0, points.length] },
    y: { label: "value for Black", grid: true },
    r: { range: [0, 7] },
    marks: [
      Plot.ruleY([0]),
      Plot.ruleX([ply], { stroke: "var(--accent)", strokeWidth: 2 }),
      Plot.line(
        points.filter((point) => !point.exact),
        { ...place, strokeDasharray: "4 3" },
      ),
      Plot.line(
        points.filter((point) => point.exact),
        { ...place, strokeWidth: 2.5 },
      ),
      Plot.dot(
        points.filter((point) => point.mistake),
        { ...place, r: "loss", fill: "var(--cut)" },
      ),
    ],
  };
}

export function GameGraph({ now }: { now: Shown }) {
  const job = useJob("annotate", now.whole.moves ? now.whole : null, true);
  const points = useMemo(
    () =>
      job.result?.map((move, ply) => ({
        ...move,
        ply,
        after: (move.side === "X" ? 1 : -1) * (move.value - move.loss),
      })),
    [job.result],
  );
  const options = useMemo(() => points && graphOf(points, now.ply), [points, now.ply]);
  const mistakes = (points ?? [])
    .filter((point) => point.mistake)
    .sort((a, b) => b.loss - a.loss)
    .slice(0, MOST_LISTED)
    .sort((a, b) => a.ply - b.ply);

  return (
    <details class="card">
      <summary>Graph of the game</summary>
      {now.whole.moves ? (
        <JobLine job={job} start="Find the mistakes" share={job.news.at(-1)}>
          From the last move back…
        </JobLine>
      ) : (
        <p class="aside">No move has been played yet.</p>
      )}
      {options && (
        <>
          <Chart label="The value for Black after each move. The worst mistakes are listed below." options={options} />
          <p class="aside">Solid: the final score, proved. Dashed: a search's estimate. Red: a move that lost value.</p>
          <ul class="mistakes">
            {mistakes.map(({ ply, side, move, best, loss, exact }) => (
              <li key={ply}>
                <button class="link" onClick={() => goToPly(ply)}>
                  {ply + 1}. {sideName(side)} {move}
                </button>
                {exact ? ` lost ${loss} discs` : ` lost about ${Number(loss.toFixed(1))}`}; {best} was better.
              </li>
            ))}
          </ul>
        </>
      )}
    </details>
  );
}
