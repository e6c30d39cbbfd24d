"""Games, and files of them."""
import os
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import IO

from . import _arguments as check
from ._engine import Error
from .position import Position, game_reader, of_size


@dataclass(frozen=True)
class Game:
    """Where a game started, and what was played. A position of a file is a game with no moves.

    `moves` has the forced passes, even where the file left them out. `place` is where the file has it, such as
    "line 12", `notes` what was assumed in reading it, and `black` and `white` the players' names if it has them.
    """

    start: Position
    moves: list[str]
    place: str = field(default="", compare=False)
    notes: list[str] = field(default_factory=list, compare=False)
    black: str | None = field(default=None, compare=False)
    white: str | None = field(default=None, compare=False)

    @cached_property
    def positions(self) -> list[Position]:
        """The start, and the position after each move."""
        return list(accumulate(self.moves, Position.play, initial=self.start))


def read_games(path: str | os.PathLike[str] | IO[bytes], *, flat: bool | None = None, size: int | None = None,
               side: str | None = None, on_error: Callable[[Error], object] | None = None) -> Iterator[Game]:
    """Yields the games and positions of a file, or of one that is open in binary mode, in whatever form --file takes.

    By default the text says which board it is for, and a bare board is a torus. `flat` overrules a position's text, but
    a game that gives its own board stays on it. `size` is that of the start for bare lists of moves, and `side` moves
    where the file does not say.

    A bad entry is an Error that says where it is. With `on_error`, that function gets the Error, and the rest of the
    file is still read.
    """
    check.optional_function("on_error", on_error)
    if not isinstance(path, (str, os.PathLike)) and not hasattr(path, "read"):
        raise check.wrong_type("path", "a path or a file", path)
    with open(path, "rb") if isinstance(path, (str, os.PathLike)) else nullcontext(path) as file:
        name = getattr(file, "name", "the file")
        reader = game_reader(lambda: check.instance("what the file reads", file.read(1 << 16), bytes), size, flat, side)
        while True:
            try:
                if (record := reader.next()) is None:
                    return
                start, moves, _, place, notes, black, white = record
                game = Game(of_size(start, size), moves.split(), place, notes, black, white)
            except Error as error:
                if on_error is None:
                    raise Error(f"{name}: {error}") from None
                on_error(Error(f"{name}: {error}"))
            else:
                yield game
