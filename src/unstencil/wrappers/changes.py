"""What is new, gone or changed between two tables of the same list."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from unstencil.columns.table import Cell, Series, Table
from unstencil.columns.table.cells import as_text
from unstencil.errors import UsageError
from unstencil.language import Type, find_dates, find_prices, type_of
from unstencil.language.numbers import read_numbers
from unstencil.language.words.clocks import COUNTDOWN
from unstencil.page.identity import POSITIONS, Target

ID_NAMES = ("id", "sku", "gtin", "isbn", "mpn", "reference")
DISTINCT = 0.8  # the share of rows that a column must tell apart, to be taken for their own link or name
FEWEST_FOR_A_CLOCK = 3  # rows that all show one time
MOST_LEADING = 3  # columns that together tell the rows apart
MOST_ALIKE = 200  # rows with one link that are compared each with each

_ADDRESSES = {Type.URL, Type.IMAGE}
_TIMES = {Type.DATETIME, Type.TIME}

Values = Sequence[Hashable]  # a column's cells, in the form in which they are compared; None where one is empty
Pairs = dict[int, int]  # from a row of the later table to its row in the earlier one


def compare(
    before: Table, after: Table, *, keys: Sequence[str] = (), with_gone: bool = True, is_complete: bool = True
) -> Table:
    """A row for each record that is `new`, `changed` or `gone`, with `NAME_before` beside each field that changed.

    Rows are matched by the columns named in `keys`, or else by their own link or id, or else by their name. Unless
    `after` `is_complete`, nothing is gone, and an empty cell is taken as unknown.
    """
    if missing := [name for name in keys if name not in after.names]:
        raise UsageError(f"There is no column {missing[0]!r} to match rows by. Choose from {', '.join(after.names)}.")
    earlier = {each.name: each for each in before.series}
    shared = [(earlier[each.name], each) for each in after.series if each.name in earlier and each.name != "source"]
    shared = [pair for pair in shared if not any(map(_tells_the_time, pair))]
    values = _comparable(shared)
    known = [name for name in keys if name in values and all(map(any, values[name]))]
    key_values = [values[name] for name in known or _keys(shared, values)] or _leading_columns([*values.values()])
    pairs = _match(values, key_values, _name_column(shared, values))

    changed: dict[str, set[int]] = {}
    for old, new in shared:
        was, now = values[new.name]
        rows = (row for row, match in pairs.items() if was[match] != now[row] and (is_complete or now[row] is not None))
        changed[new.name] = {
            row for row in rows if not _says_the_same(old.cells[pairs[row]], new.cells[row], after.language)
        }
    touched = set[int]().union(*changed.values())
    listed = [row for row in range(len(after)) if row in touched or row not in pairs]
    gone = sorted(set(range(len(before))) - set(pairs.values())) if with_gone and is_complete else []

    columns: list[Series] = []
    for new in after.series or before.series:
        old = earlier.get(new.name, replace(new, cells=[None] * len(before), values=()))
        columns.append(Table.stack([Table((new.take(listed),)), Table((old.take(gone),))]).series[0])
        if differing := changed.get(new.name):
            former = old.take([*(pairs[row] if row in differing else None for row in listed), *[None] * len(gone)])
            columns.append(
                Series(free_name(f"{new.name}_before", after.names), new.type, former.cells, values=former.values)
            )
    kinds = [*("changed" if row in pairs else "new" for row in listed), *["gone"] * len(gone)]
    sources = Table.stack([after.take(listed), before.take(gone)]).sources
    table = Table(tuple(columns), "" if kinds else "nothing has changed", after.language, sources=sources)
    return with_first_column(table, "change", kinds)


def identities(
    table: Table, pages: Sequence[slice], keys: Sequence[str] = ()
) -> tuple[Values, Values, list[tuple[Hashable, ...]]]:
    """Each row's own link, its name and all its cells, as they are compared between the pages of one table."""
    pairs = [(each, each) for each in table.series if each.name != "source" and not _tells_the_time(each)]
    values = {each.name: _on_any_page(each, pages) if each.type in _ADDRESSES else _texts(each) for each, _ in pairs}
    longest = max(pages, key=lambda page: page.stop - page.start)
    sample = {name: (cells[longest], cells[longest]) for name, cells in values.items()}
    links = {each.name for each, _ in pairs if each.type == Type.URL}
    link = next((name for name in (*keys, *_keys(pairs, sample)) if name in links), "")
    unknown = [None] * len(table)
    names = values.get(_name_column(pairs, sample) or "", unknown)
    return values.get(link, unknown), names, list(zip(*values.values(), strict=True))


