"""New modules, edits during a run, and a damaged cache."""

import sys

from tests.compute.project import FIGURES, SWEEP


def test_a_new_module_that_shadows_another(project):
    project.experiment("getattr(colorsys, 'N', 0)", "import colorsys")
    assert project.x() == 0
    project.write("a/colorsys.py", "N = 1")
    assert project.x() == 1
    project.write("a/colorsys/__init__.py", "N = 2")
    assert project.x() == project.cached_x() == 2


def test_an_optional_module_that_appears(project, tmp_path, monkeypatch):
    project.experiment("N", "try:\n    from optional import N\nexcept ImportError:\n    N = 0")
    assert project.x() == 0
    for n in (1, 2):
        folder = project.write(f"../lib{n}/optional.py", f"N = {n}").parent.resolve()
        monkeypatch.setattr(sys, "path", [sys.path[0], str(folder), *sys.path[1:]])
        assert project.x() == project.cached_x() == n


def test_two_articles_each_have_their_own_helpers(project):
    for name in "ab":
        project.write(f"{name}/helpers.py", f"NAME = '{name}'")
        project.figures(
            "import helpers\n@value\ndef x(): return helpers.NAME", f"{name}/figures.py"
        )
    built = project.build(jobs=1)
    assert (built["a"].values, built["b"].values) == ({"x": "a"}, {"x": "b"})


def test_helpers_beside_the_experiments(project):
    project.write("a/experiments/_shared.py", "N = 1")
    project.experiment("_shared.N + N", "import _shared\nfrom ._shared import N")
    assert project.x() == 2
    assert project.ran == {SWEEP, FIGURES}


def edited_while_running(path, text):
    """Code that edits a file as an editor would: where no hook can see it."""
    edit = f"open({path!r}, 'w').write({text!r})"
    return f"import subprocess, sys; subprocess.run([sys.executable, '-I', '-c', {edit!r}])"


def test_a_helper_edited_during_the_run(project):
    project.write("a/helpers.py", "N = 1")
    project.experiment("N", "from helpers import N\n" + edited_while_running("helpers.py", "N = 2"))
    assert project.x() == 1
    assert project.x() == 2


def test_data_edited_during_the_run_is_not_filed_under_its_old_content(project):
    project.experiment("1", edited_while_running("n.txt", "new"))
    for _ in range(2):
        project.write("a/n.txt", "old")
        project.build()
        assert SWEEP in project.ran


def test_a_damaged_cache_is_a_miss(project):
    project.experiment("[1, 2]")
    project.build()
    for number, entry in enumerate(sorted(project.home.glob(".ddcache/*/*.entry"))):
        entry.write_bytes(entry.read_bytes()[:-1])
        project.figures(f"@value\ndef x(sweep): return sweep['x'] + [{number}]")
        assert project.x() == [1, 2, number]


def test_a_failure_under_fresh_drops_the_earlier_success(project):
    unseen = "import ctypes; assert not ctypes.CDLL(None).access(b'../.ok', 0)"
    if sys.platform == "win32":
        unseen = "import ctypes; assert not ctypes.cdll.msvcrt._access(b'../.ok', 0)"
    project.experiment("1", unseen)
    switch = project.write(".ok")
    assert project.x() == 1
    switch.unlink()
    assert project.problems(fresh=True)
    assert project.problems()
