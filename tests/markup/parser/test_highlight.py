import random
import re
from html import unescape

import pytest

from ddcore.markup.parser.highlight import code_html
from tests.markup.helpers import html


@pytest.mark.parametrize("info", ["python", "Python", "py title=a", "{python}", "{.python}"])
def test_highlighting(info):
    assert '<span class="k">def</span> <span class="f">f</span>' in html(
        f"```{info}\ndef f(): 1\n```"
    )


def test_an_unknown_language_is_plain():
    assert ">a &lt; b\n</code>" in html('```no"such\na < b\n```')


@pytest.mark.parametrize(
    ("code", "coloured"),
    [
        ("class A: x = None  # é", "k:class f:A m:None c:# é"),
        ("π = max(a.max, 1e-3) @ b", "b:max m:1e-3"),
        ("@cached\ndef f(self): pass", "f:@cached k:def f:f b:self k:pass"),
        ("f'a{n + 1}b' or '''é\n𝑥''' or 2", "s:f'a m:1 s:b' k:or s:'''é\n𝑥''' k:or m:2"),
        ("match = type(a)\nmatch match:\n  case 1: pass", "b:type k:match k:case m:1 k:pass"),
        ("lazy from . import a", "k:lazy k:from k:import"),
        ("%time f(1)\n!ls $HOME\nf?", "m:1"),
        ("    return 'a fragment\n  f(2", "k:return s:'a fragment m:2"),
    ],
)
def test_python(code, coloured):
    spans = re.findall(r'(?s)<span class="(\w)">(.*?)</span>', code_html(f"{code}\n", "python"))
    assert " ".join(map(":".join, spans)) == coloured


def test_colouring_python_changes_no_character():
    rng = random.Random(0)
    parts = [*"a1 \t\n\f\r#\\()<&é𝑥.:!{}'", "'''", "f'", "f'''", "{{", "def ", "\n  ", "\u2028"]
    for _ in range(3000):
        code = "".join(rng.choices(parts, k=rng.randrange(12))) + "\n"
        assert unescape(re.sub("<[^>]*>", "", code_html(code, "python"))) == code
