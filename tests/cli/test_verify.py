"""verify, on the bitboards and on other programs."""
import pathlib
import shlex
import shutil
import signal
import subprocess
import sys
import time

import pytest

PROGRAMS = pathlib.Path(__file__).parent / "programs"
SHORT = ["--sizes", "3-4", "--positions", 42]


def student(*habits):
    return shlex.join([sys.executable, str(PROGRAMS / "student.py"), *habits])


def names(report):
    return [(entry["name"], entry["left_open"]) for entry in report["explanations"]]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_basic_questions_reach_passes_inside_a_window(othorro, seed):
    flags = ["verify", "--sizes", "4-5", "--positions", 84, "--seed", seed, "--against"]
    assert othorro.json(*flags, student("negamax", "skip-minmax"))["passed"]
    report = othorro.json(*flags, student("negamax", "skip-minmax", "keeps-window"), status=1)
    assert report["first"]["check"] == "alpha-beta"


def test_counts_positions_for_each_size(othorro):
    report = othorro.json("verify", "--sizes", "2-5,33,4", "--positions", 7, "--seed", 9)
    assert (report["positions"], report["mismatches"], report["sizes"]) == (35, 0, [2, 3, 4, 5, 33])
    assert "first" not in report
    assert set(report["checks"]) == {"moves", "evaluation", "perft", "minmax", "alpha-beta", "ordered", "solve"}


def test_workers_and_threads_give_the_same_report(othorro):
    flags = ["verify", "--sizes", "2-9,17", "--positions", 7, "--threads", 3]
    assert othorro.json(*flags) | {"seconds": 0} == othorro.json(*flags, "--in-process") | {"seconds": 0}


def test_starts_its_workers_from_any_path(othorro, tmp_path):
    copy = shutil.copy(othorro.path, tmp_path / "it's $here; `too`")
    assert type(othorro)(copy).json("verify", "--size", 4, "--positions", 1)["passed"]


def test_names_the_kernels_and_the_verdict(othorro):
    text = othorro.run("verify", "--size", 5, "--positions", 3, "--isa", "portable", "--flat").stdout
    assert "(portable)" in text and "3 positions, no mismatch" in text


@pytest.mark.parametrize("arguments, cause", [
    (["--sizes", "1-4"], "2 to 64"), (["--sizes", "4,"], "--sizes"), (["--sizes", "9-4"], "backwards"),
    (["--sizes", "64", "--flat"], "63"), (["--positions", 0], "--positions"), (["--against", " "], "empty"),
    (["--size", 4, "--sizes", 5], "not both")])
def test_refuses_bad_flags(othorro, arguments, cause):
    assert cause in othorro.refusal("verify", *arguments)


def test_accepts_any_order_repeats_and_unwrapped_coordinates(othorro):
    report = othorro.json("verify", *SHORT, "--against", student("repeats", "counts-once", "unwrapped"))
    assert (report["positions"], report["mismatches"], report["skipped"]) == (84, 0, [])


@pytest.mark.parametrize("habits, explanations", [
    ("no-wrapping", [("no wrapping", False)]),
    ("no-rings", [("no rings", False)]),
    ("no-diagonal-rings", [("no diagonal rings", True)]),
    ("live", [("flips made on the live board", True)]),
    ("free-pass", [("a pass that does not use a ply", True)]),
    ("repeats", [("repeated moves counted in mobility", True)]),
    ("repeats skip-moves", [("repeated moves counted in mobility", True)]),
    ("twice", [("repeated moves counted in mobility", True)]),
    ("no-rings free-pass", [("no rings", False), ("a pass that does not use a ply", True)])])
def test_names_the_mistake(othorro, habits, explanations):
    command = student("skip-alphabeta", *habits.split())
    report = othorro.json("verify", *SHORT, "--against", command, status=1)
    assert names(report) == explanations
    assert len(report["first"]["board"].replace("-", "")) <= 6


def test_missing_rings_do_not_make_a_question_too_deep(othorro):
    report = othorro.json("verify", "--size", 11, "--positions", 28, "--against", student("no-rings"), status=1)
    assert "failure" not in report and names(report) == [("no rings", False)]


