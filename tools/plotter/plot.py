#!/usr/bin/python3
"""Plots what othorro printed as JSON or CSV.

    othorro compare --depths 1-12 --json | othorro-plot searches.png        nodes and time against depth
    othorro compare 5 --file set.txt --csv | othorro-plot set.png           the same for a set, or against size
    othorro perft 9 --sizes 4-16 --isa all --csv | othorro-plot sizes.png   speed against size
    othorro bench --baseline before.json --json | othorro-plot change.png   what got faster

Runs of one kind may be plotted together. The perft rows that tools/bench saves are plotted as a sweep of sizes.
"""
import argparse
import csv
import json
import re
import statistics
import sys
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Callable, TypeVar

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, NullLocator
except ImportError:
    sys.exit(f"plot: {sys.executable} has no matplotlib; on Debian: apt-get install python3-matplotlib")

# Most are Okabe and Ito's colours, which the colour-blind can tell apart. The legend follows this order.
COLOURS = {"minmax": "#d55e00", "alpha-beta, worst-first": "#e69f00", "alpha-beta, random": "#8c564b",
           "alpha-beta, reverse": "#56b4e9", "alpha-beta": "#0072b2", "alpha-beta, killer": "#bcb000",
           "alpha-beta, history": "#7b3294", "alpha-beta, evaluation": "#17becf", "ordered-no-table": "#999999",
           "ordered": "#009e73", "alpha-beta, best-first": "#cc79a7", "minimal tree": "#000000"}
PATH_COLOURS = {"avx512": "#cc79a7", "avx2": "#0072b2", "portable": "#e69f00", "reference": "#555555"}
DASHES = ["-", "--", "-.", (0, (6, 2, 1, 2, 1, 2))]

Row = dict[str, Any]
Item = TypeVar("Item")


def read_rows(text: str) -> list[Row]:
    """From CSV, from a line of JSON for each row, or from one indented object."""
    lines = [line for line in text.removeprefix("\ufeff").splitlines() if line.strip()]
    if not lines or not lines[0].startswith("{"):
        return list(csv.DictReader(lines[:1] + [line for line in lines if line != lines[0]]))
    return [json.loads(line) for line in (lines if lines[0].rstrip().endswith("}") else ["".join(lines)])]


