"""Read a whole column as dates, in the one order of day and month that fits every value, or not at all."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time
from functools import cache

_CLOCK = re.compile(r"(?:T|[ ,|@·-]+(?:[^\W\d]{1,3} )?)(\d\d?):(\d\d)(?::(\d\d))?(?: ?([ap])\.?m\.?)?$", re.IGNORECASE)
_NUMERIC = re.compile(r"(\d{1,4})(?:[-/.]|[年년]) ?(\d\d?)(?:[-/.]|[月월]) ?(\d{1,4})[日일]?")
_PARTS = re.compile(r"(\d+)(?:st|nd|rd|th|er)?|([^\W\d]+)")
_FILLERS = {"de", "del", "of", "г"}
_YEARS = range(1600, 2200)  # the year 1401 is likely from another calendar


def read_dates(texts: Sequence[str], language: str | None) -> list[date] | None:
    """None unless every text gives day, month and a full year. If any has a time, all become datetimes."""
    clocks = [_CLOCK.search(text) for text in texts]
    days = [text[: clock.start()] if clock else text for text, clock in zip(texts, clocks, strict=True)]
    readings = set()
    for day_first in (True, False):
        with suppress(ValueError):
            readings.add(tuple(_read_day(day, day_first, language) for day in days))
    if len(readings) != 1:
        return None
    dates = readings.pop()
    if not any(clocks):
        return list(dates)
    try:
        return [datetime.combine(day, _read_clock(clock)) for day, clock in zip(dates, clocks, strict=True)]
    except ValueError:
        return None


def _read_day(text: str, day_first: bool, language: str | None) -> date:
    if match := _NUMERIC.fullmatch(text):
        first, second, third = map(int, match.groups())
        if len(match[1]) == 4:
            year, month, day = first, second, third
        else:
            year, month, day = (third, second, first) if day_first else (third, first, second)
    else:
        months, weekdays = _names(language)
        parts = _PARTS.findall(text.lower())
        words = [word for _, word in parts if word and word not in _FILLERS]
        # Unpacking raises ValueError unless there is one month, one day and one year.
        [month] = [months.get(word, 0) for word in (words[1:] if len(words) > 1 and words[0] in weekdays else words)]
        day, year = sorted(int(digits) for digits, _ in parts if digits)
    if year not in _YEARS:
        raise ValueError(text)
    return date(year, month, day)


def _read_clock(clock: re.Match[str] | None) -> time:
    if clock is None:
        return time()
    hour = int(clock[1]) % 12 + 12 * (clock[4].lower() == "p") if clock[4] else int(clock[1])
    return time(hour, int(clock[2]), int(clock[3] or 0))


@cache
def _names(language: str | None) -> tuple[dict[str, int], set[str]]:
    """The names of months and weekdays in English and in the page's language."""
    from unstencil.language.locales import locale_of

    months, weekdays = {"sept": 9}, set()
    for locale in filter(None, (locale_of("en"), locale_of(language))):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                months |= {name.lower().rstrip("."): month for month, name in locale.months[context][width].items()}
                weekdays |= {name.lower().rstrip(".") for name in locale.days[context][width].values()}
    return months, weekdays
