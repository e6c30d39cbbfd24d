"""The includes obey the table in docs/architecture.md, and the check finds one that does not."""
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def check(root):
    return subprocess.run([ROOT / "tools/check_layers.py", root], text=True, capture_output=True)


def test_the_project_obeys_its_table():
    result = check(ROOT)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("file, header, complaint", [
    ("engine/src/search/new.cpp", "api/backend/implementation.hpp", "not below"),
    ("engine/src/reference/new.cpp", "bitboard/bits.hpp", "not below"),
    ("engine/src/base/core/new.cpp", "othorro/engine.hpp", "not below"),
    ("engine/src/play/players/new.cpp", "play/gtp/protocol.hpp", "cycle"),
    ("engine/src/bitboard/simd/new.hpp", "bitboard/word/word_rules.hpp", "cycle"),
    ("engine/src/jobs/checker/new.cpp", "jobs/units/proof_graph.hpp", "what this folder checks"),
    ("engine/src/jobs/checker/new.cpp", "search/solve/solver.hpp", "what this folder checks"),
    ("tools/cli/commands/new.cpp", "base/runtime/team.hpp", "private"),
    ("tools/report/new.cpp", "terminal/output.hpp", "private"),
    ("tools/python/bindings/new.cpp", "base/core/random.hpp", "private"),
    ("engine/src/elsewhere/new.cpp", "base/core/scoring.hpp", "does not have it"),
])
def test_an_include_against_the_table_fails(tmp_path, file, header, complaint):
    for folder in ("engine", "tools/cli", "tools/report", "tools/python/bindings", "tools/page/bindings", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(f'#include "{header}"\n')
    result = check(tmp_path)
    assert result.returncode == 1
    assert complaint in result.stderr and str(Path(file).parent) in result.stderr
