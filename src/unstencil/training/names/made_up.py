"""Turn made-up lists into labelled pages. The corpus has few job boards and property sites, and few languages."""

import random
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path

from unstencil.columns.meaning.model import INTERFACE
from unstencil.page import Page
from unstencil.training.corpus import Example

# A meaning, then perhaps a tag, a class and the share of the cards that have the field, then its values.
_FIELD = re.compile(
    r"(?P<meaning>\w+)(?: (?P<tag>[a-z][a-z\d]*))?(?: ?\.(?P<name>[^\s\d][^\s:]*))?"
    r"(?: (?P<share>[\d.]+))?: (?P<values>.+)"
)


def made_up_lists(path: Path) -> Iterator[Example]:
    for number, block in enumerate(path.read_text(encoding="utf-8").strip().split("\n\n")):
        head, *lines = block.splitlines()
        _, _, language, folder = head.split()
        fields = list(filter(None, map(_FIELD.fullmatch, lines)))
        chance, rows = random.Random(number), max(len(each["values"].split(" | ")) for each in fields)
        records: list[dict[str, object]] = [{} for _ in range(rows)]
        cards = [f'<img src="/{row}.jpg">' * (number % 3 > 0) for row in range(rows)]
        is_in_a_link = chance.random() < 0.25
        for place, field in enumerate(fields):
            values, share = field["values"].split(" | "), float(field["share"] or 1)
            tag, name = field["tag"] or chance.choice(["div", "div", "span", "p"]), field["name"] or f"q{'x' * place}"
            for turn, row in enumerate(sorted(chance.sample(range(rows), max(round(share * rows), 2)))):
                items = values[turn % len(values)].split(" ;; ")
                inner = (
                    "".join(f"<span>{escape(item)}</span> " for item in items)
                    if " ;; " in field["values"]
                    else escape(items[0])
                )
                if field["meaning"] == "title" and not is_in_a_link:
                    inner = f'<a href="{folder}{row}">{inner}</a>'
                cards[row] += f'<div><{tag} class="{name}">{inner}</{tag}></div>'
                if field["meaning"] != INTERFACE:
                    records[row][f"{field['meaning']}|{place}"] = items if len(items) > 1 else items[0]
        linked = (f'<a href="{folder}{row}">{card}</a>' if is_in_a_link else card for row, card in enumerate(cards))
        html = f'<html lang="{language}"><ul><li>{"<li>".join(linked)}</ul>'
        yield Example(f"made-up/{number}", Page(html, "https://example.com/"), {"records": records})
