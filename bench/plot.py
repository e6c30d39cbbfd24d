#!/usr/bin/python3
"""Draws perft's speed against board size, from the benchmarks, and prints the same as a Markdown table.

    tools/bench --benchmark_filter='^perft' --benchmark_repetitions=5 --benchmark_out=build/bench.json
    bench/plot.py build/bench.json docs/sizes.svg
"""
import argparse
import json
import re
import statistics
import sys
from collections import defaultdict
from pathlib import Path

from matplotlib.figure import Figure

PATH_COLOURS = {"avx512": "#cc79a7", "avx2": "#0072b2", "portable": "#e69f00", "reference": "#555555"}
NAME = re.compile(rf"perft/({'|'.join(PATH_COLOURS)})/(start|half)/size:(\d+)")

Rates = dict[tuple[str, str], dict[int, list[float]]]  # by path and position, then by size


def read_rates(file: Path) -> Rates:
    rates: Rates = defaultdict(lambda: defaultdict(list))
    for entry in json.loads(file.read_text())["benchmarks"]:
        if (name := NAME.fullmatch(entry["name"])) and entry["run_type"] == "iteration":
            rates[name[1], name[2]][int(name[3])].append(entry["rate"])
    return rates


def draw_sizes(rates: Rates) -> Figure:
    """Repeated runs give their median."""
    figure = Figure(figsize=(10, 4), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for axes, position, title in zip(panels, ("start", "half"), ("Perft from the start", "Perft, half full")):
        for path, colour in PATH_COLOURS.items():
            if line := rates.get((path, position)):
                sizes = sorted(line)
                axes.plot(sizes, [statistics.median(line[size]) for size in sizes], marker="o", markersize=3,
                          color=colour, label=path)
        axes.set(title=title, xlabel="board size", ylabel="leaves a second, one thread", xscale="log", yscale="log")
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
        ticks = [5, 6, 8, 12, 16, 24, 32, 48, 64]
        axes.set_xticks(ticks, [str(tick) for tick in ticks])
        axes.set_xticks([], minor=True)
    panels[1].legend(frameon=False, loc="lower left", ncols=2)
    return figure


def summary(runs: list[float]) -> str:
    """The median in millions, and half the range of the runs as a share of it."""
    median = statistics.median(runs)
    return f"{float(f'{median / 1e6:.2g}'):g} ±{(max(runs) - min(runs)) / 2 / median:.0%}"


def print_table(rates: Rates) -> None:
    columns = [(path, position) for position in ("start", "half") for path in PATH_COLOURS if (path, position) in rates]
    print("| size |", *(f"{position}: {path} |" for path, position in columns))
    print("|--:" * (1 + len(columns)) + "|")
    for size in sorted(set.intersection(*(set(rates[column]) for column in columns))):
        print(f"| {size} |", *(f"{summary(rates[column][size])} |" for column in columns))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("results", type=Path, help="the JSON that --benchmark_out wrote")
    parser.add_argument("picture", type=Path, help="an .svg file, or the folder for sizes.png")
    arguments = parser.parse_args()
    try:
        rates = read_rates(arguments.results)
    except (OSError, ValueError, KeyError, TypeError) as error:
        sys.exit(f"plot: cannot read {arguments.results} as benchmark results: {error}")
    if not rates:
        sys.exit(f"plot: {arguments.results} has no perft")

    picture = arguments.picture if arguments.picture.suffix == ".svg" else arguments.picture / "sizes.png"
    picture.parent.mkdir(parents=True, exist_ok=True)
    draw_sizes(rates).savefig(picture, dpi=110)
    print_table(rates)


if __name__ == "__main__":
    main()
