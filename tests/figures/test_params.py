"""A state that would pick no row is refused, unless it plainly means to hide one layer."""

import altair as alt
import pytest

from ddcore.charts import data, frames, label, slider
from ddcore.figures.params import checked
from ddcore.model import CompiledFigure
from ddcore.problems import BuildError
from tests.drawing import compiled

ALL = alt.Chart(data(k=[2, 4, 8], kind=["ridge", "lasso", "lasso"])).mark_point().encode(x="k:Q")
K, KIND = alt.param(name="K", value=2), alt.param(name="kind", value="ridge")
BY_K = ALL.transform_filter(alt.datum.k == K).add_params(K)
BY_KIND = ALL.transform_filter(alt.FieldEqualPredicate(field="kind", equal=KIND)).add_params(KIND)
PICK = alt.selection_point(name="K", fields=["k"], bind=alt.binding_range(min=0, max=9))


@pytest.fixture
def setting():
    return lambda chart, params: checked(CompiledFigure("f", "", "", compiled(chart)), params)


@pytest.mark.parametrize(
    ("chart", "params", "expected"),
    [
        (BY_K, {"K": 99}, 'no row has that "k".*the nearest is 8'),
        (BY_K + label("Words", 1, 1), {"K": -1}, '"k"'),
        (ALL + BY_K, {"K": 5}, "the nearest is 4"),
        (ALL + BY_KIND, {"kind": "Lasso"}, 'did you mean "lasso"'),
        (ALL.add_params(PICK).transform_filter(PICK), {"K": 3}, '"k"'),
        (frames(slider("K", [1, 2]), x=[[1], [2]]).mark_point(), {"K": 1.5}, '"K"'),
    ],
)
def test_a_value_that_no_row_has_is_refused(setting, chart, params, expected):
    with pytest.raises(BuildError, match=expected):
        setting(chart, params)


@pytest.mark.parametrize(
    ("chart", "params"),
    [
        (BY_K, {"K": 4.0}),
        (ALL + BY_K, {"K": -1}),
        (ALL + BY_KIND, {"kind": "none"}),
        (ALL.transform_filter("datum.k == K || K == 3").add_params(K), {"K": 3}),
        (ALL.transform_filter("datum.k <= K").add_params(K), {"K": 0}),
        (ALL.transform_calculate(k="3").transform_filter("datum.k == K").add_params(K), {"K": 3}),
    ],
)
def test_other_values_pass(setting, chart, params):
    assert setting(chart, params) == params


def test_a_start_that_no_row_has_is_refused():
    chart = ALL.transform_filter("datum.k == K").add_params(alt.param(name="K", value=3))
    assert compiled(chart) == [('K starts at 3, but no row has that "k"', "the nearest is 2")]


def test_a_parameter_that_touches_no_row_does_not_excuse_an_empty_chart():
    assert "draws nothing" in compiled(ALL.transform_filter("datum.k > 9").interactive())[0][0]


def test_a_selections_input_is_named_for_its_field_and_can_be_cleared():
    pick = alt.selection_point(fields=["kind"], bind=alt.binding_select(options=["ridge"]))
    (control,) = compiled(ALL.add_params(pick)).controls
    assert (control.label, control.labels) == ("kind", ("All", "ridge"))


def test_a_slider_without_a_step_gets_a_round_one():
    free = alt.param(name="a", value=1, bind=alt.binding_range(min=1, max=20))
    assert compiled(ALL.add_params(free)).controls[0].step == 0.2
