"""Whatever happened before, a build gives the bytes that a cold build would."""

import random
import shutil
import subprocess
import time

import pytest

from ddcore.pipeline.builder import Options, build, open_runner
from ddcore.pipeline.runner import CachedRunner
from ddcore.publish import publish
from tests.project import DDCORE, snapshot
from tests.samples import ARTICLE, FIGURES, PROSE

NAMES = ["a", "b", "Sub/b", "Sub/c", "C", "C++"]
PHRASES = [
    "[[a]]", "[[b]]", "[[c#Part]]", "![[c]]", "[[nick]]", "[b](b.md)", "![dot](dot.svg)", "#tag",
    "$\\alpha^2$", "$\\R$", "word " * 400,
    "\n\n## Part\n\n", "[@key]", "\n\n::: code note.txt\n:::\n\n", "words",
]  # fmt: skip
FRONTS = [
    "",
    "draft: true",
    "aliases: [nick]",
    "title: Same",
    "date: 2026-01-01",
    "bibliography: /refs.bib",
    "credits: The data",
    "description: In short",
]


def edit(content, rng):
    """One edit, rename or deletion, as an author might make it."""
    page, other = (content / f"{name}.md" for name in rng.sample(NAMES, 2))
    (content / "Sub").mkdir(parents=True, exist_ok=True)
    (content.parent / "theme").mkdir(exist_ok=True)
    digit = rng.randrange(3)
    files = {
        "dot.svg": f"<svg id='{digit}'/>",
        "note.txt": f"note {digit}",
        "refs.bib": f"@misc{{key, title = {{Title {digit}}}}}",
        "site.toml": f"[macros]\nR = 'x_{digit}'\n[[series]]\ntitle = 'S{digit}'\narticles = ['C', 'a']",
        "../theme/own.css": f"p {{ order: {digit} }}",
    }
    name = rng.choice(sorted(files))
    match rng.choice(["write"] * 4 + ["file"] * 3 + ["rename", "delete", "delete file"]):
        case "write":
            page.write_text(f"---\n{rng.choice(FRONTS)}\n---\n{' '.join(rng.sample(PHRASES, 6))}\n")
        case "file":
            (content / name).write_text(files[name])
        case "rename" if page.exists():
            page.replace(other)
        case "delete":
            page.unlink(missing_ok=True)
        case "delete file":
            (content / name).unlink(missing_ok=True)


def result(options, runner, output):
    built = build(options, runner)
    if not built.failed:
        publish(built.files, output)
    return built.problems, None if built.failed else snapshot(output)


class Forgetful(CachedRunner):
    """Renders everything anew. Only the fonts come from the cache, for speed."""

    def recall(self, key, read):
        return None


@pytest.mark.parametrize("seed", range(4))
def test_any_sequence_of_edits_to_notes(project, seed):
    rng = random.Random(seed)
    options = Options(project.content, project.folder / project.cache, jobs=1)
    project.write({"note.txt": "note"})
    successes = 0
    with open_runner(options, print) as runner:
        forgetful = Forgetful(runner.store, runner.workers)
        for turn in range(50):
            edit(project.content, rng)
            incremental = result(options, runner, project.site)
            assert incremental == result(options, forgetful, project.folder / f"cold-{turn}")
            successes += bool(incremental[1])
    assert successes > 10


def test_a_preview_outlives_its_cache(project):
    project.write({"a.md": "See [[b]].", "b.md": "# Bee\n\n$x^2$"})
    options = Options(project.content, project.folder / "own-cache", jobs=1)
    with open_runner(options, print) as runner:
        before = build(options, runner).files["b/index.html"]()
        shutil.rmtree(options.cache)
        assert build(options, runner).files["b/index.html"]() == before


def cold(project):
    project.build("--fresh", "-o", "cold")
    return snapshot(project.folder / "cold")


def test_a_sequence_of_edits_to_an_article(project):
    project.write(ARTICLE | {"note.md": "See [[Curves]]."}).build()
    edits = [
        lambda: project.write({"curves/shape.py": "POWER = 3\n"}),
        lambda: project.write({"curves/index.md": PROSE.replace("K=5", "K=6")}),
        lambda: project.write({"curves/figures.py": FIGURES.replace("Three bars", "Bars")}),
        lambda: (project.content / "note.md").unlink(),
    ]
    random.Random(0).shuffle(edits)
    for change in [
        *edits,
        lambda: shutil.move(project.content / "curves", project.content / "bends"),
    ]:
        change()
        project.build()
    assert project.output() == cold(project)


def test_the_build_after_a_killed_one_is_right(project):
    rng, kills = random.Random(0), 0
    command = [*DDCORE, "build", "--cache", project.cache]

    def change(attempt):
        notes = {f"notes/{i}.md": f"Note {i}, try {attempt}." for i in range(80 + 20 * attempt)}
        project.write(notes | {"curves/shape.py": f"POWER = {2 + attempt % 2}  # try {attempt}\n"})

    project.write(ARTICLE).build()
    change(0)
    started = time.monotonic()
    project.build()
    seconds = time.monotonic() - started
    for attempt in range(1, 5):
        change(attempt)
        with subprocess.Popen(command, cwd=project.folder) as doomed:
            time.sleep(seconds * (attempt - rng.random()) / 4)  # once in each quarter of a build
            doomed.kill()
        kills += doomed.returncode != 0
        project.build()
        assert project.output() == cold(project)
    assert kills


@pytest.mark.parametrize(
    ("file", "save"),
    [
        ("experiments/draw.py", "Image.new('L', (9, 9)).save('p.png')"),
        ("figures.py", "Image.new('L', (9, 9)).save('p.png')"),
        ("experiments/draw.py", "Image.new('L', (9, 9)).save('.p', 'png'); os.system(('copy' if os.name == 'nt' else 'cp') + ' .p p.png')"),
    ],
)  # fmt: skip
def test_the_first_build_has_the_files_that_python_wrote(project, file, save):
    code = f"import os\nfrom PIL import Image\n{save}\ndef run(): return {{}}\n"
    project.write({f"a/{file}": code, "a/index.md": "![A square](p.png)"}).build("--strict")
    assert "a/p.png" in project.output()


def test_an_export_has_the_picture_that_python_wrote(project):
    code = "from PIL import Image\nImage.new('L', (9, 9)).save('p.png')\n"
    project.write({"a/figures.py": code, "a/index.md": "![A square](p.png)"})
    result = project.run("export", "a", "-o", "a.html", "--cache", project.cache)
    assert result.returncode == 0, result.stderr
    assert "data:image/png" in (project.folder / "a.html").read_text(encoding="utf-8")
