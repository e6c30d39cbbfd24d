// Nodes or time against depth, on a logarithmic scale.
import * as Plot from "@observablehq/plot";
import type { Trial } from "../engine/protocol";
import { amount, duration } from "../words";

export const SEARCHES = ["minmax", "alpha-beta", "ordered"];

const HEIGHT = 300;
/** The share of the plot's height that a label needs. */
const LABEL_SHARE = 1 / 15;

export type Run = Trial & { depth: number };

/** Each line ends in its figure, and a pointer finds the others. The backends have the same nodes. */
export function plotOf(runs: Run[], figure: "nodes" | "seconds", [from, to]: [number, number]): Plot.PlotOptions {
  const format = figure === "nodes" ? amount : duration;
  const points = runs.flatMap((run) => {
    const y = run[figure];
    return y && (figure === "seconds" || run.backend === "bitboard") ? { ...run, y } : [];
  });
  const powers = points.map((point) => Math.log10(point.y));
  const least = Math.floor(Math.min(figure === "nodes" ? 0 : -3, ...powers));
  const most = Math.ceil(Math.max(least + 3, ...powers));

  // From the top down, a label gives way to the one above it at the same depth.
  const ends = [
    ...new Map(points.map((point) => [point.backend + point.algorithm, { ...point, place: point.y }])).values(),
  ];
  ends.sort((a, b) => a.depth - b.depth || b.y - a.y);
  ends.forEach((end, index) => {
    const above = ends[index - 1];
    if (above?.depth === end.depth) end.place = Math.min(end.y, above.place / 10 ** ((most - least) * LABEL_SHARE));
  });

  const line = { x: "depth", y: "y", z: "algorithm", stroke: "algorithm", strokeWidth: 2.5 };
  const on = (backend: Run["backend"]) => points.filter((point) => point.backend === backend);
  const title = (point: (typeof points)[number]) =>
    `${point.algorithm}, ${point.backend}, depth ${point.depth}: ${format(point.y)}`;
  return {
    height: HEIGHT,
    marginLeft: 58,
    marginRight: 62,
    x: { label: "depth", interval: 1, type: "linear", tickFormat: "d", domain: [from, to], inset: 8 },
    y: {
      label: figure === "nodes" ? "nodes" : "time",
      type: "log",
      grid: true,
      domain: [10 ** least, 10 ** most],
      ticks: Array.from({ length: most - least + 1 }, (_, power) => 10 ** (least + power)),
      tickFormat: format,
    },
    color: { domain: SEARCHES, range: SEARCHES.map((name) => `var(--${name})`) },
    marks: [
      Plot.line(on("reference"), { ...line, strokeDasharray: "3 5" }),
      Plot.line(on("bitboard"), line),
      Plot.dot(points, { x: "depth", y: "y", fill: "algorithm", title, tip: { fill: "var(--card)" } }),
      Plot.text(ends, {
        x: "depth",
        y: "place",
        text: (end) => format(end.y),
        fill: "algorithm",
        textAnchor: "start",
        dx: 8,
      }),
    ],
  };
}
