"""The prover's command line, which also proves each layout at a few sizes."""

import json
import os
import signal
import subprocess

import pytest


def prove(*arguments):
    return subprocess.run([os.environ["OTHORRO_PROVE"], *arguments], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    "layout, sizes", [("word", [2, 3, 4, 5, 6, 7, 8]), ("rows", [9, 10, 17]), ("sliced", [2, 3, 4, 8, 15])]
)
def test_a_layout_is_proved(layout, sizes):
    result = prove("--layout", layout, "--sizes", ",".join(map(str, sizes)), "--json")
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert all(row.pop("seconds") >= 0 for row in rows)
    assert rows == [
        {"layout": layout, "topology": topology, "size": size, "rule": rule, "proved": True}
        for size in sizes
        for topology in ("torus", "flat")
        for rule in ("moves", "flips")
    ]
    assert result.returncode == 0


def test_a_size_gets_every_layout_that_has_it():
    lines = prove("--sizes", "2").stdout.splitlines()
    assert lines[0].split() == ["layout", "topology", "size", "rule", "proved", "seconds"]
    assert [line.split()[0] for line in lines[1:9]] == ["word"] * 4 + ["sliced"] * 4
    assert lines[-1] == "8 of 8 proved."


@pytest.mark.parametrize("threads", ["1", "4"])
def test_ctrl_c_stops_it(threads):
    command = [os.environ["OTHORRO_PROVE"], "--sizes", "2-64", "--threads", threads, "--json"]
    for rows in range(1, 40, 4):  # At many moments, since only some fall inside Z3.
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            try:
                assert all(json.loads(process.stdout.readline())["proved"] for _ in range(rows))
                process.send_signal(signal.SIGINT)
                assert process.wait(timeout=60) == -signal.SIGINT
                assert process.stderr.read() == b""
            finally:
                process.kill()


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["--sizes", "65"], "--sizes"),
        (["--sizes", "9-3"], "backwards"),
        (["--layout", "word", "--sizes", "9"], "word (2-8)"),
        (["--layout", "cubes"], "cubes"),
        (["--timeout", "0"], "--timeout"),
        (["--depth", "3"], "--depth"),
        (["8"], "'8'"),
    ],
)
def test_bad_usage_names_the_cause(arguments, cause):
    result = prove(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
