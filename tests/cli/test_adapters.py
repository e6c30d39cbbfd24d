"""verify --against, on whole solutions of the specification behind the OCaml and Python adapters."""
import pathlib
import shlex
import sys

import pytest

PROGRAMS = pathlib.Path(__file__).parent / "programs"
TOOLS = pathlib.Path(__file__).parents[2] / "tools"
SHORT = ["--sizes", "2-5", "--positions", 14]


def edited(name, *edits, until=None):
    """The solution with each (old, new) applied, and cut off before `until`."""
    text = (PROGRAMS / name).read_text()
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text[:text.index(until)] if until else text


@pytest.fixture
def ocaml(tmp_path):
    def command(*edits, **options):
        (tmp_path / "mine.ml").write_text(edited("solution.ml", *edits, **options))
        return shlex.join(["ocaml", str(TOOLS / "ocaml/adapter.ml"), str(tmp_path / "mine.ml")])
    return command


@pytest.fixture
def python(tmp_path):
    def command(*edits, source="solution.py", **options):
        (tmp_path / "mine.py").write_text(edited(source, *edits, **options))
        return shlex.join([sys.executable, str(TOOLS / "python/adapter.py"), str(tmp_path / "mine.py")])
    return command


def verify(othorro, command, status=0):
    return othorro.json("verify", *SHORT, "--against", command, status=status)


def names(report):
    return [entry["name"] for entry in report["explanations"]]


def assert_wholly_right(report):
    assert (report["positions"], report["mismatches"], report["skipped"], report["unchecked"]) == (56, 0, [], [])
    assert len(report["checks"]) == 21


@pytest.mark.parametrize("edits", [
    pytest.param([], id="fail-hard"),
    pytest.param([("<> []) (squares p)", "<> []) (List.rev (squares p))")], id="another order"),
    pytest.param([("min_int max_int\n", "min_int max_int\nopen List\nlet ignore = 0\nlet max_int = ()\n"
                   "let size = if Array.length Sys.argv > 1 then int_of_string Sys.argv.(1) else 6\n")],
                 id="its own names and arguments"),
    pytest.param([("alpha >= beta", "alpha > beta")], id="no cut-off on equality"),
    pytest.param([("(alpha, beta) boards", "(alpha, beta) (List.sort (fun a b -> eval j a j - eval j b j) boards)")],
                 id="sorted by evaluation"),
    pytest.param([("if passes = 2", 'print_endline "a board"; print_string "and more"; if passes = 2')], id="prints"),
    pytest.param([("let gagnant", 'let () = print_newline (); print_endline "#O"; print_string "..."\nlet gagnant')],
                 id="prints as it loads"),
    pytest.param([("let gagnant", "let () = print_newline ()\nlet gagnant")], id="prints what passes for an answer")])
def test_a_right_ocaml_solution_passes(othorro, ocaml, edits):
    assert_wholly_right(verify(othorro, ocaml(*edits)))


def test_a_right_python_solution_passes(othorro, python):
    assert_wholly_right(verify(othorro, python()))


@pytest.mark.parametrize("edits", [
    pytest.param([], id="fail-soft"),
    pytest.param([("liste.append((x, y))", "liste.insert(0, (x, y))")], id="another order"),
    pytest.param([("return valeur\n", "return min(max(valeur, a), b)\n"),
                  ("        liste, suivant", "        a, b = alpha, beta\n        liste, suivant")], id="fail-hard"),
    pytest.param([("liste.append((x, y))", "liste += [(x, y), (x, y - len(p))]"),
                  ("len(coups(p, j))", "len(coups(p, j)) // 2"),
                  ("len(coups(p, opposant(j)))", "len(coups(p, opposant(j))) // 2")],
                 id="each move twice"),
    pytest.param([("if coups(p, suivant) else", "if True else")], id="passes on in a finished game"),
    pytest.param([("else eval(j, p, courant)", "else eval(j, p, suivant)")], id="passes once in a finished game"),
    pytest.param([("import math", "import math, sys\nSIZE = int((sys.argv + ['6'])[1])")], id="reads its arguments"),
    pytest.param([("        j = opposant(j)\n", "        j = opposant(j)\n        plateau_affiche(p)\n"),
                  ("def gagnant", "def plateau_affiche(p):\n    raise NotImplementedError\ndef gagnant")],
                 id="question 2 left out"),
    pytest.param([("math.inf", "1000")], id="a thousand for infinity"),
    pytest.param([("p, suivant, alpha, beta)", "p, suivant, -math.inf, math.inf)")], id="no window after a pass"),
    pytest.param([("        if courant == j:\n", "        if prof == whole:\n"
                   "            best = max if courant == j else min\n"
                   "            return best(cherche(prof - 1, joue_coup(p, courant, c), suivant, alpha, beta)\n"
                   "                        for c in liste)\n"
                   "        if courant == j:\n"), ("    def cherche", "    whole = prof\n\n    def cherche")],
                 id="no pruning at the root")])
