"""Markdown to a `Document`: HTML with slots where figures belong."""

from ddcore.markup.context import Memo
from ddcore.markup.render import render

__all__ = ["Memo", "render"]
