"""Measures verify --against: it must fail every mutant of a right solution, but for those that are right too."""
import os
import pathlib
import shlex
import subprocess
import sys

import pytest

from mutants import by_cosmic_ray, by_slips, change_in

ROOT = pathlib.Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("OTHORRO", ROOT / "build/release/bin/othorro")
TEXTBOOK, NEGAMAX = ((ROOT / "tests/cli/programs" / name).read_text() for name in ("textbook.py", "solution.py"))

# Each is a part of the default run, so whatever it catches, that does too. Most mutants need only the first.
RUNS = ["--sizes 4 --positions 2 --timeout 2", "--sizes 2-5 --positions 14", "--sizes 2-6 --positions 42"]

MOVE = "cherche(prof - 1, joue_coup(p, courant, coup), suivant, alpha, beta)"
COUPS = "coups: if p[x][y] {} VIDE and any(longueur(p, j, x, y, {}) {} 0 for dx, dy in DIRECTIONS):"
EQUIVALENT = {
    "A ring is flipped from both of its ends, and flipping past them changes nothing.": [
        f"longueur: return len(p) {rest}"
        for rest in ("- 0", "+ 1", "| 1", "^ 1", "// 1", "<< 1", "* 1", "** 1", ">> 1")],
    "The square of the move is still placed, by a direction that flips.": ["longueur: return -1"],
    "A length is never negative.": [COUPS.format("==", "dx, dy", "!=")],
    "The eight directions are the same with their coordinates swapped.": [COUPS.format("==", "dy, dx", ">")],
    "After two passes in a row, any more change nothing.": [
        "combat: p, j, passes = plateau_initial(n), NOIR, -1", "combat: while passes < 3:", "combat: p, passes = q, -1",
        "combat: while passes <= 2:", "combat: while passes != 2:"],
    "Black can move at the start, unless the board is full.": ["combat: p, j, passes = plateau_initial(n), NOIR, 1"],
    "There is one object for each symbol, '-' sorts first and 'X' last.": [
        "opposant: return BLANC if j >= NOIR else NOIR", "opposant: return BLANC if j is NOIR else NOIR",
        "combat: q = joue(eval_noir if j >= NOIR else eval_blanc, p, j)",
        "combat: q = joue(eval_noir if j is NOIR else eval_blanc, p, j)",
        "longueur: if case is VIDE:", "longueur: if case <= VIDE:", "longueur: if case is j:",
        COUPS.format("is", "dx, dy", ">"), COUPS.format("<=", "dx, dy", ">"),
        "minmax: return max(valeurs) if courant is j else min(valeurs)", "alpha_beta: if courant is j:"],
    "The depth never goes below 0.": ["minmax: if prof <= 0:", "alpha_beta: if prof <= 0:"],
    "A cutoff on equality is allowed, not required.": [
        "alpha_beta: if valeur > beta:", "alpha_beta: if valeur < alpha:"],
    "In a finished game, it is nobody's turn.": [
        f"{search} if coups(p, suivant) else eval(j, p, {turn})" for turn in ("j", "suivant")
        for search in ("minmax: return minmax(eval, prof - 1, j, p, suivant)",
                       "alpha_beta: return cherche(prof - 1, p, suivant, alpha, beta)")],
    "max and min commute.": [
        f"alpha_beta: valeur = max({MOVE}, valeur)", f"alpha_beta: valeur = min({MOVE}, valeur)",
        "alpha_beta: alpha = max(valeur, alpha)", "alpha_beta: beta = min(valeur, beta)"],
    "In that branch, the two names are the same player.": [
        f"alpha_beta: valeur = min(valeur, {MOVE.replace('suivant', 'j')})",
        f"alpha_beta: valeur = max(valeur, {MOVE.replace('courant', 'j')})"],
}

