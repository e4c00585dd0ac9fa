import os
import signal
import subprocess
import sys
import time

import pytest
import yaml

from tests.project import DDCORE, REPOSITORY, snapshot
from tests.samples import ARTICLE

posix = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal or a process group")


def test_new_starts_a_site_that_builds_strictly(project):
    assert project.run("new", "First Try").returncode == 0
    project.build("--strict")
    assert 'data-claim="square_root_law"' in project.page("first-try")
    workflow = yaml.safe_load((project.folder / ".github/workflows/pages.yml").read_text())
    assert {"run": "pip install -r requirements.txt"} in workflow["jobs"]["deploy"]["steps"]
    assert (
        project.folder / (project.folder / "requirements.txt").read_text().split()[-1]
    ).is_file()


def test_new_never_overwrites(project):
    (project.folder / ".gitignore").write_text("mine")
    project.run("new", "one")
    project.write({"one/index.md": "Edited", "Two.md": "A note"})
    before = snapshot(project.folder)
    assert before[".gitignore"] == b"mine"
    assert [project.run("new", name).returncode for name in ("one", "two", "..")] == [1, 1, 1]
    assert snapshot(project.folder) == before
    project.run("new", "three")
    assert all(
        n.startswith("content/three/") for n in snapshot(project.folder).keys() - before.keys()
    )


def test_export_replaces_only_an_earlier_export(project):
    project.write({"a.md": "A", "b.md": "---\ndraft: true\n---\nB", "../mine.html": "mine"})

    def export(*arguments):
        return project.run("export", *arguments, "--cache", project.cache)

    assert [export("a").returncode, export("a").returncode] == [0, 0]
    assert "not an export" in export("a", "-o", "mine.html").stderr
    assert (project.folder / "mine.html").read_text() == "mine"
    assert "no published page" in export("b").stderr


@pytest.mark.parametrize("flags", [["--jobs", "0"], ["--seed", "x"], ["--url", "example.org"]])
def test_a_bad_flag_is_explained(project, flags):
    result = project.try_build(*flags)
    assert result.returncode == 2
    assert f"argument {flags[0]}: give a whole" in result.stderr


def test_a_missing_content_folder_points_to_new(project):
    assert "ddcore new" in project.errors()


def test_python_m_build_does_not_pretend_to_make_a_wheel():
    result = subprocess.run([sys.executable, "-m", "build"], cwd=REPOSITORY, capture_output=True)
    assert result.returncode == 1
    assert b"pyproject-build" in result.stderr


@posix
def test_progress_redraws_on_a_terminal_and_is_plain_elsewhere(project):
    project.write({"index.md": "A", "experiments/slow.py": "def run():\n    return {}\n"})
    assert "running" not in project.build().stderr
    reader, terminal = os.openpty()
    command = [*DDCORE, "build", "--cache", project.cache, "--seed", "7", "--fresh"]
    subprocess.run(command, cwd=project.folder, stderr=terminal, check=True)
    assert b"running experiments/slow.py" in os.read(reader, 10_000)


@posix
def test_ctrl_c_stops_the_workers_and_keeps_the_site(project):
    project.write(ARTICLE).build()
    before, pid_file = project.output(), project.folder / "pid"
    stuck = (
        f"import os, time\nopen({str(pid_file)!r}, 'w').write(str(os.getpid()))\ntime.sleep(99)\n"
    )
    project.write({"curves/shape.py": stuck})
    command = [*DDCORE, "build", "--cache", project.cache]
    options = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=project.folder, **options) as build:
        while build.poll() is None and not (pid_file.exists() and pid_file.read_text()):
            time.sleep(0.05)
        os.killpg(build.pid, signal.SIGINT)
        assert build.stderr.read().strip().startswith("Interrupted.")
    assert build.returncode == 130
    assert project.output() == before
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid_file.read_text()), 0)
