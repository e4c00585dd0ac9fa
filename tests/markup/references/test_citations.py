import re

import pytest

from tests.markup.helpers import alone, html, only_problem, words

BIB = r"""% Mail a@b.org about this file.
@string{toys = "Toy Letters"}
@article{one, author = {G{\"o}del, Kurt-Otto and van der Berg, A. B. and Dvo\v{r}\'{a}k, C.},
  title = {On {<b>} \emph{and} $\ell_1$ -- 5\% of \"{u} é}, journal = toys, volume = 3, number = 2,
  pages = {1-9}, year = 2001, doi = {10.1/a\_b}, url = {javascript:alert(1)}}
@inproceedings{Two:2002, author = {Lee, D. and others}, title = {Second}, crossref = {conf},
  eprint = {2101.00001}, url = {https://www.x.org/~a?b="c"}}
@proceedings{conf, booktitle = {Toy Meeting}, year = 2002}
@book{broken, title = {Never closed, year = 1999
@book{last, title = {Last}, author = {{\O}re, \L{}ukasz and Stra\ss{}e, B.}, date = {2003-04-05}}
"""


@pytest.fixture
def citing(page):
    return lambda text: page(f"---\nbibliography: refs.bib\n---\n{text}", {"refs.bib": BIB})


def test_citations(citing):
    document = citing("[@two:2002] [@one; @Two:2002] [see @one, p. *3*; -@last] @one. a@b.org")
    assert document.summary == "[1] [2, 1] [see 2, p. 3; 3] Gödel et al. [2]. a@b.org"
    assert not document.problems
    assert [words(item) for item in re.findall("<li.*?</li>", document.html)] == [
        "Second D. Lee et al., 2002. Toy Meeting. arXiv:2101.00001 · x.org",
        "On <b> and ℓ1 – 5% of ü é K.-O. Gödel, A. B. van der Berg, C. Dvořák, 2001."
        " Toy Letters, 3(2), 1–9. doi:10.1/a_b",
        "Last Ł. Øre, B. Straße, 2003.",
    ]
    assert re.findall('href="(http.*?)"', document.html) == [
        "https://arxiv.org/abs/2101.00001",
        "https://www.x.org/~a?b=&quot;c&quot;",
        "https://doi.org/10.1/a_b",
    ]
    assert not re.search("<b>|javascript", document.html)


def test_citation_problems(citing):
    only_problem(citing("a\n[@onne]"), 5, "warning", 'did you mean "one"?')
    [found] = citing("[@broken]").problems
    assert (found.path, found.line) == ("refs.bib", 9)
    only_problem(alone("[@one]"), 1, "warning", "bibliography")


def test_a_handle_is_no_citation(citing):
    assert (html("@one"), citing("[@one](http://x.y)").summary) == ("<p>@one</p>", "@one")
    assert "References" not in citing("[@one](http://x.y)").html
