"""Checks the bitboards, or another program, against the reference."""
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from . import _arguments as check, _engine
from ._arguments import Progress
from ._engine import Error


@dataclass(frozen=True)
class Verdict:
    """What `verify` found. It is true if it passed.

    `mismatches` counts the positions that got a wrong answer, and `first` is one, on as small a board as was found.
    `failure` says why the run was cut short. `report` is all of the program's JSON.
    """

    passed: bool
    positions: int
    mismatches: int
    first: dict[str, Any] | None
    failure: str | None
    report: dict[str, Any] = field(repr=False)

    def __bool__(self) -> bool:
        return self.passed


def verify(*, against: str | None = None, sizes: int | Iterable[int] | None = None, positions: int | None = None,
           seed: int = 1, flat: bool = False, isa: str | None = None, threads: int | None = None, timeout: float = 10,
           progress: Progress | None = None) -> Verdict:
    """Checks the bitboards against the reference, on every instruction set that the CPU has, or on `isa`.

    `against` is a shell command to check instead, which has `timeout` seconds for each answer. By default it takes
    every size, or 2 to 12 for a command, and fewer `positions` on the larger ones. `flat` takes flat boards alone.

    The kernels run in this process. If one crashes it, the program's `othorro verify` will show the position.
    """
    listed = [] if sizes is None else check.wholes("size", sizes, 2, 64)
    if sizes is not None and not listed:
        raise Error("sizes is empty, so there is nothing to check")
    check.optional_function("progress", progress)
    report = _engine.verify(
        check.optional_text("against", against), listed,
        None if positions is None else check.whole("positions", positions, 1), check.seed_of(seed),
        check.switch("flat", flat), check.seconds("timeout", timeout), check.engine(threads, None, isa), progress)
    return Verdict(report["passed"], report["positions"], report["mismatches"], report.get("first"),
                   report.get("failure"), report)
