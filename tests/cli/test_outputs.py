"""No command loses a file: an output may not be an input, and is replaced only when there is something to write."""
import os
import subprocess

import pytest

POSITION = "XO--OX---------- X\n"
MATCH = ("match", "--first", "greedy", "--second", "greedy", "--games", 2)
COMMANDS = [(("show",), "--file", "--svg"), (("solve", "--job", "job"), "--file", "--proof"),
            (MATCH, "--file", "--games-out"), (MATCH, "--openings", "--games-out")]


@pytest.mark.parametrize("command, reads, writes", COMMANDS)
@pytest.mark.parametrize("name", ["in.txt", "./folder/../in.txt", "symbolic", "hard"])
def test_an_output_that_is_the_input_is_refused(othorro, tmp_path, command, reads, writes, name):
    (tmp_path / "in.txt").write_text(POSITION)
    (tmp_path / "folder").mkdir()
    (tmp_path / "symbolic").symlink_to("in.txt")
    os.link(tmp_path / "in.txt", tmp_path / "hard")
    message = othorro.refusal(*command, reads, "in.txt", writes, name, cwd=tmp_path)
    assert f"would overwrite what {reads} reads" in message
    assert (tmp_path / "in.txt").read_text() == POSITION


def test_standard_input_counts_as_an_input(othorro, tmp_path):
    path = tmp_path / "in.txt"
    path.write_text(POSITION)
    with path.open() as stdin:
        done = subprocess.run(othorro.command("show", "--file", "-", "--svg", path), stdin=stdin, capture_output=True)
    assert (done.returncode, path.read_text()) == (2, POSITION)


def test_a_proof_may_go_into_its_job_but_not_over_a_file_of_it(othorro, tmp_path):
    solve = ("solve", "--size", 4, "--job", tmp_path / "job")
    assert "would overwrite" in othorro.refusal(*solve, "--proof", tmp_path / "job/1.unit")
    othorro.run(*solve, "--proof", tmp_path / "job/proof.txt")
    for name in "1.result", "solve.outline":
        assert "would overwrite" in othorro.refusal("merge", f"{tmp_path}/job/", "--proof", tmp_path / "job" / name)
    assert othorro.json("merge", tmp_path / "job")["score"] == -10


def test_a_match_replaces_its_file_only_when_it_has_a_game(othorro, tmp_path):
    path = tmp_path / "old.txt"
    path.write_text("old games\n" * 100)
    othorro.run("match", "--first", "gtp:false", "--second", "greedy", "--games-out", path, status=2)
    othorro.run(*MATCH, "--size", 2, "--games-out", path, status=2)
    assert path.read_text() == "old games\n" * 100
    othorro.run(*MATCH, "--games-out", path)
    assert len(othorro.json_lines("show", "--file", path)) == 2
