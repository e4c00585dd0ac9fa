"""The decorators of a `figures.py`.

A decorated function's parameters are filled by name: an experiment's name gives what it returned,
a value's name gives that value, and `seed` gives the build's seed.
"""

from collections.abc import Callable, Mapping
from inspect import isfunction, unwrap
from typing import Any, overload

from ddcore.model import Mark

__all__ = ["claim", "figure", "table", "value"]

type Function = Callable[..., Any]
type Format = str | Callable[[Any], object]
type Formats = Format | Mapping[Any, Format] | None

MARKED: list[Function] = []  # every one so far, to find those that a later name hides


@overload
def figure[F: Function](function: F, /) -> F: ...
@overload
def figure[F: Function](*, alt: str = "", params: Any = ()) -> Callable[[F], F]: ...
def figure(function: Any = None, /, *, alt: str = "", params: Any = ()) -> Any:
    """Mark a function that returns a chart, a plot, a drawing or an image, or a list of them.

    `alt` describes the picture to a reader who cannot see it. It defaults to the docstring.
    With `params`, a list of sliders and choices, the function is called for each of their settings.
    """
    if isinstance(function, str) or not isinstance(alt, str):
        raise TypeError('write the description as @figure(alt="...")')
    controls = tuple(params) if isinstance(params, list | tuple) else (params,)
    if not all(hasattr(control, "param") for control in controls):
        raise TypeError('write the controls as @figure(params=[slider("depth", range(1, 6))])')
    mark = Mark("figure", alt, params=controls)
    return _marked(function, mark) if function else lambda later: _marked(later, mark)


@overload
def table[F: Function](function: F, /) -> F: ...
@overload
def table[F: Function](*, formats: Formats = None) -> Callable[[F], F]: ...
def table(function: Any = None, /, *, formats: Formats = None) -> Any:
    """Mark a function that returns a pandas or polars frame, or a dict of columns.

    `formats` gives columns, by name, a format such as ".1%" or "{:.0f} ms", or a function of the
    value. One format alone is for every column of floats.
    """
    given = formats.values() if isinstance(formats, Mapping) else [formats or ""]
    if isinstance(function, str | Mapping) or not all(
        isinstance(form, str) or callable(form) for form in given
    ):
        raise TypeError('write the formats as @table(formats={"column": ".2f"})')
    mark = Mark("table", formats=formats)
    return (lambda later: _marked(later, mark)) if function is None else _marked(function, mark)


def value[F: Function](function: F, /) -> F:
    """Mark a function whose result the prose can quote as `{{ name }}`."""
    return _marked(function, Mark("value"))


def claim[F: Function](function: F, /) -> F:
    """Mark a check that stops the build when it is false. Its docstring is the statement.

    It returns a boolean, or a pair of a boolean and a sentence of evidence for the reader.
    """
    return _marked(function, Mark("claim"))


def _marked[F: Function](function: F, mark: Mark) -> F:
    if not isfunction(unwrap(function)):
        raise TypeError(f"@{mark.kind} goes on the line above a def, and takes no such argument")
    if earlier := getattr(function, "ddcore_mark", None):
        raise TypeError(f"a function cannot be both a @{mark.kind} and a @{earlier.kind}")
    vars(function)["ddcore_mark"] = mark
    MARKED.append(function)
    return function
