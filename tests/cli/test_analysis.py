"""show, perft, search, compare and solve."""
import xml.etree.ElementTree as ElementTree

import pytest

MUST_PASS = ("--size", 4, "--moves", "a3 d1 a4 d3 c1 b3 c3 d4")


def test_show_draws_the_board_with_its_moves(othorro):
    assert othorro.run("show", "--size", 5).stdout.splitlines()[:7] == [
        "  a b c d e", "1 # O ? . .", "2 O # . . ?", "3 ? . . . .", "4 . . . . .", "5 . ? . . .", "Black to move"]


def test_show_gives_the_facts(othorro):
    assert othorro.json("show", "--position", "XX---OX------------------ X") == {
        "size": 5, "board": "XX---OX------------------", "side": "X", "moves": ["e2", "a3", "e3"],
        "mobility": 0, "material": 2, "evaluation": 2, "status": "play", "position": 1, "topology": "torus"}
    assert othorro.json("show", *MUST_PASS)["status"] == "pass"
    assert othorro.json("show", "--size", 2)["status"] == "over"


def test_show_saves_a_picture(othorro, tmp_path):
    othorro.run("show", "--position", "XX---OX-----------------+ X", "--svg", tmp_path / "a.svg")
    kinds = [circle.get("class") for circle in ElementTree.parse(tmp_path / "a.svg").findall("{*}circle")]
    assert [kinds.count(kind) for kind in ("black", "white", "move")] == [3, 1, 3]
    assert "No such file" in othorro.refusal("show", "--svg", tmp_path / "missing/a.svg")


@pytest.mark.parametrize("flags", [(), ("--backend", "reference"), ("--isa", "portable"),
                                   ("--hash", 1, "--threads", 3)])
def test_perft_counts(othorro, flags):
    assert othorro.json("perft", 6, "--size", 4, *flags)["nodes"] == 6800
    assert othorro.json("perft", *flags, "--flat", 5)["nodes"] == 1396


def test_perft_prints_each_depth_and_the_kernel(othorro):
    heading, _, *rows = othorro.run("perft", 4, "--isa", "portable", "--threads", 1).stdout.splitlines()
    assert heading.endswith("portable kernel, 1 thread, no table")
    assert [row.split()[:2] for row in rows] == [["1", "4"], ["2", "12"], ["3", "56"], ["4", "244"]]


def test_perft_says_when_it_uses_a_table(othorro):
    assert "table of up to 8 MiB" in othorro.run("perft", 3, "--hash", 8).stdout
    assert othorro.json("perft", 3, "--hash", 8)["table"] is True
    assert othorro.json("perft", 3)["table"] is False


def test_perft_divides(othorro):
    assert othorro.json("perft", 3, "--divide")["divide"] == {"c1": 14, "h2": 14, "a3": 14, "b8": 14}
    passing = othorro.json("perft", 3, "--divide", *MUST_PASS)
    assert passing["divide"] == {"pass": passing["nodes"]}
    for flags in ((0,), (5, "--size", 2)):
        result = othorro.json("perft", "--divide", *flags)
        assert (result["nodes"], result["divide"]) == (1, {})


def test_a_default_depth_ends_with_the_game(othorro):
    assert othorro.json("perft", "--size", 3)["nodes"] == 120
    assert [row["value"] for row in othorro.json("compare", "--size", 3)["rows"]] == [9] * 5


@pytest.mark.parametrize("algorithm, nodes", [("minmax", 8573), ("alpha-beta", 1048)])
@pytest.mark.parametrize("backend", ["bitboard", "reference"])
def test_search_counts_nodes(othorro, algorithm, nodes, backend):
    result = othorro.json("search", 6, "--size", 4, "--algorithm", algorithm, "--backend", backend)
    assert (result["depth"], result["value"], result["best_move"], result["nodes"]) == (6, -6, "c1", nodes)


def test_search_names_a_pass_or_no_move(othorro):
    assert othorro.json("search", 2, *MUST_PASS)["best_move"] == "pass"
    assert othorro.json("search", 0)["best_move"] is None
    assert othorro.json("search", "--time", 5, "--size", 2)["best_move"] is None


def test_search_values_every_move(othorro):
    flags = ("search", 1, "--all-moves", "--position", "XX---OX------------------ X")
    assert othorro.json(*flags)["moves"] == {"e2": 5, "a3": 5, "e3": 5}
    assert "2  O  #  .  . +5" in othorro.run(*flags).stdout


