"""Players, matches and tournaments."""
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, combinations, tee
from typing import Any

from . import _arguments as check, _engine
from ._arguments import Progress
from ._engine import Error
from .analysis import search
from .evaluation import Evaluation, raw_search
from .games import Game
from .position import Move, Position, checked_position

Player = str | Callable[[Position], Move]
"""The text of a PLAYER, such as "greedy" or "ordered:4", a Searcher, or any function from a position to a move.

A function is asked only when it has a move to choose: forced passes are played for it.
"""


@dataclass(frozen=True)
class Searcher:
    """A player that plays as "alpha-beta:DEPTH" does, with any evaluation.

    As in the specification, it searches `depth` plies below each of its moves, so it looks depth + 1 ahead.
    """

    depth: int
    evaluation: Evaluation | None = None

    def __post_init__(self) -> None:
        check.whole("depth", self.depth, 0, 254)
        raw_search(None, self.evaluation)

    def __call__(self, position: Position) -> str:
        move = search(position, int(self.depth) + 1, algorithm="alpha-beta", evaluation=self.evaluation).best_move
        if move is None:
            raise Error("the game is over, so there is no move to choose")
        return move


@dataclass(frozen=True, repr=False)
class Match:
    """The games between two players: each opening twice, first with the first player as Black.

    `statistics` is the JSON of the program's `match`. Its figures are for the first player, with intervals at 95%.
    """

    statistics: dict[str, Any]
    games: list[Game]

    @property
    def points(self) -> float:
        """The first player's: 1 for a win, and a half for a draw."""
        return float(self.statistics["first_wins"] + self.statistics["draws"] / 2)

    def __repr__(self) -> str:
        return _table([_PAIR_HEADINGS, _pair_row(self.statistics)])


@dataclass(frozen=True, repr=False)
class Tournament:
    """A match between every two players. It prints a crosstable, and then each match's Elo and margin."""

    names: list[str]
    matches: list[Match] = field(repr=False)

    @property
    def pairs(self) -> list[dict[str, Any]]:
        """The JSON of the program's `match` for each pair. `first` and `second` are their names."""
        return [match.statistics for match in self.matches]

    @property
    def points(self) -> dict[str, float]:
        """Each player's total, the highest first."""
        totals = {name: sum(row.values()) for name, row in self._crosstable().items()}
        return dict(sorted(totals.items(), key=lambda entry: -entry[1]))

    def _crosstable(self) -> dict[str, dict[str, float]]:
        points: dict[str, dict[str, float]] = {name: {} for name in self.names}
        for match in self.matches:
            first, second = match.statistics["first"], match.statistics["second"]
            points[first][second], points[second][first] = match.points, len(match.games) - match.points
        return points

    def __repr__(self) -> str:
        totals, against = self.points, self._crosstable()
        rows = [[name, *("-" if other == name else f"{against[name][other]:.10g}" for other in totals), f"{total:.10g}"]
                for name, total in totals.items()]
        return _table([["", *totals, "points"], *rows]) + "\n\n" + _table([_PAIR_HEADINGS, *map(_pair_row, self.pairs)])


_PAIR_HEADINGS = ["", "won", "drawn", "lost", "Elo (95% interval)", "discs a game (95% interval)"]


def _estimate(value: float | None, interval: list[float | None], decimals: int, unbounded: str = "") -> str:
    def figure(number: float | None, otherwise: str) -> str:
        return otherwise if number is None else f"{number:+.{decimals}f}"

    return f"{figure(value, unbounded)} ({figure(interval[0], '-inf')} to {figure(interval[1], '+inf')})"


def _pair_row(pair: dict[str, Any]) -> list[str]:
    return [f"{pair['first']} against {pair['second']}",
            *(str(pair[key]) for key in ("first_wins", "draws", "second_wins")),
            _estimate(pair["elo"], pair["elo_interval"], 0, "+inf" if pair["first_wins"] else "-inf"),
            _estimate(pair["mean_margin"], pair["margin_interval"], 1)]


