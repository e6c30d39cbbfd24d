import numpy as np
import pytest

import othorro
from conftest import after, refused
from othorro import Batched, Position

ALGORITHMS = ["minmax", "alpha-beta", "ordered"]
PASSES = Position.parse("XO--O+----O-O--- O", flat=True)
POSITIONS = [after(5), after(6, flat=True), after(11, 4), after(4, 9), after(3, 33), PASSES]


def weights(size):
    return np.arange(size * size).reshape(size, size) * 7 % 11 - 3


def lopsided(player, position, to_move):
    """It depends on all three arguments, and is neither antisymmetric nor the same on symmetric boards."""
    assert position.side == to_move
    own = position.array == (1 if player == "X" else -1)
    return int((own * weights(position.size)).sum()) + 5 * (to_move == player) - (position.array == 2).sum()


def lopsided_of_many(boards, to_move):
    assert (boards.dtype, to_move.dtype, to_move.shape) == (np.int8, bool, boards.shape[:1])
    return ((boards == 1) * weights(boards.shape[1])).sum((1, 2)) + 5 * to_move - (boards == 2).sum((1, 2))


def plain_minmax(player, position, depth):
    if depth == 0 or position.is_over:
        return lopsided(player, position, position.side)
    best = max if position.side == player else min
    return best(plain_minmax(player, position.play(move), depth - 1) for move in position.moves())


@pytest.mark.parametrize("position", POSITIONS, ids=range(len(POSITIONS)))
@pytest.mark.parametrize("depth", [0, 2, 3])
def test_both_kinds_give_a_plain_minmax(position, depth):
    value = plain_minmax(position.side, position, depth)
    for algorithm in ALGORITHMS:
        one, many = (
            othorro.search(position, depth, algorithm=algorithm, evaluation=evaluation)
            for evaluation in (lopsided, Batched(lopsided_of_many))
        )
        assert (one.value, many.value, one.best_move) == (value, value, many.best_move)
        assert algorithm == "ordered" or one.nodes == many.nodes


@pytest.mark.parametrize("evaluation", [lopsided, Batched(lopsided_of_many)])
def test_threads_and_the_reference_agree(evaluation):
    results = [
        othorro.search(after(5), 4, evaluation=evaluation, **options)
        for options in ({}, {"threads": 3}, {"backend": "reference"})
    ]
    assert len({(result.value, result.best_move) for result in results}) == 1


def test_evaluate_is_the_default():
    assert othorro.search(after(9), 4, algorithm="alpha-beta", evaluation=othorro.evaluate) == othorro.search(
        after(9), 4, algorithm="alpha-beta"
    )


def test_the_arrays_may_be_kept_or_changed():
    kept = []

    def keep(boards, to_move):
        values = lopsided_of_many(boards, to_move)
        boards *= -1
        kept.append((boards, boards.copy()))
        return values

    assert othorro.search(after(5), 4, evaluation=Batched(keep)).value == plain_minmax("O", after(5), 4)
    assert len(kept) > 1 and all((boards == copy).all() for boards, copy in kept)


def constant(value, dtype=None):
    return lambda boards, _: np.full(len(boards), value, dtype)


@pytest.mark.parametrize(
    "evaluation, value",
    [
        (Batched(constant(0.126), scale=100), 13),
        (Batched(constant(-0.6), scale=1), -1),
        (Batched(constant(3.0)), 3),
        (Batched(constant(100, np.int8), scale=1000), 100_000),
        (Batched(constant(True)), 1),
        (Batched(constant(7, ">u8")), 7),
        (Batched(constant(2, np.float16), scale=10**8), 2 * 10**8),
        (Batched(lambda boards, _: [4] * len(boards)), 4),
        (Batched(lambda boards, _: np.broadcast_to(5, len(boards))), 5),
        (lambda *_: np.int8(-128), -128),
        (lambda *_: 2.0, 2),
        (lambda *_: -(10**9), -(10**9)),
    ],
)
def test_values_of_any_type(evaluation, value):
    assert othorro.search(Position(), 2, evaluation=evaluation).value == value


@pytest.mark.parametrize(
    "evaluation, cause",
    [
        (Batched(constant(np.nan), scale=2), "NaN"),
        (Batched(constant(np.inf)), "inf is out of range"),
        (Batched(constant(2**32 + 1)), "4294967297 is out of range"),
        (Batched(constant(10**7), scale=1000), "out of range"),
        (Batched(constant(0.5)), "0.5, which is not whole"),
        (Batched(constant("1")), "numbers"),
        (Batched(constant(1j)), "complex"),
        (Batched(lambda boards, _: boards.sum(1)), "shape"),
        (Batched(lambda *_: 0), r"not \(\)"),
        (Batched(lambda *_: None), "object"),
        (lambda *_: None, "not NoneType"),
        (lambda *_: 0.5, "not whole"),
        (lambda *_: float("nan"), "NaN"),
        (lambda *_: 2**32, "out of range"),
        (lambda *_: 10**5000, "out of range"),
    ],
    ids=str,
)
def test_a_bad_value_names_the_cause(evaluation, cause):
    with refused(cause):
        othorro.search(Position(), 2, evaluation=evaluation)


@pytest.mark.parametrize("error", [KeyError("mine"), othorro.Error("mine"), StopIteration(), KeyboardInterrupt()])
@pytest.mark.parametrize("kind", [lambda function: function, Batched])
def test_an_exception_comes_out_as_itself(error, kind):
    def fail(*_):
        raise error

    calls = [
        *(
            lambda name=name: othorro.search(Position(), 3, algorithm=name, evaluation=kind(fail))
            for name in ALGORITHMS
        ),
        lambda: othorro.search(Position(), 8, evaluation=kind(fail), threads=2),
        lambda: othorro.search(Position(), time=1, evaluation=kind(fail)),
        lambda: othorro.tree(Position(), 2, evaluation=kind(fail)),
        lambda: othorro.Batch(5).search(2, evaluation=kind(fail), threads=2),
        lambda: othorro.match(othorro.Searcher(1, kind(fail)), "greedy", threads=2),
    ]
    for call in calls:
        with pytest.raises(type(error)) as caught:
            call()
        assert caught.value is error


def test_an_evaluation_may_search():
    def two_plies(player, position, to_move):
        return othorro.search(position, 2).value * (1 if player == to_move else -1)

    assert othorro.search(after(4), 2, evaluation=two_plies).value == othorro.search(after(4), 4).value

    def for_ever(player, position, to_move):
        return othorro.search(Position(64), 1, evaluation=for_ever).value

    with pytest.raises(RecursionError):
        for_ever("X", Position(), "X")
