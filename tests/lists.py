"""Lists of cards for the tests of columns."""

from pages import page, title

from unstencil import Page, extract_records

TOWNS = ["Leeds", "Bristol", "Glasgow", "Cardiff", "York", "Oxford", "Dundee", "Derby"]


def cards(inner, count=8, language="en"):
    items = (f'<div class="item"><h3><a href="/{n}">{title(n)}</a></h3>{inner(n)}</div>' for n in range(count))
    return Page(page("".join(items), language=language), "https://shop.example/")


def columns_of(html):
    return [list(each.cells) for each in extract_records(html).series]
