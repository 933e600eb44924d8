"""Nothing of the main content is lost, however short its parts or long the page."""

import json

import pytest
from pages import card, page, paragraph, sentence, title

from unstencil import Page, extract_content, learn_templates

BEFORE, AFTER = (f"<p>{paragraph((side, 0))}</p><p>{paragraph((side, 1))}</p>" for side in "ab")


def document(body, head="<title>The pier | Marsh Lane</title>"):
    menu = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("News", "Guides", "Shop", "Team"))
    return f"<html><head>{head}</head><body><nav><ul>{menu}</ul></nav><main>{body}</main><footer>© Marsh Lane</footer>"


@pytest.mark.parametrize(
    ("html", "parts"),
    [
        (
            '<aside class="admonition warning"><p class="admonition-title">Warning</p><p>Mind the gap.</p></aside>',
            ["Warning", "Mind the gap."],
        ),
        (
            '<p>They supplied the timber:</p><ul><li><a href="/a">Valley Mill</a><li><a href="/b">Holt Yard</a></ul>',
            ["Valley Mill", "Holt Yard"],
        ),
        (f"<div><button>May dogs cross?</button><div><p>{paragraph(5)}</p></div></div>", ["May dogs cross?"]),
        (f"<dl><dt>Tolls</dt><dd>None.</dd><dt>Hours</dt><dd>{sentence(3)}</dd></dl>", ["Tolls", "None.", "Hours"]),
        (
            '<aside><p>Number each board.</p></aside><div class="x9"><b>Careful</b> Wet deck.</div>',
            ["Number each", "Wet deck."],
        ),
        ("<blockquote><p>At last.</p></blockquote><p>Yes.</p>", ["At last.", "Yes."]),
    ],
)
def test_what_stands_inside_an_article_stays(html, parts):
    text = extract_content(document(f"<article><h1>The pier</h1>{BEFORE}{html}{AFTER}</article>")).text
    assert [part for part in parts if part not in text] == []


def test_an_advert_amid_an_article_goes():
    body = f'<article>{BEFORE}<div>Advertisement</div><div class="share"><a href="/s">Send</a></div>{AFTER}</article>'
    assert extract_content(document(body)).text.count("\n\n") == 3


def test_a_picture_keeps_its_caption_and_the_title_comes_first():
    figure = (
        '<figure><img src="/{0}.jpg"><figcaption>The {0} end. <small>Photo: Parish</small></figcaption></figure>'.format
    )
    body = f"<article><header><h1>The pier</h1></header>{figure('north')}{BEFORE}{figure('south')}{AFTER}</article>"
    markdown = extract_content(document(body)).markdown
    assert markdown.startswith("# The pier\n\n![](/north.jpg)\n\nThe north end. Photo: Parish\n\n")
    assert "![](/south.jpg)\n\nThe south end." in markdown
    assert markdown.count("The pier") == 1


def test_an_article_comes_without_its_teasers_and_comments():
    teasers = "".join(f'<div><h3><a href="/{n}">{title(n)}</a></h3><p>{sentence(n)}</p></div>' for n in range(8))
    comments = "".join(
        f'<li class="comment"><b class="author">ann{n}</b><p>{paragraph(n + 20)}</p></li>' for n in range(6)
    )
    body = f'<article><h1>The pier</h1>{BEFORE}</article><section><h2>Related</h2>{teasers}</section><ol id="comments">{comments}</ol>'
    assert extract_content(document(body)).markdown == f"# The pier\n\n{paragraph(('a', 0))}\n\n{paragraph(('a', 1))}"


def test_each_post_keeps_its_author_and_date():
    posts = "".join(
        f'<div class="post"><div class="user"><a href="/u/{n}">walker{n}</a></div><div><time>{n + 1} May 2026</time></div>'
        f'<div class="body">{paragraph(n)}</div><div class="actions"><a href="/r">Reply</a></div></div>'
        for n in range(5)
    )
    text = " ".join(extract_content(document(f"<h1>The pier</h1>{posts}")).text.split())
    assert all(f"walker{n} {n + 1} May 2026 {paragraph(n)}" in text for n in range(5))


def test_a_product_keeps_its_price_and_facts():
    facts = "<table><tr><th>Height<td>40 cm<tr><th>Weight<td>2 kg<tr><th>Bulb<td>E27</table>"
    body = f'<div><h1>Amber lamp</h1><span class="price">49,95 €</span><button>Buy</button></div><div>{BEFORE}{facts}</div>'
    text = extract_content(document(body, "<title>Amber lamp</title>")).text
    assert all(part in text for part in ("49,95 €", "Weight\t2 kg"))


@pytest.mark.slow
@pytest.mark.parametrize("count", [30, 300, 3000])
def test_length_changes_no_verdict(count):
    lines = [f"Entry {number}. {sentence(number % 7)}" for number in range(count)]
    text = extract_content(document("<h1>The pier</h1>" + "".join(f"<p>{line}</p>" for line in lines))).text
    assert text.count("Entry ") == count
    one, cards = (
        extract_content(page("".join(map(card, range(12))))),
        extract_content(page("".join(map(card, range(count))))),
    )
    assert one.text.count("$") >= 12
    assert cards.text.count("$") >= count


