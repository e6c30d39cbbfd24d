"""A board and the side to move."""
from __future__ import annotations

import io
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check, _engine
from ._engine import Error

if TYPE_CHECKING:
    from typing_extensions import Self

Move = str | tuple[int, int] | SupportsIndex
"""A name such as "c1" or "pass", a (row, column) pair from 0, or an action of a Batch."""

_CELLS = np.array([-1, 0, 1, 2], np.int8).tobytes()
_SYMBOLS = b"O-X+"
_TO_CELLS = bytes.maketrans(_SYMBOLS, _CELLS)
_TO_SYMBOLS = bytes.maketrans(_CELLS, _SYMBOLS)


class Position(_engine.Position):
    """A board and the side to move. It is immutable and hashable.

    Position() is the start of the 8x8 torus, and Position(flat=True) that of classic Othello. The sides are "X", who
    is Black and moves first, and "O". The constructors and methods of a subclass give that subclass.
    """

    __slots__ = ()

    def __new__(cls, size: int = 8, flat: bool = False) -> Self:
        return cls._like(_engine.start(check.whole("size", size), check.switch("flat", flat)))

    @classmethod
    def _like(cls, position: Position) -> Self:
        """The same position, in this class."""
        return super().__new__(cls, position)

    @classmethod
    def parse(cls, text: str, flat: bool | None = None, *, size: int | None = None, side: str | None = None) -> Self:
        """Reads whatever --position takes: a line, a grid, a list of lists, JSON, or a game, which gives its end.

        By default the text says which board it is for, and a bare board is a torus; `flat` overrules it, with a
        warning. `size` is that of the start for a bare list of moves, and `side` moves where the text does not say.
        """
        reader = game_reader(io.BytesIO(check.text("text", text).encode()).read, size, flat, side)
        if (record := reader.next()) is None:
            raise Error("expected a position, but the text holds none")
        if second := reader.next():
            raise Error(f"{second[3]}: expected one position, but a second starts here")
        end, notes = record[2], record[4]
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return cls._like(of_size(end, size))

    @classmethod
    def from_board(cls, board: str, side: str = "X", flat: bool = False) -> Self:
        """The position with that `board`: one of X, O, - and + for each square, row by row."""
        return cls._like(_engine.from_board(check.text("board", board), check.text("side", side),
                                            check.switch("flat", flat)))

    @classmethod
    def from_array(cls, array: ArrayLike, side: str = "X", flat: bool = False, *,
                   two: Literal["wall", "white"] | None = None) -> Self:
        """The position with that `array`, of any integer type: 1 is Black, -1 is White and 0 is empty.

        `two` says what a 2 is. By default it is a wall if the array has a -1. Otherwise it could be either, which is
        an Error.
        """
        cells = check.array_of("a board", array, "iu", "integers")
        if cells.ndim != 2 or cells.shape[0] != cells.shape[1] or not 2 <= len(cells) <= 64:
            raise Error(f"a board must have the shape (n, n), with n from 2 to 64, not {cells.shape}")
        return cls.from_board(checked_cells(cells, two).tobytes().translate(_TO_SYMBOLS).decode(), side, flat)

    @property
    def array(self) -> NDArray[np.int8]:
        """A new array (size, size): 1 for Black, -1 for White, 0 for an empty square and 2 for a wall."""
        return np.frombuffer(bytearray(self.board, "ascii").translate(_TO_CELLS), np.int8).reshape(self.size, -1)

    @property
    def score(self) -> int | None:
        """The final score for Black, or None before the end. On a flat board the empty squares go to the winner."""
        return _engine.final_score(self) if self.is_over else None

    @property
    def winner(self) -> str | None:
        """"X", "O" or "draw"; None before the end. On a torus a tie goes to Black."""
        return _engine.winner(self) if self.is_over else None

    def flips(self, move: Move) -> list[str]:
        """The discs that `move` would flip."""
        return _engine.flips(self, self._move_text(move))

    def action(self, move: Move) -> int:
        """What a Batch calls `move`: row * size + column, or size * size for the pass."""
        return _engine.action(self, self._move_text(move))

    def with_side(self, side: str) -> Self:
        """The same board with `side` to move."""
        return self._like(_engine.with_side(self, check.text("side", side)))

    def count(self, side: str) -> int:
        """The discs that `side` has."""
        return _engine.count(self, check.text("side", side))

    def mobility(self, side: str) -> int:
        """The squares that `side` could play on, if it were to move."""
        return _engine.mobility(self, check.text("side", side))

    def _move_text(self, move: Move) -> str:
        """A move of any form, in one that the library reads."""
        move = check.scalar(move)
        if isinstance(move, str):
            return check.text("a move", move)
        if isinstance(move, (tuple, list, np.ndarray)) and len(move) == 2:
            least, most = (0, self.size - 1) if self.flat else (-2**31, 2**31 - 1)
            return f"({check.whole('row', move[0], least, most)},{check.whole('column', move[1], least, most)})"
        if hasattr(move, "__index__") and not isinstance(move, np.ndarray):
            row, column = divmod(check.whole("action", move, 0, self.size**2), self.size)
            return "pass" if row == self.size else f"({row},{column})"
        raise check.wrong_type("a move", "a name such as 'c1', a (row, column) pair or an action", move)

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        # A subclass may have added attributes, and object's own method collects them.
        attributes = None if type(self) is Position else super().__reduce_ex__(2)[2]
        return self.from_board, (self.board, self.side, self.flat), attributes

    def __getnewargs__(self) -> tuple[()]:
        """Without it, object's __reduce_ex__ refuses a class whose base is written in C."""
        return ()

    def __repr__(self) -> str:
        return f"{type(self).__name__}.parse('{self.board} {self.side}'{', flat=True' if self.flat else ''})"

    def __str__(self) -> str:
        return _engine.as_text(self).removesuffix("\n")

    def _repr_svg_(self) -> str:
        return _engine.as_svg(self)


