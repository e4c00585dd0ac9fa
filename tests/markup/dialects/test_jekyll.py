import pytest

from tests.markup.helpers import alone, formulas, html, words

POST = "_posts/2024-03-14-first-post.md"


@pytest.mark.parametrize(
    "text",
    [
        "{% highlight python linenos %}\nf(__x__, $a$)\n{% endhighlight %}\nafter",
        "{% highlight python %}\n{% raw %}\nf(__x__, $a$)\n{% endraw %}\n{% endhighlight %} after",
        "{% highlight python %}f(__x__, $a$){% endhighlight %}\n\nafter",
    ],
)
def test_a_highlight_block_is_code(text):
    assert html(text) == html("```python\nf(__x__, $a$)\n```\nafter")


@pytest.mark.parametrize(
    "text",
    [
        "{% raw %}\na b\n{% endraw %}",
        "a {% raw %}b{% endraw %}",
        "* TOC\n{:toc}\n\na b",
        "[TOC]\n\na b\n{: .notice}",
        'a b{:target="_blank" .external}',
    ],
)
def test_marks_for_the_generator_are_not_shown(text):
    assert html(text) == "<p>a b</p>"


def test_what_only_looks_like_a_mark_stays():
    assert words(html("{:.2f} {: >5} `{% raw %}`")) == "{:.2f} {: >5} {% raw %}"
    assert "here" in alone("a\n{: #here}").anchors


def test_markdown_works_in_html_that_asks_for_it():
    assert "<strong>a</strong>" in html('<div markdown="1">\n**a**\n</div>')


@pytest.mark.parametrize(
    ("address", "path"),
    [
        ("{{ site.baseurl }}/assets/a.png", "assets/a.png"),
        ("{{site.url}}{{site.baseurl}}assets/a.png", "assets/a.png"),
        ('{{ "/assets/a.png" | relative_url }}', "assets/a.png"),
        ("{{ site.baseurl }}{% post_url 2024-03-14-first-post %}", POST),
        (f"{{% link {POST} %}}", POST),
        ("/ml/2024/03/14/first-post.html", POST),
        ("/who/", "_pages/about.md"),
    ],
)
def test_addresses_lead_where_jekyll_would_send_them(page, address, path):
    files = {"assets/a.png": "", POST: "", "_pages/about.md": "---\npermalink: /who/\n---\n"}
    document = page(f"[a]({address})", files)
    assert [link.target.path for link in document.links] == [path]


def test_double_dollars_in_a_sentence_of_a_post_stay_in_the_line(page):
    markup = page(f"![[{POST}]]", {POST: "Let $$x$$ and $y\\_1$ be\n\n$$z$$\n"}).html
    assert formulas(markup) == ["x", "y1", "z"]
    assert markup.count("math-box") == 1
