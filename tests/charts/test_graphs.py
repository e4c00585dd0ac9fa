import re
from itertools import combinations, pairwise
from xml.etree import ElementTree

import altair as alt
import numpy as np
import pytest

from ddcore.charts import BLUE, GREEN, ORANGE, graph, label, live, network, slider
from ddcore.charts.graphs.layers import crossings, layered
from ddcore.charts.graphs.layout import Sizes, lay_out
from tests.drawing import compiled, drawn, texts

CHAIN = [("x", "product"), ("w", "product"), ("product", "sum"), ("b", "sum"), ("sum", "loss")]


def parts(picture):
    marks = ElementTree.fromstring(picture).iterfind(".//*[@data-part]")
    return {mark.get("data-part"): mark.attrib for mark in marks}


def corner(mark):
    return np.array(re.match(r"M([\d.]+),([\d.]+)", mark["d"]).groups(), float)


def points_on(path):
    """Of a path of lines and cubic curves."""
    t, here, found = np.linspace(0, 1, 30)[:, None], None, []
    for command, numbers in re.findall(r"([MLC])([^MLC]+)", path):
        given = np.array(re.split("[ ,]", numbers), float).reshape(-1, 2)
        if command != "M":
            hull = [here, *given]
            while len(hull) > 1:
                hull = [a + (b - a) * t for a, b in pairwise(hull)]
            found += hull
        here = given[-1]
    return np.concatenate(found)


def test_an_input_enters_just_before_its_use():
    assert layered(5, [(0, 1), (1, 2), (2, 3), (4, 3)]).layers == [[0], [1], [2, 4], [3]]