def with_first_column(table: Table, name: str, cells: Sequence[Cell], type: Type = Type.TEXT) -> Table:
    *others, added = (table := table.with_column(name, cells, type)).series
    return replace(table, series=(added, *others))


def free_name(name: str, taken: Sequence[str]) -> str:
    return next(each for each in (name, *(f"{name}_{n}" for n in range(2, len(taken) + 2))) if each not in taken)


def _tells_the_time(column: Series) -> bool:
    """Ages and countdowns move by themselves, and so does a time of printing that every row has."""
    if column.type in _ADDRESSES:
        return False
    counts = Counter(cell for cell in column.cells if isinstance(cell, str))
    if column.type in _TIMES and len(counts) == 1 and counts.total() == len(column.cells) >= FEWEST_FOR_A_CLOCK:
        return True
    moving = sum(count for text, count in counts.items() if type_of(text) == Type.AGE or COUNTDOWN.fullmatch(text))
    return column.type == Type.AGE or 2 * moving > counts.total()


def _says_the_same(old: Cell, new: Cell, language: str | None) -> bool:
    """Whether two texts differ only in an age within them, or in how a price is written."""
    if not (isinstance(old, str) and isinstance(new, str)):
        return False
    dates = [find_dates(text, language) for text in (old, new)]
    if len(dates[0]) == len(dates[1]):
        # Sites show an age while it is small, and a date after that.
        for was, now in reversed(list(zip(*dates, strict=True))):
            if Type.AGE in {was.type, now.type}:
                old, new = old[: was.start] + old[was.end :], new[: now.start] + new[now.end :]
    return _without_notation(old, language) == _without_notation(new, language)


def _without_notation(text: str, language: str | None) -> Hashable:
    if len(prices := find_prices(text, language)) == 1:
        [price] = prices
        if (number := read_numbers([text[price.start : price.end]], language)[0]) is not None and not price.is_range:
            return number, price.unit, tuple(f"{text[: price.start]} {text[price.end :]}".split())
    return tuple(text.split())


def _comparable(shared: Sequence[tuple[Series, Series]]) -> dict[str, tuple[Values, Values]]:
    texts = {new.name: (_texts(old), _texts(new)) for old, new in shared if new.type not in _ADDRESSES}
    name = _name_column(shared, texts)
    namesakes = _unique_pairs(*texts[name]) if name else {}
    return texts | {new.name: _targets(old, new, namesakes) for old, new in shared if new.type in _ADDRESSES}


def _texts(column: Series) -> Values:
    return ["".join(as_text(cell).split()) or None for cell in column.cells]


def _targets(old: Series, new: Series, namesakes: Pairs) -> tuple[Values, Values]:
    """Links without the parameters that differ between rows of the same name, and that no row needs to stand apart."""
    sides = [[tuple(map(Target.of, _as_list(cell))) for cell in column.cells] for column in (old, new)]
    differing = Counter(
        name
        for row, match in namesakes.items()
        for was, now in zip(sides[0][match], sides[1][row], strict=False)
        if was.path == now.path
        for name in {name for name, _ in was.parameters ^ now.parameters}
    )

    def without(names: frozenset[str]) -> list[Values]:
        return [[tuple(each.without(names) for each in cell) or None for cell in side] for side in sides]

    def variety(names: frozenset[str]) -> list[int]:
        return [len(set(side)) for side in without(names)]

    dropped, full = frozenset[str](), variety(frozenset())
    for name in sorted(differing, key=lambda name: (-differing[name], name)):
        dropped |= {name} if variety(dropped | {name}) == full else set()
    was_side, now_side = without(dropped)
    return was_side, now_side


