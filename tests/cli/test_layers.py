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
    ("engine/src/play/new.cpp", "gtp/client.hpp", "not below"),
    ("engine/src/search/new.cpp", "solve/tactics.hpp", "not below"),
    ("engine/src/reference/new.cpp", "runtime/team.hpp", "not below"),
    ("engine/src/core/new.cpp", "othorro/engine.hpp", "not below"),
    ("engine/src/bitboard/simd/new.hpp", "bitboard/word/word_rules.hpp", "not below"),
    ("tools/cli/commands/new.cpp", "runtime/team.hpp", "private"),
    ("tools/report/new.cpp", "terminal/output.hpp", "private"),
    ("tools/python/bindings/new.cpp", "core/random.hpp", "private"),
    ("engine/src/judge/new.cpp", "verify/sandbox.hpp", "not below"),
    ("engine/src/elsewhere/new.cpp", "core/scoring.hpp", "does not have it"),
])
def test_an_include_against_the_table_fails(tmp_path, file, header, complaint):
    for folder in ("engine", "tools/cli", "tools/report", "tools/python/bindings", "tools/page/bindings", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(f'#include "{header}"\n')
    result = check(tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith(file) and complaint in result.stderr
