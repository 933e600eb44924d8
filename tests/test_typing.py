"""Typed outputs give numbers and dates to calculate with, and never change a value."""

from datetime import UTC, date, datetime

import openpyxl
import pytest

from unstencil import Store, Table, Wrapper, compare, extract_records
from unstencil.columns.table import Series
from unstencil.language import common_type


def table_of(texts: str, language: str | None = None, name: str = "a", **more) -> Table:
    cells = texts.split("|")
    return Table((Series(name, common_type(cells), cells, **more),), language=language)


def typed(table: Table) -> dict[str, list]:
    return table.to_arrow().to_pydict()


@pytest.mark.parametrize(
    ("texts", "language", "values"),
    [
        ("1.320,00|12,50", None, [1320, 12.5]),
        ("1,320|12", "en", [1320, 12]),
        ("1,325|12", "de", [1.325, 12]),
        ("1,204|987|2,450", "de", [1204, 987, 2450]),
        ("1,204|987", None, [1204, 987]),
        ("400,000|70,000", None, [400000, 70000]),
        ("15.950|14.200|12", "en", [15.95, 14.2, 12]),
        ("0.125|1.375", "de", [0.125, 1.375]),
        ("1,20,000|4,50,000", "en", [120000, 450000]),
        ("$1,320|-$4", None, [1320, -4]),
        ("1.299 €|2.299 €", "en", [1299, 2299]),
        ("€1,299|€12,499", "de", [1299, 12499]),
        ("Rp 15.000|Rp 1.500", "en", [15000, 1500]),
        ("$3.459|$3.599", "en", [3.459, 3.599]),
        ("$299.990|$1.049.990", None, [299990, 1049990]),
        ("99,000 TND|59,500 TND", "fr", [99, 59.5]),
        ("۸,۵۰۰ تومان|۱,۰۰۰ تومان", "fa", [8500, 1000]),
        ("41%|2.5%|−3%", None, [0.41, 0.025, -0.03]),
        ("5,210|(3,875)|—", "en", [5210, -3875, None]),
        ("$0.42|$(0.09)|($1.20)", "en", [0.42, -0.09, -1.2]),
        ("$5,210|1,340|(135)", "en", [5210, 1340, -135]),
        ("50,5 m²|57 m²", "de", [50.5, 57]),
    ],
)
def test_a_column_of_plain_numbers_needs_no_text(texts, language, values):
    columns = typed(table_of(texts, language))
    assert columns["a"] == values
    assert "a_text" not in columns


@pytest.mark.parametrize(
    ("texts", "language", "values"),
    [
        ("$40.95|From $75.95|$12 to $35", "en", [40.95, 75.95, 12]),
        ("200.000 €|Preis auf Anfrage|auf Anfrage", "de", [200000, None, None]),
        ("4,6 / 5|3 / 5", "fr", [4.6, 3]),
        ("(12 avis)|(1 avis)", "fr", [12, 1]),
        ("(12)|(7)", "en", [12, 7]),
        ("1 Zimmer|2,5 Zimmer", "de", [1, 2.5]),
        ("5.6K|15K|812", "en", [5600, 15000, 812]),
        ("1,2 Mio. €|950.000 €", "de", [1200000, 950000]),
        ("168.9 万円|162 万円", "ja", [1689000, 1620000]),
        ("$2-2.5M|$500-2K", "en", [2000000, 500]),
        ("987²|1,204[3]|640*|15", "en", [987, 1204, 640, 15]),
        ("12|10⁻⁴|13", "en", [12, None, 13]),
        ("0.5|<0.01|0.7", "en", [0.5, None, 0.7]),
        ("1.5×10⁻⁴|2.5e3", "en", [0.00015, 2500]),
        ("12|n/a|14", "en", [12, None, 14]),
        ("€12.50|€1.299|€3.20", "en", [12.5, None, 3.2]),
        ("Sent 3 March 2026|soon|Sent 4 March 2026", "en", [date(2026, 3, 3), None, date(2026, 3, 4)]),
    ],
)
def test_the_text_is_kept_where_it_says_more(texts, language, values):
    columns = typed(table_of(texts, language))
    assert (columns["a"], columns["a_text"]) == (values, texts.split("|"))


@pytest.mark.parametrize(
    "texts",
    [
        "007|12",
        "+4930123456|+4989765432",
        "042-427-0072|042-427-0073",
        "555 123 456|555 654 321",
        "12345678901234567890",
        "3.1|3.9|3.10|3.11",
        "10.100.200.100|192.168.100.200",
        "2023.1.2|2023.2.1",
        "1.5|1,5",
        "1.204|987",
        "03/04/2026|05/06/2026",
        "25/04/2026|04/25/2026|03/04/2026|05/04/2026",
        "3 March|4 March",
        "Room 12|Room 14",
        "12 Oak Street|14 Elm Road",
        "12A|12B|14C",
        "3–1|2–2",
        "1 1/2|2 1/4",
        "22h|3d",
        "0-2 years|1-3 years",
        "Add SKU:8952 to list|Add SKU:9768 to list",
        "2015 Asian Cup|2019 Asian Cup",
        "Women's −57 kg|Women's −63 kg",
        "Sold 11 June 1930|Sunk 6 March 1943",
        "3–4 November 2012|5–6 November 2012",
        "17,189|11,57|12,304|15,221|16,118|14,097|13,555",
        "80 ,99 TL|2.619 ,54 TL",
        "2024.05.|2024.06.",
        "3 days ago|5 days ago",
        "▼ 1,200|▼ 900",
        "($4.50)|($3.20)",
    ],
)
def test_what_only_looks_like_a_number_stays_text(texts):
    assert typed(table_of(texts, "en")) == {"a": texts.split("|")}