def _on_any_page(column: Series, pages: Sequence[slice]) -> Values:
    """Links without the parameters that say where in the list they stood."""
    cells = [tuple(map(Target.of, _as_list(cell))) for cell in column.cells]
    page = cells[max(pages, key=lambda page: page.stop - page.start)]
    counts = Counter(pair for cell in page for each in cell[:1] for pair in each.parameters)
    dropped = frozenset(name for (name, _), count in counts.items() if count == len(page) > 1)
    if len({tuple(each.without(POSITIONS) for each in cell) for cell in page}) == len(set(page)):
        dropped |= POSITIONS
    return [tuple(each.without(dropped) for each in cell) or None for cell in cells]


def _as_list(cell: Cell) -> list[str]:
    return [str(each) for each in cell] if isinstance(cell, list) else [str(cell)] * bool(cell)


def _distinctness(sides: Iterable[Values]) -> float:
    return min((len(set(side) - {None}) / len(side) for side in sides if side), default=0)


def _name_column(shared: Sequence[tuple[Series, Series]], values: dict[str, tuple[Values, Values]]) -> str | None:
    """The first column of text that tells the rows apart."""
    texts = sorted((new.name for _, new in shared if new.type == Type.TEXT), key=lambda name: name != "title")
    return next((name for name in texts if _distinctness(values[name]) >= DISTINCT), None)


def _keys(shared: Sequence[tuple[Series, Series]], values: dict[str, tuple[Values, Values]]) -> list[str]:
    links = sorted((new.name for _, new in shared if new.type == Type.URL), key=lambda name: name != "url")
    links = [name for name in links if _distinctness(values[name]) >= (DISTINCT / 2 if name == "url" else DISTINCT)]
    ids = [name for name in values if name.lower() in ID_NAMES and _distinctness(values[name]) >= DISTINCT]
    return links[:1] + ids or list(filter(None, [_name_column(shared, values)]))


def _leading_columns(columns: Sequence[tuple[Values, Values]]) -> list[tuple[Values, Values]]:
    """A table of figures is led by what they are about: a year, a code, or a day and an hour. They are one key."""
    for count in range(1, min(len(columns), MOST_LEADING + 1)):
        was, now = (list(zip(*(pair[side] for pair in columns[:count]), strict=True)) for side in (0, 1))
        if _distinctness((was, now)) == 1:
            return [(was, now)]
    return []


def _unique_pairs(was: Values, now: Values) -> Pairs:
    counts, place = Counter([*was, *now]), {value: row for row, value in enumerate(was)}
    return {row: place[value] for row, value in enumerate(now) if value and counts[value] == 2 and value in place}


def _match(values: dict[str, tuple[Values, Values]], keys: Sequence[tuple[Values, Values]], name: str | None) -> Pairs:
    """Equal rows first, then by each key in turn, and last by name where the keys cannot tell."""
    old_rows, new_rows = (list(zip(*(pair[side] for pair in values.values()), strict=True)) for side in (0, 1))
    pairs: Pairs = {}

    def groups(was: Values, now: Values) -> Iterable[tuple[deque[int], deque[int]]]:
        found = defaultdict[Hashable, tuple[deque[int], deque[int]]](lambda: (deque(), deque()))
        for side, (column, taken) in enumerate(((was, set(pairs.values())), (now, set(pairs)))):
            for row, value in enumerate(column):
                if value is not None and row not in taken:
                    found[value][side].append(row)
        return found.values()

    def differences(pair: tuple[int, int]) -> int:
        return sum(was != now for was, now in zip(old_rows[pair[1]], new_rows[pair[0]], strict=True))

    for olds, news in groups(old_rows, new_rows):
        pairs.update(zip(news, olds, strict=False))
    for key in keys:
        for olds, news in groups(*key):
            if len(olds) + len(news) > MOST_ALIKE:
                pairs.update(zip(news, olds, strict=False))
                continue
            used = set()
            for new, old in sorted(((new, old) for new in news for old in olds), key=differences):
                if new not in pairs and old not in used:
                    pairs[new] = old
                    used.add(old)
    has_moved = not pairs  # the site has new addresses for everything
    taken = set(pairs.values())
    for new, old in _unique_pairs(*values[name]).items() if name else ():
        is_keyed = any(was[old] and now[new] for was, now in keys)
        if new not in pairs and old not in taken and (has_moved or not is_keyed):
            pairs[new] = old
    return pairs
