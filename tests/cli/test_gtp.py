"""othorro gtp, and other engines as gtp:COMMAND players."""
import json
import os
import pathlib
import shlex
import signal
import subprocess
import sys
import time

import pytest

RHINO = "/usr/games/gtp-rhino"
needs_rhino = pytest.mark.skipif(not os.path.exists(RHINO), reason="needs Debian's grhino")
BEFORE_A_PASS = "a3 d1 a4 d3 c1 b3 c3 d4"  # On 4x4.
FLAT_BEFORE_A_PASS = "d3 c3 b3 b2 f5 a3 a1 c1"


def server(othorro, *arguments):
    return "gtp:" + shlex.join(othorro.command("gtp", *arguments))


def faulty(othorro, fault, game, pid_file):
    script = pathlib.Path(__file__).with_name("faulty_gtp.py")
    return "gtp:" + shlex.join([sys.executable, str(script), fault, str(game), str(pid_file),
                                *othorro.command("gtp", "--player", "greedy")])


def is_running(pid):
    try:
        return pathlib.Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0] != "Z"
    except OSError:
        return False


def eventually(holds):
    for _ in range(3000):
        if holds():
            return True
        time.sleep(0.01)
    return False


def all_have_ended(pid_file):
    pids = pid_file.read_text().split()
    assert pids
    return eventually(lambda: not any(map(is_running, pids)))


def test_server_answers_each_line_before_the_next(othorro):
    with othorro.start("gtp", "--player", "greedy") as engine:
        for command, reply in [("1 play b c1", "=1 \n"), ("genmove w", "= c8\n"), ("quit", "= \n")]:
            print(command, file=engine.stdin, flush=True)
            assert [engine.stdout.readline(), engine.stdout.readline()] == [reply, "\n"]
        assert engine.wait() == 0


def test_server_survives_a_long_line_and_ends_with_its_input(othorro):
    replies = othorro.run("gtp", stdin="x" * 2_000_000 + "\r\nname").stdout.split("\n\n")
    assert replies[0].startswith("? ") and replies[1:] == ["= Othorro", ""]


def test_server_has_the_version_of_the_program(othorro):
    assert othorro.run("gtp", stdin="version\n").stdout.split() == ["=", othorro.run("--version").stdout.split()[1]]


def test_clock_cuts_the_time_of_best(othorro):
    replies = othorro.run("gtp", "--player", "best:10000", stdin="time_settings 1 0 0\ngenmove b\n").stdout
    assert replies.split()[-1] in othorro.json("show")["moves"]


@pytest.mark.parametrize("game", [("--size", 4, "--moves", BEFORE_A_PASS), ("--size", 11), ("--flat", "--size", 6),
                                  ("--position", "XO+-OX-----+---- O")])
def test_own_server_plays_as_its_player_does(othorro, game):
    remote = server(othorro, "--player", "ordered:1", *(["--flat"] if "--flat" in game else []))
    direct = othorro.json("combat", *game, "--black", "ordered:1", "--white", "ordered:1")
    assert othorro.json("combat", *game, "--black", remote, "--white", remote) == direct


def test_own_server_in_a_match(othorro):
    match = ("match", "--size", 4, "--games", 40, "--threads", 2, "--second", "random:3", "--first")
    served, direct = ({**othorro.json(*match, player), "first": None, "first_seconds": None, "second_seconds": None}
                      for player in (server(othorro, "--player", "greedy"), "greedy"))
    assert served == direct


@pytest.mark.parametrize("fault, cause", [
    ("crash", 'after "genmove black" it'), ("hang", "gave no answer within 2 s"), ("flood", "within 2 s"),
    ("illegal", 'illegal move "a1"'), ("off-board", 'illegal move "z99"'), ("pass", 'illegal move "pass"'),
    ("resign", "resigned"), ("refuse", 'refused "genmove black", saying "no"'), ("nonsense", "not GTP")])
def test_faulty_engine_ends_the_match_and_loses_no_game(othorro, tmp_path, fault, cause):
    player = faulty(othorro, fault, 3, tmp_path / "pids")
    done = othorro.run("match", "--first", player, "--second", "greedy", "--size", 6, "--games", 10, "--threads", 1,
                       "--gtp-timeout", 2 if fault in ("hang", "flood") else 60, "--games-out", tmp_path / "games",
                       "--json", status=2)
    (message,) = done.stderr.splitlines()
    assert f"game 3: {player} (Black)" in message and cause in message and "\x1b" not in message
    assert "--flat" not in message
    assert ("raise --gtp-timeout" in message) == (fault in ("hang", "flood"))
    result = json.loads(done.stdout)
    assert (result["games"], result["complete"]) == (2, False)
    games = (tmp_path / "games").read_text().splitlines()
    assert [othorro.json("show", "--size", 6, "--moves", game)["status"] for game in games] == ["over"] * 2
    assert all_have_ended(tmp_path / "pids")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_engine_outlives_a_stopped_match(othorro, tmp_path, ending):
    pids, games = tmp_path / "pids", tmp_path / "games"
    with othorro.start("match", "--first", faulty(othorro, "hang", 2, pids), "--second", "greedy", "--size", 6,
                       "--threads", 2, "--gtp-timeout", 1000, "--games-out", games) as match:
        assert eventually(lambda: games.exists() and len(games.read_text().splitlines()) == 2)
        match.send_signal(ending)
        assert match.wait() == (130 if ending == signal.SIGINT else -ending)
    assert all_have_ended(pids)


