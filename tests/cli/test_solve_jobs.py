"""solve --target, solve --job, and a solve through split, work and merge."""
import os
import pathlib
import re
import resource
import shutil
import signal
import subprocess
import time

import pytest

from test_cluster import contents, reseal, work_all

SAMPLE = pathlib.Path(__file__).parents[1] / "data/solve-format-1"
MANUAL = pathlib.Path(__file__).parents[2] / "docs/cluster.md"
ENDING = ("--size", 6, "--moves", "b6 c6 c1 c2 d2 b5 c5 a6 a3 c4 d4 e2 e3 b3 c3")


def split(othorro, folder, *flags, **options):
    return othorro.run("split", "--solve", "--size", 4, "--at", 3, "--units", 2, "--out", folder, *flags, **options)


def finish(othorro, folder):
    """Follows the advice of merge. Gives its answer, and the number of further splits."""
    for splits in range(30):
        work_all(othorro, folder)
        merged = othorro.run("merge", folder, status=None)
        if merged.returncode == 0:
            return othorro.json("merge", folder), splits
        assert merged.returncode == 2 and "split again" in merged.stderr
        split(othorro, folder)
    pytest.fail("the splits do not end")


@pytest.mark.parametrize("target, reached", [(-10, True), (-9, False), ("+3", False), (-99, True), (99, False)])
@pytest.mark.parametrize("backend", ["bitboard", "reference"])
def test_a_target_is_proved_one_way_or_the_other(othorro, target, reached, backend):
    found = othorro.json("solve", "--size", 4, "--target", target, "--backend", backend)
    assert found["lower"] <= -10 <= found["upper"] and found["reached"] == reached
    assert found["lower"] >= int(target) if reached else found["upper"] < int(target)


@pytest.mark.parametrize("flags", [("--size", 4), ("--size", 4, "--flat"), ("--size", 5), ("--size", 2),
                                   ("--position", "XO+--OX-----+--O----X--+- O"), ("--size", 4, "--guess", 16)])
def test_a_job_gives_what_a_plain_solve_does_and_a_proof(othorro, tmp_path, flags):
    plain = othorro.json("solve", *flags)
    job = othorro.json("solve", *flags, "--job", tmp_path / "job", "--proof", tmp_path / "job/proof")
    assert job.keys() == plain.keys() and all(job[key] == plain[key] for key in ("score", "winner", "best_move"))
    checked = othorro.json("check", tmp_path / "job/proof", "--leaves", "all")
    assert (checked["lower"], checked["upper"], checked["solved"]) == (job["score"], job["score"], checked["leaves"])


def test_a_killed_job_keeps_its_finished_units(othorro, tmp_path):
    command = ("solve", *ENDING, "--job", tmp_path, "--units", 40, "--threads", 1)
    with othorro.start(*command) as first:
        while not (tmp_path / "2.result").exists():
            assert first.poll() is None
        first.kill()
    kept = {path: path.stat().st_ino for path in tmp_path.glob("*.result")}
    assert othorro.json(*command)["score"] == othorro.json("solve", *ENDING)["score"]
    assert all(path.stat().st_ino == inode for path, inode in kept.items()) and not list(tmp_path.glob("*.tmp"))


def test_two_runs_on_one_folder_both_finish(othorro, tmp_path):
    position = ("--flat", "--position=--O--O-XXXX-XOOOX--O----X X")
    score = othorro.json("solve", *position)["score"]
    for delay in range(0, 31, 3):
        command = ("solve", *position, "--at", 5, "--units", 1, "--guess", -2, "--job", tmp_path / str(delay),
                   "--proof", tmp_path / "proof")
        with othorro.start(*command) as first:
            time.sleep(delay / 1000)
            assert othorro.json(*command)["score"] == score
            assert (first.communicate()[1], first.returncode) == ("", 0)
        assert othorro.json("check", tmp_path / "proof")["valid"]


