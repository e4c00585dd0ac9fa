"""Whatever a run draws follows from the seed, and no two draws are copies."""

import os

import pytest

DRAW = """
    import multiprocessing, random, subprocess, sys, time
    from concurrent.futures import ProcessPoolExecutor
    import numpy as np
    def draw(_=None):
        time.sleep(os.urandom(1)[0] / 10_000)  # shuffles which worker gets which task
        unseeded = np.random.default_rng(), np.random.RandomState(), random.Random()
        return [generator.random() for generator in (random, np.random, *unseeded)]
    def put(queue, number):
        queue.put((number, draw()))
    def processes():
        queue = multiprocessing.Queue()
        for number in range(2):
            multiprocessing.Process(target=put, args=(queue, number), name="same").start()
        return [drawn for _, drawn in sorted(queue.get() for _ in range(2))]
    def pooled(method):
        with multiprocessing.get_context(method).Pool(2) as pool:
            return [*pool.map(draw, range(12)), *pool.imap(draw, range(3)), pool.apply(draw)]
    def sample(_=None):
        import polars
        return polars.DataFrame({"n": np.arange(10**6)}).sample(2)["n"].to_list()
    def program(**options):
        code = "import random, numpy; print([random.random(), numpy.random.rand()])"
        return eval(subprocess.check_output([sys.executable, "-c", code], **options))
    """
WAYS = [
    "[draw(), draw()]",
    "[*ProcessPoolExecutor(2).map(draw, range(8)), draw()]",
    "pooled('spawn')",
    pytest.param("pooled('fork')", marks=pytest.mark.skipif(os.name == "nt", reason="no fork")),
    "processes()",
    "(lambda j: j.Parallel(2)(j.delayed(draw)() for _ in range(8)))(__import__('joblib'))",
    "[program(), program()]",
    "[program(env={'A': '1'}), program(env=os.environ | {'PYTHONPATH': '.'})]",
    "[sample(), sample(), *ProcessPoolExecutor(1).map(sample, range(2))]",
]


@pytest.mark.parametrize("way", WAYS)
def test_draws_follow_from_the_seed(project, way):
    project.experiment(way, DRAW)
    first = project.x()
    assert first == project.x(fresh=True)
    numbers = [number for drawn in first + project.x(seed=1) for number in drawn]
    assert len(set(numbers)) == len(numbers)


def test_a_worker_has_the_data_that_the_top_level_drew(project):
    code = DRAW + "DATA = [random.random(), np.random.rand()]\n    def data(): return DATA"
    project.experiment("[DATA, ProcessPoolExecutor(1).submit(data).result()]", code)
    here, there = project.x()
    assert here == there


def test_each_function_of_figures_py_starts_from_the_same_state(project):
    draw = "return np.random.default_rng().random()"
    project.experiment("0")
    project.figures(
        f"import numpy as np\n@value\ndef x(): {draw}\n@value\ndef y(): {draw}\n# @figure"
    )
    values = project.build(jobs=1)["a"].values
    assert values["x"] == values["y"] == project.x(jobs=2, fresh=True)


def test_secrets_and_temporary_names_stay_unpredictable(project):
    project.experiment("[secrets.randbits(64), tempfile.mktemp()]", "import secrets, tempfile")
    assert not {*project.x()} & {*project.x(fresh=True)}


def test_the_order_of_a_set_and_of_a_sum_is_fixed(project):
    project.experiment("[list(set('abcdefgh')), os.environ['OMP_NUM_THREADS']]")
    first = project.x(jobs=1)
    assert first == project.x(jobs=2, fresh=True)
    assert first[-1] == "1"


def test_pytorch_is_seeded_unless_the_author_seeds_it(project):
    stand_in = """
        seeds = []
        manual_seed = set_rng_state = seeds.append
        def get_rng_state(): return seeds[-1]
        """
    project.write("a/torch.py", stand_in)
    project.experiment("torch.get_rng_state()", "import torch")
    assert project.x(seed=7) == 7
    project.experiment("torch.get_rng_state()", "import torch; torch.manual_seed(42)")
    assert project.x(seed=7) == 42
