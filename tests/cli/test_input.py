"""Positions from a flag, a file or a pipe. tests/engine/formats/text has every form of the text itself."""
import pathlib
import random
import resource
import subprocess

import pytest

DATA = pathlib.Path(__file__).parents[1] / "data"
SAMPLES = [line.split("\t") for line in (DATA / "inputs/expected.tsv").read_text().splitlines() if line[0] != "%"]
TOPOLOGIES = [line.split("\t") for line in (DATA / "topologies/expected.tsv").read_text().splitlines()[1:]]
CLEAN = "XO-OX-+-- O"
COMMANDS = [("show",), ("perft", 3), ("search", 3), ("solve",)]
FORMS = {
    "line": "bW.wB_+?? blanc; anything",
    "grid": "A title\r\n\r\n  a b c\r\n1 # O .\r\n2 O # .\r\n3 + . .  \r\nWhite to move",
}


@pytest.fixture(scope="module")
def capped(othorro):
    """Options that cap memory at 256 MiB."""
    options = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (256 << 20, 256 << 20))}
    if othorro.run("--version", status=None, **options).returncode != 0:
        pytest.skip("a sanitizer's build cannot start under a cap on memory")
    return options


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("form", FORMS)
def test_every_source_gives_the_clean_result(othorro, tmp_path, command, form):
    def result(*flags, **options):
        threads = () if command == ("show",) else ("--threads", 1)
        return {**othorro.json(*command, *threads, *flags, **options), "seconds": None}

    text = FORMS[form]
    (tmp_path / "windows").write_bytes(text.encode("utf-16"))
    expected = result("--position", CLEAN)
    assert result("--position", text) == expected
    assert result("--file", tmp_path / "windows") == expected
    assert result("--file", "-", stdin=text.encode("utf-8-sig")) == expected


@pytest.mark.parametrize("text", ["-OO------ X", "--O------ X", "[|[|Vide; Pion Blanc|]; [|Vide; Vide|]|]"])
def test_a_position_is_never_taken_for_a_flag(othorro, text):
    assert othorro.json("show", "--position", text) == othorro.json("show", "--file", "-", stdin=text)
    assert othorro.json("show", f"--position={text}") == othorro.json("show", "--file", "-", stdin=text)


def test_moves_may_start_with_a_pass(othorro):
    assert othorro.json("show", "--position", "XX------- X", "--moves", "--")["side"] == "O"
    assert othorro.json("show", "--position", "XX------- X", "--moves", "--c1")["board"] == "OOO------"


@pytest.mark.parametrize("flags, largest", [((), 64), (("--flat",), 63)])
def test_what_show_prints_reads_back_at_every_size(othorro, flags, largest):
    generator = random.Random(1)
    text = "".join("".join(generator.choices(symbols, k=size * size)) + f" {generator.choice('XO')}\n"
                   for size in range(2, largest + 1) for symbols in ("XO--+", "+-", "XO"))
    drawn = othorro.run("show", *flags, "--file", "-", stdin=text).stdout
    read = othorro.json_lines("show", "--file", "-", stdin=drawn)
    assert {result["topology"] for result in read} == {"flat" if flags else "torus"}
    assert "".join(f"{result['board']} {result['side']}\n" for result in read) == text


def test_the_side_comes_from_the_text_then_the_flag_then_is_black(othorro):
    assert othorro.json("show", "--position", "start:4 X", "--side", "white")["side"] == "X"
    assert othorro.json("show", "--position", "start:4", "--side", "white")["side"] == "O"
    assert othorro.run("show", "--position", "start:4", "--side", "black").stderr == ""
    done = othorro.run("show", "--file", "-", stdin="start:4\nstart:5\n")
    assert done.stdout.count("Black to move") == 2
    assert done.stderr.count("Black moves") == 1


