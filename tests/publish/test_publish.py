import json
import os
import random
import re
import subprocess
import sys
import threading

import pytest

from ddcore.problems import BuildError
from ddcore.publish import Published, check_output, publish
from ddcore.publish.manifest import MANIFEST

OLD = {"index.html": "home", "a/index.html": "a", "a/b/c.png": "c", "x": "file", "y/z": "z"}
NEW = {"index.html": "home 2", "a/index.html": "a", "x/index.html": "x", "y": "y", "n/m/o": "o"}


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


def put(texts, output):
    return publish({url: text.encode for url, text in texts.items()}, output)


def tree(folder):
    paths = folder.rglob("*")
    return {str(p.relative_to(folder)): p.read_bytes() if p.is_file() else None for p in paths}


def test_only_changes_are_written(site):
    assert put(OLD, site) == Published(6, 0, 0)
    kept = (site / "a/index.html").stat()
    assert put(NEW, site) == Published(4, 2, 3)
    assert (site / "a/index.html").stat().st_ino == kept.st_ino
    assert (site / ".nojekyll").read_bytes() == b""
    assert not (site / "a/b").exists()


def test_any_history_ends_as_a_cold_build(site, tmp_path):
    rng = random.Random(0)
    for turn in range(60):
        urls = {"/".join(rng.choices("abé", k=rng.randint(1, 3))) for _ in range(6)}
        leaves = [url for url in sorted(urls) if not any(u.startswith(url + "/") for u in urls)]
        texts = {url: rng.choice(["", "1", "2"]) for url in rng.sample(leaves, len(leaves))}
        put(texts, site)
        put(dict(sorted(texts.items())), tmp_path / str(turn))
        assert tree(site) == tree(tmp_path / str(turn))


@pytest.mark.skipif(sys.platform == "win32", reason="has no umask")
def test_everyone_can_read_whatever_the_umask(site):
    before = os.umask(0o077)
    try:
        put(OLD, site)
        (site / "x").chmod(0o600)
        put(OLD, site)
    finally:
        os.umask(before)
    for path in (site, *site.rglob("*")):
        assert path.stat().st_mode & 0o777 == (0o755 if path.is_dir() else 0o644)


def test_lost_and_cut_files_are_restored(site):
    put(OLD, site)
    whole = tree(site)
    (site / "x").unlink()
    (site / "index.html").write_text("ho")
    assert put(OLD, site) == Published(2, 4, 0)
    assert tree(site) == whole


def test_edits_by_hand_are_kept_beside_the_site(site):
    put(OLD, site)
    (site / "a/b/c.png").write_text("retouched")
    (site / "index.html").write_text("first edit")
    rescued = put(NEW, site).rescued
    (site / "index.html").write_text("second edit")
    rescued += put(NEW, site).rescued
    assert [path.read_text() for path in rescued] == ["retouched", "first edit", "second edit"]
    assert (site / "index.html").read_text() == "home 2"
    assert not (site / "a/b").exists()


def test_files_added_by_hand_stay(site):
    put(OLD, site)
    for name in ("CNAME", "a/b/mine.txt"):
        (site / name).write_text("mine")
    put(NEW, site)
    assert (site / "CNAME").read_text() == (site / "a/b/mine.txt").read_text() == "mine"


@pytest.mark.parametrize("mine", ["n/m/o", "n/m", "y/mine", "n/m/o/mine"])
def test_a_file_in_the_way_is_refused_before_any_change(site, mine):
    put(OLD, site)
    (site / mine).parent.mkdir(parents=True, exist_ok=True)
    (site / mine).write_text("mine")
    before = tree(site)
    with pytest.raises(BuildError, match=re.escape(f'{site / mine}" was not written by a build')):
        put(NEW, site)
    assert tree(site) == before


def test_links_in_the_output_are_not_followed(site, tmp_path):
    put(OLD, site)
    (site / "a").rename(tmp_path / "away")
    (site / "a").symlink_to(tmp_path / "away")
    before = tree(tmp_path / "away")
    with pytest.raises(BuildError):
        put(NEW, site)
    put({}, site)
    assert tree(tmp_path / "away") == before
    assert (site / "a").is_symlink()


