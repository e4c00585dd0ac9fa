"""Windows is played by a stand-in that refuses every other attempt to change a file."""

import os

import pytest

from ddcore import disk
from ddcore.cache.store import Store
from ddcore.publish import publish
from ddcore.site.single_file import save
from tests.project import snapshot


def refusal(code):
    failure = PermissionError(13, "Permission denied")
    failure.winerror = code
    return failure


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(disk.time, "sleep", (pauses := []).append)
    return pauses


@pytest.fixture(params=[5, 32])
def scanner(request, monkeypatch, pauses):
    held = set()

    def holding(change):
        def attempt(path, *others, **options):
            held.symmetric_difference_update({path})
            if path in held:
                raise refusal(request.param)
            change(path, *others, **options)

        return attempt

    for name in ("replace", "unlink"):
        monkeypatch.setattr(os, name, holding(getattr(os, name)))


@pytest.mark.usefixtures("scanner")
def test_all_that_moves_or_removes_a_file_waits_for_a_scanner(tmp_path, pauses):
    site = tmp_path / "site"
    publish({"a/index.html": b"old".strip, "gone": b"gone".strip}, site)
    publish({"a/index.html": b"new".strip}, site)
    assert snapshot(site)["a/index.html"] == b"new"
    assert not (site / "gone").exists()
    save(b"page", tmp_path / "export.html")
    assert (tmp_path / "export.html").read_bytes() == b"page"
    Store(tmp_path / "cache").put("key", b"value")
    assert Store(tmp_path / "cache").get("key") == b"value"
    assert pauses


@pytest.mark.parametrize(("code", "seconds"), [(32, 5), (None, 0)])
def test_a_refusal_that_lasts_is_raised_and_only_windows_waits(pauses, code, seconds):
    def refuse():
        raise refusal(code)

    with pytest.raises(PermissionError):
        disk.when_free(refuse)
    assert round(sum(pauses)) == seconds
