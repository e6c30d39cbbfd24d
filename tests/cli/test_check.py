"""othorro check."""
import pathlib

import pytest

ROOT = pathlib.Path(__file__).parents[2]
SAMPLE = (ROOT / "tests/data/proof-format-1.txt").read_text()
LINES = SAMPLE.splitlines()
CLAIMS = range(2, len(LINES) - 1)


def proof(*claims, topology="torus"):
    return "\n".join(["othorro-proof 1", f"topology {topology}", *claims, f"% end: {len(claims)} claims\n"])


def check(othorro, text, *flags, status=0):
    return othorro.json("check", "-", *flags, stdin=text, status=status)


def fault(othorro, text, *flags):
    report = check(othorro, text, *flags, status=1)
    assert not report["valid"]
    return report["line"], report["reason"]


@pytest.mark.parametrize("name, score, leaves", [("torus-6x6.txt", -12, 1), ("flat-6x6.txt", -4, 0)])
def test_the_published_proofs_hold(othorro, name, score, leaves):
    path = ROOT / "docs/proofs" / name
    report = othorro.json("check", path, "--leaves", leaves)
    assert (report["valid"], report["lower"], report["upper"], report["solved"]) == (True, score, score, leaves)
    start = othorro.json("show", "--size", 6, *(["--flat"] if "flat" in name else []))
    assert (report["board"], report["side"]) == (start["board"], start["side"])


def test_the_leaves_of_the_6x6_torus_are_small_enough_for_another_program():
    text = (ROOT / "docs/proofs/torus-6x6.txt").read_text()
    assert len(text) < 4_000_000
    assert max(line.split()[0].count("-") for line in text.splitlines() if line.endswith("leaf")) <= 20


def test_it_counts_what_it_checked(othorro):
    report = check(othorro, SAMPLE, "--leaves", "all")
    assert (report["lower"], report["upper"], report["steps"]) == (-10, -10, SAMPLE.count(" step"))
    assert report["leaves"] == report["solved"] == SAMPLE.count(" leaf") > 3
    assert [check(othorro, SAMPLE, "--leaves", count)["solved"] for count in (0, 2, 9999)] == [0, 2, report["leaves"]]


def test_only_a_check_of_every_leaf_says_that_the_score_is_proved(othorro):
    report = check(othorro, SAMPLE)
    assert (report["valid"], report["complete"], report["solved"]) == (True, True, report["leaves"])
    assert "valid: the score is -10 for Black" in othorro.run("check", "-", stdin=SAMPLE).stdout
    sample = check(othorro, SAMPLE, "--leaves", 2)
    assert (sample["valid"], sample["complete"]) == (True, False)
    text = othorro.run("check", "-", "--leaves", 2, stdin=SAMPLE).stdout
    assert "unconfirmed" in text and not any(word in text for word in ("valid", "the score is", "proved"))


def test_a_result_that_is_made_a_false_leaf_is_refused(othorro):
    text = (ROOT / "docs/proofs/torus-6x6.txt").read_text().replace("-12 -12 step", "36 36 leaf", 1)
    report = check(othorro, text, status=1)
    assert (report["valid"], report["complete"], report["line"]) == (False, False, 3)
    assert "at most -12" in report["reason"]
    too_low = proof("XO--OX---------- X -16 -11 leaf", "XXX-OX---------- O 10 10 leaf")
    assert "a move scores at least -10" in fault(othorro, too_low)[1]


def test_the_leaf_nearest_to_the_first_claim_is_solved_first(othorro):
    """All three leaves are false. The first claim rests on the last one alone."""
    unrelated = ["XO--OX-----X---- X 16 16 leaf", "XXXXOO--O---O--O O 16 16 leaf"]
    assert fault(othorro, proof("XO--OX---------- X 4 4 step", *unrelated, "XXX-OX---------- O -4 -4 leaf"))[0] == 6


@pytest.mark.parametrize("saved", [
    SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"), SAMPLE.encode("utf-16"), SAMPLE.rstrip(),
    SAMPLE.replace(" ", " \t").replace("\n", " \n\n% a note\n"), SAMPLE.replace(" 10", " +10")])
def test_it_reads_a_proof_however_it_was_saved(othorro, saved):
    assert check(othorro, saved) == check(othorro, SAMPLE)


def test_every_line_below_the_first_is_needed(othorro):
    for at in CLAIMS[1:]:
        line, reason = fault(othorro, proof(*LINES[2:at], *LINES[at + 1:-1]), "--leaves", 0)
        assert LINES[line - 1 + (line > at)].endswith("step") and ("no line" in reason or "no move" in reason)


