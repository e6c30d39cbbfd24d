"""Othello on a torus, and classic Othello: the rules, perft, searches with your own evaluation, a solver and self-play.

>>> import othorro
>>> othorro.search(othorro.Position().play("c1"), 4).best_move
'a8'

Long calls let other threads run, stop on Ctrl-C, and take a `progress` function. Bad input raises `Error`, and an
argument of the wrong type a TypeError.
"""
from ._engine import Error, isas, version as __version__
from .analysis import Bounds, SearchResult, SelectiveResult, Solution, compare, divide, perft, search, solve
from .batch import Batch, Children, Labels, Solutions
from .evaluation import Batched, Evaluation, evaluate
from .games import Game, read_games
from .matches import Match, Player, Searcher, Tournament, match, tournament
from .position import Move, Position, random_positions
from .trees import Node, Tree, tree
from .verification import Verdict, verify

__all__ = [
    "Batch", "Batched", "Bounds", "Children", "Error", "Evaluation", "Game", "Labels", "Match", "Move", "Node",
    "Player", "Position", "SearchResult", "Searcher", "SelectiveResult", "Solution", "Solutions", "Tournament", "Tree",
    "Verdict", "__version__", "compare", "divide", "evaluate", "isas", "match", "perft", "random_positions",
    "read_games", "search", "solve", "tournament", "tree", "verify",
]
