#!/usr/bin/python3
"""Plots what `othorro compare --depths` printed as JSON or CSV: nodes and time against depth.

    othorro compare --depths 1-12 --json | othorro-plot searches.png

Several runs on one position may be plotted together. They may differ in --order, --eval and --isa.
"""
import argparse
import csv
import json
import statistics
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator
except ImportError:
    sys.exit(f"plot: {sys.executable} has no matplotlib; on Debian: apt-get install python3-matplotlib")

# Okabe and Ito's colours, which the colour-blind can tell apart. The legend follows this order.
COLOURS = {"minmax": "#d55e00", "alpha-beta, worst-first": "#e69f00", "alpha-beta, reverse": "#56b4e9",
           "alpha-beta": "#0072b2", "ordered-no-table": "#999999", "ordered": "#009e73",
           "alpha-beta, best-first": "#cc79a7"}
DASHES = ["-", "--", "-.", (0, (6, 2, 1, 2, 1, 2))]


@dataclass(frozen=True)
class Point:
    search: str  # a key of COLOURS
    evaluation: str
    path: str  # "reference", or an instruction set
    board: str
    position: int
    depth: int
    nodes: int
    seconds: float


def read_rows(text: str) -> list[dict[str, Any]]:
    """Each search with the fields of its comparison, as in a line of the CSV."""
    lines = [line for line in text.removeprefix("\ufeff").splitlines() if line.strip()]
    if not lines or not lines[0].startswith("{"):
        return list(csv.DictReader(lines[:1] + [line for line in lines if line != lines[0]]))
    comparisons = [json.loads(line) for line in lines]
    return [{**each, **row} for each in comparisons for row in [*each["rows"], each["without_table"]] if row]


def printable(field: object) -> str:
    """A picture cannot hold a control character."""
    return "".join(character if character.isprintable() else "?" for character in str(field))


def read_point(row: dict[str, Any]) -> Point:
    search = row["algorithm"]
    if search == "alpha-beta" and row["order"] != "list":
        search += f", {row['order']}"
    if search not in COLOURS:
        raise ValueError(f"there is no search '{search}'")
    path = "reference" if row["backend"] == "reference" else row["isa"]
    board = f"{row['size']}×{row['size']} {'flat board' if row['topology'] == 'flat' else 'torus'}"
    return Point(search, printable(row["evaluation"]), printable(path), printable(board), int(row["position"]),
                 int(row["depth"]), int(row["nodes"]), float(row["seconds"]))


def read_points(files: list[Path]) -> list[Point]:
    points = []
    for file in files or [Path("/dev/stdin")]:
        try:
            rows = read_rows(file.read_text(encoding="utf-8"))
            points += [read_point(row) for row in rows if row["nodes"]]
        except KeyError as error:
            sys.exit(f"plot: {file} lacks the field {error}: is it from othorro compare --json or --csv?")
        except (OSError, ValueError, TypeError, csv.Error) as error:
            sys.exit(f"plot: cannot read {file}: {error}")
    return points


def draw_panel(axes: Axes, points: list[Point], height: Callable[[Point], float], by_path: bool) -> None:
    """A line for each search and evaluation, and perhaps each path. Repeated runs give their median."""
    several_evaluations = len({point.evaluation for point in points}) > 1
    lines: dict[tuple[str, str, str], dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for point in sorted(points, key=lambda each: (each.path == "reference", list(COLOURS).index(each.search))):
        key = (point.search, point.evaluation if several_evaluations else "", point.path if by_path else "")
        lines[key][point.depth].append(height(point))

    variants = list(dict.fromkeys(key[1:] for key in lines if key[2] != "reference"))
    for key, heights in lines.items():
        depths = sorted(heights)
        dashes = ":" if key[2] == "reference" else DASHES[variants.index(key[1:]) % len(DASHES)]
        axes.plot(depths, [statistics.median(heights[depth]) for depth in depths], marker="o", markersize=3,
                  color=COLOURS[key[0]], linestyle=dashes, label=", ".join(filter(None, key)))
    axes.set(xlabel="depth", yscale="log")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    for text in [axes.title, *axes.legend(frameon=False, fontsize="small").get_texts()]:
        text.set_parse_math(False)  # They quote the input, where a $ is no formula. The ticks' powers of ten are.


def draw(points: list[Point], nodes_only: bool) -> Figure:
    figure = Figure(figsize=(7, 4.2) if nodes_only else (11, 4.2), layout="constrained")
    nodes = figure.add_subplot(1, 1 if nodes_only else 2, 1)
    draw_panel(nodes, points, lambda point: point.nodes, by_path=False)
    nodes.set(title=f"What pruning gains, on the {points[0].board}", ylabel="nodes")
    if not nodes_only:
        seconds = figure.add_subplot(1, 2, 2)
        draw_panel(seconds, points, lambda point: point.seconds, by_path=True)
        seconds.set(title="What bitboards gain on top", ylabel="seconds")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path, nargs="*", help="saved output of compare (default: standard input)")
    parser.add_argument("picture", type=Path, help="the file to write: .png, .svg or .pdf")
    parser.add_argument("--nodes", action="store_true", help="leave out the times, so that the picture repeats")
    arguments = parser.parse_intermixed_args()
    if arguments.picture.suffix.lower() not in (".png", ".svg", ".pdf"):
        parser.error(f"the picture comes last and ends in .png, .svg or .pdf, unlike '{arguments.picture}'")

    points = read_points(arguments.results)
    if not points:
        sys.exit("plot: no search ran, so there is nothing to plot")
    if len({(point.board, point.position) for point in points}) > 1:
        sys.exit("plot: the results are of several positions; plot one at a time")
    try:
        draw(points, arguments.nodes).savefig(arguments.picture, dpi=110)
    except OSError as error:
        sys.exit(f"plot: cannot write {arguments.picture}: {error.strerror}")


if __name__ == "__main__":
    main()
