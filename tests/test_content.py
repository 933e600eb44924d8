import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import EXAMPLES, card, page, paragraph, sentence, title
from selectolax.lexbor import LexborHTMLParser

from unstencil import Page, extract_content

BEFORE, AFTER = (f"<p>{paragraph((side, 0))}</p><p>{paragraph((side, 1))}</p>" for side in "ab")


def article(middle="", head=""):
    return Page(page(f"<article>{BEFORE}{middle}{AFTER}</article>", head), "https://site.example/posts/one")


def test_the_example_article():
    content = extract_content((EXAMPLES / "article.html").read_bytes())
    assert (content.title, content.author, content.date, content.language) == (
        "Keeping a sourdough starter alive",
        "The Test Kitchen",
        "2026-03-09",
        "en",
    )
    for expected in (
        "## Feeding\n\nKeep a spoonful, throw the rest away, and stir in **equal weights** of flour",
        "[float test](https://journal.example/technique/float-test)",
        "- On the counter, feed it once a day.\n  - In a hot summer, twice.\n- In the fridge",
        "| Temperature | Hours |\n| --- | --- |\n| 18 °C | 10 |",
        "```python\ndef hours_to_double(celsius):\n    return 10",
    ):
        assert expected in content.markdown
    assert "18 °C\t10\n26 °C\t4" in content.text
    for template_text in ("Recipes", "banneton", "Send by mail", "Privacy"):
        assert template_text not in content.text + content.markdown + content.html


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ('<p><img src="blank.gif" data-src="a.jpg" alt="A"></p>', "![A](https://site.example/posts/a.jpg)"),
        (
            '<div class="highlight-rust"><pre><div>fn a() {</div><div>  b()</div></pre></div>',
            "```rust\nfn a() {\n  b()",
        ),
        ("<table><tr><th>A<th>B<th>C<tr><td><p>1</p><td><td>3</table>", "| 1 |  | 3 |"),
        ('<h2>Setting up<a href="#setting-up">¶</a></h2>', "## Setting up\n"),
        (f"<p>{sentence(1)} It costs $12<sup>99</sup></p>", "It costs $12.99\n"),
        (f"<p>{sentence(1)} Press <button>Save</button> to finish.</p>", "Press Save to finish."),
        (f'<p>{sentence(1)} See <a href="/x">this<span hidden> (new window)</span></a>.</p>', "See [this](https:"),
        (f"<p>{sentence(1)} Write &lt;script&gt; or *stars*.</p>", r"Write \<script> or \*stars\*."),
    ],
)
def test_markdown(html, markdown):
    assert markdown in extract_content(article(html)).markdown


def test_a_layout_table_is_no_table():
    html = f"<table><tr><td><a href=/>Home</a><br><a href=/a>About</a><td>{BEFORE}{AFTER}</table>"
    assert extract_content(html).markdown.strip() == "\n\n".join(paragraph((side, n)) for side in "ab" for n in (0, 1))


def test_html_holds_nothing_that_runs():
    attack = (
        f'<p onclick="a()" style="color:red">{sentence(1)} <a href="javascript:a()">x</a><script>a()</script>'
        "<img src=x.png onerror=a() alt='\"><script>'><iframe src=//x></iframe><svg onload=a()></svg>"
        '<a href=\'/"onmouseover="a()\'>y</a></p><pre class="language-a&quot;onclick=a()">&lt;script&gt;</pre>'
    )
    elements = LexborHTMLParser(extract_content(article(attack)).html).body.css("body *")
    assert {element.tag for element in elements} == {"p", "a", "img", "pre", "code"} | {"h1"} & {
        e.tag for e in elements
    }
    assert {name for element in elements for name in element.attributes} == {"href", "src", "alt", "class"}
    assert all(element.attributes["href"].startswith("https://") for element in elements if element.tag == "a")


INLINE = ["<a href=/x>{}</a>", "<b>{}</b>", '<span class="share ad">{}</span>', "<code>{}</code>", "<label>{}</label>"]


@given(st.lists(st.sampled_from([*INLINE, "{}"]), min_size=1, max_size=8))
def test_a_sentence_is_kept_or_dropped_whole(wrappers):
    marked = " ".join(wrapper.format(f"word{number}") for number, wrapper in enumerate(["{}", *wrappers]))
    text = extract_content(article(f"<p>{marked}.</p>")).text
    assert "word" not in text or " ".join(f"word{number}" for number in range(len(wrappers) + 1)) + "." in text


def test_a_thread_keeps_every_post_at_any_depth():
    text = extract_content((EXAMPLES / "forum.html").read_bytes()).text
    for opening in ("My starter", "Almost certainly", "I gave it", "An oven with", "Let it cool", "Which flour"):
        assert opening in text


