from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unstencil.language import type_of
from unstencil.language.dates import read_dates
from unstencil.language.numbers import read_amounts


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "1,204": "integer",
        "3.5": "decimal",
        "41 %": "percent",
        "1.320,00 €": "price",
        "US$12": "price",
        "3 March 2026": "date",
        "2026年3月4日": "date",
        "2026-03-04 09:15": "datetime",
        "3 hours ago": "age",
        "Route 66": "text",
    }.items(),
)
def test_types(text, expected):
    assert type_of(text) == expected


@pytest.mark.parametrize(
    ("texts", "language", "values"),
    [
        (["1.320,00", "12,50"], None, [1320, 12.5]),
        (["1,320", "12"], "en", [1320, 12]),
        (["1,320", "12"], "de", [1.32, 12]),
        (["1,320", "12"], None, None),
        (["$1,320", "-$4"], None, [1320, -4]),
        (["41%", "2.5%"], None, [0.41, 0.025]),
        (["007", "12"], "en", None),
        (["+4930123456", "+4989765432"], "en", None),
        (["12345678901234567890"], "en", None),
        (["1.5", "1,5"], "en", None),
        (["$4", "Free"], "en", None),
    ],
)
def test_a_column_is_numbers_only_in_one_format(texts, language, values):
    amounts = read_amounts(texts, language)
    assert (amounts and [amount.value for amount in amounts]) == values


@pytest.mark.parametrize(
    ("texts", "language", "values"),
    [
        (["03/04/2026"], "en", None),
        (["03/04/2026", "25/04/2026"], "en", [date(2026, 4, 3), date(2026, 4, 25)]),
        (["03/04/2026", "04/25/2026"], "en", [date(2026, 3, 4), date(2026, 4, 25)]),
        (["3. März 2026"], "de", [date(2026, 3, 3)]),
        (["Tue, Mar 3rd, 2026 at 12:05 am"], None, [datetime(2026, 3, 3, 0, 5)]),
        (["3 March"], "en", None),
        (["2026-02-30"], "en", None),
    ],
)
def test_a_column_is_dates_only_in_one_order(texts, language, values):
    assert read_dates(texts, language) == values


@given(st.lists(st.integers(0, 10**9), min_size=1), st.sampled_from([",.", ".,", " ,"]))
def test_written_prices_read_back(cents, marks):
    texts = [f"{each / 100:,.2f} €".translate(str.maketrans(",.", marks)) for each in cents]
    assert [round(amount.value * 100) for amount in read_amounts(texts, None)] == cents


@given(st.lists(st.text("0123456789.,:/-+ $€%٣²Mayp", max_size=14), min_size=1, max_size=3))
def test_any_text_gives_one_value_each_or_none(texts):
    for values in (read_amounts(texts, "en"), read_dates(texts, "xx-broken")):
        assert values is None or len(values) == len(texts)
