"""grade: which function gets the blame, and what becomes of a class with every kind of file in it."""
import csv
import io

import pytest

from test_adapters import edited

SHORT = ["--sizes", "2-5", "--positions", 14]
QUESTIONS = [1, *range(3, 16)]
USE_MOVES = [8, 10, 11, 12, 14, 15]


def marks(wrong=(), follows=(), missing=()):
    return {str(number): "wrong" if number in wrong else "follows" if number in follows
            else "missing" if number in missing else "right" for number in QUESTIONS}


@pytest.fixture
def hand_in(tmp_path):
    def write(name, *edits, source=None, **options):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(edited(source or ("solution.ml" if name.endswith("ml") else "textbook.py"), *edits, **options))
        return path
    return write


def test_right_solutions_pass(othorro, hand_in):
    unwrapped = ("liste.append((x, y))", "liste.insert(0, (x - len(p), y + len(p)))")
    insists = ("    x, y = coup\n", "    assert coup in coups(p, j)\n    x, y = coup\n")
    files = [hand_in("a.py"), hand_in("b.ml"), hand_in("negamax.py", source="solution.py"),
             hand_in("d.py", unwrapped, insists), hand_in("bom.ml", ("(* A small", "\ufeff(* A small"), ("\n", "\r\n"))]
    assert othorro.json_lines("grade", *files, *SHORT) == [
        {"file": str(file), "passed": True, "questions": marks(), "failure": None, "remarks": []} for file in files]


NO_DIAGONAL_IN_COUPS = ("> 0 for dx, dy in DIRECTIONS)", "> 0 for dx, dy in DIRECTIONS[1:])")


