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


@pytest.mark.parametrize("moment", ["2026-03-03T23:00:00Z", "2026-03-05T04:30:00+00:00"])
def test_a_moment_in_utc_falls_on_the_day_that_the_page_shows(moment):
    head = f'<meta property="article:published_time" content="{moment}"><meta property="article:modified_time" content="2026-03-04T12:00Z">'
    assert content_of("<p>4 March 2026</p>", head).date == "2026-03-04"


def test_a_change_on_the_next_day_is_no_matter_of_time_zones():
    head = '<meta property="article:published_time" content="2026-03-04T20:00:00Z">'
    assert content_of("<p>Updated 5 March 2026</p>", head).date == "2026-03-04"


def test_a_caption_belongs_to_the_first_date_after_it():
    posted = '<time class="published" datetime="2026-03-04">4 March 2026</time>'
    changed = '<time class="updated" datetime="2026-05-01">Friday, 1 May 2026</time>'
    assert content_of(f"<p>Posted on {posted}{changed}</p>").date == "2026-03-04"


def test_a_page_may_be_last_changed_before_it_is_published():
    head = '<meta property="article:modified_time" content="2026-02-10T10:00Z"><meta property="article:published_time" content="2026-03-04T10:00Z">'
    assert content_of("<p>10 February 2026</p>", head).date == "2026-03-04"


@pytest.mark.parametrize(("language", "day"), [("de", "2026-03-04"), ("en-US", "2026-04-03"), ("en", None)])
def test_an_address_may_put_the_year_last(language, day):
    head = '<link rel="canonical" href="https://example.com/news/04-03-2026">'
    assert content_of(head=head, language=language).date == day


def test_a_subtitle_in_the_heading_is_not_the_title():
    heading = "<h1>The pier opens again after the storm<br><small>Harbour news</small></h1>"
    content = extract_content(f"<title>The pier opens again after the storm</title><article>{heading}{BODY}</article>")
    assert content.title == "The pier opens again after the storm"
