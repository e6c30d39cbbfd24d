"""Every link of the manual, and every mention of one of its pages in the code, leads somewhere."""
import collections
import re
import urllib.parse

import pytest
from markdown_it import MarkdownIt

from conftest import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]


def parse(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """The targets of its links and pictures that are not on the web."""
    targets = [child.attrGet("href") or child.attrGet("src") for token in parse(page) for child in token.children or []]
    return [urllib.parse.unquote(target) for target in targets if target and not urllib.parse.urlsplit(target).scheme]


def anchors(page):
    """As GitHub names the headings: a name that repeats gets -1, -2 and so on."""
    tokens, seen = parse(page), collections.Counter()
    for opening, content in zip(tokens, tokens[1:]):
        if opening.type == "heading_open":
            text = "".join(child.content for child in content.children)
            name = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            yield f"{name}-{seen[name]}" if seen[name] else name
            seen[name] += 1


def destination(page, link):
    path = link.partition("#")[0]
    return (page.parent / path).resolve() if path else page


def is_dead(page, link):
    file, anchor = destination(page, link), link.partition("#")[2]
    return not file.exists() or (anchor != "" and anchor not in anchors(file))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_link_is_dead(page):
    assert [link for link in links(page) if is_dead(page, link)] == []


def test_dead_links_are_found(tmp_path):
    (tmp_path / "b.md").write_text("# The `6×6` torus\n## Twice\n## Twice\n```sh\n# comment\n```\n", encoding="utf-8")
    page = tmp_path / "a.md"
    page.write_text("# Top\n[a](#top) [b](b.md#the-66-torus) [c](b.md#twice-1) [d](https://example.org/x) `[e](code)`\n"
                    "[f](#bottom) ![g](g.png) [h][name]\n\n| a |\n|---|\n| [i](b.md#comment) |\n\n[name]: c.md\n")
    assert [link for link in links(page) if is_dead(page, link)] == ["#bottom", "g.png", "c.md", "b.md#comment"]


def test_the_readme_lists_every_page():
    readme = PAGES[0]
    assert set(PAGES[1:]) <= {destination(readme, link) for link in links(readme)}


def test_the_installed_pages_link_only_to_each_other():
    assert [(page.name, link) for page in DOCS.rglob("*.md") for link in links(page)
            if DOCS not in destination(page, link).parents] == []


def test_the_pages_that_the_code_names_exist():
    sources = [file for folder in (".ci", "bench", "engine", "tests", "tools") for file in (ROOT / folder).rglob("*")
               if file.is_file() and file.suffix != ".pyc" and "node_modules" not in file.parts]
    mentions = {(str(file.relative_to(ROOT)), link) for file in sources + PAGES
                for link in re.findall(r"\bdocs/[\w/-]+\.\w+(?:#[\w-]+)?", file.read_text("utf-8", errors="replace"))}
    assert mentions and [(file, link) for file, link in mentions if is_dead(PAGES[0], link)] == []
