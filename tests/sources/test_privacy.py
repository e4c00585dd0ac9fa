import os
import pickle
from datetime import UTC, datetime
from unittest.mock import Mock

import pytest

from ddcore.model import Unreadable

DRAFT = "---\ndraft: true\ntitle: Plans\naliases: [Scheme]\ndate: never\n---\nHIDDEN\n"


@pytest.mark.parametrize(
    "matter",
    [
        *("draft: true", 'Draft: "Yes"', "draft:true", "publish: false", "published: no"),
        *("title: [oops\ndraft: true", "draft: true\ndraft: false", "draft: true\npublish: true"),
        *("{title: A, draft: true}", "status: draft", "Status: 'Private'", "status:\n  - '#draft'"),
        *('status: "[[Draft]]"', "visibility: private", "visibility: members", "public: false"),
        *("status: Draft.", "status: ｄｒａｆｔ", "status: 📝 draft", "status:\xa0'draft'"),
        *("hidden: true", "unlisted: true", "password: sesame", "build:\n  render: never"),
    ],
)
def test_a_draft_is_left_out_without_a_word(read, matter):
    content = read({"a.md": f"---\n{matter}\n---\n"})
    assert (content.pages, content.problems) == ((), ())
    assert read({}, drafts=True).pages[0].draft


@pytest.mark.parametrize(
    "text",
    [
        "---\ndraft: maybe\n---\n",
        "---\ndraft = true\n---\n",
        "---\ndraft true\ntitle: A\n---\n",
        "---\ntitle: A\n  draft: true\n---\n",
        "---\ndarft: true\n---\n",
        "---\ntitle: A\n\ndraft: true\nnever closed\n",
        "---\n\nwords\ndraft: true\n---\n",
        "--\ntitle: A\ndraft: true\n--\n",
        "title: A\ndraft: true\n---\n",
        "---\n---\ndraft: true\n---\n",
        "---\ntitle: A\n---\n---\ndraft: true\n---\n",
        "—\ndraft: true\n—\n",
        '{\n"title": "A",\n\n"draft": true\n}\nText',
        '{"title": "A", "published": false}\nText',
        '---json\n{\n  "draft": true\n}\n---\n',
        ';;;\n"status": "draft"\n;;;\n',
        "Title: A\nSummary: one\n    two\nStatus: draft\n\nText",
        "Title: A\nStatus: hidden",
        "Status: draft\n\nText",
        "<!--\n.. title: A\n.. status: private\n-->\nText",
        "draft:: true\n\nText",
        "---\ntitle: A\n---\n# A\n\n```\ncode\n```\n\n- **Status**:: [[Draft]]\n",
        "Some words [publish:: false] and more.",
        "title:: A\npublic:: false\n",
        "+++\n[extra]\nprivate = true\n+++\n",
    ],
)
def test_a_page_that_may_be_a_draft_is_withheld_with_a_warning(read, text):
    content = read({"a.md": text})
    assert content.pages == ()
    assert "not published" in content.problems[0].message


@pytest.mark.parametrize(
    "text",
    [
        "Write this:\n\n```\n---\ndraft: true\n---\n```\n",
        "Draft 1\n---\n",
        "Draft: yes\n",
        "    class A {\n    private:\n    };\n\n---\n",
        "---\nstatus: evergreen\nvisibility: public\npublic: true\npassword: false\n---\n",
        "---\nstatus: {a: b}\ncover:\n  hidden: true\nbuild: [x\n---\n",
        "Title: A\nStatus: published\n\nStatus: draft\n",
        "# Proposal\n\nStatus: draft\n",
        "Write `draft:: true`, or\n\n```\ndraft:: true\n```\n",
        "draft:: false\n\nCall Status::Draft, or (Visibility::Private).\n",
        "---\ntitle: A\n# draft: true\n---\n",
    ],
)
def test_mentioning_drafts_does_not_make_one(read, text):
    assert len(read({"a.md": text}).pages) == 1


def test_the_library_does_not_know_drafts(read):
    files = {"a.md": "", "b/index.md": DRAFT, "b/figures.py": "", "_drafts/c.md": ""}
    content = read(files)
    assert (content.problems, content.python_folders) == ((), ())
    for name in (
        "b",
        "b/",
        "b/index.md",
        "../b/index.html",
        "Plans",
        "Scheme",
        "c",
        "_drafts/c.md",
    ):
        assert content.library.follow(name, "a.md") is None
        assert content.library.look_up(name, "a.md") is None
    for reader in (lambda name: content.library.text(name, "a.md"), content.library.bytes):
        with pytest.raises(Unreadable):
            reader("b/index.md")
    assert len(read({}, drafts=True).pages) == 3


def test_a_page_drafted_during_the_build_embeds_as_empty(read, root):
    sent = pickle.dumps(read({"a.md": "Shown"}).library)
    (root / "a.md").write_text(DRAFT)
    assert pickle.loads(sent).page("a.md").body == ""


