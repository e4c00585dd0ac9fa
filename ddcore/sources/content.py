"""Reads a whole content folder."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from ddcore.model import Config, Page, Unreadable
from ddcore.problems import BuildError, Problem, error
from ddcore.sources.addressing import page_addresses
from ddcore.sources.config import read_config
from ddcore.sources.files import find_files, folder_of, in_drafts_folder, is_page, unread_pages
from ddcore.sources.library import Library
from ddcore.sources.links import Links
from ddcore.sources.notes import Note, read_note
from ddcore.sources.pages import make_page
from ddcore.sources.tools import without_tool_pages


class Content(Struct, frozen=True):
    root: Path  # absolute
    config: Config
    pages: tuple[Page, ...]  # sorted by path
    python_folders: tuple[str, ...]  # those whose Python serves one of the pages
    problems: tuple[Problem, ...]
    library: Library


def discover(root: Path, drafts: bool = False) -> Content:
    _check_folder(root)
    root = root.resolve()
    problems: list[Problem] = []
    paths = without_tool_pages(root, find_files(root, problems))
    problems += unread_pages(paths)
    files = frozenset(p for p in paths if not is_page(p) and (drafts or not in_drafts_folder(p)))
    # Drafts hold their places, so that publishing or withdrawing a page moves no other.
    addresses = page_addresses([path for path in paths if is_page(path)])
    notes = _read_notes(root, list(addresses), drafts, problems)
    links = _links(notes, addresses, files)
    everything = Links(addresses, files, links.aliases, links.titles)
    config = read_config(root, everything, notes, problems)
    pages = {p: make_page(p, note, links, config.title, problems) for p, note in notes.items()}
    return Content(
        root,
        config,
        tuple(pages.values()),
        tuple(sorted(_python_folders(files) & {folder_of(path) for path in pages})),
        tuple(sorted(problems)),
        Library(root, links, config.title, drafts, pages),
    )


def _check_folder(root: Path) -> None:
    if root.is_file():
        raise BuildError(f'"{root}" is a file; name the folder that holds your pages')
    if not root.is_dir():
        raise BuildError(
            f'there is no content folder "{root}"; name a folder of Markdown files, '
            'or start one with "ddcore new my-article"'
        )


def _read_notes(
    root: Path, paths: list[str], drafts: bool, problems: list[Problem]
) -> dict[str, Note]:
    notes = {}
    for path in paths:
        if in_drafts_folder(path) and not drafts:
            continue
        try:
            note = read_note(root, path)
        except Unreadable as failure:
            problems.append(error(path, 0, str(failure)))
            continue
        problems += note.in_doubt
        if drafts or not note.draft:
            notes[path] = note
            problems += note.problems
    return notes


def _links(notes: Mapping[str, Note], addresses: Mapping[str, str], files: frozenset[str]) -> Links:
    return Links(
        {path: addresses[path] for path in notes},
        files,
        {path: names for path, note in notes.items() if (names := _other_names(note))},
        {path: note.fields["title"] for path, note in notes.items() if "title" in note.fields},
    )


def _other_names(note: Note) -> tuple[str, ...]:
    return (*note.fields.get("aliases", ()), *note.fields.get("permalink", ()))


def _python_folders(files: frozenset[str]) -> set[str]:
    folders = set()
    for path in files:
        folder, _, name = path.rpartition("/")
        if name == "figures.py":
            folders.add(folder)
        if name.endswith(".py") and folder.rpartition("/")[2] == "experiments":
            folders.add(folder_of(folder))
    return folders
