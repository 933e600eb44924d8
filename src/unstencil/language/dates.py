"""The one grammar of dates, clock times and ages, in every language of CLDR.

Month and weekday names are first masked with private characters, so that one pattern serves all languages.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache
from typing import NamedTuple

from unstencil.language.ages import find_ages
from unstencil.language.lexicon import LETTER, UNSPACED, Lexicon, any_of
from unstencil.language.types import Type
from unstencil.language.words import dates as words

YEARS = range(1600, 2200)  # the year 1401 or 2569 is from another calendar
SHORTEST_RARE_NAME = 3

CALENDAR = Lexicon("calendar", words.CALENDAR)

_MONTH, _WEEKDAY, _RARE_MONTH, _TODAY = "\ue000", "\ue001", "\ue002", "\ue003"
_MARKS = frozenset("月日월일")  # also short for Monday and Sunday
_WORD_START = re.compile(rf"(?<!{LETTER}){LETTER}")
_NAMED_ZONE = re.compile(r" (?!GMT)[A-Z]{1,3}T$")
_HOUR = re.compile(r"\d(?:[:h時时시]| ?[aApP])")  # every clock time has this
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")


class FoundDate(NamedTuple):
    """A date in a text. A part that the text does not give is None."""

    start: int
    end: int
    type: Type  # DATE, DATETIME, TIME or AGE
    year: int | None = None  # only one of four digits
    month: int | None = None
    day: int | None = None
    is_ambiguous: bool = False  # in `03/04/2026`, day and month may be the other way round
    clock: time | None = None

    def is_all_of(self, text: str) -> bool:
        """Whether the text says nothing that `value` lacks, such as a caption or the name of a zone."""
        return (self.start, self.end) == (0, len(text)) and not _NAMED_ZONE.search(text)

    def value(self, *, day_first: bool | None = None) -> date | None:
        """None unless it has a day, a month and a year, which exist and are in a known order."""
        if self.year not in YEARS or self.year is None or self.month is None or self.day is None:
            return None
        day, month = self.day, self.month
        if self.is_ambiguous:
            if day_first is None and day != month and max(day, month) <= 12:
                return None
            if not (month <= 12 if day_first is None else day_first):
                day, month = month, day
        with suppress(ValueError):
            whole_day = date(self.year, month, day)
            return whole_day if self.clock is None else datetime.combine(whole_day, self.clock)
        return None


def find_dates(text: str, language: str | None = None) -> list[FoundDate]:
    """Every date, clock time and age of the text, in order."""
    found = list(dates_and_times(text, language))
    ages = [
        FoundDate(start, end, Type.AGE)
        for start, end in find_ages(text, language)
        if not any(each.start < end and start < each.end for each in found)
    ]
    return sorted(found + ages, key=lambda each: each.start) if ages else found


def read_iso(text: str) -> date | None:
    """A machine-readable date, such as the `datetime` of a `<time>`."""
    for kind in (date, datetime):
        with suppress(ValueError):
            # Python would also take `20260304` and `2026-W10`.
            return kind.fromisoformat(text.strip()) if re.match(r"\s*\d{4}-\d\d-\d\d", text) else None
    return None


def dates_and_times(text: str, language: str | None) -> Iterator[FoundDate]:
    """As `find_dates`, without the ages that are counted, such as `3 days ago`."""
    masked, months = _masked(text, language)
    days = [day for match in _day_pattern().finditer(masked) if (day := _day(match, months))]
    for day in days:
        masked = masked[: day.start] + "\0" * (day.end - day.start) + masked[day.end :]
    matches = _clock_pattern().finditer(masked) if _HOUR.search(masked) else ()
    clocks = [clock for match in matches if (clock := _clock(match))]
    parts = sorted(days + clocks, key=lambda each: each.start)
    while parts:
        first = parts.pop(0)
        if parts and (first.type == Type.TIME) != (parts[0].type == Type.TIME):
            day, clock = (parts[0], first) if first.type == Type.TIME else (first, parts[0])
            if _joint().fullmatch(text, first.end, parts[0].start):
                kind = Type.AGE if day.type == Type.AGE else Type.DATETIME
                first = day._replace(start=first.start, end=parts.pop(0).end, type=kind, clock=clock.clock)
        yield first


def _masked(text: str, language: str | None) -> tuple[str, dict[int, int | None]]:
    """The text with a mask over each name, and the month that begins at each position."""
    months: dict[int, int | None] = {}
    pieces, done, has_a_year = [], 0, bool(_YEAR.search(text))
    for word in _WORD_START.finditer(text):
        if (start := word.start()) < done:
            continue
        trusted = CALENDAR.phrase_at(text, start, language)
        if not (found := trusted or (has_a_year and CALENDAR.phrase_at(text, start, language, rare=True))):
            continue
        if (found.length < SHORTEST_RARE_NAME and not trusted) or text[start : start + found.length] in _MARKS:
            continue
        if numbers := [int(meaning) for meaning in found.meanings if meaning.isdecimal()]:
            months[start] = numbers[0] if len(numbers) == 1 else None
            mask = _MONTH if trusted else _RARE_MONTH
        elif trusted:
            mask = _WEEKDAY if "weekday" in found.meanings else _TODAY
        else:
            continue
        pieces += [text[done:start], mask * found.length]
        done = start + found.length
    return "".join(pieces) + text[done:], months


@cache
def _day_pattern() -> re.Pattern[str]:
    """Group names end in the number of their form."""
    month, any_month = f"{_MONTH}+", f"[{_MONTH}{_RARE_MONTH}]+"
    day, year = r"\d\d?", r"[12١٢۱۲]\d{3}"
    ordinal = r"(?:st|nd|rd|th|er|ᵉʳ|[.º°]|-?го)?"
    weekday = rf"(?:{_WEEKDAY}+|{month}(?=\.?,? {day} (?:de )?{month}))"  # `mar` is Tuesday too
    link = r"(?:(?:de|del|of|di|d’|de l’) ?)?"
    forms = [
        rf"(?P<year>{year})(?:(?P<mark>[-/])(?P<month>{day})(?P=mark)(?P<day>{day}))",
        rf"(?P<year>{year})\.(?P<month>\d\d| {day})\. ?(?P<day>\d\d|(?<= )\d)\.?",  # `2023.1.2` is a version
        rf"(?:(?P<year>{year}) ?[年년] ?)?(?P<month>{day}) ?[月월] ?(?P<day>{day}) ?[日일号]",
        rf"(?P<year>{year}) ?[年년] ?(?P<month>{day}) ?[月월]",
        rf"(?P<day>{day})\. ?(?P<month>{day})\. ?(?P<year>{year})",
        r"(?P<day>\d\d)\.(?P<month>\d\d)\.\d\d",
        rf"(?P<either>{day})(?P<mark>\u200f?[-/])(?P<month>{day})(?P=mark)(?:(?P<year>{year})|\d\d)",
        rf"(?P<day>{day}){ordinal},?[ /-]?{link}(?P<name>{any_month})\.? ?[,،]?[ /-]?(?:\S{{1,4}} )??(?P<year>{year})",
        rf"(?P<name>{any_month})\.?[ -](?P<day>{day}){ordinal}(?: ?[,،] ?|[ -])(?P<year>{year})",
        rf"(?P<year>{year})[.,]?[ -](?:\S{{1,4}} )??(?P<name>{any_month})\.?[ -](?P<day>{day})(?: d)?\.?(?!:)",
        rf"(?P<year>{year})\.? \S{{1,4}} (?P<day>{day})\.? (?P<name>{any_month})\.?",
        rf"(?P<name>{month})\.?,? {link}(?P<year>{year})",
        rf"(?P<name>{month})\.? (?P<day>{day}){ordinal}(?:,? '?\d\d(?!:))?(?!:)",
        rf"(?P<day>{day}){ordinal}[ -]{link}(?P<name>{month})\.?(?:[ -]'?\d\d(?!:))?",
        rf"(?P<today>{_TODAY}+)",
    ]
    numbered = (re.sub(r"(\(\?P[<=]\w+)", rf"\1_{number}", form) for number, form in enumerate(forms))
    return re.compile(
        rf"(?=[\d{_MONTH}-{_TODAY}])"  # rules out most places at once
        rf"(?<![\d{_MONTH}-{_TODAY}])(?<!\d[.,:/])(?:{weekday}\.?[,،]? (?:den |d\. |le |ngày )?)?"
        rf"(?:{'|'.join(numbered)})(?![\d{_MONTH}-{_TODAY}]|[./]\d)(?: ?(?:{any_of(words.YEAR)})(?!\w)\.?)?"
        rf"(?: ?[(（][{_WEEKDAY}]+[)）])?"
    )


@cache
def _clock_pattern() -> re.Pattern[str]:
    return re.compile(
        rf"(?:(?:(?P<morning>{any_of(words.MORNING)})|(?P<afternoon>{any_of(words.AFTERNOON)})) ?)?"
        r"(?<![\d:])(?<!\d[.,])(?P<hour>\d\d?)(?:(?::|h(?=\d\d))(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?"
        r"|[時时시] ?(?P<minutes>\d\d?)[分분]|(?= ?[aApP]\.?[mM]\b))(?![\d:])"
        rf"(?:\s?(?:(?P<half>[aApP])\.? ?[mM]\b\.?|(?P<am>{any_of(words.MORNING)})\b"
        rf"|(?P<pm>{any_of(words.AFTERNOON)})\b"
        rf"|(?:{any_of(words.OCLOCK)})\b))?"
        r"(?:(?P<offset>Z\b| ?(?:UTC|GMT)(?: ?[-+]\d\d?(?::?\d\d)?)?\b|(?<=:\d\d:\d\d) ?[-+]\d\d:?\d\d| ?\+\d\d:?\d\d)"
        r"| (?:[A-Z]{1,3}T|MES?Z)\b)?"
    )


@cache
def _joint() -> re.Pattern[str]:
    """What may stand between a day and its clock time."""
    return re.compile(rf"T|[\s,،|@·•–—/-]*(?:(?:{LETTER}{{1,4}}\.?|[{UNSPACED}]+)[\s,]+){{0,2}}")


def _day(match: re.Match[str], months: dict[int, int | None]) -> FoundDate | None:
    groups = {name.rpartition("_")[0]: name for name, text in match.groupdict().items() if text}
    if "today" in groups:
        return FoundDate(*match.span(), Type.AGE)
    year, month, day, either = (int(match[groups[part]]) if part in groups else None for part in _PARTS)
    if "name" in groups:
        month = months.get(match.start(groups["name"]))
    elif min(month or 0, either or 99) > 12 or (month or 0) > 31:
        return None
    day = day if either is None else either
    if day is not None and not 1 <= day <= 31:
        return None
    return FoundDate(*match.span(), Type.DATE, year, month, day, is_ambiguous=either is not None)


_PARTS = ("year", "month", "day", "either")


def _clock(match: re.Match[str]) -> FoundDate | None:
    hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
    half = (match["half"] or "").lower()
    if half == "p" or match["afternoon"] or match["pm"]:
        hour = hour % 12 + 12
    elif half or match["morning"] or match["am"]:
        hour %= 12
    try:
        clock = time(hour, minute or int(match["minutes"] or 0), second, tzinfo=_zone(match["offset"]))
    except ValueError:
        return None
    return FoundDate(*match.span(), Type.TIME, clock=clock)


def _zone(written: str | None) -> timezone | None:
    if not written or not (offset := re.search(r"([-+])(\d\d?):?(\d\d)?$", written)):
        return UTC if written else None
    return timezone(timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)) * (-1 if offset[1] == "-" else 1))