def test_other_right_searches_pass(othorro, python, edits):
    assert_wholly_right(verify(othorro, python(*edits, source="textbook.py")))


def test_a_line_left_unfinished_as_the_code_loads_hides_no_question(othorro, ocaml, python):
    in_ocaml = ocaml(("let gagnant", 'let () = print_string "..."; flush stdout\nlet gagnant'))
    in_python = python(("def gagnant", 'print("...", end="", flush=True)\ndef gagnant'))
    for command in in_ocaml, in_python:
        assert_wholly_right(verify(othorro, command))


def after_the_solution(path, solution):
    is_ocaml = path.suffix == ".ml"
    path.write_text(solution + (TOOLS / ("ocaml/adapter.ml" if is_ocaml else "python/adapter.py")).read_text())
    return shlex.join(["ocaml" if is_ocaml else sys.executable, str(path)])


@pytest.mark.parametrize("name, until", [("solution.py", "def minmax"), ("solution.ml", "let rec minmax")])
def test_an_adapter_also_goes_after_the_solution(othorro, tmp_path, name, until):
    prints = 'let () = print_string "\\n..."; flush stdout\n' if name.endswith("ml") else 'print("\\n...", end="")\n'
    command = after_the_solution(tmp_path / name, prints + edited(name, until=until))
    assert verify(othorro, command)["unchecked"] == [14, 15]


@pytest.mark.parametrize("until, unchecked", [
    ("let opposant", list(range(3, 16))), ("let joue_coup", [5, *range(7, 16)]), ("let lead", list(range(8, 16))),
    ("let alpha_beta", [15])])
def test_an_unfinished_solution_passes_what_it_has(othorro, ocaml, until, unchecked):
    assert verify(othorro, ocaml(until=until))["unchecked"] == unchecked


def test_the_text_names_what_went_unchecked(othorro, ocaml):
    command = ocaml(("if materiel Noir p >= 0 then Noir else Blanc", 'failwith "TODO"'), until="let alpha_beta")
    assert "unchecked: 13 (gagnant), 15 (alpha_beta)\n" in othorro.run("verify", *SHORT, "--against", command).stdout


@pytest.mark.parametrize("old, new, check, name", [
    ("seen (* a ring *)", "[]", "moves", "no rings"),
    ("search prof p courant min_int", "search prof p j min_int", "alphabeta-for",
     "a search that starts from j instead of courant"),
    ("if alpha >= beta then", "if false then", "alphabeta-for", "an alpha_beta that never prunes"),
    ("if x = y then Pion Noir", "if x <> y then Pion Noir", "start", "a wrong plateau_initial"),
    ("Array.init n (fun x -> Array.init n", "Array.init (n + 1) (fun x -> Array.init (n + 1)", "start",
     "a wrong plateau_initial"),
    ("most >= value", "most > value", "greedy", "the last of equal moves"),
    ("materiel Noir p >= 0", "materiel Noir p > 0", "winner", "a tie given to White"),
    ("let lead", "let plateau_copie = Array.copy\nlet lead", "copy", "a copy that shares its rows"),
    ("eval j after (opposant j)", "eval j after j", "greedy-with", "eval told that j is to move"),
    ("[] -> eval j p courant\n  | first", "[] -> eval j p j\n  | first", "minmax-with", "eval told that j is to move"),
    ("eval j after", "evalue j after", "greedy-with", "evalue called in place of eval"),
    ("eval j p courant\n  | first", "evalue j p courant\n  | first", "minmax-with", "evalue called in place of eval"),
    ("eval j p courant\n    | b", "evalue j p courant\n    | b", "alphabeta-with", "evalue called in place of eval"),
    ("combat n eval_noir eval_blanc", "combat n eval_blanc eval_noir", "combat-with", "swapped evaluations"),
    ("if passes = 2", "if passes = 1", "combat-with", "a game that ends at the first pass"),
    *(("if alpha >= beta", f"if courant {test} j && alpha >= beta", "alphabeta-with",
       "an alpha_beta that cuts off at one kind of node") for test in ("=", "<>"))])
