"""Runs authors' Python in worker processes, and caches what it made."""

lazy from ddcore.compute.schedule import compute

__all__ = ["compute"]
