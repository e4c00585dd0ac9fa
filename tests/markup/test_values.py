import json
import re

import pytest

from ddcore.model import Computed
from tests.markup.helpers import alone, formulas, html, only_problem, words


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("{{ peak }} {{peak}}", "36 36"),
        ("{{ error }} {{ big }} {{ tiny }}", "0.1235 123457 1.5e-07"),
        ("{{ error:.2f }} {{ error:.1% }} {{ big:,.0f }}", "0.12 12.3% 123,457"),
        ("{{ ks }}; {{ ks[1] }} {{ ks[-1] }}", "2, 4, 8; 4 8"),
        ('{{ best.k }} {{ best["name"] }}', "256 ridge"),
        ("**{{ peak }}**th", "36th"),
        ("`{{ peak }}` \\{{ peak }} 10^{{-3}}", "{{ peak }} {{ peak }} 10^{{-3}}"),
        ("<div>{{ peak }}</div>", "36"),
    ],
)
def test_values(article, typed, shown):
    document = article(typed)
    assert (words(document.html), document.problems) == (shown, ())


def test_braces_are_text_without_a_figures_file():
    assert html("{{ peak }}") == "<p>{{ peak }}</p>"


def test_values_stay_text(article):
    expected = "&lt;/script&gt;&lt;b&gt;*a* $x$ &amp; {{ peak }}"
    assert article("{{ label }}").html == f"<p>{expected}</p>"
    assert formulas(article(r"$\val{label}$").html) == ["</script><b>*a* $x$ & {{ peak }}"]


def test_values_in_math(article):
    document = article(r"$2^\val{peak}$ $\val{error:.1%}$ $\val{tiny}$ $\val{big:,.0f}$")
    assert formulas(document.html) == ["236", "12.3%", "1.5×10−7", "123,457"]
    assert "<msup><mn>2</mn><mn>36</mn></msup>" in document.html


def test_a_power_of_a_value_is_a_power_of_all_of_it(article):
    document = article(r"$\val{tiny}^2$ $\val{peak}^2$")
    assert formulas(document.html) == ["(1.5×10−7)2", "362"]


@pytest.mark.parametrize(
    ("typed", "fragment"),
    [
        ("{{ peek }}", 'did you mean "peak"?'),
        (r"$\val{peek}$", 'unknown value "peek"'),
        ("{{ ks[3] }}", "it has 3 items"),
        ("{{ best.nam }}", 'did you mean "name"?'),
        ("{{ label:.2f }}", "cannot be written"),
        ("[a]{claim=fall}", 'did you mean "falls"?'),
        ("[a]{K={{ peek }}}", 'unknown value "peek"'),
    ],
)
def test_errors(article, typed, fragment):
    only_problem(article(f"---\ntitle: T\n---\n\n> a\n> {typed}\n"), 6, "error", fragment)


def test_a_failure_is_not_reported_twice(article):
    assert not article("{{ crashed }} [a]{claim=crashed}").problems
    assert not alone("{{ any }} [a]{claim=any}", Computed(broken=True)).problems


def test_a_claim_needs_a_figures_file():
    only_problem(alone("[a]{claim=falls}"), 1, "error", "no figures.py")


def test_claims(article):
    document = article(
        "[it *falls* to $x$, [{{ peak }}]{color=test}]{claim=falls} [b]{claim=falls}"
    )
    assert document.html.startswith('<p><span class="claim" data-claim="falls">it <em>falls</em>')
    assert '<span class="swatch" style="color:var(--test)">36</span><button' in document.html
    assert "The error &lt;falls&gt;. <code>0.1 &lt; 0.2</code>" in document.html
    assert re.findall('popovertarget="(.*?)"', document.html) == ["claim-falls", "claim-falls-1"]
    assert document.summary == "it falls to x, 36 b"


def test_colours():
    assert 'style="color:#0af"' in html("[a]{color=#0af}")
    document = alone('[a]{color="red;background:url(x)"}')
    only_problem(document, 1, "warning", "unknown colour")
    assert document.html == "<p>a</p>"


def test_data_block(article):
    found = re.fullmatch(r"<script [^>]*>([^<]*)</script>", article("::: data label\n:::\n").html)
    assert json.loads(found[1]).startswith("</script>")
