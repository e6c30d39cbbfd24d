"""What all commands share: help, bad usage, the terminal, Ctrl-C, and output that fails."""
import fcntl
import json
import os
import pathlib
import re
import signal
import subprocess
import sys
import termios
import time

import pytest


def wait_until_working(process):
    """Until the process has used enough of the CPU to be past its start."""
    while process.poll() is None:
        fields = pathlib.Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        if int(fields[11]) >= 0.3 * os.sysconf("SC_CLK_TCK"):
            return
        time.sleep(0.02)


def interrupt(othorro, *arguments):
    with othorro.start(*arguments) as process:
        try:
            wait_until_working(process)
            process.send_signal(signal.SIGINT)
            output, _ = process.communicate(timeout=30)
        finally:
            process.kill()
    assert process.returncode == 130
    return output


def in_terminal(othorro, *arguments, until=None, **environment):
    """What a terminal is sent, up to the end or to the pattern `until`."""
    with othorro.terminal(*arguments, environment=environment) as terminal:
        return terminal.read(until)


def test_every_command_has_help_with_examples(othorro):
    commands = re.findall(r"^  ([a-z]+)  ", othorro.run("--help").stdout, re.MULTILINE)
    assert {"show", "perft", "search", "compare", "solve", "split", "work", "merge"} <= set(commands)
    for command in commands:
        assert f"othorro {command}" in othorro.run(command, "--help").stdout.split("Examples:")[1]


def test_version_names_the_kernels_that_run(othorro):
    name, kernels = othorro.run("--version").stdout.splitlines()
    assert re.fullmatch(r"othorro \d+\.\d+\.\d+", name)
    for isa in ("portable", "avx2", "avx512"):
        if isa in kernels.split():
            assert othorro.json("perft", 2, "--isa", isa)["isa"] == isa
        else:
            assert isa in othorro.refusal("perft", 2, "--isa", isa)


def test_flags_go_anywhere(othorro):
    for arguments in ((6, "--size", 4), ("--size", 4, 6), ("--size=4", 6)):
        assert othorro.json("perft", *arguments)["nodes"] == 6800
    assert othorro.json("--size", 4, "perft", 6)["nodes"] == 6800


def test_a_value_is_not_taken_for_the_command(othorro, tmp_path):
    othorro.run("--out", "work", "split", 3, "--at", 1, "--units", 1, cwd=tmp_path)
    assert (tmp_path / "work/1.unit").exists()
    (tmp_path / "solve").write_text("start:4 X\n")
    assert othorro.json("--file", "solve", "--divide", "perft", 6, cwd=tmp_path)["nodes"] == 6800
    assert "a command is needed" in othorro.refusal("--file", "show")


@pytest.mark.parametrize("arguments, cause", [
    ((), "a command is needed"), (("preft",), "'preft' is not a command"), (("perft", "--fast"), "--fast"),
    (("perft", 3, 4), "'4'"), (("perft", "3.5"), "DEPTH"), (("perft", "--size"), "--size"),
    (("perft", 3, "--threads", 0), "--threads"), (("perft", 3, "--isa", "sse"), "avx2"),
    (("perft", 3, "--hash", -1), "--hash"), (("search",), "DEPTH or --time"), (("search", "--time", "nan"), "seconds"),
    (("search", 2, "--backend", "reference", "--algorithm", "ordered"), "ordered"),
    (("solve", "--outcome", "--all-moves"), "--all-moves"), (("show", "--side", "r\ned"), "black or white"),
    (("show", "--flat", "--size", 5), "even"), (("show", "--moves", "a1"), "a1"),
    (("show", "--position", "start:4 X", "--size", 6), "--size is 6"),
    (("show", "--position", "start:4", "--file", "-"), "not both"), (("show", "--position", ""), "a position"),
    (("show", "--file", "-"), "no position"), (("show", "--file", "/"), "directory"),
    (("show", "--file", "/no/such/file"), "No such file")])
def test_bad_usage_gets_one_line(othorro, arguments, cause):
    assert cause in othorro.refusal(*arguments)


def test_colour_is_for_terminals_and_changes_no_character(othorro):
    plain = othorro.run("show").stdout
    coloured = in_terminal(othorro, "show")
    assert "\x1b[" in coloured and "\x1b" not in plain
    assert re.sub(r"\x1b\[[0-9;]*m|\r", "", coloured) == plain
    assert "\x1b" not in in_terminal(othorro, "show", NO_COLOR="1")


def test_bars_are_for_terminals(othorro):
    assert "█" in in_terminal(othorro, "compare", 3)
    assert "█" not in othorro.run("compare", 3).stdout


def test_long_work_shows_its_progress(othorro):
    assert re.search(r"\[[= ]+\] \d+%, .* left", in_terminal(othorro, "perft", 14, "--json", until="%, .* left"))
    assert "the score is from" in in_terminal(othorro, "solve", "--size", 8, until=" nodes")


def test_progress_shows_before_any_share_is_known(othorro):
    assert "%" not in in_terminal(othorro, "perft", 30, "--json", until="depth 30: .* so far")


def test_short_work_shows_no_progress(othorro):
    assert "\x1b" not in in_terminal(othorro, "perft", 2, "--json")


HOSTILE = ["\x1b]0;title\x07", "\x1b[31m", "\x1b[0m", "\x9b2J", "\udc9b2J", "\x08\x7f"]  # \udc9b is the lone byte.


@pytest.mark.parametrize("control", HOSTILE, ids=ascii)
def test_a_name_cannot_command_the_terminal(othorro, tmp_path, control):
    folder = tmp_path / f"é€{control}"
    for arguments in (("split", 2, "--at", 1, "--units", 1, "--out", folder), ("merge", folder),
                      ("merge", folder, "--pending"), ("work", folder / "1.unit")):
        with othorro.terminal(*arguments) as terminal:
            shown = terminal.read().replace("\r\n", "")
        assert "é€" in shown and shown.isprintable() and "\ufffd" not in shown


