"""A folder of notebooks, beside the tools that Jupyter's users publish with."""

import base64
import io

from PIL import Image, ImageDraw

from tests import ipynb
from tests.benchmarks.building import compare
from tests.benchmarks.generators import Peers, Site, ours
from tests.benchmarks.measuring import peak_megabytes, table
from tests.benchmarks.workloads import Writer

PEERS = ["nbconvert", "mkdocs-jupyter", "ipython"]  # The last one colours nbconvert's code.
EDITED = "study0.ipynb"
_MKDOCS = (
    "site_name: Notes\ndocs_dir: content\ntheme: material\nplugins: [search, mkdocs-jupyter]\n"
)
_CODE = """\
model = fit(x_train, y_train, depth={n}, rate=0.{n})  # {words}
errors = [np.mean((p - y_test) ** 2) for p in model.staged_predict(x_test)]
fig, ax = plt.subplots(figsize=(6, 4))
ax.plot(errors, label="{words}")
print(f"best error {{min(errors):.3f}}")"""


def _picture(rng):
    """About as heavy as one of matplotlib's plots."""
    picture, saved = Image.new("RGBA", (1100, 820), "white"), io.BytesIO()
    pen = ImageDraw.Draw(picture)
    pen.rectangle((80, 20, 1080, 760), outline="black", width=2)
    for colour in ("#1f77b4", "#ff7f0e"):
        pen.line([(x, rng.gauss(200 + x / 3, 30)) for x in range(90, 1080, 10)], colour, 4)
    picture.resize((550, 410)).save(saved, "PNG")
    return ipynb.shown({"image/png": base64.b64encode(saved.getvalue()).decode()}, "<Figure>")


def _frame(rng):
    rows = "".join(
        f"<tr><th>{row}</th>{''.join(f'<td>{rng.random():.6f}</td>' for _ in range(6))}</tr>\n"
        for row in range(10)
    )
    style = "<style scoped>.dataframe tbody tr th { vertical-align: top; }</style>"
    html = f'<div>{style}<table border="1" class="dataframe"><tbody>{rows}</tbody></table></div>'
    return ipynb.shown({"text/html": html}, "a frame")


def studies(count, pictures, seed):
    """By path. Each picture has a paragraph, a formula, code and a log; each notebook, 2 frames."""
    writer = Writer(seed)
    words, rng, found = writer.words, writer.rng, {}
    for number in range(count):
        cells = [ipynb.text(f"# {words(4).capitalize()}"), ipynb.code("run('Edition 0.')")]
        cells += [ipynb.code(f"frame.head({n})", _frame(rng)) for n in (10, 11)]
        for index, _ in enumerate(range(number, pictures, count)):
            heading = f"## {words(3).capitalize()}\n\n" * (index % 4 == 0)
            log = "".join(f"epoch {n}: loss {rng.random():.4f}\n" for n in range(10))
            source = _CODE.format(n=rng.randrange(1, 10**5), words=words(3))
            cells += [
                ipynb.text(f"{heading}{words(30).capitalize()} ${writer.formula()}$ {words(30)}."),
                ipynb.code(source, ipynb.printed(log), _picture(rng)),
            ]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        found[f"study{number}.ipynb"] = ipynb.notebook(*cells, kernelspec=kernel)
    return found


def notebooks(options, count=30, pictures=500):
    content, scratch = studies(count, pictures, options.seed), options.scratch
    peers = Peers(scratch, PEERS, "notebook-peers")
    convert = [peers.programs / "jupyter", "nbconvert", "--to", "html", "--output-dir", "site"]
    sites = {
        "ddcore": ours(scratch / "ours", content | ipynb.SWITCHED_ON),
        "nbconvert": Site(scratch / "nbconvert", [*convert, "content/*.ipynb"], content),
        "mkdocs-jupyter": Site(
            scratch / "mkdocs-jupyter",
            [peers.programs / "mkdocs", "build"],
            content,
            {"mkdocs.yml": _MKDOCS},
        ),
    }
    megabytes = sum(map(len, content.values())) / 1e6
    print(f"\nPeers: {peers.versions()}")
    title = f"{count} notebooks, {pictures} pictures, {megabytes:.0f} MB; seconds"
    table(title, *sites, "Best peer / ddcore")
    compare("Cold", sites, options.runs, Site.empty_caches)
    compare("Peak memory, cold, MB", sites, 1, Site.empty_caches, peak_megabytes)
    compare("One code cell edited", sites, options.runs, lambda site: site.edit_sentence(EDITED))
    # nbconvert keeps no cache, but its user can name the one file.
    sites["nbconvert"].command = [*convert, f"content/{EDITED}"]
    label = "The same, with nbconvert given only that notebook"
    compare(label, sites, options.runs, lambda site: site.edit_sentence(EDITED))
    for name, site in sites.items():
        words = site.edit_sentence(EDITED)
        site.build()
        assert site.shows("study0.html" if name == "nbconvert" else "study0/index.html", words)