def test_names_nothing_for_an_unknown_mistake_and_shrinks_it(othorro):
    command = student("short-runs", "skip-minmax", "skip-alphabeta")
    report = othorro.json("verify", "--sizes", "5,9", "--positions", 20, "--against", command, status=1)
    assert names(report) == []
    assert len(report["first"]["board"].replace("-", "")) == 4


def test_draws_three_boards_and_a_question_that_reproduces_the_mistake(othorro):
    command = student("no-rings", "skip-minmax", "skip-alphabeta")
    lines = othorro.run("verify", *SHORT, "--against", command, status=1).stdout.splitlines()
    assert any(line.startswith("position") and "expected" in line and "the program" in line for line in lines)
    assert any(line.count("a b c d") == 3 for line in lines)
    assert "    That is against the specification." in lines
    question = lines[lines.index("To ask again:") + 1]
    wrong, right = (subprocess.check_output(program, shell=True, input=question, text=True)
                    for program in (command, student()))
    assert wrong != right


def test_a_program_that_plays_classic_othello(othorro):
    flags = ["verify", "--flat", "--sizes", "4,5,8", "--positions", 14, "--against"]
    assert othorro.json(*flags, student("no-wrapping"))["positions"] == 42
    for wrong in student(), student("no-wrapping", "short-runs"), student("no-wrapping", "free-pass"):
        assert othorro.json(*flags, wrong, status=1)["first"]["flat"]
    assert "of the flat board" in othorro.refusal(*flags, student("no-wrapping", "unwrapped"))


def test_reports_a_skipped_kind(othorro):
    report = othorro.json("verify", *SHORT, "--against", student("skip-minmax", "skip-alphabeta"))
    assert report["skipped"] == ["minmax", "alpha-beta"] and report["passed"]


def test_a_program_that_announces_nothing_is_asked_nothing_further(othorro):
    report = othorro.json("verify", "--size", 4, "--positions", 7, "--against", student())
    assert list(report["checks"]) == ["moves", "minmax", "alpha-beta"]
    assert report["unchecked"] == [1, 3, 4, 6, 8, 9, 11, 12, 13]


def test_only_the_announced_kinds_are_asked(othorro):
    command = "echo answers perft a-later-kind; " + student()
    report = othorro.json("verify", "--size", 4, "--positions", 7, "--against", command)
    assert list(report["checks"]) == ["moves", "perft", "minmax", "alpha-beta"] and report["passed"]


def test_skipping_everything_is_no_pass(othorro):
    assert "skipped every question" in othorro.run("verify", *SHORT, "--against", "yes '?'", status=2).stderr


def waiting_child(tmp_path):
    """The start of a command that leaves a process in the background, and the file that gets its number."""
    path = tmp_path / "pid"
    return f"sleep 1000 >/dev/null & echo $! >{path}.new; mv {path}.new {path}; ", path


def is_gone(pid_file):
    return not pathlib.Path("/proc", pid_file.read_text().strip()).exists()


@pytest.mark.parametrize("command, message", [
    ("echo oops >&2; exit 3", 'crashed: it exited with status 3, saying "oops"'),
    ("./no-such-program", "not found"),
    ("sleep 1000", "no answer within 1 s. If it is only slow, raise --timeout"),
    ("cat /dev/zero", "flooded"),
    ("yes ''", "flooded"),
    ("cat", "makes no sense: expected ROW,COLUMN=BOARD at column 1"),
    (r"printf '0,0=\033[2J\n'; sleep 1000", '"0,0=?[2J", which makes no sense')])
def test_a_misbehaving_program_gets_one_line_and_leaves_no_process(othorro, tmp_path, command, message):
    prefix, pid_file = waiting_child(tmp_path)
    line = othorro.refusal("verify", "--size", 3, "--timeout", 1, "--against", prefix + command)
    assert message in line and '"moves XO-OX---- X"' in line
    assert is_gone(pid_file)


def test_a_crash_loses_no_mismatch(othorro):
    report = othorro.json("verify", *SHORT, "--against", "read -r question; echo", status=1)
    assert report["mismatches"] == 1 and "crashed" in report["failure"]


def test_ctrl_c_leaves_no_process(othorro, tmp_path):
    prefix, pid_file = waiting_child(tmp_path)
    with othorro.start("verify", "--timeout", 100, "--against", prefix + "wait") as process:
        while not pid_file.exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert is_gone(pid_file)
