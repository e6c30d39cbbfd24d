"""Runs the real program, whose path is in $OTHORRO."""
import json
import os
import pathlib
import subprocess

import pytest

ROOT = pathlib.Path(__file__).resolve().parents[2]
TIMEOUT = 120  # Only a hang takes this long.


class Program:
    def __init__(self, path):
        self.path = str(path)

    def command(self, *arguments):
        return [self.path, *map(str, arguments)]

    def run(self, *arguments, stdin="", status=0, **options):
        """Checks the exit status, unless it is None. stdin is text or bytes; stdout and stderr come back as text."""
        data = stdin.encode() if isinstance(stdin, str) else stdin
        done = subprocess.run(self.command(*arguments), input=data, capture_output=True, timeout=TIMEOUT, **options)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert status is None or done.returncode == status, done.stdout + done.stderr
        return done

    def json_lines(self, *arguments, **options):
        return [json.loads(line) for line in self.run(*arguments, "--json", **options).stdout.splitlines()]

    def json(self, *arguments, **options):
        (only,) = self.json_lines(*arguments, **options)
        return only

    def refusal(self, *arguments, **options):
        """The one line of a run that prints no result and exits with 2."""
        done = self.run(*arguments, status=2, **options)
        assert done.stdout == ""
        (line,) = done.stderr.splitlines()
        return line

    def start(self, *arguments, **options):
        """A running process, by default with text pipes on its three streams."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(self.command(*arguments), **{**pipes, **options})


@pytest.fixture(scope="session")
def othorro():
    return Program(pathlib.Path(os.environ.get("OTHORRO", ROOT / "build/release/bin/othorro")).resolve())


@pytest.fixture(scope="session")
def vectors():
    """vectors("perft.txt") gives the fields of each line of that file of known answers."""
    def read(name):
        lines = (ROOT / "tests/data" / name).read_text().splitlines()
        return [line.split() for line in lines if line and not line.startswith("%")]
    return read
