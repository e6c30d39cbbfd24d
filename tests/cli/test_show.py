"""The pictures of othorro show --svg."""
from xml.etree import ElementTree

import pytest


def picture(othorro, tmp_path, *flags):
    othorro.run("show", *flags, "--svg", tmp_path / "board.svg")
    return ElementTree.parse(tmp_path / "board.svg")


def marked(svg, kind):
    """The names of the squares with a circle of that class."""
    return [f"{chr(ord('a') + int(circle.get('cx')) // 40 - 1)}{int(circle.get('cy')) // 40}"
            for circle in svg.findall(f"{{*}}circle[@class='{kind}']")]


def rings(svg):
    return svg.findall("{*}path[@class='ring']")


@pytest.mark.parametrize("flags, caption", [
    (("--moves", "c1"), "White to move"),
    (("--size", 4, "--moves", "a3 d1 a4 d3 c1 b3 c3 d4"), "Black must pass"),
    (("--size", 4, "--moves", "c1 d1 d2 c2"), "Game over: White wins"),
    (("--size", 2), "Game over: Black wins"),
    (("--size", 2, "--flat"), "Game over: a draw")])
def test_the_caption_says_what_comes_next(othorro, tmp_path, flags, caption):
    assert picture(othorro, tmp_path, *flags).findall("{*}text")[-1].text == caption


def test_the_last_move_and_its_flips_are_marked(othorro, tmp_path):
    svg = picture(othorro, tmp_path, "--moves", "c1 c8")
    assert (marked(svg, "last"), marked(svg, "flipped"), rings(svg)) == (["c8"], ["b1"], [])
    start = picture(othorro, tmp_path)
    assert marked(start, "last") == marked(start, "flipped") == []


def test_a_ring_is_drawn(othorro, tmp_path):
    svg = picture(othorro, tmp_path, "--position=-OOO---O--O--O-- X", "--moves", "a1")
    assert marked(svg, "flipped") == ["b1", "c1", "d1", "d2", "c3", "b4"] and len(rings(svg)) == 2


def test_a_game_file_and_a_pass_keep_the_last_move(othorro, tmp_path):
    (tmp_path / "game").write_text("a3 d1 a4 d3 c1 b3 c3 d4 pass\n")
    assert marked(picture(othorro, tmp_path, "--size", 4, "--file", tmp_path / "game"), "last") == ["d4"]


@pytest.mark.parametrize("name", ["board.png", "board.JPG", "board.svg.pdf"])
def test_the_name_of_another_format_is_refused(othorro, tmp_path, name):
    assert "writes SVG" in othorro.refusal("show", "--svg", tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_any_other_name_will_do(othorro):
    assert othorro.run("show", "--svg", "/dev/stdout").stdout.startswith("<svg")