def test_a_players_name_cannot_command_the_terminal(othorro, tmp_path):
    (tmp_path / "rival\x1bc").symlink_to(othorro.path)
    rival = f"gtp:{tmp_path}/rival\x1bc gtp --player greedy"
    shown = in_terminal(othorro, "match", "--first", "greedy", "--second", rival, "--games", 2)
    assert "rival?c" in shown and "\x1bc" not in shown


def test_json_keeps_a_name_whole(othorro, tmp_path):
    folder = tmp_path / "é\x1b\x7f\x9b"
    othorro.run("split", 2, "--at", 1, "--units", 1, "--out", folder)
    assert othorro.json("merge", folder, "--pending")["path"] == str(folder / "1.unit")


def test_ctrl_c_at_a_terminal_stops_the_shell_loop(othorro):
    loop = ("bash", "-c", 'for round in 1 2; do "$@"; echo went on; exit; done', "bash")
    with othorro.terminal("perft", 30, through=loop) as terminal:
        terminal.read(until=" 1396 ")
        terminal.type("\x03")
        shown = terminal.read()
        assert "interrupted" in shown and "went on" not in shown
        assert terminal.process.wait() == -signal.SIGINT


def test_ctrl_c_leaves_the_depths_that_finished(othorro):
    assert re.search(r"^ +5 +1396 ", interrupt(othorro, "perft", 30), re.MULTILINE)
    assert interrupt(othorro, "perft", 30, "--json") == ""
    timed = json.loads(interrupt(othorro, "search", "--time", 1000, "--json"))
    assert timed["interrupted"] and timed["depth"] > 1


# Black's first move takes both discs, which proves a bound at once. Whether the others do better is far out of reach.
WIPE_OUT = ("--position", "-" * 16 + "---X----" + "--XOO---" + "-" * 32 + " X")


def interrupt_solve(othorro, *flags):
    """Once the progress shows a bound. Gives the bounds that it showed, and the output."""
    narrowed = r"from (?!-64 to \+64)([-+]\d+) to ([-+]\d+),"
    with othorro.terminal("solve", *WIPE_OUT, *flags, stdout=subprocess.PIPE, text=True) as terminal:
        lower, upper = re.search(narrowed, terminal.read(until=narrowed)).groups()
        terminal.process.send_signal(signal.SIGINT)
        output, _ = terminal.process.communicate(timeout=30)
        assert terminal.process.returncode == 130
    return int(lower), int(upper), output


def test_ctrl_c_gives_the_bounds_of_a_solve(othorro):
    lower, upper, output = interrupt_solve(othorro, "--json")
    proved = json.loads(output)
    assert proved["interrupted"] and proved["nodes"] > 0
    assert lower <= proved["lower"] <= proved["upper"] <= upper
    lower, upper, output = interrupt_solve(othorro)
    proved = re.search(r"bounds proved so far: the score is from (\S+) to (\S+) ", output)
    assert lower <= int(proved[1]) <= int(proved[2]) <= upper


def test_ctrl_c_ends_a_wait_for_input(othorro):
    with othorro.start("show", "--file", "-") as process:
        process.stdin.write("start:4 X\n")
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == 130


def test_ctrl_c_ends_a_wait_for_a_reader(othorro):
    with othorro.start("show", "--file", "-") as process:
        room = fcntl.fcntl(process.stdout, fcntl.F_SETPIPE_SZ, 4096)
        process.stdin.write("start:64 X\n" * 100)
        process.stdin.flush()
        # A board is more than a page, so once the pipe is full the program is in the midst of a write.
        while int.from_bytes(fcntl.ioctl(process.stdout, termios.FIONREAD, bytes(4)), sys.byteorder) < room:
            assert process.poll() is None
            time.sleep(0.005)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == 130


def test_a_closed_pipe_is_quiet(othorro):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(othorro.command("perft", 30), stdout=writer, stderr=subprocess.PIPE, timeout=30)
    os.close(writer)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")


@pytest.mark.parametrize("arguments", [("show",), ("perft", 2, "--json"), ("--help",)])
def test_a_full_disk_is_an_error(othorro, arguments):
    with open("/dev/full", "w") as full:
        done = subprocess.run(othorro.command(*arguments), stdout=full, stderr=subprocess.PIPE, text=True, timeout=30)
    assert done.returncode == 2 and "No space left" in done.stderr


def test_no_file_takes_the_place_of_a_closed_output(othorro, tmp_path):
    games = tmp_path / "games.txt"
    message = othorro.refusal("match", "--first", "greedy", "--second", "greedy", "--games", 2, "--games-out", games,
                              preexec_fn=lambda: os.close(1))
    assert "cannot write to standard output" in message
    assert len(games.read_text().splitlines()) == 2 and "wins by colour" not in games.read_text()


def test_a_file_is_replaced_with_care(othorro, tmp_path):
    picture = tmp_path / "board.svg"
    picture.write_text("old")
    picture.chmod(0o400)
    assert "Permission denied" in othorro.run("show", "--svg", picture, status=2).stderr
    assert picture.read_text() == "old"

    picture.chmod(0o600)
    for name in ("board.svg.0123abcd.tmp", "board.svg.mine.tmp", "other.svg.0123abcd.tmp"):
        (tmp_path / name).touch()
    othorro.run("show", "--svg", picture)
    assert "<svg" in picture.read_text() and picture.stat().st_mode & 0o777 == 0o600
    assert sorted(os.listdir(tmp_path)) == ["board.svg", "board.svg.mine.tmp", "other.svg.0123abcd.tmp"]
