import json

import pytest

from unstencil import Table, UnstencilError
from unstencil.columns.corrections import (
    Drop,
    Merge,
    Move,
    RemoveRow,
    Rename,
    Sort,
    Split,
    as_choice,
    correct,
    correction_as_json,
    correction_from_json,
)
from unstencil.language import Type

TYPES = {"title": Type.TEXT, "url": Type.URL, "price": Type.PRICE, "place": Type.TEXT}
ROWS = [
    ("Boot", "https://shop.example/1", "$100.00", "Leeds, West Yorkshire, 12"),
    ("Sock", "https://shop.example/2", "$9.00", "York"),
    ("Boot", "https://shop.example/3", None, None),
]


def table_of(rows=ROWS, types=TYPES):
    return Table.of([dict(zip(types, row, strict=False)) for row in rows], types)


def cells(table, name):
    return [row[name] for row in table.rows]


def test_a_split_gives_two_typed_columns():
    first = correct(table_of(), [Split("place", ",")]).table
    assert (cells(first, "place"), cells(first, "place_2")) == (
        ["Leeds", "York", None],
        ["West Yorkshire, 12", None, None],
    )
    last = correct(table_of(), [Split("place", ",", last=True)]).table
    assert (cells(last, "place_2"), last.columns[-1].type) == (["12", None, None], Type.INTEGER)


def test_a_merge_joins_what_each_row_has():
    table = correct(table_of(), [Merge("title", "price")]).table
    assert (table.names, cells(table, "title")) == (["title", "url", "place"], ["Boot $100.00", "Sock $9.00", "Boot"])


@pytest.mark.parametrize(("descending", "origins"), [(False, [1, 0, 2]), (True, [0, 1, 2])])
def test_prices_sort_as_numbers_with_empty_cells_last(descending, origins):
    assert list(correct(table_of(), [Sort("price", descending)]).origins) == origins


def test_a_removed_row_stays_out_when_its_price_place_and_tracking_change():
    removal = RemoveRow.of(table_of(), 0)
    later = table_of([ROWS[2], ("Boot", "https://shop.example/1?utm_source=week2", "$80.00", "Hull"), ROWS[1]])
    assert list(correct(later, [removal]).origins) == [0, 2]


def test_a_row_with_nothing_of_its_own_is_told_by_all_its_cells():
    table = table_of([("a", "x"), ("a", "y"), ("b", "x")], {"one": Type.TEXT, "two": Type.TEXT})
    assert list(correct(table, [RemoveRow.of(table, 0)]).origins) == [1, 2]


def test_corrections_of_absent_columns_wait():
    assert correct(table_of(), [Rename("sku", "code"), Merge("title", "sku"), Sort("sku")]).table == table_of()


def test_a_later_column_does_not_take_a_chosen_name():
    assert correct(table_of(), [Rename("title", "place")]).table.names == ["place", "url", "price", "place_2"]


def test_renaming_dropping_and_moving_are_a_choice_of_columns():
    corrections = [Rename("price", "cost"), Drop("url"), Move("cost", "title"), Move("title")]
    assert list(as_choice(list(TYPES), corrections).items()) == [
        ("price", "cost"),
        ("place", "place"),
        ("title", "title"),
    ]
    assert as_choice(list(TYPES), [*corrections, Sort("cost")]) is None


@pytest.mark.parametrize("mistake", [Rename("title", "price"), Rename("title", " "), Split("title", "|"), Drop("sku")])
def test_a_mistake_is_refused_when_it_is_made(mistake):
    with pytest.raises(UnstencilError):
        mistake.check(table_of())


def test_corrections_survive_json():
    all_kinds = [Rename("a", "b"), Drop("a"), Move("a", "b"), Split("a", " ", True), Merge("a", "b"), Sort("a", True)]
    for each in [*all_kinds, RemoveRow("a", "1", (("b", "2"),))]:
        assert correction_from_json(json.loads(json.dumps(correction_as_json(each)))) == each


@pytest.mark.parametrize("written", [[], {"do": "melt"}, {"do": "rename", "column": "a"}, {"do": "drop", "column": 1}])
def test_bad_json_is_named(written):
    with pytest.raises(ValueError, match="correction"):
        correction_from_json(written)
