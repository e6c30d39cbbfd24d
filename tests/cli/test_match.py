"""othorro combat and othorro match."""
import math
import os
import pathlib
import pty
import resource
import select
import signal
import statistics

import pytest

MATCH = ("match", "--first", "ordered:1", "--second", "random:5", "--size", 6)
FROM_INPUT = ("match", "--first", "ordered:2", "--second", "greedy", "--openings", "-")
# The start, in a room of 7x7. No move can reach the 51 empty squares outside.
WALLED = "".join("+" if {row, column} & {4, 8} else "XOOX"[2 * row + column] if max(row, column) < 2 else "-"
                 for row in range(12) for column in range(12)) + " X"


def test_combat_plays_the_known_games(othorro, vectors):
    for size, black, white, winner, board, *moves in vectors("combat.txt"):
        game = othorro.json("combat", "--size", size, "--black", f"alpha-beta:{black}", "--white", f"ordered:{white}")
        assert game == {"moves": moves, "board": board, "winner": winner,
                        "black": board.count("X"), "white": board.count("O"),
                        "position": 1, "size": int(size), "topology": "torus", "side": "XO"[len(moves) % 2]}


def test_combat_goes_on_from_the_position_given(othorro):
    opening = "a3 d1 a4 d3 c1 b3 c3 d4"
    game = othorro.json("combat", "--size", 4, "--moves", opening)
    assert game["moves"][0] == "pass"
    assert othorro.json("show", "--size", 4, "--moves", " ".join([opening, *game["moves"]]))["board"] == game["board"]


def test_combat_plays_each_position_of_a_file(othorro):
    games = othorro.json_lines("combat", "--file", "-", stdin="start:4 X\nnonsense X\nstart:2 X\n", status=2)
    assert [game["board"] for game in games] == ["OOOOOOOO--------", "XOOX"]


def test_combat_prints_every_board(othorro):
    moves = ["c1", "d1", "d2", "c2"]
    boards = [othorro.json("show", "--size", 4, "--moves", " ".join(moves[:ply]))["board"] for ply in range(5)]
    assert othorro.json("combat", "--size", 4, "--boards")["boards"] == boards
    text = othorro.run("combat", "--size", 4, "--boards").stdout
    drawn = "".join(line[2:] for line in text.splitlines() if line[:2] in ("1 ", "2 ", "3 ", "4 "))
    assert drawn.translate(str.maketrans("#.", "X-", " ")) == "".join(boards)
    assert "4. White plays c2" in text and text.endswith("Black (#) 0, White (O) 8: White wins\n")


def test_combat_shows_a_terminal_a_move_that_takes_long(othorro):
    screen, terminal = pty.openpty()
    with othorro.start("combat", "--black", "minmax:40", stderr=terminal, env={**os.environ, "TERM": "xterm"}) as game:
        shown = select.select([screen], [], [], 60)[0] and os.read(screen, 1000)
        game.send_signal(signal.SIGINT)
    os.close(screen)
    os.close(terminal)
    assert shown and b"move 1" in shown


def test_a_tie_is_blacks_on_a_torus_and_a_draw_on_a_flat_board(othorro):
    assert othorro.json("combat", "--size", 2)["winner"] == "X"
    assert othorro.json("combat", "--size", 2, "--flat")["winner"] == "draw"


def test_match_figures_follow_from_the_games_written(othorro, tmp_path):
    result = othorro.json(*MATCH, "--games", 20, "--threads", 1, "--games-out", tmp_path / "games")
    ends = [othorro.json("show", "--size", 6, "--moves", line) for line in (tmp_path / "games").open()]
    assert [end["status"] for end in ends] == ["over"] * 20
    black_leads = [end["board"].count("X") - end["board"].count("O") for end in ends]
    pairs = list(zip(black_leads[::2], black_leads[1::2]))
    margins = [(as_black - as_white) / 2 for as_black, as_white in pairs]
    wins = sum((as_black >= 0) + (as_white < 0) for as_black, as_white in pairs)

    assert [result[key] for key in ("games", "first_wins", "second_wins", "draws")] == [20, wins, 20 - wins, 0]
    assert result["black_wins"] == sum(lead >= 0 for lead in black_leads) == 20 - result["white_wins"]
    assert result["mean_margin"] == pytest.approx(statistics.mean(margins))
    assert result["margin_error"] == pytest.approx(2.262157 * statistics.stdev(margins) / math.sqrt(10))
    assert result["elo"] == pytest.approx(400 * math.log10(wins / (20 - wins)))


