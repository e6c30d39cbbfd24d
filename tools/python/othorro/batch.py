"""Many games on one shape of board, for self-play and training data."""
from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check, _engine
from ._arguments import Progress, RawEngine, RawSearch
from ._engine import Error
from .evaluation import Evaluation, raw_search
from .position import Position, unwrap, wrap

Index = int | np.integer[Any]

_MOST_BOARDS = 2**24
_MOST_SQUARES = 2**30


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

    def _begin(self, starts: list[Position], count: int, isa: str | None) -> None:
        self._starts, self._isa, self._size = starts, isa, starts[0].size
        self._count = check.whole("count", count, 1, min(_MOST_BOARDS, _MOST_SQUARES // self._size**2))
        self._boards = _engine.Boards([unwrap(start) for start in starts], self._count, check.engine(isa=isa))

    @property
    def size(self) -> int:
        """The number of rows, and of columns."""
        return self._size

    @property
    def flat(self) -> bool:
        """Whether the boards have edges."""
        return self._starts[0].flat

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

        By default it takes every core, or for a Python evaluation the caller's thread. `progress` is told the share of
        the boards that is done.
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

    def __getitem__(self, board: Index) -> Position:
        return wrap(self._boards.position(self._index(board)))

    def __setitem__(self, board: Index, position: Position) -> None:
        self._boards.set(self._index(board), unwrap(position))

    def __iter__(self) -> Iterator[Position]:
        return (self[board] for board in range(self._count))

    def __getstate__(self) -> tuple[list[Position], list[Position]]:
        return self._starts, list(self)

    def __setstate__(self, state: tuple[list[Position], list[Position]]) -> None:
        starts, positions = state
        self._begin(starts, len(positions), None)
        for board, position in enumerate(positions):
            self[board] = position

    def __repr__(self) -> str:
        return f"<Batch of {self._count} {self._size}x{self._size} {'flat boards' if self.flat else 'tori'}>"

    def _index(self, board: Index) -> int:
        if isinstance(check.scalar(board), (int, np.integer)) and not -self._count <= board < self._count:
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