@pytest.mark.parametrize("url", ["../mine", "a/../../mine", "{}/mine", ".git/HEAD", None])
def test_a_damaged_manifest_is_refused(site, tmp_path, url):
    put(OLD, site)
    (tmp_path / "mine").write_text("")
    text = json.dumps({"files": {url.format(tmp_path): "0-00000000"}}) if url else "{"
    (site / MANIFEST).write_text(text)
    before = tree(tmp_path)
    with pytest.raises(BuildError, match="damaged"):
        put(NEW, site)
    assert tree(tmp_path) == before


@pytest.mark.parametrize("built", [False, True])
@pytest.mark.parametrize("failure", [KeyboardInterrupt(), FileNotFoundError(2, "gone", "p.png")])
def test_a_failure_leaves_all_as_it_was(tmp_path, built, failure):
    def fail():
        raise failure

    if built:
        put(OLD, tmp_path / "deep/site")
    before = tree(tmp_path)
    with pytest.raises(type(failure)):
        publish({"index.html": b"new".__bytes__, "last": fail}, tmp_path / "deep/site")
    assert tree(tmp_path) == before


DIE_AT_STEP = """
import json, os, sys
from pathlib import Path
from ddcore.publish import publish
def hook(event, _):
    if event in ("open", "os.mkdir", "os.chmod", "os.rename", "os.remove", "os.rmdir"):
        steps.pop() if steps else os._exit(9)
files = {url: text.encode for url, text in json.loads(sys.argv[2]).items()}
for number, output in enumerate(sys.argv[3:]):
    if not os.fork():
        steps = [0] * number
        sys.addaudithook(hook)
        publish(files, Path(sys.argv[1], output))
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="forks")
@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize("after", [OLD, {"index.html": "3"}])
def test_the_build_after_a_kill_at_any_step_is_right(tmp_path, first, after):
    names = [str(number) for number in range(70)]
    for name in [] if first else names:
        put(OLD, tmp_path / name)
    command = [sys.executable, "-c", DIE_AT_STEP, tmp_path, json.dumps(NEW), *names]
    statuses = subprocess.run(command, capture_output=True, check=True).stdout.split()
    assert (statuses[0], statuses[-1]) == (b"9", b"0")
    put(after, tmp_path / "cold")
    for name in names:
        assert put(after, tmp_path / name).rescued == ()
        assert tree(tmp_path / name) == tree(tmp_path / "cold")


def test_builds_at_once_take_turns(site):
    makers, start = [], threading.Barrier(4)

    def build(name):
        files = {f"{name}/{n}": lambda: makers.append(name) or b"x" for n in range(50)}
        start.wait()
        publish(files, site)

    threads = [threading.Thread(target=build, args=(name,)) for name in "abcd"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [len(set(makers[n : n + 50])) for n in range(0, 200, 50)] == [1, 1, 1, 1]
    assert {path.name for path in site.iterdir()} == {MANIFEST, ".nojekyll", makers[-1]}


@pytest.mark.parametrize(
    ("output", "said"),
    [
        (".", "holds the content"),
        ("content", "holds the content"),
        ("content/site", "inside the content"),
        ("link/site", "inside the content"),
        ("cache/site", "inside the cache"),
        ("papers", "no build wrote"),
        ("papers/thesis.tex", "a file is in the way"),
        ("papers/thesis.tex/site", "a file is in the way"),
    ],
)
def test_unsafe_outputs_are_refused(tmp_path, output, said):
    for folder in ("content", "papers"):
        (tmp_path / folder).mkdir()
    (tmp_path / "papers/thesis.tex").write_text("")
    (tmp_path / "link").symlink_to("content")
    check_output(tmp_path / "content-site", tmp_path / "content", tmp_path / "cache")
    with pytest.raises(BuildError, match=said):
        check_output(tmp_path / output, tmp_path / "content", tmp_path / "cache")


@pytest.mark.parametrize("name", ["CNAME", "robots.txt"])
@pytest.mark.parametrize("built_before", [False, True])
@pytest.mark.parametrize("there", ["example.org", "example", "other.org"])
def test_a_hosts_file_takes_over_from_a_copy_in_the_output(site, name, built_before, there):
    if built_before:
        put(OLD, site)
    site.mkdir(exist_ok=True)
    (site / name).write_text(there)
    put(OLD, site)
    assert (site / name).read_text() == there
    rescued = put(OLD | {name: "example.org"}, site).rescued
    assert (site / name).read_text() == "example.org"
    assert [path.read_text() for path in rescued] == [there] * (there != "example.org")
    put(OLD, site)
    assert not (site / name).exists()
