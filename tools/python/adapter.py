"""Lets `othorro verify --against` and `othorro grade` question your solution, however much of it is written:

    othorro verify --against 'python3 adapter.py mine.py'

It calls the functions of the specification by their names, with their arguments in the same order. A board is a list
of rows. A square holds VIDE, NOIR or BLANC, which are "-", "X" and "O" unless your file defines them.

Any further arguments name helpers to mend: the adapter's own then take their place.
"""
import __future__
import ast
import collections
import contextlib
import importlib.machinery
import io
import math
import os
import sys
import traceback
import types
from typing import Any, Callable, NoReturn

Board = list[list[Any]]
OTHER = {"X": "O", "O": "X"}


class Adapter:
    """Turns questions into calls of your functions."""

    # Each with the function that it needs.
    FURTHER_KINDS = {
        "start": "plateau_initial", "opponent": "opposant", "cell": "plateau_case", "place": "plateau_place",
        "copy": "plateau_copie", "list": "coups", "play": "joue_coup", "perft": "joue_coup", "mobility": "mobilite",
        "material": "materiel", "evaluation": "evalue", "greedy": "joue", "greedy-with": "joue", "combat": "combat",
        "combat-with": "combat", "winner": "gagnant", "minmax-for": "minmax", "minmax-with": "minmax",
        "alphabeta-for": "alpha_beta", "alphabeta-with": "alpha_beta"}

    def __init__(self, names: dict[str, Any], modules: list[dict[str, Any]]) -> None:
        """`modules` has the names in each file that yours imports from its folder."""
        self.names, self.modules = collections.ChainMap(names, *modules), modules
        self.cells = {symbol: self.names.get(name.upper(), self.names.get(name, symbol))
                      for symbol, name in {"X": "Noir", "O": "Blanc", "-": "Vide"}.items()}
        self.cell_index = list(self.cells.values()).index

    def mend(self, name: str) -> None:
        self.names[name] = {
            "plateau_affiche": lambda *arguments, **options: "",  # Nobody would see it, so it need not be written.
            "opposant": lambda j: self.cells[OTHER[self.symbol(j)]],
            "plateau_case": lambda p, x, y: p[x % len(p)][y % len(p)],
            "plateau_place": lambda p, x, y, cell: p[x % len(p)].__setitem__(y % len(p), cell),
            "plateau_copie": lambda p: [list(row) for row in p]}[name]
        for module in self.modules:
            if name in module:
                module[name] = self.names[name]

    def unchecked(self, name: str) -> Any:
        """For the calls inside a search, which are many."""
        if name not in self.names:
            raise NotImplementedError(name)
        return self.names[name]

    def yours(self, name: str) -> Callable[..., Any]:
        function = self.unchecked(name)

        def call(*arguments: Any) -> Any:
            boards = [(p, [row[:] for row in p]) for p in arguments if isinstance(p, list) and name != "plateau_place"]
            result = function(*arguments)
            if any(p != before for p, before in boards):
                raise ValueError(f"{name} changed the board that it was given")
            if result is None and name not in ("plateau_case", "plateau_place", "joue"):
                raise ValueError(f"{name} returned None: is a return missing?")
            return result

        return call

    def start(self, size: int) -> str:
        """The second board must not be the first, which has been played on."""
        played_on = self.yours("plateau_initial")(size)
        self.empty(played_on)
        for row in played_on:
            if row[0] != self.cells["-"]:
                raise ValueError("rows of the first board are one shared list, so a disc on one appears on the others")
            row[0] = self.cells["X"]
        return self.write(self.yours("plateau_initial")(size))

    def empty(self, p: Board) -> None:
        for row in p:
            row[:] = [self.cells["-"]] * len(row)

    def read(self, board: str) -> Board:
        n = math.isqrt(len(board))
        return [[self.cells[symbol] for symbol in board[x * n:(x + 1) * n]] for x in range(n)]

    def write(self, board: Board) -> str:
        index = self.cell_index
        try:
            return "".join(["XO-"[index(cell)] for row in board for cell in row])
        except ValueError:
            raise ValueError("a square or a player is none of VIDE, NOIR and BLANC: define those three") from None

    def symbol(self, cell: Any) -> str:
        return self.write([[cell]])

    def squares(self, board: str, side: str) -> list[tuple[int, int]]:
        return list(self.yours("coups")(self.read(board), self.cells[side]))

    def play(self, board: str, side: str, move: tuple[int, int]) -> str:
        return self.write(self.yours("joue_coup")(self.read(board), self.cells[side], move))

    def moves(self, board: str, side: str) -> str:
        self.yours("joue_coup")
        return " ".join(f"{x},{y}={self.play(board, side, (x, y))}" for x, y in self.squares(board, side))

    def place(self, board: str, x: int, y: int, cell: str) -> str:
        p = self.read(board)
        self.yours("plateau_place")(p, x, y, self.cells[cell])
        return self.write(p)

    def copy(self, board: str) -> str:
        p = self.read(board)
        copied = self.yours("plateau_copie")(p)
        self.empty(p)
        return self.write(copied)

    def perft(self, p: Board, j: Any, other: Any, depth: int) -> int:
        if depth == 0:
            return 1
        moves = {(x % len(p), y % len(p)) for x, y in self.yours("coups")(p, j)}
        if not moves:
            return self.perft(p, other, j, depth - 1) if self.yours("coups")(p, other) else 1
        return sum(self.perft(self.yours("joue_coup")(p, j, move), other, j, depth - 1) for move in moves)

    def evaluation(self, board: str, side: str) -> Any:
        first, second = (self.yours("evalue")(self.cells[side], self.read(board), self.cells[turn]) for turn in "XO")
        if first != second:
            raise ValueError("evalue must ignore its last argument")
        return first

    def made_up(self, name: str, evaluated: set[int] | None = None) -> Callable[[Any, Board, Any], int]:
        """The evaluation SEED:SPREAD of docs/judge.md. For a search, it is zero-sum, and notes what it `evaluated`."""
        seed, spread = map(int, name.split(":"))

        def evaluate(j: Any, p: Board, turn: Any) -> int:
            text = self.write([[j], *p, [turn]])
            digits = (text if evaluated is None else text[1:]).encode()
            fingerprint = pow(seed * 256 ** len(digits) + int.from_bytes(digits, "big"), 2, 1_000_000_007)
            value: int = fingerprint % spread - spread // 2
            if evaluated is None:
                return value
            evaluated.add(fingerprint)
            return value if text[0] == "X" else -value

        return evaluate

    def search(self, kind: str, board: str, side: str, depth: str, player: str, name: str = "") -> str:
        """The value, and what that kind of question tells of the evaluations."""
        evaluated: set[int] = set()
        evaluations = 0

        def counted(*arguments: Any) -> Any:
            nonlocal evaluations
            evaluations += 1
            return self.unchecked("evalue")(*arguments)

        search = self.yours("minmax" if kind.startswith("minmax") else "alpha_beta")
        value = search(self.made_up(name, evaluated) if name else counted, int(depth), self.cells[player],
                       self.read(board), self.cells[side])
        told = [evaluations] if kind.endswith("-for") else list(evaluated) if kind == "alphabeta-with" else []
        return " ".join(map(str, [self.whole(value), *told]))

    @staticmethod
    def whole(value: Any) -> int:
        """Starting from math.inf may give a float."""
        if not (abs(value) < 2**63 and value == int(value)):
            raise ValueError(f"it gave {value!r}, which is no whole number")
        return int(value)

    def answer(self, question: list[str]) -> object:
        yours, read, write, cells, made_up = self.yours, self.read, self.write, self.cells, self.made_up
        match question:
            case ["start", n]: return self.start(int(n))
            case ["opponent", s]: return self.symbol(yours("opposant")(cells[s]))
            case ["cell", b, x, y]: return self.symbol(yours("plateau_case")(read(b), int(x), int(y)))
            case ["place", b, x, y, c]: return self.place(b, int(x), int(y), c)
            case ["copy", b]: return self.copy(b)
            case ["list", b, s]: return " ".join(f"{x},{y}" for x, y in self.squares(b, s))
            case ["play", b, s, x, y]: return self.play(b, s, (int(x), int(y)))
            case ["moves", b, s]: return self.moves(b, s)
            case ["perft", b, s, d]: return self.perft(read(b), cells[s], cells[OTHER[s]], int(d))
            case ["mobility", b, s]: return self.whole(yours("mobilite")(cells[s], read(b)))
            case ["material", b, s]: return self.whole(yours("materiel")(cells[s], read(b)))
            case ["evaluation", b, s]: return self.whole(self.evaluation(b, s))
            case ["greedy", b, s]: return write(yours("joue")(yours("evalue"), read(b), cells[s]) or [])
            case ["greedy-with", b, s, e]: return write(yours("joue")(made_up(e), read(b), cells[s]) or [])
            case ["combat", n]: return write(yours("combat")(int(n), yours("evalue"), yours("evalue")))
            case ["combat-with", n, e, f]: return write(yours("combat")(int(n), made_up(e), made_up(f)))
            case ["winner", b]: return self.symbol(yours("gagnant")(read(b)))
            case ["minmax" | "alphabeta" as kind, b, s, d]: return self.search(kind, b, s, d, s)
            case ["minmax-for" | "minmax-with" | "alphabeta-for" | "alphabeta-with", *_]: return self.search(*question)
        return "?"


