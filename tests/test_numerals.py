import numpy as np
import pytest

from ddcore.charts import slider, written


@pytest.mark.parametrize(
    ("number", "digits", "text"),
    [
        (0, 6, "0"),
        (0.1 + 0.2, 6, "0.3"),
        (0.0001, 6, "0.0001"),
        (1e-5, 6, "10⁻⁵"),
        (-1e-12, 6, "−10⁻¹²"),
        (np.float32(3e-5), 6, "3\xa0×\xa010⁻⁵"),
        (9.96e-6, 2, "10⁻⁵"),
        (9.96e-5, 2, "0.0001"),
        (-12_345, 2, "−12,000"),
        (999_999, 6, "999,999"),
        (2.54e8, 2, "2.5\xa0×\xa010⁸"),
        (np.inf, 6, "inf"),
    ],
)
def test_a_number_is_written_in_decimals_or_with_a_power_of_ten(number, digits, text):
    assert written(number, digits) == text


def test_a_slider_writes_its_stops_so_unless_it_has_a_format():
    stops = [-0.5, 1e-5, 1000]
    assert slider("lam", stops).param.bind.labels == ["−0.5", "10⁻⁵", "1,000"]
    assert slider("lam", stops, format="{:.1f}").param.bind.labels == ["−0.5", "0.0", "1000.0"]


def test_a_run_of_whole_numbers_through_zero_is_an_even_slider():
    assert slider("k", [-1, 0, 1]).param.bind.min == -1
