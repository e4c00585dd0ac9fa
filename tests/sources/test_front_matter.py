import os
import random
import re

import pytest
import yaml

from ddcore.sources.front_matter import yaml_entries


def note(matter):
    return {"a.md": f"---\n{matter}\n---\nBody\n"}


@pytest.mark.parametrize(
    ("matter", "field", "expected"),
    [
        ("title: 1.10", "title", "1.10"),
        ("title: no", "title", "no"),
        ("title: Bias: a tour", "title", "Bias: a tour"),
        ("title: [WIP] Bias", "title", "[WIP] Bias"),
        ("title: [WIP]", "title", "[WIP]"),
        ('title: "Attention" explained', "title", '"Attention" explained'),
        ("title: 'It''s here'", "title", "It's here"),
        ("title: Lecture #3", "title", "Lecture #3"),
        ("title: #1 of many", "title", "#1 of many"),
        ("title: C# # rename me", "title", "C#"),
        ("title: Bias: a tour # rename me", "title", "Bias: a tour"),
        ("title: & so on", "title", "& so on"),
        ("title: !important things", "title", "!important things"),
        ("Title:Tight", "title", "Tight"),
        ("  title: Indented\n  draft: false", "title", "Indented"),
        ("title: A\n# a comment\ncover: b", "title", "A"),
        ("title:", "title", ""),
        ('title:\xa0"Pasted"', "title", "Pasted"),
        ("macros:\n\xa0\xa0R: x", "macros", {"R": "x"}),
        ("title:Bias: a tour", "title", "Bias: a tour"),
        ("é😀: x\ntitle: Lecture #3 # rename me\ncover: b", "title", "Lecture #3"),
        ("title: A # see #3", "title", "A"),
        ("title: !!str 1.10", "title", "1.10"),
        ('title: "two\nlines: here"', "title", "two lines: here"),
        ("{title: Flow, tags: [a]}", "title", "Flow"),
        ("team: &team [Ada, Bo]\nauthors: *team", "authors", ("Ada", "Bo")),
        ("description: >\n  two\n  lines", "description", "two lines"),
        ("description: Note: it goes\n  on", "description", "Note: it goes on"),
        ("other: {{date}} : [\nmore:\n\t- x\ntitle: Kept", "title", "Kept"),
        ("author: Curie, Marie", "authors", ("Curie, Marie",)),
        ("authors: Ada, Bo and Cy", "authors", ("Ada", "Bo", "Cy")),
        ("author:\n  - name: Ada\n    url: x\n  - Bo", "authors", ("Ada", "Bo")),
        ('author:\n  - "[[Ada]]"', "authors", ("Ada",)),
        ("tags: a, b c", "tags", ("a", "b c")),
        ("tags: a b a", "tags", ("a", "b")),
        ("tags: #a #b/c", "tags", ("a", "b/c")),
        ("tags: [#a, #b]", "tags", ("a", "b")),
        ("tags:\n  - #a\n  - b", "tags", ("a", "b")),
        ("tags:\n- 2024\n- '#x'", "tags", ("2024", "x")),
        ("tags:\n\t- a\n\t- b", "tags", ("a", "b")),
        ("tags: [\n  a,\n  b\n]", "tags", ("a", "b")),
        ("aliases: [LC, Curves]", "aliases", ("LC", "Curves")),
        ("lang: pt_BR", "language", "pt-BR"),
        ("lang: no", "language", "no"),
        ("credits: Digits, by UCI", "credits", ("Digits, by UCI",)),
        (
            "macros:\n  \\R: \\mathbb{R}\n  n: '\\|#1\\|'",
            "macros",
            {"R": "\\mathbb{R}", "n": "\\|#1\\|"},
        ),
        ('draft: "false"', "draft", False),
        ("published: 2024-03-01", "draft", False),
        ("title: Draft, true or not\ntags:\n  - draft", "draft", False),
    ],
)
def test_a_field_reads_as_its_author_meant(read, matter, field, expected):
    content = read(note(matter))
    assert content.problems == ()
    assert getattr(content.pages[0], field) == expected
    assert content.pages[0].body == "Body\n"
    assert content.pages[0].first_line == matter.count("\n") + 4


@pytest.mark.parametrize(
    "typed",
    [
        *("2024-03-14", "2024-3-14", "2024/03/14", "20240314", "'2024-03-14'", "14.03.2024"),
        *("14/03/2024", "3/14/2024", "March 14, 2024", "14 Mar 2024", "Thursday, March 14th 2024"),
        *("2024-03-14T23:30:00-08:00", "2024-03-14 09:00 +0100", "[[2024-03-14]]", "2024年3月14日"),
    ],
)
def test_date_spellings(read, typed):
    assert read(note(f"date: {typed}")).pages[0].date == "2024-03-14"


