"""A real table comes back cell for cell, each under its own header."""

import pickle
from datetime import date
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pages import paragraph

from unstencil import Page, Wrapper, collect_records, extract_records, find_tables

PIERS = ["Alder Quay", "Birch Landing", "Cormorant Pier", "Dunlin Steps"]


def row(*cells: str, tag: str = "td") -> str:
    """A cell that begins with `<t` is written as it is."""
    return "<tr>" + "".join(cell if cell.startswith(("<td", "<th")) else f"<{tag}>{cell}</{tag}>" for cell in cells)


def table(header: str, *rows: str) -> str:
    return f"<table>{row(*header.split('|'), tag='th')}{''.join(rows)}</table>"


def piers(header: str = "Pier|Spring", cells=lambda number: [f"{number}20"]) -> str:
    return table(header, *(row(pier, *cells(number)) for number, pier in enumerate(PIERS, 1)))


def page(body: str) -> Page:
    return Page(f"<html lang=en><body><main><h1>Figures</h1>{body}</main></body></html>", "https://ferry.example/a/")


def columns(body: str) -> dict[str, list]:
    """Also checks that a wrapper gives the same."""
    found = extract_records(html := page(body))
    reading = Wrapper.from_json(Wrapper.learn(html).as_json(), "w.json").apply(html)
    assert (reading.table, reading.changes) == (found, ())
    return {name: found[name] for name in found.names}


WORDS = st.text("abcé語", min_size=1, max_size=6) | st.sampled_from(["-2.5", "(640)", "<0.1", "12", "1,204", "$3", "&"])
MARKUP = st.sampled_from(
    ["{}", "<b>{}</b>", "<i>{}</i>", "<span>{}</span>", "<span class=n>{}</span>", "<a href=/x>{}</a>"]
)


@st.composite
def cell_with_markup(draw) -> tuple[str | None, str]:
    text = " ".join(draw(st.lists(WORDS, max_size=3)))
    cuts = sorted(draw(st.lists(st.integers(0, len(text)), max_size=3)))
    parts = [text[start:stop] for start, stop in zip([0, *cuts], [*cuts, len(text)], strict=True)]
    return text or None, "".join(draw(MARKUP).format(escape(part)) for part in parts if part)


@settings(max_examples=60)
@given(
    st.integers(1, 4).flatmap(
        lambda width: st.lists(st.lists(cell_with_markup(), min_size=width, max_size=width), min_size=2, max_size=6)
    )
)
def test_a_random_table_comes_back_cell_for_cell(rows):
    names = ["key", *"wxyz"[: len(rows[0])]]
    markup = [row(f"row {number}", *(html for _, html in cells)) for number, cells in enumerate(rows)]
    found = extract_records(page(table("|".join(names), *markup)))
    expected = [[f"row {number}", *(text for text, _ in cells)] for number, cells in enumerate(rows)]
    assert [[each[name] for name in names] for each in found] == expected


def test_spans_follow_the_browser():
    body = (
        "<table><thead><tr><th rowspan=2>Bank<th rowspan=2>Pier<th colspan=2>Passengers<tr><th>Spring<th>Autumn"
        f"<tbody>{row('<td rowspan=0>North', 'Alder', '1', '2')}{row('Birch', '<td colspan=2>closed')}"
        f"<tbody>{row('<td rowspan=9>South', 'Cedar', '5', '6')}{row('Dunlin', '7', '8')}"
        f"<tbody>{row('East', 'Elder', '9', '10')}</table>"
    )
    assert columns(body) == {
        "bank": ["North", "North", "South", "South", "East"],
        "pier": ["Alder", "Birch", "Cedar", "Dunlin", "Elder"],
        "passengers_spring": ["1", "closed", "5", "7", "9"],
        "passengers_autumn": ["2", None, "6", "8", "10"],
    }