def test_a_pause_longer_than_the_timeout_ends_no_match(othorro):
    # The engine stops the program, as Ctrl-Z would, when it is first needed.
    pause = "kill -STOP $PPID; sleep 3.2; kill -CONT $PPID; exec "
    engine = server(othorro, "--player", "greedy").replace("gtp:", "gtp:read -r line; printf '=\\n\\n'; " + pause)
    result = othorro.json("match", "--first", engine, "--second", "greedy", "--games", 2, "--threads", 1,
                          "--gtp-timeout", 3)
    assert (result["games"], result["complete"]) == (2, True)


@pytest.mark.parametrize("answer, status", [("c1", 0), ("resign", 2)])
def test_an_engine_has_time_to_save_after_quit(othorro, tmp_path, answer, status):
    saved = tmp_path / "book"
    engine = (f"gtp:while read -r line; do printf '= {answer}\\n\\n'; "
              f"if [ \"$line\" = quit ]; then sleep 0.4; echo whole >{shlex.quote(str(saved))}; fi; done")
    othorro.run("combat", "--position", "XO-++++++ X", "--black", engine, status=status)
    assert saved.read_text() == "whole\n"


@pytest.mark.parametrize("colour", ["--black", "--white"])
def test_an_engine_on_the_other_kind_of_board_points_to_flat(othorro, colour):
    flat, torus = server(othorro, "--player", "greedy", "--flat"), server(othorro, "--player", "greedy")
    assert othorro.refusal("combat", colour, flat).endswith("so --flat may be missing")
    assert othorro.refusal("combat", "--flat", colour, torus).endswith("give --flat to both sides or to neither")


def test_gos_columns_are_a_flag(othorro):
    script = "boardsize 9\nplay b i2\nplay b j2\n"
    assert othorro.run("gtp", stdin=script).stdout.split("\n\n")[1:3] == ["= ", "? illegal move"]
    assert othorro.run("gtp", "--go-columns", stdin=script).stdout.split("\n\n")[1:3] == ["? illegal move", "= "]
    assert "25x25" in othorro.refusal("gtp", "--go-columns", "--size", 26)


def test_missing_engine(othorro):
    message = othorro.refusal("combat", "--white", "gtp:./no-such-engine")
    assert "gtp:./no-such-engine (White)" in message and "not found" in message


@needs_rhino
def test_rhino_plays_a_match(othorro):
    result = othorro.json("match", "--flat", "--first", f"gtp:{RHINO} -m 2 -e 4 -w 4", "--second", "random:1",
                          "--games", 10, "--threads", 2)
    assert result["games"] == 10 and result["mean_margin"] > 0


@needs_rhino
@pytest.mark.parametrize("colour", ["--black", "--white"])
def test_rhino_carries_on_after_a_pass_and_agrees_on_the_winner(othorro, colour):
    game = othorro.json("combat", "--flat", "--moves", FLAT_BEFORE_A_PASS, colour, f"gtp:{RHINO} -m 2 -e 4 -w 4")
    assert game["moves"][0] == "pass"
    moves = FLAT_BEFORE_A_PASS.split() + game["moves"]
    script = "".join(f"play {'bw'[ply % 2]} {move}\n" for ply, move in enumerate(moves) if move != "pass")
    script += "final_score\nquit\n"
    theirs = subprocess.run([RHINO], input=script, capture_output=True, text=True, timeout=60).stdout
    assert othorro.run("gtp", "--flat", stdin=script).stdout.split() == theirs.split()


@needs_rhino
def test_rhino_is_refused_where_it_cannot_play(othorro):
    rhino = ("combat", "--black", f"gtp:{RHINO}")
    assert "unacceptable size" in othorro.refusal(*rhino, "--flat", "--size", 6)
    assert "illegal move" in othorro.refusal(*rhino) and "--flat may be missing" in othorro.refusal(*rhino)
    assert "cannot start from a given position" in othorro.refusal(*rhino, "--flat", "--side", "white")
