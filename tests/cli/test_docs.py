"""The manual stays true."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.project import REPOSITORY

DOCS = REPOSITORY / "docs"
APPENDED_TO = {"python": "content/dice/figures.py", "markdown": "content/dice/index.md"}
# pip installs ddcore itself, and borrows the rest from the tests' environment: no network.
OFFLINE = {
    "PYTHONPATH": sysconfig.get_path("purelib"),
    "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
    "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this one backwards
    **dict.fromkeys(["PIP_NO_DEPS", "PIP_NO_INDEX", "PIP_IGNORE_INSTALLED"], "1"),
    **dict.fromkeys(["GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"], "Test"),
    **dict.fromkeys(["GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"], "test@example.org"),
}


@pytest.mark.skipif(os.name == "nt", reason="the tutorial is written for a POSIX shell")
def test_the_tutorial_works_as_written(tmp_path):
    folder, remote, clone = tmp_path / "mine", tmp_path / "remote", tmp_path / "clone"
    folder.mkdir()
    subprocess.run(["git", "init", "-q", "--bare", "-b", "main", remote], check=True)
    shell = {
        "cwd": folder,
        "env": os.environ | OFFLINE | {"DDCORE": str(REPOSITORY), "REMOTE": str(remote)},
    }
    blocks = re.findall(
        r"^```(\w+)\n(.*?)^```", (DOCS / "tutorial.md").read_text("utf-8"), re.M | re.S
    )
    for language, text in blocks:
        script = ["bash", "-ec", f"[ ! -d .venv ] || . .venv/bin/activate\n{text}"]
        if language in APPENDED_TO:
            with (folder / APPENDED_TO[language]).open("a", encoding="utf-8") as file:
                file.write(f"\n{text}")
        elif text == "ddcore serve\n":
            script[-1] = script[-1].replace("ddcore serve", "exec ddcore serve")
            with subprocess.Popen(script, stdout=subprocess.PIPE, text=True, **shell) as server:
                address = re.search(r"http://\S+/", server.stdout.readline())[0]
                server.stdout.readline()
                page = urlopen(f"{address}dice/").read()
                server.terminate()
            assert b'data-figure="spread"' in page
        else:
            subprocess.run(script, check=True, **shell)
    assert 'data-claim="always_shrinks"' in (folder / "dice.html").read_text("utf-8")

    # What the workflow does with the pushed commit.
    subprocess.run(["git", "clone", "-q", remote, clone], check=True)
    shutil.copytree(folder / ".ddcache", clone / ".ddcache")
    workflow = (clone / ".github/workflows/pages.yml").read_text()
    steps = "\n".join([f". {folder}/.venv/bin/activate", *re.findall(r"- run: (.*)", workflow)])
    environment = shell["env"] | {"SITE_URL": "https://example.org/mine"}
    subprocess.run(["bash", "-ec", steps], cwd=clone, env=environment, check=True)
    assert "https://example.org/mine/dice/" in (clone / "site/sitemap.xml").read_text()


@pytest.mark.parametrize("command", ["build", "serve", "new", "export"])
def test_every_flag_is_in_the_reference(project, command):
    usage, reference = project.run(command, "--help").stdout, (DOCS / "commands.md").read_text()
    assert f"ddcore {command}" in reference
    assert [flag for flag in re.findall(r"--\w+", usage) if flag not in f"{reference} --help"] == []
