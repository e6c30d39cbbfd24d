"""othorro play."""
import signal


def play(othorro, typed, *arguments, **options):
    """What is printed, and the moves that the last line gives."""
    text = othorro.run("play", "--opponent", "greedy", *arguments, stdin=typed, **options).stdout
    return text, text.splitlines()[-1].removeprefix("Moves: ")


def test_a_whole_game(othorro):
    text, moves = play(othorro, "c1\nD2\nc3\nhint\n", "--size", 4)
    assert moves == "c1 d1 d2 c2"
    assert "Legal moves: c1 d2 a3 b4" in text and "White plays d1." in text
    assert "Black (#) 0, White (O) 8; last move c2\nThe game is over: White wins." in text


def test_the_opponent_opens_against_white(othorro):
    assert play(othorro, "quit\nc2\n", "--colour", "white")[1] == "c1"


def test_mistakes_are_explained_and_asked_again(othorro):
    mistakes = ["a1", "e5", "z9", "pass", "hello", "undo", "save", "load no-such-file", "x" * 2_000_000, "\x1b[2J\0"]
    text, moves = play(othorro, "\n".join(mistakes) + "\n\n(0,10)")
    answers = [answer.strip() for answer in text.split("Black> ")[1:]]
    causes = ["a1", "e5", "off the board", "pass", "type help", "no move to undo", "Name a file", "no-such-file",
              "1 MiB", "type help"]
    for answer, cause in zip(answers, causes):
        assert cause in answer and "\n" not in answer and answer.isprintable()
    assert moves == "c1 c8"


def test_passes_are_announced_and_undone(othorro):
    opening = "a3 d1 a4 d3 c1 b3 c3"
    text, moves = play(othorro, "d4\n", "--size", 4, "--colour", "white", "--moves", opening)
    assert "Black must pass." in text and moves == opening + " d4 pass"
    assert play(othorro, "d4\nundo\n", "--size", 4, "--colour", "white", "--moves", opening)[1] == opening
    assert "Black must pass.\nWhite plays" in play(othorro, "", "--size", 4, "--moves", opening + " d4")[0]


def test_undo_takes_back_the_reply_too(othorro):
    assert play(othorro, "c1\nb8\nundo\n")[1] == "c1 c8"


def test_a_hint_is_legal_and_is_not_played(othorro):
    text, moves = play(othorro, "hint\n", "--size", 4)
    assert text.split("Hint: ")[1].split()[0] in othorro.json("show", "--size", 4)["moves"] and moves == "none"


def test_a_saved_game_keeps_its_board_and_colour(othorro, tmp_path):
    saved = tmp_path / "my game.txt"
    before, moves = play(othorro, f"b2\nsave {saved}\n", "--flat", "--size", 6, "--colour", "white")
    assert len(moves.split()) == 3
    board = before[before.rindex("  a b c"):].split("White> ")[0]
    for after, resumed in [play(othorro, "", "--resume", saved), play(othorro, f"load {saved}\n")]:
        assert resumed == moves and "6x6 flat board" in after and board in after
    assert othorro.json("show", "--flat", "--size", 6, "--moves", saved.read_text())["side"] == "O"


def test_saving_replaces_only_a_saved_game(othorro, tmp_path):
    notes, saved = tmp_path / "notes", tmp_path / "game"
    notes.write_text("precious")
    text, moves = play(othorro, f"save {notes}\nsave {saved}\nc1\nsave {saved}\n")
    assert "choose another name" in text and notes.read_text() == "precious"
    assert moves.startswith("c1 ") and saved.read_text().splitlines()[-1] == moves


def test_a_bare_move_list_resumes_and_a_bad_one_is_refused(othorro, tmp_path):
    saved = tmp_path / "game"
    saved.write_text("c1c8")
    assert play(othorro, "", "--resume", saved)[1] == "c1 c8"
    saved.write_text("c1 a1")
    assert "move 2" in othorro.refusal("play", "--resume", saved)
    assert play(othorro, f"c1\nload {saved}\n")[1] == "c1 c8"


def test_the_moves_survive_ctrl_c_and_a_failed_opponent(othorro):
    with othorro.start("play", "--opponent", "minmax:40", "--moves", "c1") as game:
        game.stdout.readline()
        game.send_signal(signal.SIGINT)
        assert game.stdout.read().endswith("Moves: c1\n") and game.wait() == 130
    done = othorro.run("play", "--opponent", "gtp:exit 1", stdin="c1\n", status=2)
    assert done.stdout.endswith("Moves: c1\n") and "gtp:exit 1" in done.stderr
