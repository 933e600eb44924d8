"""Small pages for the tests, built from made-up words."""

import random
from pathlib import Path

import unstencil

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"

_MENU = "".join(f'<li><a href="/{name.lower()}">{name}</a></li>' for name in ("Home", "About", "Help", "Contact"))


def words(seed, count):
    chance = random.Random(str(seed))
    return " ".join(
        "".join(chance.choice("bdfgklmnprstvz") + chance.choice("aeiou") for _ in range(chance.randint(2, 4)))
        for _ in range(count)
    )


def title(seed):
    return words(f"title {seed}", 3).title()


def sentence(seed, count=16):
    return words(f"sentence {seed}", count).capitalize() + "."


def paragraph(seed, sentences=3):
    return " ".join(sentence((seed, number)) for number in range(sentences))


def page(main, head="", language="en"):
    return (
        f'<!doctype html><html lang="{language}"><head><title>A page</title>{head}</head><body>\n'
        f"<header><nav><ul>{_MENU}</ul></nav></header>\n<main><h1>Results</h1>\n{main}\n</main>\n"
        "<footer><p>All rights reserved.</p></footer></body></html>"
    )


def card(number, more=""):
    return (
        f'<div class="card"><h2><a href="/item/{number}">{title(number)}</a></h2>'
        f'<span class="price">${number + 10}.50</span>{more}</div>\n'
    )


def shop(numbers=range(8), more=lambda number: "", head=""):
    return page(f'<div class="results">{"".join(card(number, more(number)) for number in numbers)}</div>', head)


def rows_of(html, url="https://shop.example/list/"):
    return unstencil.extract_records(unstencil.Page(html, url)).rows


def column(html, name):
    return [row[name] for row in rows_of(html)]


def product(number, *, site="Northfoot"):
    """A detail page, with an optional row, an optional badge and a list."""
    weight = f"<tr><th>Weight</th><td>{200 + 7 * number} g</td></tr>" if number % 3 else ""
    tags = "".join(f'<li class="tag">{words((number, each), 1)}</li>' for each in range(1 + number % 4))
    return (
        f'<!doctype html><html lang="en"><head><title>{title(number)} | {site}</title></head><body>'
        f"<header><nav><ul>{_MENU}</ul></nav></header>"
        f'<main class="product"><h1>{title(number)}</h1>{"<span class=badge>Sold out</span>" * (number % 2)}'
        f'<div class="buy"><span class="price">${number + 10}.50</span></div>'
        f'<div class="description"><p>{paragraph(number)}</p>{f"<p>{paragraph((number, 2))}</p>" * (number % 3)}</div>'
        f'<table class="facts">{weight}<tr><th>Maker</th><td>{words(("maker", number), 2)}</td></tr>'
        f'<tr><th>ISBN</th><td>978-{1000 + number}</td></tr></table><ul class="tags">{tags}</ul></main>'
        f'<footer class="bottom"><p>{site} keeps all rights to this catalogue.</p></footer></body></html>'
    )


def story(number, *, body=None):
    """An article whose template repeats a paragraph that reads like content."""
    body = "".join(f"<p>{paragraph((number, each))}</p>" for each in range(3 + number % 3)) if body is None else body
    return (
        f"<!doctype html><html><head><title>{title(('story', number))}</title></head><body>"
        f'<div class="masthead"><ul class="sections">{_MENU}</ul></div><div class="page"><div class="column">'
        f'<h1 class="headline">{title(("story", number))}</h1><div class="copy">{body}</div></div>'
        f'<div class="rail"><div class="appeal"><p>{paragraph("appeal", 2)}</p></div></div></div>'
        '<div class="legal"><span class="owner">The Daily Example and its partners</span></div></body></html>'
    )


def save(folder, pages):
    folder.mkdir(exist_ok=True)
    for number, html in enumerate(pages):
        (folder / f"{number}.html").write_text(html, encoding="utf-8")
    return folder