def test_match_depends_on_the_seed_and_not_on_the_threads(othorro):
    one, many, other = ({**othorro.json(*MATCH, "--games", 30, "--seed", seed, "--threads", threads),
                         "first_seconds": None, "second_seconds": None}
                        for seed, threads in [(3, 1), (3, 7), (4, 1)])
    assert one == many != other


def test_a_sweep_has_no_elo(othorro):
    sweep = ("match", "--flat", "--first", "ordered:3", "--second", "random:1", "--games", 4, "--seed", 2)
    result = othorro.json(*sweep)
    assert (result["first_wins"], result["elo"], result["elo_error"]) == (4, None, None)
    assert "unbounded" in othorro.run(*sweep).stdout


def test_match_says_when_openings_are_too_few(othorro):
    done = othorro.run(*MATCH, "--flat", "--opening-plies", 2, "--games", 100)
    assert "too few distinct openings" in done.stderr and "6 games, not 100" in done.stderr
    assert "6 games on the 6x6 flat board" in done.stdout


@pytest.mark.parametrize("arguments, cause", [
    (("--second", "greedy", "--games", 7), "even"),
    (("--second", "greedy", "--size", 3), "too few distinct openings"),
    (("--second", "minmax"), "minmax:P"),
    (("--second", "ordered:2", "--backend", "reference"), "no ordered search"),
    (("--second", "ordered:2:mobility=x"), "weight of mobility"),
    (("--second", "greedy", "--openings", "no-such-file"), "no-such-file"),
    (("--second", "greedy", "--openings", "-", "--moves", "c1"), "--openings gives the starts"),
    (("--second", "greedy", "--position", WALLED, "--opening-plies", 46), "too few distinct openings"),
    ((), "--second")])
def test_a_refused_match_keeps_the_old_games(othorro, tmp_path, arguments, cause):
    games = tmp_path / "games"
    games.write_text("c1\n")
    assert cause in othorro.refusal("match", "--first", "greedy", "--games-out", games, *arguments)
    assert games.read_text() == "c1\n"


def test_games_that_cannot_be_written_are_an_error(othorro, tmp_path):
    assert "cannot write" in othorro.refusal(*MATCH, "--games-out", tmp_path / "missing" / "games")
    assert "No space left" in othorro.run(*MATCH, "--games-out", "/dev/full", status=2).stderr


