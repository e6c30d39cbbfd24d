import copy
import importlib.metadata
import io
import pickle

import numpy as np
import pytest

import othorro
from conftest import DATA, after, flags_of, known_answers, program_json, refused, run_program
from othorro import Position

WALLED = Position.parse("XO-OX-+-- O")
SOME = [Position(), Position(2), Position(6, flat=True), after(30), after(200, 5), after(40, 17), after(9, 64), WALLED]


def test_the_version_is_the_programs():
    assert othorro.__version__ == importlib.metadata.version("othorro") == run_program("--version").split()[1]


def test_numpy_is_the_only_dependency():
    assert [need[:5] for need in importlib.metadata.requires("othorro") if "extra" not in need] == ["numpy"]


def test_it_has_every_instruction_set_that_the_program_has():
    assert othorro.isas() == program_json("verify", "--size", 2, "--positions", 1)["isas"]


def test_known_moves():
    for position, answers in known_answers("moves.txt"):
        assert [f"{move}={position.play(move).board}" for move in position.moves() if move != "pass"] == answers


@pytest.mark.parametrize("position", SOME, ids=range(len(SOME)))
def test_it_is_what_show_says(position, tmp_path):
    shown = program_json("show", *flags_of(position), "--svg", tmp_path / "board.svg")
    assert (position.size, position.board, position.side) == (shown["size"], shown["board"], shown["side"])
    assert position.moves() == (["pass"] if shown["status"] == "pass" else shown["moves"])
    assert position.is_over == (shown["status"] == "over")
    assert othorro.evaluate(position.side, position, position.side) == shown["evaluation"]
    assert f"{position}\n" == run_program("show", *flags_of(position))
    assert position._repr_svg_() == (tmp_path / "board.svg").read_text()


@pytest.mark.parametrize("position", SOME, ids=range(len(SOME)))
def test_every_form_reads_back(position):
    forms = [
        Position.parse(str(position)),
        eval(repr(position)),
        pickle.loads(pickle.dumps(position)),
        copy.deepcopy(position),
        Position.from_array(position.array, position.side, position.flat),
    ]
    assert {*forms} == {position}


def test_it_is_a_value():
    position = Position()
    position.array[0, 0] = -1
    position.play("c1")
    assert position == Position() != Position().with_side("white")
    assert Position.from_board(position.board, flat=True) != position != position.board
    with pytest.raises(AttributeError):
        position.side = "O"


def test_the_array():
    assert WALLED.array.tolist() == [[1, -1, 0], [-1, 1, 0], [2, 0, 0]] and WALLED.array.dtype == np.int8


def test_every_form_of_a_move():
    forms = ["c1", "C1", (0, 2), [0, 2], (8, -6), np.array([0, 2]), (np.uint8(0), np.int64(2)), 2, np.int32(2)]
    forms += [np.array(2), np.array("c1"), (np.array(0), np.array(2, np.uint8))]
    assert {Position().play(move) for move in forms} == {Position.parse("c1")}
    assert {Position().action(move) for move in forms} == {2}
    assert Position().flips("c1") == ["b1"]


def test_passes_and_the_end():
    stuck = Position.parse("XO-------------- O", flat=True)
    assert (stuck.moves(), stuck.score, stuck.winner, stuck.action("pass")) == (["pass"], None, None, 16)
    end = stuck.play("pass").play("c1")
    assert end == stuck.play(16).play(2)
    assert (end.moves(), end.is_over, end.side, end.score, end.winner) == ([], True, "O", 16, "X")
    assert (Position(2).winner, Position(2, flat=True).winner) == ("X", "draw")


@pytest.mark.parametrize(
    "move, cause",
    [
        ("e5", "flips no disc"),
        ("a1", "taken"),
        ("pass", "there is a move"),
        ("z9", "z9"),
        ("", "expected"),
        (65, "out of range"),
        ("\udcff", "expected"),
    ],
)
def test_an_illegal_move_says_why(move, cause):
    with refused(cause):
        Position().play(move)


@pytest.mark.parametrize("dtype", ["i1", "i2", ">i4", "i8", "u1", "u8"])
def test_arrays_of_any_integer_type_and_layout(dtype):
    position = Position.parse("X+-X----X O") if dtype[0] == "u" else after(20)
    cells = position.array.astype(dtype)
    for array in cells, np.asfortranarray(cells), cells[::-1].copy()[::-1], cells.repeat(2, 1)[:, ::2], cells.tolist():
        assert Position.from_array(array, position.side, two="wall") == position


