"""bench, compare over depths, orders and evaluations, tree and annotate."""
import csv
import json
import math
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest

from conftest import ROOT

GAME = "a3 d1 a4 d3 c1 b3 c3 d4"
ORDERS = ["worst-first", "reverse", "list", "best-first"]
ONE_ROUND = ("bench", "--time", 1e-9)


@pytest.fixture(scope="module")
def report(othorro):
    return othorro.json(*ONE_ROUND)


def test_bench_reports_the_machine_and_each_job(othorro, report):
    assert othorro.run("--version").stdout.split()[1] == report["version"]
    assert report["cpu"] and report["compiler"] and report["threads"] == 1
    assert report["isa"] == othorro.json("perft", 1)["isa"]
    rows = {row["name"]: row for row in report["rows"]}
    assert {name.split("/")[0] for name in rows} == {"perft", "minmax", "alpha-beta", "ordered", "solve"}
    assert rows["perft/8x8/depth-10"]["nodes"] == 25183924
    assert all(row["seconds"] > 0 and "ratio" not in row for row in rows.values())


def test_bench_keeps_its_signature_on_two_cores_and_compares_with_a_baseline(othorro, report):
    baseline = {**report, "rows": report["rows"][1:]}
    again = othorro.json(*ONE_ROUND, "--threads", 2, "--baseline", "-", stdin=json.dumps(baseline, indent=2))
    assert (again["signature"], again["threads"]) == (report["signature"], 2)
    assert again["rows"][0]["ratio"] is None
    for before, now in zip(baseline["rows"], again["rows"][1:]):
        assert now["nodes"] == before["nodes"]
        assert now["ratio"] == pytest.approx(before["seconds"] / now["seconds"])


def test_bench_says_how_the_baseline_differs(othorro, report):
    baseline = {**report, "signature": "0", "cpu": "Z80", "rows": [{**report["rows"][0], "nodes": 1}]}
    text = othorro.run(*ONE_ROUND, "--baseline", "-", stdin="\ufeff" + json.dumps(baseline)).stdout
    for words in ("(baseline: Z80)", "other nodes", "not in the baseline", "signature differs", "noise is unknown"):
        assert words in text


@pytest.mark.parametrize("text, cause", [
    ("", "JSON"), ("othorro bench", "JSON"), ("[1]", "'rows' is missing"), ('{"rows": []}', "'rows' is empty"),
    ('{"rows": [{"name": "a", "nodes": 1}]}', "row 1: the field 'seconds' is missing"),
    ('{"rows": [{"name": "a", "nodes": -1, "seconds": 1}]}', "'nodes' must be a whole number"),
    ('{"rows": [{"name": "a", "nodes": 1, "seconds": 0}]}', "'seconds' must be above 0"),
    ('{"rows": [{"name": "a", "nodes": 1, "seconds": 1e999}]}', "too large"),
    ('{"rows": [{"name": "a", "nodes": 1, "seconds": 1}]}', "'signature' is missing")])
def test_bench_names_what_a_baseline_lacks(othorro, text, cause):
    assert cause in othorro.refusal("bench", "--baseline", "-", stdin=text)


def test_compare_at_each_depth_is_the_same_in_json_and_csv(othorro):
    flags = ("compare", "--depths", "5,0-2,2", "--size", 4)
    comparisons = othorro.json_lines(*flags)
    assert [(each["depth"], each["agree"]) for each in comparisons] == [(0, True), (1, True), (2, True), (5, True)]
    table = {(int(line["depth"]), line["backend"], line["algorithm"]): line
             for line in csv.DictReader(othorro.run(*flags, "--csv").stdout.splitlines())}
    assert len(table) == 4 * 6
    for each in comparisons[1:]:
        for row in [*each["rows"], each["without_table"]]:
            line = table[each["depth"], row["backend"], row["algorithm"]]
            assert (int(line["nodes"]), int(line["value"]), line["best_move"]) == (
                row["nodes"], row["value"], row["best_move"])
            assert float(line["branching"]) == pytest.approx(row["branching"], abs=1e-4)
            assert sum(row["branching"] ** ply for ply in range(each["depth"] + 1)) == pytest.approx(row["nodes"])


