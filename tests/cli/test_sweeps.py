"""Sweeps of perft and compare, two saved runs of bench, their plots, and results that say what they are for."""
import csv
import json
import re

import pytest

from conftest import ROOT
from pictures import read_plot
from test_lesson import plot

KEYS = ["position", "size", "topology", "board", "side"]
GAME = "a3 d1 a4 d3 c1 b3 c3 d4 pass"


def test_perft_over_sizes_and_instruction_sets(othorro, tmp_path):
    isas = othorro.json("verify", "--size", 2, "--positions", 1)["isas"]
    sweep = ("perft", 6, "--sizes", "4-6,32", "--isa", "all")
    expected = [(size, isa, nodes) for size, nodes in {4: 6800, 5: 8388, 6: 8260, 32: 8200}.items() for isa in isas]
    rows = othorro.json_lines(*sweep)
    assert [(row["size"], row["isa"], row["nodes"]) for row in rows] == expected
    table = othorro.run(*sweep, "--csv").stdout
    assert [(int(row["size"]), row["isa"], int(row["nodes"])) for row in csv.DictReader(table.splitlines())] == expected
    assert [line.split()[:3] for line in othorro.run(*sweep).stdout.splitlines()[2:]] == [
        list(map(str, row)) for row in expected]

    assert plot(tmp_path / "csv.png", stdin=table).returncode == 0
    for row, rate in zip(rows, range(1, 100)):
        row["seconds"] = row["nodes"] / 10 ** rate
    assert plot(tmp_path / "a.svg", stdin="\n".join(map(json.dumps, rows))).returncode == 0
    (panel,) = read_plot(tmp_path / "a.svg")
    assert sorted(line.label for line in panel.lines) == sorted(isas)
    assert sorted(rate for line in panel.lines for rate in line.points.values()) == pytest.approx(
        [10 ** rate for rate in range(1, len(rows) + 1)], rel=0.01)


def test_a_flat_sweep_leaves_out_the_sizes_that_have_no_start(othorro):
    done = othorro.run("perft", 2, "--flat", "--sizes", "4-7", "--json")
    assert [json.loads(line)["size"] for line in done.stdout.splitlines()] == [4, 6] and "even" in done.stderr


def test_compare_over_sizes_and_algorithms(othorro, tmp_path):
    sweep = ("compare", "--depths", "1-3", "--sizes", "5,6", "--algorithms", "minmax,alpha-beta")
    results = othorro.json_lines(*sweep)
    assert [(each["size"], each["depth"], each["agree"], each["without_table"]) for each in results] == [
        (size, depth, True, None) for size in (5, 6) for depth in (1, 2, 3)]
    assert [row["algorithm"] for row in results[0]["rows"]] == ["minmax", "alpha-beta"] * 2

    summaries = othorro.run(*sweep).stdout.split("Summary for the ")[1:]
    assert [summary[:3] for summary in summaries] == ["5x5", "6x6"]
    minmax, alpha_beta = results[-1]["rows"][2:]
    last_rows = rf"3 +bitboard +minmax +{minmax['nodes']} .*\n +3 +bitboard +alpha-beta +{alpha_beta['nodes']} .*s\n$"
    assert re.search(last_rows, summaries[1])

    assert plot("--nodes", tmp_path / "a.svg", stdin=othorro.run(*sweep, "--csv").stdout).returncode == 0
    assert re.findall(r"<!-- What pruning gains, on the (.*) -->", (tmp_path / "a.svg").read_text()) == [
        "5×5 torus", "6×6 torus"]
    ordered = othorro.run("compare", 2, "--algorithms", "ordered", "--csv").stdout.splitlines()
    assert [row["algorithm"] for row in csv.DictReader(ordered)] == ["ordered-no-table", "ordered"]