def grouped(items: list[Item], key: Callable[[Item], Any]) -> dict[Any, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def tidy(axes: Axes) -> None:
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    legend = axes.get_legend()
    for text in [axes.title, *(legend.get_texts() if legend else [])]:
        text.set_parse_math(False)  # They quote the input, where a $ is no formula. The ticks' powers of ten are.


def printable(field: object) -> str:
    """A picture cannot hold a control character."""
    return "".join(character if character.isprintable() else "?" for character in str(field))


# The searches, from compare.

Spread = tuple[float, float, float]  # The first quartile, the median and the third quartile


@dataclass(frozen=True)
class Point:
    search: str  # a key of COLOURS, perhaps with a seed after a colon
    evaluation: str
    path: str  # "reference", "other", or an instruction set
    size: str
    topology: str
    position: int | None  # None for a summary of a set
    depth: int
    nodes: Spread | None
    seconds: Spread | None

    @property
    def kind(self) -> str:
        return self.search.partition(":")[0]

    @property
    def board(self) -> str:
        return f"{self.size}×{self.size} {'flat board' if self.topology == 'flat' else 'torus'}"


def read_spread(row: Row, key: str) -> Spread | None:
    """One figure, a summary's list of three, or its three columns."""
    if row.get(key) in (None, ""):
        return None
    columns: list[Any] = [row.get(key + end, row[key]) for end in ("_q1", "", "_q3")]
    figures = row[key] if isinstance(row[key], list) else columns
    low, median, high = map(float, figures)
    return low, median, high


def read_search(row: Row) -> list[Point]:
    """The point of one search, unless it was skipped, and that of the minimal tree."""
    search = row["algorithm"]
    if search == "alpha-beta" and row["order"] != "list" and row["backend"] != "other":
        search += f", {row['order']}"
    path = row["isa"] if row["backend"] == "bitboard" else row["backend"]
    if int(row.get("threads", 1)) > 1 and row["backend"] == "bitboard" and not search.startswith("alpha-beta"):
        path += f", {row['threads']} threads"
    point = Point(printable(search), printable(row["evaluation"]), printable(path), printable(row["size"]),
                  row["topology"], None if "positions" in row else int(row["position"]), int(row["depth"]),
                  read_spread(row, "nodes"), read_spread(row, "seconds"))
    if point.kind not in COLOURS:
        raise ValueError(f"there is no search '{point.search}'")
    minimal = replace(point, search="minimal tree", nodes=read_spread(row, "minimal_nodes"), seconds=None)
    return [each for each in (point, minimal) if (each.nodes or each.seconds) and not row.get("left_out")]


def read_points(row: Row) -> list[Point]:
    """A line of the CSV or of a summary is one search, and any other object of the JSON has them all."""
    searches = [row] if "algorithm" in row else [{**row, **one} for one in [*row["rows"], row["without_table"]] if one]
    return [point for search in searches for point in read_search(search)]


def spread_of(points: list[Point], measure: str) -> Spread:
    """Over the positions of a set. Repeated runs of one position, or of one summary, give their median."""
    runs = grouped(points, lambda point: point.position)
    typical = {position: [statistics.median(getattr(point, measure)[at] for point in same) for at in range(3)]
               for position, same in runs.items()}
    medians = [figures[1] for figures in typical.values()]
    low, median, high = (typical[None] if None in typical else 3 * medians if len(medians) == 1
                         else statistics.quantiles(medians, method="inclusive"))
    return low, median, high


def draw_panel(axes: Axes, points: list[Point], measure: str, across: str) -> None:
    """A line for each search and evaluation, and for the times each path. A set's quartiles are a band round it."""
    several_evaluations = len({point.evaluation for point in points}) > 1
    measured = sorted((point for point in points if getattr(point, measure)),
                      key=lambda each: (each.path == "reference", list(COLOURS).index(each.kind)))
    lines = grouped(measured, lambda point: (point.search, point.evaluation if several_evaluations else "",
                                             point.path if measure == "seconds" else ""))
    variants = list(dict.fromkeys(key[1:] for key in lines if key[2] != "reference"))
    seeded = list(dict.fromkeys(search for search, *_ in lines if ":" in search))
    for (search, *variant), line in lines.items():
        places = sorted(grouped(line, lambda point: int(getattr(point, across))).items())
        low, median, high = zip(*(spread_of(same, measure) for _, same in places))
        dashes = ":" if variant[1] == "reference" else DASHES[
            (variants.index(tuple(variant)) + (seeded.index(search) if search in seeded else 0)) % len(DASHES)]
        colour, xs = COLOURS[line[0].kind], [x for x, _ in places]
        axes.plot(xs, median, marker="o", markersize=3, color=colour, linestyle=dashes,
                  label=", ".join(filter(None, (search, *variant))))
        if low != high and len(xs) > 1:
            axes.fill_between(xs, low, high, color=colour, alpha=0.15, linewidth=0)
        elif low != high:
            axes.vlines(xs, low, high, color=colour, alpha=0.3, linewidth=6)
    axes.set(xlabel="board size" if across == "size" else across, ylabel=measure, yscale="log")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    if len(lines) >= 12:  # No corner has room for so many.
        axes.legend(frameon=False, fontsize="x-small", loc="center left", bbox_to_anchor=(1, 0.5))
    elif lines:
        axes.legend(frameon=False, fontsize="small")
    tidy(axes)


def draw_searches(points: list[Point], nodes_only: bool, across: str | None) -> Figure:
    """A row of panels for each board, or against the size for each depth."""
    if across is None:
        has_one_depth = len({point.depth for point in points}) == 1
        across = "size" if has_one_depth and len({point.size for point in points}) > 1 else "depth"
    settings = grouped(points, lambda point: f"on the {point.board}" if across == "depth" else
                       f"at depth {point.depth} on {'flat boards' if point.topology == 'flat' else 'tori'}")
    figure = Figure(figsize=(7 if nodes_only else 11, 4.2 * len(settings)), layout="constrained")
    rows = figure.subplots(len(settings), 1 if nodes_only else 2, squeeze=False)
    for (nodes, *others), (setting, shown) in zip(rows, settings.items()):
        draw_panel(nodes, shown, "nodes", across)
        nodes.set(title=f"What pruning gains, {setting}" + ("\nmedians and quartiles" if nodes.collections else ""))
        for seconds in others:
            draw_panel(seconds, shown, "seconds", across)
            seconds.set(title="What bitboards gain on top" if {"reference"} < {point.path for point in shown}
                        else "What it takes in time")
    return figure


# Perft's speed against the size, from perft --sizes or from Google Benchmark.

@dataclass(frozen=True)
class Rate:
    work: str
    path: str  # a key of PATH_COLOURS
    size: int
    leaves_a_second: float
    threads: int = 1
    on_smaller_tori: bool = False


def read_rates(row: Row) -> list[Rate]:
    if "benchmarks" in row:
        pattern = re.compile(rf"perft/({'|'.join(PATH_COLOURS)})/(start|half)/size:(\d+)")
        return [Rate(name[2], name[1], int(name[3]), float(entry["rate"])) for entry in row["benchmarks"]
                if (name := pattern.fullmatch(entry["name"])) and entry["run_type"] == "iteration"]
    path = row["isa"] or "reference"
    if path not in PATH_COLOURS:
        raise ValueError(f"there is no instruction set '{printable(path)}'")
    work = f"Perft {int(row['depth'])} on {'flat boards' if row['topology'] == 'flat' else 'tori'}"
    return [Rate(work + (", with a table" if int(row["hash_mib"]) else ""), path, int(row["size"]),
                 int(row["nodes"]) / max(float(row["seconds"]), 1e-9), int(row["threads"]),
                 bool(row.get("smallest_size")))]


def lines_of(rates: list[Rate]) -> dict[str, dict[int, list[float]]]:
    """The runs by path, and then by size."""
    lines: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for rate in sorted(rates, key=lambda each: (list(PATH_COLOURS).index(each.path), each.size)):
        lines[rate.path][rate.size].append(rate.leaves_a_second)
    return lines


def draw_sizes(rates: list[Rate]) -> Figure:
    """A panel for each kind of work. Repeated runs give their median."""
    works = grouped(rates, lambda rate: rate.work)
    figure = Figure(figsize=(2 + 4 * len(works), 4), layout="constrained")
    for axes, (work, runs) in zip(figure.subplots(1, len(works), sharey=True, squeeze=False)[0], works.items()):
        for path, line in lines_of(runs).items():
            axes.plot(list(line), list(map(statistics.median, line.values())), marker="o", markersize=3,
                      color=PATH_COLOURS[path], label=path)
        title = {"start": "Perft from the start", "half": "Perft, half full"}.get(work, work)
        threads = max(run.threads for run in runs)
        axes.set(title=title + (", partly on smaller tori" if any(run.on_smaller_tori for run in runs) else ""),
                 xlabel="board size", xscale="log", yscale="log",
                 ylabel="leaves a second, " + ("one thread" if threads == 1 else f"up to {threads} threads"))
        ticks = sorted({run.size for run in runs})
        if len(ticks) > 6 and ticks[-1] > 2 * ticks[0]:  # Their labels would touch.
            ticks = [size for size in (2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48, 64) if ticks[0] <= size <= ticks[-1]]
        axes.set_xticks(ticks, list(map(str, ticks)))
        axes.xaxis.set_minor_locator(NullLocator())
        axes.legend(frameon=False, fontsize="small")
        tidy(axes)
    return figure


def print_table(rates: list[Rate]) -> None:
    """In Markdown: the median in millions, and half the range of the runs as a share of it."""
    def summary(runs: list[float]) -> str:
        median = statistics.median(runs)
        return f"{float(f'{median / 1e6:.2g}'):g} ±{(max(runs) - min(runs)) / 2 / median:.0%}"

    columns = {f"{work}: {path}": line for work, runs in grouped(rates, lambda rate: rate.work).items()
               for path, line in lines_of(runs).items()}
    print("| size |", *(f"{name} |" for name in columns))
    print("|--:" * (1 + len(columns)) + "|")
    for size in sorted({rate.size for rate in rates}):
        print(f"| {size} |", *(f"{summary(line[size]) if size in line else ''} |" for line in columns.values()))


# The change from one run of bench to another.

@dataclass(frozen=True)
class Change:
    job: str
    ratio: float
    beyond_noise: bool


def read_changes(report: Row) -> list[Change]:
    if "baseline_signature" not in report:
        raise ValueError("it is one run of bench: plot what bench --baseline BEFORE --from AFTER --json prints")
    return [Change(printable(row["name"]), float(row["ratio"]), bool(row["beyond_noise"]))
            for row in report["rows"] if row["ratio"]]


def draw_changes(changes: list[Change]) -> Figure:
    figure = Figure(figsize=(8, 1.2 + 0.3 * len(changes)), layout="constrained")
    axes = figure.add_subplot()
    colours = ["#999999" if not each.beyond_noise else "#009e73" if each.ratio > 1 else "#d55e00" for each in changes]
    bars = axes.barh(range(len(changes)), [change.ratio - 1 for change in changes], left=1, color=colours)
    axes.bar_label(bars, [f"{change.ratio:.2f}×" for change in changes], padding=3)
    axes.set_yticks(range(len(changes)), [change.job for change in changes], parse_math=False)
    axes.invert_yaxis()
    axes.use_sticky_edges = False
    axes.margins(x=0.15)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(title="Speed beside the baseline", xlabel="times as fast; grey is within the noise")
    tidy(axes)
    return figure


def read_results(file: Path) -> list[Point | Rate | Change]:
    results: list[Point | Rate | Change] = []
    try:
        for row in read_rows(file.read_text(encoding="utf-8")):
            is_perft = "benchmarks" in row or "hash_mib" in row
            results += read_rates(row) if is_perft else read_changes(row) if "signature" in row else read_points(row)
    except KeyError as error:
        sys.exit(f"plot: {file} lacks the field {error}: is it from othorro compare, perft or bench?")
    except (OSError, ValueError, TypeError, csv.Error) as error:
        sys.exit(f"plot: cannot read {file}: {error}")
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path, nargs="*", help="saved output (default: standard input)")
    parser.add_argument("picture", type=Path, help="the file to write: .png, .svg or .pdf")
    parser.add_argument("--nodes", action="store_true", help="for compare: leave out the times, so that it repeats")
    parser.add_argument("--across", choices=["depth", "size"],
                        help="for compare: what the x axis shows (default: the size, if only that varies)")
    parser.add_argument("--table", action="store_true", help="for perft: also print the speeds as a Markdown table")
    arguments = parser.parse_intermixed_args()
    if arguments.picture.suffix.lower() not in (".png", ".svg", ".pdf"):
        parser.error(f"the picture comes last and ends in .png, .svg or .pdf, unlike '{arguments.picture}'")

    kinds = grouped([each for file in arguments.results or [Path("/dev/stdin")] for each in read_results(file)], type)
    if len(kinds) != 1:
        sys.exit("plot: " + ("the results are of several commands; plot one at a time" if kinds
                             else "nothing was measured, so there is nothing to plot"))
    results: list[Any] = next(iter(kinds.values()))
    figure = (draw_sizes(results) if Rate in kinds else draw_changes(results) if Change in kinds
              else draw_searches(results, arguments.nodes, arguments.across))
    try:
        figure.savefig(arguments.picture, dpi=110)
    except OSError as error:
        sys.exit(f"plot: cannot write {arguments.picture}: {error.strerror}")
    if arguments.table and Rate in kinds:
        print_table(results)


if __name__ == "__main__":
    main()
