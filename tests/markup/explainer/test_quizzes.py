import pytest

from tests.markup.helpers import alone, html, only_problem, words

QUIZ = """::: quiz K=3 figure=fit
Which *falls*?

- [ ] The bias

  It is **fixed**.
- [x] The variance

Averaging does it.
:::
"""


def test_options_are_inputs_with_their_feedback():
    document = alone(QUIZ)
    assert not document.problems
    assert document.html.count('<input type="radio" name="quiz" ') == 2
    assert words(document.html) == (
        "Which falls? The bias Incorrect. It is fixed. The variance Correct. Averaging does it."
    )
    [slot] = document.slots
    assert (slot.kind, slot.figure, slot.params, slot.line) == ("quiz", "fit", {"K": 3}, 1)


def test_several_right_options_are_ticked_and_then_checked():
    page = html("::: quiz\n- [x] a\n- [X] b\n- [ ] c\n:::\n\n::: quiz\n- [x] a\n- [ ] b\n:::")
    assert page.count('type="checkbox" name="quiz" ') == 3
    assert page.count('type="radio" name="quiz-1" ') == 2
    assert page.count("<summary>Check") == 1


@pytest.mark.parametrize(
    ("text", "line", "fragment"),
    [
        ("::: quiz\nWhy?\n:::", 1, "two options or more"),
        ("::: quiz\n- [ ] a\n- [ ] b\n:::", 1, "marked as right"),
        ("::: quiz\n- [x] a\n- b\n:::", 1, "has no box"),
        ("::: quiz\n- [x] a\n\nYes.\n\n- [ ] b\n:::", 6, "indent feedback"),
        ("::: quiz Why?\n- [x] a\n- [ ] b\n:::", 1, "question on the next line"),
    ],
)
def test_a_quiz_that_cannot_be_answered_is_an_error(text, line, fragment):
    only_problem(alone(text), line, "error", fragment)


def test_a_solution_starts_shut():
    page = html("::: solution\nIt is 4.\n:::\n\n::: solution One way\nCount.\n:::")
    assert page.count("<details") == 2
    assert "open" not in page
    assert "Solution</summary><p>It is 4." in page
    assert "One way</summary><p>Count." in page
