import random

import pytest

from ddcore.figures.vega.expressions import parse
from ddcore.problems import BuildError
from tests.drawing import drawn, texts

SIGNS = "+ - * < <= > == != && || & | ^ << >>".split()


def written(node):
    """With every bracket."""
    parts = [written(part) for part in node.parts]
    if node.kind == "literal":
        return str(node.value)
    if node.kind == "?":
        return "({} ? {} : {})".format(*parts)
    return f"({node.kind}{parts[0]})" if len(parts) == 1 else f"({f' {node.kind} '.join(parts)})"


def expression(rng, depth):
    if not depth:
        return rng.choice(["", "", "!", "- ", "~"]) + str(rng.randint(0, 5))
    a, b, c = (expression(rng, rng.randrange(depth)) for _ in range(3))
    return rng.choice([f"{a} {rng.choice(SIGNS)} {b}"] * 5 + [f"({a})", f"{a} ? {b} : {c}"])


def test_the_tree_means_what_vega_makes_of_the_text():
    rng = random.Random(0)
    sources = [expression(rng, 5) for _ in range(300)]

    def values(expressions):
        mark = {"type": "text", "text": {"expr": f"join([{', '.join(expressions)}], ' ')"}}
        return texts(drawn({"data": {"values": [{}]}, "mark": mark}))[0].split()

    assert len(expected := values(sources)) == 300
    assert values(written(parse(source)) for source in sources) == expected


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("datum.a+datum [ 'b c' ]", {"a", "b c"}),
        (r"""datum["it\'s \u00e9"] + 'datum.no'""", {"it's é"}),
        ("test(/datum.no[/]/i, datum.a) / datum.b / 2", {"a", "b"}),
        ("{datum: datum.a, 'k': [datum.größe, 1e-3, .5, 0xFF]}", {"a", "größe"}),
        ("other.datum.no + datum.a.b", {"a"}),
    ],
)
def test_fields_are_found_only_where_they_are_read(text, fields):
    assert {node.field for node in parse(text).walk()} - {None} == fields


def test_any_text_is_a_tree_or_a_message():
    rng = random.Random(0)
    pieces = [*"()[]{}?:,./'\"\\ \n1a!", "datum", "0x", "1e", r"\u{", *SIGNS]
    outcomes = set()
    for text in [
        "(" * 5000,
        *("".join(rng.choices(pieces, k=rng.randint(0, 6))) for _ in range(5000)),
    ]:
        try:
            outcomes.add(bool(list(parse(text).walk())))
        except BuildError:
            outcomes.add(False)
    assert outcomes == {True, False}
