#!/usr/bin/env python3
"""Checks every #include against the table of layers in docs/architecture.md.

    tools/check_layers.py [ROOT]

A file may include its own group and those of a lower level, and the folders inside a group may not form a cycle. A
front end may use only the library's public headers and tools/report.
"""
import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

LIBRARY = "engine/src"
PUBLIC = "engine/include"
# Each part of the project, and the folder that its includes are named from.
PARTS = {PUBLIC: PUBLIC, LIBRARY: LIBRARY, "tools/report": "tools", "tools/cli": "tools/cli",
         "tools/python/bindings": "tools/python", "tools/page/bindings": "tools/page"}
SHARED = {"othorro": PUBLIC, "report": "tools"}
# A check is worth nothing if it shares code with what it checks.
INDEPENDENT = {f"{LIBRARY}/jobs/checker": re.compile(r"jobs/units/|search/|bitboard/")}


@dataclass(frozen=True)
class Layer:
    level: int
    group: str


def read_table(page: str) -> dict[str, Layer]:
    """The layer of each group and of each public header, by its path from the root."""
    layers = {}
    for level, name, headers in re.findall(r"^\| (\d+) \| `([\w/]+)` \|[^|]*\|([^|]*)\|", page, re.MULTILINE):
        layer = Layer(int(level), name if name.startswith("tools/") else f"{LIBRARY}/{name}")
        layers[layer.group] = layer
        layers.update({f"{PUBLIC}/othorro/{header}.hpp": layer for header in re.findall(r"`(\w+)`", headers)})
    return layers


def problems(root: Path) -> Iterator[str]:
    layers = read_table((root / "docs/architecture.md").read_text(encoding="utf-8"))
    folders_used: dict[str, set[str]] = defaultdict(set)

    def layer_of(path: str) -> Layer | None:
        return next((layers[name] for name in (path, *map(str, PurePosixPath(path).parents)) if name in layers), None)

    for part, top in PARTS.items():
        for file in sorted((root / part).rglob("*.[ch]pp")):
            path = file.relative_to(root).as_posix()
            folder, own = path.rpartition("/")[0], layer_of(path)
            if own is None:
                yield f"{path}: the table does not have it"
                continue
            for name in re.findall(r'^#include ["<](\S+\.hpp)[">]', file.read_text(encoding="utf-8"), re.MULTILINE):
                target = SHARED.get(name.partition("/")[0], top) + "/" + name
                used = layer_of(target)
                if not (root / target).exists():
                    if any((root / other / name).exists() for other in PARTS.values()):
                        yield f"{path}: {name} is private to another part of the project"
                elif used is not None and used != own and used.level >= own.level:
                    yield f"{path}: {name} is of level {used.level}, which is not below {own.level}"
                elif ".." in name:
                    yield f"{path}: {name} must be named from {top}"
                elif folder in INDEPENDENT and INDEPENDENT[folder].match(name):
                    yield f"{path}: {name} belongs to what this folder checks"
                elif not target.startswith(PUBLIC):
                    folders_used[folder] |= {target.rpartition("/")[0]} - {folder}
    try:
        graphlib.TopologicalSorter(folders_used).prepare()
    except graphlib.CycleError as cycle:
        yield "these folders form a cycle: " + ", ".join(cycle.args[1])


def main() -> int:
    found = list(problems(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1]))
    print(*found, sep="\n", end="\n" if found else "", file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