AT_A_PASS = "cherche(prof - 1, p, suivant, alpha, beta) if"
LOOP = "        for child in boards:\n"
NEGAMAX_PASS = "        if boards[0] is p:\n            return -search(prof - 1, p, -courant, {})\n" + LOOP
MISTAKES = {
    "joue swaps the arguments of eval": ("eval(j, q, opposant(j))", "eval(opposant(j), q, j)"),
    "joue minimises the opponent's value": ("eval(j, q, opposant(j))", "-eval(opposant(j), q, opposant(j))"),
    "joue starts from 0": ("None, -math.inf", "None, 0"),
    "the leaves say that j is to move": ("eval(j, p, courant)", "eval(j, p, j)"),
    "the searches ignore eval": ("eval(j, p, courant)", "evalue(j, p, courant)"),
    "combat swaps its evaluations": ("eval_noir, eval_blanc):", "eval_blanc, eval_noir):"),
    "a game ends at the first pass": ("passes = passes + 1", "return p"),
    "passes are counted over the whole game": ("p, passes = q, 0", "p = q"),
    "a game ends when Black passes": ("passes = passes + 1", "passes += 1 + (j == NOIR)"),
    "a search ends at a pass": ("if coups(p, suivant) else", "if False else"),
    "a pass uses no ply": ("cherche(prof - 1, p,", "cherche(prof, p,"),
    "a finished game is worth its discs": ("else eval(j, p, courant)", "else materiel(j, p)"),
    "the window is negated at a pass": (AT_A_PASS, AT_A_PASS.replace("alpha, beta", "-beta, -alpha")),
    "the window closes at a pass": (AT_A_PASS, AT_A_PASS.replace("alpha, beta", "alpha, alpha")),
    "the window closes on beta at a pass": (AT_A_PASS, AT_A_PASS.replace("alpha, beta", "beta, beta")),
    "only the maximiser cuts off": ("valeur <= alpha", "False"),
    "only the minimiser cuts off": ("valeur >= beta", "False"),
    "a hundred stands for infinity": ("math.inf", "100"),
    "plateau_place does not wrap, and is never asked to": (
        "p[x % len(p)][y % len(p)] = case", "p[x][y] = case",
        "q, x + k * dx, y + k * dy, j", "q, (x + k * dx) % len(p), (y + k * dy) % len(p), j"),
    "plateau_place wraps only its rows": (
        "[y % len(p)] = case", "[min(y, len(p) - 1)] = case", "y + k * dy, j", "(y + k * dy) % len(p), j"),
    "flips are made on the live board": ("range(longueur(p, j, x, y, dx, dy)", "range(longueur(q, j, x, y, dx, dy)"),
}
NEGAMAX_MISTAKES = {
    f"negamax passes with {window}": (LOOP, NEGAMAX_PASS.format(window))
    for window in ("alpha, beta", "-alpha, -beta", "-beta, alpha", "beta, -alpha")}


def edited(source, edits):
    for old, new in zip(edits[::2], edits[1::2]):
        assert old in source
        source = source.replace(old, new)
    return source


BY_TOOL = list(dict.fromkeys(by_cosmic_ray(TEXTBOOK)))
GENERATED = [mutant for mutant in dict.fromkeys([*BY_TOOL, *by_slips(TEXTBOOK)]) if mutant != TEXTBOOK]
WRITTEN = {name: edited(source, edits) for source, mistakes in ((TEXTBOOK, MISTAKES), (NEGAMAX, NEGAMAX_MISTAKES))
           for name, edits in mistakes.items()}
RIGHT = {change for changes in EQUIVALENT.values() for change in changes}


@pytest.fixture
def passes(tmp_path):
    def run(source, flags):
        (tmp_path / "mutant.py").write_text(source)
        command = shlex.join([sys.executable, str(ROOT / "tools/python/adapter.py"), str(tmp_path / "mutant.py")])
        done = subprocess.run([PROGRAM, "verify", *flags.split(), "--against", command], capture_output=True, text=True)
        assert done.returncode in (0, 1) or "the program" in done.stderr, done.stderr
        return done.returncode == 0
    return run


def test_there_are_enough_and_each_excuse_is_used():
    assert len(BY_TOOL) >= 300 and RIGHT <= {change_in(TEXTBOOK, mutant) for mutant in GENERATED}


@pytest.mark.parametrize("source", [TEXTBOOK, NEGAMAX], ids=["textbook", "negamax"])
def test_the_originals_pass_every_run(passes, source):
    assert all(passes(source, flags) for flags in RUNS)


@pytest.mark.parametrize("mutant", GENERATED, ids=lambda mutant: change_in(TEXTBOOK, mutant))
def test_a_mutant_is_caught_unless_it_is_right(passes, mutant):
    if change_in(TEXTBOOK, mutant) in RIGHT:
        assert passes(mutant, RUNS[1])
    else:
        assert not all(passes(mutant, flags) for flags in RUNS)


@pytest.mark.parametrize("name", WRITTEN)
def test_a_students_mistake_is_caught(passes, name):
    assert not all(passes(WRITTEN[name], flags) for flags in RUNS[1:])
