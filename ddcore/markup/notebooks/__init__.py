"""A notebook in a page."""

from ddcore.markup.notebooks.attachments import size_attachments
from ddcore.markup.notebooks.cells import extend

__all__ = ["extend", "size_attachments"]
