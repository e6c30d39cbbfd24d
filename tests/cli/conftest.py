"""Runs the real program, whose path is in $OTHORRO."""
import contextlib
import errno
import fcntl
import json
import os
import pathlib
import pty
import re
import select
import signal
import subprocess
import termios
import time

import pytest

ROOT = pathlib.Path(__file__).resolve().parents[2]
TIMEOUT = 120  # Only a hang takes this long.


class Terminal:
    """A command at a terminal of its own, where Ctrl-C can be typed."""

    def __init__(self, command, environment, **options):
        self.master, slave = pty.openpty()
        self.data = b""
        variables = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
        streams = {"stdin": slave, "stdout": slave, "stderr": slave}
        self.process = subprocess.Popen(command, env=variables, start_new_session=True, **{**streams, **options},
                                        preexec_fn=lambda: fcntl.ioctl(slave, termios.TIOCSCTTY, 0))
        os.close(slave)

    def read(self, until=None):
        """All that it has been sent, up to the end or to a match of the pattern `until`."""
        deadline = time.monotonic() + TIMEOUT  # For the whole wait, since progress is drawn without end.
        while until is None or not re.search(until.encode(), self.data):
            left = deadline - time.monotonic()
            assert left > 0 and select.select([self.master], [], [], left)[0], self.data[-1000:]
            try:
                self.data += os.read(self.master, 4096)
            except OSError as error:
                assert error.errno == errno.EIO and until is None, self.data  # EIO says that the command has ended.
                break
        return self.data.decode(errors="replace")

    def type(self, text):
        os.write(self.master, text.encode())

    def close(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()
        os.close(self.master)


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

    def terminal(self, *arguments, environment=None, through=(), **options):
        """A Terminal, for a `with` statement. The command line is handed to `through`, such as a shell."""
        return contextlib.closing(Terminal([*through, *self.command(*arguments)], environment or {}, **options))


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