def test_any_bound_that_is_changed_is_refused(othorro):
    for at in CLAIMS:
        board, side, *bounds, kind = LINES[at].split()
        for which in (which for which in (0, 1) if abs(int(bounds[which])) < 16):
            changed = list(bounds)
            changed[which] = str(int(bounds[which]) + (-1, 1)[which] * (-1 if at == 2 else 1))
            line = " ".join([board, side, *changed, kind])
            assert fault(othorro, proof(*LINES[2:at], line, *LINES[at + 1:-1]), "--leaves", 0)[0] <= len(LINES)


def test_a_false_leaf_is_found_only_by_solving_it(othorro):
    for bounds, finds in ("-9 16", "at most -10"), ("-16 -11", "at least -10"):
        false = proof(f"XO--OX---------- X {bounds} leaf")
        assert check(othorro, false, "--leaves", 0)["valid"]
        line, reason = fault(othorro, false)
        assert line == 3 and finds in reason


def test_the_seed_chooses_the_leaves(othorro):
    text = proof("XO--OX---------- X -10 -10 leaf", "XXX-OX---------- O 0 0 leaf")
    runs = [othorro.run("check", "-", "--leaves", 1, "--seed", seed, stdin=text, status=None) for seed in range(12)]
    assert {run.returncode for run in runs} == {0, 1}


def test_a_proof_that_is_cut_off_anywhere_is_refused(othorro):
    for length in [*range(len(LINES[0]) + 1, len(SAMPLE) - 2, 23), len(SAMPLE) - len(LINES[-1]) - 1]:
        assert "cut off" in fault(othorro, SAMPLE[:length])[1], length
    spare = "\n".join([*LINES[:-1], LINES[-2], LINES[-1]])
    line, reason = fault(othorro, spare)
    assert line == len(LINES) + 1 and reason == f"it counts {len(CLAIMS)} claims, but the proof has {len(CLAIMS) + 1}"


def test_a_line_stands_for_its_images_only_on_a_torus_without_walls(othorro):
    assert check(othorro, proof("XO--OX---------- X -10 -10 step", "XXX-OX---------- O 10 10 leaf"))["valid"]
    assert "has no line" in fault(othorro, proof("XO--OX----+----- X -16 0 step", "XXX-OX----+----- O 0 16 leaf"))[1]
    flat = proof("-----OX--XO----- X -10 -10 step", "-X---XX--XO----- O 10 10 leaf", topology="flat")
    assert "has no line" in fault(othorro, flat)[1]


def test_a_pass_is_a_move_and_a_finished_game_needs_no_line(othorro):
    assert check(othorro, proof("XO-+++++++++++++ O -3 -3 step", "XO-+++++++++++++ X 3 3 step"))["valid"]
    assert "pass has no line" in fault(othorro, proof("XO-+++++++++++++ O -3 -3 step"))[1]
    assert "score of +3" in fault(othorro, proof("XXX+++++++++++++ X 4 4 leaf"), "--leaves", 0)[1]
    assert check(othorro, proof("XXX------------- X 16 16 step", topology="flat"))["valid"]


def test_several_lines_for_one_position_all_hold(othorro):
    halves = ["XO--OX---------- X -10 -10 step", "XXX-OX---------- O 10 16 leaf", "XXX-OX---------- O -16 10 leaf"]
    assert check(othorro, proof(*halves))["valid"]
    assert fault(othorro, proof(*halves, "XXX-OX---------- O 11 16 leaf"), "--leaves", 0)[0] == 6


@pytest.mark.parametrize("claim, cause", [
    ("XO--OX--------- X 0 0 leaf", "15 squares"), ("XO--OX---------? X 0 0 leaf", "none of"),
    ("XO--OX---------- B 0 0 leaf", "side"), ("XO--OX---------- X 0 x leaf", "not a score"),
    ("XO--OX---------- X 1 0 leaf", "above"), ("XO--OX---------- X 17 17 leaf", "no score"),
    ("XO--OX---------- X 0 0 axiom", "'step' or 'leaf'")])
def test_a_bad_line_is_named(othorro, claim, cause):
    done = othorro.run("check", "-", stdin=proof(claim), status=1)
    assert "line 3" in done.stderr and cause in done.stderr and done.stdout == ""


@pytest.mark.parametrize("text, cause", [("", "not a proof"), ("XO--OX---------- X", "not a proof"),
                                         (SAMPLE.replace("proof 1", "proof 2"), "later release")])
def test_another_kind_of_file_is_an_error(othorro, text, cause):
    assert cause in othorro.refusal("check", "-", stdin=text)
