"""Footnotes and citations."""
