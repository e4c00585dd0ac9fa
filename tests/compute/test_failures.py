"""Every failure is reported at the author's file and line."""

import os

import pytest

from tests.compute.project import FIGURES, OTHER, SWEEP

posix = pytest.mark.skipif(os.name == "nt", reason="needs signals")


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("return {'x': np.ones(2).reshape(3)}", 3, "ValueError: cannot reshape"),
        ("return {'x': (}", 3, "SyntaxError"),
        ("sys.exit(0)", 3, "called sys.exit(0)"),
        ("raise KeyboardInterrupt", 3, "KeyboardInterrupt"),
        ("input()", 3, "EOFError"),
        ("os._exit(0)", 2, "exit status 0"),
        ("return [1]", 2, "returned a list, not a dict"),
        pytest.param("ctypes.string_at(0)", 3, "crashed (Segmentation fault", marks=posix),
        pytest.param("os.kill(os.getpid(), 9)", 2, "was killed", marks=posix),
    ],
)
def test_a_failed_experiment(project, body, line, words):
    project.write(SWEEP, f"import ctypes, os, sys, numpy as np\ndef run():\n    {body}\n")
    [problem] = project.problems()
    assert (problem.path, problem.line, problem.severity) == (SWEEP, line, "error")
    assert words in problem.message
    assert project.events[-1].state == "failed"


def test_the_deepest_line_in_the_content_is_blamed(project):
    project.write("a/helpers.py", "import json\ndef parse():\n    return json.loads('{')")
    project.experiment("helpers.parse()", "import helpers")
    [problem] = project.problems()
    assert (problem.path, problem.line) == ("a/helpers.py", 3)


def test_a_failed_experiment_fails_only_the_names_that_need_it(project):
    project.write(OTHER, "def run(): return {'y': 2}")
    project.write(SWEEP, "def run(): return {'x': 1}")
    project.figures("""
        @value
        def x(sweep): return sweep['x']
        @value
        def twice(x): return 2 * x
        @value
        def y(other): return other['y']
        """)
    assert project.x() == 1
    project.write(SWEEP, "def run(): return {'x': 1 / 0}")
    for _ in range(2):
        computed = project.build()["a"]
        assert (computed.values, computed.failed) == ({"y": 2}, ("twice", "x"))
        assert [problem.path for problem in computed.problems] == [SWEEP]


def test_all_the_problems_of_figures_py_come_in_one_run(project):
    project.write(SWEEP, "def run(): return {}")
    project.figures('''
        @claim
        def wrong():
            """One is more than two."""
            return 1 > 2, "1 against 2"
        @value
        def misspelt(swep): return 1
        @value
        def circular(circular): return 1
        @figure
        def no_chart(): return 3
        @value
        def missing(sweep):
            return sweep['k']
        @value
        def twin(): return 1
        @value
        def twin(): return 2
        ''')
    expected = [
        (2, 'claim "wrong" is false: "One is more than two." (1 against 2)'),
        (6, 'did you mean "sweep"?'),
        (8, "circular -> circular"),
        (10, "it is not a chart"),
        (14, "KeyError: 'k'"),
        (17, '"twin" is already defined at a/figures.py:15'),
    ]
    for _ in range(2):
        for problem, (line, words) in zip(project.problems(), expected, strict=True):
            assert (problem.path, problem.line) == (FIGURES, line)
            assert words in f"{problem.message} {problem.hint}"


@pytest.mark.parametrize("text", ["def broken(:", "import no_such_module"])
def test_a_figures_py_that_does_not_load(project, text):
    project.figures(text)
    computed = project.build()["a"]
    assert computed.broken
    assert [(problem.path, problem.line) for problem in computed.problems] == [(FIGURES, 2)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("N = 1", "has no run function"),
        ("def run(sead): ...", 'asks for "sead"'),
        ("INPUTS = ['typo.db']", "no such file"),
        ("INPUTS = [3]", "not a list of paths"),
    ],
)
def test_an_experiment_of_the_wrong_shape(project, text, words):
    project.write(SWEEP, text)
    [problem] = project.problems()
    assert words in problem.message


def test_encodings(project):
    file, text = project.write(SWEEP), "def run():\r\n    return {'x': 'é'}\r\n"
    project.figures("@value\ndef x(sweep): return sweep['x']")
    file.write_bytes(text.encode("utf-8-sig"))
    assert project.x() == "é"
    for encoding in ("utf-16", "cp1252"):
        file.write_bytes(text.encode(encoding))
        assert [problem.hint for problem in project.problems()] == ["save the file as UTF-8"]


@pytest.mark.parametrize(
    ("file", "code"),
    [
        ("a/compression.py", "import gzip"),
        ("a/compression/__init__.py", "import gzip"),
        ("a/fractions.py", "import statistics"),
        ("a/colorsys.py", "import colorsys; colorsys.rgb_to_hsv"),
        ("a/json.py", "from json import own"),
        ("a/pandas.py", "import pandas; pandas.DataFrame"),
    ],
)
def test_a_file_with_the_name_of_another_module(project, file, code):
    project.write(file, "own = 3")
    project.experiment("1", code)
    [problem] = project.problems()
    assert problem.hint.startswith(f"rename {file.removesuffix('/__init__.py')}: ")
