"""Which list is the main one, which elements are its records, and what stands among them."""

import random

import numpy as np
import pytest
from pages import card, page, paragraph, sentence, title, words

from unstencil import Page
from unstencil.records.find.pattern import Pattern, Patterns
from unstencil.records.find.regions import Search, all_regions, main_region, region_holding


def region_of(html):
    parsed = Page(html)
    return parsed.tree, main_region(Search(parsed))


def text_between(tree, start, stop):
    return " ".join(filter(None, tree.text[start:stop]))


def found(html, numbers=range(40)):
    """For each record, the numbers of the titles that it holds."""
    tree, region = region_of(html)
    texts = [text_between(tree, *record) for record in zip(region.start, region.stop, strict=True)]
    return [[number for number in numbers if title(number) in text] for text in texts]


def one_each(count):
    return [[number] for number in range(count)]


def product(number, classes="card", *, hover=True, price=True, badge=""):
    pictures = f'<img class="front" src="/{number}.jpg">' + f'<img class="hover" src="/{number}b.jpg">' * hover
    offer = f'<div class="buy"><span class="price">${number + 10}.50</span><button>Add to cart</button></div>' * price
    return (
        f'<li class="{classes}"><a class="{"media media--hover" if hover else "still"}" href="/p/{number}">{pictures}'
        f'</a><div class="info">{badge}<h3><a href="/p/{number}">{title(number)}</a></h3>{offer}</div></li>'
    )


def products(numbers, **unusual):
    return f'<ul class="grid">{"".join(unusual.get(f"n{number}") or product(number) for number in numbers)}</ul>'


def story(number):
    return (
        f'<article class="story"><h3><a href="/news/{number}">{title(number)}</a></h3>'
        f'<p class="summary">{sentence(number)}</p><time>{number + 1} March 2026</time></article>'
    )


def post(number):
    return (
        f'<li class="reply"><a class="user" href="/u/{number}">{words(number, 1)}</a><time>{number + 1} May 2026</time>'
        f'<div class="message"><p>{title(number)} {paragraph(number, 1 + number % 3)}</p></div></li>'
    )


LEAD = (
    f'<article class="hero"><img src="/lead.jpg"><div class="hero-text"><h2><a href="/news/0">{title(0)}</a></h2>'
    f'<div class="standfirst">{sentence(0, 22)}</div><time>1 March 2026</time></div></article>'
)
OPENING_POST = post(0).replace('<li class="reply">', '<div class="opening">').replace("</li>", "</div>")
STORIES = "".join(map(story, range(1, 8)))
SOLD_OUT = '<span class="badge">Sold out</span>'
UNUSUAL = {
    "another first class": products(range(8), n0=product(0, "featured card"), n5=product(5, "wide card")),
    "no class in common": products(range(8), n3=product(3, "highlight")),
    "sold out": products(range(8), n2=product(2, "soldout card", price=False, badge=SOLD_OUT)),
    "the last sold out": products(range(8), n7=product(7, price=False, hover=False, badge=SOLD_OUT)),
    "no hover image": products(range(8), **{f"n{n}": product(n, hover=False) for n in (0, 3, 7)}),
    "a lead item": f"<section>{LEAD}{STORIES}</section>",
    "a lead item above the list": f'{LEAD}<div class="stories">{STORIES}</div>',
    "an opening post above its replies": f"{OPENING_POST}<ul>{''.join(map(post, range(1, 8)))}</ul>",
    "alone in its section": f"<h2>New</h2>{products([0])}<h2>Older</h2>{products(range(1, 8))}",
}


@pytest.mark.parametrize("shape", UNUSUAL)
def test_what_is_built_like_the_records_is_a_record(shape):
    assert found(page(UNUSUAL[shape])) == one_each(8)


def test_an_unusual_record_of_a_short_list_is_not_joined_to_the_one_before():
    cards = [card(0), card(1).replace('"card"', '"spotlight"'), card(2), card(3)]
    assert found(page("".join(cards))) == one_each(4)


def test_a_record_has_its_picture_and_its_price():
    tree, region = region_of(page(products(range(6))))
    assert tree.classes[region.start].tolist() == ["card"] * 6


def test_a_picture_before_each_title_belongs_to_that_title():
    flat = (f'<img src="/{n}.jpg"><h3><a href="/{n}">{title(n)}</a></h3><p>{sentence(n)}</p>' for n in range(6))
    tree, region = region_of(page(f"<div>{''.join(flat)}</div>"))
    assert tree.attribute(region.start, "src") == [f"/{number}.jpg" for number in range(6)]
    assert tree.name[region.stop - 2].tolist() == ["p"] * 6


FILTERS = "".join(
    f'<li><label><input type="checkbox"> {words(n, 2)}</label> <span class="count">({n + 3})</span></li>'
    for n in range(70)
)
REVIEWS = "".join(
    f'<div class="review"><b class="author">{words(n, 2)}</b><span class="stars">{n % 5 + 1} of 5</span>'
    f"<p>{sentence(n, 25)}</p></div>"
    for n in range(8)
)
LINKS = "".join(f'<li><a href="/c/{n}">{words(n, 3)}</a></li>' for n in range(120))
DISTRACTIONS = {
    "a long filter menu": f'<div class="filters"><ul>{FILTERS}</ul></div>{{}}',
    "a sidebar's reviews": f"{{}}<aside><h2>What buyers say</h2>{REVIEWS}</aside>",
    "a sidebar's links": f'<div class="sidebar"><ul>{LINKS}</ul></div>{{}}',
    "an introduction": f"<div>{''.join(f'<p>{paragraph(n)}</p>' for n in range(4))}</div>{{}}",
    "a pager": '{}<ul class="pagination">' + "".join(f'<li><a href="?p={n}">{n}</a></li>' for n in range(9)) + "</ul>",
}


