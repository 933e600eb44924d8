import csv
import io
import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import shop, title

from unstencil import Store, Table, UnstencilError, Web, compare, scrape
from unstencil.language import Type

TYPES = {"url": Type.URL, "image": Type.IMAGE, "price": Type.PRICE, "time": Type.TIME, "year": Type.INTEGER}


def table(rows):
    return Table.of(rows, {name: TYPES.get(name, Type.TEXT) for row in rows for name in row})


def item(number, **changed):
    return {"title": title(number), "url": f"https://a.example/item/{number}", "price": f"${number}"} | changed


def kinds(before, after, **options):
    return [(row["change"], row["title"]) for row in compare(table(before), table(after), **options)]


def test_new_changed_and_gone():
    found = compare(table([item(1), item(2), item(3)]), table([item(4), item(3, price="$9"), item(1)]))
    assert found.names == ["change", "title", "url", "price", "price_before"]
    assert found.rows == [
        {"change": "new", **item(4), "price_before": None},
        {"change": "changed", **item(3, price="$9"), "price_before": "$3"},
        {"change": "gone", **item(2), "price_before": None},
    ]


@given(st.permutations(range(12)), st.sets(st.integers(0, 11), max_size=4), st.sets(st.integers(0, 11), max_size=4))
def test_changes_are_exact_in_any_order_and_with_any_tracking(order, removed, repriced):
    def week(numbers, run, repriced=()):
        link = "https://a.example/view?slot={}&product={}&visit={}".format
        return [item(n, url=link(place, n, run), price=f"${n + (n in repriced)}") for place, n in enumerate(numbers)]

    found = kinds(week(range(12), "a"), week([20, *(n for n in order if n not in removed)], "b", repriced))
    expected = [("new", 20), *(("gone", n) for n in removed), *(("changed", n) for n in repriced - removed)]
    assert sorted(found) == sorted((change, title(n)) for change, n in expected)


@pytest.mark.parametrize(
    "link",
    [
        "http://www.a.example/item/{}/",
        "https://a.example/item/{}?utm_source=mail&gclid=7",
        "https://a.example/item/{};jsessionid=F00",
        "https://a.example/item/{0}/ref=sr_1_{0}",
        "https://a.example/item/{0}?from=week2#top",
    ],
)
def test_tracking_is_no_change(link):
    assert kinds([item(n) for n in range(4)], [item(n, url=link.format(n)) for n in range(4)]) == []


def test_a_parameter_that_tells_rows_apart_counts():
    before, after = ([item(n, url=f"/view?id={n}", title="Sock") for n in numbers] for numbers in ([1, 2], [2, 3]))
    assert kinds(before, after) == [("new", "Sock"), ("gone", "Sock")]


def test_a_renamed_item_is_known_by_its_link_and_a_moved_one_by_its_id():
    before = [item(n, sku=f"S{n}") for n in range(5)]
    after = [item(0, sku="S0", title="Renamed"), item(1, sku="S1", url="/moved"), *before[2:]]
    assert kinds(before, after) == [("changed", "Renamed"), ("changed", title(1))]


def test_rows_that_share_a_link_go_with_the_nearest():
    before = [item(1, size=size, price="$1") for size in "SML"]
    after = [item(1, size="L", price="$3"), item(1, size="S", price="$2")]
    found = compare(table(before), table(after), keys=["url"])
    assert [(row["change"], row["size"]) for row in found] == [("changed", "L"), ("changed", "S"), ("gone", "M")]


def test_a_name_serves_where_the_links_cannot():
    before = [item(n) for n in range(5)]
    assert kinds(before, [item(0, url=None), *before[1:]]) == [("changed", title(0))]
    assert kinds(before, [item(0, url="/relisted"), *before[1:]]) == [("new", title(0)), ("gone", title(0))]
    assert kinds(before, [item(n, url=f"/p/{n}") for n in range(5)]) == [("changed", title(n)) for n in range(5)]
    assert kinds(before, [item(n, url=None) for n in range(5)], keys=["url"], is_complete=False) == []