class Prompt(BaseException):
    """Your file waits for a person as it loads. No `except Exception` of yours catches this."""


class Nobody(io.StringIO):
    def readline(self, *arguments: object) -> NoReturn:
        raise Prompt("nobody is there to answer input()")


class Loader(importlib.machinery.SourceFileLoader):
    """Runs one of your files. A statement that prompts, exits or fails a test of yours is left out. After a prompt or
    an exit, so is any that fails, since it may have needed that."""
    files: dict[str, dict[str, Any]] = {}
    left_out: list[str] = []
    is_interactive = False

    def exec_module(self, module: types.ModuleType) -> None:
        Loader.files[self.path] = vars(module)
        source = self.get_data(self.path)
        flags = compile(source, self.path, "exec").co_flags & __future__.annotations.compiler_flag
        tree = ast.parse(source, self.path)
        for node in ast.walk(tree):  # A loop that asks again after any error would never end.
            if isinstance(node, ast.ExceptHandler) and node.type is None:
                node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)
        for statement in tree.body:
            try:
                exec(compile(ast.Module([statement], []), self.path, "exec", flags), vars(module))
            except (Prompt, SystemExit, Exception) as stop:
                Loader.is_interactive |= isinstance(stop, (Prompt, SystemExit))
                if not Loader.is_interactive and not isinstance(stop, AssertionError):
                    raise
                Loader.left_out.append(f"{os.path.basename(self.path)} line {statement.lineno}")


