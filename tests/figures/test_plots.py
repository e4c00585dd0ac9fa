import base64
import io
import re
import zlib

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pytest
import seaborn as sns
from PIL import Image

from ddcore.charts import MODEL, TRAIN, choice, slider
from ddcore.figures import kinds
from ddcore.model import View
from ddcore.problems import BuildError
from tests.drawing import texts


def prepared(function, *params):
    return kinds.prepare(kinds.export(function, params), {})


def picture(figure, variant="wide", **setting):
    [drawing] = kinds.draw(figure, [View(figure.defaults | setting)])
    return drawing.body(variant)


def curve_over_bars(depth=1):
    plt.plot([1, 2, 3], [1, depth, 9], color=MODEL, gid="fit")
    plt.bar([1, 2, 3], [1, 2, 3], color=TRAIN, gid="bars")
    plt.title(f"Depth {depth}")
    return plt.gca()


def test_each_setting_starts_clean_and_keeps_the_themes_colours():
    figure = prepared(curve_over_bars, slider("depth", [1, 2, 3], "Depth"))
    assert set(figure.parts) == {"fit", "bars"} and not plt.get_fignums()
    for depth in (1, 2, 3):
        svg = picture(figure, depth=depth)
        assert f"Depth {depth}" in texts(svg) and MODEL in svg and TRAIN in svg
        assert (svg.count('data-part="fit"'), svg.count('data-part="bars"')) == (1, 3)


def test_settings_of_two_controls_each_get_their_own_picture():
    def titled(n, word):
        plt.title(f"{word} {n}")
        return plt.gcf()

    figure = prepared(titled, slider("n", [1, 2, 3]), choice("word", ["low", "high"]))
    for n, word in [(1, "high"), (3, "low"), (2, "high")]:
        assert f"{word} {n}" in texts(picture(figure, n=n, word=word))


def test_too_many_settings_are_refused_before_any_is_drawn():
    with pytest.raises(BuildError, match="225 settings, over the limit of 200"):
        prepared(pytest.fail, slider("a", range(15)), slider("b", range(15)))


def test_a_failed_setting_is_named():
    with pytest.raises(ZeroDivisionError) as caught:
        prepared(lambda n: curve_over_bars(1 / (n - 3)), slider("n", range(5)))
    assert caught.value.__notes__ == ["at n=3"]


def test_a_style_reaches_no_other_figure_and_a_figure_is_the_same_each_time():
    def dark():
        plt.style.use("dark_background")
        return curve_over_bars()

    before, backend = picture(prepared(curve_over_bars)), dict(mpl.rcParams)
    assert 'fill="var(--paper)"' in picture(prepared(dark))  # Its black is the page.
    assert picture(prepared(curve_over_bars)) == before and dict(mpl.rcParams) == backend


def test_a_hundred_thousand_points_are_a_small_image_and_grey_data_keeps_its_colours():
    def dense():
        figure, (left, right) = plt.subplots(1, 2)
        left.scatter(*np.random.default_rng(0).normal(size=(2, 100_000)), s=1)
        right.imshow(np.eye(4), cmap="gray")
        return figure

    figure = prepared(dense)
    both = picture(figure) + picture(figure, "narrow")
    assert len(zlib.compress(both.encode())) < len(both) < 300_000
    _, grey = re.findall(r"data:image/webp;base64,([^\"]+)", picture(figure))
    levels = np.asarray(Image.open(io.BytesIO(base64.b64decode(grey))).convert("L"))
    assert set(np.unique(levels)) == {0, 255}


def test_a_row_of_plots_wraps_on_a_phone_with_its_text_as_large():
    def row():
        figure, axes = plt.subplots(1, 3, figsize=(12, 3))
        axes[2].plot([0, 1], label="a < b & c")
        axes[2].legend(loc="upper left", bbox_to_anchor=(1, 1))
        return figure

    figure = prepared(row)
    (wide, low), (narrow, tall) = figure.sizes["wide"], figure.sizes["narrow"]
    assert narrow <= 335 < wide <= 690 and tall > 2 * low
    svg = picture(figure, "narrow")
    assert "a &lt; b &amp; c" in texts(svg)
    assert min(map(float, re.findall(r"font-size: ?([\d.]+)px", svg))) >= 12


def test_a_seaborn_grid_is_a_figure():
    rows = {"x": [1, 2, 1, 2], "y": [1, 2, 3, 4], "kind": ["p", "p", "q", "q"]}
    figure = prepared(lambda: sns.relplot(rows, x="x", y="y", col="kind"))
    assert {"kind = p", "kind = q"} <= set(texts(picture(figure)))


def test_an_empty_figure_is_an_error():
    with pytest.raises(BuildError, match="an empty figure"):
        prepared(plt.gcf)