def test_compare_gives_a_file_one_csv_header(othorro):
    text = othorro.run("compare", 1, "--csv", "--file", "-", stdin="XO-OX---- X\nXO-OX---- O\n").stdout
    assert [line["position"] for line in csv.DictReader(text.splitlines())] == ["1"] * 6 + ["2"] * 6


def test_compare_tells_ordering_from_the_table(othorro):
    flags = (7, "--size", 4)
    result = othorro.json("compare", *flags)
    assert result["without_table"]["nodes"] == othorro.json("search", *flags, "--hash", 0)["nodes"]
    assert result["rows"][4]["nodes"] == othorro.json("search", *flags)["nodes"] != result["without_table"]["nodes"]
    text = othorro.run("compare", 3).stdout
    assert "ordering, with no table:" in text and "the table, on top of ordering:" in text
    assert othorro.json("compare", 3, "--hash", 0)["without_table"] is None


def test_compare_claims_no_agreement_when_nothing_ran(othorro):
    assert othorro.json("compare", 30, "--limit", 0.1)["agree"] is None


def test_an_order_changes_the_nodes_but_not_the_value(othorro):
    results = [othorro.json("search", 5, "--order", order) for order in ORDERS]
    assert {result["value"] for result in results} == {4}
    assert [result["best_move"] for result in results] == ["c1", "b8", "c1", "c1"]
    assert results[0]["nodes"] > results[2]["nodes"] > results[3]["nodes"]
    for order, result in zip(ORDERS, results):
        comparison = othorro.json("compare", 5, "--order", order)
        assert comparison["agree"] is True
        assert [row["nodes"] for row in comparison["rows"][:4]] == [1713, result["nodes"]] * 2


def test_the_learned_evaluation_knows_that_an_x_square_is_bad(othorro):
    flags = ("--flat", "--moves", "d3 c3", "--eval", "learned")
    result = othorro.json("search", 3, "--all-moves", *flags)
    assert othorro.json("tree", 3, *flags)["value"] == result["value"]
    assert "learned evaluation in 1/8 discs" in othorro.run("search", 1, *flags).stdout
    values = othorro.json("search", 3, "--all-moves", "--flat", "--moves", "d3 c3 b3", "--eval", "learned")["moves"]
    assert min(values, key=values.get) == "b2"


def test_an_evaluation_reaches_every_command(othorro):
    # Black has three discs and White one, all beside an empty square.
    flags = ("--position", "XX---OX------------------ X", "--eval", "material=10,frontier=-1")
    assert othorro.json("search", 0, *flags)["value"] == 18
    assert othorro.json("tree", 0, *flags)["value"] == 18
    assert [row["value"] for row in othorro.json("compare", 0, *flags)["rows"]] == [18] * 5
    assert "evaluation mobility=0,material=10,frontier=-1" in othorro.run("search", 1, *flags).stdout


def test_search_on_threads_gives_the_same_value_and_move(othorro):
    alone, shared = (othorro.json("search", 10, "--threads", threads) for threads in (1, 3))
    assert (shared["value"], shared["best_move"]) == (alone["value"], alone["best_move"])
    assert othorro.json("search", 10)["nodes"] == alone["nodes"]


def test_a_timed_search_says_that_its_counts_are_cumulative(othorro):
    flags = ("search", 3, "--algorithm", "minmax")
    timed = othorro.json(*flags, "--time", 1000)
    assert (timed["cumulative"], timed["nodes"]) == (True, 5 + 17 + 73)
    assert "cumulative" in othorro.run(*flags, "--time", 1000).stdout
    assert "cumulative" not in othorro.run(*flags).stdout


@pytest.mark.parametrize("arguments, shown", [
    (("search", 40), "searching to depth 40"), (("search", 40, "--json"), "searching to depth 40"),
    (("compare", 30, "--limit", 1e9), "reference minmax to depth")])
def test_a_long_search_shows_progress(othorro, arguments, shown):
    with othorro.terminal(*arguments) as terminal:
        assert shown in terminal.read(until=shown)


