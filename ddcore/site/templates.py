"""Jinja, set up for a theme. A build that makes no page never imports it."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.meta import find_referenced_templates

from ddcore.problems import BuildError, Problem, error
from ddcore.site.migration import MigratingEnvironment
from ddcore.site.page_keys import Uses

Sources = tuple[tuple[str, str, str], ...]  # name, path, text


class Templates:
    def __init__(self, sources: Sources, authored: dict[str, str]) -> None:
        """`authored` has the path of each of the author's own, by name."""
        self._environment, self._authored = _environment(sources), authored
        self._texts = {name: text for name, _, text in sources}

    def render(self, template: str, context: dict[str, Any]) -> str:
        with self._blaming_the_author():
            return self._environment.get_template(template).render(context)

    def macro(self, name: str, *args: Any) -> str:
        with self._blaming_the_author():
            return str(getattr(self._environment.get_template("figures.html").module, name)(*args))

    def uses(self) -> dict[str, Uses]:
        """By template."""
        if self._authored:
            return dict.fromkeys(self._texts, Uses(None, None))
        trees = {
            name: self._environment.parse(text)
            for name, text in self._texts.items()
            if not name.endswith("figures.html")
        }
        referenced = {name: list(find_referenced_templates(tree)) for name, tree in trees.items()}

        @cache  # Every page's template extends the same one.
        def found(name: str, kind: type[nodes.Node], field: str) -> set[str]:
            values = (getattr(node, field) for node in trees[name].find_all(kind))
            others = (found(str(other), kind, field) for other in referenced[name])
            return {value for value in values if isinstance(value, str)}.union(*others)

        def attributes(name: str) -> set[str]:
            # Filters such as `selectattr` take an attribute's name as text.
            quoted = {
                part for text in found(name, nodes.Const, "value") for part in text.split(".")
            }
            return found(name, nodes.Getattr, "attr") | set(filter(str.isidentifier, quoted))

        return {
            name: Uses(sorted(found(name, nodes.Name, "name")), sorted(attributes(name)))
            for name in trees
        }

    def problems(self) -> Iterator[Problem]:
        for name, path in self._authored.items():
            try:
                self._environment.get_template(name)
            except jinja2.TemplateSyntaxError as flaw:
                yield error(path, flaw.lineno, f"template: {flaw.message}")

    @contextmanager
    def _blaming_the_author(self) -> Iterator[None]:
        try:
            yield
        except Exception as cause:
            frames = traceback.extract_tb(cause.__traceback__)
            theirs = [frame for frame in frames if frame.filename in self._authored.values()]
            if not theirs:
                raise
            raise BuildError(f"{theirs[-1].filename}:{theirs[-1].lineno}: {cause}") from None


@lru_cache(maxsize=1)
def _environment(sources: Sources) -> jinja2.Environment:
    """Remembered by the templates' text, so that a preview compiles them only when they change."""
    by_name = {name: (text, path, lambda: True) for name, path, text in sources}
    return MigratingEnvironment(
        loader=jinja2.FunctionLoader(by_name.get),
        # Checked against the source's hash. Compiling would be a quarter of a small rebuild.
        bytecode_cache=jinja2.FileSystemBytecodeCache(),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
