import json
import os
import re
import subprocess
import sys

import pytest

from tests.samples import ARTICLE, FIGURES, PROSE


@pytest.fixture
def article(project):
    return project.write(ARTICLE)


def line_of(text, fragment):
    return text.lstrip("\n").partition(fragment)[0].count("\n") + 1


def test_each_step_is_resolved_to_a_whole_state_and_drawn(article):
    article.build("--strict")
    page = article.page("curves")
    states = [json.loads(s) for s in re.findall(r"data-step=\"\d\" data-state='([^']*)'", page)]
    assert states[:4] == [
        {"K": 1, "tone": "low"},
        {"K": 5, "tone": "high"},
        {},
        {"K": 5, "tone": "high"},
    ]
    assert states[4] == {"K": 9, "tone": "low"}
    assert page.count(">K=5 tone=high<") == 4
    assert re.search(r'data-show="top"[^>]*>3\.0<', page)


def test_all_problems_come_in_one_run_at_their_lines_and_leave_the_site_alone(article):
    article.build()
    before = article.output()
    prose = (
        PROSE.replace("K=1\n", "k=1\n")
        .replace("K=9", "K=11")
        .replace("figure curve", "figure curv")
    )
    prose = prose.replace("highest", "higest")
    figures = FIGURES.replace('"size:Q"', '"sise:Q"').replace("] > sweep", "] < sweep")
    report = article.write({"curves/index.md": prose, "curves/figures.py": figures}).errors()
    for file, text, at, says in [
        (
            "index.md",
            prose,
            "k=1",
            'step sets "k", but figure "curve" has no such parameter\n  did you mean "K"',
        ),
        ("index.md", prose, "K=11", "outside its slider's range"),
        ("index.md", prose, "figure curv ", 'unknown figure "curv"'),
        ("index.md", prose, "higest", "higest"),
        ("figures.py", figures, '@figure(alt="Three', 'no field "sise"'),
    ]:
        lines = f"({line_of(text, at)}|{line_of(text, at) + (file == 'figures.py')})"
        assert re.search(rf"content/curves/{file}:{lines}: error: .*{re.escape(says)}", report), (
            report
        )
    assert "Each curve ends above its start." in report
    assert article.output() == before


def test_a_prose_edit_runs_nothing_and_imports_neither_numpy_nor_altair(article):
    article.build()
    article.write({"curves/index.md": PROSE.replace("First.", "At first.")})
    log = article.build(env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = set(re.findall(r"\| +([\w.]+)$", log, re.M))
    assert "jinja2" in imported
    assert not imported & {"numpy", "altair", "vl_convert", "fontTools"}
    assert " s  " not in log
    assert "At first." in article.page("curves")


def test_a_changed_step_draws_only_its_figure(article):
    article.build()
    article.write({"curves/index.md": PROSE.replace("K=9", "K=8 tone=" + article.folder.name)})
    assert re.findall(r" s  (.*)", article.build().stderr) == ["curves/index.md: draw curve"]


def test_warnings_build_unless_strict(project):
    project.write({"a.md": "# A\n\n[b](b.md#nowhere)\n", "b.md": "# B\n\n## Somewhere\n"})
    assert "a.md:3: warning:" in project.build().stderr
    assert "a.md:3: error:" in project.errors("--strict")


def test_a_fence_is_a_figure_whose_data_file_is_never_stale_or_published(project):
    spec = {"data": {"url": "t.csv"}, "mark": "text", "encoding": {"text": {"field": "word"}}}
    project.write({"a.md": f"```vega-lite name=words\n{json.dumps(spec)}\n```\n"})
    for word in ("before", "after"):
        project.write({"t.csv": f"word\n{word}\n"}).build("--strict")
        assert f">{word}</text>" in project.page("a")
    assert not [name for name in project.output() if name.endswith(".csv")]


@pytest.mark.parametrize(
    "spec",
    [
        "[]",
        '"bar"',
        "{}",
        '{"mark": "blob"}',
        '{"mark": "bar", "encoding": 3}',
        '{"layer": 1}',
        '{"data": {"url": 3}, "mark": "bar"}',
        '{"data": {"url": "../../x.csv"}, "mark": "bar"}',
        '{"datasets": [], "data": {"values": []}, "mark": "bar"}',
    ],
)
def test_a_broken_fence_is_an_error_at_its_line(project, spec):
    report = project.write({"a.md": f"Text.\n\n```vega-lite\n{spec}\n```\n"}).errors()
    assert re.search(r"a\.md:[34]: error", report)


def test_a_site_without_figures_has_no_chart_runtime(project):
    project.write({"a.md": "Words."}).build()
    assert not [url for url in project.output() if url.endswith(("/runtime.js", "/math.woff2"))]


def test_two_builds_at_once_both_end_with_the_right_site(article, tmp_path):
    command = [sys.executable, "-m", "ddcore", "build", "--cache", tmp_path / "raced"]
    builds = [subprocess.Popen(command, cwd=article.folder) for _ in range(2)]
    assert [build.wait() for build in builds] == [0, 0]
    raced = article.output()
    article.build()
    assert article.output() == raced


def test_a_misspelt_chart_option_gets_the_nearest_name(project):
    figures = """\
import altair as alt
from ddcore.authoring import figure

@figure
def early():
    return alt.Chart().mark_point(colr="red")

@figure
def late():
    return alt.Chart(alt.Data(values=[{"x": 1}])).mark_point().encode(alt.X("x:Q", titel="X"))
"""
    errors = project.write({"a.md": "Words.", "figures.py": figures}).run("build").stderr
    assert "figures.py:6: error" in errors
    assert """named 'colr'\n  did you mean "color"?""" in errors
    assert """named 'titel'\n  did you mean "title"?""" in errors
