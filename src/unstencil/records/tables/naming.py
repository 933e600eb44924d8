"""Choose and name the columns of a table's rows: each cell under its header, with its link and picture beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from unstencil.columns.choice import Choice
from unstencil.columns.examples import as_pattern
from unstencil.columns.names import LONGEST_NAME, Basis, as_name, numbered
from unstencil.columns.rules.rule import Rule
from unstencil.columns.table import Series, Table
from unstencil.columns.table.left_out import gathered
from unstencil.columns.tabulating import PUT_BACK, Stray
from unstencil.columns.values import sample_of
from unstencil.language import Type, common_type
from unstencil.language.phrases import captions
from unstencil.records.tables.reading import Key, Part, Rows

SPARSE = 0.3  # links and pictures in fewer rows than this are decoration
VARIED = 0.5  # the share of a column's values that differ, from which they belong to their rows
FEWEST_REPEATS = 3  # from which a text with no header, in every row, is a button's caption

_ADDRESSES: dict[Part, tuple[Type, str, str]] = {
    "cell link": (Type.URL, "url", " a"),
    "cell image": (Type.IMAGE, "image", " img"),
}


def as_table(rows: Rows, choice: Choice) -> Table:
    named, strays = _Naming(rows), list(rows.strays)
    series = []
    for key, column in named.columns():
        if _is_a_control(key, column) and not choice.all_columns:
            strays += [Stray(row, "button", str(cell)) for row, cell in enumerate(column.cells) if cell]
        else:
            series.append(column)
    strays += [Stray(0, "other", header) for header in rows.selectors if len(header) > LONGEST_NAME and not rows.stated]
    if choice.all_columns and strays:
        series.append(_put_back(strays, len(rows)))
    for name, example in choice.examples:
        series = _renamed(series, name, example)
    names = _distinct(series)
    return Table(
        tuple(replace(each, name=name) for each, name in zip(series, names, strict=True)),
        language=rows.sources[0].language,
        sources=tuple(rows.sources),
        find_left_out=partial(gathered, [] if choice.all_columns else [stray[1:] for stray in strays]),
    )


def is_a_cell(example: str, cells: Sequence[object]) -> bool:
    pattern = as_pattern(example)
    return any(isinstance(cell, str) and (cell == example or pattern.fullmatch(cell)) for cell in cells)


class _Naming:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._taken: set[str] = set()  # the meanings that a column has
        keys = [key for key in rows.columns if key.part == "cell"]
        self._cells = {key: self._cell_column(key, place) for place, key in enumerate(keys, 1)}
        self._title = next((key for key, each in self._cells.items() if each.meaning == "title"), None)
        if self._title is None:
            self._title = next((key for key, each in self._cells.items() if _may_be_a_title(each)), None)
            if self._title:
                self._cells[self._title] = replace(self._cells[self._title], meaning="title")

    def columns(self) -> Iterator[tuple[Key, Series]]:
        own = {part: self._own(part) for part in _ADDRESSES}
        for key, column in self._cells.items():
            beside = [each for part in _ADDRESSES if (each := key._replace(part=part)) in self._rows.columns]
            if beside and not any(column.cells):
                address = beside.pop()  # a column of pictures, or of links with no text
                name = column.name if key.is_headed else _ADDRESSES[address.part][1]
                yield address, self._address_column(address, name, is_own=address == own[address.part])
            else:
                yield key, column
            for each in filter(self._is_worth_a_column, beside):
                suffix, is_own = _ADDRESSES[each.part][1], each == own[each.part]
                yield each, self._address_column(each, suffix if is_own else f"{column.name}_{suffix}", is_own=is_own)
        for key in (Key("table title"), Key("section row")):
            if key in self._rows.columns:
                yield key, self._series(key, "section", Type.TEXT, "section", Basis.MODEL)

    def _cell_column(self, key: Key, place: int) -> Series:
        kind = common_type(sample_of(list(filter(None, self._rows.columns[key]))))
        if key.header in self._rows.stated:
            name, address = self._rows.stated[key.header]
            return self._series(key, name, address or kind, name, Basis.EMBEDDED)
        name = as_name(key.header) if key.is_headed else ""
        meanings = captions().of_phrase(key.header) - self._taken if name else frozenset()
        meaning = name if name in meanings else min(meanings) if len(meanings) == 1 else ""
        self._taken.add(meaning)
        column = self._series(key, name or f"column_{place}", kind, meaning, Basis.HEADER if name else Basis.NONE)
        return replace(column, values=tuple(self._rows.columns.get(key._replace(part="cell date"), ())))

    def _address_column(self, key: Key, name: str, *, is_own: bool) -> Series:
        kind, meaning, _ = _ADDRESSES[key.part]
        return self._series(key, name, kind, meaning if is_own else name, Basis.MODEL)

    def _series(self, key: Key, name: str, kind: Type, meaning: str, basis: Basis) -> Series:
        inner = _ADDRESSES[key.part][2] if key.part in _ADDRESSES else ""
        selector = self._rows.selectors.get(key.header, "") + inner
        rule = partial(Rule, name, selector, kind, take=key.part, header=key.header or None, meaning=meaning)
        return Series(name, kind, tuple(self._rows.columns[key]), rule, meaning, basis)

    def _own(self, part: str) -> Key | None:
        """The link or picture of the row as a whole: its title's, or else the first that differs from row to row."""
        keys = [key for key in self._rows.columns if key.part == part and self._is_worth_a_column(key)]
        varied = [key for key in keys if len({*self._rows.columns[key]} - {None}) > VARIED * len(self._rows)]
        of_title = (key for key in varied if self._title and key.header == self._title.header)
        return next(of_title, varied[0] if varied else None)

    def _is_worth_a_column(self, key: Key) -> bool:
        """Not the same link in every row, nor the few icons that a cell's text describes."""
        values = list(filter(None, self._rows.columns[key]))
        fewest = VARIED * len(values) if key.part == "cell image" else min(len(values) - 1, 1)
        return len(values) >= SPARSE * len(self._rows) and len(set(values)) > fewest


def _may_be_a_title(column: Series) -> bool:
    return column.type == Type.TEXT and not column.meaning and len({*column.cells}) > VARIED * len(column.cells)


def _is_a_control(key: Key, column: Series) -> bool:
    """`Edit` or a check box under no header."""
    is_unheaded_text = key.part == "cell" and not key.is_headed and column.type == Type.TEXT
    return is_unheaded_text and len(column.cells) >= FEWEST_REPEATS and len({*column.cells}) == 1


def _put_back(strays: Sequence[Stray], rows: int) -> Series:
    cells: list[list[str]] = [[] for _ in range(rows)]
    for row, _, text in strays:
        cells[row].append(text)
    return Series(PUT_BACK, Type.TEXT, tuple(cell or None for cell in cells))


def _renamed(series: list[Series], name: str, example: str) -> list[Series]:
    """The column that has the example takes its name."""
    holders = [each for each in series if each.basis != Basis.USER and is_a_cell(example, each.cells)]
    chosen = max(holders, key=lambda each: name in {each.name, each.meaning}, default=None)
    return [replace(each, name=name, meaning=name, basis=Basis.USER) if each is chosen else each for each in series]


def _distinct(series: Sequence[Series]) -> list[str]:
    """The user's name comes before a header's, and that before one of ours."""
    claims = sorted(
        range(len(series)), key=lambda at: (series[at].basis != Basis.USER, series[at].basis != Basis.HEADER)
    )
    names = dict(zip(claims, numbered(series[at].name for at in claims), strict=True))
    return [names[at] for at in range(len(series))]
