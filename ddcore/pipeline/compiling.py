"""Compiling every figure of a build, and finding the one that a page names."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec import json

from ddcore.cache.digests import digest
from ddcore.figures.kinds import LANGUAGES, SUFFIXES
from ddcore.model import CompiledFigure, Computed, Fence, Figure, Prepared, Source
from ddcore.pipeline.attachments import cleaner_for
from ddcore.pipeline.runner import CachedRunner
from ddcore.problems import BuildError, Problem, error, suggest
from ddcore.sources import Library

_read = json.Decoder(Prepared | list[Problem]).decode


class Catalogue:
    def __init__(
        self,
        computed: Mapping[str, Computed],
        fences: Iterable[Fence],
        library: Library,
        runner: CachedRunner,
    ) -> None:
        self.problems: list[Problem] = []
        self._computed = computed
        self._compiled: dict[tuple[str, str], CompiledFigure] = {}  # by defining file and name
        figures = [figure for made in computed.values() for figure in made.figures.values()]
        # A note that other pages embed brings its fences to each of them.
        for fence in {(fence.path, fence.name): fence for fence in fences}.values():
            with self._reporting(fence):
                source = self._source(fence, library, runner)
                figures.append(Figure(fence.name, fence.alt, source, fence.path, fence.line))
        if figures:
            self._compile(figures, library, runner)

    def find(
        self, fences: Sequence[Fence], name: str, path: str, line: int
    ) -> CompiledFigure | None:
        """None once the reason has been reported, here or where the figure is defined."""
        made = self._computed.get(posixpath.dirname(path), Computed())
        homes = {name: figure.path for name, figure in made.figures.items()}
        homes |= {fence.name: fence.path for fence in fences}
        if name in homes:
            return self._compiled.get((homes[name], name))
        message = f'unknown figure "{name}"'
        # Every later step of a scroller inherits the name.
        said = any((problem.path, problem.message) == (path, message) for problem in self.problems)
        if not (said or made.broken or name in made.failed):
            is_file = name.lower().endswith(tuple(SUFFIXES))
            way = "there is no such file" if is_file else "define it with @figure in a figures.py"
            hint = suggest(name, () if is_file else homes, f"{way} beside the page")
            hint = f'it is a table: write "::: table {name}"' if name in made.tables else hint
            self.problems.append(error(path, line, message, hint))
        return None

    def _source(self, fence: Fence, library: Library, runner: CachedRunner) -> Source:
        if not fence.file:
            return LANGUAGES[fence.language].parse(fence.text)
        data = cleaner_for(library, runner, self.problems).file(fence.file)()
        if not data:
            raise BuildError(f"{fence.file} cannot be read")
        return SUFFIXES[posixpath.splitext(fence.file)[1].lower()].parse(data.decode())

    def _compile(self, figures: list[Figure], library: Library, runner: CachedRunner) -> None:
        version, keyed, jobs = runner.version(__name__), [], {}
        for figure in figures:
            with self._reporting(figure):
                source = figure.source
                files = {name: library.text(name, figure.path) for name in source.files}
                key = digest(version, source.kind, source.text, *files.values())
                keyed.append((key, figure))
                if key not in jobs and runner.recall(key, _read) is None:
                    work = "ddcore.figures.kinds:prepare", source, files
                    jobs[key] = runner.workers.submit("", *work, urgent=True)
        for key, job in jobs.items():
            runner.keep(key, json.encode(job.result()), _read)
        for key, figure in keyed:
            made = runner.recall(key, _read) or []
            self._report(figure, made.problems if isinstance(made, Prepared) else made)
            if isinstance(made, Prepared):
                alt = figure.alt or made.description or figure.name.replace("_", " ")
                self._compiled[figure.path, figure.name] = CompiledFigure(
                    figure.name, alt, key, made
                )

    @contextmanager
    def _reporting(self, figure: Figure | Fence) -> Iterator[None]:
        try:
            yield
        except BuildError as cause:
            self._report(figure, [cause.problem])

    def _report(self, figure: Figure | Fence, problems: Iterable[Problem]) -> None:
        subject = f'figure "{figure.name}": '
        self.problems += (problem.at(figure.path, figure.line, subject) for problem in problems)
