"""perft --stats, --check and --against, and the suite that is shipped."""
import pathlib
import shlex
import sys

import pytest

SUITE = pathlib.Path(__file__).parents[2] / "tools/perft-suite.txt"
FLAT_SUITE = SUITE.with_stem("perft-suite-flat")
START_3 = "XO-OX---- X"


def student(*habits):
    return shlex.join([sys.executable, str(pathlib.Path(__file__).parent / "programs/student.py"), *habits])


def test_reports_the_threads_that_it_used(othorro):
    assert othorro.json("perft", 2, "--threads", 3)["threads"] == 1
    assert othorro.json("perft", 11, "--threads", 3)["threads"] == 3
    assert othorro.json("perft", 2, "--threads", 3, "--stats")["threads"] == 1
    assert othorro.json("perft", 4, "--threads", 3, "--divide")["threads"] == 1


def test_a_deep_count_shows_an_estimate_on_a_terminal(othorro):
    with othorro.terminal("perft", 20, "--json") as terminal:
        assert "depth 20" in terminal.read(until=" left")


def test_statistics_give_the_published_flat_counts(othorro):
    last = othorro.json("perft", 11, "--flat", "--stats", "--hash", 1)
    assert (last["moves"] + last["passes"], last["passes"], last["nodes"]) == (212258216, 576, 212258800)
    assert (last["finished"], last["rings"], last["distinct"]) == (584, 0, None)


def test_statistics_have_a_row_for_each_depth(othorro):
    _, titles, *rows = othorro.run("perft", 5, "--size", 4, "--stats").stdout.splitlines()
    assert titles.split()[:7] == ["depth", "leaves", "moves", "passes", "finished", "rings", "distinct"]
    assert len(rows) == 5 and rows[-1].split()[:7] == ["5", "1384", "1380", "0", "4", "292", "1190"]


@pytest.mark.parametrize("backend", ["reference", "bitboard"])
@pytest.mark.parametrize("suite, flags", [(SUITE, []), (FLAT_SUITE, ["--flat"])])
def test_the_suite_is_right(othorro, backend, suite, flags):
    rows = othorro.json_lines("perft", "--check", "--file", suite, *flags, "--backend", backend)
    assert len(rows) == suite.read_text().count(" ;D") and all(row["nodes"] == row["expected"] for row in rows)


@pytest.mark.parametrize("habit", ["no-wrapping", "no-rings", "no-diagonal-rings", "live", "short-runs", "no-passes"])
def test_the_suite_catches_each_trap(othorro, habit):
    rows = othorro.json_lines("perft", 3, "--check", "--file", SUITE, "--against", student(habit), status=1)
    assert any("first" in row for row in rows) and all(row["nodes"] == row["expected"] for row in rows)


@pytest.mark.parametrize("habits, status", [
    ("no-wrapping", 0), ("", 1), ("no-wrapping short-runs", 1), ("no-wrapping no-passes", 1)])
def test_the_flat_suite_passes_only_classic_othello(othorro, habits, status):
    othorro.run("perft", 3, "--flat", "--check", "--file", FLAT_SUITE, "--against", student(*habits.split()),
                status=status)


@pytest.mark.parametrize("habit, is_legal", [("no-rings", False), ("live", True)])
def test_the_wrong_move_or_flip_is_named(othorro, habit, is_legal):
    arguments = ["perft", 6, "--size", 4, "--against", student(habit)]
    report = othorro.json(*arguments, status=1)
    cause = report["mismatch"]
    assert (cause["check"], cause["board"]) == ("moves", report["first"]["board"])
    assert (cause["actual"]["board"] is not None) == is_legal
    after = othorro.json("show", "--position", f"{cause['board']} {cause['side']}", "--moves", cause["move"])
    assert after["board"] == cause["expected"]["board"] != cause["actual"]["board"]
    assert f"expected: after {cause['move']}" in othorro.run(*arguments, status=1).stdout


@pytest.mark.parametrize("habits, check", [("", "moves"), ("skip-moves", "perft"), ("perft-only", "perft")])
def test_a_suites_wrong_board_is_shrunk(othorro, habits, check):
    rows = othorro.json_lines("perft", 3, "--flat", "--check", "--file", FLAT_SUITE, "--against",
                              student("no-wrapping", "short-runs", *habits.split()), status=1)
    causes = [row["mismatch"] for row in rows if "first" in row]
    assert len(causes) > 3 and not any("failure" in row for row in rows)
    assert {(cause["check"], cause["size"]) for cause in causes} == {(check, 8)}
    assert max(len(cause["board"].replace("-", "")) for cause in causes) <= 8


def test_a_right_program_passes_the_suite(othorro):
    assert "no difference" in othorro.run("perft", 3, "--check", "--file", SUITE, "--against", student()).stdout


def test_a_difference_is_named_and_the_rest_is_checked(othorro):
    suite = f"{START_3} ;D1 5 ;D3 999\n{START_3};D2 20\n"
    rows = othorro.json_lines("perft", "--check", "--file", "-", stdin=suite, status=1)
    assert [(row["depth"], row["nodes"], row["expected"]) for row in rows] == [(1, 5, 5), (3, 60, 999), (2, 20, 20)]
    text = othorro.run("perft", "--check", "--file", "-", stdin=suite, status=1).stdout
    assert "depth 3 is 60, but the suite expects 999" in text and "3 counts, 1 wrong" in text
    assert "2 counts, no difference" in othorro.run("perft", 2, "--check", "--file", "-", stdin=suite).stdout


