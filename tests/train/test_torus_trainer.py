"""othorro_fit_torus, whose path is in $TORUS_TRAINER."""
import os
import pathlib
import subprocess

import pytest

WEIGHTS = pathlib.Path(__file__).parents[2] / "engine/src/bitboard/learned/torus_weights.bin"
STAGE_BYTES = 88


def train(path, *arguments, **options):
    return subprocess.run([os.environ["TORUS_TRAINER"], path, *map(str, arguments)], capture_output=True, **options)


def test_one_size_is_trained_alike_on_any_number_of_cores(tmp_path):
    one_core = {min(os.sched_getaffinity(0))}
    train(tmp_path / "one", 5, 5, check=True, preexec_fn=lambda: os.sched_setaffinity(0, one_core))
    train(tmp_path / "all", 5, 5, check=True)
    made, built_in, end_of_5x5 = (tmp_path / "all").read_bytes(), WEIGHTS.read_bytes(), 26 * STAGE_BYTES
    assert made == (tmp_path / "one").read_bytes()
    assert made[:end_of_5x5] != built_in[:end_of_5x5] and made[end_of_5x5:] == built_in[end_of_5x5:]


@pytest.mark.parametrize("arguments", [(0,), (100, 17), ("many",)])
def test_bad_usage_writes_nothing(tmp_path, arguments):
    assert train(tmp_path / "weights", *arguments).returncode == 2
    assert not (tmp_path / "weights").exists()
