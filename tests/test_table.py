import csv
import json
from datetime import date, datetime

import openpyxl
import pytest
from pyarrow import parquet

from unstencil import Table, UnstencilError
from unstencil.columns.table import Series
from unstencil.language import Type

TABLE = Table(
    (
        Series("title", Type.TEXT, ("=1+1", "Café <b>\x1b[2J")),
        Series("price", Type.PRICE, ("1.320,00 €", "4,50 €")),
        Series("change", Type.INTEGER, ("-3", None)),
        Series("number", Type.INTEGER, ("007", "12")),
        Series("date", Type.DATE, ("3 March 2026", "4 March 2026")),
        Series("tags", Type.TEXT, (["a", "b"], None)),
        Series("offers", Type.RECORDS, ([{"seller": "x"}], None)),
    )
)


@pytest.mark.parametrize(("suffix", "dialect"), [("csv", "excel"), ("tsv", "excel-tab")])
def test_csv_opens_right_in_excel_and_runs_nothing(tmp_path, suffix, dialect):
    TABLE.write(path := tmp_path / f"out.{suffix}")
    assert path.read_bytes().startswith(b"\xef\xbb\xbftitle")
    first = list(csv.reader(path.read_text(encoding="utf-8-sig").split("\n"), dialect))[1]
    assert first == ["'=1+1", "1.320,00 €", "-3", "007", "3 March 2026", "a; b", '[{"seller": "x"}]']


def test_raw_csv_has_no_guard(tmp_path):
    TABLE.write(tmp_path / "out.csv", raw=True)
    assert "\n=1+1," in (tmp_path / "out.csv").read_text(encoding="utf-8")


def test_json_holds_the_rows_as_they_are(tmp_path):
    TABLE.write(tmp_path / "out.json")
    TABLE.write(tmp_path / "out.jsonl")
    assert json.loads((tmp_path / "out.json").read_bytes()) == TABLE.rows
    assert list(map(json.loads, (tmp_path / "out.jsonl").read_bytes().splitlines())) == TABLE.rows


def test_xlsx_has_typed_cells_and_no_formula(tmp_path):
    TABLE.write(tmp_path / "out.xlsx")
    row = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert [cell.value for cell in row[:6]] == ["=1+1", 1320, -3, "007", datetime(2026, 3, 3), "a; b"]
    assert row[0].data_type == "s"
    assert "€" in row[1].number_format


def test_a_text_too_long_for_an_excel_cell_runs_on(tmp_path):
    Table((Series("text", Type.TEXT, ("x" * 40_000,)),)).write(tmp_path / "out.xlsx")
    assert "".join(cell.value for cell in openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]) == "x" * 40_000


def test_parquet_and_pandas_are_typed(tmp_path):
    TABLE.write(tmp_path / "out.parquet")
    assert parquet.read_table(tmp_path / "out.parquet").to_pylist()[0] == TABLE.rows[0] | {
        "price": 1320,
        "price_currency": "€",
        "change": -3,
        "date": date(2026, 3, 3),
    }
    assert TABLE.to_pandas()["price"].sum() == 1324.5


def test_no_markup_reaches_a_notebook_and_no_escape_a_terminal(tmp_path):
    assert "Café &lt;b&gt;" in TABLE._repr_html_()
    TABLE.write(tmp_path / "out.txt")
    assert "Café <b>\ufffd[2J" in (tmp_path / "out.txt").read_text(encoding="utf-8")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "out.xlsx").write_text("old")
    with pytest.raises(UnstencilError, match="columns"):
        Table((Series("a", Type.TEXT, ("x",)),) * 20_000).write(path)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out.xlsx", "old")]


def test_a_table_gives_columns_rows_and_parts_of_itself():
    assert TABLE["price"] == ["1.320,00 €", "4,50 €"]
    assert TABLE[0] == TABLE[-2] == TABLE.rows[0]
    assert TABLE[1:].rows == TABLE.rows[1:]
    assert TABLE.select(["date", "title"]).names == TABLE[["date", "title"]].names == ["date", "title"]
    assert TABLE.select("title").names == ["title"]
    assert "price" in TABLE
    with pytest.raises(KeyError, match=r"^The table has no column 'cost'\. It has: title, price"):
        TABLE["cost"]
    with pytest.raises(IndexError, match="2 rows"):
        TABLE[2]


def test_nothing_that_a_table_gives_out_can_change_it():
    before = json.dumps(TABLE.rows)
    TABLE.rows[0]["offers"][0].clear()
    TABLE.rows.clear()
    TABLE[0]["tags"].clear()
    TABLE["tags"][0].clear()
    assert json.dumps(list(TABLE)) == before


def test_stacking_matches_columns_by_name():
    stacked = Table.stack([TABLE[:1].select(["change", "number"]), Table(), TABLE[1:].select(["number", "date"])])
    assert stacked.rows == [
        {"change": "-3", "number": "007", "date": None},
        {"change": None, "number": "12", "date": "4 March 2026"},
    ]
