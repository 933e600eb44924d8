"""HTML to Markdown, with the usual extensions: pipe tables, footnotes, and TeX between dollar signs."""

import re
from collections.abc import Iterator
from itertools import zip_longest

import turbohtml
from turbohtml import Element, Node, Text

from unstencil.page.notation.rule import elements_in

WIDEST_SPAN = 100  # columns
LONGEST_REPEATED = 200  # characters of a cell that is written again in each row that it spans

_ESCAPED_DECIMAL = re.compile(r"\n(\d+)\\\.(?=\d)")  # `4.5 stars` could not be taken for a list
_BLANK_LINE = re.compile(r"<br>(?:\s*<br>)+")
_BLANK_LINES = re.compile(r"\n{3,}")
_REOPENED = re.compile(r"</strong><strong>|</em><em>")
_STARTS_A_TAG = re.compile(r"<(?=[a-zA-Z/!?])")


def to_markdown(html: str) -> str:
    """The HTML must be our own, in which `<br>` is always a tag and always spelled so."""
    document = turbohtml.parse(_BLANK_LINE.sub("<p></p>", _REOPENED.sub("", html)), positions=False)
    for table in document.select("table") if "<table>" in html else ():
        _make_plain(table)
    markdown = document.to_markdown(_STYLE)
    return markdown if "<pre>" in html or "\\." not in markdown else _ESCAPED_DECIMAL.sub(r"\n\1.", f"\n{markdown}")[1:]


def text_of(html: str) -> str:
    """The text of HTML that has a line for each block, with a tab between cells."""
    document = turbohtml.parse(html, positions=False)
    for row in document.select("tr"):
        row.text = "\t".join(cell.text for cell in elements_in(row))
    for raised in document.select("sup"):
        raised.text = f"^{raised.text}"
    return _BLANK_LINES.sub("\n\n", document.text).strip("\n")


def _shifted(element: Element, text: str) -> str:
    """Markdown has no raised or lowered text, and 10² must not read as 102."""
    return f"[^{element.text}]" if element.has_class("note") else f"<{element.tag}>{text}</{element.tag}>"


def _emphasised(element: Element, text: str) -> str:
    """Stars where they read as emphasis, or else the tag. Left to itself, the library gives up on all for one."""
    if not (words := text.strip()) or (isinstance(element.parent, Element) and element.parent.closest(element.tag)):
        return text
    is_joined = (not words[0].isalnum() and _text_in(element.previous_sibling)[-1:].isalnum()) or (
        not words[-1].isalnum() and _text_in(element.next_sibling)[:1].isalnum()
    )
    stars = "**" if element.tag == "strong" else "*"
    opening, closing = (f"<{element.tag}>", f"</{element.tag}>") if is_joined else (stars, stars)
    return text.replace(words, f"{opening}{words}{closing}", 1)


def _text_in(node: Node | None) -> str:
    return "" if node is None else node.text


def _note(element: Element, text: str) -> str:
    number = (element.attr("id") or "").removeprefix("note-")
    return f"[^{number}]: " + re.sub(r"\n(?=.)", "\n    ", text.strip())


def _formula(element: Element, _: str) -> str:
    """TeX is not escaped. It ignores spaces, and one keeps a reader with no maths from seeing a tag or a link."""
    tex = _STARTS_A_TAG.sub("< ", element.text).replace("](", "] (")
    return tex.replace(r"\|", r"\Vert ").replace("|", r"\vert ") if element.closest("table") else tex


_STYLE = turbohtml.Markdown(
    converters={
        "sup": _shifted,
        "sub": _shifted,
        "aside": _note,
        "span": _formula,
        "strong": _emphasised,
        "em": _emphasised,
    },
    tables=turbohtml.Markdown.Tables(cell_blocks="text"),
)


def _make_plain(table: Element) -> None:
    """A pipe table has one row of headers, a cell in each place, and nothing but one line in a cell."""
    for caption in table.select("caption"):
        table.insert_before(Element("p", children=list(caption.extract().children)))
    for listing in table.select("pre"):
        listing.replace_with(Element("code", children=[Text(" ".join(listing.text.split()))]))
    rows = table.select("tr")
    if table.select_one("[colspan], [rowspan]") is None:
        return
    headers = next((at for at, row in enumerate(rows) if row.find("td") is not None), 0)
    grid = list(_grid(rows, headers))
    if headers > 1:
        columns = zip_longest(*grid[:headers], fillvalue="")
        grid[:headers] = [[" ".join(dict.fromkeys(filter(None, column))) for column in columns]]
    width = max(map(len, grid))
    lines = ("".join(f"<td>{cell}</td>" for cell in row + [""] * (width - len(row))) for row in grid)
    table.set_inner_html("".join(f"<tr>{line}</tr>" for line in lines))


def _grid(rows: list[Element], headers: int) -> Iterator[list[str]]:
    """Each row's cells. A cell says its value again in the rows that it spans, so that each row can be read alone."""
    above: dict[int, tuple[str, int]] = {}  # column -> a cell from an earlier row, and the row before which it stops
    for number, row in enumerate(rows):
        cells: list[str] = []
        for cell in (*elements_in(row), None):
            while len(cells) in above and above[len(cells)][1] > number:
                cells.append(above[len(cells)][0])
            if cell is None:
                break
            repeated = cell.inner_html if len(cell.text) <= LONGEST_REPEATED else ""
            wide = min(int(cell.attr("colspan") or 1), max(WIDEST_SPAN - len(cells), 1)) or 1
            beside = [repeated if number < headers and headers > 1 else ""] * (wide - 1)
            stop = number + (int(cell.attr("rowspan") or 1) or len(rows))
            if len(cells) < WIDEST_SPAN:
                above |= {len(cells) + at: (text, stop) for at, text in enumerate([repeated, *beside])}
            cells += [cell.inner_html, *beside]
        yield cells
