"""Read a column as dates, in the one order of day and month that fits each site."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from functools import cache

from unstencil.columns.table.cells import Series, Source
from unstencil.language import FoundDate, Type, find_dates
from unstencil.language.dates import read_iso
from unstencil.language.locales import conventions_of
from unstencil.language.types import DATES

SAMPLE = 20
LONGEST_CELL = 80
LONGEST_CAPTION = 24  # the characters beside a date, as in `Last updated on`
LEAST_READ = 0.5  # the share of the cells that must be dates
MONTHS = 12


def read_dates(
    series: Series, texts: Mapping[int, str], sources: Sequence[Source]
) -> tuple[dict[int, date], bool] | None:
    """The date of each row that has one, and whether some text says more. None for a column of something else."""
    find = cache(_only_date)
    stated = {row: day for row, value in enumerate(series.values) if value and (day := read_iso(value))}
    if series.type not in DATES and not stated:
        sample = list(texts)[:: len(texts) // SAMPLE + 1]
        if series.type != Type.TEXT or sum(bool(find(texts[row], sources[row].language)) for row in sample) <= (
            LEAST_READ * len(sample)
        ):
            return None
    found = {row: each for row, text in texts.items() if (each := find(text, sources[row].language))}
    if series.type not in DATES:  # `Sold 11 June 1930` and `Sunk 6 March 1943` tell more than a date
        captions = Counter(texts[row][: each.start] for row, each in found.items())
        found = found if max(captions.values(), default=0) > LEAST_READ * len(texts) else {}
    orders = _orders(found, sources)
    shown = {row: day for row, each in found.items() if (day := each.value(day_first=orders[sources[row]]))}
    values = shown | stated
    if len(values) <= LEAST_READ * len(texts):
        return None
    zones = {isinstance(day, datetime) and day.tzinfo is not None for day in values.values()}
    are_whole = (
        row in shown and found[row].is_all_of(text) and shown[row] == values[row] for row, text in texts.items()
    )
    return values, len(zones) > 1 or not all(are_whole)


def _only_date(text: str, language: str | None) -> FoundDate | None:
    found = find_dates(text.replace("\n", " "), language) if len(text) <= LONGEST_CELL else []
    if len(found) != 1 or len(text) - (found[0].end - found[0].start) > LONGEST_CAPTION:
        return None
    return None if any(map(str.isdecimal, text[: found[0].start])) else found[0]  # `3–4 November 2012`


def _orders(found: Mapping[int, FoundDate], sources: Sequence[Source]) -> dict[Source, bool | None]:
    """Whether the day comes first: by the page's own dates, or else by those in its language, or else by that."""
    of_page: defaultdict[Source, set[bool]] = defaultdict(set)
    of_language: defaultdict[str | None, set[bool]] = defaultdict(set)
    for row, each in found.items():
        if each.is_ambiguous and max(each.day or 0, each.month or 0) > MONTHS:
            of_page[sources[row]].add((each.day or 0) > MONTHS)
            of_language[sources[row].language].add((each.day or 0) > MONTHS)
    orders: dict[Source, bool | None] = {}
    for source in {sources[row] for row in found}:
        # Many a page says `en` or `en-US` wherever it is from, so a language never settles that the month is first.
        by_convention = {True} if conventions_of(source.language).day_first else set()
        evidence = of_page[source] or of_language[source.language] or by_convention
        orders[source] = next(iter(evidence)) if len(evidence) == 1 else None
    return orders
