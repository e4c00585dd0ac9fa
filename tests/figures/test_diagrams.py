import html
import json
import re

import pytest

from ddcore.figures import kinds
from ddcore.model import View

DIAGRAMS = {
    "flowchart LR\n subgraph box\n a_b[Same] -->|then| c[Same]\n end\n c --> a": "a_b-c c-a",
    "classDiagram\n Layer <|-- Dense": "Layer-Dense",
    "stateDiagram-v2\n Train --> Test: done\n Test --> Ship": "Train-Test Test-Ship",
    "erDiagram\n RUN ||--o{ METRIC : logs": "RUN-METRIC",
    "sequenceDiagram\n A->>B: ask\n B-->>C: pass": "A-B B-C",
}


def diagram(text):
    figure = kinds.prepare(kinds.LANGUAGES["mermaid"].parse(text), {})
    [drawing] = kinds.draw(figure, [View(figure.defaults)])
    return figure, drawing.pictures


@pytest.mark.parametrize(("text", "arrows"), DIAGRAMS.items())
def test_nodes_are_parts_and_arrows_know_their_ends(text, arrows):
    figure, pictures = diagram(text)
    joins = re.findall(r'data-joins="([^"]*)"', pictures["wide"])
    wanted = {frozenset(arrow.split("-")) for arrow in arrows.split()}
    assert {frozenset(json.loads(html.unescape(pair))) for pair in joins} == wanted
    assert set(figure.parts) - {"box"} == set().union(*wanted)
    assert not figure.problems and "foreignObject" not in pictures["wide"]


def test_a_long_chain_runs_down_on_a_phone_and_describes_itself():
    figure, pictures = diagram(
        "graph LR\n a[Load the data] --> b[Fit the model] --> c[Score it] --> d"
    )
    (wide, low), (narrow, tall) = figure.sizes.values()
    assert wide > low and narrow < min(tall, 328) and pictures.keys() == {"wide", "narrow"}
    assert figure.description == "A diagram: Load the data, Fit the model, Score it, d"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("flowchart LR\n a[Open --> b\n b --> c", 2, "missing `]`"),
        ("flowchart LR\n %% HIDDEN\n subgraph s\n a --> b\n b -> c\n end", 5, "edge operator"),
        ("sequenceDiagram\n A->>B: x\n\n A ?? B\n B->>A: y", 4, "cannot be drawn"),
        ("<nonsense>", 1, "No Mermaid diagram type"),
        ('flowchart LR\n a["$$x^2$$"]', 2, "a formula"),
        ("flowchart LR\n" + " a --> b\n" * 500, 0, "over 500 lines"),
    ],
)
def test_one_that_cannot_be_drawn_is_a_warning_at_its_line_and_shows_as_code(text, line, words):
    figure, pictures = diagram(text)
    [problem] = figure.problems
    assert (problem.severity, problem.line) == ("warning", line) and words in problem.message
    assert html.escape(text.splitlines()[0]) in pictures["wide"] and figure.flows
    assert "HIDDEN" not in pictures["wide"]