def test_a_listing_cannot_show_comments(read):
    library = read({"a.md": "Shown %%HIDDEN%%", "b.md": "Shown\n"}).library
    assert library.text("b.md", "a.md") == "Shown\n"
    with pytest.raises(Unreadable, match="comments"):
        library.text("a.md", "b.md")


def test_nothing_outside_or_hidden_can_be_reached(read, root):
    read({"a.md": "", "draft.md": DRAFT, ".private/key.txt": "", ".env": ""})
    (root.parent / "away").mkdir()
    (root.parent / "away/key.txt").write_text("HIDDEN")
    (root.parent / "away/note.md").write_text("HIDDEN")
    links = {"out.txt": "../away/key.txt", "out.md": "../away/note.md", "out": "../away"}
    links |= {"dot.txt": ".private/key.txt", "dot": ".private", "d.txt": "draft.md"}
    for link, target in {**links, "again.md": "draft.md"}.items():
        (root / link).symlink_to(target)
    content = read({})
    assert [page.path for page in content.pages] == ["a.md"]
    assert [problem.path for problem in content.problems] == ["out", "out.md"]
    outside = ["../away/key.txt", "/../away/key.txt", str(root.parent / "away/key.txt")]
    for name in [*links, *outside, "out/key.txt", "dot/key.txt", ".env", ".private/key.txt"]:
        assert content.library.follow(name, "a.md") is None
        assert content.library.look_up(name, "a.md") is None
        with pytest.raises(Unreadable):
            content.library.text(name, "a.md")


def test_links_inside_the_folder_work_and_loops_end(read, root):
    read({"a/index.md": "A", "shared/p.png": "PNG"})
    for link, target in {"a/img": "../shared", "a/up": "..", "x": "y", "y": "x"}.items():
        (root / link).symlink_to(target)
    (root / "index.md").symlink_to("a/index.md")
    if os.name != "nt":
        os.mkfifo(root / "pipe.md")
    content = read({})
    assert [page.path for page in content.pages] == ["a/index.md", "index.md"]
    assert content.library.bytes(content.library.follow("img/p.png", "a/index.md").path) == b"PNG"


def matter(text):
    return f"---\n{text}\n---\n"


def outcome(content):
    return [p.path for p in content.pages], [(p.path, p.severity) for p in content.problems]


@pytest.mark.parametrize(
    "section",
    [
        matter("cascade: {draft: true}"),
        matter("draft: true\ncascade:\n- draft: true\n- color: red"),
        "+++\ntitle = 'A'\n[cascade]\ndraft = true\n+++\n",
        "+++\n[[cascade]]\ndraft = true\n+++\n",
    ],
)
def test_a_cascade_makes_drafts_of_the_pages_below(read, section):
    below = {"s/a.md": "", "s/t/b.md": "", "s/own.md": matter("draft: false")}
    content = read({"s/_index.md": section, "s2.md": ""} | below)
    assert outcome(content) == (["s/own.md", "s2.md"], [])
    assert sum(page.draft for page in read({}, drafts=True).pages) == 3


def test_a_cascade_with_a_target_withholds_with_a_warning(read):
    section = matter("cascade:\n  build: {render: never}\n  target: {path: /s/x/**}")
    pages, problems = outcome(read({"s/_index.md": section, "s/a.md": ""}))
    assert not pages and ("s/a.md", "warning") in problems


def test_the_parts_of_a_draft_bundle(read):
    files = {"index.md": DRAFT, "top.md": "", "a/index.md": DRAFT, "a/part.md": ""}
    files |= {"a/own.md": matter("draft: false"), "a/b/index.md": ""}
    public = ["a/own.md", "top.md"]
    assert outcome(read(files)) == (["a/b/index.md", *public], [("a/part.md", "warning")])
    notices = [("a/b/index.md", "notice"), ("a/part.md", "notice")]
    assert outcome(read({"z/_index.md": ""})) == ([*public, "z/_index.md"], notices)


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        (matter("publishDate: 2999-01-01"), "notice"),
        (matter("expiryDate: 3 March 2001"), "notice"),
        ("+++\npublishDate = 2999-01-01T10:00:00+02:00\n+++\n", "notice"),
        (matter("publishDate: soon"), "warning"),
        (matter("publishDate: 2001-01-01\nexpiryDate: 2999-01-01"), None),
        (matter("date: 2999-01-01\npublishDate:\nexpiryDate: 0001-01-01T00:00:00Z"), None),
    ],
)
def test_dates_that_withhold_a_page(read, text, severity):
    expected = ([], [("a.md", severity)]) if severity else (["a.md"], [])
    assert outcome(read({"a.md": text})) == expected


def test_an_unchanged_page_comes_and_goes_with_the_clock(read, monkeypatch):
    read({"a.md": matter("publishDate: 2030-01-01T12:00Z\nexpiryDate: 2030-01-01T14:00Z")})
    for hour, count in ((11, 0), (13, 1), (15, 0)):
        now = datetime(2030, 1, 1, hour, tzinfo=UTC)
        monkeypatch.setattr("ddcore.sources.hugo.datetime", Mock(**{"now.return_value": now}))
        assert len(read({}).pages) == count