def test_fields_without_the_flag_get_a_note(othorro):
    assert "--check" in othorro.run("perft", 3, "--position", START_3 + " ;D3 999").stderr


@pytest.mark.parametrize("arguments, cause", [
    (["--check"], "needs counts"), (["--check", "--position", START_3], "needs counts"),
    (["--check", "--position", START_3 + " ;D1 5 ;D2 lots"], '"D2 lots"'),
    ([1, "--check", "--position", START_3 + " ;D2 20"], "nothing was checked"),
    (["--check", "--position", START_3 + " ;D1 5", "--moves", "c1"], "--moves"),
    (["--check", "--stats"], "--stats"), (["--against", "cat"], "DEPTH"), ([3, "--timeout", 1], "--against")])
def test_refuses_what_would_check_nothing(othorro, arguments, cause):
    assert cause in othorro.refusal("perft", *arguments)


def test_agrees_with_a_right_program_and_skips_its_announcement(othorro):
    report = othorro.json("perft", 4, "--size", 4, "--against", "echo answers perft; " + student())
    assert report["agree"] and report["nodes"] == 304 and "first" not in report


@pytest.mark.parametrize("habit, start", [
    ("no-rings", ["--size", 5]), ("live", ["--size", 4]),
    ("no-passes", ["--size", 4, "--moves", "a3 d1 a4 d3 c1 b3"])])
def test_descends_to_a_wrong_board_whose_children_are_right(othorro, habit, start):
    report = othorro.json("perft", 6, *start, "--against", student(habit), status=1)
    first = report["first"]
    position = f"{first['board']} {first['side']}"
    assert not report["agree"] and first["moves"] and len(first["moves"]) + first["depth"] == 6

    root = othorro.json("show", *start)
    reached = othorro.json("show", "--position", f"{root['board']} {root['side']}", "--moves", " ".join(first["moves"]))
    assert f"{reached['board']} {reached['side']}" == position
    again = ["--position", position, "--against", student(habit)]
    assert othorro.json("perft", first["depth"], *again, status=1)["first"]["moves"] == []
    for move in othorro.json("perft", 1, "--divide", "--position", position)["divide"]:
        assert othorro.json("perft", first["depth"] - 1, *again, "--moves", move)["agree"]


def test_prints_the_moves_and_the_question(othorro):
    arguments = ["perft", 3, "--size", 4, "--against", student("no-rings")]
    first = othorro.json(*arguments, status=1)["first"]
    text = othorro.run(*arguments, status=1).stdout
    assert "after " + " ".join(first["moves"]) in text and text.endswith(first["question"] + "\n")


@pytest.mark.parametrize("command, message", [
    ("exit 3", "crashed"), ("sleep 1000", "raise --timeout"), ("read -r question; echo many", "makes no sense"),
    ("yes '?'", "no perft yet")])
def test_a_misbehaving_program_ends_the_run_with_one_line(othorro, command, message):
    line = othorro.refusal("perft", 2, "--file", "-", "--timeout", 1, "--against", command, stdin=f"{START_3}\n" * 3)
    assert message in line and f'"perft {START_3} 2"' in line


def test_a_crash_on_the_way_down_loses_no_difference(othorro):
    report = othorro.json("perft", 3, "--against", "read -r question; echo 7", status=1)
    assert (report["first"]["moves"], report["actual"]) == ([], 7) and "crashed" in report["failure"]


def test_a_count_on_a_smaller_board_says_so(othorro):
    count = othorro.json("perft", 9, "--size", 32)
    whole = othorro.json("perft", 9, "--size", 32, "--whole-board")
    assert count["nodes"] == whole["nodes"] == 3046196
    assert count["smallest_size"] == othorro.json("perft", 9, "--size", 32, "--divide")["smallest_size"] == 8
    assert "smallest_size" not in whole and "smallest_size" not in othorro.json("perft", 9)
    assert "smaller tori, from 8x8" in othorro.run("perft", 9, "--size", 32).stdout.splitlines()[-1]
    assert "smaller" not in othorro.run("perft", 9, "--size", 32, "--whole-board").stdout


def test_a_unit_counted_on_a_smaller_board_says_so(othorro, tmp_path):
    othorro.run("split", 8, "--size", 20, "--at", 3, "--units", 2, "--out", tmp_path)
    assert othorro.json("work", tmp_path / "1.unit")["smallest_size"] == 8
    assert "smaller tori, from 8x8" in othorro.run("work", tmp_path / "2.unit").stdout
    assert othorro.json("merge", tmp_path)["nodes"] == 392268


def test_a_minmax_on_a_smaller_board_says_so(othorro):
    search = ("search", 6, "--algorithm", "minmax", "--size", 32)
    assert othorro.json(*search)["smallest_size"] == 8
    assert "smallest_size" not in othorro.json(*search, "--whole-board")
    assert "smaller tori, from 8x8" in othorro.run(*search).stdout
