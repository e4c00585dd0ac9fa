"""A file that a run writes reaches whatever reads it, in the same build."""

import pytest

from tests.compute.conftest import needs_a_shell
from tests.compute.project import OTHER, SWEEP

PREPARE = "a/experiments/prepare.py"


def writer(project, statement, path=PREPARE):
    project.write(path, f"import os, time\ndef run():\n    {statement}\n    return {{}}")


def test_files_that_experiments_write_do_not_rerun_them(project):
    writer = """
        import os, tempfile
        os.makedirs('out', exist_ok=True)
        with open(f'out/{__name__}.txt', 'wb') as file: file.write(os.urandom(8))
        with open('log.txt', 'a') as file: file.write('ran')
        with tempfile.TemporaryDirectory() as folder:
            open(folder + '/scratch', 'w').close()
            open(folder + '/scratch').close()
        """
    project.experiment("1", writer)
    project.write(OTHER, writer + "\n        def run(): return {}")
    assert project.x() == project.cached_x() == 1


def test_a_written_file_comes_back_when_deleted(project):
    project.experiment("open('out.txt', 'w').write('made')")
    project.figures("@value\ndef x(): return open('out.txt').read()")
    assert project.x() == "made"
    (project.root / "a/out.txt").unlink()
    assert project.x() == "made"
    assert project.ran == {SWEEP}


def test_a_file_that_is_read_and_then_rewritten_is_an_input(project):
    project.write("a/n.txt", "0")
    count = "n = int(open('n.txt').read()); open('n.txt', 'w').write(str(n + 1))"
    project.experiment("n", count)
    assert [project.x(), project.x()] == [0, 1]


@pytest.mark.parametrize(
    ("write", "read"),
    [
        ("open('n.txt', 'w').write('{}')", "open('n.txt').read()"),
        ("open('.n', 'w').write('{}'); os.replace('.n', '../../n')", "open('../../n').read()"),
        ("open('made.py', 'w').write('N = \"{}\"')", "__import__('made').N"),
        ("os.makedirs('out', exist_ok=True); open('out/{}', 'w')", "max(os.listdir('out'))"),
        pytest.param("os.system('echo {} > n.txt')", "open('n.txt').read()", marks=needs_a_shell),
        pytest.param("open('n.txt', 'w').write('{}')", "os.popen('cat n.*').read()", marks=needs_a_shell),
        pytest.param("os.system('echo {} > n.txt')", "os.popen('cat n.*').read()", marks=needs_a_shell),
    ],
)  # fmt: skip
def test_an_experiment_that_reads_what_another_writes(project, write, read):
    project.experiment(f"int({read})")
    for n in (1, 2):
        writer(project, write.format(n), "a/experiments/z_last.py")
        assert project.x(jobs=1) == n


def test_a_chain_through_three_articles(project):
    project.experiment("open('../c/n.txt').read()")
    copy = "text = open('../d/n.txt').read(); open('n.txt', 'w').write(text + '!')"
    writer(project, copy, "c/experiments/copy.py")
    for n in "12":
        project.figures(f"open('n.txt', 'w').write('{n}')", "d/figures.py")
        assert project.x() == project.cached_x() == f"{n}!"


def test_a_reader_that_made_the_folder_itself(project):
    project.experiment("open('out/n').read()", "os.makedirs('out', exist_ok=True)")
    for n in "12":
        writer(project, f"os.makedirs('out', exist_ok=True); open('out/n', 'w').write('{n}')")
        assert project.x(jobs=1) == n


def test_a_file_that_is_read_while_it_is_written_again(project):
    """The writer empties the file between the reader's opening and its reading."""
    wait = "def wait(flag):\n    while not os.path.exists(flag): time.sleep(0.01)\n"
    project.write("a/flags.py", "import os, time\n" + wait)
    project.write("a/n.txt", "same")
    read = """
        from flags import wait
        file = open('n.txt'); open('.opened', 'w'); wait('.emptied')
        text = file.read(); open('.read', 'w')
        """
    project.experiment("text", read)
    writer(
        project,
        "from flags import wait; wait('.opened'); file = open('n.txt', 'w'); "
        "open('.emptied', 'w'); wait('.read'); file.write('same'); file.close()",
    )
    assert project.x() == "same"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("open('n', 'w').write('one')", "open('n', 'w').write('other')"),
        (
            "text = open('m').read(); open('n', 'w').write(text + '.')",
            "text = open('n').read(); open('m', 'w').write(text + '.')",
        ),
    ],
)
def test_a_circle_is_an_error_that_names_both(project, one, other):
    project.write("a/m"), project.write("a/n")
    writer(project, one, SWEEP), writer(project, other, OTHER)
    for _ in range(2):
        [problem] = project.problems()
        assert SWEEP in problem.message and OTHER in problem.message


@needs_a_shell
def test_programs_that_might_read_each_others_logs_are_no_circle(project):
    for file in (PREPARE, OTHER):
        writer(project, "os.system(':'); open(__name__ + '.log', 'wb').write(os.urandom(8))", file)
    project.experiment("1")
    assert project.x() == project.cached_x() == 1


@needs_a_shell
def test_what_figures_py_writes_is_no_input_of_its_experiments(project):
    project.experiment("os.system(':')")
    for text in "12":
        project.figures(f"open('out.txt', 'w').write('{text}')\n@value\ndef x(): return 0")
        project.build()
    assert SWEEP not in project.ran
    assert project.cached_x() == 0
