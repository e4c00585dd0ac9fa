import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from ddcore.cache import store
from ddcore.cache.digests import digest
from ddcore.cache.libraries import Libraries
from ddcore.cache.store import Store
from ddcore.problems import BuildError


def test_any_key_and_any_bytes(tmp_path):
    entries = {"../up": b"", "λ" * 999: b"\0\n", "Key": b"1", "key": b"2"}
    for key, data in entries.items():
        Store(tmp_path).put(key, data)
    assert {key: Store(tmp_path).get(key) for key in entries} == entries
    assert Store(tmp_path).get("absent") is None


def test_fresh_sees_only_its_own_entries(tmp_path):
    Store(tmp_path).put("key", b"old")
    fresh = Store(tmp_path, fresh=True)
    assert fresh.get("key") is None
    fresh.put("key", b"new")
    assert fresh.get("key") == Store(tmp_path).get("key") == b"new"


def test_any_damage_is_a_miss(tmp_path):
    cache, rng = Store(tmp_path), random.Random(0)
    cache.put("key", rng.randbytes(50))
    [file] = tmp_path.rglob("*.entry")
    whole = file.read_bytes()
    for at, byte in enumerate(whole):
        for damaged in (whole[:at], whole[:at] + bytes([byte ^ 1]) + whole[at + 1 :]):
            file.write_bytes(damaged)
            assert cache.get("key") is None


def test_writers_at_once_never_leave_half_an_entry(tmp_path):
    versions = [bytes([n]) * 100_000 for n in range(4)]

    def write_and_read(data):
        Store(tmp_path).put("key", data)
        return Store(tmp_path).get("key")

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(write_and_read, versions * 25)) <= set(versions)


def test_prune_drops_the_least_recently_used_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "LIMIT", 400_000)
    cache = Store(tmp_path)
    for key in "abc":
        cache.put(key, bytes(100_000))
    foreign = [tmp_path / "notes.txt", tmp_path / store.ENTRIES / "notes.entry"]
    for file in [*foreign, *tmp_path.rglob("*.entry")]:
        file.touch()
        os.utime(file, (0, 0))
    cache.prune()
    assert cache.get("a")
    cache.put("d", bytes(100_000))
    cache.prune()
    assert [key for key in "abcd" if cache.get(key)] == ["a", "d"]
    assert all(file.exists() for file in foreign)


def test_a_cache_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BuildError, match="--cache"):
        Store(tmp_path / "file").put("key", b"")


def test_digests_are_unambiguous():
    parts = [(), ("",), ("", ""), ("ab",), ("a", "b"), (b"ab",), ("1:1:a",), ("\udc80",)]
    assert len({digest(*these) for these in parts}) == len(parts)


@pytest.mark.parametrize("module", ["vl_convert", "yaml", "markdown", "numpy"])
def test_library_versions_agree_with_importlib(module):
    from importlib.metadata import packages_distributions, version

    libraries = Libraries()
    expected = version(packages_distributions()[module][0])
    assert f"-{expected}.dist-info" in libraries.version(next(libraries.owners(module)))
