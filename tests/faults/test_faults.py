"""Whatever the kernels do, verify ends with a mismatch. $OTHORRO is the program with the planted faults."""
import json
import os
import pathlib
import re
import subprocess

import pytest

FAULTS = re.findall(r"^  (\w+),$", pathlib.Path(__file__).with_name("faults.hpp").read_text(), re.MULTILINE)


def verify_with(fault, size, threads=1):
    command = [os.environ["OTHORRO"], "verify", "--size", size, "--positions", 28, "--isa", "portable",
               "--threads", threads, "--json"]
    done = subprocess.run(list(map(str, command)), env={**os.environ, "PLANTED_FAULT": str(FAULTS.index(fault))},
                          capture_output=True, text=True, timeout=600)
    assert done.returncode == (0 if fault == "none" else 1), done.stdout + done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("size", [4, 6, 9])
def test_with_none_switched_on_the_copy_passes(size):
    assert verify_with("none", size)["passed"]


@pytest.mark.parametrize("fault, size, check", [
    # Wrong flips are shown as a move, whatever they do to the solver.
    ("short_runs", 4, "moves"), ("disc_not_placed", 4, "moves"), ("rows_all_empty", 9, "moves"),
    ("ending_ignores_target", 4, "solve"), ("rows_ending_ignores_target", 9, "solve"),
    ("forecast_misses_long_runs", 7, "evaluation"), ("forecast_misses_long_runs", 10, "evaluation"),
    ("slices_inverted", 6, "perft"), ("slices_inverted", 9, "perft"),
    ("last_bucket_forgotten", 8, "perft"), ("last_bucket_forgotten", 12, "perft"),
    ("seams_without_rings", 5, "minmax"),
    ("children_lose_their_parents", 8, "minmax"), ("children_lose_their_parents", 12, "minmax")])
def test_a_fault_is_shown_by_the_most_basic_check_that_meets_it(fault, size, check):
    assert verify_with(fault, size)["first"]["check"] == check


@pytest.mark.parametrize("fault", ["replies_on_taken_squares", "too_many_children"])
def test_those_that_only_a_tree_meets_are_found(fault):
    assert verify_with(fault, 6)["first"]["check"] != "moves"


@pytest.mark.parametrize("fault, size", [("words_from_the_first_parent", 6), ("rows_from_the_first_parent", 9)])
def test_those_of_the_kernels_for_many_parents_are_found(fault, size):
    assert "of a batch differs" in verify_with(fault, size)["first"]["actual"]["text"]


@pytest.mark.parametrize("fault, how, threads", [
    ("moves_never_used_up", "", 1), ("children_crash", "was killed by signal 9", 1),
    ("children_crash", "was killed by signal 9", 3), ("children_never_come", "did not end", 1),
    ("children_fill_memory", "took over 128 MiB", 1)])
def test_a_breakdown_is_a_mismatch_and_the_rules_are_still_checked(fault, how, threads):
    report = verify_with(fault, 4, threads)
    assert how in report["failure"] and "the searches and the solver were skipped" in report["failure"]
    assert how in report["first"]["actual"]["text"] and "after other questions" not in report["failure"]
    assert report["mismatches"] > 0 and report["checks"]["moves"]["answers"] == 28
