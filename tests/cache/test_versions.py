"""A key covers the code that makes its result, found from the imports, and no other."""

import ast
import shutil

import pytest

from ddcore.cache import versions
from ddcore.cache.libraries import PACKAGE
from ddcore.cache.store import Store

COMPILING, EXPERIMENT = "ddcore.pipeline.compiling", "ddcore.compute.worker.experiment"


@pytest.mark.parametrize(
    ("module", "file", "counts"),
    [
        (COMPILING, "dates.py", True),
        (COMPILING, "problems.py", True),
        (COMPILING, "pipeline/compiling.py", True),
        (COMPILING, "figures/vega/style.py", True),
        (COMPILING, "lab/lasso.py", False),
        (EXPERIMENT, "compute/worker/results.py", True),
        (EXPERIMENT, "compute/schedule.py", False),
        (EXPERIMENT, "model/documents.py", False),
        (EXPERIMENT, "workers/pool.py", False),
    ],
)
def test_an_edit_counts_where_it_is_imported(tmp_path, monkeypatch, module, file, counts):
    package = shutil.copytree(PACKAGE, tmp_path / "ddcore", ignore=lambda *_: ["__pycache__"])
    monkeypatch.setattr(versions, "PACKAGE", str(package))
    before = versions.code_version(Store(tmp_path / "cache"), module)
    with (package / file).open("a") as source:
        source.write("EDITED = True\n")
    assert (versions.code_version(Store(tmp_path / "cache"), module) != before) == counts


def test_libraries_count_too(tmp_path):
    imported = versions.Package(Store(tmp_path)).imported_by("ddcore.pipeline.documents")
    assert {"markdown", "math_core", "pygments", "pybtex", "latexcodec"} <= {*imported}


def test_every_import_is_where_the_search_looks(tmp_path):
    for module, source in versions.Package(Store(tmp_path)).sources.items():
        head = source.replace(b"\r\n", b"\n").partition(b"\n\n\n")[0].count(b"\n") + 1
        imports = [
            n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Import | ast.ImportFrom)
        ]
        assert all(
            n.lineno <= head and not n.col_offset and not getattr(n, "level", 0) for n in imports
        ), module