def test_timed_search_is_a_search_to_the_depth_that_it_reached(othorro):
    timed = othorro.json("search", "--time", 0.05, "--all-moves")
    fixed = othorro.json("search", timed["depth"], "--all-moves")
    assert [timed[key] for key in ("value", "best_move", "moves")] == [
        fixed[key] for key in ("value", "best_move", "moves")]


def test_timed_search_prints_each_depth_up_to_a_given_one(othorro):
    rows = othorro.run("search", 3, "--time", 1000).stdout.splitlines()[2:-1]
    assert [row.split()[0] for row in rows] == ["1", "2", "3"]


def test_compare_runs_five_rows(othorro):
    result = othorro.json("compare", 6, "--size", 4)
    assert result["agree"] is True
    assert [(row["backend"], row["algorithm"], row["value"], row["best_move"]) for row in result["rows"]] == [
        (*names, -6, "c1") for names in [("reference", "minmax"), ("reference", "alpha-beta"), ("bitboard", "minmax"),
                                         ("bitboard", "alpha-beta"), ("bitboard", "ordered")]]
    assert [row["nodes"] for row in result["rows"][:4]] == [8573, 1048, 8573, 1048]
    text = othorro.run("compare", 6, "--size", 4).stdout
    assert "8.2x fewer nodes" in text and "bitboards, for minmax" in text


def test_compare_skips_what_would_take_too_long(othorro):
    flags = ("compare", 255, "--size", 64, "--limit", 1)
    for row in othorro.json(*flags)["rows"]:
        assert [row[key] for key in ("skipped", "value", "best_move", "nodes", "seconds")] == [True] + [None] * 4
    assert othorro.run(*flags).stdout.count("skipped") == 5


@pytest.mark.parametrize("flags, score, winner", [
    (("--size", 2), 0, "X"), (("--size", 2, "--side", "white"), 0, "X"), (("--size", 2, "--flat"), 0, "draw"),
    (("--size", 3, "--backend", "reference"), 9, "X"), (("--size", 4), -10, "O"), (("--size", 4, "--flat"), -10, "O")])
def test_solve(othorro, flags, score, winner):
    result = othorro.json("solve", *flags)
    assert (result["score"], result["winner"]) == (score, winner)
    assert othorro.json("show", *flags, "--moves", " ".join(result["pv"]))["status"] == "over"
    outcome = othorro.json("solve", "--outcome", *flags)
    assert list(outcome) == ["winner", "nodes", "seconds", "position", "size", "topology", "board", "side"]
    assert outcome["winner"] == winner


WIPE_OUT = ("--flat", "--moves", "c4c5e6e3e2d6c6b6")


def test_any_best_move_needs_no_proof_about_the_others(othorro):
    result = othorro.json("solve", *WIPE_OUT, "--any-best")
    assert (result["score"], result["best_move"], result["pv"]) == (64, "a7", ["a7"])


@pytest.mark.parametrize("as_job", [False, True])
def test_a_wipe_out_ends_without_the_first_best_move(othorro, tmp_path, as_job):
    job = ("--job", tmp_path / "job", "--proof", tmp_path / "proof.txt") if as_job else ()
    result = othorro.json("solve", "--flat", "--size", 10, "--moves", "d5d6f7f4f3e7d7c7", *job)
    assert (result["score"], result["pv"], result["first_best"]) == (100, ["b8"], False)
    assert not as_job or othorro.json("check", tmp_path / "proof.txt")["complete"]


def test_it_says_whether_the_best_move_is_the_first(othorro):
    assert othorro.json("solve", "--size", 4)["first_best"] and othorro.json("solve", "--size", 2)["first_best"]
    assert "--first-best" in othorro.run("solve", *WIPE_OUT, "--any-best").stdout
    assert "--first-best" not in othorro.run("solve", "--size", 4).stdout
    assert "not both" in othorro.refusal("solve", "--size", 4, "--any-best", "--first-best")


@pytest.mark.parametrize("depth", [0, 256])
def test_a_selective_search_names_its_own_range_of_depths(othorro, depth):
    assert "from 1 to 255" in othorro.refusal("search", depth, "--flat", "--selective")


def test_the_score_shows_while_the_first_best_move_is_sought(othorro):
    with othorro.terminal("solve", *WIPE_OUT, "--first-best", "--threads", 1) as terminal:
        terminal.read(until=r"the score is \+64")
        terminal.type("\x03")
        assert "bounds proved so far: the score is +64" in terminal.read()


def test_solve_scores_every_move(othorro):
    assert othorro.json("solve", "--size", 4, "--all-moves")["moves"] == dict.fromkeys(["c1", "d2", "a3", "b4"], -10)
    assert "White wins, score -10 for Black" in othorro.run("solve", "--size", 4, "--all-moves").stdout