@pytest.mark.parametrize("name, edits, expected", [
    ("a.py", [NO_DIAGONAL_IN_COUPS], marks([5], USE_MOVES)),
    ("a.py", [("[(-1, -1), ", "[")], marks([5, 7], USE_MOVES)),
    ("a.py", [NO_DIAGONAL_IN_COUPS, ("    x, y = coup\n", "    assert coup in coups(p, j)\n    x, y = coup\n")],
     marks([5], [7, *USE_MOVES])),
    ("a.py", [NO_DIAGONAL_IN_COUPS, ("minmax(eval, prof - 1, j, p, suivant)", "minmax(eval, prof, j, p, suivant)"),
              ("valeur > record", "valeur >= record")], marks([5, 11, 14], [8, 10, 12, 15])),
    ("a.py", [NO_DIAGONAL_IN_COUPS, ("valeur <= alpha", "False")], marks([5, 15], [8, 10, 11, 12, 14])),
    ("a.py", [("q = plateau_copie(p)", "q = p")], marks([7], [11, 12, 14, 15])),
    ("a.py", [("liste.append((x, y))", "liste += [(x, y)] * 2")], marks([8], [10])),
    ("a.py", [("ligne.count(j) - ", "ligne.count(j) - 1 - ")], marks([9], [10, 13])),
    ("a.py", [("mobilite(j, p) + ", "mobilite(opposant(suivant), p) + ")], marks([10])),
    ("a.py", [("p[0][1] = p[1][0] = BLANC", "p[0][1] = BLANC")], marks([1], [12])),
    ("a.py", [("eval(j, q, opposant(j))", "eval(j, q, j)")], marks([11], [12])),
    ("a.py", [("passes < 2", "passes < 1")], marks([12])),
    ("a.py", [("p[x % len(p)][y % len(p)] = case", "p[x][y] = case")], marks([4], [7, 11, 12, 14, 15])),
    ("a.py", [("return p[x % len(p)][y % len(p)]", "return p[y % len(p)][x % len(p)]"), (">= 0 else", "> 0 else")],
     marks([4, 13], [5, 7, *USE_MOVES])),
    ("a.py", [("return p[x % len(p)][y % len(p)]", "return p[x][y]"), ("valeur > record", "valeur >= record")],
     marks([4, 11], [5, 7, 8, 10, 12, 14, 15])),
    ("a.py", [("def plateau_copie", "def copie")], marks([], [7, 11, 12, 14, 15], [6])),
    ("a.py", [("def plateau_initial", "import functools\n@functools.cache\ndef plateau_initial")], marks([1], [12])),
    ("a.py", [("[list(ligne) for ligne in p]", "list(p)")], marks([6], [7, 11, 12, 14, 15])),
    ("a.py", [("BLANC if j == NOIR else NOIR", "BLANC")], marks([3], [8, 9, 10, 11, 12, 14, 15])),
    ("a.py", [("[[VIDE] * n for _ in range(n)]", "[[VIDE] * n, [VIDE] * n] + [[VIDE] * n] * (n - 2)")], marks([1])),
    ("a.py", [("    return meilleur", "    p[:] = meilleur or p\n    return meilleur")], marks([11])),
    ("a.py", [("    return NOIR if materiel(NOIR, p)", "    p.reverse()\n    return NOIR if materiel(NOIR, p)")],
     marks([13])),
    ("a.py", [("    p = [[VIDE] * n", "    global N\n    N = n\n    p = [[VIDE] * n"),
              ("range(1, len(p))", "range(1, N)"), ("import math", "import math\nN = 8")],
     marks([5, 7], [8, 10, 11, 14, 15])),
    ("a.ml", [("let gagnant p = if", "let gagnant q = let p = plateau_copie q in q.(0).(0) <- Vide; if")], marks([13])),
    ("a.ml", [("Array.map Array.copy p", "Array.copy p")], marks([6], [7, 11, 12, 14, 15])),
    ("a.ml", [("Blanc -> Noir | ", "Blanc -> Blanc | ")], marks([3], [8, 9, 10, 11, 12, 14, 15])),
    ("a.ml", [("p.(wrap p x).(wrap p y) <- c", "p.(x).(y) <- c")], marks([4], [7, 11, 12, 14, 15])),
    ("a.ml", [("(-1, -1); ", "")], marks([5, 7], USE_MOVES)),
    ("a.ml", [("let gagnant p =", "let gagnant p _ =")], marks([13])),
    ("a.ml", [("if materiel Noir p >= 0 then Noir else Blanc", 'failwith "TODO"')], marks(missing=[13]))])
def test_only_a_fault_of_its_own_makes_a_function_wrong(othorro, hand_in, name, edits, expected):
    result = othorro.json("grade", hand_in(name, *edits), *SHORT, status=1)
    assert (result["questions"], result["passed"], result["failure"]) == (expected, False, None)


def test_every_size_of_verify_is_marked(othorro, hand_in):
    up_to_8 = hand_in("a.py", ("range(1, len(p))", "range(1, min(len(p), 9))"), until="def mobilite")
    assert othorro.json("grade", up_to_8, "--positions", 21, status=1)["questions"] == marks([5, 7], [], range(8, 16))


def test_a_fault_on_one_3x3_board_is_found(othorro, hand_in):
    rare = ("    return liste", "    return [] if ''.join(map(''.join, p)) == 'XO-X-OO-X' else liste")
    result = othorro.json("grade", hand_in("a.py", rare, until="def mobilite"), "--size", 3, status=1)
    assert result["questions"] == marks([5], [], range(8, 16))


def remembering(key):
    return ("    def cherche(prof, p, courant, alpha, beta):\n", f"""    memo = {{}}

    def cherche(prof, p, courant, alpha, beta):
        if ({key}) not in memo:
            memo[{key}] = calcule(prof, p, courant, alpha, beta)
        return memo[{key}]

    def calcule(prof, p, courant, alpha, beta):
""")


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_bound_must_not_be_remembered_as_a_value(othorro, hand_in, seed):
    files = [hand_in("wrong.py", remembering("str(p), prof, courant")),
             hand_in("right.py", remembering("str(p), prof, courant, alpha, beta"))]
    wrong, right = othorro.json_lines("grade", *files, "--size", 4, "--seed", seed, status=1)
    assert (wrong["questions"], right["questions"], right["remarks"]) == (marks([15]), marks(), [])


