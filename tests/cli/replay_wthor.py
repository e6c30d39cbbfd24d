#!/usr/bin/env python3
"""replay_wthor.py OTHORRO FILE.wtb...: compares the end of each game with the score that its file records."""
import collections
import json
import pathlib
import subprocess
import sys

HEADER_BYTES, GAME_BYTES, SCORE_BYTE = 16, 68, 6


def black_score(board: str) -> int:
    """Black's discs, and the empty squares if Black wins, or half of them in a draw."""
    black, white, empty = map(board.count, "XO-")
    return black + (empty if black > white else empty // 2 if black == white else 0)


def main(program: str, *paths: str) -> int:
    counts: collections.Counter[str] = collections.Counter()
    for path in paths:
        scores = pathlib.Path(path).read_bytes()[HEADER_BYTES + SCORE_BYTE::GAME_BYTES]
        output = subprocess.check_output([program, "show", "--json", "--file", path])
        for score, end in zip(scores, map(json.loads, output.splitlines()), strict=True):
            agrees = black_score(end["board"]) == score
            counts["unfinished" if end["status"] != "over" else "same score" if agrees else "other score"] += 1
    print(json.dumps({"games": counts.total(), **counts}))
    return 1 if counts["other score"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
