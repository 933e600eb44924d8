"""The grammars of amounts, dates and places."""

from datetime import UTC, date, datetime

import pytest
from babel import Locale, localedata
from babel.dates import format_date, format_timedelta
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from unstencil.language import find_amounts, find_dates, find_prices, names_a_place, place_kind, type_of, unit_kind
from unstencil.language.lexicon import WIDESPREAD
from unstencil.language.numbers import read_numbers

TYPES = {
    "integer": "1,204|-3|1 326 996|۱۲|(640)|15K",
    "decimal": "3.5|1.320,00|.300",
    "percent": "41 %|% 10|- 10 %|(2.5)%",
    "price": "1.320,00 €|US$12|฿350|250 THB|ILS 40|TRY 99|Rp 15.000|12 RON|€ 565,-|162 万円|$12 to $35|R 1 299|$(0.09)|1.5 Mio. €",
    "quantity": '55 m²|185 003 км|128 ГБ|6.1"|1,200 sq ft|3 Stunden|12 ft',
    "rating": "4,6 / 5|4.5 out of 5 stars|4 Sterne|8/10",
    "date": "3 March 2026|2026年3月4日|10 de marzo de 2016|2 листопада|janvier 2003|mar. 3 mars 2026|3 tháng 3, 2026",
    "datetime": "2026-03-04 09:15|09/04/2019 à 09h38|3:21pm On Mar 09 , 2023|04.01.2020 um 14:51 Uhr|2024-04-17T11:12:22.933Z",
    "time": "19h46|6pm|3:00 p.m.",
    "age": "3 hours ago|vor 3 Tagen|3日前|۱ ساعت پیش|an hour ago|gestern|Posted 30+ days ago|Today, 07:27 AM|2 дні тому|just now",
    "text": "Route 66|TOP 10|PHP 8|AMD 5600|RX9070|3D|5G|12B|1990s|5 in stock|192.168.1.20|2023.1.2|8/14|A good day|May",
}


@pytest.mark.parametrize(("kind", "texts"), TYPES.items())
def test_types(kind, texts):
    assert {text: type_of(text).value for text in texts.split("|")} == dict.fromkeys(texts.split("|"), kind)


@pytest.mark.parametrize(
    ("text", "prices"),
    [
        ("Was $1,299.00, now $999", ["$1,299.00", "$999"]),
        ("2 for $5 or 3 $7", ["$5", "$7"]),
        ("ab 49,90 € inkl. 19% MwSt.", ["49,90 €"]),
        ("PHP 25,000 - PHP 30,000 a month", ["PHP 25,000 - PHP 30,000"]),
        ("Da 20,00 €", ["20,00 €"]),
        ("최대 1,990원 적립", ["1,990원"]),
        ("Top 10 PHP 8 tips", []),
    ],
)
def test_prices_are_found_among_words(text, prices):
    assert [text[price.start : price.end] for price in find_prices(text)] == prices


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("ca. 55 qm Wohnfläche", "area"),
        ("93.500 Km", "length"),
        ("2 кг", "mass"),
        ("3 min read", "duration"),
        ("3 Zimmer", None),
    ],
)
def test_a_quantity_has_a_kind(text, kind):
    assert unit_kind(text) == kind


@pytest.mark.parametrize(
    ("text", "language", "shown", "value"),
    [
        ("Von Ann Reed, 3. März 2026", "de", "3. März 2026", date(2026, 3, 3)),
        ("By Ann | Tue, Mar 3rd, 2026 at 12:05 am", None, "Tue, Mar 3rd, 2026 at 12:05 am", datetime(2026, 3, 3, 0, 5)),
        ("on 2026-03-04T09:15:00Z.", None, "2026-03-04T09:15:00Z", datetime(2026, 3, 4, 9, 15, tzinfo=UTC)),
        ("2. listopada 2025.", "hr", "2. listopada 2025", date(2025, 10, 2)),
        ("2 listopada 2025", "pl", "2 listopada 2025", date(2025, 11, 2)),
        ("2 listopada 2025", None, "2 listopada 2025", None),
        ("due 03/04/2026", None, "03/04/2026", None),
        ("due 04/25/2026", None, "04/25/2026", date(2026, 4, 25)),
        ("2026-02-30", None, "2026-02-30", None),
        ("Aktualizováno před 10 minutami", None, "před 10 minutami", None),
    ],
)
def test_dates_are_found_among_words(text, language, shown, value):
    [found] = find_dates(text, language)
    assert (text[found.start : found.end], found.value()) == (shown, value)


@pytest.mark.slow
@pytest.mark.parametrize("language", sorted(WIDESPREAD & set(localedata.locale_identifiers())))
def test_what_a_widespread_language_writes_reads_back(language):
    locale = Locale(language)
    for day in (date(2026, month, 14) for month in range(1, 13)):
        for form in ("medium", "long", "full"):
            text = format_date(day, form, locale)
            assert [each.value() for each in find_dates(text, language)] == [day], text
    assert type_of(age := format_timedelta(-5 * 86400, add_direction=True, locale=locale)) == "age", age
    assert read_numbers([price := format_currency(12345.5, "EUR", locale=locale)], language) == [12345.5], price


def test_places_are_known_in_any_language():
    assert list(map(place_kind, ["Deutschland", "日本", "Wien", "Western Europe", "Oak table"])) == [
        "country",
        "country",
        "city",
        "region",
        None,
    ]
    assert names_a_place("Leeds, United Kingdom")


@given(st.lists(st.integers(0, 10**9), min_size=1), st.sampled_from([",.", ".,", " ,"]))
def test_written_prices_read_back(cents, marks):
    texts = [f"{each / 100:,.2f} €".translate(str.maketrans(",.", marks)) for each in cents]
    assert [round(value * 100) for value in read_numbers(texts)] == cents


@given(
    st.lists(
        st.sampled_from([*"0129.,:/-+ $€%٣²()İ\ud800", "May", "2026", "kr", " ago", "m", "e", "万"]), max_size=12
    ).map("".join)
)
def test_what_is_found_in_any_text_lies_in_it_and_in_order(text):
    for found in (find_amounts(text, "en"), find_dates(text, "xx-broken")):
        bounds = [0, *(bound for each in found for bound in (each.start, each.end)), len(text)]
        assert bounds == sorted(bounds)
