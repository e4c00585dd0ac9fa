"""The table in docs/cache.md, row by row."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ddcore
from tests.compute.project import FIGURES, OTHER, SWEEP


@pytest.fixture
def article(project):
    project.write("a/index.md", "# A")
    project.write("a/helpers.py", "N = 1")
    project.write("a/data/table.csv", "1")
    project.write(OTHER, "def run(): return {'y': 0}")
    project.experiment("helpers.N + seed", before="import helpers")
    assert project.x() == 1
    assert project.ran == {SWEEP, OTHER, FIGURES}
    return project


def test_files_that_no_code_reads_run_nothing(article):
    names = "index.md new.md refs.bib widget.js look.css unused.py .DS_Store index.md~ ../site.toml"
    for name in names.split():
        article.write(f"a/{name}", "::: step K=3")
    for file in article.root.rglob("*"):
        os.utime(file, (0, 0))
    assert article.cached_x() == 1


def test_figures_py_runs_alone(article):
    article.figures("@value\ndef x(sweep): return -sweep['x']")
    assert article.x() == -1
    assert article.ran == {FIGURES}


def test_an_experiment_runs_without_its_sibling(article):
    article.write(SWEEP, "def run(): return {'x': 7}")
    assert article.x() == 7
    assert article.ran == {SWEEP, FIGURES}


def test_a_helper_edit_of_the_same_size_and_time_is_seen(article):
    helper = article.root / "a/helpers.py"
    subprocess.run([sys.executable, "-m", "py_compile", helper], check=True)
    before = helper.stat()
    helper.write_text("N = 2")
    os.utime(helper, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert article.x() == 2
    assert article.ran == {SWEEP, FIGURES}


def test_undoing_an_edit_finds_the_earlier_result(article):
    article.write("a/helpers.py", "N = 2")
    assert article.x() == 2
    article.write("a/helpers.py", "N = 1")
    assert article.cached_x() == 1
    assert not list(article.home.rglob("__pycache__"))


def test_a_module_outside_the_content(project):
    project.write("../lib/shared.py", "N = 1")
    project.experiment("shared.N", "import sys; sys.path.insert(0, '../../lib'); import shared")
    assert project.x() == project.cached_x() == 1
    project.write("../lib/shared.py", "N = 2")
    assert project.x() == 2
    assert not list(project.home.rglob("__pycache__"))


def test_a_lab_module_reruns_only_the_experiments_that_import_it(project):
    copy = project.home / "ddcore"
    shutil.copytree(Path(ddcore.__file__).parent, copy, ignore=shutil.ignore_patterns("__pyc*"))
    project.experiment("used.N", before="from ddcore.lab import used")
    project.write(OTHER, "import ddcore.lab\ndef run(): return {}")
    script = (
        "import json, sys; from pathlib import Path; from tests.compute.project import Project\n"
        "project = Project(Path.cwd()); print(json.dumps([project.x(), sorted(project.ran)]))"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}

    def build_with(module, text):
        (copy / "lab" / module).write_text(text)
        command = [sys.executable, "-c", script]
        return json.loads(subprocess.check_output(command, cwd=project.home, env=environment))

    assert build_with("used.py", "N = 1") == [1, [OTHER, SWEEP, FIGURES]]
    assert build_with("unused.py", "N = 1") == [1, []]
    assert build_with("used.py", "N = 2") == [2, [SWEEP, FIGURES]]


@pytest.mark.parametrize("change", ["changed", "added", "removed"])
def test_any_data_file_runs_every_experiment(article, change):
    if change == "removed":
        (article.root / "a/data/table.csv").unlink()
    else:
        article.write("a/data/table.csv" if change == "changed" else "a/new.bin", "2")
    article.build()
    assert article.ran == {SWEEP, OTHER, FIGURES}


def test_a_file_elsewhere(article):
    article.write("../table.txt", "one")
    article.experiment("open('../../table.txt').read()")
    assert article.x() == article.cached_x() == "one"
    article.write("../table.txt", "two")
    assert article.x() == "two"
    assert article.ran == {SWEEP, FIGURES}


def test_an_environment_variable(article, monkeypatch):
    article.experiment("len(os.getenv('TRIALS', ''))")
    assert article.x() == 0
    monkeypatch.setenv("TRIALS", "a secret")
    assert article.x() == 8
    assert article.ran == {SWEEP, FIGURES}
    stored = (f.read_bytes() for f in article.home.glob(".ddcache/*/*"))
    assert not any(b"a secret" in entry for entry in stored)


def test_the_seed(article):
    assert article.x(seed=5) == 6
    assert article.cached_x() == 1


def test_the_version_of_python(article, monkeypatch):
    monkeypatch.setattr(sys.implementation, "name", "another")
    article.build()
    assert article.ran == {SWEEP, OTHER, FIGURES}


def test_the_version_of_a_library(article, tmp_path, monkeypatch):
    libraries = tmp_path / "site-packages"
    metadata = libraries / "some_project-1.0.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "RECORD").write_text("gadget.py,,\n")
    (libraries / "gadget.py").write_text("N = 1")
    monkeypatch.setattr(sys, "path", [*sys.path, str(libraries)])
    article.experiment("gadget.N", before="import gadget")
    assert article.x() == article.cached_x() == 1
    (libraries / "gadget.py").write_text("N = 22")
    metadata.rename(libraries / "some_project-1.1.dist-info")
    assert article.x() == 22
    assert article.ran == {SWEEP, FIGURES}


def test_moving_the_project_runs_nothing(article, tmp_path):
    article.write("../table.txt", "one")
    article.experiment(
        "(Path(__file__).parents[3] / 'table.txt').read_text()", "from pathlib import Path"
    )
    # The stand-in, in a checkout near the project, would count as a helper that was left behind.
    export = "ddcore.figures.kinds:export"
    article.build(export=export)
    article.home = shutil.copytree(article.home, tmp_path / "deeper/down/clone")
    assert article.cached_x(export=export) == "one"
    article.write("../table.txt", "two")
    assert article.x(export=export) == "two"


def test_fresh_runs_everything_and_refills_the_cache(article):
    article.build(fresh=True)
    assert article.ran == {SWEEP, OTHER, FIGURES}
    assert article.cached_x() == 1


def test_a_cached_build_imports_nothing_slow(article):
    script = (
        "import sys; from pathlib import Path; from tests.compute.project import Project\n"
        "Project(Path(sys.argv[1])).x(); print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, article.home]
    for _ in range(2):
        loaded = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    assert not {"numpy", "altair", "subprocess", "multiprocessing", "concurrent"} & {
        *loaded.split()
    }
