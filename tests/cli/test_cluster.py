"""split, work and merge."""
import os
import pathlib
import re
import resource
import shutil
import signal
import subprocess

import pytest

SAMPLE = pathlib.Path(__file__).parents[1] / "data/job-format-1"
MANUAL = pathlib.Path(__file__).parents[2] / "docs/cluster.md"


def split(othorro, folder, depth=7, at=3, units=3, flags=(), **options):
    return othorro.run("split", depth, "--at", at, "--units", units, "--out", folder, *flags, **options)


def work_all(othorro, folder):
    for unit in folder.glob("*.unit"):
        othorro.run("work", unit)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def reseal(path, old, new):
    """Edits a file and mends its checksum, as docs/cluster.md defines it."""
    text = path.read_text().rsplit("checksum ", 1)[0].replace(old, new)
    checksum = 0xcbf29ce484222325
    for byte in text.encode():
        checksum = (checksum ^ byte) * 0x100000001b3 % 2 ** 64
    path.write_text(f"{text}checksum {checksum:016x}\n")


@pytest.fixture
def job(othorro, tmp_path):
    """A finished job whose total is 55180."""
    split(othorro, tmp_path / "job")
    work_all(othorro, tmp_path / "job")
    return tmp_path / "job"


@pytest.mark.parametrize("depth, at, units, flags", [
    (7, 4, 3, ()), (5, 0, 2, ()), (5, 5, 2, ()), (0, 0, 1, ()), (5, 1, 7, ()), (6, 3, 3, ("--flat",)),
    (6, 2, 2, ("--position", "XO+--OX-----+----------+- O")), (9, 7, 2, ("--size", 3)), (14, 9, 2, ("--size", 4)),
    (4, 2, 2, ("--size", 33, "--moves", "c1"))])
def test_the_total_is_the_perft(othorro, tmp_path, depth, at, units, flags):
    split(othorro, tmp_path, depth, at, units, flags)
    assert len(list(tmp_path.glob("*.unit"))) == units
    work_all(othorro, tmp_path)
    merged = othorro.json("merge", tmp_path)
    assert (merged["depth"], merged["nodes"]) == (depth, othorro.json("perft", depth, *flags)["nodes"])


def test_units_hold_distinct_positions(job):
    lines = [line.split() for unit in job.glob("*.unit") for line in unit.read_text().splitlines()[7:-1]]
    assert len({(board, side) for board, side, _ in lines}) == len(lines) < 56
    assert sum(int(multiplicity) for *_, multiplicity in lines) == 56


def test_a_unit_is_counted_once_and_needs_no_other_file(othorro, job, tmp_path):
    unit = shutil.copy(job / "2.unit", tmp_path)
    assert othorro.json("work", unit, "--hash", 1)["table"] is True
    assert (tmp_path / "2.result").read_text() == (job / "2.result").read_text()
    assert othorro.json("work", unit)["counted"] is False


def test_work_reports_the_threads_that_it_used(othorro, tmp_path):
    split(othorro, tmp_path)
    assert othorro.json("work", tmp_path / "1.unit", "--threads", 4)["threads"] == 1


@pytest.mark.parametrize("fault, cause", [
    (lambda path: path.unlink(), "missing"),
    (lambda path: path.write_text(""), "damaged"),
    (lambda path: path.write_text(path.read_text()[:-25]), "damaged"),
    (lambda path: path.write_text(path.read_text().replace("nodes ", "nodes 1")), "damaged"),
    (lambda path: shutil.copy(path.with_name("1.result"), path), "another unit"),
    (lambda path: shutil.copy(SAMPLE / "2.result", path), "another job")])
def test_merge_names_the_unit_to_redo(othorro, job, fault, cause):
    fault(job / "2.result")
    message = othorro.refusal("merge", job)
    assert f"redo {job}/2.unit" in message and cause in message
    othorro.run("work", job / "2.unit")
    assert othorro.json("merge", job)["nodes"] == 55180


def test_a_lost_unit_is_noticed_and_split_restores_it(othorro, job):
    before = contents(job)
    (job / "3.unit").unlink()
    (job / "3.result").unlink()
    assert "split again" in othorro.refusal("merge", job)
    split(othorro, job)
    othorro.run("work", job / "3.unit")
    assert contents(job) == before