@pytest.mark.parametrize("edits, passed, remark", [
    ([("alpha = max(alpha, valeur)", "alpha = valeur")], True, "alpha_beta misses cutoffs"),
    ([("alpha, beta))\n                if valeur >=", "alpha, math.inf))\n                if valeur >=")],
     True, "alpha_beta misses cutoffs"),
    ([("math.inf", "100")], False, "the infinity of alpha_beta is too small"),
    ([("liste, suivant = coups(p, courant)", "liste, suivant = coups(p, courant)[::-1]")], True, None),
    ([("        if not liste:", "        liste.sort(key=lambda c: -materiel(courant, joue_coup(p, courant, c)))\n"
       "        if not liste:")], True, None),
    ([("liste.append((x, y))", "liste.insert(0, (x, y))"), ("alpha = max(alpha, valeur)", "alpha = valeur")],
     True, "alpha_beta misses cutoffs"),
    ([("valeur >= beta", "valeur > beta"), ("valeur <= alpha", "valeur < alpha")], True, None)])
def test_remarks(othorro, hand_in, tmp_path, edits, passed, remark):
    flags = ["grade", hand_in("a.py", *edits), "--sizes", "4-6", "--positions", 84, "--reports", tmp_path / "out"]
    table = othorro.run(*flags, status=0 if passed else 1).stdout
    for text in table, (tmp_path / "out/a.py.txt").read_text():
        assert f"Remark: {remark}" in text if remark else "Remark" not in text


def test_a_report_says_that_the_game_was_unfinished(othorro, hand_in, tmp_path):
    insists = ("def gagnant(p):\n", "def gagnant(p):\n    assert not coups(p, NOIR) and not coups(p, BLANC)\n")
    othorro.run("grade", hand_in("a.py", insists), *SHORT, "--reports", tmp_path, status=1)
    assert "This game is unfinished" in (tmp_path / "a.py.txt").read_text()


def test_work_may_be_split_over_files(othorro, hand_in, tmp_path):
    for folder, name, source, main in [("ann", "code.py", "textbook.py", "from code import *\nopen('a b.txt').read()"),
                                       ("bob", "regles.ml", "solution.ml", '#use "regles.ml";;\nopen_in "a b.txt";;')]:
        hand_in(f"{folder}/{name}", source=source)
        (tmp_path / folder / "a b.txt").touch()
        (tmp_path / folder / name).with_stem("tp").write_text(main)
    results = othorro.json_lines("grade", "ann/tp.py", "bob/tp.ml", *SHORT, cwd=tmp_path)
    assert [result["questions"] for result in results] == [marks(), marks()]


def test_names_and_prompts_may_be_in_an_imported_file(othorro, hand_in, tmp_path):
    module = hand_in("solution.py", ('"-", "X", "O"', "0, 1, 2"))
    module.write_text(module.read_text() + "input()\n")
    (tmp_path / "tp.py").write_text("from solution import coups, NOIR\n")
    (remark,) = othorro.json("grade", tmp_path / "tp.py", *SHORT)["remarks"]
    assert "solution.py line" in remark


def test_a_fault_inside_a_module_gets_the_same_blame(othorro, hand_in):
    file = hand_in("a.ml", ("Array.map Array.copy p", "Array.copy p"))
    file.write_text(f"module Base = struct\n{file.read_text()}\nend\nopen Base\n")
    assert othorro.json("grade", file, *SHORT, status=1)["questions"] == marks([6], [7, 11, 12, 14, 15])


