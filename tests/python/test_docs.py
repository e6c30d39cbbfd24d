import doctest
import inspect
import re
import subprocess
import sys

import othorro
from conftest import ROOT


def test_the_page(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    examples = re.sub(r"(?<=\d)\n\n(?= )", "\n<BLANKLINE>\n", examples)  # Within the crosstable
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0))
    assert (failed, tried) == (0, page.count(">>> "))


def test_the_packages_own_example():
    assert doctest.testmod(othorro) == (0, 2)


def test_every_public_name_has_a_docstring():
    things = [getattr(othorro, name) for name in othorro.__all__ if name != "__version__"]
    things += [
        member for thing in things if inspect.isclass(thing) for name, member in vars(thing).items() if name[0] != "_"
    ]
    assert [
        thing
        for thing in things
        if (inspect.isfunction(thing) or isinstance(thing, (type, property))) and not thing.__doc__
    ] == []


def test_the_worked_example_beats_the_specification():
    output = subprocess.run(
        [sys.executable, ROOT / "tools/python/examples/learn_an_evaluation.py"],
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    assert "labelled 100000 positions" in output
    assert re.search(r"model against specification .* \+\d+\.\d \(\+\d+\.\d to", output), output
