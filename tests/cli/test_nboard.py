"""othorro nboard, other engines as nboard:DEPTH:COMMAND players, and search --selective."""
import shlex
import signal

import pytest


def player(othorro, depth):
    return f"nboard:{depth}:" + shlex.join(othorro.command("nboard"))


def scripted(answer):
    """An engine that runs that command for `go`."""
    script = f'while read -r what n; do case $what in ping) echo "pong $n";; go) {answer};; esac; done'
    return "nboard:3:" + script


def read_until(engine, start):
    return next(line for line in engine.stdout if line.startswith(start))


def test_a_script_gets_its_full_depth(othorro):
    lines = othorro.run("nboard", stdin="x" * 2_000_000 + "\r\nnboard 2\r\nset depth 9\r\ngo").stdout.splitlines()
    assert "1 MiB" in lines[0] and lines[-3].endswith(" 0 9") and lines[-1].startswith("=== ")


@pytest.mark.parametrize("ending, status", [("quit", 0), ("ctrl-c", 130)])
def test_ping_stops_a_search_and_so_does_the_end(othorro, ending, status):
    with othorro.start("nboard") as engine:
        print("nboard 2\nset depth 60\nhint 1", file=engine.stdin, flush=True)
        read_until(engine, "search")
        print("ping 5\nhint 1", file=engine.stdin, flush=True)
        assert read_until(engine, "pong") == "pong 5\n"
        read_until(engine, "search")
        if ending == "quit":
            print("quit", file=engine.stdin, flush=True)
        else:
            engine.send_signal(signal.SIGINT)
        assert engine.wait() == status


def test_time_limits_a_move(othorro):
    assert "\n=== " in othorro.run("nboard", "--time", 0.01, stdin="set depth 60\ngo\n").stdout


def test_the_player_wins_a_match_and_a_deeper_one_is_told_its_depth(othorro, tmp_path):
    log = tmp_path / "log"
    logged = f"nboard:4:tee {shlex.quote(str(log))} | " + shlex.join(othorro.command("nboard"))
    result = othorro.json("match", "--flat", "--first", logged, "--second", "greedy", "--games", 4, "--threads", 1)
    assert result["first_wins"] == 4
    sent = log.read_text().splitlines()
    assert sent[:2] == ["nboard 2", "set depth 4"] and sent[2].startswith("set game (;") and sent[-1] == "quit"


def test_the_player_starts_from_any_classic_position_and_is_told_of_passes(othorro):
    start = "OX-" + "-" * 53 + "OX------ X"
    game = othorro.json("combat", "--flat", "--position", start, "--black", "greedy", "--white", player(othorro, 2))
    assert game["moves"][:3:2] == ["pass", "pass"] and sorted(game["moves"][1::2]) == ["c1", "c8"]


@pytest.mark.parametrize("answer", ["echo '=== d3 -1.00 0.0'", "echo 'status busy'; echo; printf '=== D3//0.1\\r\\n'"])
def test_the_player_takes_each_engines_way_to_answer(othorro, answer):
    done = othorro.run("combat", "--flat", "--black", scripted(answer), status=2)
    assert "taken" in done.stderr  # Its first d3 was played.


@pytest.mark.parametrize("answer, complaint", [
    ("echo '=== A1'", 'played the illegal move "A1"'),
    ("echo '=== PA'", "there is a move to play"),
    ("echo '==='", "no such square"),
    ("exit 3", "exited with status 3"),
    (":", 'after "go"'),
    ("yes status", 'after "go"'),
])
def test_a_faulty_engine_is_named(othorro, answer, complaint):
    done = othorro.run("combat", "--flat", "--black", scripted(answer), "--gtp-timeout", 1, status=2)
    assert complaint in done.stderr and "nboard:3:" in done.stderr


@pytest.mark.parametrize("name", ["nboard:", "nboard:6", "nboard:6: ", "nboard:0:x", "nboard:61:x", "nboard:./ntest"])
def test_a_bad_name_is_refused(othorro, name):
    assert "nboard:DEPTH:COMMAND" in othorro.refusal("combat", "--flat", "--black", name)


def test_the_torus_is_refused(othorro):
    assert "flat 8x8" in othorro.refusal("match", "--first", player(othorro, 2), "--second", "greedy")


def test_a_saved_game_neither_keeps_nor_runs_a_command(othorro, tmp_path):
    saved, mark = tmp_path / "game.txt", tmp_path / "ran"
    othorro.run("play", "--flat", "--opponent", player(othorro, 1), stdin=f"save {saved}\n")
    assert "nboard" not in saved.read_text()
    othorro.run("play", "--flat", "--opponent", "greedy", stdin=f"save {saved}\n")
    assert "greedy" in saved.read_text()
    saved.write_text(saved.read_text().replace("greedy", "nboard:1:>ran"))
    othorro.run("play", "--resume", saved, stdin="d3\n", status=None, cwd=tmp_path)
    assert not mark.exists()


def test_a_selective_search_says_that_it_is_not_exact(othorro):
    result = othorro.json("search", 8, "--flat", "--selective", "--moves", "f5d6", "--all-moves")
    assert (result["exact"], result["depth"], result["reaches_end"]) == (False, 8, False)
    assert list(result["moves"]) == ["c3", "c4", "c5", "c6", "c7"]
    assert result["value"] == result["moves"][result["best_move"]] == max(result["moves"].values())
    assert othorro.run("search", "--time", 0.01, "--flat", "--selective").stdout.endswith("(not exact)\n")
    wiped_out = othorro.run("search", 3, "--flat", "--selective", "--moves", "d3c3b3d2e1d6d7e3f4").stdout
    assert wiped_out.startswith("the game is over: value -512")


@pytest.mark.parametrize("flags, cause", [
    (["--size", 4], "tori from 5x5 up"),
    (["--flat", "--size", 6], "flat 8x8"),
    (["--flat", "--backend", "reference"], "reference"),
    (["--flat", "--algorithm", "minmax"], "--algorithm"),
    (["--flat", "--order", "reverse"], "--order"),
    (["--flat", "--eval", "material=1"], "--eval"),
    (["--flat", "--threads", 2], "one thread"),
])
def test_a_selective_search_refuses_what_it_cannot_do(othorro, flags, cause):
    assert cause in othorro.refusal("search", 4, "--selective", *flags)
