"""The less obvious ways in which a run depends on files and variables."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.compute.project import FIGURES, OTHER, SWEEP

needs_links = pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")


@pytest.mark.parametrize(
    ("expression", "before", "after"),
    [
        ("os.path.exists('../shared/new.txt')", False, True),
        ("Path('../shared/new.txt').is_file()", False, True),
        ("len(glob('../shared/*.txt'))", 1, 2),
        ("len(list(Path('..').rglob('*.txt')))", 1, 2),
        ("os.path.getsize('../shared/old.txt')", 1, 2),
        ("np.loadtxt('../shared/old.txt')", 1, 22),
        ("__import__('polars').read_csv('../shared/old.txt', has_header=False).item()", 1, 22),
        ("ThreadPoolExecutor().submit(Path('../shared/old.txt').read_text).result()", "1", "22"),
    ],
)
def test_probes_listings_and_libraries(project, expression, before, after):
    imports = "from glob import glob; from pathlib import Path; import numpy as np\n"
    project.experiment(expression, imports + "from concurrent.futures import ThreadPoolExecutor")
    project.write("shared/old.txt", "1")
    assert project.x() == project.cached_x() == before
    project.write("shared/old.txt", "22")
    project.write("shared/new.txt")
    assert project.x() == after


def test_markdown_counts_when_read_but_not_when_probed(project):
    project.write("a/index.md", "one")
    project.write(OTHER, "import os\ndef run(): return {'y': os.path.exists('index.md')}")
    project.experiment("open('index.md').read()")
    project.build()
    project.write("a/index.md", "two")
    assert project.x() == "two"
    assert project.ran == {SWEEP, FIGURES}


def test_a_database(project):
    query = "sqlite3.connect('../data.db').execute('select count(*) from t').fetchone()[0]"
    project.experiment(query, "import sqlite3")
    with closing(sqlite3.connect(project.root / "data.db", isolation_level=None)) as database:
        database.execute("create table t (n)")
        assert project.x() == project.cached_x() == 0
        database.execute("insert into t values (1)")
        assert project.x() == 1


def test_inputs_name_files_folders_and_patterns(project):
    project.experiment("1", "INPUTS = ['../one.db', '../folder', '../*.bin']")
    for name in ("one.db", "folder/deep/file", "first.bin"):
        project.write(name)
    assert project.x() == project.cached_x()
    for name in ("one.db", "folder/deep/file", "second.bin"):
        project.write(name, "changed")
        project.build()
        assert project.ran == {SWEEP}


def test_cache_false_runs_every_time(project):
    project.experiment("os.urandom(8).hex()", "CACHE = False")
    assert project.x() != project.x()


@pytest.mark.parametrize("method", ["spawn", "fork"] if os.name != "nt" else ["spawn"])
def test_reads_in_a_process_pool(project, method):
    pool = f"""
        import multiprocessing
        def work(_):
            import helpers
            return helpers.N + int(open('../n.txt').read())
        def pooled():
            with multiprocessing.get_context('{method}').Pool(1) as pool:
                return pool.map(work, [0])[0]
        """
    project.experiment("pooled()", pool)
    project.write("a/helpers.py", "N = 1")
    project.write("n.txt", "10")
    assert project.x() == project.cached_x() == 11
    project.write("n.txt", "20")
    assert project.x() == 21
    project.write("a/helpers.py", "N = 2")
    assert project.x() == 22
    assert not list(project.home.rglob("__pycache__"))


def test_reads_in_a_python_subprocess(project):
    run = "subprocess.check_output([sys.executable, 'tool.py'], text=True).strip()"
    project.experiment(run, "import subprocess, sys")
    project.write("a/tool.py", "print(open('../n.txt').read())")
    project.write("n.txt", "1")
    assert project.x() == project.cached_x() == "1"
    project.write("n.txt", "2")
    assert project.x() == "2"
    project.write("a/tool.py", "print(3)")
    assert project.x() == "3"


def test_variables_of_the_shell_count_only_when_the_author_reads_them(project, monkeypatch):
    project.write(OTHER, "import shutil, tempfile, pandas\ndef run(): return {'y': 0}")
    project.experiment("os.environ.get('TERM')")
    project.build()
    for name in ("TERM", "CI", "HOME", "COLUMNS", "GITHUB_SHA", "UNRELATED"):
        monkeypatch.setenv(name, "other")
    assert project.x() == "other"
    assert project.ran == {SWEEP, FIGURES}


def test_going_through_all_variables(project, monkeypatch):
    project.experiment("[name for name in os.environ if name.startswith('TRIAL_')]")
    assert project.x() == project.cached_x() == []
    monkeypatch.setenv("TRIAL_ONE", "1")
    assert project.x() == ["TRIAL_ONE"]


def test_an_absolute_path_does_not_move_with_the_project(project, tmp_path):
    fixed = project.write("../table.txt", "one").resolve()
    project.experiment(f"open({str(fixed)!r}).read()")
    project.build()
    project.home = shutil.copytree(project.home, tmp_path / "copy")
    assert project.cached_x() == "one"
    fixed.write_text("two")
    assert project.x() == "two"


@needs_links
@pytest.mark.parametrize("link", ["a/data", "elsewhere"])
def test_a_link_that_is_pointed_elsewhere(project, link):
    project.experiment(f"open(os.path.realpath('../{link}/n.txt')).read()")
    for name in ("one", "two"):
        target = project.write(f"../{name}/n.txt", name).parent
        (target / "loop").symlink_to(target)
        (project.root / link).unlink(missing_ok=True)
        (project.root / link).symlink_to(target)
        assert project.x() == project.cached_x() == name


@needs_links
def test_an_article_that_is_a_link(project):
    project.experiment("open('../n.txt').read()")
    (project.root / "a").symlink_to((project.root / "a").rename(project.home / "real"))
    for text in ("one", "two"):
        project.write("../n.txt", text)
        assert project.x() == project.cached_x() == text


def test_the_root_article_leaves_other_folders_alone(project):
    project.figures("@value\ndef x(): return 1", "figures.py")
    project.figures("", "nested/figures.py")
    project.write("prose/index.md")
    project.build(cache="content/cache")
    for name in ("nested/table.csv", "prose/photo.png", ".git/index", "cache/lock", "site.toml"):
        project.write(name, "changed")
    project.build(cache="content/cache")
    assert project.ran == {"nested/figures.py"}


def test_reads_in_a_subinterpreter(project):
    imports = "from concurrent.futures import InterpreterPoolExecutor; from pathlib import Path"
    read = "InterpreterPoolExecutor(1).submit(Path('../n.txt').read_text).result()"
    project.experiment(read, imports)
    for text in "12":
        project.write("n.txt", text)
        assert project.x() == project.cached_x() == text


def test_imports_in_a_subinterpreter(project):
    code = """
        from concurrent import interpreters
        def inside():
            inner, queue = interpreters.create(), interpreters.create_queue()
            inner.prepare_main(queue=queue)
            inner.exec("import sys; sys.path.append('.'); import helpers; queue.put(helpers.N)")
            return queue.get()
        """
    project.experiment("inside()", code)
    for n in (1, 2):
        project.write("a/helpers.py", f"N = {n}")
        assert project.x() == project.cached_x() == n
    assert not list(project.home.rglob("__pycache__"))
