"""`python -m unstencil.training.cldr` writes the word tables in `language/cldr/` from Babel's copy of CLDR.

Loading every locale takes Babel many seconds, so it is done here, once for each new release of CLDR.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from babel import Locale, localedata
from babel.core import get_global
from babel.numbers import get_currency_precision, get_decimal_symbol, get_territory_currencies

from unstencil.language.lexicon import FOLDER, fold

Entries: TypeAlias = Iterator[tuple[str, str]]  # words and their meanings

# The units that pages commonly show. CLDR's others, such as the pinch and the point, would only mislead.
UNITS = {
    "area": "square-kilometer hectare square-meter square-centimeter square-mile acre square-yard square-foot dunam",
    "length": "kilometer meter centimeter millimeter nanometer mile yard foot inch",
    "mass": "tonne kilogram gram milligram ton pound ounce",
    "volume": "cubic-meter cubic-centimeter cubic-foot liter centiliter milliliter gallon fluid-ounce",
    "duration": "year month week day night hour minute second millisecond",
    "digital": "terabyte gigabyte megabyte kilobyte gigabit megabit",
    "power": "megawatt kilowatt watt horsepower",
    "energy": "kilocalorie kilojoule kilowatt-hour",
    "electric": "volt",
    "frequency": "gigahertz megahertz kilohertz hertz",
    "speed": "kilometer-per-hour meter-per-second mile-per-hour knot",
    "temperature": "celsius fahrenheit",
    "pressure": "hectopascal pound-force-per-square-inch",
}
SPANS_OF_TIME = ("year", "month", "week", "day", "hour", "minute", "second")
PLURALS = ("zero", "one", "two", "few", "many", "other")
WIDTHS = ("", "-short", "-narrow")


def calendar(locale: Locale) -> Entries:
    """A month means its number."""
    prefixes = {"", *re.findall(r" ([^\W\x00-\x7f]+)MMM", locale.date_formats["long"].pattern)}  # Hebrew's `in`
    for context in ("format", "stand-alone"):
        for width in ("wide", "abbreviated"):
            for number, name in locale.months[context][width].items():
                if not name[0].isdigit():  # `3月` is read as a number and its mark
                    yield from ((prefix + name, str(number)) for prefix in prefixes)
            yield from ((name, "weekday") for name in locale.days[context][width].values())
    yield from ((name, "today") for name in _field(locale, "day").get("relative", {}).values())


def ages(locale: Locale) -> Entries:
    """The words after the number mean the words before it: `Tagen` means `vor`."""
    for span in SPANS_OF_TIME:
        for width in WIDTHS:
            for pattern in _field(locale, span + width).get("past", {}).values():
                before, number, after = pattern.partition("{0}")
                if number and not {*"-−"} & {*before}:
                    yield after, fold(before)


def units(locale: Locale) -> Entries:
    for kind, names in UNITS.items():
        for name in names.split():
            for patterns in locale._data["unit_patterns"].get(f"{kind}-{name}", {}).values():
                plurals = (patterns.get(plural, "") for plural in PLURALS)
                yield from ((pattern[3:], kind) for pattern in plurals if re.match(r"\{0\}[^#]", pattern))


def multipliers(locale: Locale) -> Entries:
    """A word such as `Mio.` means its power of ten."""
    for by_plural in locale.compact_decimal_formats.values():
        for patterns in by_plural.values():
            for magnitude, pattern in patterns.items():
                match = re.fullmatch(r"(0+)([^0;]+)", pattern.pattern.replace("'", ""))
                # English abbreviations would count everywhere, so `words/amounts.py` picks among them.
                if (
                    match
                    and (locale.language != "en" or match[2][0].isspace())
                    and not re.fullmatch("[KMGT]", match[2])
                ):
                    yield match[2], str(len(magnitude) - len(match[1]))


def currencies(locale: Locale) -> Entries:
    """The symbol and the names of the locale's own currency and the euro, which mean their ISO codes."""
    territory = locale.territory or get_global("likely_subtags").get(locale.language, "US").rpartition("_")[2]
    for code in ("EUR", *get_territory_currencies(territory or "US")):
        names = locale._data["currency_names_plural"].get(code, {}).values()
        for name in (locale.currency_symbols.get(code, code), *names):
            if name != code and not re.fullmatch(r"\w{1,2}\.?|\W+", name):  # `Le` and `Da` are words too
                yield name, code


def places(locale: Locale) -> Entries:
    for code, name in locale.territories.items():
        if code not in {"001", "ZZ", "XA", "XB", "EZ", "UN", "QO"}:
            yield name, "region" if code.isdigit() else "country"
    for zone, names in locale.time_zones.items():
        if "city" in names and not zone.startswith("Etc/"):
            yield names["city"].partition(",")[0], "city"
    if locale.language == "en":  # CLDR leaves out the names that a zone's own identifier gives
        yield from ((zone.rpartition("/")[2].replace("_", " "), "city") for zone in get_global("zone_territories"))


def currency_codes() -> Entries:
    """Each ISO code in use means its number of decimals."""
    for territory in get_global("territory_currencies"):
        yield from ((code, str(get_currency_precision(code))) for code in get_territory_currencies(territory))


def conventions(locale: Locale) -> str:
    """The decimal mark, and which of day, month and year a short date begins with."""
    first = re.findall("[dMy]", locale.date_formats["short"].pattern)[0]
    return f"{get_decimal_symbol(locale)}{first}"


def _field(locale: Locale, name: str) -> Any:
    return locale._data["date_fields"].get(name, {})


def write_tables(folder: Path = FOLDER) -> None:
    locales = [Locale.parse(name) for name in sorted(localedata.locale_identifiers())]
    locales = [each for each in locales if each.script not in {"Dsrt", "Shaw"}]  # no page is in these
    readers: list[Callable[[Locale], Entries]] = [calendar, ages, units, multipliers, currencies, places]
    for read in readers:
        languages: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for locale in locales:
            for word, meaning in read(locale):
                languages[fold(word), meaning].add(locale.language)
        meanings = Counter(word for word, _ in languages)
        for (word, _), each in languages.items():
            if "en" in each and meanings[word] == 1:
                each.intersection_update({"en"})  # what English has counts in every language anyway
        _write(folder, read.__name__, languages)
    _write(folder, "currency_codes", {(fold(code), decimals): {"en"} for code, decimals in currency_codes()})
    tags = {(fold(str(each).replace("_", "-")), conventions(each)): {"en"} for each in locales}
    _write(folder, "conventions", tags)


def _write(folder: Path, name: str, languages: dict[tuple[str, str], set[str]]) -> None:
    lines = (f"{word}\t{meaning}\t{' '.join(sorted(each))}\n" for (word, meaning), each in languages.items() if word)
    (folder / f"{name}.tsv").write_bytes(b"".join(sorted(map(str.encode, lines))))


if __name__ == "__main__":
    write_tables()