def test_two_saved_runs_of_bench(othorro, tmp_path):
    before = ROOT / "tests/data/bench-format-1.json"
    after = json.loads(before.read_text())
    after["rows"][0]["seconds"] /= 4
    (tmp_path / "after.json").write_text(json.dumps(after))
    flags = ("bench", "--baseline", before, "--from", tmp_path / "after.json")
    report = othorro.json(*flags)
    assert [row["ratio"] for row in report["rows"]] == [4] + [1] * 13
    assert {key: report[key] for key in after.keys() - {"rows"}} == {key: after[key] for key in after.keys() - {"rows"}}
    assert "1 faster, 0 slower, 13 within the noise" in othorro.run(*flags).stdout

    assert plot(tmp_path / "a.svg", stdin=json.dumps(report)).returncode == 0
    assert {"4.00×", after["rows"][0]["name"]} <= set(re.findall(r"<!-- (.*) -->", (tmp_path / "a.svg").read_text()))
    assert "--baseline BEFORE" in plot(before, tmp_path / "b.svg").stderr


@pytest.mark.parametrize("command", [
    ["show"], ["perft", 2], ["perft", 2, "--isa", "all"], ["perft", "--check"], ["search", 2], ["compare", 1],
    ["tree", 1], ["solve"], ["solve", "--outcome"], ["solve", "--target", 1]])
def test_a_result_can_be_joined_to_its_input(othorro, command):
    text = "XO-OX---- X ;D1 5\nXO-O?!--- X\n% a comment\n\nXO--OX------XXXX O ;D0 1\n"
    results = othorro.json_lines(*command, "--file", "-", stdin=text, status=2)
    assert {tuple(result[key] for key in KEYS) for result in results} == {
        (1, 3, "torus", "XO-OX----", "X"), (3, 4, "torus", "XO--OX------XXXX", "O")}


def test_the_position_of_a_game_and_of_a_job(othorro, tmp_path):
    def keys(*arguments):
        result = othorro.json(*arguments)
        return [result[key] for key in KEYS]

    start = [1, 4, "flat", "-----OX--XO-----", "X"]
    assert keys("annotate", "--flat", "--size", 4, "--moves", "b1") == start
    assert keys("combat", "--size", 3) == [1, 3, "torus", "XXXXXXXXX", "O"]
    othorro.run("solve", "--flat", "--size", 4, "--job", tmp_path / "job", "--proof", tmp_path / "proof")
    assert keys("merge", tmp_path / "job") == keys("check", tmp_path / "proof") == start
    assert keys("split", 3, "--at", 1, "--units", 1, "--flat", "--size", 4, "--out", tmp_path / "perft") == start

    match = othorro.json("match", "--first", "greedy", "--second", "random:1", "--games", 2)
    assert (match["first"], match["second"]) == ("greedy", "random:1") and match["first_seconds"] > 0


def test_ply_opens_a_game_part_way(othorro):
    def shown(*flags):
        return othorro.json("show", "--size", 4, *flags)

    for ply in 0, 3, 8, 9:
        expected = shown("--moves", " ".join(GAME.split()[:ply]))
        assert shown("--position", GAME, "--ply", ply) == shown("--moves", GAME, "--ply", ply) == expected
    assert shown("--position", GAME, "--ply", 1, "--moves", "b3") == shown("--moves", "a3 b3")
    assert len(othorro.json("annotate", "--size", 4, "--position", GAME, "--ply", 2)["plies"]) == 2


@pytest.mark.parametrize("arguments, cause", [
    (("show", "--moves", "c1", "--ply", 2), "--ply is 2, but the game has only 1"), (("perft", "--sizes", 4), "DEPTH"),
    (("perft", 2, "--sizes", 4, "--size", 4), "leave out --size"), (("perft", 2, "--csv", "--json"), "not both"),
    (("perft", 2, "--isa", "all", "--divide"), "--divide"), (("perft", 2, "--flat", "--sizes", 5), "even"),
    (("compare", 1, "--algorithms", "minmax,mcts"), "not 'mcts'"),
    (("compare", 1, "--algorithms", "minmax,"), "not ''"),
    (("bench", "--from", "a.json", "--time", 1), "measures nothing"), (("grade",), "FILE"),
    (("bench", "--from", ROOT / "README.md"), "--from: ")])
def test_bad_usage_is_named(othorro, arguments, cause):
    assert cause in othorro.refusal(*arguments)