def test_merge_refuses_a_stray_result_and_an_empty_folder(othorro, job, tmp_path):
    shutil.copy(SAMPLE / "1.result", job / "9.result")
    assert "9.result is foreign" in othorro.refusal("merge", job)
    assert "no good unit" in othorro.refusal("merge", tmp_path)


@pytest.mark.parametrize("change", [{"depth": 8}, {"at": 2}, {"units": 4}, {"flags": ("--flat",)}])
def test_split_does_not_overwrite_another_job(othorro, job, change):
    before = contents(job)
    assert "another job" in split(othorro, job, status=2, **change).stderr
    assert contents(job) == before


def test_work_refuses_a_bad_unit(othorro, job):
    unit = job / "1.unit"
    good = unit.read_text()
    for text, cause in [(good.replace("-X", "XX", 1), "checksum"), (good[:200], "cut short"), ("", "othorro-unit"),
                        (good.replace("othorro-unit 1", "othorro-unit 2"), "later release")]:
        unit.write_text(text)
        assert cause in othorro.refusal("work", unit)


def test_totals_never_wrap(othorro, tmp_path):
    split(othorro, tmp_path, depth=0, at=0, units=2)
    work_all(othorro, tmp_path)
    reseal(tmp_path / "1.result", "nodes 1", f"nodes {2 ** 64 - 1}")
    assert othorro.json("merge", tmp_path)["nodes"] == 2 ** 64 - 1
    reseal(tmp_path / "2.result", "nodes 0", "nodes 1")
    assert "overflows" in othorro.refusal("merge", tmp_path)


@pytest.fixture
def endless(othorro, tmp_path):
    """A unit that no test could wait for."""
    split(othorro, tmp_path, depth=24, units=1)
    return tmp_path / "1.unit"


def test_work_finds_a_full_disk_before_it_counts(othorro, endless):
    message = othorro.refusal("work", endless, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40)))
    assert "cannot write" in message
    assert list(contents(endless.parent)) == ["1.unit"]


def test_work_finds_a_read_only_result_before_it_counts(othorro, endless):
    result = endless.with_suffix(".result")
    result.write_text("mine")
    result.chmod(0o444)
    assert f"cannot write {result}: Permission denied" in othorro.refusal("work", endless)
    assert result.read_text() == "mine"


def test_work_hands_over_a_count_that_it_could_not_write(othorro, job):
    result = job / "1.result"
    good = result.read_text()
    result.unlink()
    result.symlink_to(job / "unmounted/1.result")  # Only the write itself tries a link.
    done = othorro.run("work", job / "1.unit", status=2)
    assert "cannot write" in done.stderr and done.stdout.endswith(f"{result}\n{good}")
    assert othorro.json("work", job / "1.unit", status=2)["unsaved_result"] == good


def test_work_shows_a_terminal_an_estimate(othorro, endless):
    with othorro.terminal("work", endless, "--json", "--threads", 1) as terminal:
        assert re.search(r"1\.unit: .* so far, about .* (days|years) left", terminal.read(until=" left"))


def test_split_leaves_read_only_units_alone(othorro, job):
    for path in job.iterdir():
        path.chmod(0o444)
    (job / "3.unit").unlink()
    split(othorro, job)
    (job / "3.unit").write_text("mine")
    (job / "3.unit").chmod(0o444)
    assert "3.unit: Permission denied" in split(othorro, job, status=2).stderr
    assert (job / "3.unit").read_text() == "mine"


@pytest.mark.parametrize("command", [("work", "2.unit"), ("merge", "."),
                                     ("split", 7, "--at", 3, "--units", 3, "--out", ".")])
def test_what_a_killed_run_left_is_removed(othorro, job, command):
    (job / "notes.0123abcd.tmp").write_text("mine")
    before = contents(job)
    (job / "2.result.0123abcd.tmp").write_text("othorro-res")
    othorro.run(*command, cwd=job)
    assert contents(job) == before


@pytest.mark.parametrize("lost, foreign", [(["2.result"], ["2.unit"]), (["1.result"], ["1.unit"]),
                                           (["2.unit"], ["2.result"]), (["3.unit", "3.result"], ["1.result"]),
                                           (["3.unit", "3.result"], ["1.unit"])])
