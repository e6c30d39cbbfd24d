"""Players, matches and tournaments."""
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations, islice
from typing import Any

from . import _arguments as check, _engine
from ._arguments import Progress, RawPosition
from ._engine import Error
from .analysis import search
from .evaluation import Evaluation, raw_search
from .games import Game
from .position import Move, Position, move_text, unwrap, wrap

Player = str | Callable[[Position], Move]
"""The text of a PLAYER, such as "greedy" or "ordered:4", a Searcher, or any function from a position to a move.

A function is asked only when it has a move to choose: forced passes are played for it.
"""

_MOST_GAMES = 1_000_000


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


def _raw_player(name: str, player: Player) -> str | Callable[[RawPosition], str]:
    """A text where the library can play alone, and so without the GIL."""
    if type(player) is Searcher and (player.evaluation is None or isinstance(player.evaluation, str)):
        player = f"alpha-beta:{player.depth}" + ("" if player.evaluation is None else f":{player.evaluation}")
    if isinstance(player, str):
        return check.text("a player", player)
    if not callable(player):
        raise check.wrong_type(f"the player {name!r}", "a text such as 'greedy', a Searcher or a function", player)
    choose = player

    def move_on(raw: RawPosition) -> str:
        position = wrap(raw)
        move = choose(position)
        try:
            return move_text(move, position)
        except (TypeError, Error) as error:
            raise Error(f"{name} on {position!r}: {error}") from None

    return move_on


def _random_openings(start: Position, pairs: int, plies: int, seed: int) -> list[Game]:
    lines = _engine.random_openings(unwrap(start), pairs, plies, seed)
    if not lines:
        raise Error(f"found no opening with opening_plies={plies}, as the game is over by then")
    return [Game(start, line.split()) for line in lines]


def _given_openings(openings: Iterable[Game | Position], plies: int | None, pairs: int) -> list[Game]:
    def distinct() -> Iterable[Game]:
        seen = set()
        for given in openings:
            whole = Game(given, []) if isinstance(given, Position) else check.instance("an opening", given, Game)
            game = Game(whole.start, whole.moves[:plies])
            if game.positions[-1].is_over:
                raise Error(f"the opening {whole.place or game.start!r} is a finished game: "
                            "opening_plies=N takes the first N moves of each")
            if plies is None or game.positions[-1] not in seen:  # Whole games often begin alike.
                seen.add(game.positions[-1])
                yield game

    if not (listed := list(islice(distinct(), pairs))):
        raise Error("openings is empty")
    return listed


def tournament(players: Mapping[str, Player], *, size: int = 8, flat: bool = False, position: Position | None = None,
               games: int | None = None, seed: int = 1, opening_plies: int | None = None,
               openings: Iterable[Game | Position] | None = None, threads: int | None = None, hash: int | None = None,
               isa: str | None = None, progress: Progress | None = None) -> Tournament:
    """Plays `games` games, by default 100, between every two of the named `players`.

    Each opening is played twice, with the colours swapped, and every pair gets the same ones. They are random lines of
    `opening_plies`, by default 6, from the start of `size` and `flat`, or from `position`; or else the `openings`
    given, by default all. If there are too few, a warning says so.

    By default, games of the engine's own players run on every core, and those of a Python function on the caller's
    thread. `progress` is told the share that is done, from 0 to 1.
    """
    if not isinstance(players, Mapping):
        raise check.wrong_type("players", "a dict from names to players", players)
    entrants = {check.text("a player's name", name): _raw_player(name, player) for name, player in players.items()}
    if len(entrants) < 2:
        raise Error("a tournament needs two players or more")
    asked = 100 if games is None else check.whole("games", games, 2, _MOST_GAMES)
    if asked % 2:
        raise Error(f"games must be even, not {asked}: each opening is played twice")
    plies = None if opening_plies is None else check.whole("opening_plies", opening_plies, 0, 255)

    board = check.whole("size", size), check.switch("flat", flat)
    if isinstance(position, Position) and board not in ((8, False), (position.size, position.flat)):
        raise Error("position gives the board: leave out size and flat")
    if openings is None:
        start = Position(size, flat) if position is None else position
        lines = _random_openings(start, asked // 2, 6 if plies is None else plies, check.seed_of(seed))
    elif position is None:
        lines = _given_openings(openings, plies, (_MOST_GAMES if games is None else asked) // 2)
    else:
        raise Error("openings gives the starts: leave out position")
    if 2 * len(lines) < asked and (openings is None or games is not None):
        warnings.warn(f"too few distinct openings, so a match is {2 * len(lines)} games, not {asked}", stacklevel=2)
    for player in entrants.values():
        if isinstance(player, str):
            _engine.check_player(player, unwrap(lines[0].start), check.engine(1, hash, isa))

    raw_lines = [(unwrap(line.start), " ".join(line.moves)) for line in lines]
    fixtures = list(combinations(entrants.items(), 2))
    matches = []
    for number, (first, second) in enumerate(fixtures):
        calls_python = callable(first[1]) or callable(second[1])
        engine = check.engine(1 if threads is None and calls_python else threads, hash, isa)
        statistics, moves = _engine.play_match(first, second, raw_lines, openings is not None, engine,
                                               check.part_of(progress, number, len(fixtures)))
        played = [Game(lines[game // 2].start, line.split()) for game, line in enumerate(moves)]
        matches.append(Match(statistics, played))
    return Tournament(list(entrants), matches)


def match(first: Player, second: Player, **options: Any) -> Match:
    """A `tournament` of two, with the same options. A player's name is its text, or else "first" or "second"."""
    names = [first if isinstance(first, str) else "first", second if isinstance(second, str) else "second"]
    if names[0] == names[1]:
        names[1] += " again"
    return tournament(dict(zip(names, (first, second))), **options).matches[0]
