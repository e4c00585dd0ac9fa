import pytest

from tests.markup.helpers import alone, html, only_problem, words


@pytest.mark.parametrize("marker", ["```", "~~~~", ":::"])
@pytest.mark.parametrize(
    "directive",
    [
        "{math}\n:label: area\nA = r^2",
        "{tip} A title\nMind *this*.",
        "{warning}\n:class: dropdown\nMind.",
        "{figure} plot.png\nA caption.",
        "{code-cell} ipython3\nprint(2)",
        "{raw} html\nbr",
        "{prf:lemma}\nIt holds.",
        "{tableofcontents}",
    ],
)
def test_a_directive_is_a_warning_and_shows_whole_as_code(marker, directive):
    document = alone(f"Before.\n\n{marker}{directive}\n{marker}\n\nAfter.")
    only_problem(document, 3, "warning", directive.split()[0])
    assert f"<code>{directive}\n</code>" in document.html
    assert document.html.endswith("<p>After.</p>")


def test_a_directive_in_another_is_part_of_its_code():
    document = alone("> ````{note}\n> ```{math}\n> x\n> ```\n> ````")
    only_problem(document, 1, "warning", 'write "::: note"')
    assert words(document.html) == "{note} ```{math} x ```"


@pytest.mark.parametrize("info", ["{python}", "{R}", "{r, echo=FALSE}", "{.python}", "{mermaid}"])
def test_quartos_cells_are_plain_code(info):
    document = alone(f"```{info}\nx\n```")
    assert (words(document.html), document.problems) == ("x", ())


def test_a_bare_callout_in_braces_is_read():
    assert html(":::{note}\n*a*\n:::") == html("::: note\n*a*\n:::")


@pytest.mark.parametrize("role", ["{ref}", "{cite:p}", "{py:func}", "{my-role}"])
def test_a_role_is_a_warning_and_shows_as_typed(role):
    document = alone(f"One.\nSee ({role}`a <b>`).")
    only_problem(document, 2, "warning", role)
    assert words(document.html) == f"One. See ({role}a <b>)."


@pytest.mark.parametrize(
    "text", ["`{ref}` and `x`", "`` {ref}`x` ``", "{ref} `x`", "{a}`x`", "${HOME}`x`", "\\{ref}`x`"]
)
def test_other_braces_are_no_role(text):
    assert not alone(text).problems
