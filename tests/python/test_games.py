import gzip
import io
import itertools

import pytest

import othorro
from conftest import DATA, after, program_json, refused, run_program
from othorro import Position, Searcher


def first_move(position):
    return position.moves()[0]


def without_names_and_times(pair):
    return {key: value for key, value in pair.items() if key not in ("first", "second") and "seconds" not in key}


def test_a_game_has_its_passes_and_positions():
    (game,) = othorro.read_games(io.BytesIO(b"XO-------------- O c1\n"), flat=True)
    assert (game.start.side, game.moves, game.place) == ("O", ["pass", "c1"], "line 1")
    assert [position.count("X") for position in game.positions] == [1, 1, 3]


def test_a_game_names_its_players():
    (game,) = othorro.read_games(io.BytesIO('[Black "Zoé"]\n\n1. f5\n'.encode()))
    assert (game.black, game.white) == ("Zoé", None)


def test_paths_and_open_files(tmp_path):
    pgn = DATA / "inputs/pgn.pgn"
    (tmp_path / "games.gz").write_bytes(gzip.compress(pgn.read_bytes() * 200))
    assert list(othorro.read_games(gzip.open(tmp_path / "games.gz"))) == list(othorro.read_games(str(pgn))) * 200
    with pytest.raises(FileNotFoundError):
        next(othorro.read_games(tmp_path / "missing"))
    with refused("must be a bytes, not str", TypeError):
        next(othorro.read_games(io.StringIO("c1")))


def test_a_bad_entry_need_not_lose_the_rest():
    text, errors = b"c1\nc1 e5\nd2\nb3\n".replace(b"d2", b"c1 c2").replace(b"b3", b"h2"), []
    assert [game.place for game in othorro.read_games(io.BytesIO(text), on_error=errors.append)] == [
        "line 1",
        "line 3",
        "line 4",
    ]
    assert len(errors) == 1 and "line 2" in str(errors[0])
    with refused("line 2"):
        list(othorro.read_games(io.BytesIO(text)))


def test_a_match_is_the_programs(tmp_path):
    flags = ["--first", "alpha-beta:2", "--second", "random:5", "--size", 6, "--games", 20, "--seed", 7, "--threads", 1]
    expected = program_json("match", *flags, "--games-out", tmp_path / "games")
    for first in "alpha-beta:2", Searcher(2), Searcher(2, othorro.evaluate), Searcher(2, "mobility=1,material=1"):
        match = othorro.match(first, "random:5", size=6, games=20, seed=7)
        assert list(match.statistics) == list(expected) and match.statistics["first_seconds"] > 0
        assert without_names_and_times(match.statistics) == without_names_and_times(expected)
        assert match.games == list(othorro.read_games(tmp_path / "games", size=6))


def test_openings_from_a_file_are_the_programs(tmp_path):
    path = tmp_path / "games"
    run_program("match", "--first", "random:1", "--second", "random:2", "--flat", "--games", 40, "--games-out", path)
    expected = program_json(
        "match", "--first", "greedy", "--second", "ordered:1", "--flat", "--openings", path, "--opening-plies", 2
    )
    match = othorro.match("greedy", "ordered:1", openings=othorro.read_games(path, flat=True), opening_plies=2)
    assert without_names_and_times(match.statistics) == without_names_and_times(expected)
    assert expected["independent_pairs"] < expected["games"] / 2
    with refused("finished game"):
        othorro.match("greedy", "greedy", openings=othorro.read_games(path, flat=True))


def test_a_finished_opening_is_left_out_as_by_the_program():
    players = dict.fromkeys("abc", "greedy")
    with pytest.warns(UserWarning, match="left out 1 finished game") as caught:
        result = othorro.tournament(players, openings=iter([Position(2), Position(4), Position(6, flat=True)]))
    assert len(caught) == 1 and caught[0].filename == __file__
    for match in result.matches:
        assert [game.start for game in match.games] == [Position(4)] * 2 + [Position(6, flat=True)] * 2


def test_openings_may_be_endless_and_the_board_may_be_named_again():
    start = Position(6, flat=True)
    match = othorro.match("greedy", "greedy", openings=itertools.repeat(start), games=4, size=6, flat=True)
    assert [game.start for game in match.games] == [start] * 4


def test_a_round_robin():
    players = {
        "first move": first_move,
        "greedy": "greedy",
        "deep": Searcher(3),
        "pair": lambda p: divmod(p.action(p.moves()[-1]), 6),
    }
    result = othorro.tournament(players, size=6, flat=True, games=20)
    names = list(players)
    assert [(pair["first"], pair["second"]) for pair in result.pairs] == [
        (a, b) for i, a in enumerate(names) for b in names[i + 1:]
    ]
    assert {pair["games"] for pair in result.pairs} == {20}
    assert sum(result.points.values()) == 120 and next(iter(result.points)) == "deep"

    lines = str(result).splitlines()
    assert lines[1].split()[:2] == ["deep", "-"] and float(lines[1].split()[-1]) == result.points["deep"]
    low, high = result.pairs[0]["elo_interval"]
    assert f"{result.pairs[0]['elo']:+.0f} ({low:+.0f} to {high:+.0f})" in lines[7]

    threaded = othorro.tournament(players, size=6, flat=True, games=20, threads=3)
    assert [match.games for match in threaded.matches] == [match.games for match in result.matches]


def test_a_match_from_a_position():
    assert {game.start for game in othorro.match("greedy", "greedy", position=after(9), games=4).games} == {after(9)}


def test_too_few_openings_give_a_warning():
    with pytest.warns(UserWarning, match="2 games, not 100"):
        assert len(othorro.match("greedy", "greedy", opening_plies=0).games) == 2


@pytest.mark.parametrize(
    "players, options, cause",
    [
        ({"a": "greedy"}, {}, "two players"),
        ({"a": "greedy", "b": "wise"}, {}, "wise"),
        ({"a": "greedy", "b": "greedy"}, {"games": 3}, "even"),
        ({"a": "greedy", "b": "greedy"}, {"size": 2}, "no opening"),
        ({"a": "greedy", "b": Searcher(1, "learned")}, {"size": 4}, "is a torus"),
        ({"a": "greedy", "cheat": lambda position: "a1"}, {}, "game 1: cheat .* taken"),
        ({"a": "greedy", "idle": lambda position: "pass"}, {}, "idle .* may not pass"),
        ({"a": "greedy", "mute": lambda position: None}, {}, "mute on Position.* not NoneType"),
        ({"a": "greedy", "b": "greedy"}, {"openings": [], "position": Position()}, "leave out position"),
        ({"a": "greedy", "b": "greedy"}, {"size": 4, "position": Position()}, "leave out size"),
        ({"a": "greedy", "b": "greedy"}, {"flat": False, "position": Position(flat=True)}, "leave out flat"),
        ({"a": "greedy", "b": "greedy"}, {"flat": True, "openings": [Position()]}, "flat=False, but flat=True"),
        ({"a": "greedy", "b": "greedy"}, {"size": 8, "openings": [Position(), Position(6)]}, "size=6, but size=8"),
        ({"a": "greedy", "b": "greedy"}, {"openings": []}, "empty"),
    ],
)
def test_a_bad_tournament_names_the_cause(players, options, cause):
    with refused(cause):
        othorro.tournament(players, **options)
