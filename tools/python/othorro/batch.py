"""Many games on one shape of board, for self-play and training data."""
from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple, final, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check, _engine
from ._arguments import Progress, RawEngine, RawSearch
from ._engine import Error
from .evaluation import Evaluation, raw_search
from .position import Position, checked_cells, checked_position

Index = int | np.integer[Any]

_MOST_BOARDS = 2**24
_MOST_SQUARES = 2**30
_TO_LIBRARY = np.array([0, 1, 3, 2], np.uint8)  # The library's numbers for the cells 0, 1, 2 and -1.


class Labels(NamedTuple):
    """What `Batch.search` or `Batch.solve` found, with an item for each board.

    `value` is for the side to move, unlike `Batch.score`. `action` is the first best one, or the pass if there is none.
    """

    value: NDArray[np.int32]
    action: NDArray[np.int32]
    nodes: NDArray[np.uint64]


@final
class Solutions(Labels):
    """The Labels of `Batch.solve`. Where `first_best` is false, `action` is a best one but perhaps not the first."""

    first_best: NDArray[np.bool_]


class Children(NamedTuple):
    """What `Batch.children` gives: the boards, and for each the index of its parent and the action that led to it."""

    batch: Batch
    parent: NDArray[np.intp]
    action: NDArray[np.int32]