@pytest.mark.parametrize("room", [0, 100, 200, 240, 280])
def test_a_full_disk_stops_a_job_that_can_then_resume(othorro, tmp_path, room):
    command = ("solve", "--size", 4, "--job", tmp_path, "--at", 3, "--units", 1)
    full = othorro.refusal(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert "cannot write" in full
    assert othorro.json(*command)["score"] == -10


def test_a_job_shows_its_units_and_its_time_and_how_to_resume(othorro, tmp_path):
    with othorro.terminal("solve", "--size", 6, "--moves", "b6 c6 c1 c2 d2 b5 c5 a6", "--job", tmp_path, "--at", 7,
                          "--units", 50, "--threads", 1) as terminal:
        assert re.search(r"\d+ of 50 units done, about .* left", terminal.read(until=" left"))
        terminal.type("\x03")
        assert "the same command resumes" in terminal.read() and terminal.process.wait() == -signal.SIGINT


def test_a_proof_that_cannot_be_written_is_found_before_the_work(othorro, tmp_path):
    assert "cannot write" in othorro.refusal("solve", "--size", 6, "--job", tmp_path, "--proof", tmp_path / "no/proof")


@pytest.mark.parametrize("guess", [-16, -10, 0, 15])
def test_a_wrong_guess_costs_only_more_splits(othorro, tmp_path, guess):
    split(othorro, tmp_path, "--guess", guess)
    assert len(list(tmp_path.glob("*.unit"))) == 2
    merged, splits = finish(othorro, tmp_path)
    assert (merged["score"], merged["winner"], merged["best_move"]) == (-10, "O", "c1")
    assert splits > 0 or guess == -10
    before = contents(tmp_path)
    assert "no unit to add" in split(othorro, tmp_path).stdout and contents(tmp_path) == before


@pytest.mark.parametrize("lost, advice", [(["1.result"], "redo"), (["2.unit", "2.result"], "split again"),
                                          (["solve.outline"], "split again")])
@pytest.mark.parametrize("lose", [pathlib.Path.unlink, lambda path: path.write_text("othorro-solve-")])
def test_any_lost_file_is_made_again(othorro, tmp_path, lost, advice, lose):
    split(othorro, tmp_path)
    finish(othorro, tmp_path)
    for name in lost:
        lose(tmp_path / name)
    assert advice in othorro.refusal("merge", tmp_path)
    split(othorro, tmp_path)
    assert finish(othorro, tmp_path)[0]["score"] == -10


def test_a_lost_unit_does_not_take_a_whole_round_and_a_new_guess_is_obeyed(othorro, tmp_path):
    def split_again(name, *flags):
        return othorro.json("split", "--solve", "--size", 4, "--out", tmp_path / name, *flags)

    split_again("job", "--at", 6, "--units", 8, "--guess", 6)
    work_all(othorro, tmp_path / "job")
    for guess in (-10, -2):
        shutil.copytree(tmp_path / "job", tmp_path / str(guess))
        split_again(str(guess), "--guess", guess)
    assert (tmp_path / "-10/9.unit").read_text() != (tmp_path / "-2/9.unit").read_text()
    for path in tmp_path.glob("job/3.*"):
        path.unlink()
    assert split_again("job")["added"] > 1


def test_the_leaves_of_a_proof_can_be_found_in_the_results(othorro, tmp_path):
    othorro.run("merge", SAMPLE, "--proof", tmp_path / "proof")
    results = "".join(path.read_text() for path in SAMPLE.glob("*.result"))
    leaves = [line[:18] for line in (tmp_path / "proof").read_text().splitlines() if line.endswith("leaf")]
    assert leaves and all(leaf in results for leaf in leaves)


def test_a_unit_of_a_solve_needs_no_other_file(othorro, tmp_path):
    unit = shutil.copy(SAMPLE / "1.unit", tmp_path)
    assert [othorro.json("work", unit)["counted"] for _ in range(2)] == [True, False]


def test_results_that_contradict_each_other_are_refused(othorro, tmp_path):
    job = shutil.copytree(SAMPLE, tmp_path / "job")
    board, side, lower, upper = (job / "1.result").read_text().splitlines()[8].split()
    false = 16 if int(upper) < 16 else -16
    reseal(job / "2.result", "topology torus\n", f"topology torus\n{board} {side} {false} {false}\n")
    assert f"contradict each other about {board}" in othorro.refusal("merge", job)


def test_a_solve_in_format_1_is_still_read(othorro, tmp_path):
    job = shutil.copytree(SAMPLE, tmp_path / "job")
    assert othorro.json("merge", job, "--proof", tmp_path / "proof")["score"] == -10
    assert othorro.json("check", tmp_path / "proof", "--leaves", "all")["valid"]
    before = contents(job)
    assert othorro.json("solve", "--size", 4, "--job", job)["score"] == -10 and contents(job) == before


@pytest.mark.parametrize("arguments, cause", [
    (("solve", "--size", 5, "--job", "job"), "another job"),
    (("solve", "--size", 4, "--job", "job", "--at", 5), "--at 3 --units 2"),
    (("split", 5, "--at", 3, "--units", 2, "--out", "job"), "another job"),
    (("solve", "--size", 4, "--job", "job/1.unit"), "folder"),
    (("solve", "--proof", "proof"), "--job"), (("solve", "--job", "new", "--outcome"), "--outcome"),
    (("solve", "--target", 1, "--all-moves"), "--target"), (("solve", "--target", "+-1"), "--target"),
    (("solve", "--size", 12, "--job", "new"), "127"), (("split", 5, "--solve", "--out", "new"), "DEPTH"),
    (("split", "--solve", "--at", 0, "--out", "new"), "from 1"), (("split", 5, "--at", 1, "--out", "new"), "--units"),
    (("merge", SAMPLE.with_name("job-format-1"), "--proof", "proof"), "perft")])
def test_bad_requests_are_refused_and_change_nothing(othorro, tmp_path, arguments, cause):
    job = shutil.copytree(SAMPLE, tmp_path / "job")
    assert cause in othorro.refusal(*arguments, cwd=tmp_path)
    assert contents(job) == contents(SAMPLE) and list(tmp_path.iterdir()) == [job]


def test_the_recipe_for_gnu_parallel_ends_with_a_proof(othorro, tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    (lines,) = [block for block in blocks if "--solve" in block and "parallel" in block]
    small = lines.replace("--size 6 --at 12 --units 500", "--size 4 --at 3 --units 2 --guess 0")
    assert small != lines
    variables = {**os.environ, "PATH": f"{os.path.dirname(othorro.path)}:{os.environ['PATH']}", "HOME": str(tmp_path)}
    subprocess.run(["sh", "-ec", small], cwd=tmp_path, env=variables, check=True, timeout=120)
    assert othorro.json("check", tmp_path / "proof.txt")["lower"] == -10