def test_a_shuffled_tree_has_no_crossings():
    name = np.random.default_rng(0).permutation(31).tolist()
    tree = layered(31, [(name[(child - 1) // 2], name[child]) for child in range(1, 31)])
    assert crossings([sorted(layer) for layer in tree.layers], tree.after) > 20
    assert crossings(tree.layers, tree.after) == 0


@pytest.mark.parametrize("down", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_in_any_graph_nothing_overlaps_and_each_arrow_meets_its_target(seed, down):
    rng = np.random.default_rng(seed)
    edges = [(n, int(n + rng.integers(1, 9)) % 9) for n in [*range(9), *range(seed % 7)]]
    words = {edge: ((rng.uniform(10, 60), 16), (30, 16)) for edge in range(0, len(edges), 3)}
    sizes = Sizes(rng.uniform(34, 80, (9, 2)).tolist(), words)
    layout = lay_out(layered(9, edges, words), edges, sizes, 316, down)
    boxes = [*layout.nodes, *(box for pair in layout.words.values() for box in pair)]
    centres = np.array([(box.x, box.y) for box in boxes])
    halves = np.array([(box.width, box.height) for box in boxes]) / 2
    assert (centres - halves >= 0).all()
    assert (centres + halves <= layout.size).all()
    for a, b in combinations(range(len(boxes)), 2):
        assert (abs(centres[a] - centres[b]) >= halves[a] + halves[b] - 1e-6).any()
    for (source, target), route in zip(edges, layout.routes, strict=True):
        points = points_on(route.path)
        inside = (abs(points[:, None] - centres) < halves).all(axis=2).any(axis=0)
        assert set(np.flatnonzero(inside)) <= {source, target}
        assert (abs(points[0] - centres[source]) <= halves[source] + 0.1).all()
        assert (abs(route.tip - centres[target]) <= halves[target] + 1.1).all()
        heading = np.array([np.cos(np.radians(route.angle)), np.sin(np.radians(route.angle))])
        assert heading @ (centres[target] - route.tip) > 0


def test_it_runs_across_on_a_desktop_and_down_on_a_phone():
    chart = graph(CHAIN)
    for variant, axis, room in [("wide", 0, 680), ("narrow", 1, 328)]:
        marks = parts(drawn(chart, variant))
        along = [corner(marks[name])[axis] for name in ("x", "product", "sum", "loss")]
        assert (np.diff(along) > 50).all()
        assert compiled(chart).sizes[variant][0] <= room


def test_a_chain_too_long_for_a_desktop_runs_down():
    width, height = compiled(graph(pairwise(range(20)))).sizes["wide"]
    assert width <= 680 < height


def test_a_name_is_shown_as_it_is():
    picture = drawn(graph([("x_{t}", 'a"<b')]))
    assert texts(picture) == ["x_{t}", 'a"&lt;b']
    assert set(parts(picture)) == {"x_{t}", 'a"<b', 'x_{t}->a"<b'}


def test_edges_and_gradients_follow_their_nodes():
    chart = graph(CHAIN, gradients={"w": "1", "sum": "2", ("w", "product"): "3"})
    marks = parts(drawn(chart, highlight=["w", "product", "sum->loss"], hidden=["b", "w.grad"]))
    lit = {name for name, mark in marks.items() if "opacity" not in mark}
    assert lit == {"w", "product", "w->product", "w->product.grad", "sum->loss"}
    assert set(compiled(chart).parts) - set(marks) == {"b", "b->sum", "w.grad"}


def test_a_slider_drives_labels_weights_and_colours_under_an_annotation():
    chart = graph(
        [("x", "y"), ("b", "y")],
        labels={("x", "y"): "× {w:.1f}"},
        weights={("x", "y"): "w", ("b", "y"): 2},
        colors={"x": GREEN, "y": f"w > 0 ? '{GREEN}' : 'red'"},
        params=slider("w", [-4, 2]),
    )
    chart = alt.layer(chart, label("note", 0, 0))
    low, high = (parts(drawn(chart, w=w)) for w in (-4, 2))
    assert [marks["x->y"]["stroke"] for marks in (low, high)] == [ORANGE, BLUE]
    assert [marks["y"]["stroke"] for marks in (low, high)] == ["red", GREEN]
    assert low["x"]["stroke"] == GREEN
    widths = [float(m["stroke-width"]) for m in (low["x->y"], high["x->y"], high["b->y"])]
    assert widths[0] > widths[1] == widths[2]
    assert {"× −4.0", "note"} < set(texts(drawn(chart)))


def test_a_network_reads_live_arrays_by_input_and_output():
    first = np.array([[1.0, -1, 1], [1, 1, 1]])

    @live(slider("a", [1, 2]))
    def forward(a):
        h = a * np.array([1.0, 2]) @ first
        return {"first": a * first, "h": h, "y": h.sum(), "fixed": np.ones((3, 1))}

    chart = network([2, 3, 1], ["first", "fixed"], [[0.5, -1], "h", "y"], params=forward)
    picture = drawn(chart, a=2)
    numbers = re.findall(r">([−\d.]+)</tspan>", picture)
    assert numbers == ["0.50", "−1.00", "6.00", "2.00", "6.00", "14.00"]
    edges = {name: mark["stroke"] for name, mark in parts(picture).items() if "->" in name}
    assert len(edges) == 9
    assert [name for name in edges if edges[name] != BLUE] == ["x1->h2"]


def test_a_layer_is_a_part_and_the_largest_fits_a_phone():
    chart = network([2, 16, 2, 1])
    marks = parts(drawn(chart, "narrow", hidden=["h1"], highlight=["h2", "y1"]))
    assert not [name for name in marks if "h1" in name]
    assert ["opacity" in marks[name] for name in ("x1", "h2_1", "h2_1->y1")] == [True, False, False]
    assert corner(marks["y1"])[1] > corner(marks["x1"])[1] + 150
    assert compiled(chart).sizes["narrow"][0] <= 328


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: graph([]), "there are no edges"),
        (lambda: graph(["xy"]), "the edge 'xy' is not a pair"),
        (lambda: graph([("x", "y", "z")]), "is not a pair"),
        (lambda: graph([("x", ["y", "z"])]), "is not a pair"),
        (lambda: graph([("x", "x")]), '"x" has an edge to itself'),
        (lambda: graph([("x", "f(a, b)")]), "must have no comma"),
        (lambda: graph(pairwise(range(101))), "101 nodes are past the limit of 100"),
        (lambda: graph(CHAIN, labels={"los": "L"}), 'did you mean "loss"'),
        (lambda: graph(CHAIN, labels=["L"]), "labels must be a dict"),
        (lambda: graph(CHAIN, weights={("loss", "x"): 1}), 'weights has "loss->x"'),
        (lambda: graph(CHAIN, max_weight=0), "must be above 0"),
        (lambda: network([3]), "two layers or more"),
        (lambda: network([784, 10]), "784 units, not 1 to 16"),
        (lambda: network([16] * 4), "768 edges are past the limit of 600"),
        (lambda: network({"h": 2, "h1": 2}), "both a layer and a unit"),
        (lambda: network([2, 3], [np.ones((3, 2))]), r"shape \(3, 2\), and needs \(2, 3\)"),
        (lambda: network([2, 3], activations=[[1, 2]]), "needs a list of arrays"),
        (lambda: network([2, 3], ["W"]), "needs a @live function"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(ValueError, match=message):
        make()