def check_node(node, alpha, beta, maximises):
    """Follows fail-soft alpha-beta down a tree, and returns its number of nodes."""
    assert (node["alpha"], node["beta"]) == tuple(None if math.isinf(end) else end for end in (alpha, beta))
    count, values = 1, []
    for child in node["children"]:
        assert (child == {"move": child["move"], "pruned": True}) == (alpha >= beta)
        if alpha < beta:
            count += check_node(child, alpha, beta, not maximises)
            values.append(child["value"])
            alpha, beta = (max(alpha, *values), beta) if maximises else (alpha, min(beta, *values))
    assert not values or node["value"] == (max if maximises else min)(values)
    return count


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("position", [(4,), (8, "--size", 4, "--moves", GAME), (3, "--size", 2), (3, "--flat")])
def test_the_tree_is_the_search(othorro, position, order):
    root = othorro.json("tree", *position, "--order", order)
    search = othorro.json("search", *position, "--order", order)
    assert check_node(root, -math.inf, math.inf, True) == root["nodes"] == search["nodes"]
    assert (root["move"], root["value"], root["pv"]) == (None, search["value"], search["pv"])


@pytest.mark.parametrize("flags", [(0,), (3,), (2, "--algorithm", "minmax"), (8, "--size", 4, "--moves", GAME)])
def test_graphviz_draws_every_node(othorro, flags):
    done = subprocess.run(["dot", "-Tsvg"], input=othorro.run("tree", *flags, "--dot").stdout, capture_output=True,
                          text=True, check=True)
    texts = ElementTree.fromstring(done.stdout).findall(".//{*}g[@class='node']/{*}text")
    assert sum(text.get("font-weight") == "bold" for text in texts) == othorro.json("tree", *flags)["nodes"]


def test_annotate_gives_each_games_losses(othorro):
    games = othorro.json_lines("annotate", "--size", 4, "--time", 100, "--file", "-", stdin=f"{GAME} pass\nc1\n")
    assert [ply["move"] for ply in games[0]["plies"]] == [*GAME.split(), "pass"]
    assert [ply["loss"] for ply in games[0]["plies"]] == [0, 2, 2, 2, 0, 0, 2, 20, 0]
    assert games[0]["plies"][7] == {"move": "d4", "best_move": "b4", "loss": 20, "exact": True, "side": "O",
                                    "value": 10, "depth": None, "new_winner": "X",
                                    "pv": othorro.json("solve", "--size", 4, "--moves", GAME[:-3])["pv"]}
    assert len(games) == 2


def test_annotate_names_the_players_and_gives_the_better_line(othorro):
    start = "8 " + othorro.json("show", "--flat")["board"].replace("X", "*") + " *"
    games = ('[Black "Ann \\"A\\" Lé"]\n[White "?"]\n\n1. f5 f4 2. g3 g6\n\n'
             f"(;GM[Othello]PB[bob]PW[eve]BO[{start}]B[f5];)\nf5\n")
    flags = ("annotate", "--flat", "--time", 1e-6, "--depth", 4, "--file")
    results = othorro.json_lines(*flags, "-", stdin=games)
    assert [(game["black"], game["white"]) for game in results] == [('Ann "A" Lé', None), ("bob", "eve"), (None, None)]
    text = othorro.run(*flags, "-", stdin=games).stdout
    assert text.startswith('Black (Ann "A" Lé) against White\n') and "Black (bob) lost" in text
    mistakes = [ply for game in results for ply in game["plies"] if ply["loss"] > 0]
    assert [line.split()[1:] for line in text.splitlines() if "better:" in line] == [ply["pv"] for ply in mistakes]
    assert mistakes and all(ply["pv"][0] == ply["best_move"] for ply in mistakes)
    assert othorro.json(*flags, ROOT / "tests/data/games/saved-format-2.txt")["black"] is not None
    assert othorro.json_lines(*flags, ROOT / "tests/data/inputs/wthor.wtb", "--ply", 1)[0]["white"][:7] == "player "


def test_compare_takes_the_learned_evaluation_of_a_torus(othorro):
    result = othorro.json("compare", 3, "--moves", "c1 c2", "--eval", "learned")
    assert (result["agree"], result["evaluation"]) == (True, "learned")
    assert "learned evaluation" in othorro.run("compare", 1, "--eval", "learned").stdout