def test_bad_lines_are_reported_and_the_others_done(othorro):
    done = othorro.run("perft", 1, "--json", "--moves", "c1", "--file", "-", status=2,
                       stdin="start:4 X\nnonsense\nstart:2 X\nstart:5 X\n")
    assert len(done.stdout.splitlines()) == 2
    second, third = done.stderr.splitlines()
    assert "line 2, column 1" in second and "line 3: --moves" in third


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample[0])
def test_what_other_programs_write_is_read_or_refused_with_the_cause(othorro, sample):
    name, flag, verdict, *expected = sample
    path = DATA / "inputs" / name
    arguments = ("show", "--flat", flag, path if flag == "--file" else path.read_text())
    if verdict == "refused":
        done = othorro.run(*arguments, status=2)
        assert done.stdout == "" and expected[0] in done.stderr.splitlines()[0]
        return
    found = [f"{result['board']} {result['side']}" for result in othorro.json_lines(*arguments)]
    assert [text[:len(wanted)] for text, wanted in zip(found, expected, strict=True)] == expected


@pytest.mark.parametrize("sample", TOPOLOGIES, ids=lambda sample: sample[0])
def test_a_file_is_read_on_the_board_that_it_is_for(othorro, sample):
    name, flag, topology, *expected = sample
    found = othorro.json_lines("show", "--file", DATA / "topologies" / name, *([] if flag == "-" else [flag]))
    assert [f"{result['board']} {result['side']}" for result in found] == expected
    assert {result["topology"] for result in found} == {topology}


@pytest.mark.parametrize("command, typed", [
    (("show",), ""), (("show", "--json"), ""), (("solve", "--json"), ""), (("search", 1, "--json"), ""),
    (("combat",), ""), (("combat", "--json"), ""), (("gtp",), "showboard\n")])
def test_the_boards_that_the_program_prints_keep_their_topology(othorro, command, typed):
    printed = [othorro.run(*command, "--size", 4, flag, stdin=typed).stdout for flag in ("--flat", "--torus", "--flat")]
    found = othorro.json_lines("show", "--file", "-", stdin="\n".join(printed))
    assert [result["topology"] for result in found] == ["flat", "torus", "flat"]


@pytest.mark.parametrize("flag, topology", [("--flat", "flat"), ("--torus", "torus")])
def test_the_games_of_a_match_keep_their_board(othorro, tmp_path, flag, topology):
    othorro.run("match", flag, "--size", 6, "--first", "greedy", "--second", "greedy", "--games", 2,
                "--games-out", tmp_path / "games")
    found = othorro.json_lines("show", "--file", tmp_path / "games")
    assert [(result["size"], result["topology"]) for result in found] == [(6, topology)] * 2


def test_a_flag_overrules_the_text_with_a_note(othorro):
    path = DATA / "topologies/flat-shown.txt"
    assert othorro.run("show", "--flat", "--file", path).stderr == ""
    done = othorro.run("show", "--torus", "--file", path)
    assert "8x8 torus" in done.stdout and "the text is for the flat board" in done.stderr
    assert "not both" in othorro.refusal("show", "--flat", "--torus")


def test_the_flat_perft_suite_needs_no_flag(othorro):
    found = othorro.json_lines("show", "--file", DATA.parents[1] / "tools/perft-suite-flat.txt")
    assert {result["topology"] for result in found} == {"flat"}


def test_the_counts_after_a_fen_are_checked(othorro):
    counts = othorro.json_lines("perft", "--flat", "--check", "--file", DATA / "inputs/perft-fen.txt")
    assert [(count["nodes"], count["expected"]) for count in counts] == [(4, 4), (24, 24), (135, 135)]


@pytest.mark.parametrize("name", ["ggf.ggf", "pgn.pgn", "wthor.wtb"])
def test_the_formats_of_classic_othello_imply_flat_and_come_through_a_pipe(othorro, name):
    path = DATA / "inputs" / name
    assert othorro.json_lines("show", "--file", "-", stdin=path.read_bytes()) == \
        othorro.json_lines("show", "--flat", "--file", path)


def test_move_lists_start_where_the_flags_say_and_moves_go_on_from_them(othorro):
    assert othorro.json("show", "--size", 5, "--side", "white", "--file", "-", "--moves", "c1", stdin="c2") == \
        othorro.json("show", "--position", "start:5 O", "--moves", "c2 c1")
    for source in [("--moves", "f5d6"), ("--file", DATA / "inputs/transcript.txt")]:
        assert "--flat is missing" in othorro.refusal("show", *source)


