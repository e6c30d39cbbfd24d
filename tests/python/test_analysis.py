import csv
import dataclasses
import sys

import numpy as np
import pytest

import othorro
from conftest import ROOT, after, flags_of, known_answers, program_json, refused, run_program
from othorro import Position


@pytest.mark.parametrize("isa", othorro.isas())
def test_known_counts(isa):
    for position, counts in known_answers("perft.txt"):
        assert [othorro.perft(position, depth + 1, isa=isa) for depth in range(len(counts))] == list(map(int, counts))


def test_perfts_options():
    for options in {"threads": 2}, {"hash": 16}, {"whole_board": True}:
        assert othorro.perft(Position(10), 9, **options) == 3046196
    assert othorro.perft(Position(flat=True), 5, backend="reference") == 1396
    assert othorro.divide(after(7), 4) == program_json("perft", 4, "--divide", *flags_of(after(7)))["divide"]


def test_known_searches():
    for position, (depth, value, move, *nodes) in known_answers("search.txt"):
        results = [othorro.search(position, int(depth), algorithm=name) for name in ("minmax", "alpha-beta", "ordered")]
        assert {(result.value, result.best_move or "none") for result in results} == {(int(value), move)}
        assert [result.nodes for result in results[:2]] == list(map(int, nodes))


@pytest.mark.parametrize(
    "options, flags",
    [
        ({"order": "worst-first"}, ["--order", "worst-first"]),
        ({"evaluation": "learned"}, ["--eval", "learned"]),
        ({"evaluation": "frontier=-1"}, ["--eval", "frontier=-1"]),
        ({"backend": "reference"}, ["--backend", "reference"]),
    ],
)
def test_a_search_is_the_programs(options, flags):
    position = after(12, flat=True)
    expected = program_json("search", 3, "--all-moves", *flags, *flags_of(position))
    del expected["seconds"]
    place = {"position": 1, "size": 8, "topology": "flat", "board": position.board, "side": position.side}
    assert dataclasses.asdict(othorro.search(position, 3, all_moves=True, **options)) | place == expected


@pytest.mark.parametrize("flat", [False, True])
def test_a_selective_search_is_the_programs(flat):
    position = after(40, flat=flat)
    expected = program_json("search", 5, "--selective", "--all-moves", *flags_of(position))
    found = dataclasses.asdict(othorro.search(position, 5, selective=True, all_moves=True))
    assert found == {key: expected[key] for key in found} and not found["exact"]
    assert othorro.search(position, time=0.01, selective=True).best_move in position.moves()


def test_a_search_for_a_time():
    result = othorro.search(Position(), time=0.01)
    assert result.value == othorro.search(Position(), result.depth).value
    assert othorro.search(Position(), 5, time=1e6).depth == 5


def test_known_scores():
    for position, (score,) in known_answers("solve.txt"):
        if position.board.count("-") <= 16:
            assert othorro.solve(position).score == int(score)


def test_a_solution_is_a_perfect_game():
    position = after(48, flat=True)
    solution = othorro.solve(position, all_moves=True)
    assert solution.moves == program_json("solve", "--all-moves", *flags_of(position))["moves"]
    end = othorro.Game(position, solution.pv).positions[-1]
    assert (solution.score, solution.winner) == (end.score * (1 if position.side == "X" else -1), end.winner)
    assert solution.best_move == solution.pv[0]


def test_compare_gives_the_rows_of_the_csv():
    rows = othorro.compare(Position(6), range(1, 4), evaluation="mobility=2")
    expected = list(
        csv.DictReader(
            run_program("compare", "--depths", "1-3", "--size", 6, "--eval", "mobility=2", "--csv").splitlines()
        )
    )
    assert len(rows) == len(expected) == 18
    for row, line in zip(rows, expected):
        assert list(row) == list(line) and row["skipped"] is False
        assert all(str(row[key]) == line[key] for key in row.keys() - {"seconds", "branching", "skipped"})


def test_compare_takes_some_algorithms():
    assert [row["algorithm"] for row in othorro.compare(Position(), 1, algorithms=["minmax"])] == ["minmax"] * 2


def test_compare_takes_a_function():
    rows = othorro.compare(after(5), 2, evaluation=lambda player, position, _: position.count(player))
    assert {(row["value"], row["evaluation"]) for row in rows} == {
        (othorro.search(after(5), 2, evaluation=lambda player, position, _: position.count(player)).value, "function")
    }


