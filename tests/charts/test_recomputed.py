"""Charts of a @live function, as the build draws them."""

import base64
import gzip
import io
import json
import re

import altair as alt
import numpy as np
import pytest
from PIL import Image

from ddcore.charts import choice, field, label, live, rule, slider, unbound, x_axis, y_axis
from ddcore.figures import kinds
from ddcore.problems import CodeError
from tests.drawing import compiled, drawn, texts

X = np.arange(4.0)
K = slider("k", [-1, 0, 2], value=2)


def as_words(chart, name):
    return chart.mark_text().encode(text=f"{name}:N")


def test_results_broadcast_and_follow_every_kind_of_parameter():
    kind, [shift] = choice("kind", ["plain", "squared"]), unbound(shift=0)
    on = alt.param(name="on", value=True, bind=alt.binding_checkbox())

    @live(K, kind, shift, on)
    def made(k, kind, shift, on):
        rows = np.array([[1], [10.0**k]]) * on
        return {
            "x": np.where(kind == "plain", X, X**2)[1:3] + shift,
            "row": rows,
            "name": ["a", "b"],
        }

    chart = as_words(
        made.chart().transform_calculate(t="datum.name + datum.x + ':' + datum.row"), "t"
    )
    assert texts(drawn(chart)) == ["a1:1", "b2:1", "a1:100", "b2:100"]
    moved = drawn(chart, k=-1, kind="squared", shift=0.5)
    assert texts(moved) == ["a1.5:1", "b4.5:1", "a1.5:0.1", "b4.5:0.1"]
    assert texts(drawn(chart, on=False))[-1] == "b2:0"
    assert made(0, "plain", 0, True)["x"].tolist() == [1, 2]


def test_a_failure_leaves_a_gap_only_in_what_depends_on_it():
    @live(K)
    def made(k):
        w = np.linalg.solve(np.eye(4) * k, X)
        return {"x": X, "w": w, "side": np.where(w > 0, 1, -1), "fine": X + k, "top": w.max()}

    def dots(name, k):
        chart = (
            made.chart().mark_point().encode(x_axis("x", None, (0, 3)), y_axis(name, None, (-9, 9)))
        )
        return len(re.findall(r"<path [^>]*A", drawn(chart, k=k)))

    assert [dots("w", 2), dots("w", 0), dots("side", 0), dots("fine", 0)] == [4, 0, 0, 4]
    words = as_words(made.chart(), "x").encode(y_axis("x", None, (0, 9)))
    noted = words + label("top {top:.1f}", 0, "top") + rule(y="top")
    assert "top 1.5" in texts(drawn(noted))
    assert not [text for text in texts(drawn(noted, k=0)) if text.startswith("top")]


@pytest.mark.parametrize("options", [{}, {"palette": "heat", "log": True, "domain": (0.5, 9)}])
def test_a_live_field_has_the_pixels_of_a_stored_one(options):
    @live(K)
    def made(k):
        return {"z": np.sqrt(np.arange(-2, 19).reshape(3, 7) * k + 1)}

    def pixels(chart):
        encoded = re.search(r'base64,([^"]+)', drawn(chart))[1]
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGBA"))

    with np.errstate(invalid="ignore"):
        stored = field(made(2)["z"], (0, 1), (0, 1), **options)
    np.testing.assert_array_equal(
        pixels(made.field("z", (0, 1), (0, 1), **options)), pixels(stored)
    )


def test_two_functions_may_return_one_name_unless_it_is_read():
    def point(n):
        return as_words(live(K)(lambda k: {"x": k * n}).chart(), "x")

    assert texts(drawn(point(1) + point(3))) == ["2", "6"]
    [(message, _)] = compiled(point(1) + point(3) + label("{x}", 0, 0))
    assert 'two live functions return the number "x"' in message


def test_mistakes_in_making_a_chart():
    made = live(K)(lambda k: {"x": X * k, "w": X[:3] * k, "many": np.arange(30_000) * k})
    for mistake, words in [
        (lambda: made.chart("x", "w"), r"x \(4,\), w \(3,\); name those that belong together"),
        (lambda: made.chart("W"), 'did you mean "w"'),
        (lambda: made.chart("many"), "30,000 rows"),
        (lambda: made.field("x", (0, 1), (0, 1)), "rows and columns"),
        (lambda: live(K)(lambda k: {"width": k}), '"width", and a parameter has that name'),
        (lambda: live(lambda k: {}), "without its parameters"),
    ]:
        with pytest.raises(CodeError, match=words):
            mistake()


def test_the_evaluator_is_small_and_numpys_results_stay_behind():
    made = live(K)(lambda k: {"x": X * k})
    prepared = compiled(as_words(made.chart(), "x"))
    assert prepared.runtimes == ("vega", "live")
    assert compiled(rule(x=1)).runtimes == ("vega",)
    [program] = [
        d["rows"] for n, d in json.loads(prepared.payload)["datasets"].items() if "program" in n
    ]
    assert list(program[0]) == ["code"]
    assert made.bytes == len(gzip.compress(program[0]["code"].encode()))
    assert not re.search(rb"\beval\(|Function\(", kinds.script("live"))
