"""othorro play."""
import os
import signal

import pytest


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
    mistakes = ["a1", "e5", "z9", "pass", "(1", "undo", "save", "load no-such-file", "x" * 2_000_000, "\x1b[2J\0"]
    text, moves = play(othorro, "\n".join(mistakes) + "\n\n(0,10)")
    answers = [answer.strip() for answer in text.split("Black> ")[1:]]
    causes = ["a1", "e5", "off the board", "pass", "not a move", "no move to undo", "Name a file", "no-such-file",
              "1 MiB", "not a move"]
    for answer, cause in zip(answers, causes):
        assert cause in answer and "\n" not in answer and answer.isprintable()
    assert moves == "c1 c8"


@pytest.mark.parametrize("word", ["hello", "resign", "e", "go back 2", "\x1b[H"])
def test_an_unknown_word_gets_the_list_of_commands(othorro, word):
    unknown, helped = play(othorro, f"{word}\nhelp\n")[0].split("Black> ")[1:3]
    assert "neither a move nor a command" in unknown and unknown.endswith(helped.lstrip("\n")) and "rules" in helped


def test_rules_show_wrapping_and_a_ring(othorro):
    text = play(othorro, "rules\n")[0]
    assert "Wrapping" in text and "2 O # . ?    ->    2 # # . #" in text
    assert "Rings" in text and "2 O ? O O    ->    2 # # # #" in text
    assert "lines stop at the edges" in play(othorro, "rules\n", "--flat")[0]


@pytest.mark.parametrize("flags, last, why", [
    ((), "White (your opponent)", "no safe corner"), (("--size", 7), "Black (you)", "no safe corner"),
    (("--colour", "white", "--moves", "c1"), "White (you)", "no safe corner"),
    (("--flat",), "White (your opponent)", "small advantage")])
def test_the_start_says_who_has_the_last_move(othorro, flags, last, why):
    start = play(othorro, "", *flags)[0].split("  a b c")[0]
    assert f"{last} has the last move" in start and why in start


def test_the_discs_just_flipped_are_named(othorro):
    assert "d1 flipped a1 b1 c1, closing a ring on row 1\n" in play(othorro, "c1\n", "--size", 4)[0]
    assert "c8 flipped b1\n" in play(othorro, "c1\n")[0]


@pytest.mark.parametrize("flags, verdict", [
    (("--size", 3), "you win by 9 discs"), (("--size", 4), "you lose by 10 discs"), ((), "not proved")])
def test_a_hint_has_a_verdict(othorro, flags, verdict):
    assert verdict in play(othorro, "hint\n", *flags)[0].split("Hint: ")[1].splitlines()[0]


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


def test_a_saved_game_keeps_its_opponent_unless_one_is_named(othorro, tmp_path):
    saved = tmp_path / "game"
    othorro.run("play", "--opponent", "random:7", stdin=f"save {saved}\n")
    assert "against random:7" in othorro.run("play", "--resume", saved).stdout
    assert "against greedy" in play(othorro, "", "--resume", saved)[0]
    loaded, moves = play(othorro, f"load {saved}\nc1\n")
    assert "Loaded. You play Black against random:7" in loaded
    assert moves.split() == ["c1", othorro.json("combat", "--moves", "c1", "--white", "random:7")["moves"][0]]

    saved.write_text(saved.read_text().replace("random:7", "nobody"))
    refused, moves = play(othorro, f"c1\nload {saved}\n")
    assert 'Not loaded: player "nobody"' in refused and moves == "c1 c8"


def test_loading_a_file_runs_nothing(othorro, tmp_path):
    saved, witness = tmp_path / "game", tmp_path / "ran"
    othorro.run("play", "--opponent", f"gtp:touch {witness}", stdin=f"save {saved}\n")
    assert "gtp" not in saved.read_text()
    saved.write_text(f"% torus: XO--OX---------- X\n% you: White\n% opponent: gtp:touch {witness}\n")
    assert "against best:1" in othorro.run("play", "--resume", saved).stdout and not witness.exists()


def test_a_tilde_is_the_home_folder(othorro, tmp_path):
    home = {"env": {**os.environ, "HOME": str(tmp_path)}}
    play(othorro, "c1\nsave ~/my *\n", **home)
    assert [path.name for path in tmp_path.iterdir()] == ["my *"]
    assert play(othorro, "load ~/my *\n", **home)[1] == play(othorro, "", "--resume=~/my *", **home)[1] == "c1 c8"


def test_saving_replaces_only_a_saved_game(othorro, tmp_path):
    notes, saved = tmp_path / "notes", tmp_path / "game"
    notes.write_text("precious")
    text, moves = play(othorro, f"save {notes}\nsave {saved}\nc1\nsave {saved}\n")
    assert "choose another name" in text and notes.read_text() == "precious"
    assert moves.startswith("c1 ") and saved.read_text().splitlines()[-1] == moves


def test_a_message_keeps_the_case_of_a_file_name(othorro, tmp_path):
    (tmp_path / "notes").write_text("Buy milk.")
    text, _ = play(othorro, "save notes\nload notes\nload absent\n", cwd=tmp_path)
    assert text.count("notes") >= 2 and "absent" in text and "Notes" not in text and "Absent" not in text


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