@pytest.mark.parametrize("distraction", DISTRACTIONS)
def test_a_short_list_is_found_beside(distraction):
    assert found(page(DISTRACTIONS[distraction].format(products(range(4))))) == one_each(4)


@pytest.mark.parametrize("count", [2, 3, 30])
@pytest.mark.parametrize("record", [card, story, product])
def test_a_page_that_is_only_a_list(record, count):
    assert found("".join(map(record, range(count)))) == one_each(count)


GROUPS = {"Monday": range(3), "Tuesday": range(3, 4), "Friday": range(4, 9)}
SECTIONS = {
    "in containers": "<section><h2>{}</h2><div>{}</div></section>",
    "between the records": "<h2>{}</h2>{}",
    "with no heading tag": '<div class="day">{}</div>{}',
}


@pytest.mark.parametrize("shape", SECTIONS)
def test_a_list_over_sections_is_whole_and_knows_its_headings(shape):
    html = page("".join(SECTIONS[shape].format(day, "".join(map(story, each))) for day, each in GROUPS.items()))
    tree, region = region_of(html)
    assert found(html) == one_each(9)
    assert [tree.text_of(node) for node in region.section] == [day for day, each in GROUPS.items() for _ in each]
    assert region.skipped == ()


def test_an_advert_among_the_records_is_skipped_and_heads_no_section():
    advert = '<li class="promo"><h2>Free delivery</h2><p>On all orders this week.</p></li>'
    tree, region = region_of(page("<h2>Shoes</h2>" + products(range(8), n4=advert + product(4))))
    assert (len(region), len(region.section)) == (8, 0)
    assert [(text_between(tree, start, stop), why) for start, stop, why in region.skipped] == [
        ("Free delivery On all orders this week.", "advert")
    ]


def test_an_example_picks_the_list_that_holds_it():
    parsed = Page(page(f"{products(range(9))}<aside>{REVIEWS}</aside>"))

    def holding(text):
        region = region_holding(parsed, [np.flatnonzero(parsed.tree.text == text)])
        return parsed.tree.classes[region.start].tolist()

    assert holding(title(3)) == ["card"] * 9
    assert holding(sentence(2, 25)) == ["review"] * 8
    assert holding("All rights reserved.") == holding("not on the page") == []


def test_a_list_is_recognised_among_many_by_few_comparisons(monkeypatch):
    def table(kind, rows):
        body = "".join(f"<tr><td>{title(n)}</td><td><b><i>{n}</i></b></td><td>{n * 3}</td></tr>" for n in range(rows))
        return Search(Page(f"<table><tr><th>Name</th><th>{words(kind, 2)}</th><th>Count</th></tr>{body}</table>"))

    patterns, compared, find = Patterns(), [], Pattern.find
    for kind in range(40):
        search = table(kind, 6)
        pattern = Pattern.of(search.signals, main_region(search))
        assert patterns.resembling(pattern) is None
        patterns.add(pattern)
    monkeypatch.setattr(Pattern, "find", lambda *both: compared.append(both) or find(*both))
    number, region = patterns.find(table(3, 1).signals)
    assert (number, len(region)) == (3, 1)
    compared.clear()
    assert patterns.find(table("new", 1).signals) is None
    assert len(compared) <= 16


PIECES = (
    "<div> </div> <ul> </ul> <li> <tr> <td> <th> <table> </table> <h2> </h2> <p> <hr> <br> <img> <a> </a> <dt> <dd> "
    "<nav> </nav> <div.card> <li.card> <div.ad> <p_hidden> Alder Birch_Landing $12 7"
).split()


@pytest.mark.parametrize("method", ["anchored", "spectral"])
def test_any_markup_gives_records_in_order_that_never_overlap(method):
    chance = random.Random(method)
    for _ in range(25):
        record = chance.choices(PIECES, k=chance.randint(2, 9))
        pieces = [each if chance.random() < 0.85 else chance.choice(PIECES) for each in record * chance.randint(2, 9)]
        parsed = Page("".join(pieces).replace(".", " class=").replace("_", " "))
        for region in all_regions(parsed, method):
            ranges = sorted([*zip(region.start, region.stop, strict=True), *(each[:2] for each in region.skipped)])
            bounds = np.ravel(ranges)
            assert (np.diff(region.start) > 0).all()
            assert (np.diff(bounds) >= 0).all()
            assert len(region.section) in {0, len(region)}


def test_a_blogs_posts_are_not_crowded_out_by_their_paragraphs_and_code():
    def post(n):
        code = "".join(f'<span class="line"><b>{words((n, k), 1)}</b> = {k}</span><br>' for k in range(9))
        body = "".join(f"<p>{sentence((n, k))}</p><figure><pre>{code}</pre></figure>" for k in range(6))
        return f"<article><h2><a href=/{n}>{title(n)}</a></h2><time>{n + 1} May 2021</time><div>{body}</div></article>"

    assert found(page("".join(map(post, range(10))))) == one_each(10)


def test_a_twin_list_joins_whole_or_not_at_all():
    def cards(name, numbers):
        items = (f'<div class="{name}"><a href="/{n}">{title(n)}</a><p>{sentence(n, 8)}</p></div>' for n in numbers)
        return f"<div id={name}><div>{''.join(items)}</div></div>"

    assert len(found(cards("aa", range(8)) + cards("bb", range(8, 16)))) in {8, 16}
