import pytest

from tests.markup.helpers import html


@pytest.mark.parametrize("info", ["python", "Python", "py title=a", "{python}", "{.python}"])
def test_highlighting(info):
    assert '<span class="k">def</span> <span class="f">f</span>' in html(
        f"```{info}\ndef f(): 1\n```"
    )


def test_an_unknown_language_is_plain():
    assert ">a &lt; b\n</code>" in html('```no"such\na < b\n```')
