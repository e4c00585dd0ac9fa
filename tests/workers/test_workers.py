import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ddcore.problems import BuildError
from ddcore.workers import Workers
from tests.compute.project import SWEEP


def test_one_long_lived_worker_takes_jobs_in_order():
    events = []
    with Workers(1, events.append) as workers:
        jobs = [workers.submit(label, "os:getpid") for label in ("first", "", "last")]
        assert len({job.result() for job in jobs} - {os.getpid()}) == 1
    assert [event.label for event in events] == ["first", "first", "last", "last"]


def test_no_more_than_jobs_processes_start():
    with Workers(2) as workers:
        jobs = [workers.submit("", "os:getpid") for _ in range(20)]
        assert len({job.result() for job in jobs}) <= 2


def test_large_arguments_and_results():
    with Workers(1) as workers:
        assert workers.submit("", "operator:mul", b"x" * 10**6, 3).result() == b"x" * 3 * 10**6


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (("math:sqrt", -1), "ValueError"),
        (("os:_exit", 3), "exit status 3"),
        (("os:abort",), ""),
        (("threading:Lock",), "pickle"),
    ],
)
def test_a_failure_names_the_job_and_spares_the_next(call, words):
    with Workers(1) as workers:
        with pytest.raises(BuildError, match=f"^drawing .*{words}"):
            workers.submit("drawing", *call).result()
        assert workers.submit("", "operator:add", 1, 2).result() == 3


def test_leaving_cancels_what_is_left():
    with Workers(1) as workers:
        jobs = [workers.submit("sleep", "time:sleep", 600) for _ in range(2)]
    for job in jobs:
        with pytest.raises(BuildError):
            job.result()


def test_warm_up_runs_in_the_worker():
    with Workers(1) as workers:
        workers.warm_up("gc:disable", 1)
        assert workers.submit("", "gc:isenabled").result() is False


def test_the_spare_is_warm_but_never_stale(project, monkeypatch):
    project.figures("""
        import os, sys, fractions, helpers
        @value
        def x(): return [helpers.N, os.getenv('KNOB'), hasattr(fractions, 'OURS')]
        @value
        def warm(): return 'altair' in sys.modules
        """)
    with Workers(2, preloads=["altair"]) as workers:
        for n in (1, 2):
            project.write("a/helpers.py", f"N = {n}")
            values = project.build(workers=workers)["a"].values
            assert values == {"x": [n, None, False], "warm": n == 2}
            workers.stock_spare()
        monkeypatch.setenv("KNOB", "turned")
        assert project.x(workers=workers) == [2, "turned", False]
        workers.stock_spare()
        project.write("a/fractions.py", "OURS = True")
        assert project.x(workers=workers) == [2, "turned", True]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_process_outlives_the_build(project, tmp_path, name):
    stuck = """
        import os, re, subprocess
        def run():
            sleeper = subprocess.Popen(['sleep', '600'])
            with open('../../draft', 'w') as file: print(os.getpid(), sleeper.pid, file=file)
            os.rename('../../draft', '../../pids')
            re.match('(a*)*b', 'a' * 99)  # holds the interpreter's lock
        """
    project.write(SWEEP, stuck)
    script = (
        "import signal, sys; from pathlib import Path; from tests.compute.project import Project\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "try: Project(Path(sys.argv[1])).build()\n"
        "except KeyboardInterrupt: print('interrupted')"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, project.home],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        process_group=0,
    ) as build:
        try:
            wait_until((project.home / "pids").exists)
        finally:
            os.killpg(build.pid, signal.Signals[name])
        assert build.communicate()[0] == (b"interrupted\n" if name == "SIGINT" else b"")
    wait_until(lambda: not any(map(is_running, (project.home / "pids").read_text().split())))
    project.experiment("1")
    assert project.x() == 1