def test_a_thread_keeps_its_short_posts():
    texts = [paragraph(0), "Thanks!", paragraph(1), paragraph(2), "Same here", paragraph(3), "+1 for that"]
    posts = "".join(
        f'<div class="post"><b>user{n}</b><div class="body">{text}</div></div>' for n, text in enumerate(texts)
    )
    content = extract_content(page(posts))
    assert all(text in content.text for text in texts)


def test_a_listing_keeps_its_items():
    content = extract_content(page(f"<p>{paragraph(0)}</p><div class=results>{''.join(map(card, range(24)))}</div>"))
    assert all(title(number) in content.text for number in range(24))


def test_a_linked_card_links_its_heading():
    cards = "".join(f'<a href="/{n}"><h2>{title(n)}</h2><p>{paragraph(n)}</p></a>' for n in range(6))
    assert f"## [{title(2)}](https://a.example/2)\n\n{paragraph(2)}" in (
        extract_content(Page(page(cards), "https://a.example/")).markdown
    )


@pytest.mark.parametrize(
    "text",
    [
        "川沿いの道を歩くと、古い橋が見えてきます。橋のたもとには小さな茶屋があり、毎朝早くから湯気が立っています。",
        "Если идти вдоль реки, скоро покажется старый мост. Возле него стоит чайная, где с утра топят печь.",
        "إذا مشيت بمحاذاة النهر، فسترى جسرًا قديمًا. وعند طرفه مقهى صغير يفتح أبوابه في الصباح الباكر.",
    ],
    ids=["Japanese", "Russian", "Arabic"],
)
def test_any_script_with_no_telling_markup(text):
    menu = "".join(f'<div><a href="/{n}">{text[n : n + 5]}</a></div>' for n in range(12))
    paragraphs = [f"{text[n:]} {text}".strip() for n in range(5)]
    html = f"<div>{menu}</div><div>{''.join(f'<p>{each}</p>' for each in paragraphs)}</div><div>{menu}</div>"
    assert extract_content(html).text == "\n\n".join(paragraphs)


def test_what_json_ld_states():
    graph = [
        {"@type": "NewsArticle", "headline": "Tea &amp; cake", "author": [{"@id": "#a"}, {"name": "The Desk"}]},
        {"@type": "WebPage", "datePublished": "2026-02-03T23:30:00-05:00"},
        {"@type": "Organization", "@id": "#a", "name": "The Kitchen"},
    ]
    scripts = "".join(
        f'<script type="application/ld+json">{each}</script>' for each in ("{", json.dumps({"@graph": graph}))
    )
    content = extract_content(f"<title>A page</title>{scripts}{BEFORE}")
    assert (content.title, content.author, content.date) == ("Tea & cake", "The Kitchen; The Desk", "2026-02-03")


def test_nothing_is_made_up():
    content = extract_content(f"<title>A walk by the river | Site</title>{BEFORE}")
    assert (content.title, content.author, content.date, content.language) == ("A walk by the river", None, None, None)


@pytest.mark.parametrize("html", ["", "<frameset></frameset>", "<img src=a.png>", "<p hidden></p>"])
def test_a_page_with_no_text(html):
    content = extract_content(html)
    assert (content.text, content.markdown, content.html, content.blocks.children) == ("", "", "", ())
    assert (content.title, content.author, content.date) == (None, None, None)


PIECES = "p div li ul table tr td pre a h1 button noscript br hr".split()


@given(
    st.lists(st.sampled_from([*(f"<{t}>" for t in PIECES), *(f"</{t}>" for t in PIECES), "<i hidden>", " ", "ab. "]))
)
def test_every_form_holds_the_same_words_whatever_the_markup(pieces):
    content = extract_content("".join(pieces))
    assert content.html.count("ab.") == content.markdown.count("ab.")
    assert content.html.count("ab.") - content.text.count("ab") in {0, (content.title or "").count("ab")}
    assert content.text.count("ab") == sum(leaf.text.count("ab") for leaf in content.blocks.leaves() if leaf.is_content)


def test_content_survives_pickling():
    content = extract_content(article())
    copy = pickle.loads(pickle.dumps(content))
    assert (copy.row(), copy.html, copy.blocks) == (content.row(), content.html, content.blocks)


def test_markdown_keeps_numbers_as_they_read():
    html = f"<p>{paragraph(1)} It covers 10<sup>2</sup> acres.</p><p>4.5 of those are wet. {paragraph(2)}</p>"
    assert "10² acres.\n\n4.5 of those" in extract_content(html).markdown
