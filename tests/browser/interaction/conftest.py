"""One site, with a page for each kind of thing that a reader moves."""

import pytest

from tests.project import Project

FIGURES = """
import altair as alt
import numpy as np

from ddcore.authoring import figure, value
from ddcore.charts import *

AXES = x_axis("x", "x", (0, 10)), y_axis("y", "y", (0, 10))
LOG = x_axis("x", "x", (1, 1000), log=True), y_axis("y", "y", (0.01, 100), log=True)

@value
def corners():
    return np.array([[1.0, 1], [9, 9], [9, 1]])

@figure(alt="Three points, joined.")
def free():
    points = handles("points", [2, 5, 8], [2, 5, 3])
    line = points.chart().mark_line(color=MODEL)
    return alt.layer(line, points.chart().mark_circle(color=TRAIN)).encode(*AXES)

@figure(alt="Many points.")
def crowd():
    x = np.linspace(0, 10, 36)
    points = handles("crowd", x, 5 + np.sin(x), move="y", label="Example")
    return points.chart().mark_circle(color=TRAIN).encode(*AXES)

@figure(alt="A point on log axes, beside another chart.")
def joined():
    other = alt.Chart(data(x=[1, 2], y=[1, 2])).mark_line().encode(*AXES)
    spot = handles("spot", 10, 1).chart().encode(*LOG)
    return other.properties(width=120, height=90) | spot.properties(width=240, height=200)

@figure(alt="A line through a grip.")
def grip():
    at, rate = slider("at", range(1, 10), "Place", 3), slider("rate", [1, 2, 4, 8], "Rate", 2)
    line = frames(rate, x=[0, 10], y=[[0, 1], [0, 2], [0, 4], [0, 8]]).mark_line(color=MODEL)
    return [
        alt.layer(line, handle(x=at, y=rate, color=TEST)).encode(*AXES),
        alt.layer(line, handle(x=at)).encode(*AXES).properties(height=80),
    ]

@figure(alt="A guess at a curve.")
def guess():
    known = alt.Chart(data(x=[1, 10], y=[50, 10])).mark_line(color=TEST)
    drawn = sketch("guess", np.geomspace(10, 1000, 9), label="Your guess").chart()
    return alt.layer(known, drawn).encode(*LOG).add_params(*unbound(seen=0))

@figure(alt="A grid to paint.")
def pad():
    return [canvas("pad", np.zeros((8, 8)), domain=(0, 16)).chart(), np.eye(8)]

@figure(alt="Dots in two arrangements.")
def cloud():
    side = choice("side", ["left", "right"])
    rows = frames(side, id=["a", "b", "c"], x=[[1], [9]], y=[2, 5, 8], size=[[100], [400]])
    paint = alt.ExprRef("side == 'left' ? 'rgb(255, 0, 0)' : 'rgb(0, 0, 255)'")
    keyed = rows.mark_circle(color=paint).encode(size=alt.Size("size:Q", scale=None), key="id:N")
    note = label("{side}", 5, 9, opacity="note")
    return alt.layer(keyed, note).encode(*AXES).add_params(*unbound(note=1))

@figure(alt="The same things as bars.")
def bars():
    rows = alt.Chart(data(name=["c", "b", "a"], y=[3, 6, 9]))
    return rows.mark_bar(color=TRAIN).encode(x="name:N", y=AXES[1], key="name:N")

@figure(alt="A line.")
def plain():
    return alt.Chart(data(x=[1, 2], y=[1, 2])).mark_line().encode(*AXES)
"""
FILLER = "\n\nWords to scroll past." * 30
PAGES = {
    "index.md": "# Plain\n\n::: figure plain\n:::",
    "points.md": f"""# Points

::: figure free
Go to [the corners]{{points={{{{ corners }}}}}}, or [back]{{points=start}}.
:::

::: figure crowd
:::

::: figure joined
:::

::: figure grip
:::
{FILLER}""",
    "surfaces.md": f"""# Surfaces

::: figure pad
:::

:::: scrolly guess id=bet
::: step id=draw
Draw the rest.
:::
::: step seen=1 id=judge
Compare.
:::
::: step guess=[1,1,1,1,1,1,1,1,1] id=flat
A flat one.
:::
::::
{FILLER}""",
    "glide.md": f"""# Glide

:::: scrolly cloud id=walk
::: step id=left
Left.
:::
::: step side=right id=right
Right.
:::
::: step note=0.5 id=faint
Faint.
:::
::: step figure=bars id=bars
Bars.
:::
::::
{FILLER}""",
}


@pytest.fixture(scope="session")
def site(tmp_path_factory, shared_cache):
    project = Project(tmp_path_factory.mktemp("moving"), shared_cache)
    project.write({"figures.py": FIGURES} | PAGES).build("--strict")
    return project