def test_wrong_ocaml_is_caught_and_named(othorro, ocaml, old, new, check, name):
    report = verify(othorro, ocaml((old, new)), status=1)
    assert (report["first"]["check"], names(report)) == (check, [name])


def test_a_negamax_that_ignores_j_is_caught_and_named(othorro, python):
    report = verify(othorro, python(("j * courant * negamax", "negamax"), until="def alpha_beta"), status=1)
    assert names(report) == ["a negamax that ignores j"]
    assert report["first"]["player"] != report["first"]["side"]


@pytest.mark.parametrize("old, new, check", [
    ("let opposant = function Blanc -> Noir", "let opposant = function Blanc -> Blanc", "opponent"),
    ("let lead", "let plateau_case p x y = plateau_case p (abs x) y\nlet lead", "cell"),
    ("let lead", "let plateau_place p x y c = p.(x).(y) <- c\nlet lead", "place"),
    ("mobilite j p + materiel j p", "mobilite j p - materiel j p", "evaluation"),
    ("evalue j p _", "evalue _ p j", "evaluation"),
    ("turn (plateau_initial n) Noir", "turn (plateau_initial n) Blanc", "combat")])
def test_every_function_is_checked(othorro, ocaml, old, new, check):
    assert verify(othorro, ocaml((old, new), until="let gagnant"), status=1)["first"]["check"] == check


@pytest.mark.parametrize("check, function", [("mobility", "mobilite"), ("material", "materiel")])
def test_a_wrong_value_is_followed_down_to_its_term(othorro, ocaml, check, function):
    """Only the start is sampled, and the term is wrong only once c1 and d1 are taken: two plies on."""
    wrong = f"let {function} j p = {function} j p + (if p.(0).(2) <> Vide && p.(0).(3) <> Vide then 9 else 0)\n"
    command = ocaml(("let evalue", wrong + "let evalue"), ("let combat", "let not_combat"))
    first = othorro.json("verify", "--size", 4, "--positions", 1, "--against", command, status=1)["first"]
    assert first["check"] == check
    assert first["trail"][0]["question"].startswith("minmax") and any(step["move"] for step in first["trail"])


def test_a_mistake_is_named_only_if_it_explains_every_kind_of_answer(othorro, python):
    report = verify(othorro, python(("def evalue", "def materiel(j, p):\n    return 0\ndef evalue")), status=1)
    assert (report["first"]["check"], names(report)) == ("material", [])


def test_a_shallow_copy_in_joue_coup_is_told_so(othorro, ocaml):
    done = othorro.run("verify", *SHORT, "--against", ocaml(("Array.map Array.copy p", "Array.copy p")), status=None)
    assert done.returncode != 0 and "changed the board that it was given" in done.stderr


def test_a_function_of_the_wrong_type_is_not_taken_for_unwritten(othorro, ocaml, tmp_path):
    edit = ("let gagnant p =", "let gagnant p _ =")
    assert "gagnant must have the type plateau -> joueur" in verify(othorro, ocaml(edit), status=1)["failure"]
    in_one_file = after_the_solution(tmp_path / "check.ml", edited("solution.ml", edit))
    line = othorro.refusal("verify", *SHORT, "--against", in_one_file)
    assert "crashed" in line and "type" in line


def test_an_exception_is_a_wrong_answer_that_says_where(othorro, python):
    report = verify(othorro, python(("p[x % len(p)][y % len(p)] = cell", "p[x][y] = cell")), status=1)
    assert report["first"]["check"] == "place"
    assert "IndexError" in report["failure"] and "line 21, in plateau_place" in report["failure"]


def test_a_forgotten_return_is_told_so(othorro, python):
    assert "gagnant returned None" in verify(othorro, python(("return NOIR if", "NOIR if")), status=1)["failure"]


def test_the_adapters_answer_perft(othorro, ocaml, python):
    for command in ocaml(), python():
        assert othorro.json("perft", 4, "--size", 4, "--against", command)["actual"] == 304
