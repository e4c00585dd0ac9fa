import pytest

from ddcore.live.inputs import Input
from tests.live.running import array_input, assert_matches
from tests.live.textbook import MODELS, POINTS


@pytest.mark.parametrize("model", MODELS)
def test_a_textbook_model_gives_numpys_results(model):
    made = assert_matches(model, array_input("points", POINTS), Input("k", 0.7, [0.3, 2.0]))
    assert len(made.results) == 9
    assert set(made.live) == set(made.results[0])
