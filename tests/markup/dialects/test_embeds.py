import re

import pytest

from ddcore.markup import limits
from tests.markup.helpers import words

NOTE = """# Note

Intro ![](pic.png) [r] [^1]. ^first

## Part

In part[^1], [r].

### Deeper

- one
- two ^item

| a |
|---|

^table

## Other

%% HIDDEN %% Out.

[r]: http://inner.example
[^1]: Inner note.
"""
FILES = {"sub/Note.md": NOTE, "sub/pic.png": "x"}


def test_a_note_keeps_its_own_links_and_notes(page):
    text = (
        "Before\n![[note]]\nafter [r] [^1]\n\n## Part\n\n[r]: http://outer.example\n\n[^1]: Outer."
    )
    document = page(text, FILES)
    assert re.findall(r"http://(\w+)", document.html) == ["inner", "inner", "outer"]
    assert document.html.startswith('<p>Before</p><div class="embed">')
    assert {link.target.path for link in document.links} == set(FILES)
    assert [heading.id for heading in document.headings] == ["part"]
    assert words(document.html).endswith("Inner note. ↑Outer. ↑")
    assert "HIDDEN" not in repr(document)
    assert (document.title, document.problems) == ("page", ())


def test_ids_do_not_collide(page):
    ids = re.findall(
        r' id="(.*?)"', page("![[note]]\n![[note]]\n\n## Part\ntext ^first", FILES).html
    )
    assert len(ids) == len(set(ids)) > 6


@pytest.mark.parametrize(
    ("fragment", "text"),
    [
        ("part", "Part In part, r. Deeper one two a Inner note."),
        ("Other", "Other Out."),
        ("^first", "Intro r . Inner note."),
        ("^item", "two"),
        ("^table", "a"),
    ],
)
def test_a_section_or_a_block(page, fragment, text):
    document = page(f"![[note#{fragment}]]", FILES)
    assert (document.sections[0].text, document.problems) == (text, ())
    assert ("sub/pic.png" in repr(document.links)) == (fragment == "^first")


def test_problems_name_the_embedded_file(page):
    [found] = page("![[b#H]]", {"b.md": "---\na: 1\n---\n[[x]]\n## H\n[[y]]"}).problems
    assert (found.path, found.line) == ("b.md", 6)


@pytest.mark.parametrize("back", ["page", "b", "b#H"])
def test_a_cycle_is_a_warning(page, back):
    document = page("![[b]]", {"b.md": f"## H\ntext\n![[{back}]]"})
    assert [(found.path, found.line, found.severity) for found in document.problems] == [
        ("b.md", 3, "warning")
    ]


def test_depth_is_limited(page):
    chain = {f"n{n}.md": f"![[n{n + 1}]]" for n in range(limits.EMBED_DEPTH + 2)}
    assert "nested more than" in page("![[n0]]", chain).problems[0].message


def test_embeds_cannot_multiply_without_end(page):
    fan = {f"n{n}.md": f"![[n{n + 1}]]\n\n" * 9 for n in range(6)} | {"n6.md": "end"}
    assert "embeds more than" in page("![[n0]]", fan).problems[0].message


def test_values_belong_to_their_folder(article):
    files = {"near.md": "{{ peak }}", "far/far.md": "{{ peak }}"}
    assert article("![[near]]\n![[far]]", files).sections[0].text == "36 {{ peak }}"