def test_the_advice_of_merge_works(othorro, job, lost, foreign):
    for name in lost:
        (job / name).unlink()
    for name in foreign:
        shutil.copy(SAMPLE / name, job)
    advice = othorro.run("merge", job, status=2).stderr
    assert re.findall(r"job/(\S+) is foreign to this job; move it away", advice) == foreign
    assert "split again" in advice
    for name in foreign:
        (job / name).unlink()
    split(othorro, job)
    work_all(othorro, job)
    assert othorro.json("merge", job)["nodes"] == 55180


def test_merge_lists_the_pending_units(othorro, job):
    assert othorro.run("merge", job, "--pending").stdout == ""
    (job / "1.result").unlink()
    (job / "3.result").write_text("")
    assert othorro.run("merge", job, "--pending").stdout == f"{job}/1.unit\n{job}/3.unit\n"


def test_files_in_format_1_are_still_read(othorro, tmp_path):
    assert othorro.json("merge", SAMPLE)["nodes"] == 6800
    for unit in SAMPLE.glob("*.unit"):
        (tmp_path / unit.name).write_bytes(unit.read_bytes().replace(b"\n", b"\r\n"))
    work_all(othorro, tmp_path)
    assert othorro.json("merge", tmp_path)["nodes"] == 6800


def test_gnu_parallel_runs_the_job(othorro, tmp_path):
    variables = {**os.environ, "PATH": f"{os.path.dirname(othorro.path)}:{os.environ['PATH']}", "HOME": str(tmp_path)}
    lines = """othorro split 9 --at 4 --units 8 --out job
               parallel othorro work --threads 1 ::: job/*.unit
               othorro merge job"""
    done = subprocess.run(["sh", "-ec", lines], cwd=tmp_path, env=variables, capture_output=True, text=True,
                          timeout=120)
    assert "depth 9: 3046296 leaves" in done.stdout, done.stderr


# ssh [OPTIONS] HOST [--] COMMAND, on this machine.
SSH = """#!/bin/sh
while [ "$1" != node ]; do shift || exit 255; done
shift
[ "$1" = -- ] && shift
cd "$REMOTE_HOME" && HOME=$REMOTE_HOME ON_NODE=yes exec sh -c "$*"
"""


