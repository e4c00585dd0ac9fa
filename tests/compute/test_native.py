"""Reads that Python does not see: by native libraries and by other programs."""

import sqlite3
from contextlib import closing

import numpy as np
import polars
import pytest

from ddcore.compute.tracking.native import split
from tests.compute.conftest import needs_a_shell
from tests.compute.project import FIGURES, OTHER, SWEEP


def as_text(folder, n):
    (folder / "d.csv").write_text(f"v\n{n}\n")


def as_parquet(folder, n):
    polars.DataFrame({"v": [n - 1 or 1]}).write_parquet(folder / f"part{n}.parquet")


def as_image(folder, n):
    (folder / "d.pgm").write_bytes(b"P5 1 1 255 " + bytes([n]))


def as_matrix(folder, n):
    pytest.importorskip("scipy.io").mmwrite(folder / "d.mtx", np.array([[n]]))


def as_netcdf(folder, n):
    with pytest.importorskip("netCDF4").Dataset(folder / "d.nc", "w") as file:
        file.v = n


def as_database(folder, n):
    with closing(sqlite3.connect(folder / "d.db", autocommit=True)) as database:
        database.execute(f"pragma user_version = {n}")


ATTACH = "[*(c := sqlite3.connect('')).execute(\"attach '../shared/d.db' as d\"), *c.execute('pragma d.user_version')][0][0]"
READERS = [
    ("duckdb", as_text, "duckdb.sql(\"select v from '../shared/d.csv'\").fetchall()[0][0]"),
    ("cv2", as_image, "int(cv2.imread('../shared/d.pgm')[0, 0, 0])"),
    ("netCDF4", as_netcdf, "int(netCDF4.Dataset('../shared/d.nc').v)"),
    ("polars", as_text, "polars.scan_csv('../shared/*.csv').collect().item()"),
    ("polars", as_parquet, "polars.read_parquet('../shared')['v'].sum()"),
    ("scipy.io", as_matrix, "scipy.io.mmread('../shared/d.mtx').item()"),
    ("sqlite3", as_database, ATTACH),
    pytest.param("os", as_text, "int(os.popen('cat ../shared/*').read()[2:])", marks=needs_a_shell),
]


@pytest.mark.parametrize(("library", "save", "expression"), READERS)
def test_data_elsewhere_in_the_content(project, library, save, expression):
    pytest.importorskip(library)
    project.experiment(expression, f"import {library}")
    folder = project.write("shared/notes.md").parent
    for n in (1, 2):
        save(folder, n)
        assert project.x() == n
    for name in ("a/index.md", "b/index.md", "b/refs.bib", "b/look.css", "site.toml"):
        project.write(name, "edited")
    assert project.cached_x() == 2


@pytest.mark.parametrize(
    ("save", "expression"),
    [
        (as_text, "polars.scan_csv('../../data/*.csv').collect().item()"),
        (as_parquet, "polars.read_parquet(Path(__file__).parents[3] / 'data')['v'].sum()"),
        (as_database, ATTACH.replace("../shared", "../../data")),
        pytest.param(as_text, "int(os.popen('cat ../../data/d.csv').read()[2:])", marks=needs_a_shell),
    ],
)  # fmt: skip
def test_data_beside_the_content_that_the_code_names(project, save, expression):
    library = next((name for name in ("polars", "sqlite3") if name in expression), "os")
    project.experiment(expression, f"import {library}; from pathlib import Path")
    (folder := project.home / "data").mkdir()
    for n in (1, 2):
        save(folder, n)
        assert project.x() == project.cached_x() == n


def test_drawings_count_only_for_native_code_that_names_them(project):
    project.experiment("polars.scan_csv('../b/*.svg').collect().item()", "import polars")
    for n in (1, 2):
        project.write("b/d.svg", f"v\n{n}\n")
        assert project.x() == n
    project.write("b/notes.ipynb", "{}")
    assert project.cached_x() == 2