def test_the_tree_is_the_programs():
    tree, expected = othorro.tree(after(3), 3), ["tree", 3, *flags_of(after(3))]
    assert (f"{tree}\n", tree.dot) == (run_program(*expected), run_program(*expected, "--dot"))

    def walk(node):
        return [node, *(below for child in node.children for below in walk(child))]

    result = othorro.search(after(3), 3, algorithm="alpha-beta")
    assert (tree.root.value, tree.pv, tree.nodes, len(walk(tree.root))) == (
        result.value,
        result.pv,
        *[result.nodes] * 2,
    )
    assert f"{sum(len(node.pruned) for node in walk(tree.root))} moves cut off" in str(tree)
    assert othorro.tree(after(3), 2, evaluation=lambda *_: 7).root.value == 7


def test_verify_is_the_programs():
    verdict = othorro.verify(sizes=[4, 9], positions=7, seed=3)
    expected = program_json("verify", "--sizes", "4,9", "--positions", 7, "--seed", 3)
    assert {**verdict.report, "seconds": expected["seconds"]} == expected
    assert verdict and (verdict.positions, verdict.mismatches, verdict.first) == (14, 0, None)


def test_verify_another_program():
    right = f"{sys.executable} {ROOT}/tools/python/adapter.py {ROOT}/tests/cli/programs/solution.py"
    assert othorro.verify(against=right, sizes=4, positions=3)
    wrong = othorro.verify(
        against="while read -r question _; do [ $question = moves ] && echo || echo 0; done", sizes=4
    )
    assert not wrong and wrong.first["check"] == "moves"
    assert "status 3" in othorro.verify(against="exit 3").failure
    assert "timeout= in Python" in othorro.verify(against="sleep 100", timeout=0.1).failure


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: othorro.perft(Position(), -1), "depth -1"),
        (lambda: othorro.perft(Position(), 10**30), "depth"),
        (lambda: othorro.perft(Position(), 1, threads=0), "threads 0"),
        (lambda: othorro.search(Position()), "depth or a time"),
        (lambda: othorro.perft(Position(), 1, isa="neon"), "portable, avx2, avx512, not 'neon'"),
        (lambda: othorro.search(Position(), 1, algorithm="mcts"), "minmax, alpha-beta, ordered"),
        (lambda: othorro.search(Position(4), 1, evaluation="learned"), "is a torus"),
        (lambda: othorro.search(Position(), 0, selective=True), "depth"),
        (lambda: othorro.search(Position(), 1, selective=True, algorithm="minmax"), "takes no algorithm"),
        (lambda: othorro.search(Position(), 1, evaluation="corners=1"), "corners"),
        (lambda: othorro.search(Position(), time=float("nan")), "above 0"),
        (lambda: othorro.solve(Position(12)), "127"),
        (lambda: othorro.compare(Position(flat=True), 1, evaluation="learned"), "reference"),
        (lambda: othorro.tree(Position(), 2, algorithm="ordered"), "only minmax"),
        (lambda: othorro.verify(sizes=[]), "empty"),
    ],
)
def test_bad_input_names_the_cause(call, cause):
    with refused(cause):
        call()


def test_a_wrong_type_names_the_argument():
    with refused("depth must be a whole number, not float", TypeError):
        othorro.perft(Position(), 2.0)
    with refused("position must be a Position, not str", TypeError):
        othorro.solve("XO-OX---- X")


def test_a_wipe_out_does_not_stall_the_solver():
    wipe_out = othorro.Position.parse("d5 d6 f7 f4 f3 e7 d7 c7", size=10, flat=True)
    solution = othorro.solve(wipe_out)
    assert (solution.score, solution.best_move, solution.first_best) == (100, "b8", False)
    assert othorro.solve(othorro.Position(4), first_best=True).first_best

    batch = othorro.Batch.from_positions([wipe_out, wipe_out.play("b8")])
    for labels in batch.solve(), batch.solve(any_best=True):
        assert (labels.value.tolist(), labels.action[0]) == ([100, -100], 71)
        assert labels.first_best.tolist() == [False, True]


def test_compare_takes_a_set_and_sums_it_up():
    positions = othorro.random_positions(7, 14, size=6, seed=3)
    options = {"order": ["killer", "random:2"], "backend": "bitboard", "algorithms": "alpha-beta", "minimal": True}
    rows = othorro.compare(positions, 3, **options)
    assert [(row["position"], row["nodes"]) for row in rows] == [
        (at + 1, othorro.search(position, 3, order=order).nodes)
        for at, position in enumerate(positions) for order in options["order"]]
    killer, _ = othorro.compare(iter(positions), 3, summary=True, **options)
    assert [killer[key] for key in ("nodes_q1", "nodes", "nodes_q3")] == np.percentile(
        [row["nodes"] for row in rows[::2]], [25, 50, 75]).tolist()
    assert 0 < killer["minimal_nodes"] < killer["nodes"]
    assert sum(bool(row["left_out"]) for row in othorro.compare(positions[0], 2, parts=True)) == 9