def test_a_hidden_cell_has_a_column_only_if_a_browser_gives_it_one():
    gone, blank = "<td style='display:none'>9", "<td style='visibility:hidden'>"
    body = table(
        "<th class=sr-only>Pier|Note|Spring",
        *(row(gone, pier, blank, "12") for pier in PIERS),
        "<tr hidden><td>{name}<td><td>",
    )
    assert columns(body) == {"pier": PIERS, "note": [None] * 4, "spring": ["12"] * 4}


def test_rows_that_wait_behind_show_more_are_rows():
    body = table("Pier|Spring", row("Top", "1"), *(row(pier, "2").replace("<tr", "<tr hidden") for pier in PIERS))
    assert columns(body)["pier"] == ["Top", *PIERS]


def test_no_headed_column_vanishes():
    def cells(number):
        return [
            f"<img src=/{number % 2}.png alt={'Yes' if number % 2 else 'No'}>",
            "<button>Book</button>",
            f"<input value={number}>",
            f"<input type=checkbox {'checked' * (number == 1)}>",
            "<select><option>Day<option selected>Night</select>",
            "<i class='fa fa-fw fa-check'></i>",
            f"<img src=/p/{number}.jpg>",
            "",
        ]

    assert extract_records(page(body := piers("Pier|Wifi|Ticket|Seats|Open|Boat|Toilet|Photo|Note", cells)))[0] == {
        "pier": "Alder Quay",
        "wifi": "Yes",
        "ticket": "Book",
        "seats": "1",
        "open": "checked",
        "boat": "Night",
        "toilet": "check",
        "photo": "https://ferry.example/p/1.jpg",
        "note": None,
    }
    assert columns(body)["open"] == ["checked", "unchecked", "unchecked", "unchecked"]


def test_links_have_columns_beside_their_cells():
    rows = (row(f"<a href=p{n}>{pier}</a>", f"<a href=/t/{n}>Town {n}</a>") for n, pier in enumerate(PIERS))
    assert extract_records(page(table("Pier|Town", *rows)))[1] == {
        "pier": "Birch Landing",
        "url": "https://ferry.example/a/p1",
        "town": "Town 1",
        "town_url": "https://ferry.example/t/1",
    }


def test_section_rows_become_a_column_and_a_note_stays_a_row():
    rows = [row(pier, "1", "2") for pier in PIERS]
    north, south, note = row("<th colspan=3>North"), row("<td colspan=3><b>South</b>"), row("<td colspan=3>No boats")
    assert columns(table("Pier|In|Out", north, rows[0], note, rows[1], south, *rows[2:])) == {
        "pier": [PIERS[0], "No boats", *PIERS[1:]],
        "in": ["1", None, "1", "1", "1"],
        "out": ["2", None, "2", "2", "2"],
        "section": ["North"] * 3 + ["South"] * 2,
    }


@pytest.mark.parametrize(
    ("first", "is_header"),
    [
        (("Pier", "Spring", "Autumn"), True),
        (("", "2025", "2026"), True),
        (("<b>Pier</b>", "<b>2025</b>", "<b>2026</b>"), True),
        (("Top Pier", "15", "25"), False),
        (("Top Pier", "n/a", "–"), False),
        (("Top Pier", "Closed", "25"), False),
        (("<b>Top Pier</b>", "<b>15</b>", "<b>25</b>"), False),
    ],
)
def test_a_first_row_of_plain_cells_is_a_header_only_if_it_is_unlike_the_data(first, is_header):
    rows = "".join(row(pier, f"{n}1", f"{n}2") for n, pier in enumerate(PIERS, 1))
    assert len(extract_records(page(f"<table>{row(*first)}{rows}</table>"))) == len(PIERS) + (not is_header)


def test_a_filings_signs_and_brackets_join_their_numbers():
    body = table(
        "|<th>|<th colspan=2>2026|<th>|<th colspan=2>Change",
        row("Fares", "", "$", "5,210", "", "4.5", "%"),
        row("Wages", "", "<td colspan=2>(3,875", ")", "(2.0", ")%"),
        row("Net", "", "$", "(135", ")", "—", ""),
    )
    assert columns(body) == {
        "column_1": ["Fares", "Wages", "Net"],
        "2026": ["$5,210", "(3,875)", "$(135)"],
        "change": ["4.5%", "(2.0)%", "—"],
    }
    assert extract_records(page(body)).to_arrow()["2026"].to_pylist() == [5210, -3875, -135]


