"""Reads what an SVG picture says, without the layout, which depends on the machine's fonts."""
import collections
import re
import xml.etree.ElementTree as ElementTree

Panel = collections.namedtuple("Panel", "captions lines")
Line = collections.namedtuple("Line", "label style points")  # points: x -> y, in the units of the axes


def read_graph(file):
    """Of Graphviz: the words and the colours of the graph's caption, of each node and of each edge, by name."""
    parts = {}
    for group in ElementTree.parse(file).iterfind(".//{*}g[{*}title]"):
        words = "".join(text.text or "" for text in group.iterfind("{*}text"))
        colours = [shape.get(key) for shape in group for key in ("fill", "stroke") if shape.get(key, "")[:1] == "#"]
        parts[group.findtext("{*}title")] = ("".join(words.split()), colours)
    assert len(parts) > 1, file
    return parts


def groups(parent, kind):
    return [child for child in parent if child.get("id", "").startswith(kind)]


def texts(*parents):
    """Matplotlib draws letters as shapes, under a comment that has the text."""
    return [text[0].text.strip() for parent in parents for text in groups(parent, "text_")]


def scale(axis, coordinate):
    """From a coordinate of the page to one of the axis, as its first two labels give it. 10^k counts as k."""
    ticks = [(float(tick.find(".//{*}use").get(coordinate)), float(re.findall(r"-?[\d.]+", label)[-1]))
             for tick in groups(axis, f"{coordinate}tick_") for label in texts(tick)]
    (first, low), (second, high) = ticks[:2]
    return lambda mark: low + (float(mark.get(coordinate)) - first) * (high - low) / (second - first)


def style(line):
    """Its colour and its dashes."""
    return tuple(re.findall(r"stroke(?:-dasharray)?: ([^;]+)", line.find("{*}path").get("style")))


def read_plot(file):
    """Of matplotlib: the panels, whose lines have marks and a logarithmic y. Panels may share a y axis and a legend."""
    parser = ElementTree.XMLParser(target=ElementTree.TreeBuilder(insert_comments=True))
    all_axes = groups(ElementTree.parse(file, parser).find("{*}g"), "axes_")
    legends = [legend for axes in all_axes for legend in groups(axes, "legend_")]
    panels = []
    for axes in all_axes:
        across, up = groups(axes, "matplotlib.axis_")
        x = scale(across, "x")
        if texts(*groups(up, "ytick_")):
            y = scale(up, "y")
        legend = (groups(axes, "legend_") or legends)[0]
        labels = dict(zip(map(style, groups(legend, "line2d_")), texts(legend)))
        lines = [Line(labels[style(line)], style(line),
                      {round(x(mark), 2): 10 ** y(mark) for mark in line.iterfind(".//{*}use")})
                 for line in groups(axes, "line2d_")]
        assert lines, file
        panels.append(Panel(texts(axes, across, up), lines))
    assert panels, file
    return panels
