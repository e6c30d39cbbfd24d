#!/usr/bin/python3
"""Draws the benchmarks: searches.png (nodes and time against depth) and sizes.png (perft speed against board size).

    tools/bench --benchmark_filter='depth:|^perft' --benchmark_out=build/bench.json
    bench/plot.py build/bench.json docs
"""
import argparse
import json
import re
import statistics
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from matplotlib.axes import Axes
from matplotlib.figure import Figure

NAME = re.compile(r"([\w-]+)/(\w+)/(\w+)/size:(\d+)(?:/depth:(\d+))?")
SEARCH_COLOURS = {"minmax": "#d55e00", "alpha-beta": "#0072b2", "ordered": "#009e73"}
PATH_COLOURS = {"avx512": "#cc79a7", "avx2": "#0072b2", "portable": "#e69f00", "reference": "#555555"}


@dataclass(frozen=True)
class Run:
    work: str
    path: str
    position: str
    size: int
    depth: int  # 0 where the benchmark chose it
    nodes: float
    rate: float


def read_runs(file: Path) -> list[Run]:
    runs = []
    for entry in json.loads(file.read_text())["benchmarks"]:
        if (name := NAME.fullmatch(entry["name"])) and entry["run_type"] == "iteration":
            runs.append(Run(name[1], name[2], name[3], int(name[4]), int(name[5] or 0), entry["nodes"], entry["rate"]))
    return runs


def draw_line(axes: Axes, runs: list[Run], point: Callable[[Run], tuple[int, float]], **style: object) -> None:
    """Repeated runs give their median."""
    values = defaultdict(list)
    for x, y in map(point, runs):
        values[x].append(y)
    if values:
        xs = sorted(values)
        axes.plot(xs, [statistics.median(values[x]) for x in xs], marker="o", markersize=3, **style)


def finish(axes: Axes, title: str, x_label: str, y_label: str) -> None:
    axes.set(title=title, xlabel=x_label, ylabel=y_label, yscale="log")
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)


def draw_searches(runs: list[Run]) -> Figure:
    figure = Figure(figsize=(10, 4), layout="constrained")
    nodes, seconds = figure.subplots(1, 2)
    best = next(path for path in PATH_COLOURS if any(run.path == path for run in runs))
    for path in dict.fromkeys([best, "reference"]):
        for work, colour in SEARCH_COLOURS.items():
            line = [run for run in runs if (run.work, run.path) == (work, path)]
            if path == best:
                draw_line(nodes, line, lambda run: (run.depth, run.nodes), color=colour, label=work)
            draw_line(seconds, line, lambda run: (run.depth, run.nodes / run.rate), color=colour,
                      label=f"{work}, {path}", linestyle="-" if path == best else ":")
    finish(nodes, "What pruning gains, from the 8×8 start", "depth", "nodes")
    finish(seconds, "What bitboards gain on top", "depth", "seconds")
    for axes in (nodes, seconds):
        axes.xaxis.get_major_locator().set_params(integer=True)
        axes.legend(frameon=False, loc="lower right")
    return figure


def draw_sizes(runs: list[Run]) -> Figure:
    figure = Figure(figsize=(10, 4), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, position, title in zip(panels, ("start", "half"), ("Perft from the start", "Perft, half full")):
        for path, colour in PATH_COLOURS.items():
            line = [run for run in runs if (run.position, run.path) == (position, path)]
            draw_line(axes, line, lambda run: (run.size, run.rate), color=colour, label=path)
        finish(axes, title, "board size", "leaves a second, one thread")
        axes.set_xscale("log")
        ticks = [5, 6, 8, 12, 16, 24, 32, 48, 64]
        axes.set_xticks(ticks, [str(tick) for tick in ticks])
        axes.set_xticks([], minor=True)
    panels[1].legend(frameon=False, loc="lower left", ncols=2)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path, help="the JSON that --benchmark_out wrote")
    parser.add_argument("folder", type=Path, help="where the pictures go")
    arguments = parser.parse_args()
    try:
        runs = read_runs(arguments.results)
    except (OSError, ValueError, KeyError, TypeError) as error:
        sys.exit(f"plot: cannot read {arguments.results} as benchmark results: {error}")

    pictures = [("searches.png", draw_searches, [run for run in runs if run.depth]),
                ("sizes.png", draw_sizes, [run for run in runs if run.work == "perft"])]
    if not any(chosen for _, _, chosen in pictures):
        sys.exit(f"plot: {arguments.results} has no perft and no search by depth")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name, draw, chosen in pictures:
        if chosen:
            draw(chosen).savefig(arguments.folder / name, dpi=110)
            print(arguments.folder / name)


if __name__ == "__main__":
    main()
