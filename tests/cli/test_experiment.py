"""Comparing over a set of positions: making one, its summary and its plot, and another program beside ours."""
import csv
import statistics
import sys

import pytest

from conftest import ROOT
from pictures import read_plot
from test_lesson import plot

STUDENT = f"{sys.executable} {ROOT / 'tests/cli/programs/student.py'}"
ORDERS = "list,evaluation,killer,history,random:3"


def positions(othorro, count, empties, *flags):
    return othorro.run("positions", "--count", count, "--empties", empties, *flags).stdout


@pytest.mark.parametrize("flags", [(), ("--flat",), ("--size", 5, "--seed", 9), ("--flat", "--size", 10)])
def test_positions_are_read_back_on_their_board(othorro, flags):
    made = othorro.json_lines("positions", "--count", 9, "--empties", 11, *flags)
    assert [list(each) for each in made] == [["position", "size", "topology", "board", "side"]] * 9
    assert len({each["board"] for each in made}) == 9 and {each["board"].count("-") for each in made} == {11}
    for text in positions(othorro, 9, 11, *flags), positions(othorro, 9, 11, *flags, "--json"):
        shown = othorro.json_lines("show", "--file", "-", stdin=text)
        assert [{key: each[key] for key in made[0]} for each in shown] == made
        assert {each["status"] for each in shown} == {"play"}


def test_a_summary_has_the_quartiles_of_each_size(othorro):
    text = positions(othorro, 6, 10, "--size", 5) + positions(othorro, 3, 12, "--size", 6)
    flags = ("compare", "--file", "-", "--depths", "2,3", "--order", ORDERS, "--backend", "bitboard", "--minimal")
    results = othorro.json_lines(*flags, stdin=text)
    assert [(each["position"], each["depth"], each["order"]) for each in results] == [
        (position, depth, order) for position in range(1, 10) for depth in (2, 3) for order in ORDERS.split(",")]
    summary = othorro.json_lines(*flags, "--summary", stdin=text)
    table = list(csv.DictReader(othorro.run(*flags, "--summary", "--csv", stdin=text).stdout.splitlines()))
    assert len(summary) == 2 * 2 * 5 * 4
    for row, line in zip(summary, table, strict=True):
        alike = [each for each in results if all(each[key] == row[key] for key in ("size", "depth", "order"))]
        nodes = [one["nodes"] for each in alike for one in [*each["rows"], each["without_table"]]
                 if one["algorithm"] == row["algorithm"]]
        assert (row["positions"], row["backend"]) == (len(alike), "bitboard")
        assert row["nodes"] == statistics.quantiles(nodes, method="inclusive")
        assert row["nodes"] == [float(line[key]) for key in ("nodes_q1", "nodes", "nodes_q3")]
        assert row["minimal_nodes"][1] == statistics.median(each["minimal_nodes"] for each in alike)
        assert 0 < row["seconds"][0] <= row["seconds"][1] <= row["seconds"][2]

    lines = othorro.run(*flags, stdin=text).stdout.splitlines()
    assert "5x5 torus: medians of 6 positions" in lines[0]
    assert [line[17:43].strip() for line in lines[2:11]] == [
        "minmax", "alpha-beta", *(f"alpha-beta, {order}" for order in ORDERS.split(",")[1:]), "ordered-no-table",
        "ordered", "minimal"]


def test_the_limit_skips_a_row_for_the_easy_positions_too(othorro):
    text = positions(othorro, 2, 1) + positions(othorro, 1, 40) + positions(othorro, 2, 2)
    flags = ("compare", 12, "--file", "-", "--algorithms", "minmax", "--limit", 0.05)
    results, summary = (othorro.json_lines(*flags, *more, stdin=text) for more in ([], ["--summary"]))
    assert [[row["skipped"] for row in each["rows"]] for each in results] == [[True] * 2] * 5
    assert [(row["nodes"], row["seconds"]) for row in summary] == [(None, None)] * 2


def test_a_set_is_drawn_as_bands_against_depth_and_size(othorro, tmp_path):
    text = "".join(positions(othorro, 5, 12, "--size", size) for size in (5, 6, 7))
    flags = ("compare", "--file", "-", "--backend", "bitboard", "--order", "list,random:2")
    summary = othorro.json_lines(*flags, "--depths", "6,7", "--summary", stdin=text)
    medians = {(row["order"], row["size"], row["depth"]): row["nodes"][1] for row in summary
               if row["algorithm"] == "alpha-beta"}
    for form in ("--json",), ("--csv",), ("--summary", "--json"), ("--summary", "--csv"):
        results = othorro.run(*flags, "--depths", "6,7", *form, stdin=text).stdout
        assert plot("--nodes", "--across", "size", tmp_path / "a.svg", stdin=results).returncode == 0
        for panel, depth in zip(read_plot(tmp_path / "a.svg"), (6, 7), strict=True):
            line = next(line for line in panel.lines if line.label == "alpha-beta, random:2")
            assert list(line.points) == [5, 6, 7] and f"What pruning gains, at depth {depth} on tori" in panel.captions
        assert (tmp_path / "a.svg").read_text().count("PolyCollection_") == 2 * 5
    assert plot("--nodes", tmp_path / "b.svg", stdin=results).returncode == 0
    drawn = next(line for line in read_plot(tmp_path / "b.svg")[0].lines if line.label == "alpha-beta")
    assert drawn.points == pytest.approx({depth: medians["list", 5, depth] for depth in (6, 7)}, rel=0.01)


