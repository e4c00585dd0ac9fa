import os
import random

import pytest

from ddcore.problems import BuildError
from ddcore.sources import discover
from ddcore.sources.addressing import RESERVED, file_urls, fold, page_addresses
from ddcore.sources.pages import PAGE_LIMIT


def addresses(content):
    return {page.path: page.address for page in content.pages}


def test_addresses_mirror_paths(read):
    expected = {
        "Index.md": "",
        "README.md": "readme/",
        "Stats/Bayes Rule.md": "stats/bayes-rule/",
        "Stats/README.md": "stats/",
        "Cafe\u0301.MD": "café/",
        "机器 学习.markdown": "机器-学习/",
        "_assets/x.md": "assets/x/",
    }
    content = read(dict.fromkeys(expected, ""))
    assert addresses(content) == expected
    names = {page.address: page.name for page in content.pages}
    assert (names[""], names["stats/"], names["café/"]) == ("My notes", "Stats", "Café")


def test_the_plainest_name_keeps_its_address_and_the_rest_stay_put(read):
    before = addresses(read(dict.fromkeys(["C.md", "C++.md", "a.md", "a/index.md", "!.md"], "")))
    assert (before["C.md"], before["a/index.md"]) == ("c/", "a/")
    assert len(set(before.values()) - {""}) == 5
    after = addresses(read({"C#.md": "", "C.md": "---\ndraft: true\n---\n"}))
    del before["C.md"]
    assert before.items() < after.items()


def test_no_two_things_share_a_place_on_any_disk():
    rng = random.Random(0)
    names = [
        "a",
        "A",
        "a!",
        "ß",
        "ss",
        "é",
        "e\u0301",
        "index",
        "README",
        "?",
        "_tags",
        "sw",
        "404",
    ]
    for _ in range(300):
        paths = ["/".join(rng.choices(names, k=rng.randint(1, 3))) for _ in range(40)]
        pages = page_addresses(sorted({path + ".md" for path in paths[:20]}))
        files = {path + rng.choice(["", ".html", ".js"]) for path in paths[20:]}
        attached = list(file_urls(files, pages.values()).values())
        urls = [fold(url) for url in (*attached, *(a + "index.html" for a in pages.values()))]
        urls += RESERVED
        assert len(set(urls)) == len(urls)
        assert not any(other.startswith(url + "/") for url in urls for other in urls)
        assert "index.html" not in attached


def test_tools_folders_are_ignored(read):
    junk = [".git/a.md", ".a.md", "node_modules/x/a.md", "__pycache__/a.md"]
    junk += ["env/pyvenv.cfg", "env/a.md", "base/conda-meta/history", "base/a.md"]
    assert addresses(read(dict.fromkeys([*junk, "b.md"], ""))) == {"b.md": "b/"}


def test_python_folders_serve_a_page(read):
    files = ["index.md", "figures.py", "a/x.md", "a/experiments/e.py", "lone/figures.py"]
    files += ["notes/n.md", "notes/experiments/log.md", "notes/helpers.py"]
    assert read(dict.fromkeys(files, "")).python_folders == ("", "a")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"ok\ncaf\xe9", "not UTF-8 (see line 2)"),
        ("text".encode("utf-16"), "not UTF-8"),
        ("text".encode("utf-16-le"), "not UTF-8"),
        (b"x" * (PAGE_LIMIT + 1), "limit of 5 MB"),
    ],
    ids=["latin-1", "utf-16", "utf-16-le", "huge"],
)
def test_an_unreadable_page_is_an_error(read, data, said):
    content = read({"bad.md": data, "good.md": ""})
    [problem] = content.problems
    assert (problem.path, problem.severity) == ("bad.md", "error")
    assert said in problem.message
    assert addresses(content) == {"good.md": "good/"}


def test_an_edit_is_seen_whatever_the_file_time(read, root):
    read({"a.md": "---\ntitle: A\n---\n"})
    before = (root / "a.md").stat()
    (root / "a.md").write_text("---\ntitle: B\n---\n")
    os.utime(root / "a.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert discover(root).pages[0].title == "B"


def test_a_missing_folder_is_refused(root):
    with pytest.raises(BuildError, match="no content folder"):
        discover(root / "nope")


def test_other_page_formats_get_one_notice(read):
    unread = ["a.qmd", "b/c.Rmd", "b/d.qmd", "e.rst"]
    others = ["knitted.Rmd", "knitted.md", "_drafts/f.qmd", ".old/e.rst", "g.csv"]
    [problem] = read(dict.fromkeys(unread + others, "")).problems
    assert (problem.path, problem.severity) == ("a.qmd", "notice")
    assert problem.message.startswith(".Rmd, .qmd, .rst files are not read (this one and 3 more)")


def test_a_notice_passes_strict(project):
    result = project.write({"README.md": "# Source", "index.qmd": "Welcome."}).build("--strict")
    assert result.stderr.count("notice: .qmd files are not read") == 1
    assert "with" not in result.stdout.partition("Open")[0]
