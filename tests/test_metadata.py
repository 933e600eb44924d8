import pytest
from pages import paragraph

from unstencil import extract_content

BODY = f"<p>{paragraph(0)}</p><p>{paragraph(1)}</p><p>{paragraph(2)}</p>"
SIDEBAR = "<aside><h2>Latest</h2><ul>{}</ul></aside>".format(
    "".join(
        f'<li><a href="/{n}">Story</a> <time datetime="2026-11-0{n}">{n} Nov 2026</time> <span class="author">By Sam Reed</span>'
        for n in (1, 2)
    )
)


def content_of(byline="", head="<title>The pier | Marsh Lane</title>", language="en", body=BODY):
    article = f"<article><h1>The pier</h1>{byline}{body}</article>"
    return extract_content(f'<html lang="{language}"><head>{head}</head><body><main>{article}{SIDEBAR}</main>')


@pytest.mark.parametrize(
    ("language", "byline", "author"),
    [
        ("en", "By Ann Lee and Bo van Dijk | March 4, 2026", "Ann Lee; Bo van Dijk"),
        ("en", "Posted on 4 March 2026 by Ann Lee", "Ann Lee"),
        ("en-GB", "<span>Ann Lee</span> · 04/03/2026", "Ann Lee"),
        ("en", "By Ann Lee. Updated 9 March 2026. Published 4 March 2026", "Ann Lee"),
        ("de", "Von Jörg Müller, 04.03.2026, 14:05 Uhr", "Jörg Müller"),
        ("fr", "Par Éloïse Roux, publié le 4 mars 2026", "Éloïse Roux"),
        ("es", "Por Inés de la Vega · 4 de marzo de 2026", "Inés de la Vega"),
        ("ru", "Автор: Анна Петрова, 4 марта 2026 г.", "Анна Петрова"),
        ("pl", "4 marca 2026 | Autor: Ewa Nowak", "Ewa Nowak"),
        ("zh", "2026年3月4日 作者：王小明", "王小明"),
    ],
)
def test_a_visible_byline(language, byline, author):
    content = content_of(f"<p>{byline}</p>", language=language)
    assert (content.author, content.date) == (author, "2026-03-04")


def test_a_sidebar_and_the_site_are_not_the_page():
    head = '<meta property="og:title" content="Marsh Lane"><meta property="og:site_name" content="Marsh Lane"><meta name="author" content="Marsh Lane">'
    content = content_of(head=head)
    assert (content.title, content.author, content.date) == ("The pier", None, None)


@pytest.mark.parametrize("text", ["It was opened on 4 March 2019 by Queen Anne.", "03/04/2026"])
def test_nothing_is_guessed(text):
    content = content_of(body=f"<p>{text}</p>{BODY}")
    assert (content.author, content.date) == (None, None)


def test_the_day_of_publication_beats_that_of_a_change():
    head = '<meta property="article:modified_time" content="2026-05-01T10:00Z"><meta property="article:published_time" content="2026-03-04T10:00Z">'
    assert content_of('<p>Updated <time datetime="2026-05-01">1 May 2026</time></p>', head).date == "2026-03-04"