@pytest.mark.parametrize("size", [6, 12])
def test_each_part_of_the_ordered_search_can_be_left_out(othorro, size):
    text = positions(othorro, 1, 20, "--size", size)
    flags = ("compare", 7, "--file", "-", "--parts", "--algorithms", "ordered")
    result = othorro.json(*flags, stdin=text)
    whole, parts = result["rows"][0]["nodes"], {part["left_out"]: part["nodes"] for part in result["parts"]}
    assert len(parts) == 9 and parts["evaluation"] > whole and len(set(parts.values())) >= 7
    table = csv.DictReader(othorro.run(*flags, "--csv", stdin=text).stdout.splitlines())
    assert {row["left_out"]: int(row["nodes"]) for row in table if row["left_out"]} == parts
    assert othorro.json_lines(*flags, "--summary", stdin=text)[-1]["parts"][0]["nodes"] == [parts["evaluation"]] * 3


def test_minmax_has_the_same_nodes_on_threads(othorro):
    alone, shared = (othorro.json("compare", 9, "--backend", "bitboard", "--threads", threads) for threads in (1, 2))
    assert alone["rows"][0]["nodes"] == shared["rows"][0]["nodes"] and shared["agree"] and shared["threads"] == 2


def test_another_program_is_timed_without_its_start_up_and_checked(othorro):
    slow_to_start = f"sleep 2; {STUDENT}"
    rows = othorro.json("compare", 2, "--size", 4, "--against", slow_to_start)["rows"]
    assert [(row["backend"], row["algorithm"], row["nodes"], row["value"]) for row in rows[-2:]] == [
        ("other", name, None, rows[0]["value"]) for name in ("minmax", "alpha-beta")]
    count = othorro.json("perft", 2, "--size", 4, "--against", slow_to_start)
    assert all(0 < time < 2 for time in (count["seconds"], count["actual_seconds"], rows[-2]["seconds"]))

    assert "against the other" in othorro.run("compare", 2, "--size", 4, "--against", STUDENT).stdout
    assert "as long as our" in othorro.run("perft", 2, "--against", STUDENT).stdout
    assert othorro.json("compare", 4, "--size", 3, "--against", f"{STUDENT} no-rings", status=1)["agree"] is False


def test_a_program_that_is_too_slow_is_skipped_and_started_again(othorro, tmp_path):
    (tmp_path / "slow.sh").write_text('''while read -r line; do
        case $line in minmax*2) sleep 100;; *) echo "$line" | ''' + STUDENT + ''';; esac; done''')
    rows = othorro.json("compare", 2, "--size", 4, "--limit", 2, "--against", f"sh {tmp_path / 'slow.sh'}")["rows"]
    assert [row["skipped"] for row in rows[-2:]] == [True, False]


def test_size_picks_the_positions_of_a_suite(othorro):
    flags = ("perft", 2, "--check", "--file", ROOT / "tools/perft-suite.txt", "--size")
    assert {each["size"] for each in othorro.json_lines(*flags, 4, "--against", STUDENT)} == {4}
    assert "no position of 61x61" in othorro.refusal(*flags, 61)


def test_a_program_with_only_the_basic_questions_is_told_of_no_homework(othorro):
    flags = ("verify", "--size", 3, "--positions", 7, "--against", STUDENT)
    assert "specification" not in othorro.run(*flags).stdout


@pytest.mark.parametrize("arguments, cause", [
    (("positions", "--count", 5, "--empties", 59), "only 4"),
    (("positions", "--count", 1, "--empties", 61), "empty squares"),
    (("positions", "--empties", 3), "--count"), (("compare", 1, "--order", "list,mcts"), "not 'mcts'"),
    (("search", 1, "--order", "list,killer"), "random:SEED"),
    (("compare", 1, "--parts", "--backend", "reference"), "ordered search"),
    (("compare", 1, "--backend", "reference", "--algorithms", "ordered"), "no ordered search"),
    (("compare", 1, "--against", "cat", "--eval", "material=1"), "no other evaluation"),
    (("compare", 1, "--against", "cat"), "makes no sense"), (("compare", 1, "--against", "yes '?'"), "?")])
def test_bad_usage_is_named(othorro, arguments, cause):
    assert cause in othorro.refusal(*arguments)
