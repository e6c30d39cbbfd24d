"""What all commands share: help, bad usage, the terminal, Ctrl-C, and output that fails."""
import json
import os
import pathlib
import pty
import re
import signal
import subprocess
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
    """What a terminal is sent, up to the end or to the text `until`."""
    master, slave = pty.openpty()
    variables = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    with othorro.start(*arguments, stdout=slave, stderr=slave, env=variables) as process:
        os.close(slave)
        data = b""
        try:
            while until is None or until.encode() not in data:
                data += os.read(master, 4096)
        except OSError:  # How a terminal says that the program has ended.
            pass
        process.kill()
    os.close(master)
    return data.decode()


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
    assert re.search(r"\[[= ]+\] \d+%, .* left", in_terminal(othorro, "perft", 14, "--json", until=" left"))
    assert "the score is from" in in_terminal(othorro, "solve", "--size", 8, until=" nodes")


def test_ctrl_c_leaves_the_depths_that_finished(othorro):
    assert re.search(r"^ +5 +1396 ", interrupt(othorro, "perft", 30), re.MULTILINE)
    assert interrupt(othorro, "perft", 30, "--json") == ""
    timed = json.loads(interrupt(othorro, "search", "--time", 1000, "--json"))
    assert timed["interrupted"] and timed["depth"] > 1


def test_ctrl_c_gives_the_bounds_of_a_solve(othorro):
    proved = json.loads(interrupt(othorro, "solve", "--json"))
    assert -64 <= proved["lower"] < proved["upper"] <= 64
    assert "bounds proved so far" in interrupt(othorro, "solve")


def test_ctrl_c_ends_a_wait_for_input(othorro):
    with othorro.start("show", "--file", "-") as process:
        process.stdin.write("start:4 X\n")
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == 130


def test_ctrl_c_ends_a_wait_for_a_reader(othorro):
    with othorro.start("show", "--file", "-") as process:
        process.stdin.write("start:64 X\n" * 100)
        process.stdin.flush()
        process.stdout.readline()
        time.sleep(0.1)  # For the pipe to fill.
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