class Batch:
    """`count` games, all at the start of one board, that are played a turn at a time.

    An action is row * size + column, or size * size for the pass. Every array that a batch gives is new, so later
    steps leave it as it is.
    """

    def __init__(self, count: int, size: int = 8, flat: bool = False, *, isa: str | None = None) -> None:
        self._begin([Position(size, flat)], count, isa)

    @classmethod
    def from_positions(cls, positions: Iterable[Position], *, isa: str | None = None) -> Batch:
        """A board for each position. They must share their size, their walls and whether they are flat."""
        starts = [check.instance("a position", position, Position) for position in positions]
        if not starts:
            raise Error("a batch needs one position or more")
        batch = cls.__new__(cls)
        batch._begin(starts, len(starts), isa)
        return batch

    @classmethod
    def from_array(cls, boards: ArrayLike, sides: ArrayLike = "X", flat: bool = False, *,
                   two: Literal["wall", "white"] | None = None, isa: str | None = None) -> Batch:
        """A board for each of the arrays (count, size, size), whose cells are as for `Position.from_array`.

        `sides` is one side to move for all the boards, or one for each: "X" or "O", or 0 or 1 as in `current_player`.
        """
        given = check.array_of("boards", boards, "iu", "integers")
        if given.ndim != 3 or given.shape[1] != given.shape[2] or not len(given) or not 2 <= given.shape[1] <= 64:
            raise Error(f"boards must have the shape (count, n, n), with n from 2 to 64, not {given.shape}")
        cells = checked_cells(given, two)
        movers = check.array_of("sides", sides, "Uiub", "'X' and 'O', or of 0 and 1")
        black, white = ("X", "O") if movers.dtype.kind == "U" else (0, 1)
        if movers.shape not in ((), (len(cells),)) or not ((movers == black) | (movers == white)).all():
            raise Error(f"sides must be one side, or one for each of the {len(cells)} boards: 'X' or 'O', or 0 or 1")
        batch = cls.__new__(cls)
        batch._begin([Position.from_array(cells[0], flat=flat, two="wall")], len(cells), isa)
        batch._boards.set_cells(_TO_LIBRARY[cells], np.full(len(cells), movers == white))
        return batch._take(np.arange(len(cells)))

    def _begin(self, starts: list[Position], count: int, isa: str | None) -> None:
        self._example, self._isa, self._size = starts[0], isa, starts[0].size
        self._count = self._checked_count(count, 1)
        self._boards = _engine.Boards(starts, self._count, check.engine(isa=isa))

    def _checked_count(self, count: int, least: int) -> int:
        return check.whole("count", count, least, min(_MOST_BOARDS, _MOST_SQUARES // self._size**2))

    def _take(self, boards: NDArray[np.intp]) -> Batch:
        """A new batch of those boards, which begin where they stand."""
        batch = type(self).__new__(type(self))
        batch._example, batch._isa, batch._size = self._example, self._isa, self._size
        batch._count = self._checked_count(len(boards), 0)
        batch._boards = self._boards.take(np.ascontiguousarray(boards, np.uintp))
        return batch

    @property
    def size(self) -> int:
        """The number of rows, and of columns."""
        return self._size

    @property
    def flat(self) -> bool:
        """Whether the boards have edges."""
        return self._example.flat

    @property
    def observation(self) -> NDArray[np.bool_]:
        """(count, size, size, 2): the mover's discs, then the other side's."""
        return self._written(self._boards.write_discs, np.uint8, self._size, self._size, 2).view(np.bool_)

    @property
    def legal_action_mask(self) -> NDArray[np.bool_]:
        """(count, size * size + 1). The pass is legal only if it is forced, so a finished game has no action."""
        return self._written(self._boards.write_legal_actions, np.uint8, self._size**2 + 1).view(np.bool_)

    @property
    def terminated(self) -> NDArray[np.bool_]:
        """(count,): true where neither side can move."""
        return self._written(self._boards.write_endings, np.bool_)

    @property
    def current_player(self) -> NDArray[np.int8]:
        """(count,): 0 where Black is to move, and 1 for White."""
        return self._written(self._boards.write_sides, np.int8)

    @property
    def score(self) -> NDArray[np.int32]:
        """(count,): the final score for Black where the game is over, and 0 elsewhere."""
        return self._written(self._boards.write_scores, np.int32)

    def step(self, actions: ArrayLike) -> None:
        """Plays an action on each board. A finished game ignores its own.

        An illegal one is an Error that names its board, and then no board changes.
        """
        given = self._for_each_board("actions", actions, "iu", "integers")
        narrow = np.require(given, np.int32, ["C_CONTIGUOUS", "ALIGNED"])
        if narrow is not given and (cut_short := narrow != given).any():
            for board in np.flatnonzero(cut_short & ~self.terminated)[:1]:
                raise Error(f"board {board}: action {given[board]} is out of range: it goes from 0 to {self._size**2}")
        self._boards.play(narrow)

    def children(self) -> Children:
        """The board after each legal action, by parent and then by action. A finished game has none."""
        parent, action = np.divmod(np.flatnonzero(self.legal_action_mask), self._size**2 + 1)
        boards = self._take(parent)
        boards.step(action)
        return Children(boards._take(np.arange(len(parent))), parent, action.astype(np.int32))

    def reset(self, where: ArrayLike | None = None) -> None:
        """Takes all the boards, or those of a mask such as `terminated`, back to where they began."""
        mask = np.ones(self._count, bool) if where is None else self._for_each_board("where", where, "b", "bools")
        self._boards.reset(np.flatnonzero(mask).view(np.uintp))

    def random_actions(self, seed: int | np.random.Generator | None = None) -> NDArray[np.int32]:
        """A legal action for each board, each as likely as another; the pass for a finished game.

        With a number for `seed`, the action depends only on that, the board's index and its discs: one seed plays
        whole games, and the same ones after a reset. A Generator gives others every time, as no seed does.
        """
        if isinstance(seed, np.random.Generator):
            seed = int(seed.integers(2**63))
        number = secrets.randbits(64) if seed is None else check.seed_of(seed)
        return self._written(lambda actions: self._boards.write_random_actions(number, actions), np.int32)

    def search(self, depth: int, *, algorithm: str | None = None, evaluation: Evaluation | None = None,
               threads: int | None = None, hash: int | None = None, progress: Progress | None = None) -> Labels:
        """What `othorro.search` gives for each board.

        By default it takes every core, or for a Python evaluation the caller's thread. A Batched one is always called
        on the caller's thread, with the leaves of up to 256 searches at once. `progress` is told the share of the
        boards that is done.
        """
        if threads is None and not (evaluation is None or isinstance(evaluation, str)):
            threads = 1
        return Labels(*self._label(check.whole("depth", depth), raw_search(algorithm, evaluation), False, False,
                                   check.engine(threads, hash, self._isa), progress))

    def solve(self, *, any_best: bool = False, first_best: bool = False, threads: int | None = None,
              hash: int | None = None, progress: Progress | None = None) -> Solutions:
        """What `othorro.solve` gives for each board, by default on every core."""
        return self._label(None, raw_search(None, None), check.switch("any_best", any_best),
                           check.switch("first_best", first_best), check.engine(threads, hash, self._isa), progress)

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, boards: Index) -> Position: ...

    @overload
    def __getitem__(self, boards: slice | ArrayLike) -> Batch: ...

    def __getitem__(self, boards: Index | slice | ArrayLike) -> Position | Batch:
        """One board; or for a slice, a mask or an array of indices, a new batch whose games begin at those boards."""
        if isinstance(boards, slice):
            return self._take(np.arange(*boards.indices(self._count)))
        if not isinstance(boards := check.scalar(boards), (list, np.ndarray)):
            return self._boards.position(self._index(boards))
        indices = check.array_of("the indices", boards if len(boards) else np.empty(0, int), "iub", "integers or bools")
        if indices.ndim != 1:
            raise Error(f"the indices must have one dimension, not the shape {indices.shape}")
        if indices.dtype.kind == "b":
            return self._take(np.flatnonzero(self._for_each_board("a mask", indices, "b", "bools")))
        for extreme in (indices.min(), indices.max()) if len(indices) else ():
            self._index(extreme)
        return self._take(indices.astype(np.intp) % max(self._count, 1))

    def __setitem__(self, board: Index, position: Position) -> None:
        self._boards.set(self._index(board), checked_position(position))

    def __iter__(self) -> Iterator[Position]:
        return (self[board] for board in range(self._count))

    def __getstate__(self) -> tuple[list[Position], list[Position]]:
        return self._boards.starts() or [self._example], self._boards.positions()

    def __setstate__(self, state: tuple[list[Position], list[Position]]) -> None:
        starts, positions = state
        self._begin(starts, max(len(positions), 1), None)
        for board, position in enumerate(positions):
            self[board] = position
        if not positions:
            vars(self).update(vars(self[:0]))

    def __repr__(self) -> str:
        return f"<Batch of {self._count} {self._size}x{self._size} {'flat boards' if self.flat else 'tori'}>"

    def _index(self, board: object) -> int:
        if isinstance(board := check.scalar(board), (int, np.integer)) and not -self._count <= int(board) < self._count:
            raise IndexError(f"a batch of {self._count} has no such board")
        return check.whole("a board's index", board) % self._count

    def _for_each_board(self, name: str, value: ArrayLike, kinds: str, wanted: str) -> NDArray[Any]:
        array = check.array_of(name, value, kinds, wanted)
        if array.shape != (self._count,):
            raise Error(f"{name} must have the shape ({self._count},), an item a board, not {array.shape}")
        return array

    def _written(self, write: Callable[[NDArray[Any]], None], dtype: type[np.generic], *shape: int) -> NDArray[Any]:
        array = np.empty((self._count, *shape), dtype)
        write(array)
        return array

    def _label(self, depth: int | None, how: RawSearch, any_best: bool, first_best: bool, engine: RawEngine,
               progress: Progress | None) -> Solutions:
        labels = Solutions(np.empty(len(self), np.int32), np.empty(len(self), np.int32), np.empty(len(self), np.uint64))
        labels.first_best = np.empty(len(self), np.bool_)
        self._boards.label(depth, how, any_best, first_best, engine, check.optional_function("progress", progress),
                           *labels, labels.first_best)
        return labels
