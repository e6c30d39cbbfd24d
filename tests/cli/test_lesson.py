"""The commands of docs/lesson.md, and the plot."""
import os
import re
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest

from conftest import ROOT, TIMEOUT

PLOT = ROOT / "tools/python/plot_depths.py"


def test_the_lesson_shows_what_its_commands_print(othorro, tmp_path):
    (tmp_path / "othorro").symlink_to(othorro.path)
    (tmp_path / "othorro-plot").symlink_to(PLOT)
    environment = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    page = (ROOT / "docs/lesson.md").read_text()
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", page, re.MULTILINE)
    assert len(steps) >= 10
    for command, shown in steps:
        done = subprocess.run(["bash", "-ec", command], cwd=tmp_path, env=environment, capture_output=True, text=True,
                              timeout=TIMEOUT)
        assert done.returncode == 0 and "othorro:" not in done.stderr, command + done.stderr
        assert not shown or done.stdout == shown, command
    pictures = re.findall(r"\]\((\S+\.png)\)", page)
    assert sorted(pictures) == sorted(path.name for path in tmp_path.glob("*.png"))
    for name in pictures:
        assert (tmp_path / name).read_bytes()[:4] == (ROOT / "docs" / name).read_bytes()[:4] == b"\x89PNG"


def plot(*arguments, stdin=""):
    return subprocess.run([PLOT, *arguments], input=stdin, capture_output=True, text=True, timeout=TIMEOUT)


def test_the_plot_has_a_line_for_each_search_in_json_or_csv(othorro, tmp_path):
    flags = ("compare", "--depths", "1-3", "--size", 6, "--flat", "--isa", "portable")
    (tmp_path / "a.json").write_text(othorro.run(*flags, "--json").stdout)
    saved_by_a_spreadsheet = othorro.run(*flags, "--order", "reverse", "--csv").stdout.replace("\n", "\r\n")
    (tmp_path / "b.csv").write_text(saved_by_a_spreadsheet, encoding="utf-8-sig")
    done = plot(tmp_path / "a.json", tmp_path / "b.csv", tmp_path / "a.svg")
    assert done.returncode == 0, done.stderr
    ElementTree.parse(tmp_path / "a.svg")
    labels = set(re.findall(r"<!-- (.*) -->", (tmp_path / "a.svg").read_text()))
    assert labels >= {"minmax", "alpha-beta", "alpha-beta, reverse", "ordered-no-table", "ordered, portable",
                      "minmax, reference", "What pruning gains, on the 6×6 flat board"}


@pytest.mark.parametrize("commands, picture, cause", [
    ([("compare", 1, "--json")], "results.json", "ends in .png"),
    ([("search", 1, "--json")], "a.png", "lacks the field 'rows'"),
    ([], "a.png", "nothing to plot"),
    ([("compare", 1, "--csv"), ("compare", 1, "--csv", "--size", 4)], "a.png", "several positions")])
def test_the_plot_names_what_is_wrong(othorro, tmp_path, commands, picture, cause):
    done = plot(tmp_path / picture, stdin="".join(othorro.run(*command).stdout for command in commands))
    assert done.returncode != 0 and cause in done.stderr and not (tmp_path / picture).exists()
