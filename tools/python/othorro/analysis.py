"""Perft, the searches, the solver, and the comparison of the searches.

Their keyword arguments are the program's flags. `threads=None` takes every core that this process may use, `hash` is
the most that a table may take, in MiB, `isa` is one of `isas()`, and `backend` is "bitboard" or "reference".
"""
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from time import monotonic
from typing import Any, NamedTuple, cast

from . import _arguments as check, _engine
from ._arguments import Progress
from ._engine import Error
from .evaluation import Evaluation, raw_search
from .position import Position, checked_position

_DEEPEST = 255


@dataclass(frozen=True)
class SearchResult:
    """What `search` found.

    `value` is for the side to move, and `pv` a line that reaches it. `best_move` is the first best in the order of
    `Position.moves`; None at depth 0, or if the game is over. With all_moves, `moves` has the value of each.
    """

    depth: int
    value: int
    best_move: str | None
    pv: list[str]
    nodes: int
    moves: dict[str, int]


@dataclass(frozen=True)
class SelectiveResult(SearchResult):
    """What a selective `search` found. Unless it is `exact`, the best move may have been pruned."""

    exact: bool
    confidence: int
    reaches_end: bool


@dataclass(frozen=True)
class Solution:
    """What `solve` found.

    `score` is the final score under perfect play, for the side to move, and `pv` such a game to its end. `winner` is
    "X", "O" or "draw". With all_moves, `moves` has the score of each. `first_best` says whether it is proved that no
    earlier move of `Position.moves` is as good as `best_move`.
    """

    score: int
    winner: str
    best_move: str | None
    pv: list[str]
    nodes: int
    moves: dict[str, int]
    first_best: bool = False


class Bounds(NamedTuple):
    """What `solve` has proved so far: lower <= score <= upper."""

    lower: int
    upper: int
    nodes: int


def perft(position: Position, depth: int, *, threads: int | None = None, hash: int | None = None,
          whole_board: bool = False, isa: str | None = None, backend: str = "bitboard",
          progress: Progress | None = None) -> int:
    """Counts the leaves at `depth`. A pass takes a ply, and a finished game is one leaf at every greater depth.

    With `hash`, equal positions are merged. Unless `whole_board` is set, the last plies of a sparse board above 8x8
    are counted on a smaller torus, which gives the same count. `progress` is told the share that is done, from 0 to 1.
    """
    return _engine.perft(checked_position(position), check.whole("depth", depth),
                         check.switch("whole_board", whole_board), check.engine(threads, hash, isa, backend),
                         check.optional_function("progress", progress))


def divide(position: Position, depth: int, *, progress: Progress | None = None, **options: Any) -> dict[str, int]:
    """The same as `perft`, for each of the position's moves."""
    moves = check.instance("position", position, Position).moves() if check.whole("depth", depth, 0, _DEEPEST) else []
    return {move: perft(position.play(move), depth - 1, progress=check.part_of(progress, index, len(moves)), **options)
            for index, move in enumerate(moves)}


def search(position: Position, depth: int | None = None, *, time: float | None = None, algorithm: str | None = None,
           evaluation: Evaluation | None = None, order: str = "list", all_moves: bool = False, selective: bool = False,
           threads: int | None = 1, hash: int | None = None, isa: str | None = None, backend: str = "bitboard",
           progress: Progress | None = None) -> SearchResult:
    """Looks `depth` plies ahead, or deepens for `time` seconds, to `depth` at most.

    `algorithm` is "minmax", "alpha-beta" or, by default, "ordered"; all give the same value and move. Plain alpha-beta
    may take another `order`: "reverse", "evaluation", "killer", "history", "random:SEED", "best-first" or
    "worst-first". Minmax and the ordered search use `threads`, and then call an evaluation from each. `progress` is
    told the share that is done, from 0 to 1.

    A `selective` search uses the learned evaluation and prunes by ProbCut. It looks deeper, but is not exact. Its
    values forecast the final score, in eighths of a disc.
    """
    if depth is None and time is None:
        raise Error("search needs a depth or a time")
    tell = check.optional_function("progress", progress)
    seconds = None if time is None else check.seconds("time", time)
    began = monotonic()

    def tell_share(share: float) -> None:
        if tell is not None:
            tell(share if seconds is None else min((monotonic() - began) / seconds, 1.0))

    root, each_move = checked_position(position), check.switch("all_moves", all_moves)
    how, engine = raw_search(algorithm, evaluation, order), check.engine(threads, hash, isa, backend)
    least = 1 if check.switch("selective", selective) else 0
    plies = _DEEPEST if depth is None else check.whole("depth", depth, least, _DEEPEST)
    on_share = None if tell is None else tell_share
    if not selective:
        return SearchResult(**_engine.search(root, plies, seconds, each_move, how, engine, on_share))
    if algorithm is not None or order != "list" or evaluation not in (None, "learned") or threads not in (None, 1):
        raise Error("a selective search takes no algorithm, order, threads or evaluation but the learned one")
    return SelectiveResult(**_engine.search_selectively(root, plies, seconds, each_move, engine, on_share))