HTML_BODY = f"<p>{paragraph(1)}</p><h2>Tides</h2><p>{paragraph(2)}</p>"
BLOCKS = [
    {"style": style, "children": [{"text": text}]}
    for style, text in (("normal", paragraph(1)), ("h2", "Tides"), ("normal", paragraph(2)))
]


@pytest.mark.parametrize("body", [{"html": HTML_BODY}, {"content": {"rendered": HTML_BODY}}, {"body": BLOCKS}])
def test_a_body_that_only_a_script_holds(body):
    other = {"title": "Terms of use", "body": paragraph(9) * 5}
    state = json.dumps({"props": {"terms": other, "post": {"title": "The pier", **body}}})
    html = document(f'<div id="__next"></div><script id="__NEXT_DATA__" type="application/json">{state}</script>')
    assert extract_content(html).markdown == f"# The pier\n\n{paragraph(1)}\n\n## Tides\n\n{paragraph(2)}"


def test_a_body_in_json_ld_is_read_only_where_the_page_lacks_it():
    stated = json.dumps({"@type": "Article", "articleBody": f"{paragraph(1)}\n{paragraph(2)} 1 < 2"})
    script = f'<script type="application/ld+json">{stated}</script>'
    assert extract_content(document(script)).text == f"{paragraph(1)}\n\n{paragraph(2)} 1 < 2"
    assert paragraph(1) not in extract_content(document(BEFORE + AFTER + script)).text


def test_versions_of_one_page_keep_their_text():
    def version(number):
        sections = (
            f'<div class="sect"><h2>{title(n)} in {number}.0</h2><p>{paragraph(n)}</p><ul><li>{sentence(n + 9)}</ul></div>'
            for n in range(6)
        )
        return document(
            f'<h1>Manual {number}.0</h1><div class="intro"><p>{sentence(100 + number)}</p></div>{"".join(sections)}'
        )

    pages = [version(number) for number in range(6)]
    text = extract_content(pages[0], learn_templates(pages)).text
    assert all(paragraph(n) in text and sentence(n + 9) in text for n in range(6))


@pytest.mark.parametrize("markup", ["<p>{}</p>", '<div class="x1"><p>{}</p></div>'])
def test_a_notice_on_every_page_goes(markup):
    notice = "You are reading the handbook, which is kept up by volunteers and paid for by readers like you."
    pages = [
        document(f"<h1>{title(n)}</h1>{markup.format(notice)}<p>{paragraph(n)}</p><p>{paragraph(n + 9)}</p>")
        for n in range(6)
    ]
    content = extract_content(pages[0], learn_templates(pages))
    assert content.text.endswith(f"{paragraph(0)}\n\n{paragraph(9)}")
    assert "volunteers" not in content.text + content.markdown


def test_a_banner_marked_as_main_does_not_hide_the_article():
    html = f"<body><main><p>Sale now on.</p></main><div><h1>The pier</h1>{BEFORE}{AFTER}</div>"
    assert paragraph(("b", 1)) in extract_content(html).text


def test_a_price_far_from_the_title_is_found_by_its_json_ld():
    stated = json.dumps({"@type": "Product", "offers": {"price": "1249.00"}})
    colours = "".join(f"<button>{title(number)}</button>" for number in range(60))
    body = f"<h1>Amber lamp</h1><div>{colours}</div><div><b>$20 off</b></div><div>$1,249</div><div>{BEFORE}</div>"
    assert "$1,249" in extract_content(document(body, f'<script type="application/ld+json">{stated}</script>')).text


def test_reading_content_leaves_the_page_whole():
    whole = Page(document(BEFORE + AFTER))
    extract_content(whole)
    assert "Guides" in whole.body.text


def test_the_only_prose_of_a_page_is_kept_whatever_its_classes():
    body = "".join(f'<div class="promo share">{paragraph(number)}</div>' for number in range(5))
    text = extract_content(document(f'<h1>The pier</h1><div class="related sidebar widget">{body}</div>')).text
    assert all(paragraph(number) in text for number in range(5))


@pytest.mark.parametrize("layout", ["<body>{}", "<body><div>{}</div><div>© Marsh Lane</div>"])
def test_a_menu_that_is_never_closed_does_not_take_the_page_with_it(layout):
    texts = [paragraph(("open", number)) for number in range(4)]
    blocks = [f"<div>{text}</div>" for text in texts]
    blocks.insert(2, "<ul><li>Oak for the piles</li><li>Larch for the deck</li></ul>")
    text = extract_content(layout.format(f'<nav><a href="/">Home</a> <a href="/news">News</a>{"".join(blocks)}')).text
    assert [part for part in (*texts, "Larch for the deck") if part not in text] == []
