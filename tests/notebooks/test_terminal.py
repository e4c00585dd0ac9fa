import random
from html import unescape

import pytest

from ddcore.notebooks import terminal
from ddcore.notebooks.privacy import without_home
from tests.ipynb import code, printed, raised, text
from tests.markup.helpers import words


def screen(output):
    return [line.text for line in terminal.lines(output)]


@pytest.mark.parametrize(
    ("output", "left"),
    [
        ("\r 10%\r 60%\r100%\n", ["100%"]),
        ("a long line\rshort", ["shortg line"]),
        ("a long line\r\x1b[Kshort", ["short"]),
        ("1/9 err 0.8" + "\b" * 11 + "\r9/9 err 0.1\r\n", ["9/9 err 0.1"]),
        ("\x1b[?25l\x1b[2K\x1b[1;32mready\x1b[0m\x1b[?25h\n", ["ready"]),
        ("outer 0\ninner 0\x1b[A\router 1\n\rinner 1", ["outer 1", "inner 1"]),
        ("\x1b]8;;file:///x\x1b\\name\x1b]8;;\x1b\\\a", ["name"]),
        ("\n\n  kept\n\nin place\n\n", ["  kept", "", "in place"]),
    ],
)
def test_output_is_what_a_terminal_would_leave(output, left):
    assert screen(output) == left


@pytest.mark.parametrize("red", ["31", "91", "38;5;196", "38;2;200;10;10"])
def test_colours_become_the_themes(red):
    [line] = terminal.lines(f"\x1b[{red}m<no>\x1b[39m yes")
    assert line.html == '<span class="ansi-red">&lt;no&gt;</span> yes'


def test_any_output_gives_plain_text_and_html_that_agree():
    rng = random.Random(0)
    parts = [*"ab <&\r\n\b\t\0\x1b[;", "\x1b[", "38;", "5;", "31m", "1m", "0m", "2A", "K", "\x1b]"]
    for _ in range(2000):
        for line in terminal.lines("".join(rng.choices(parts, k=25))):
            assert line.text.replace("\t", "").isprintable()
            assert line.html.count("<span") == line.html.count("</span>")
            assert words(line.html) == " ".join(line.text.split())


@pytest.mark.parametrize(
    ("path", "public"),
    [
        ("/home/ada/study/a.py:3", "~/study/a.py:3"),
        ('File "/Users/ada/a.py"', 'File "~/a.py"'),
        (r"C:\Users\Ada Byron\AppData\a.py", r"~\AppData\a.py"),
        (r"'C:\\Users\\ada\\a.csv'", r"'~\\a.csv'"),
        ("/mnt/c/Users/ada/a.py", "~/a.py"),
        ("\x1b[32m/home/ada/a.py", "\x1b[32m~/a.py"),
        ("https://example.org/home/news", "https://example.org/home/news"),
        ("data/home/prices.csv", "data/home/prices.csv"),
    ],
)
def test_a_printed_path_loses_its_home_folder(path, public):
    assert without_home(path) == public


def test_a_stream_is_one_text_however_it_was_flushed(page):
    bar = [printed(f"\r{n}% of it", "stderr") for n in (10, 60, 100)]
    document = page(code("", *bar, printed("one "), printed("line in /home/a"), printed("da/x\n")))
    assert words(document.html) == "100% of itone line in ~/x"


def test_output_and_magics_are_never_markup(page):
    typed = "<i>no</i>\n```\n:::\n$1 or $2 {{ n }} [[n]] <!-- a --> %% b %% \\alpha"
    document = page(
        code("%%time\nf()", printed(typed)),
        text("Between."),
        code("%%time\ng()", raised("\x1b[31mOSError\x1b[39m in <module>", "/home/ada/g.py")),
    )
    assert typed in unescape(document.html)
    assert "<i>" not in document.html
    assert "<p>Between.</p>" in document.html
    assert "OSError in <module> ~/g.py" in words(document.html)
    assert not document.problems


def test_long_output_folds_and_keeps_every_line(page):
    html = page(code("", printed("".join(f"step {n}\n" for n in range(100_000))))).html
    head, folded, tail = html.replace("</details>", "<details>").split("<details>")
    assert [part.count("step ") for part in (head, folded, tail)] == [12, 99_982, 6]
    assert "step 99999" in tail
