"""Times the Python package's calls on tiny inputs, and a random game beside rust-reversi if that is installed.

    python bench/small_calls.py
"""
import importlib.util
import random
import statistics
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import othorro


def microseconds(call: Callable[[], object]) -> float:
    """The best of three runs of about 10 ms."""
    runs = int(0.01 / min(timeit.repeat(call, number=1, repeat=2))) + 1
    return min(timeit.repeat(call, number=runs, repeat=3)) / runs * 1e6


def calls_on(size: int) -> dict[str, Callable[[], object]]:
    (middle,) = othorro.random_positions(1, size * size // 2, size)
    (ending,) = othorro.random_positions(1, 2, size)
    move, text, array = middle.moves()[0], f"{middle.board} {middle.side}", middle.array
    batch = othorro.Batch.from_positions([middle])
    return {
        "Position": lambda: othorro.Position(size), "moves": middle.moves, "play": lambda: middle.play(move),
        "flips": lambda: middle.flips(move), "count": lambda: middle.count("X"), "array": lambda: middle.array,
        "hash": lambda: hash(middle), "str": lambda: str(middle), "parse": lambda: othorro.Position.parse(text),
        "from_array": lambda: othorro.Position.from_array(array),
        "evaluate": lambda: othorro.evaluate("X", middle, "X"), "perft 1": lambda: othorro.perft(middle, 1),
        "perft 1, one thread": lambda: othorro.perft(middle, 1, threads=1),
        "divide 1": lambda: othorro.divide(middle, 1),
        "search 1": lambda: othorro.search(middle, 1), "tree 1": lambda: othorro.tree(middle, 1),
        "selective 1": lambda: othorro.search(middle, 1, selective=True),
        "solve, 2 empty": lambda: othorro.solve(ending), "Batch": lambda: othorro.Batch(1, size),
        "Batch.children": batch.children, "Batch.search 1": lambda: batch.search(1),
        "Batch.observation": lambda: batch.observation,
    }


def our_game() -> None:
    position = othorro.Position(flat=True)
    while moves := position.moves():
        position = position.play(random.choice(moves))


def compare_random_games() -> None:
    import rust_reversi

    def their_game() -> None:
        board = rust_reversi.Board()
        while not board.is_game_over():
            if moves := board.get_legal_moves_vec():
                board.do_move(random.choice(moves))
            else:
                board.do_pass()

    ratios = [microseconds(their_game) / microseconds(our_game) for _ in range(15)]
    print(f"a random classic game: {microseconds(our_game):.1f} us, "
          f"{statistics.median(ratios):.2f} times as fast as rust-reversi")


def count_boards_in_a_call() -> None:
    sizes = []

    def discs(boards: NDArray[np.int8], to_move: NDArray[np.bool_]) -> Any:
        sizes.append(len(boards))
        return boards.sum(axis=(1, 2))

    batch = othorro.Batch.from_positions(othorro.random_positions(1000, 30))
    seconds = timeit.timeit(lambda: batch.search(3, evaluation=othorro.Batched(discs)), number=1)
    print(f"Batch.search(3) of 1000 boards with a Batched: {seconds:.2f} s, {statistics.mean(sizes):.0f} boards a call")


if __name__ == "__main__":
    small, large = calls_on(8), calls_on(64)
    print(f"{'microseconds':22} {'8x8':>8} {'64x64':>9}")
    for name in small:
        print(f"{name:22} {microseconds(small[name]):8.2f} {microseconds(large[name]):9.2f}")
    count_boards_in_a_call()
    if importlib.util.find_spec("rust_reversi"):
        compare_random_games()
