"""Lets `othorro verify --against` question your solution, however much of it is written:

    othorro verify --against 'python3 adapter.py mine.py'

It calls the functions of the specification by their names, with their arguments in the same order. A board is a list
of rows. A square holds VIDE, NOIR or BLANC, which are "-", "X" and "O" unless your file defines them.
"""
import math
import os
import runpy
import sys
from typing import Any, Callable

Board = list[list[Any]]
OTHER = {"X": "O", "O": "X"}


class Adapter:
    """Turns questions into calls of your functions."""

    # Each with the function that it needs.
    FURTHER_KINDS = {
        "start": "plateau_initial", "opponent": "opposant", "cell": "plateau_case", "copy": "plateau_copie",
        "perft": "joue_coup", "mobility": "mobilite", "material": "materiel", "evaluation": "evalue", "greedy": "joue",
        "combat": "combat", "winner": "gagnant", "minmax-for": "minmax", "alphabeta-for": "alpha_beta"}

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self.cells = {symbol: names.get(name.upper(), names.get(name, symbol))
                      for symbol, name in {"X": "Noir", "O": "Blanc", "-": "Vide"}.items()}

    def yours(self, name: str) -> Callable[..., Any]:
        if name not in self.names:
            raise NotImplementedError(name)
        function: Callable[..., Any] = self.names[name]
        return function

    def read(self, board: str) -> Board:
        n = math.isqrt(len(board))
        return [[self.cells[symbol] for symbol in board[x * n:(x + 1) * n]] for x in range(n)]

    def symbol(self, cell: Any) -> str:
        for symbol, value in self.cells.items():
            if cell == value:
                return symbol
        raise ValueError(f"{cell!r} is none of VIDE, NOIR and BLANC: define those three in your file")

    def write(self, board: Board) -> str:
        return "".join(self.symbol(cell) for row in board for cell in row)

    def moves(self, board: str, side: str) -> str:
        p, j, play = self.read(board), self.cells[side], self.yours("joue_coup")
        answer = " ".join(f"{x},{y}={self.write(play(p, j, (x, y)))}" for x, y in self.yours("coups")(p, j))
        if self.write(p) != board:
            raise ValueError("coups or joue_coup changed the board that it was given")
        return answer

    def copy(self, board: str) -> str:
        p = self.read(board)
        copied = self.yours("plateau_copie")(p)
        for row in p:
            row[:] = [self.cells["-"]] * len(row)
        return self.write(copied)

    def perft(self, p: Board, j: Any, other: Any, depth: int) -> int:
        if depth == 0:
            return 1
        moves = {(x % len(p), y % len(p)) for x, y in self.yours("coups")(p, j)}
        if not moves:
            return self.perft(p, other, j, depth - 1) if self.yours("coups")(p, other) else 1
        return sum(self.perft(self.yours("joue_coup")(p, j, move), other, j, depth - 1) for move in moves)

    def search(self, kind: str, board: str, side: str, depth: str, player: str) -> tuple[int, int]:
        """The value, and the number of evaluations."""
        evaluations = 0

        def evaluate(*arguments: Any) -> Any:
            nonlocal evaluations
            evaluations += 1
            return self.yours("evalue")(*arguments)

        search = self.yours("minmax" if kind.startswith("minmax") else "alpha_beta")
        value = search(evaluate, int(depth), self.cells[player], self.read(board), self.cells[side])
        return int(value) if value % 1 == 0 else value, evaluations  # Starting from math.inf may give a float.

    def answer(self, question: list[str]) -> object:
        yours, read, write, cells = self.yours, self.read, self.write, self.cells
        match question:
            case ["start", n]: return write(yours("plateau_initial")(int(n)))
            case ["opponent", s]: return self.symbol(yours("opposant")(cells[s]))
            case ["cell", b, x, y]: return self.symbol(yours("plateau_case")(read(b), int(x), int(y)))
            case ["copy", b]: return self.copy(b)
            case ["moves", b, s]: return self.moves(b, s)
            case ["perft", b, s, d]: return self.perft(read(b), cells[s], cells[OTHER[s]], int(d))
            case ["mobility", b, s]: return yours("mobilite")(cells[s], read(b))
            case ["material", b, s]: return yours("materiel")(cells[s], read(b))
            case ["evaluation", b, s]: return yours("evalue")(cells[s], read(b), cells[OTHER[s]])
            case ["greedy", b, s]: return write(yours("joue")(yours("evalue"), read(b), cells[s]) or [])
            case ["combat", n]: return write(yours("combat")(int(n), yours("evalue"), yours("evalue")))
            case ["winner", b]: return self.symbol(yours("gagnant")(read(b)))
            case ["minmax" | "alphabeta" as kind, b, s, d]: return self.search(kind, b, s, d, s)[0]
            case ["minmax-for" | "alphabeta-for" as kind, b, s, d, j]:
                return "{} {}".format(*self.search(kind, b, s, d, j))
        return "?"


def serve_othorro() -> None:
    # What your code prints goes nowhere, and the answers have the real output to themselves.
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    names = globals()  # With no argument, your code comes before this in one file, as in OCaml.
    if len(sys.argv) > 1:
        sys.path.insert(0, os.path.dirname(sys.argv[1]))
        names = runpy.run_path(sys.argv[1])
    adapter = Adapter(names)
    kinds = " ".join(kind for kind, name in Adapter.FURTHER_KINDS.items() if name in names)
    answers.write(f"\nanswers {kinds}\n")  # The first newline ends any line that your code left unfinished.
    for line in sys.stdin:
        try:
            print(adapter.answer(line.split()), file=answers)
        except NotImplementedError:
            print("?", file=answers)


if __name__ == "__main__":
    serve_othorro()
