from tests.compute.conftest import project

__all__ = ["project"]