def test_a_currency_under_its_own_header_stays_there():
    assert columns(piers("Pier|Currency|Fare", lambda number: ["€", "4"]))["currency"] == ["€"] * 4


def test_what_is_in_no_cell_is_in_left_out():
    rows = [row(f"{pier}<sup><a href=#n>[1]</a></sup>", "12") for pier in PIERS]
    again, total = row("Pier", "Spring", tag="th"), "<tfoot>" + row("Total", "48")
    found = extract_records(html := page(table("Pier|Spring", *rows[:2], again, *rows[2:], total)))
    assert found["pier"] == PIERS
    everything = extract_records(html, all_columns=True)
    assert (everything["left_out"][-1], everything.left_out) == (["Total 48", "[1]"], ())
    assert {each.why: each.example for each in found.left_out} == {
        "echo": "Pier Spring",
        "interface": "[1]",
        "total": "Total 48",
    }


def test_a_time_in_a_cell_gives_its_date():
    found = extract_records(page(piers("Pier|Seen", lambda n: [f"<time datetime=2026-03-0{n}>{n} days ago</time>"])))
    assert found.to_arrow()["seen"][0].as_py() == date(2026, 3, 1)


def test_an_aria_table_is_a_table():
    def line(role, *cells):
        return "<div role=row>" + "".join(f"<span role={role}>{cell}</span>" for cell in cells) + "</div>"

    rows = "".join(line("cell", pier, "" if n == 1 else "-", n) for n, pier in enumerate(PIERS))
    assert columns(f"<div role=grid>{line('columnheader', 'Pier', 'In', 'Out')}<div>{rows}</div></div>") == {
        "pier": PIERS,
        "in": ["-", None, "-", "-"],
        "out": ["0", "1", "2", "3"],
    }


def test_a_table_that_lies_only_in_a_comment_is_read():
    assert columns(f"<div><!-- {piers()} --></div>") == columns(piers())


def test_a_header_in_a_table_of_its_own_heads_the_next():
    rows = "".join(row(pier, f"{n}20") for n, pier in enumerate(PIERS, 1))
    assert columns(f"<div>{table('Pier|Spring')}</div><div><table>{rows}</table></div>") == columns(piers())


def test_every_data_table_is_offered_and_those_with_one_header_also_together():
    small = table("Boat|Seats", row("Tern", "12"))
    prose = "".join(f"<p>{paragraph(number)}</p>" for number in range(9))
    layout = (
        f"<table><tr><td>{prose}<h2>North</h2>{piers()}<h2>South</h2>{piers()}{small}<td>Menu<tr><td>a<td>b</table>"
    )
    offered = [each for each in find_tables(page(layout)) if {"pier", "boat"} & {*each.names}]
    assert sorted(map(len, offered)) == [1, 4, 4, 8]
    assert max(offered, key=len)["section"] == ["North"] * 4 + ["South"] * 4


def test_a_wrapper_keeps_to_the_one_of_two_like_tables_that_it_was_made_for():
    html = page(piers() + "<h2>South</h2>" + piers(cells=lambda number: ["7"]))
    [number] = [number for number, each in enumerate(find_tables(html), 1) if each["spring"] == ["7"] * 4]
    assert Wrapper.learn(html, table=number).apply(html).table["spring"] == ["7"] * 4


def test_a_wrapper_keeps_to_its_table_where_only_a_long_path_tells_it_from_the_next():
    def deep(markup):
        return "<div>" * 20 + markup + "</div>" * 20

    html = page(deep(piers()) + "<h2>South</h2>" + deep(piers(cells=lambda number: ["7"])))
    [number] = [number for number, each in enumerate(find_tables(html), 1) if each["spring"] == ["7"] * 4]
    assert Wrapper.learn(html, table=number).apply(html).table["spring"] == ["7"] * 4