def test_rows_without_links():
    before, after = ([{"title": title(n), "price": f"${n * factor}"} for n in range(3)] for factor in (1, 2))
    assert kinds(before, after) == [("changed", title(1)), ("changed", title(2))]
    before, after = ([{"year": f"{2020 + n}", "price": f"${n * factor}"} for n in range(2)] for factor in (1, 2))
    assert compare(table(before), table(after)).rows == [
        {"change": "changed", "year": "2021", "price": "$2", "price_before": "$1"}
    ]


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("posted", ["3 days ago", "just now", "2 hours ago"], ["10 days ago", "7 days ago", "last week"]),
        ("posted", ["1 Jan 2020", "2 Jan 2020", "2 hours ago"], ["1 Jan 2020", "2 Jan 2020", "3 Jan 2020"]),
        ("ends", ["9d 2h left", "Ends in 8 days", "noch 9 Tage"], ["2d 2h left", "Ends in 1 day", "noch 2 Tage"]),
        ("note", ["Seen 3 days ago by Ann", "Sold out", "New"], ["Seen 2 weeks ago by Ann", "Sold out", "New"]),
        ("cost", ["$1,200", "From $5.5", "3 €"], ["$1200.00", "From $ 5.50", "€3.00"]),
        ("time", ["10:15"] * 3, ["11:40"] * 3),
    ],
)
def test_the_passing_of_time_and_a_prices_notation_are_no_change(name, before, after):
    assert kinds(*([item(n, **{name: cell}) for n, cell in enumerate(cells)] for cells in (before, after))) == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("3 left", "2 left"),
        ("2 days", "5 days"),
        ("$5", "£5"),
        ("$5", "From $5"),
        ("$5 to $9", "$5 to $8"),
        ("$5", "-$5"),
        ("1 Jan 2020", "2 Jan 2020"),
    ],
)
def test_stock_durations_and_dates_are_changes(before, after):
    assert kinds([item(1, note=before)], [item(1, note=after)]) == [("changed", title(1))]


def test_figures_are_known_by_their_leading_columns():
    hours = [(year, time) for year in ("2020", "2021") for time in ("10:00", "11:00")]
    before = [{"year": year, "time": time, "price": "$1"} for year, time in hours]
    assert compare(table(before), table([before[3] | {"price": "$2"}, *before[:3]]))["change"] == ["changed"]


def test_the_pages_own_columns_keep_their_cells():
    found = compare(*(table([item(1, change=cell, change_before="x")]) for cell in ("+1", "-2")))
    assert list(found.rows[0].values()) == ["changed", *item(1).values(), "-2", "+1", "x"]
    assert len(set(found.names)) == len(found.names)


def test_runs_are_compared_with_the_last_complete_one(location):
    jobs = Store(location).jobs
    first = jobs.keep("shoes\0", table([item(1), item(2)]), date=datetime(2026, 5, 4, 12, tzinfo=UTC))
    jobs.keep("socks", table([item(7)]))
    partial = jobs.keep("shoes", table([item(1, price=None), item(3)]), is_complete=False, problems=["it failed"])
    last = jobs.keep("shoes", table([item(1), item(3)]))
    found = [jobs.changes(run) for run in (first, partial, last)]
    assert [[row["change"] for row in each.table] for each in found] == [["new", "new"], ["new"], ["new", "gone"]]
    assert [(each.since, each.tells_gone) for each in found[1:]] == [(first, False), (first, True)]
    history = jobs.history("sh")
    assert [(row["run_complete"], row["title"]) for row in history] == [
        (complete, title(n))
        for complete, numbers in (("yes", [1, 2]), ("no", [1, 3]), ("yes", [1, 3]))
        for n in numbers
    ]
    assert history.rows[0]["run_date"].startswith("2026-05-0")
    with pytest.raises(UnstencilError, match="2 jobs start with"):
        jobs.history("s")
    jobs.remove("shoes")
    assert [job.name for job in jobs.all()] == ["socks"]


def test_a_run_that_stops_early_reports_nothing_as_gone(site, tmp_path):
    first, store = site.stock(3), Store(tmp_path / "s.db")
    with Web(delay=0) as web:
        (whole := scrape(first, pages="all", web=web)).keep(store, "shop")
        short = scrape(first, pages=1, using=whole.wrapper, web=web).keep(store, "shop")
        del site.routes["/shop?page=3"]
        failed = scrape(first, using=whole.wrapper, web=web).keep(store, "shop")
    assert [(run.rows, run.is_complete, len(store.jobs.changes(run).table)) for run in (short, failed)] == [
        (6, False, 0),
        (12, False, 0),
    ]


@pytest.mark.slow
def test_the_command_on_saved_files(cli, tmp_path):
    (tmp_path / "1.html").write_text(shop(range(8)))
    (tmp_path / "2.html").write_text(shop(range(1, 9)).replace("$13.50", "$9.99"))
    assert cli("records", "1.html", "--save", "w.json", "--store", "s.db").returncode == 0
    again = ("--using", "w.json", "--store", "s.db", "--changes")
    rows = json.loads(cli("records", "2.html", *again, "--format", "json").out)
    assert [(row["change"], row["title"], row["price_before"]) for row in rows] == [
        ("changed", title(3), "$13.50"),
        ("new", title(8), None),
        ("gone", title(0), None),
    ]
    (tmp_path / "out.csv").write_text("last week's changes")
    assert cli("records", "2.html", *again, "-o", "out.csv").returncode == 0
    assert (tmp_path / "out.csv").read_text("utf-8-sig") == "change,title,url,price\n"
    assert json.loads(cli("jobs", "list", "--store", "s.db", "--format", "json").out)[0]["runs"] == 3
    assert len(list(csv.DictReader(io.StringIO(cli("jobs", "export", "--store", "s.db").out)))) == 24
    assert cli("records", "2.html", "--using", "w.json", "--changes").returncode == 2