def test_annotate_searches_where_the_solver_runs_out_of_time(othorro):
    assert othorro.json("annotate", "--moves", "c1", "--time", 0.01)["evaluation"] == "learned"
    plies = othorro.json("annotate", "--moves", "c1 c2 a3", "--time", 0.01, "--eval", "mobility=1,material=1")["plies"]
    assert [ply["exact"] for ply in plies] == [False] * 3
    values = othorro.json("search", plies[1]["depth"], "--moves", "c1", "--all-moves")["moves"]
    assert plies[1]["loss"] == max(values.values()) - values["c2"]


def test_annotate_judges_a_classic_game_by_the_learned_evaluation(othorro):
    # With perfect play b7 scores -4, g7 -14 and d1 -32. The solver gets too little time to find that out.
    game = ("annotate", "--flat", "--file", ROOT / "tests/data/annotate-best-move.txt", "--time", 1e-6, "--depth", 6)
    learned = othorro.json(*game)
    assert learned["evaluation"] == "learned"
    assert [(ply["best_move"], ply["loss"], ply["exact"]) for ply in learned["plies"]] == [("b7", 0, False)]
    assert f"{learned['plies'][0]['value'] / 8:+.1f}" in othorro.run(*game).stdout
    assert "learned evaluation" in othorro.run(*game).stdout

    summed = othorro.json(*game, "--eval", "material=1,mobility=1")
    assert summed["evaluation"] == "mobility=1,material=1,frontier=0"
    assert summed["plies"][0]["best_move"] != "b7"
    assert othorro.json("annotate", "--size", 4, "--moves", "c1")["evaluation"] == summed["evaluation"]


def test_annotate_doubts_a_forecast_from_one_disc_up(othorro):
    game = ("annotate", "--flat", "--moves", "f5d6c3d3c4f4f6f3e6e7d7g6g5c5c6b4", "--time", 1e-6, "--depth", 2)
    losses = [ply["loss"] for ply in othorro.json(*game)["plies"]]
    assert any(0 < loss < 8 for loss in losses) and max(losses) >= 8
    verdicts = [line.endswith("doubtful") for line in othorro.run(*game).stdout.splitlines() if "depth 2" in line]
    assert verdicts == [loss >= 8 for loss in losses]


@pytest.mark.parametrize("arguments, cause", [
    (("annotate", "--size", 4, "--moves", "c1", "--eval", "learned"), "is a torus"),
    (("tree", 30, "--order", "best-first", "--size", 5), "more than 100000 nodes"),
    (("tree", 30, "--size", 64, "--backend", "reference"), "more than 100000 nodes"),
    (("compare", "--depths", "9-1"), "9-1 in --depths runs backwards"), (("compare", "--depths", "1-x"), "'1-x'"),
    (("compare", "--depths", "1-256"), "0 to 255"), (("compare", "--depths", ""), "--depths"),
    (("compare", 3, "--depths", 3), "not both"), (("compare", 1, "--csv", "--json"), "not both"),
    (("search", 1, "--eval", "corners=1"), "--eval: unknown term 'corners'"),
    (("search", 1, "--size", 4, "--eval", "learned"), "this one is a torus of 4x4"),
    (("search", 1, "--eval", "learnt"), "'learned', or"),
    (("tree", 1, "--flat", "--size", 6, "--eval", "learned"), "this one is a flat board of 6x6"),
    (("compare", 1, "--flat", "--eval", "learned"), "reference"), (("search", 1, "--eval", "learned=1"), "of a sum"),
    (("play", "--size", 4, "--opponent", "ordered:1:learned"), "is a torus"),
    (("match", "--size", 4, "--first", "greedy", "--second", "ordered:1:learned"), 'player "ordered:1:learned"'),
    (("tree", 1, "--eval", "material=1.5"), "weight of material"), (("search", 1, "--order", "random"), "'random'"),
    (("search", 1, "--order", "list", "--algorithm", "ordered"), "--order is for plain alpha-beta"),
    (("tree", 1, "--algorithm", "ordered"), "minmax|alpha-beta"), (("tree", 1, "--dot", "--json"), "not both"),
    (("tree",), "DEPTH"), (("tree", 8, "--algorithm", "minmax"), "more than 100000 nodes"),
    (("annotate",), "--moves"), (("annotate", "--moves", "c1 c1"), "c1")])
def test_bad_usage_is_named(othorro, arguments, cause):
    assert cause in othorro.refusal(*arguments)