def test_a_row_of_page_numbers_is_no_record():
    pager = row("<td colspan=2>1 <a href=?p=2>2</a> <a href=?p=3>3</a>")
    assert columns(piers().replace("</table>", pager + "</table>")) == columns(piers())


@pytest.mark.parametrize("rank", ["{}.", ""])
def test_a_record_of_two_rows_is_one_row(rank):
    rows = ("<tbody>" + row(rank.format(n), f"<a href=/{n}>Book {n}</a>") + row("", paragraph(n)) for n in range(1, 9))
    assert len(extract_records(page(table("Rank|Title", *rows)))) == 8


def test_an_example_names_its_column_or_is_cut_from_its_cell():
    html = page(piers("Pier|Boat", lambda n: [f"Tern ({n}0 seats)"]))
    assert extract_records(html, examples={"stop": "Birch Landing"}).names == ["stop", "boat"]
    assert extract_records(html, examples={"seats": "20"})["seats"] == ["10", "20", "30", "40"]


def test_cells_that_hold_several_fields_are_cut_up():
    def topic(n):
        return f"<a class=topic href=/t/{n}>{paragraph(n)[:30]}</a><div class=meta><a class=author href=/u/{n}>user{n}</a></div>"

    found = extract_records(page(table("Topic|Replies", *(row(topic(n), str(n)) for n in range(8)))))
    assert [f"user{n}" for n in range(8)] in map(found.__getitem__, found.names)


def test_a_wrapper_reads_by_header_when_columns_come_move_and_go():
    wrapper = Wrapper.learn(page(piers("Pier|Open|Close|High", lambda n: ["1", "2", "3"])))
    reading = wrapper.apply(page("<p>New!</p>" + piers("Pier|Volume|CLOSE|Open", lambda n: ["9", "2", "1"])))
    assert reading.table[0] == {"pier": "Alder Quay", "open": "1", "close": "2", "high": None}
    assert reading.unsure == ("high",)


def test_pages_share_columns_by_header():
    found = collect_records([page(piers("Pier|In|Out", lambda n: "12")), page(piers("Pier|Out|Fare", lambda n: "23"))])
    assert found.select(["in", "out", "fare"]).rows[3:5] == [
        {"in": "1", "out": "2", "fare": None},
        {"in": None, "out": "2", "fare": "3"},
    ]


def test_a_table_can_be_pickled():
    found = extract_records(page(piers()))
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, copy.columns, copy.selector) == (found, found.columns, found.selector)


def test_spans_cannot_make_a_small_page_huge():
    wide = "<tr>" + "<td rowspan=0 colspan=1000>x" * 300 + "<tr><td>y" * 3000
    assert all(len(each) * len(each.names) < 100_000 for each in find_tables(page(f"<table>{wide}</table>")))


PARTS = st.sampled_from(
    "<table>|<tr>|<tr>|<td>|<td>|<td>|<th>|<thead>|<tbody>|<tfoot>|<caption>|</table>|<td colspan=2>|<th colspan=3>|"
    "<td rowspan=2>|<th rowspan=0>|<td colspan=x rowspan=-1>|<td hidden>|<tr hidden>|<b>|<img src=i>|<a href=u>|<input>|"
    "<sup>|<br>|Oak |elm |12 |3.5 |$|)|%|(7|-|<div role=table>|<div role=row>|<p role=cell>|</div>".split("|")
)


@settings(max_examples=100)
@given(st.lists(PARTS, max_size=40).map("".join))
def test_any_markup_gives_whole_tables(markup):
    html = page(table("Pier|Spring", markup, row("Alder", "1"), row("Birch", "2")))
    for found in find_tables(html):
        assert len(set(found.names)) == len(found.names)
        assert found.to_arrow().num_rows == len(found.rows) == len(found)