@pytest.mark.parametrize(
    "array, cause",
    [
        (np.zeros((4, 4)), "float64"),
        (np.zeros((4, 4), bool), "bool"),
        (np.zeros((4, 5), int), r"\(4, 5\)"),
        (np.zeros(16, int), r"\(16,\)"),
        (np.zeros((65, 65), int), "2 to 64"),
        ([[0, 1], [1]], "array of integers"),
        ([[1, 2], [0, 0]], "a wall or White"),
        (np.array([[0, 257], [0, 0]]), "row 0, column 1 holds 257"),
        (np.array([[0, 0], [255, 0]], np.uint8), "holds 255"),
    ],
)
def test_a_bad_array_names_the_cause(array, cause):
    with refused(cause):
        Position.from_array(array)


def test_what_a_two_means():
    assert Position.from_array([[1, 2], [0, 0]], two="white").board == "XO--"
    assert Position.from_array([[1, 2], [0, 0]], two="wall").board == "X+--"
    assert Position.from_array([[1, 2], [-1, 0]]).board == "X+O-"
    with refused("both 2 and -1"):
        Position.from_array([[1, 2], [-1, 0]], two="white")
    with refused("'wall' or 'white'"):
        Position.from_array([[1, 0], [0, 0]], two="black")


def test_the_text_says_which_board_it_is_for_unless_flat_does():
    flat = Position(flat=True)
    assert Position.parse(repr(flat)) == flat
    assert [game.start.flat for game in othorro.read_games(io.BytesIO(f"{flat}\n{WALLED}".encode()))] == [True, False]
    with pytest.warns(UserWarning, match="the text is for the flat board"):
        assert Position.parse(str(flat), flat=False) == Position.from_board(flat.board)


class Named(Position):
    __slots__ = ("name", "__dict__")


def test_a_subclass_gives_itself():
    start = Named(4)
    made = [start, Named.parse("c1"), Named.from_board(start.board), Named.from_array(start.array), start.play("c1"),
            start.with_side("O"), start.with_side("white"), eval(repr(start)), *othorro.Game(start, ["c1"]).positions]
    assert {type(position) for position in made} == {Named}
    start.name, start.score_so_far = "start", 3
    for again in copy.copy(start), pickle.loads(pickle.dumps(start)), pickle.loads(pickle.dumps(start, 0)):
        assert (type(again), again, again.name, again.score_so_far) == (Named, start, "start", 3)


def test_a_pickle_of_version_0_2_loads():
    stored = (b"\x80\x04\x8c\x10othorro.position\x8c\x13Position.from_board\x93"
              b"\x8c\x04XOOX\x8c\x01O\x88\x87R.")
    assert pickle.loads(stored) == Position.from_board("XOOX", "O", flat=True)


def test_bad_text_names_the_cause():
    assert issubclass(othorro.Error, ValueError)
    for text, cause in ("", "holds none"), ("XO-OX---- X\nXO-OX---- O", "a second"), ("XO-OX--- X", "line 1"):
        with refused(cause):
            Position.parse(text)
    with refused("3x3, but size is 4"):
        Position.parse("XO-OX---- X", size=4)
    with refused("even size"):
        Position(5, flat=True)


def test_what_the_text_leaves_unsaid():
    assert Position.parse("XO-OX----", side="white").side == "O"
    assert Position.parse("c1", size=6) == Position(6).play("c1")
    assert Position.parse("f5d6", flat=True) == Position(flat=True).play("f5").play("d6")


SAMPLES = [line.split("\t") for line in (DATA / "inputs/expected.tsv").read_text().splitlines() if line[0] != "%"]


@pytest.mark.parametrize(
    "name, verdict, expected", [(name, verdict, rest) for name, flag, verdict, *rest in SAMPLES if flag == "--file"]
)
def test_files_are_read_as_the_program_reads_them(name, verdict, expected):
    games = othorro.read_games(DATA / "inputs" / name, flat=True)
    if verdict == "refused":
        with refused(name) as refusal:
            list(games)
        assert expected[0] in str(refusal.value)
    else:
        found = [f"{game.positions[-1].board} {game.positions[-1].side}" for game in games]
        assert [text[: len(wanted)] for text, wanted in zip(found, expected, strict=True)] == expected
