import pytest

from ddcore.markup import render
from ddcore.sources import discover
from tests.ipynb import notebook


@pytest.fixture
def page(tmp_path):
    """Render cells, or the bytes of a file, as page.ipynb."""

    def rendered(*cells, **metadata):
        is_file = cells and isinstance(cells[0], bytes)
        data = cells[0] if is_file else notebook(*cells, **metadata).encode()
        (tmp_path / "page.ipynb").write_bytes(data)
        content = discover(tmp_path, notebooks=True)
        assert not content.problems
        return render(content.pages[0], content.config, None, content.library, None, ["vega-lite"])

    return rendered
