"""Syntax that was written for other tools."""