def test_a_full_disk_leaves_whole_games_only(othorro, tmp_path):
    games = tmp_path / "games"
    done = othorro.run(*MATCH, "--games-out", games, status=2,
                       preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
    assert "cannot write" in done.stderr and games.read_text().endswith(" wins\n")
    assert {end["status"] for end in othorro.json_lines("show", "--size", 6, "--file", games)} == {"over"}


def test_the_first_game_does_not_wait_for_the_last_opening(othorro):
    # Half a million openings of this length would take hours.
    long_match = ("--size", 32, "--opening-plies", 200, "--games", 1_000_000, "--games-out", "/dev/stdout")
    with othorro.start("match", "--first", "random:1", "--second", "random:2", "--threads", 1, *long_match) as match:
        assert "% game 1:" in match.stdout.readline()
        match.send_signal(signal.SIGINT)
        assert "of 1000000 games" in match.stdout.read() and match.wait() == 130


def test_match_points_to_the_margin_where_one_colour_wins(othorro):
    players = ("match", "--first", "ordered:2", "--second", "ordered:1", "--games", 20)
    assert "Black won 20 of the 20 games" in othorro.run(*players, "--size", 7).stdout
    assert "by the mean margin" in othorro.run(*players).stdout
    assert "by the mean margin" not in othorro.run(*players, "--flat").stdout


def openings_played(othorro, tmp_path, text, *flags):
    """The lines of --games-out, and the notes."""
    (tmp_path / "openings").write_text(text)
    done = othorro.run("match", "--first", "greedy", "--second", "random:1", "--threads", 1,
                       "--openings", tmp_path / "openings", "--games-out", tmp_path / "games", *flags)
    return (tmp_path / "games").read_text().splitlines(), done.stderr


def test_each_opening_of_a_file_is_played_twice(othorro, tmp_path):
    text = "f5d6c3\n% a comment\nF5 F6 E6 F4\n"
    games, notes = openings_played(othorro, tmp_path, text, "--flat")
    assert [game[:8] for game in games] == ["f5 d6 c3"] * 2 + ["f5 f6 e6"] * 2 and notes == ""
    assert openings_played(othorro, tmp_path, text, "--flat", "--games", 2) == (games[:2], "")
    assert "4 games, not 10" in openings_played(othorro, tmp_path, text, "--flat", "--games", 10)[1]
    assert len(openings_played(othorro, tmp_path, text, "--flat", "--opening-plies", 1)[0]) == 2


def match_from(othorro, openings, *flags):
    return othorro.json(*FROM_INPUT, *flags, stdin=openings)


@pytest.mark.parametrize("openings, flags", [
    ((pathlib.Path(__file__).parents[1] / "data/inputs/openings-repeated.txt").read_text(), ["--flat"]),
    ("d3c3c4\nc4c3d3\n", ["--flat"]),
    ("f5d6\ne6f4\nd3c5\nc4e3\n", ["--flat"]),
    ("XO--OX---------- X\n----------XO--OX X\n", []),
    ("XXO-OX---------- X\nOOX-XO---------- O\n", [])], ids=["copies", "order", "turned", "shifted", "colours"])
def test_repeats_of_one_opening_give_no_interval(othorro, openings, flags):
    result = match_from(othorro, openings, *flags)
    assert (result["games"], result["independent_pairs"]) == (2 * len(openings.splitlines()), 1)
    assert result["margin_interval"] == result["elo_interval"] == [None, None]


def test_repeats_change_no_estimate(othorro):
    distinct = "f5d6c3\nf5f6e6\nf5f4e3\nf5d6c5\n"
    once, again = (match_from(othorro, text, "--flat") for text in (distinct, distinct * 3 + "f5f6e6\n" * 5))
    assert (once["independent_pairs"], again["games"]) == (4, 34)
    for key in "independent_pairs", "mean_margin", "margin_interval", "elo", "elo_interval":
        assert once[key] == again[key]


def test_openings_along_one_game_count_once(othorro):
    game = othorro.json("combat", "--flat", "--black", "ordered:2", "--white", "greedy")["moves"]
    openings = "".join(" ".join(game[:plies]) + "\n" for plies in (9, 3, 12, 6))
    assert match_from(othorro, openings, "--flat")["independent_pairs"] == 1
    done = othorro.run(*FROM_INPUT, "--flat", stdin=openings)
    assert "the 4 pairs of games count as 1" in done.stderr and "no interval" in done.stdout


def test_whole_games_are_cut_to_openings(othorro, tmp_path):
    whole = tmp_path / "whole"
    othorro.run(*MATCH, "--games", 6, "--threads", 1, "--games-out", whole)
    lines = whole.read_text().splitlines()
    assert "--opening-plies" in othorro.refusal(*MATCH, "--openings", whole)
    assert "overwrite" in othorro.refusal(*MATCH, "--openings", whole, "--opening-plies", 6, "--games-out", whole)
    games, _ = openings_played(othorro, tmp_path, whole.read_text(), "--size", 6, "--opening-plies", 6)
    assert [game.split()[:6] for game in games] == [line.split()[:6] for line in lines]
    assert "left out 6 finished games" in openings_played(othorro, tmp_path, whole.read_text() + "c1", "--size", 6)[1]


def test_games_from_positions_are_written_with_their_starts(othorro, tmp_path):
    openings_played(othorro, tmp_path, "XO+-OX-----+---- O\nstart:5 X\n")
    ends = othorro.json_lines("show", "--file", tmp_path / "games")
    assert [(end["size"], end["status"]) for end in ends] == [(4, "over")] * 2 + [(5, "over")] * 2


def test_games_from_one_position_are_written_with_that_start(othorro, tmp_path):
    othorro.run(*MATCH[:-2], "--position", "XO+-OX---------- X", "--opening-plies", 2, "--games", 2,
                "--games-out", tmp_path / "games")
    ends = othorro.json_lines("show", "--file", tmp_path / "games")
    assert [(end["board"][2], end["status"]) for end in ends] == [("+", "over")] * 2