def solve(position: Position, *, all_moves: bool = False, any_best: bool = False, first_best: bool = False,
          guess: int | None = None, threads: int | None = None, hash: int | None = None, isa: str | None = None,
          backend: str = "bitboard", progress: Callable[[Bounds], object] | None = None) -> Solution:
    """Finds the result of perfect play. On the 8x8 torus, 18 empty squares take a second or two, 20 ten times that.

    Proving which of the best moves comes first may cost far more than the score, so that work is limited by default.
    `any_best` skips it, and `first_best` finishes it at any cost. A wrong `guess` of the score costs only time.
    `progress` is told the Bounds so far.
    """
    tell = check.optional_function("progress", progress)
    return Solution(**_engine.solve(
        checked_position(position), check.switch("all_moves", all_moves), check.switch("any_best", any_best),
        check.switch("first_best", first_best), None if guess is None else check.whole("guess", guess, -4096, 4096),
        check.engine(threads, hash, isa, backend),
        None if tell is None else lambda bounds: tell(Bounds(**bounds))))


def compare(position: Position | Iterable[Position], depths: int | Iterable[int], *,
            algorithms: str | Iterable[str] = (), order: str | Iterable[str] = "list", backend: str | None = None,
            evaluation: Evaluation | None = None, summary: bool = False, minimal: bool = False, parts: bool = False,
            against: str | None = None, limit: float | None = None, threads: int | None = 1, hash: int | None = None,
            isa: str | None = None, progress: Progress | None = None) -> list[dict[str, Any]]:
    """Races minmax, alpha-beta and the ordered search, on the reference and on bitboards, on one position or several.

    It gives a dict for each search, with the keys of the program's CSV, ready for a DataFrame. With `summary`, each has
    the medians and quartiles of all the positions. `minimal` adds `minimal_nodes`, `parts` adds a row for each idea
    that is `left_out` of the ordered search, and `against` adds the rows of another program. A search that would take
    over `limit` seconds for all the positions is `skipped`, and its figures are None.

    If the searches disagree, which an evaluation that does not repeat its values can cause, that is a RuntimeError.
    """
    several = isinstance(position, Iterable) and not isinstance(position, str)
    positions = [checked_position(each) for each in cast(Iterable[Position], position if several else [position])]
    listed = check.wholes("depth", depths, 0, _DEEPEST)
    wanted = (listed, list(dict.fromkeys(check.texts("order", order))), check.texts("an algorithm", algorithms),
              check.optional_text("backend", backend), None if limit is None else check.seconds("limit", limit),
              check.optional_text("against", against))
    rows, disagreements = _engine.compare(
        positions if listed else [], wanted, check.switch("summary", summary), check.switch("minimal", minimal),
        check.switch("parts", parts), raw_search(None, evaluation), check.engine(threads, hash, isa),
        check.optional_function("progress", progress))
    if disagreements:
        index = disagreements[0][0]
        own = [row for row in rows if row.get("position") == index + 1]
        at = sorted({depth for each, depth in disagreements if each == index})
        raise RuntimeError(f"the searches disagree on {positions[index]!r} at depths {at}: {own}")
    return rows if summary else sorted(rows, key=lambda row: row["position"])
