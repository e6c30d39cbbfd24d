"""Evaluations: what a search takes its leaves to be worth."""
import math
import numbers
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from ._arguments import RawEvaluation, RawSearch
from ._engine import Error
from .position import Position

_LARGEST = 10**9
_OUT_OF_RANGE = f"is out of range: it goes from {-_LARGEST} to {_LARGEST}"


@dataclass(frozen=True)
class Batched:
    """An evaluation of many leaves at once: `function(boards, to_move)` gives a value for each board.

    `boards` is int8 (k, n, n), with 1 for the discs of the player at the root, -1 for the other side's and 2 for a
    wall. `to_move` is bool (k,), and true where that player is to move. The function may keep or change both. Its
    values, of shape (k,), are for that player, and each must depend on its own board alone.

    They are multiplied by `scale` and rounded. Without a scale they must be whole numbers.
    """

    function: Callable[[NDArray[np.int8], NDArray[np.bool_]], ArrayLike]
    scale: float | None = None

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise check.wrong_type("an evaluation", "a function", self.function)
        if self.scale is not None and not isinstance(self.scale, numbers.Real):
            raise check.wrong_type("scale", "a number", self.scale)
        if self.scale is not None and (self.scale == 0 or not -1e300 < self.scale < 1e300):
            raise Error("scale must be finite, and not 0")

    def _values(self, cells: bytearray, size: int, root_moves: bool) -> NDArray[np.int32]:
        count = len(cells) // size**2
        given = self.function(np.frombuffer(cells, np.int8).reshape(count, size, size), np.full(count, root_moves))
        values = check.array_of("the evaluation's values", given, "biuf", "numbers")
        if values.shape != (count,):
            raise Error(f"the evaluation must give an array of shape ({count},), one value a board, not {values.shape}")

        with np.errstate(all="ignore"):
            exact = values.astype(np.float64) * float(self.scale or 1)
        rounded = np.rint(exact)
        if not np.abs(rounded).max() <= _LARGEST:
            worst = exact[np.abs(exact).argmax()]
            raise Error("the evaluation " + ("gave NaN" if math.isnan(worst) else f"{worst:.10g} {_OUT_OF_RANGE}"))
        if self.scale is None and values.dtype.kind == "f" and (fractions := exact[exact != rounded]).size:
            raise Error(f"the evaluation gave {fractions[0]}, which is not whole: give Batched a scale, such as 100")
        return rounded.astype(np.int32)


Evaluation = str | Callable[[str, Position, str], float] | Batched
"""A weighted sum such as "mobility=2,material=1", "learned", a function like `evaluate`, or a Batched."""


def evaluate(player: str, position: Position, to_move: str) -> int:
    """The specification's evaluation, and the searches' default: what `position` is worth to `player`.

    It is the lead in legal moves plus the lead in discs, whoever is `to_move`. An evaluation of your own has these
    arguments, depends on them alone, and gives a whole number within 10**9 of zero. `player` moves at the root.
    """
    own = check.instance("position", position, Position).with_side(player).side
    other = "O" if own == "X" else "X"
    return position.mobility(own) - position.mobility(other) + position.count(own) - position.count(other)


def _of_one(function: Callable[[str, Position, str], float]) -> Callable[[str, Position], int]:
    def value_of(player: str, position: Position) -> int:
        value: object = check.scalar(function(player, position, position.side))
        if not isinstance(value, (int, float, np.integer, np.floating, np.bool_)):
            raise Error(f"the evaluation must give a whole number, not {type(value).__name__}")
        if value != value:
            raise Error("the evaluation gave NaN")
        if not -_LARGEST <= (value if isinstance(value, int) else float(value)) <= _LARGEST:
            raise Error(f"the evaluation {_OUT_OF_RANGE}")
        if int(value) != value:
            raise Error(f"the evaluation gave {value}, which is not whole: scale it, and round it")
        return int(value)

    return value_of


def _raw_evaluation(evaluation: Evaluation | None) -> RawEvaluation:
    if evaluation is None or isinstance(evaluation, str):
        return check.optional_text("evaluation", evaluation), None, None
    if isinstance(evaluation, Batched):
        return None, None, evaluation._values
    if callable(evaluation):
        return None, _of_one(evaluation), None
    raise check.wrong_type("evaluation", "a text, a function or a Batched", evaluation)


def raw_search(algorithm: str | None, evaluation: Evaluation | None, order: str = "list") -> RawSearch:
    return check.optional_text("algorithm", algorithm), check.text("order", order), _raw_evaluation(evaluation)
