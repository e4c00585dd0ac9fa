"""Stands in for the kinds of figure, so that these tests do not wait for Altair."""

import json

from ddcore.model import Source
from ddcore.problems import BuildError


def export(make, params):
    if not isinstance(chart := make(), dict):
        raise BuildError("cannot be drawn: it is not a chart")
    return Source("plain", json.dumps([chart], ensure_ascii=False, indent=1))
