"""No claim goes unchecked because of how it was imported or named."""

import pytest

from tests.compute.project import FIGURES


@pytest.fixture
def twins(project):
    project.figures("@claim\ndef falls(): return False\n@value\ndef best(): return 1", "a/one.py")
    project.figures("@claim\ndef falls(): return True\ndef plain(): ...", "a/two.py")
    project.figures("@claim\ndef rises(): return True\n@value\ndef best(): return 3", "a/three.py")
    project.write("a/both.py", "from one import *\nfrom two import *")
    return project


@pytest.mark.parametrize(
    ("code", "place", "hidden"),
    [
        ("from one import *\nfrom two import *", ("a/two.py", 2), "a/one.py:2"),
        ("from one import falls\nfrom two import falls", ("a/two.py", 2), "a/one.py:2"),
        ("lazy from one import falls\nlazy from two import falls", ("a/two.py", 2), "a/one.py:2"),
        ("from both import *", ("a/two.py", 2), "a/one.py:2"),
        ("lazy from both import falls", ("a/two.py", 2), "a/one.py:2"),
        ("from one import falls as rises\nfrom three import rises", ("a/three.py", 2), "a/one.py:2"),
        ("from one import best\nfrom three import *", ("a/three.py", 4), "a/one.py:4"),
        ("from one import *\n@claim\ndef falls(): return True", (FIGURES, 3), "a/one.py:2"),
        ("for n in (0, 1):\n  @claim\n  def big(n=n): return n > 0", (FIGURES, 3), f"{FIGURES}:3"),
    ],
)  # fmt: skip
def test_one_function_hidden_by_another(twins, code, place, hidden):
    twins.figures(code)
    [problem] = twins.problems()
    assert (problem.path, problem.line) == place
    assert problem.message.endswith(f"is already defined at {hidden}")


def test_a_claim_hidden_by_anything_else(twins):
    twins.figures("from one import falls\nfalls = [3, 2, 1]")
    [problem] = twins.problems()
    assert (problem.path, problem.line) == ("a/one.py", 2)
    assert "never checked" in problem.message


def test_names_that_only_look_like_twins(twins):
    twins.figures("""
        import functools, one
        from two import *
        from two import falls, falls as again
        from three import best as theirs
        @functools.cache
        @value
        def best(): return one.best() + 1
        """)
    computed = twins.build()["a"]
    assert not computed.problems
    assert (computed.values, [*computed.claims]) == ({"theirs": 3, "best": 2}, ["falls", "again"])


@pytest.mark.parametrize(
    "code",
    [
        "lazy from one import falls, best",
        "__lazy_modules__ = ['one']\nfrom one import falls, best",
        "from relay import *",
        "lazy from relay import falls, best",
    ],
)
def test_lazy_imports_count_as_plain_ones(twins, code):
    twins.write("a/relay.py", "lazy from one import falls, best")
    twins.figures(code)
    computed = twins.build()["a"]
    assert computed.values == {"best": 1}
    assert [problem.message[:22] for problem in computed.problems] == ['claim "falls" is false']


@pytest.mark.parametrize("code", ["lazy from won import falls", "lazy from one import fals"])
def test_a_misspelt_lazy_import(twins, code):
    twins.figures(code)
    assert [(problem.path, problem.line) for problem in twins.problems()] == [(FIGURES, 2)]