def test_a_fault_in_an_imported_file_gets_the_same_blame(othorro, hand_in, tmp_path):
    hand_in("rules.py", ("[list(ligne) for ligne in p]", "list(p)"))
    (tmp_path / "tp.py").write_text("from rules import *\n")
    assert othorro.json("grade", tmp_path / "tp.py", *SHORT, status=1)["questions"] == marks([6], [7, 11, 12, 14, 15])


@pytest.mark.parametrize("name, ending, is_remarked", [
    ("a.py", "n = int(input('Taille ? '))\nprint(combat(n, evalue, evalue))", True),
    ("a.py", "while True:\n    try:\n        n = int(input())\n    except:\n        pass", True),
    ("a.py", "import sys\nn = int(sys.stdin.readline())", True),
    ("a.py", "import sys\nsys.exit('usage: a.py SIZE')", True),
    ("a.py", "assert gagnant(plateau_initial(4)) == BLANC", True),
    ("a.ml", "let rec demande () = try read_int () with _ -> demande ()\nlet n = demande ()", True),
    ("a.ml", "let () = Stdlib.exit 0", True),
    ("a.py", "import sys\nsys.exit()", True),
    ("a.ml", ";;\nlet () = print_int (read_int ())", True),
    ("a.ml", ";;\nexit 0;;", True),
    ("a.ml", ";;\n#quit;;", False)])
def test_a_file_may_end_with_a_prompt_or_by_leaving(othorro, hand_in, name, ending, is_remarked):
    file = hand_in(name)
    file.write_text(f"{file.read_text()}\n{ending}\n")
    assert len(othorro.json("grade", file, *SHORT)["remarks"]) == is_remarked


def test_the_types_are_asked_for(othorro, tmp_path):
    (tmp_path / "a.ml").write_text("let double x = 2 * x\n")
    assert othorro.json("grade", tmp_path / "a.ml", status=1)["failure"].startswith("Define the types first")


def test_an_unfinished_solution_is_marked_as_far_as_it_goes(othorro, hand_in):
    files = [hand_in("a.py", until="def plateau_copie"), hand_in("a.ml", until="let joue_coup")]
    assert [result["questions"] for result in othorro.json_lines("grade", *files, *SHORT, status=1)] == [
        marks(missing=range(6, 16)), marks(missing=range(7, 16))]


def test_hangs_and_crashes_leave_the_rest_marked(othorro, hand_in):
    files = [hand_in("hangs.py", ("def gagnant(p):\n", "def gagnant(p):\n    while True: pass\n")),
             hand_in("exits.py", ("def mobilite(j, p):\n", "def mobilite(j, p):\n    import os; os._exit(3)\n")),
             hand_in("recurs.ml", ("let gagnant p = if", "let rec gagnant p = if gagnant p = Noir &&")),
             hand_in("reads.py", ("def gagnant", "import sys; sys.stdin.read(); print('x')\ndef gagnant"))]
    results = othorro.json_lines("grade", *files, "--size", 4, "--positions", 7, "--timeout", 5, status=1)
    assert [result["questions"] for result in results] == [marks([13]), marks([8], [10]), marks([13]), marks()]


def test_a_slow_solution_is_told_of_the_timeout(othorro, hand_in):
    files = [hand_in("slow.py", ("def gagnant(p):\n", "def gagnant(p):\n    import time; time.sleep(100)\n")),
             hand_in("loads.py", ("import math", "import time; time.sleep(100)"))]
    done = othorro.run("grade", *files, "--size", 3, "--positions", 1, "--timeout", 3, status=1)
    assert "slow.py: gagnant ran out of time; if it is only slow, raise --timeout" in done.stderr
    assert "as it loaded, it gave no answer within 3 s. If it is only slow, raise --timeout" in done.stdout


