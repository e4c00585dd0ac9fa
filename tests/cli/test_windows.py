"""What only Windows has."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="junctions are Windows' own")


def junction(link, target):
    subprocess.run(["cmd", "/c", "mklink", "/J", link, target], check=True)


def test_a_junction_does_not_bring_in_notes_from_outside(project):
    project.write({"a.md": "A", "../away/note.md": "HIDDEN"})
    junction(project.content / "out", project.folder / "away")
    project.build()
    assert not any(b"HIDDEN" in data for data in project.output().values())


def test_nothing_is_written_through_a_junction_in_the_output(project):
    project.write({"a.md": "A"}).build()
    away = project.folder / "away"
    away.mkdir()
    junction(project.site / "b", away)
    assert "move it away" in project.write({"b.md": "B"}).errors()
    assert list(away.iterdir()) == []
