"""Whatever a caller passes, the call returns or raises Error or TypeError. A crash would end the test run."""

import contextlib
import io

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings, strategies as st
from hypothesis.extra import numpy as arrays

import othorro
from othorro import Batch, Batched, Position

thorough = settings(
    max_examples=400, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

# No middling numbers, which would ask for hours of work; and no text that names a command.
small = st.integers(-2, 4)
numbers = small | st.sampled_from(
    [2**31 - 1, 2**31, -(2**31), 2**32 + 2, 2**63, 2**64, -(2**63), 10**400, np.int64(3), np.uint64(2**64 - 1)]
)
texts = (
    st.text(st.characters(codec=None), max_size=20)
    | st.text("XO-+ \n[],a1c2%\0\udcff", max_size=40)
    | st.sampled_from(
        [
            "X",
            "O",
            "c1",
            "pass",
            "minmax",
            "ordered",
            "best-first",
            "learned",
            "mobility=2",
            "reference",
            "portable",
            "greedy",
            "random:1",
        ]
    )
)
any_array = arrays.arrays(arrays.scalar_dtypes(), arrays.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=4))
boards = st.integers(2, 4).flatmap(lambda size: arrays.arrays(np.int8, (size, size), elements=st.integers(-1, 2)))
positions = st.builds(Position.from_array, boards, st.sampled_from("XO"), st.booleans(), two=st.just("wall"))
plain = (
    st.none()
    | st.booleans()
    | numbers
    | st.floats()
    | texts
    | st.binary(max_size=5)
    | any_array
    | positions
    | st.builds(object)
)
values = plain | st.lists(plain, max_size=3) | st.tuples(plain, plain) | st.dictionaries(texts, plain, max_size=2)
anything = values | values.map(lambda value: lambda *_: value) | values.map(lambda value: Batched(lambda *_: value))

ENGINE = {"threads": 2, "hash": 1, "isa": None, "progress": None}
HERE = Position.parse("XO--OX---------- X")
CALLS = [
    (Position, {"size": 4, "flat": False}),
    (Position.parse, {"text": "c1", "flat": False, "size": None, "side": None}),
    (Position.from_array, {"array": HERE.array, "side": "X", "flat": False, "two": None}),
    (Position.from_board, {"board": HERE.board, "side": "X", "flat": False}),
    *((method, {"move": "c1"}) for method in (HERE.play, HERE.flips, HERE.action)),
    *((method, {"side": "X"}) for method in (HERE.with_side, HERE.count, HERE.mobility)),
    (othorro.evaluate, {"player": "X", "position": HERE, "to_move": "O"}),
    (othorro.perft, {"position": HERE, "depth": 3, "whole_board": False, "backend": "bitboard", **ENGINE}),
    (othorro.divide, {"position": HERE, "depth": 3, **ENGINE}),
    (
        othorro.search,
        {
            "position": HERE,
            "depth": 3,
            "time": None,
            "algorithm": None,
            "evaluation": None,
            "order": "list",
            "all_moves": True,
            "selective": False,
            "backend": "bitboard",
            **ENGINE,
        },
    ),
    (othorro.solve, {"position": HERE, "all_moves": False, "any_best": False, "first_best": False, "guess": None,
                     **ENGINE}),
    (othorro.compare, {"position": HERE, "depths": [2], "order": "list", "evaluation": None, "limit": 1, "hash": 1}),
    (othorro.tree, {"position": HERE, "depth": 2, "algorithm": "alpha-beta", "evaluation": None, "order": "list"}),
    (
        lambda **options: othorro.verify(positions=1, **options),
        {"sizes": 2, "seed": 1, "flat": False, "timeout": 1, "isa": None},
    ),
    (
        othorro.match,
        {
            "first": "greedy",
            "second": "random:1",
            "size": 4,
            "flat": False,
            "position": None,
            "games": 2,
            "seed": 1,
            "opening_plies": 2,
            "openings": None,
            **ENGINE,
        },
    ),
    (othorro.tournament, {"players": {"a": "greedy"}}),
    (lambda **options: othorro.Searcher(**options)(HERE), {"depth": 1, "evaluation": None}),
    (
        lambda **options: othorro.search(HERE, 1, evaluation=Batched(**options)),
        {"function": lambda b, t: t, "scale": 2},
    ),
    (Batch, {"count": 3, "size": 4, "flat": False, "isa": None}),
    (Batch.from_positions, {"positions": [HERE]}),
    (Batch(2, 4).step, {"actions": [2, 2]}),
    (Batch(2, 4).reset, {"where": None}),
    (Batch(2, 4).random_actions, {"seed": None}),
    (Batch(2, 4).__setitem__, {"board": 0, "position": HERE}),
    (
        Batch(2, 4).search,
        {"depth": 2, "algorithm": None, "evaluation": None, "threads": 2, "hash": 1, "progress": None},
    ),
]


@pytest.mark.parametrize("function, good", CALLS, ids=[" ".join(good) for _, good in CALLS])
@thorough
@given(data=st.data())
def test_any_argument(function, good, data):
    changes = data.draw(st.dictionaries(st.sampled_from(list(good)), anything, min_size=1, max_size=2))
    try:
        repr(function(**{**good, **changes}))
    except (othorro.Error, TypeError, IndexError) as error:
        assert "incompatible function arguments" not in str(
            error
        )  # That is the bindings' message, which names no cause.
        assert not isinstance(error, IndexError) or "board" in changes


@thorough
@given(st.binary(max_size=300) | texts.map(lambda text: text.encode(errors="replace")), st.booleans())
def test_any_file(content, flat):
    for game in othorro.read_games(io.BytesIO(content), flat=flat, on_error=str):
        assert len(game.positions) == len(game.moves) + 1


@thorough
@given(positions, st.lists(st.integers(-1, 17), max_size=20))
def test_a_batch_takes_the_actions_that_a_position_does(position, actions):
    batch = Batch.from_positions([position])
    for action in actions:
        with contextlib.suppress(othorro.Error):
            batch.step([action])
        with contextlib.suppress(othorro.Error):
            position = position.play(action)
        assert batch[0] == position
