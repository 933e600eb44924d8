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