def test_a_columns_name_says_what_its_digits_are():
    assert typed(table_of("10115|80331", "de", "plz"))["plz"] == ["10115", "80331"]
    assert typed(table_of("14.653|2", "en", "author_posts"))["author_posts"] == [14653, 2]
    assert typed(table_of("(12)|0", "en", "reviews"))["reviews"] == [12, 0]
    assert typed(table_of("2-2.5 Lacs PA|10-18 Lacs PA", "en", "salary"))["salary"] == [200000, 1000000]


def test_a_column_all_in_brackets_is_negative_in_accounts():
    table = Table(table_of("5,210|(135)", name="net").series + table_of("(640)|(12)").series, language="en")
    assert typed(table)["a"] == [-640, -12]


@pytest.mark.parametrize(
    ("texts", "language", "values"),
    [
        ("03/04/2026|25/04/2026", "en", [date(2026, 4, 3), date(2026, 4, 25)]),
        ("03/04/2026|04/25/2026", "fr", [date(2026, 3, 4), date(2026, 4, 25)]),
        ("03/04/2026", "en-GB", [date(2026, 4, 3)]),
        ("03.04.2026", None, [date(2026, 4, 3)]),
        ("3 March 2026|4 March 2026 17:05", None, [datetime(2026, 3, 3), datetime(2026, 3, 4, 17, 5)]),
        ("2026-03-04T09:15:00+01:00", None, [datetime(2026, 3, 4, 8, 15, tzinfo=UTC)]),
    ],
)
def test_dates_are_read_in_the_order_that_the_column_or_its_language_settles(texts, language, values):
    assert typed(table_of(texts, language)) == {"a": values}


def test_the_true_date_behind_an_age_goes_with_its_row():
    ages = table_of("3 days ago|yesterday", values=("2026-03-17", "2026-03-19"))
    table = Table.stack([table_of("1 March 2026"), ages]).take([2, None, 0, 1]).select({"a": "date"})
    assert typed(table) == {
        "date": [date(2026, 3, 19), None, date(2026, 3, 1), date(2026, 3, 17)],
        "date_text": ["yesterday", None, "1 March 2026", "3 days ago"],
    }


def test_each_page_of_a_table_keeps_its_own_formats():
    pages = [table_of("1.299|2.5", "en"), table_of("1.299|12", "de"), table_of("1.299|3,5", "en")]
    table = Table.stack([Table.stack(pages[:2]), pages[2]])
    assert typed(table.take([4, 2, 0, 1, 5]))["a"] == [1299, 1299, 1.299, 2.5, 3.5]
    dates = Table.stack([table_of("03/04/2026|04/25/2026", "en"), table_of("03/04/2026|25/04/2026", "en")])
    assert typed(dates)["a"][::2] == [date(2026, 3, 4), date(2026, 4, 3)]


def test_a_workbook_has_a_column_of_units_only_where_they_differ(tmp_path):
    Table(table_of("55 m²|60 m²", name="area").series + table_of("500 g|1 kg").series).write(tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert list(sheet.values) == [("area", "a", "a_unit"), (55, 500, "g"), (60, 1, "kg")]
    assert "m²" in sheet["A2"].number_format


def test_a_stored_run_and_its_changes_are_typed_as_the_table_was(tmp_path):
    ages = table_of("3 days ago|yesterday", name="seen", values=("2026-03-17", "2026-03-19")).series
    english, german = (
        Table(table_of(*each).series + ages, language=each[1]) for each in [("1.299|2", "en"), ("1.399|3", "de")]
    )
    table, store = Table.stack([english, german]), Store(tmp_path / "store.db")
    store.jobs.keep("job", table)
    assert typed(store.jobs.table(store.jobs.runs("job")[0])) == typed(table)
    new = typed(compare(english, table))
    assert (new["a"], new["seen"]) == ([1399, 3], [date(2026, 3, 17), date(2026, 3, 19)])


def test_a_unit_keeps_its_exponent_in_every_card():
    cards = (
        f"<div class=card><h2><a href=/{n}>Flat on floor {n}</a></h2><p>5{n} m<sup>2</sup></p></div>" for n in range(5)
    )
    assert ["m²"] * 5 in typed(extract_records("".join(cards))).values()


@pytest.mark.parametrize("sign", ["-{}", "({})", "&lt;{}"])
def test_a_sign_outside_its_number_changes_no_other_column(sign):
    values = [(sign if n % 2 else "{}").format(f"<span>{n}.5</span>") for n in range(6)]
    html = "".join(
        f"<div class=card><h2><a href=/{n}>Lamp {n}</a></h2><p>{each}</p></div>" for n, each in enumerate(values)
    )
    table = extract_records(html)
    assert table == extract_records(html.replace("<span>", "").replace("</span>", ""))
    assert Wrapper.learn(html).apply(html).table == table
