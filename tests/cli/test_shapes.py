"""No public struct escapes tests/install/released/shapes.cpp."""
import re

from conftest import ROOT


def test_every_public_struct_but_the_options_is_unpacked():
    headers = "".join(path.read_text() for path in (ROOT / "engine/include/othorro").glob("*.hpp"))
    # C++ cannot unpack a struct that adds members to its base's, and an empty one has nothing to unpack.
    unpackable = re.findall(r"^ *struct (\w+) (?!: |\{\})", headers, re.M)
    structs = {name for name in unpackable if not name.endswith("Options")}
    aliases = dict(re.findall(r"^using (\w+) = (\w+);", headers, re.M))
    shapes = (ROOT / "tests/install/released/shapes.cpp").read_text()
    assert structs == {aliases.get(name, name) for name in re.findall(r"^UNPACKS\((?:\w+::)*(\w+),", shapes, re.M)}