_engine.set_position_class(Position)


def random_positions(count: int, empties: int, size: int = 8, flat: bool = False, seed: int = 1) -> list[Position]:
    """`count` different positions with that many empty squares and a move to play, from seeded random games."""
    return _engine.random_positions(Position(size, flat), check.whole("count", count), check.whole("empties", empties),
                                    check.seed_of(seed))


def checked_position(position: Position) -> Position:
    return check.instance("position", position, Position)


def checked_cells(cells: NDArray[Any], two: str | None) -> NDArray[np.int8]:
    """The cells of one board or of several, with a 2 only for a wall."""
    if cells.min() < -1 or cells.max() > 2:
        place = np.argwhere((cells < -1) | (cells > 2))[0]
        where = ", ".join(f"{name} {at}" for name, at in zip(("board", "row", "column")[-len(place):], place))
        raise Error(f"{where} holds {cells[tuple(place)]}: "
                    "a cell is 1 for Black, -1 for White, 0 if it is empty and 2 for a wall")
    if check.optional_text("two", two) not in (None, "wall", "white"):
        raise Error(f"two must be 'wall' or 'white', not {two!r}")
    narrow = cells.astype(np.int8, order="C")
    if cells.max() < 2:
        return narrow
    if cells.min() >= 0 and two is None:
        raise Error("the array has a 2 and no -1, so a 2 could be a wall or White: give two='wall' or two='white'")
    if cells.min() < 0 and two == "white":
        raise Error("the array has both 2 and -1, and with two='white' both would be White")
    if two == "white":
        narrow[narrow == 2] = -1
    return narrow


def game_reader(read: Callable[[], bytes], size: int | None, flat: bool | None, side: str | None) -> _engine.GameReader:
    return _engine.GameReader(read, 8 if size is None else check.whole("size", size, 2, 64),
                              None if flat is None else check.switch("flat", flat), check.optional_text("side", side))


def of_size(position: Position, size: int | None) -> Position:
    if size not in (None, position.size):
        raise Error(f"the position is {position.size}x{position.size}, but size is {size}")
    return position
