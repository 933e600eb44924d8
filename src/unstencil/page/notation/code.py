"""Each listing becomes one `<pre>` with no line numbers, and a closed tab's listing is shown."""

import re
from functools import partial
from itertools import islice

from turbohtml import Element, Text

from unstencil.page.notation.rule import Edit, Rule, elements_in
from unstencil.page.rendering import STAMP
from unstencil.page.visibility import MAY_HIDE, hides_by_attribute, hides_by_class

MOST_TABS = 40
TAB_DEPTH = 5  # the most elements from a listing up to its tab

_NUMBER_CLASSES = (
    "linenos lineno linenumber line-number line-num linenum ln lnt gutter line-numbers blob-num hljs-ln-numbers"
)
_NUMBERS = ", ".join(f".{name}" for name in _NUMBER_CLASSES.split())
_LINES = ".fragment > div.line, div.cm-line, pre.CodeMirror-line, td.code div.line"
_MAY_HIDE = f"{MAY_HIDE}, [class*=hid], [class*=none], [role=tabpanel]"
_ONLY_NUMBERS = re.compile(r"[\d\s.:|]*\d[\d\s.:|]*")
_CODE = "pre, code, .code, .blob-code, .hljs-ln-code"


def _number(element: Element) -> Edit | None:
    if not _ONLY_NUMBERS.fullmatch(element.text) or element.find("code") is not None or element.tag == "code":
        return None
    parent = element.parent
    is_in_code = isinstance(parent, Element) and (parent.closest("pre, code") or parent.select_one("pre"))
    return element.extract if is_in_code else None


def _numbered_table(table: Element) -> Edit | None:
    """Numbers in the first cell and code in the second: all lines in one row, or a row for each line."""
    first = table.find("tr")
    if (
        first is None
        or len(cells := elements_in(first)) != 2
        or not (cells[1].matches(_CODE) or cells[1].select_one(_CODE))
    ):
        return None
    rows = [elements_in(row) for row in table.iter_elements("tr")]
    is_marked = cells[0].matches(_NUMBERS) or cells[0].select_one(f"pre, {_NUMBERS}") or table.closest("pre")
    is_gutter = all(len(row) == 2 and _ONLY_NUMBERS.fullmatch(f"0{row[0].text}") for row in rows)
    if not is_gutter or not (is_marked or (len(rows) == 1 and cells[1].find("pre"))):
        return None
    if len(rows) == 1 and (listing := cells[1].find("pre")) is not None:
        return partial(table.replace_with, listing)
    lines = table.select(_LINES) or [code for _, code in rows]
    return partial(_replace, table, lines)


def _first_line(line: Element) -> Edit | None:
    holder = line.parent
    return (
        partial(_replace, holder, elements_in(holder)) if isinstance(holder, Element) and holder.tag != "body" else None
    )


def _replace(holder: Element, lines: list[Element]) -> None:
    # Doxygen puts its tooltips among the lines.
    texts = (line.remove(_NUMBERS).text.strip("\n") for line in lines if not line.has_class("ttc"))
    listing = Text("\n".join(texts).replace("\xa0", " "))
    holder.replace_with(Element("pre", {"class": holder.attr("class") or ""}, [listing]))


def _closed_tab(listing: Element) -> Edit | None:
    """A hidden element beside a visible one, both with code that differs, is the same example in another language."""
    tab: object = listing
    for _ in range(TAB_DEPTH):
        if not isinstance(tab, Element) or tab.parent is None:
            break
        if _is_hidden(tab):
            beside = (
                each for each in islice(tab.parent, MOST_TABS) if isinstance(each, Element) and not _is_hidden(each)
            )
            shown = next(filter(None, (each if each.tag == "pre" else each.find("pre") for each in beside)), None)
            return partial(_show, tab) if shown is not None and shown.text != listing.text else None
        tab = tab.parent
    return None


def _is_hidden(element: Element) -> bool:
    by_attribute = hides_by_attribute(element.attr("hidden"), element.attr("style"))
    return by_attribute or hides_by_class(element.attr("class") or "")


def _show(tab: Element) -> None:
    for name in ("hidden", "style", STAMP, *["class"] * hides_by_class(tab.attr("class") or "")):
        tab.attrs.pop(name, None)


SIGNS = "pre, td > code, td[class*=code], div[class$=line]:is(.line, .cm-line)"
RULES = (
    Rule("table", _numbered_table),
    Rule(f"[class*=ln]:is({_NUMBERS}), [class*=line]:is({_NUMBERS}), .gutter", _number),
    Rule(f"[class*=line]:is({_LINES})", _first_line),
    Rule(f"pre:is({_MAY_HIDE}), :is({_MAY_HIDE}) pre", _closed_tab),
)