def test_a_file_that_does_not_load_keeps_its_message(othorro, hand_in, tmp_path):
    files = [hand_in("é.ml", ("let evalue j p _ = mobilite j p", 'let evalue j p _ = "one"')),
             hand_in("a.py", ("def gagnant(p):", "def gagnant(p)")), hand_in("b.py", ("import math", "1 / 0")),
             tmp_path / "absent.py", hand_in("a.java"), hand_in("right.py")]
    results = othorro.json_lines("grade", *files, *SHORT, status=1)
    failures = [(result["failure"] or "").splitlines() for result in results]
    assert "é.ml" in failures[0][0] and "line 38" in failures[0][0] and failures[0][3].startswith("Error: This")
    assert failures[1][1].strip() == "def gagnant(p)" and failures[1][-1].startswith("SyntaxError")
    assert failures[2][-1].startswith("ZeroDivisionError") and "adapter" not in results[2]["failure"]
    assert failures[3:] == [["there is no such file"], ["a solution's name must end in .ml or .py"], []]
    assert [result["passed"] for result in results] == [False] * 5 + [True]
    assert results[0]["failure"] in othorro.run("grade", files[0], status=1).stdout

    endless = hand_in("c.py", ("import math", "while True: pass"))
    assert "as it loaded" in othorro.json("grade", endless, "--timeout", 0.5, status=1)["failure"]


def test_names_stay_text(othorro, hand_in, tmp_path):
    names = ["=1+1.py", "it's $(touch x) \"a,b\".ml", "@sum.py", "copy.py", "-x.py"]
    for name in names:
        hand_in(name, *[("import math", "import copy, math; copy.deepcopy(0)")] * name.endswith("py"))
    flags = ["grade", "--size", 4, "--positions", 1, "--csv", "--", *names]
    rows = list(csv.DictReader(io.StringIO(othorro.run(*flags, cwd=tmp_path).stdout)))
    assert [row["file"] for row in rows] == ["'=1+1.py", names[1], "'@sum.py", "copy.py", "'-x.py"]
    assert rows[1] == {"file": names[1], **marks(), "passed": "true", "failure": "", "remarks": ""}
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(names)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_no_spreadsheet_finds_a_formula(othorro, tmp_path, separator):
    name = "a;=1+1;@b.py"
    (tmp_path / name).write_text("raise Exception('x;=2+2\\n=3+3\\t-4; +5;\"=6')")
    table = othorro.run("grade", name, "--csv", cwd=tmp_path, status=1).stdout
    for quoting in csv.QUOTE_MINIMAL, csv.QUOTE_NONE:
        cells = [cell for row in csv.reader(io.StringIO(table), delimiter=separator, quoting=quoting) for cell in row]
        assert "3+3" in "".join(cells) and not any(cell.lstrip(' "').startswith(tuple("=+-@")) for cell in cells)


def test_the_table_and_the_reports(othorro, hand_in, tmp_path):
    hand_in("ann/tp.py", ("return len(p) - 1", "return 0"))
    hand_in("bob/tp.py", until="def minmax")
    lines = othorro.run("grade", "ann/tp.py", "bob/tp.py", *SHORT, "--reports", "out", cwd=tmp_path, status=1).stdout
    assert [line.split() for line in lines.splitlines()[:3]] == [
        ["file", *map(str, QUESTIONS), "passed"], "ann/tp.py ok ok ok X ok X ~ ok ~ ~ ~ ok ~ ~ no".split(),
        ["bob/tp.py", *["ok"] * 12, "-", "-", "no"]]
    report = (tmp_path / "out/ann-tp.py.txt").read_text()
    assert "Question 5, coups. Wrong list" in report and "no rings" in report and "Question 8" not in report
    assert "missing" in (tmp_path / "out/bob-tp.py.txt").read_text()

    with othorro.terminal("grade", "ann/tp.py", *SHORT, "--reports", "out", cwd=tmp_path) as terminal:
        assert "\x1b[31m" in terminal.read()
    assert (tmp_path / "out/tp.py.txt").read_text() == report
