"""Finds the pages and files of a content folder, and reads front matter and site.toml."""

from ddcore.sources.content import Content, discover
from ddcore.sources.files import is_notebook
from ddcore.sources.front_matter import Parsed
from ddcore.sources.library import Library

__all__ = ["Content", "Library", "Parsed", "discover", "is_notebook"]
