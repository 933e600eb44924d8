"""Finding the records, on one page of each shape that is known to mislead."""

import pickle

import parsel
import pytest
from pages import EXAMPLES, card, column, page, paragraph, rows_of, sentence, shop, title

import unstencil

TITLES = [title(number) for number in range(9)]
CARDS = [card(number) for number in range(9)]
PROMOTION = '<div class="card"><p>Free delivery this week on all orders.</p></div>'


def link(number):
    return f'<a href="/item/{number}">{title(number)}</a>'


def each(template):
    return "".join(template.format(link=link(n), text=sentence(n), number=n + 1) for n in range(9))


SHAPES = {
    "cards": "".join(CARDS),
    "grid in rows": "".join(f'<div class="row">{"".join(CARDS[at : at + 3])}</div>' for at in (0, 3, 6)),
    "promotion with the cards' class": "".join([*CARDS[:4], PROMOTION, *CARDS[4:]]),
    "over sections": "".join(
        f"<section><h3>Group {low}</h3><div>{''.join(CARDS[low:high])}</div></section>"
        for low, high in ((0, 2), (2, 7), (7, 9))
    ),
    "dt and dd": f"<dl>{each('<dt>{link}</dt><dd>{text}</dd>')}</dl>",
    "two rows a record": f"<table>{each('<tr><td>{number}.</td><td>{link}</td></tr><tr><td></td><td><i>{text}</i>')}",
    "no wrappers": each("<h3>{link}</h3><p>{text}</p><small>{number} days ago</small><hr>"),
    "after a long menu": "<nav><ul>"
    + "".join(f'<li><a href="/c/{n}">{title(-n)}</a></li>' for n in range(1, 90))
    + f"</ul></nav><div>{''.join(CARDS)}</div>",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_record_is_one_row(shape):
    assert column(page(SHAPES[shape]), "title") == TITLES


@pytest.mark.parametrize("shape", ["cards", "grid in rows", "dt and dd"])
def test_spectral_clustering_finds_them_too(shape):
    rows = unstencil.extract_records(page(SHAPES[shape]), method="spectral").rows
    assert [row["title"] for row in rows] == TITLES


def test_a_comment_tree_gives_one_row_a_comment_with_its_depth():
    rows = rows_of((EXAMPLES / "forum.html").read_bytes())
    assert [(row["author"], row["votes"], row["depth"]) for row in rows] == [
        ("crumb42", "14 points", "0"),
        ("ryebread", "31 points", "1"),
        ("crumb42", "6 points", "2"),
        ("oven_mitt", "9 points", "1"),
        ("levain", "4 points", "0"),
        ("semolina", "2 points", "0"),
    ]
    assert rows[0]["text"].endswith("gummy.\n\nThe kitchen is at about 17 °C. Is that the cause?")


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        (page(f"<article>{''.join(f'<p>{paragraph(n)}</p>' for n in range(8))}</article>"), "running text"),
        (page("<form><label>Name <input></label><label>Password <input type=password></label></form>"), "navigation"),
        ("<p>Hello</p>", "nothing on the page repeats"),
        ("", "no text"),
        ("<hr><hr>", "no text"),
    ],
    ids=["article", "login", "tiny", "empty", "only rules"],
)
def test_a_page_with_no_list_says_why(html, reason):
    table = unstencil.extract_records(html)
    assert table.rows == []
    assert reason in table.reason


def test_every_list_is_offered_best_first():
    tables = unstencil.find_tables((EXAMPLES / "shop.html").read_bytes())
    assert [table.rows[0]["title"] for table in tables[:2]] == ["Scree Runner 2", "Size 37"]


def test_equal_records_are_all_kept():
    assert column(shop([0, 1, 1, 1, 2, 3]), "title") == [title(number) for number in (0, 1, 1, 1, 2, 3)]


def test_many_pages_share_their_columns_and_a_last_page_may_have_one_record():
    on_sale = shop(range(8, 16), lambda number: "<del>$99.00</del>")
    pages = [unstencil.Page(html, source=name) for name, html in {"a": shop(), "b": on_sale, "c": shop([16])}.items()]
    rows = unstencil.collect_records(pages).rows
    assert [row["title"] for row in rows] == [title(number) for number in range(17)]
    assert [(row["source"], row["old_price"]) for row in rows[7:9] + rows[-1:]] == [
        ("a", None),
        ("b", "$99.00"),
        ("c", None),
    ]


def test_selectors_work_in_another_library_and_survive_pickling():
    html = (EXAMPLES / "shop.html").read_text(encoding="utf-8")
    table = pickle.loads(pickle.dumps(unstencil.extract_records(html)))
    selectors = {each.name: each.selector for each in table.columns}
    records = parsel.Selector(html).css(table.selector)
    assert records.css(f"{selectors['title']}::text").getall() == [row["title"] for row in table]
    assert records.css(f"{selectors['old_price']}::text").getall() == ["$149.00", "$69.00", "$99.00"]
