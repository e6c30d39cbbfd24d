"""grade: which function gets the blame, and what becomes of a class with every kind of file in it."""
import csv
import io
import signal
import time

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
        {"file": str(file), "passed": True, "questions": marks(), "failure": None} for file in files]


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
    ("a.ml", [("Array.map Array.copy p", "Array.copy p")], marks([6], [7, 11, 12, 14, 15])),
    ("a.ml", [("Blanc -> Noir | ", "Blanc -> Blanc | ")], marks([3], [8, 9, 10, 11, 12, 14, 15])),
    ("a.ml", [("p.(wrap p x).(wrap p y) <- c", "p.(x).(y) <- c")], marks([4], [7, 11, 12, 14, 15])),
    ("a.ml", [("(-1, -1); ", "")], marks([5, 7], USE_MOVES)),
    ("a.ml", [("let gagnant p =", "let gagnant p _ =")], marks([13])),
    ("a.ml", [("if materiel Noir p >= 0 then Noir else Blanc", 'failwith "TODO"')], marks(missing=[13]))])
def test_only_a_fault_of_its_own_makes_a_function_wrong(othorro, hand_in, name, edits, expected):
    result = othorro.json("grade", hand_in(name, *edits), *SHORT, status=1)
    assert (result["questions"], result["passed"], result["failure"]) == (expected, False, None)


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
    assert rows[1] == {"file": names[1], **marks(), "passed": "true", "failure": ""}
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(names)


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


def test_ctrl_c_leaves_nothing_behind(othorro, hand_in, tmp_path):
    started = tmp_path / "started"
    file = hand_in("a.py", ("import math", f"open({str(started)!r}, 'w')\nwhile True: pass"))
    (tmp_path / "tmp").mkdir()
    with othorro.start("grade", file, file, file, "--timeout", 100, env={"TMPDIR": tmp_path / "tmp"}) as process:
        while not started.exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert list((tmp_path / "tmp").iterdir()) == []