def _table(rows: list[list[str]]) -> str:
    first, *others = (max(map(len, column)) for column in zip(*rows))
    return "\n".join("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], others)]) for row in rows)


def _raw_player(name: str, player: Player) -> str | Callable[[Position], str]:
    """A text where the library can play alone, and so without the GIL."""
    if type(player) is Searcher and (player.evaluation is None or isinstance(player.evaluation, str)):
        player = f"alpha-beta:{player.depth}" + ("" if player.evaluation is None else f":{player.evaluation}")
    if isinstance(player, str):
        return check.text("a player", player)
    if not callable(player):
        raise check.wrong_type(f"the player {name!r}", "a text such as 'greedy', a Searcher or a function", player)
    choose = player

    def move_on(position: Position) -> str:
        move = choose(position)
        try:
            return position._move_text(move)
        except (TypeError, Error) as error:
            raise Error(f"{name} on {position!r}: {error}") from None

    return move_on


def _checked_start(name: str, start: Position, size: int | None, flat: bool | None) -> Position:
    """A Position already has its board, so `size` and `flat` can only agree with it."""
    checked_position(start)
    for argument, value, own in ("size", size, start.size), ("flat", flat, start.flat):
        if value not in (None, own):
            raise Error(f"{name} has {argument}={own}, but {argument}={value} is given: leave out {argument}")
    return start


def _raw_opening(given: Game | Position, size: int | None, flat: bool | None) -> tuple[Position, str]:
    game = Game(given, []) if isinstance(given, Position) else check.instance("an opening", given, Game)
    return _checked_start(f"the opening {game.place or game.start!r}", game.start, size, flat), " ".join(game.moves)


def tournament(players: Mapping[str, Player], *, size: int | None = None, flat: bool | None = None,
               position: Position | None = None, games: int | None = None, seed: int = 1,
               opening_plies: int | None = None, openings: Iterable[Game | Position] | None = None,
               threads: int | None = None, hash: int | None = None, isa: str | None = None,
               progress: Progress | None = None) -> Tournament:
    """Plays `games` games, by default 100, between every two of the named `players`.

    Each opening is played twice, with the colours swapped, and every two players get the same ones. By default they are
    random lines of `opening_plies` moves (6), from `position` or from the start of `size` and `flat` (the 8x8 torus).
    With `openings`, all of those are played unless `games` is given, and `opening_plies` cuts them. A warning says if
    there are too few, or if finished games are left out. A `size` or `flat` that contradicts them is an Error.

    By default, games of the engine's own players run on every core, and those of a Python function on the caller's
    thread. `progress` is called with the share that is done, from 0 to 1.
    """
    if not isinstance(players, Mapping):
        raise check.wrong_type("players", "a dict from names to players", players)
    entrants = {check.text("a player's name", name): _raw_player(name, player) for name, player in players.items()}
    if len(entrants) < 2:
        raise Error("a tournament needs two players or more")
    fixtures = list(combinations(entrants.items(), 2))
    games = None if games is None else check.whole("games", games)
    plies = None if opening_plies is None else check.whole("opening_plies", opening_plies)
    size = None if size is None else check.whole("size", size)
    flat = None if flat is None else check.switch("flat", flat)

    sources: list[Callable[[], tuple[Position, str] | None] | None] = [None] * len(fixtures)
    if openings is None:
        root = Position(8 if size is None else size, bool(flat)) if position is None else position
        start = _checked_start("position", root, size, flat)
    elif position is None:
        given = (_raw_opening(opening, size, flat) for opening in openings)
        if (first_opening := next(given, None)) is None:
            raise Error("openings is empty")
        start = first_opening[0]
        sources = [partial(next, copy, None) for copy in tee(chain([first_opening], given), len(fixtures))]
    else:
        raise Error("openings gives the starts: leave out position")
    for player in entrants.values():  # A bad player must not wait for its turn to be refused.
        if isinstance(player, str):
            _engine.check_player(player, start, check.engine(1, hash, isa))

    matches: list[Match] = []

    def warn(note: str) -> None:
        if not matches:  # The later matches have the same openings, and so the same notes.
            warnings.warn(note, stacklevel=3)

    for (first, second), source in zip(fixtures, sources):
        calls_python = callable(first[1]) or callable(second[1])
        engine = check.engine(1 if threads is None and calls_python else threads, hash, isa)
        statistics, played = _engine.play_match(first, second, (start, check.seed_of(seed), source, plies, games),
                                                engine, check.part_of(progress, len(matches), len(fixtures)), warn)
        matches.append(Match(statistics, [Game(opening, moves.split()) for opening, moves in played]))
    return Tournament(list(entrants), matches)


def match(first: Player, second: Player, **options: Any) -> Match:
    """A `tournament` of two, with the same options. A player's name is its text, or else "first" or "second"."""
    names = [first if isinstance(first, str) else "first", second if isinstance(second, str) else "second"]
    if names[0] == names[1]:
        names[1] += " again"
    return tournament(dict(zip(names, (first, second))), **options).matches[0]