@pytest.mark.parametrize("game", ["% torus: XO--OX---------- X\n% format: 2\nc1 c2\n", "f5d6 % 8x8 flat board"])
def test_moves_are_played_on_the_board_that_their_comment_gives(othorro, game):
    assert othorro.json("show", "--moves", game) == othorro.json("show", "--file", "-", stdin=game)


def test_the_program_reads_its_own_output(othorro, tmp_path):
    shown = othorro.run("show", "--json", "--moves", "c1").stdout
    assert othorro.run("show", "--json", "--file", "-", stdin=shown).stdout == shown
    games = tmp_path / "games"
    report = othorro.json("match", "--size", 4, "--first", "greedy", "--second", "random:1", "--games", 6,
                          "--games-out", games)
    ends = [end["board"] for end in othorro.json_lines("show", "--size", 4, "--file", games)]
    assert len(ends) == 6 and sum(end.count("O") > end.count("X") for end in ends) == report["white_wins"]


@pytest.mark.parametrize("text, note", [
    ("start:4 X;c1d1", "not played"), ("start:4 X c1 +2", "not played"), ("start:4 X ;D1 1 ;D2 1", "perft --check"),
    ("1 2\n2 1\nX", "0 is read as empty"), ("start:4 X; C1:+2; D2:-4;", None), ("start:4 X 12", None),
    ("00000B000 X", "0 is read as a white disc")])
def test_what_is_assumed_or_left_aside_gets_one_note(othorro, text, note):
    notes = othorro.run("show", "--file", "-", stdin=f"{text}\n\n{text}\n").stderr.splitlines()
    assert [note in line for line in notes] == ([True] if note else [])


def test_a_file_of_another_kind_gets_ten_errors_and_a_count(othorro):
    done = othorro.run("show", "--json", "--file", "-", stdin="int main();\n" * 2500 + "start:4 X\n", status=2)
    errors = done.stderr.splitlines()
    assert len(errors) == 11 and "line 10," in errors[9] and "2490 more" in errors[10]
    assert '"size":4' in done.stdout


def test_a_result_comes_before_the_input_ends(othorro):
    with othorro.start("show", "--json", "--file", "-") as process:
        process.stdin.write("start:5 X\n")
        process.stdin.flush()
        assert '"size":5' in process.stdout.readline()


@pytest.mark.parametrize("arguments, limit", [
    (("show", "--size", 65), "64"), (("show", "--size", 1), "2 to"), (("show", "--size", 10 ** 30), "64"),
    (("show", "--flat", "--size", 64), "63"), (("show", "--position", "start:100000"), "64"),
    (("perft", 256), "255"), (("search", -1), "255"), (("solve", "--size", 12), "127"),
    (("solve", "--size", 64, "--outcome"), "127"), (("show", "--file", "/dev/zero"), "1 MiB"),
    (("perft", 20, "--hash", 4096, "--json"), "allocate")])
def test_past_a_limit_the_refusal_states_it(othorro, capped, arguments, limit):
    assert limit in othorro.refusal(*arguments, **capped)


def test_a_line_larger_than_memory_is_skipped(othorro, capped):
    source = "head -c 270000000 /dev/zero | tr '\\0' X; printf '\\nstart:5 X'"
    with subprocess.Popen(source, shell=True, stdout=subprocess.PIPE) as writer:
        with othorro.start("show", "--json", "--file", "-", stdin=writer.stdout, **capped) as process:
            output, errors = process.communicate()
    assert process.returncode == 2 and '"size":5' in output and "line 1" in errors


@pytest.mark.parametrize("entry", ["XO-OX---- X\n", "XO-OX----\n", "#O.\nO#.\n...\n\n"])
def test_a_long_file_streams_in_constant_memory(othorro, capped, entry):
    def peak_kib(count):
        """Measured while the program waits for more, with the last few positions still to come."""
        with othorro.start("show", "--json", "--file", "-", stdout=subprocess.DEVNULL, **capped) as process:
            process.stdin.write(entry * count)
            process.stdin.flush()
            with open(f"/proc/{process.pid}/status") as status:
                peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
            process.communicate()
        assert process.returncode == 0
        return peak

    assert peak_kib(80_000) < peak_kib(20_000) + 1024