def enter_folder(path: str) -> str:
    """Makes the files beside yours work as they do when you run it, and gives its name."""
    folder, name = os.path.split(os.path.abspath(path))
    os.chdir(folder)
    for stem in (file.removesuffix(".py") for file in os.listdir() if file.endswith(".py")):
        if stem + ".py" != name:
            sys.modules.pop(stem, None)  # Your module hides a standard one, even if the adapter has imported that.
        elif stem in sys.stdlib_module_names:
            with contextlib.suppress(ImportError):
                importlib.import_module(stem)  # Your own file hides none.
    installed = tuple(os.path.join(entry, "") for entry in sys.path[1:] if entry != folder)

    def finder_of(place: str) -> importlib.machinery.FileFinder:
        inside = os.path.join(os.path.abspath(place), "")
        if not inside.startswith(os.path.join(folder, "")) or inside.startswith(installed):
            raise ImportError("Python's own finder is for this place")
        return importlib.machinery.FileFinder(place, (Loader, [".py"]))

    sys.path_hooks.insert(0, finder_of)
    sys.path_importer_cache.clear()
    sys.path.insert(0, folder)
    return name


def load_solution(path: str) -> dict[str, Any]:
    solution = sys.modules["othorro_solution"] = types.ModuleType("othorro_solution")
    solution.__file__, sys.stdin = path, Nobody()
    try:
        Loader(solution.__name__, path).exec_module(solution)
    except Exception as error:  # The message is Python's own, without the adapter's part of the traceback.
        told = traceback.TracebackException.from_exception(error)
        told.stack[:] = [frame for frame in told.stack if frame.name not in ("load_solution", "exec_module")]
        sys.exit("".join(told.format()).rstrip())
    return vars(solution)


def serve_othorro() -> None:
    # Your code prints to nowhere and reads nothing, and the adapter has the real streams to itself.
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1, errors="replace")
    for stream in 0, 1:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    # With no argument, your code comes before this in one file.
    path, to_mend = [enter_folder(given) for given in sys.argv[1:2]], sys.argv[2:]
    sys.argv = path or sys.argv
    adapter = Adapter(load_solution(*path) if path else globals(), list(Loader.files.values()))
    if Loader.left_out:
        print("remark what prompts, exits or fails as it loads was left out:", ", ".join(Loader.left_out), file=answers)
    for name in ["plateau_affiche", *to_mend]:
        adapter.mend(name)
    kinds = " ".join(kind for kind, name in Adapter.FURTHER_KINDS.items() if name in adapter.names)
    answers.write(f"\nanswers {kinds}\n")  # The first newline ends any line that your code left unfinished.
    for line in questions:
        try:
            answer = adapter.answer(line.split())
        except NotImplementedError:
            answer = "?"
        except (Exception, Prompt) as error:
            yours = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in Loader.files]
            place = f" (line {yours[-1].lineno}, in {yours[-1].name})" if yours else ""
            answer = " ".join(f"! {type(error).__name__}: {error}{place}".split())
        print(answer, file=answers)


if __name__ == "__main__":
    serve_othorro()