@pytest.mark.parametrize(
    ("matter", "said"),
    [
        ("date: 01/02/2024", "2024-01-02 or 2024-02-01"),
        ("date: 2024-02-30", "YYYY-MM-DD"),
        ("date: today", "YYYY-MM-DD"),
        ("lang: <b>", "language code"),
        ('macros:\n  b: "\\beta"', "single quotes"),
        ("tags:\n  - a\n  b: [", "not valid YAML"),
        ("script: gone.js", "gone.js"),
        ("stray words", "key: value"),
        ("aliases: " + "[" * 30_000, "limit"),
    ],
)
def test_a_bad_entry_is_a_warning_at_its_line(read, matter, said):
    content = read(note(f"title: Kept\n{matter}"))
    [problem] = content.problems
    assert (problem.path, problem.line, problem.severity) == ("a.md", 3, "warning")
    assert said in problem.message
    assert content.pages[0].title == "Kept"


@pytest.mark.parametrize(
    "text",
    [
        "---\n\nJust prose.\n",
        "---\nSome prose.\n\n---\nMore.\n",
        "---\n\nNote: this is prose.\n\n---\n",
        "---\n# Heading\n---\n",
        "---\n\nMinutes\n\nDate: today\n\n---\n",
        "---\nhttps://example.org\n---\n",
    ],
)
def test_a_leading_rule_is_not_front_matter(read, text):
    content = read({"a.md": text})
    assert (content.pages[0].body, content.problems) == (text, ())


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff---\r\ntitle: Naïve\r\n---\r\nBody",
        "---\rtitle: Naïve\r---\rBody\r",
        "\n--- \ntitle: Nai\u0308ve\n...\nBody\n",
        '+++\ntitle = "Naïve"\n[extra]\ntitle = "no"\n+++\nBody\n',
        '+++\ntitle = """\nNaïve\n"""\n[cover]\nimage = "a"\n+++\nBody\n',
        '+++\nother = {{ x }}\ntitle = "Naïve"\n+++\nBody\n',
    ],
)
def test_files_as_saved(read, text):
    [page] = read({"a.md": text}).pages
    assert (page.title, page.body) == ("Naïve", "Body\n")


def test_unclosed_front_matter_keeps_the_body(read):
    content = read({"a.md": "---\ntitle: A\n\nBody\n"})
    assert (content.pages[0].title, content.pages[0].body) == ("A", "\nBody\n")
    assert "never closed" in content.problems[0].message


def test_named_files_resolve_beside_the_page_or_from_the_top(read):
    matter = "---\nscript: w.js\nstylesheet: [../s.css]\nbibliography: refs.bib\n---\n"
    [page] = read({"a/index.md": matter, "a/w.js": "", "s.css": "", "refs.bib": ""}).pages
    assert page.scripts + page.stylesheets + page.bibliography == ("a/w.js", "s.css", "refs.bib")


def test_values_agree_with_pyyaml():
    rng = random.Random(0)
    words = ["a", "1.10", "é b", "x-y", "c+", "a/b", "no", "'q'", '"r s"', "t:u", "v#w", "z # c"]
    for _ in range(500):
        items = rng.choices(words, k=rng.randint(1, 3))
        indent = " " * rng.randint(0, 4)
        flow = f" [{', '.join(item for item in items if '#' not in item)}]"
        text = rng.choice([f" {items[0]}", flow, "".join(f"\n{indent}- {i}" for i in items)])
        around = rng.choice(["", "é😀: x\n", "broken: [\n"])
        entry = yaml_entries(f"{around}key:{text}", {"key"})[-1]
        assert entry.value == yaml.load(f"key:{text}", yaml.BaseLoader)["key"]


def test_no_front_matter_crashes_or_hides_a_draft(read):
    rng = random.Random(0)
    pieces = [*"\n\n\n:-#[]{}\"'\t ,&*!|>\\", "title:", "tags:", "date:", "macros:", "author:", "7"]
    noise = ["".join(rng.choices(pieces, k=rng.randint(0, 14))) for _ in range(400)]
    noise = [text for text in noise if "---" not in text]
    files = {f"{n}.md": f"---\n{text}\n---\nBody" for n, text in enumerate(noise)}
    files |= {f"d{n}.md": f"---\n{text}\ndraft: true\n---\n" for n, text in enumerate(noise)}
    assert {page.path for page in read(files).pages} == {f"{n}.md" for n in range(len(noise))}


def test_front_matter_is_parsed_again_only_when_it_changes(project):
    def build(matter, body):
        project.write({"index.md": f"---\n{matter}\n---\n{body}\n"})
        said = project.build(env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
        return bool(re.search(r"\| +yaml$", said, re.M)), "date is ignored" in said

    assert build("title: First\ndate: soon", "One") == (True, True)
    assert build("title: First\ndate: soon", "Two") == (False, True)
    assert build("title: Later", "Two") == (True, False)
    assert "Later" in project.page()
