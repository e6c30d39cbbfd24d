"""The tree that a search visits, with the branches that it cuts off."""
from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any

from . import _arguments as check, _engine
from .evaluation import Evaluation, raw_search
from .position import Position, checked_position


@dataclass(frozen=True)
class Node:
    """A position that was visited, after `move`. Values are for the side to move at the root.

    `alpha` and `beta` are the window on entry, with None for an infinite end. Unless the node is a leaf, a value at or
    past an end is only a bound. `pruned` has the moves that a cutoff left untried.
    """

    move: str | None
    value: int
    alpha: int | None
    beta: int | None
    children: list[Node] = field(repr=False)
    pruned: list[str]


@dataclass(frozen=True, repr=False)
class Tree:
    """What `tree` found. It prints a line for each node, and one for each cutoff with its reason.

    `dot` is its picture, for Graphviz.
    """

    root: Node
    nodes: int
    pv: list[str]
    text: str
    dot: str

    def __repr__(self) -> str:
        return self.text


def _node(entry: dict[str, Any]) -> Node:
    return Node(entry["move"], entry["value"], entry["alpha"], entry["beta"],
                [_node(child) for child in entry["children"] if "pruned" not in child],
                [child["move"] for child in entry["children"] if "pruned" in child])


def tree(position: Position, depth: int, *, algorithm: str = "alpha-beta", evaluation: Evaluation | None = None,
         order: str = "list", isa: str | None = None, backend: str = "bitboard") -> Tree:
    """Records a `search` by plain alpha-beta, or by "minmax". Over 100,000 nodes is an Error."""
    as_json, text, dot = _engine.tree(checked_position(position), check.whole("depth", depth),
                                      raw_search(algorithm, evaluation, order), check.engine(1, None, isa, backend))
    root = json.loads(as_json)
    return Tree(_node(root), root["nodes"], root["pv"], text.removesuffix("\n"), dot)
