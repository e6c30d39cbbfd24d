"""othorro_fit_evaluation, whose path is in $TRAINER, with two games in a generation."""
import os
import struct
import subprocess

import pytest

UNITS = 32
ROWS = 119_892
OUTPUT_ROWS = 65


def command(weights, games=2):
    return [os.environ["TRAINER"], str(weights), str(games)]


def checkpoint(games=2, generations_done=64, weight=0.125):
    """Format 1: a header, the rows of weights, and a running sum for each. The first and last fill 128-byte blocks."""
    header = struct.pack("32sii", b"othorro training 1\n", games, generations_done).ljust(128, b"\0")
    body = struct.pack("f", weight) * (ROWS * UNITS) + bytes(4 * ROWS)
    return header + body + bytes(-len(body) % 128)


def test_a_killed_run_goes_on_to_the_weights_of_a_whole_one_on_one_core(tmp_path):
    one_core = {min(os.sched_getaffinity(0))}
    subprocess.run(command(tmp_path / "whole"), check=True, capture_output=True,
                   preexec_fn=lambda: os.sched_setaffinity(0, one_core))
    with subprocess.Popen(command(tmp_path / "killed"), stderr=subprocess.PIPE, text=True) as first:
        assert first.stderr.readline().startswith("generation 1 of 64")
        first.kill()
    second = subprocess.run(command(tmp_path / "killed"), check=True, capture_output=True, text=True)
    assert "generation 1 of 64" not in second.stderr and "generation 64 of 64" in second.stderr
    assert (tmp_path / "killed").read_bytes() == (tmp_path / "whole").read_bytes()


def test_a_checkpoint_of_format_1_is_read(tmp_path):
    (tmp_path / "weights.checkpoint").write_bytes(checkpoint())
    subprocess.run(command(tmp_path / "weights"), check=True)
    features, outputs = bytes([128 + 32]) * (ROWS - OUTPUT_ROWS), bytes([128 + 2]) * OUTPUT_ROWS
    assert (tmp_path / "weights").read_bytes() == features * UNITS + outputs * UNITS


@pytest.mark.parametrize("games, cut_off, cause", [(2, 1, "not a whole checkpoint"), (3, 0, "is for 3 games")])
def test_a_checkpoint_that_does_not_fit_is_refused_and_kept(tmp_path, games, cut_off, cause):
    content = checkpoint(games)[:-cut_off or None]
    (tmp_path / "weights.checkpoint").write_bytes(content)
    result = subprocess.run(command(tmp_path / "weights"), capture_output=True, text=True)
    assert result.returncode == 2 and cause in result.stderr
    assert (tmp_path / "weights.checkpoint").read_bytes() == content
