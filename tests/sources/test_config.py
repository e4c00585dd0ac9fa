import pytest

from ddcore.model import Config, Series

SITE = """\ufefftitle = "Explainers"
url = "https://example.org/ml"
language =\xa0"de"
author = "The project"
bibliography = "refs.bib"

[macros]
R = '\\mathbb{R}'

[[series]]
title = "Basics"
articles = ["b", "draft", "Stats/A Note.md", "stats/a-note"]

[[series]]
title = "Not yet"
articles = ["draft"]
"""


def test_without_a_file_the_folder_names_the_site(read):
    assert read({}).config == Config("My notes")


def test_every_key(read):
    files = {"refs.bib": "", "b/index.md": "", "Stats/A Note.md": ""}
    content = read({**files, "site.toml": SITE, "draft.md": "---\ndraft: true\n---\n"})
    assert content.problems == ()
    assert content.config == Config(
        title="Explainers",
        url="https://example.org/ml/",
        language="de",
        authors=("The project",),
        series=(Series("Basics", "", ("b/index.md", "Stats/A Note.md")),),
        bibliography=("refs.bib",),
        macros={"R": "\\mathbb{R}"},
    )


@pytest.mark.parametrize(
    ("text", "line", "severity", "said"),
    [
        ('\ntitel = "A"', 2, "warning", 'did you mean "title"'),
        ('url = "example.org"', 1, "warning", "https://"),
        ("title = [1]", 1, "warning", "text"),
        ('series = ["a"]', 1, "warning", "[[series]]"),
        ('[[series]]\narticles = [\n"intro",\n"intor"]', 4, "warning", 'did you mean "intro"'),
        ('[[series]]\nurl = "https://example.org"', 2, "warning", "move it above"),
        ('[macros]\nb = "\\beta"', 1, "warning", "single quotes"),
        ("[macros]\nurl = 'https://example.org'", 2, "warning", "move it above"),
        ('\nbibliography = "gone.bib"', 2, "warning", "gone.bib"),
        ("\ntitle = Bare words", 2, "error", "quotes"),
    ],
)
def test_problems_have_their_line(read, text, line, severity, said):
    [problem] = read({"site.toml": text, "intro.md": ""}).problems
    assert (problem.path, problem.line, problem.severity) == ("site.toml", line, severity)
    assert said in problem.message + problem.hint
