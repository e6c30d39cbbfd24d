"""A program for `verify --against` that announces no further kinds, and for `perft --against`.

Each argument switches on a mistake or a habit.
"""
import sys

HABITS = set(sys.argv[1:])
DIRECTIONS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
OTHER = {"X": "O", "O": "X"}


def run(board, n, side, square, dx, dy):
    x, y = divmod(square, n)
    seen = []
    for _ in range(n - 1):
        x, y = x + dx, y + dy
        if "no-wrapping" in HABITS and not (0 <= x < n and 0 <= y < n):
            return []
        index = x % n * n + y % n
        if board[index] != OTHER[side]:
            return seen if board[index] == side and not ("short-runs" in HABITS and len(seen) > 2) else []
        seen.append(index)
    no_ring = HABITS & {"no-rings", "no-wrapping"} or ("no-diagonal-rings" in HABITS and dx and dy)
    return [] if no_ring else seen


def moves(board, n, side):
    listed = [square for square in range(n * n) if board[square] == "-"
              for direction in DIRECTIONS if run(board, n, side, square, *direction)]
    if "twice" in HABITS:
        return [square for square in dict.fromkeys(listed) for _ in range(1 + square % 2)]
    return listed if "repeats" in HABITS else list(dict.fromkeys(listed))


def play(board, n, side, square):
    after = list(board)
    for direction in DIRECTIONS:
        for index in run(after if "live" in HABITS else board, n, side, square, *direction):
            after[index] = side
    after[square] = side
    return "".join(after)


def value(board, n, side, depth):
    mine = moves(board, n, side)
    if depth and mine:
        return max(-value(play(board, n, side, square), n, OTHER[side], depth - 1) for square in set(mine))
    theirs = moves(board, n, OTHER[side])
    if depth and theirs:
        return -value(board, n, OTHER[side], depth if "free-pass" in HABITS else depth - 1)
    count = (lambda listed: len(set(listed))) if "counts-once" in HABITS else len
    return count(mine) - count(theirs) + board.count(side) - board.count(OTHER[side])


def negamax(board, n, side, depth, alpha=-999, beta=999):
    mine = set(moves(board, n, side)) if depth else ()
    if not mine and not (depth and moves(board, n, OTHER[side])):
        return value(board, n, side, 0)
    if not mine:
        window = (alpha, beta) if "keeps-window" in HABITS else (-beta, -alpha)
        return -negamax(board, n, OTHER[side], depth - 1, *window)
    for square in sorted(mine):
        alpha = max(alpha, -negamax(play(board, n, side, square), n, OTHER[side], depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def perft(board, n, side, depth):
    mine = set(moves(board, n, side)) if depth else ()
    if mine:
        return sum(perft(play(board, n, side, square), n, OTHER[side], depth - 1) for square in mine)
    passes = depth and "no-passes" not in HABITS and moves(board, n, OTHER[side])
    return perft(board, n, OTHER[side], depth - 1) if passes else 1


def answer(kind, board, side, depth=None):
    n = round(len(board) ** 0.5)
    if f"skip-{kind}" in HABITS:
        return "?"
    if kind == "perft":
        return perft(board, n, side, int(depth))
    assert "perft-only" not in HABITS
    if kind == "alphabeta" and "negamax" in HABITS:
        return negamax(board, n, side, int(depth))
    if kind != "moves":
        return value(board, n, side, int(depth))
    shift = n if "unwrapped" in HABITS else 0
    return " ".join(f"{square // n - shift},{square % n + 2 * shift}={play(board, n, side, square)}"
                    for square in reversed(moves(board, n, side)))


for line in sys.stdin:
    print(answer(*line.split()), flush=True)