@pytest.mark.parametrize("recipe, remote_home", [(0, "home"), (1, "elsewhere"), (1, "home")])
def test_the_remote_recipes_keep_the_job_and_count_no_unit_twice(othorro, tmp_path, recipe, remote_home):
    home, programs, log = tmp_path / "home", tmp_path / "bin", tmp_path / "log"
    for folder in (home, programs, tmp_path / "elsewhere"):
        folder.mkdir()
    logger = f'#!/bin/sh\n[ -z "$ON_NODE" ] || exec "{othorro.path}" "$@" >>"{log}"\nexec "{othorro.path}" "$@"\n'
    for name, script in (("ssh", SSH), ("othorro", logger)):
        (programs / name).write_text(script)
        (programs / name).chmod(0o755)
    (home / "hosts").write_text("1/node\n")  # With its cores, which parallel would take a second to find out.
    split(othorro, home / "job", units=2)
    othorro.run("work", home / "job/1.unit")
    before = contents(home / "job")

    blocks = re.findall(r"```sh\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    lines = [block for block in blocks if "--sshloginfile" in block][recipe]
    variables = {"PATH": f"{programs}:{os.environ['PATH']}", "HOME": str(home), "SHELL": "/bin/sh",
                 "REMOTE_HOME": str(tmp_path / remote_home)}
    subprocess.run(["sh", "-ec", lines], cwd=home, env=variables, stdin=subprocess.DEVNULL, check=True, timeout=120)

    assert before.items() < contents(home / "job").items()
    assert othorro.json("merge", home / "job")["nodes"] == 55180
    assert [line.split(":")[0] for line in log.read_text().splitlines() if "already" not in line] == ["job/2.unit"]
    assert not list((tmp_path / "elsewhere").rglob("*.unit"))


# sbatch --wait, with Slurm's default MaxArraySize. The tasks from $CANCEL_FROM on are cancelled in the queue, and like
# the real one it then exits with 0.
SBATCH = """#!/bin/sh
for argument; do
  case $argument in
    --array=1-*) last=${argument#*1-} ;;
    --cpus-per-task=*) export SLURM_CPUS_PER_TASK=${argument#*=} ;;
  esac
done
[ "$last" -le 1000 ] && [ "$(wc -l <arrays)" -lt 20 ] || exit 1
echo "$last" >>arrays
for task in $(seq "$last"); do
  [ "$task" -lt "$CANCEL_FROM" ] || break
  SLURM_ARRAY_TASK_ID=$task sh -c "$argument" || exit
done
"""
SMALL_SOLVE = "--solve --size 4 --at 3 --units 2 --guess 0"  # The guess is wrong, so it takes several splits.


def run_slurm_recipe(othorro, folder, job, cancel_from=1001, largest_array=1000):
    """Gives the finished shell, and the size of each array. The file `calls` gets the arguments of each othorro."""
    logger = f'#!/bin/sh\necho "$*" >>calls\nexec "{othorro.path}" "$@"\n'
    for name, script in (("sbatch", SBATCH), ("othorro", logger)):
        (folder / name).write_text(script)
        (folder / name).chmod(0o755)
    (folder / "arrays").write_text("")
    (recipe,) = [block for block in re.findall(r"```sh\n(.*?)```", MANUAL.read_text(), re.DOTALL) if "sbatch" in block]
    assert "--solve --size 6" in recipe
    recipe = recipe.replace("--solve --size 6", job).replace("1000", str(largest_array))
    if "--solve" not in job:
        recipe = recipe.replace(" --proof proof.txt", "")
    variables = {"PATH": f"{folder}:{os.environ['PATH']}", "CANCEL_FROM": str(cancel_from)}
    done = subprocess.run(["sh", "-c", recipe], cwd=folder, env=variables, capture_output=True, text=True, timeout=120)
    return done, [int(size) for size in (folder / "arrays").read_text().split()]


def test_the_slurm_recipe_solves_with_the_cores_of_each_task(othorro, tmp_path):
    done, arrays = run_slurm_recipe(othorro, tmp_path, SMALL_SOLVE)
    assert done.returncode == 0 and len(arrays) > 1, done.stderr
    assert othorro.json("check", tmp_path / "proof.txt")["lower"] == -10
    work = [call for call in (tmp_path / "calls").read_text().splitlines() if call.startswith("work")]
    assert len(work) == sum(arrays) and all(" --threads 8 " in call for call in work)


def test_the_slurm_recipe_cuts_a_large_job_into_arrays_that_fit(othorro, tmp_path):
    assert run_slurm_recipe(othorro, tmp_path, "7 --at 3 --units 1024", cancel_from=1)[1] == [1000]


def test_the_slurm_recipe_goes_on_to_the_next_array(othorro, tmp_path):
    done, arrays = run_slurm_recipe(othorro, tmp_path, "7 --at 3 --units 12", largest_array=5)
    assert arrays == [5, 5, 2] and "depth 7: 55180 leaves" in done.stdout, done.stderr


@pytest.mark.parametrize("job", [SMALL_SOLVE, "7 --at 3 --units 3"])
@pytest.mark.parametrize("cancel_from", [1, 2])
def test_the_slurm_recipe_stops_at_a_cancelled_array_and_can_be_resumed(othorro, tmp_path, job, cancel_from):
    done, arrays = run_slurm_recipe(othorro, tmp_path, job, cancel_from)
    assert len(arrays) == 1 and done.returncode == 2 and "redo job/2.unit" in done.stderr
    done, later_arrays = run_slurm_recipe(othorro, tmp_path, job)
    assert done.returncode == 0 and later_arrays[0] == arrays[0] - (cancel_from - 1)


def test_the_total_is_exact_after_workers_are_killed(othorro, tmp_path):
    split(othorro, tmp_path, depth=10, at=4, units=4)
    units = sorted(tmp_path.glob("*.unit"))
    othorro.run("work", units[0])
    killed = 0
    for patience in (0, 0.002, 0.005, 0.01, 0.02, 0.05):
        for unit, backend in zip(units, ["bitboard", "bitboard", "bitboard", "reference"]):
            with othorro.start("work", unit, "--threads", 1, "--backend", backend) as worker:
                try:
                    worker.wait(patience)
                except subprocess.TimeoutExpired:
                    worker.kill()
            killed += worker.returncode == -signal.SIGKILL
    assert killed > 0
    refusal = othorro.run("merge", tmp_path, status=2).stderr
    assert "4.unit: its result is missing" in refusal and "damaged" not in refusal
    work_all(othorro, tmp_path)
    assert othorro.json("merge", tmp_path)["nodes"] == 25183924
