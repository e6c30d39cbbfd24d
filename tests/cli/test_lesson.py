"""The examples of docs/lesson.md, perft.md, comparing.md, playing.md and verify.md, the pictures, and the plotter."""
import csv
import json
import os
import re
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest

from conftest import ROOT, TIMEOUT
from pictures import read_graph, read_plot

DOCS = ROOT / "docs"
PLOT = ROOT / "tools/plotter/plot.py"


@pytest.fixture
def shell(othorro, tmp_path):
    """Runs a command of the docs in tmp_path, and gives its output."""
    (tmp_path / "othorro").symlink_to(othorro.path)
    (tmp_path / "othorro-plot").symlink_to(PLOT)
    environment = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}

    def run(command):
        done = subprocess.run(["bash", "-ec", command], cwd=tmp_path, env=environment, capture_output=True, text=True,
                              timeout=TIMEOUT)
        assert done.returncode == 0 and "othorro:" not in done.stderr, command + done.stderr
        return done.stdout
    return run


def examples_of(page):
    """Each command after a `$` prompt, with the output that the page shows under it."""
    return re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", page, re.MULTILINE)


def without_timings(text):
    """The words of an output, less those that depend on the machine: times, rates, speed-ups and the kernel."""
    return re.sub(r"[\d.]+ ?([um]?s|[kMG]?/s)\b|[\d.]+x(?= as fast|\n)|\w+(?= kernel)", "", text).split()


@pytest.mark.parametrize("name", ["perft.md", "comparing.md", "playing.md", "verify.md"])
def test_the_worked_example_shows_what_its_command_prints(shell, name):
    ((command, shown),) = examples_of((DOCS / name).read_text())
    assert without_timings(shell(command)) == without_timings(shown)


def test_the_lesson_shows_what_its_commands_print_and_draw(shell, tmp_path):
    page = (DOCS / "lesson.md").read_text()
    steps = examples_of(page)
    assert len(steps) >= 10
    for command, shown in steps:
        printed = shell(command)
        assert not shown or printed == shown, command
    assert sorted(re.findall(r"\]\((\S+\.svg)\)", page)) == sorted(path.name for path in tmp_path.glob("*.svg"))
    for name in ("lesson-tree.svg", "lesson-best-first.svg"):
        assert read_graph(DOCS / name) == read_graph(tmp_path / name), name


def plot_benchmarks(folder, rates, picture):
    entries = [{"name": name, "run_type": "iteration", "rate": rate} for name, rate in rates.items()]
    (folder / "bench.json").write_text(json.dumps({"benchmarks": entries}, indent=2))
    return plot("--table", folder / "bench.json", folder / picture)


def documented_rates():
    """The table of docs/performance.md, by the benchmarks' names."""
    table = re.search(r"^\| size \|.*?\n\n", (DOCS / "performance.md").read_text(), re.MULTILINE | re.DOTALL)[0]
    header, _, *rows = [line.strip("| ").split(" | ") for line in table.strip().splitlines()]
    columns = [name.lower().split(": ") for name in header[1:]]
    return {f"perft/{path}/{position}/size:{size}": float(cell.split()[0]) * 1e6
            for size, *cells in rows for (position, path), cell in zip(columns, cells, strict=True)}


def test_the_picture_of_the_sizes_is_what_its_table_draws(tmp_path):
    assert plot_benchmarks(tmp_path, documented_rates(), "sizes.svg").returncode == 0
    for old, new in zip(read_plot(DOCS / "sizes.svg"), read_plot(tmp_path / "sizes.svg"), strict=True):
        assert old.captions == new.captions
        for shown, drawn in zip(old.lines, new.lines, strict=True):
            assert (shown.label, shown.style) == (drawn.label, drawn.style)
            assert shown.points == pytest.approx(drawn.points, rel=0.05)  # The table has two digits.


def test_the_plot_of_the_sizes_leaves_out_other_benchmarks(tmp_path):
    others = {"perft/$a^$/start/size:8": 1, "perft/avx2/$a^$/size:8": 1, "perft/mine/start/size:8": 1}
    done = plot_benchmarks(tmp_path, others, "$a^$.png")
    assert done.returncode == 1 and "nothing to plot" in done.stderr
    done = plot_benchmarks(tmp_path, {**others, "perft/avx2/half/size:8": 2e9}, "$a^$.png")
    assert done.stdout == "| size | half: avx2 |\n|--:|--:|\n| 8 | 2000 ±0% |\n", done.stderr
    assert (tmp_path / "$a^$.png").read_bytes().startswith(b"\x89PNG")


def plot(*arguments, stdin="", env=None):
    return subprocess.run([PLOT, *arguments], input=stdin, env=env, capture_output=True, text=True, timeout=TIMEOUT)


def test_the_plot_has_a_line_for_each_search_in_json_or_csv(othorro, tmp_path):
    flags = ("compare", "--depths", "1-3", "--size", 6, "--flat", "--isa", "portable")
    (tmp_path / "a.json").write_text(othorro.run(*flags, "--json").stdout)
    saved_by_a_spreadsheet = othorro.run(*flags, "--order", "reverse", "--csv").stdout.replace("\n", "\r\n")
    (tmp_path / "b.csv").write_text(saved_by_a_spreadsheet, encoding="utf-8-sig")
    done = plot(tmp_path / "a.json", tmp_path / "b.csv", tmp_path / "a.svg")
    assert done.returncode == 0, done.stderr
    ElementTree.parse(tmp_path / "a.svg")
    labels = set(re.findall(r"<!-- (.*) -->", (tmp_path / "a.svg").read_text()))
    assert labels >= {"minmax", "alpha-beta", "alpha-beta, reverse", "ordered-no-table", "ordered, portable",
                      "minmax, reference", "What pruning gains, on the 6×6 flat board"}


@pytest.mark.parametrize("typed, shown", [("$a^$", "$a^$"), ("$5 or $6", "$5 or $6"), (r"_a \$1", r"_a \$1"),
                                          ("<a> & b", "<a> & b"), ("a\x1bb", "a?b")])
def test_the_plot_draws_text_as_it_is(othorro, tmp_path, typed, shown):
    rows = list(csv.DictReader(othorro.run("compare", 1, "--csv").stdout.splitlines()))
    with open(tmp_path / "a.csv", "w") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows({**row, "size": typed, "isa": typed, "evaluation": name}
                         for row in rows for name in (typed, "other"))
    (tmp_path / "matplotlibrc").write_text("svg.fonttype: none")  # The SVG then holds the letters that are drawn.
    done = plot(tmp_path / "a.csv", tmp_path / "a.svg", env={**os.environ, "MATPLOTLIBRC": str(tmp_path)})
    assert done.returncode == 0, done.stderr
    texts = {text.text for text in ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}text")}
    assert texts >= {f"What pruning gains, on the {shown}×{shown} torus", f"minmax, {shown}",
                     f"minmax, {shown}, {shown}"}


@pytest.mark.parametrize("commands, picture, cause", [
    ([("compare", 1, "--json")], "results.json", "ends in .png"),
    ([("search", 1, "--json")], "a.png", "lacks the field 'rows'"),
    ([], "a.png", "nothing to plot"),
    ([("compare", 1, "--json"), ("perft", 1, "--json")], "a.png", "several commands")])
def test_the_plot_names_what_is_wrong(othorro, tmp_path, commands, picture, cause):
    done = plot(tmp_path / picture, stdin="".join(othorro.run(*command).stdout for command in commands))
    assert done.returncode != 0 and cause in done.stderr and not (tmp_path / picture).exists()
