import os

import pytest

from tests.compute.project import Project

needs_a_shell = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path.resolve() / "project")
