"""What cannot be made live says so at the author's line, and a wrong program is caught."""

import traceback

import numpy as np
import pytest
from scipy import stats

from ddcore.live import program, tape
from ddcore.live.checking import differences
from ddcore.live.inputs import Input
from ddcore.live.recording import record
from ddcore.problems import CodeError
from tests.live.running import array_input, evaluated

V = array_input("v", np.array([0.3, -1.2, 2.0]))
K = Input("k", 2, [1, 3])
NOISE = np.random.default_rng(0).normal(size=40_000)

REFUSED = [
    (lambda v, k: {"y": v if k > 1 else -v}, "branches", "np.where"),
    (lambda v, k: {"y": sorted(v)}, "branches", "np.where"),
    (lambda v, k: {"y": v[v > 0]}, "x[mask]", "np.where"),
    (lambda v, k: {"y": v[:k].sum()}, "a slice", "np.where"),
    (lambda v, k: {"y": sum(v for _ in range(k))}, "a range", "np.where"),
    (lambda v, k: {"y": np.zeros(k).sum()}, "zeros() cannot", "np.where"),
    (lambda v, k: {"y": np.unique(v)}, "unique() cannot", "np.where"),
    (lambda v, k: {"y": np.where(v > 0)[0]}, "np.where(mask)", "mask"),
    (lambda v, k: {"y": np.linalg.eigvals(np.diag(v)).real}, "eigvals() cannot", "eigvalsh"),
    (lambda v, k: {"y": np.bincount(v.argsort())}, "np.bincount", "minlength"),
    (lambda v, k: {"y": stats.norm.pdf(v)}, "not being recorded", "only numpy"),
    (lambda v, k: {"y": np.random.default_rng(0).poisson(k)}, "poisson()", "draw first"),
    (lambda v, k: {"y": np.random.default_rng(k).random()}, "seed", "pick with an index"),
    (lambda v, k: {"y": f"{v[0]:.1f}"}, "into text", "label("),
    (lambda v, k: {"y": {1: 0, 2: 5, 3: 1}[k]}, "as a key", "np.where"),
    (lambda v, k: {"y": np.quantile(v, 0.5, method="lower")}, "'method'", "the manual"),
]


@pytest.mark.parametrize(("function", "cause", "way_out"), REFUSED)
def test_a_refusal_names_its_line_its_cause_and_the_way_out(function, cause, way_out):
    with pytest.raises(CodeError) as caught:
        record(function, [V, K])
    assert cause in caught.value.problem.message
    assert way_out in caught.value.problem.hint
    lines = [f.lineno for f in traceback.extract_tb(caught.tb) if f.filename == __file__]
    assert lines[-1] == function.__code__.co_firstlineno
    assert np.zeros.__module__ == "numpy"
    assert "max" not in globals()


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda k: k, "must return a dict"),
        (lambda k: {"y": np.exp(1j * k)}, '"y" is complex'),
        (lambda k: {"y": str(k)}, '"y" changes with k=1'),
        (lambda k: {"y": (np.ones((3000, 3000)) * k).sum()}, "8,000,000 numbers"),
        (lambda k: {"y": np.linalg.inv(np.eye(600) * k).sum()}, "100,000,000 steps"),
        (lambda k: {"y": np.sin(NOISE * k).sum()}, f"over the limit of {program.MOST_BYTES:,}"),
    ],
)
def test_a_result_or_a_size_that_a_page_cannot_take(function, words):
    with pytest.raises(CodeError, match=words):
        record(function, [K])


def test_too_many_operations(monkeypatch):
    monkeypatch.setattr(tape, "MOST_OPERATIONS", 100)
    with pytest.raises(CodeError, match="over 100 operations"):
        record(lambda k: {"y": sum(k * i for i in range(60))}, [K])


def test_an_authors_own_mistake_stays_as_it_is():
    with pytest.raises(ValueError, match="could not be broadcast"):
        record(lambda v: {"y": v + np.ones(2)}, [V])


def test_a_difference_at_one_end_of_a_control_is_caught():
    made, found = evaluated(lambda k: {"y": np.array([1, 10]) ** (k * 9)}, K)  # numpy's wraps round
    [problem] = differences(made.checked, found)
    assert 'with k=3: entry 1 of "y" is 1e+27' in problem.message


def test_rounding_and_ties_are_no_difference():
    basis = np.vander(np.linspace(0, 1, 30), 14)

    def delicate(v, k):
        w = np.linalg.solve(basis.T @ basis + 10.0 ** (-6 * k) * np.eye(14), basis.T @ basis[:, 0])
        return {"w": w, "tie": np.argmax([np.tanh(v[0]), np.sinh(v[0]) / np.cosh(v[0])])}

    made, found = evaluated(delicate, V, K)
    assert not list(differences(made.checked, found))
    pairs = zip(found, made.results, strict=True)
    assert not all(np.allclose(ours["w"], numpys["w"], 1e-5, 0) for ours, numpys in pairs)


def test_only_what_the_results_need_is_published():
    data = {
        "used": np.array([1.5, 2.5, 3.5]),
        "pay": np.array([7777.25]),
        "who": np.array(["HIDDEN"]),
    }

    def function(v):
        _ = v * data["pay"], np.where(v > 0, data["who"], "")
        return {"y": v * data["used"], "side": np.where(v > 0, "up", "down")}

    code = record(function, [V]).checked.code
    assert "2.5" in code
    assert "down" in code
    assert "7777" not in code
    assert "HIDDEN" not in code
