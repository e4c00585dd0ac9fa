import re

import pytest

from tests.markup.helpers import alone, formulas, html, only_problem, words


@pytest.mark.parametrize(
    "text",
    [
        "From $4 to $90.",
        "$2-$3, $5/$10, $1,000.50 and $2k",
        "It is 5$ or 6$, or $ 5 and $ 6.",
        "Price ($) and cost ($)",
        "Set $HOME/$USER, $MY_DIR and $PATH.",
        "It costs $5 per run and x_1 in US$.",
        "Cheap is $ and dear is $$$.",
        "$5 for `$x`",
    ],
)
def test_prices_stay_prices(text):
    assert words(html(text)) == text.replace("`", "")
    assert "<math" not in html(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$5 for each of $k$ folds", ["k"]),
        ("$5 a run ($k$ runs), the $i$th", ["k", "i"]),
        ("$2$ and $2x$ and $ a_1 $ and $ n $", ["2", "2x", "a1", "n"]),
        ("$a\n+b$ and $`c`$", ["a+b", "c"]),
        (r"\(a\) \[b^2\] \\(c\_1\\) \\[\\alpha\\]", ["a", "b2", "c1", "α"]),
        (r"\[1\] \[citation needed\] \(see above\)", []),
        ("text\n\\[\nx\n\\]\ntext", ["x"]),
        ("$$\na\n- b\n+ c\n\n> d\n=\ne\n$$", ["a−b+c>d=e"]),
        ("so $$a\n- b$$ and $$\nc\n- d\n$$", ["a−b", "c−d"]),
        ("> - $$\n>   a\n>   - b\n>   $$", ["a−b"]),
        ("\\begin{align*}\na &= b \\\\[2pt]\n- c &= d\n\\end{align*}", ["a=b−c=d"]),
        ("```math\nx\n```", ["x"]),
        ("stray $$\n\ntext\n\n$$\nx\n$$", ["x"]),
        ("## $a$\n\n<center>$b$ <code>$c$</code></center>", ["a", "b"]),
        ("a|b\n-|-\n$|x|$|$p(y|z)$\n$5|6$", ["|x|", "p(y|z)"]),
        ("$95%$ and $$x % a comment\n$$", ["95%", "x"]),
        ("$x^{{2}}$", ["x2"]),
    ],
)
def test_delimiters(text, expected):
    document = alone(text)
    assert formulas(document.html) == expected
    assert not document.problems


@pytest.mark.parametrize(
    ("tex", "drawn"),
    [
        (r"\widetilde{x}", "x~"),
        (r"\text{if $x$ is a_b}", "if x is a_b"),
        (r"\text{5\% of}", "5% of"),
        (r"\begin{aligned}[t]a&=b\\[2pt]c\end{aligned}", "a=bc"),
        (r"\textnormal{a}\hspace*{1em}\vspace{1em}\textcolor{#123456}{b}", "ab"),
        (r"\mbox{a}\mathbbm{1}", "a𝟙"),
        (r"\begin{split}a&=b\end{split}", "a=b"),
        (r"\begin{eqnarray*}a&=&b\end{eqnarray*}", "a=b"),
        (r"\begin{alignat*}{2}a&=b\end{alignat*}", "a=b"),
        (r"\begin{smallmatrix}a&b\end{smallmatrix}", "ab"),
        (r"\sum_{\substack{i\\j}}", "∑ij"),
        (r"x \tag{7}", "x(7)"),
        (r"a \tag{i} \\ b \tag{ii}", "a(i)b(ii)"),
        (r"a &= b \\ c &= d", "a=bc=d"),
        (r"\epsilon*x", "ϵ∗x"),
        (r"\large\color{#f00}x", "x"),
        (r"\mathop{\min}\limits_{w}", "minw"),
        (r"\DeclareMathOperator*{\amin}{amin}\amin", "amin"),
        (r"\newcommand{\R}[1]{#1#1}\R a", "aa"),
    ],
)
def test_gaps_in_the_converter_are_closed(tex, drawn):
    document = alone(f"$${tex}$$")
    assert not document.problems
    assert formulas(document.html) == [drawn]


def test_colours_follow_the_theme():
    out = html(r"$\textcolor{test}{a \textcolor{blue}{b}} \color{teal} c$")
    assert re.findall("color:(.*?);", out) == ["var(--test)", "var(--blue)", "#008080"]


def test_a_bare_line_break_makes_rows():
    assert html(r"$$a \\ b$$").count("<mtr>") == 2


def test_macros_of_the_site_the_page_and_an_earlier_formula(page):
    text = (
        "---\nmacros:\n  two: '#1#1'\n  me: p\n---\n$\\newcommand{\\q}{z}$ $\\two\\site\\me\\q$\n"
    )
    document = page(text, {"site.toml": "[macros]\nsite = 's'\nme = 'no'\n"})
    assert formulas(document.html) == ["sspz"]


def test_definitions_do_not_reach_another_page():
    alone(r"$\newcommand{\q}{z}$")
    only_problem(alone(r"$\q$"), 1, "warning", "Unknown command")


@pytest.mark.parametrize("body", [r"\nope", r"{{{{{{{{{{\bad}}}}}}}}}}"])
def test_a_bad_macro_leaves_the_others(page, body):
    document = page(f"---\nmacros:\n  bad: '{body}'\n  good: g\n---\n$\\good$\n")
    only_problem(document, 0, "warning", 'macro "bad"')
    assert formulas(document.html) == ["g"]


def test_references_may_come_first():
    text = "\\eqref{b}, $\\ref{A:1}$, @eq-c\n\n"
    text += "$$x\\label{A:1}$$ $$y$$ $$z\\label{b}$$\n\n$$w$$ {#eq-c}"
    document = alone(text)
    assert words(document.html.partition("</p>")[0]) == "(2), 1, Equation (3)"
    assert formulas(document.html) == ["x(1)", "y", "z(2)", "w(3)"]
    assert '<a href="#a-1">1</a>' in document.html
    assert document.anchors == {"a-1", "b", "eq-c"}


def test_problems_are_at_their_lines():
    only_problem(alone("a\nb $\\eqref{lost}$"), 2, "warning", '"lost"')
    only_problem(alone("$$a\\label{x}$$\n$$b\\label{x}$$"), 2, "warning", "used twice")
    document = alone("$$\na\n$$\n\n- b\n  $\\nope<b>$")
    only_problem(document, 6, "warning", "\\nope")
    assert "\\nope&lt;b&gt;</code>" in document.html


def test_characters_for_the_font():
    assert alone(r"z $\alpha<1$").math_characters == "1<α"
