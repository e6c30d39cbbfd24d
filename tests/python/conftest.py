"""These tests import the installed package, and compare it with the program whose path is in $OTHORRO."""

import json
import os
import pathlib
import random
import subprocess

import pytest

import othorro

ROOT = pathlib.Path(__file__).resolve().parents[2]
DATA = ROOT / "tests/data"
TIMEOUT = 120  # Only a hang takes this long.


def run_program(*arguments):
    program = os.environ.get("OTHORRO", ROOT / "build/release/bin/othorro")
    return subprocess.run(
        [program, *map(str, arguments)], capture_output=True, text=True, check=True, timeout=TIMEOUT
    ).stdout


def program_json(*arguments):
    return json.loads(run_program(*arguments, "--json"))


def flags_of(position):
    return ["--position", f"{position.board} {position.side}", *(["--flat"] if position.flat else [])]


def known_answers(name):
    """The position of each line of that file, and its other fields."""
    for line in (DATA / name).read_text().splitlines():
        if line and not line.startswith("%"):
            board, side, *rest = line.split()
            start = board.startswith("start:") and othorro.Position(int(board[6:])).with_side(side)
            yield start or othorro.Position.from_board(board, side), rest


def after(plies, size=8, flat=False, seed=0):
    """A position of a random game."""
    position, chance = othorro.Position(size, flat), random.Random(seed)
    for _ in range(plies):
        if moves := position.moves():
            position = position.play(chance.choice(moves))
    return position


def refused(cause, kind=othorro.Error):
    return pytest.raises(kind, match=cause)