@needs_a_shell
def test_a_shell_script_and_the_scripts_that_it_calls(project):
    project.experiment("os.popen('sh run.sh').read()")
    project.write("a/run.sh", "cat ../b/n.txt ../b/tool.py")
    project.write("b/index.md")
    for data, script in ("11", "21", "22"):
        project.write("b/n.txt", data), project.write("b/tool.py", script)
        assert project.x() == data + script
    project.figures("@value\ndef x(sweep): return sweep['x'] * 2")
    assert project.x() == "2222"
    assert project.ran == {FIGURES}


@needs_a_shell
@pytest.mark.parametrize(
    "script",
    [
        'cat "$(dirname "$0")/../my data/n.txt"',
        "echo $(cat ../../data/n.txt)",
        'cd "$(dirname "$0")/.." && name=n && cat data/$name.txt',
        'here=$(dirname "$0"); sh "${here}/inner.sh"',
    ],
)
def test_what_a_script_names_beside_the_content(project, script):
    project.experiment("int(os.popen('sh ../../scripts/run.sh').read())")
    project.write("../scripts/run.sh", script)
    project.write("../scripts/inner.sh", "cat ../../data/n.txt # called by run.sh")
    for n in (1, 2):
        project.write("../data/n.txt", str(n)), project.write("../my data/n.txt", str(n))
        assert project.x() == n
    project.write("a/index.md", "edited"), project.write("../site/index.html")
    assert project.cached_x() == 2


@pytest.mark.parametrize("env", ["{'A': '1'}", "os.environ | {'PYTHONPATH': '.'}"])
def test_a_python_with_an_environment_of_its_own_is_watched(project, env):
    run = f"int(subprocess.check_output([sys.executable, 'tool.py'], env={env}))"
    project.experiment(run, "import subprocess, sys")
    project.write("a/tool.py", "print(open('/'.join(['..', '..', 'n'])).read())")
    for n in (1, 2):
        project.write("../n", str(n))
        assert project.x() == n
    project.write("b/table.csv")
    assert project.cached_x() == 2


def test_a_python_that_escapes_the_watch(project):
    run = "subprocess.check_output([sys.executable, '-I', 'tool.py'], text=True).strip()"
    project.experiment(run, "import subprocess, sys")
    project.write("a/tool.py", "print(open('../n.txt').read())")
    for text in "12":
        project.write("n.txt", text)
        assert project.x() == project.cached_x() == text


def test_known_libraries_and_watched_pythons_depend_on_nothing_more(project):
    known = """
        import ctypes, platform, subprocess, sys, PIL.Image, scipy.linalg, threadpoolctl
        from concurrent.futures import ProcessPoolExecutor
        def use():
            platform.processor(), threadpoolctl.threadpool_info()
            subprocess.run([sys.executable, '-c', 'pass'])
            return ProcessPoolExecutor(1).submit(abs, -1).result()
        """
    project.experiment("use()", known)
    project.figures("""
        import altair as alt
        from ddcore.charts import data
        @figure
        def dots(): return alt.Chart(data(x=[1])).mark_point().encode(x="x:Q")
        """)
    for text in "12":
        project.write("b/table.csv", text)
        assert not project.problems(export="ddcore.figures.kinds:export", jobs=1)
    assert not project.ran


def test_inputs_stand_for_what_native_code_reads(project):
    connect = "import sqlite3; sqlite3.connect('')\n"
    project.experiment("1", connect + "INPUTS = []")
    project.write(OTHER, connect + "def run(): return {}")
    project.build()
    project.write("b/table.csv")
    project.build()
    assert OTHER in project.ran and SWEEP not in project.ran


@pytest.mark.parametrize(
    ("line", "windows", "words"),
    [
        (r'sort ..\data\n.txt "C:\My Data\a.csv"', True, [r"..\data\n.txt", r"C:\My Data\a.csv"]),
        (r"sort C:\O'Brien\#1.txt>out", True, [r"C:\O'Brien\#1.txt", ">", "out"]),
        (r"sort my\ data.txt 'a b'|head", False, ["my data.txt", "a b", "|", "head"]),
    ],
)
def test_the_words_of_a_command_line(line, windows, words):
    assert split(line, windows) == ["sort", *words]
