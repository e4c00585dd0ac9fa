import pytest


def test_an_authors_theme_replaces_one_template_and_adds_css(project):
    page = '{% extends "ddcore/page.html" %}{% block after %}<p>Mine: {{ title }}</p>{% endblock %}'
    files = {
        "../theme/templates/page.html": page,
        "../theme/a.css": ".mine{}",
        "../theme/assets/x.png": b"x",
    }
    project.write({"a.md": "# A & B"}).write(files).build()
    assert "Mine: A &amp; B" in project.page("a")
    assert "Cite this" not in project.page("a")
    assert next(project.site.glob("_assets/site.*.css")).read_bytes().endswith(b".mine{}")
    assert project.output()["_assets/x.png"] == b"x"


@pytest.mark.parametrize("mistake", ["{% if %}", "{{ titel }}"])
def test_a_broken_template_is_reported_at_its_line(project, mistake):
    project.write({"a.md": "A"}).write({"../theme/page.html": f"<p>\n{mistake}"})
    assert "page.html:2" in project.errors()
    assert not (project.site / "a").exists()


def test_an_articles_own_script_and_stylesheet_are_published_with_what_they_use(project):
    front = "---\nscript: w.js\nstylesheet: w.css\n---\nText"
    files = {
        "a/w.js": "1",
        "a/w.css": "p{background:url(dot.png)}",
        "a/dot.png": b"x",
        "a/spare.png": b"x",
    }
    project.write({"a/index.md": front, "b.md": "B"} | files).build("--strict")
    assert {n for n in project.output() if n.startswith("a/")} == {
        "a/index.html",
        "a/w.js",
        "a/w.css",
        "a/dot.png",
    }
    assert 'src="w.js?sum=83dcefb7"' in project.page("a")
    assert "w.js" not in project.page("b")
