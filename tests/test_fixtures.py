"""What released versions wrote must keep opening. Add a fixture for each new format, and never rewrite one."""

import gzip
import json
from pathlib import Path

import pytest
from driver import Requests
from pages import EXAMPLES

from unstencil import Store, Wrapper, extract_content, extract_records, read_pages, scrape

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.mark.parametrize("name", ["store-1.db.gz", "store-2.db.gz"])
def test_a_released_store_opens_whole(tmp_path, name):
    (path := tmp_path / "store.db").write_bytes(gzip.decompress((FIXTURES / name).read_bytes()))
    pages, templates = list(read_pages(path)), (store := Store(path)).templates()
    assert [(each.name, each.pages) for each in store.collections()] == [("Northfoot, the example shop", 30)]
    assert [(each.id, each.pages, len(each.members)) for each in templates] == [
        ("998919f04445", 27, 27),
        ("49b745ab0256", 3, 3),
    ]
    assert [templates.match(page) for page in pages] == [templates[1]] * 3 + [templates[0]] * 27
    assert templates[0].fields(pages[3])["sku"] == "NF-3505"
    assert extract_content(pages[3], templates).text.startswith("Harbour Walker")
    assert {part.kind for part in templates.parts} >= {"header", "footer"}
    store.learn(pages)
    assert [(each.id, each.pages) for each in store.templates()] == [(each.id, each.pages) for each in templates]


def test_a_store_keeps_its_runs(tmp_path):
    (path := tmp_path / "store.db").write_bytes(gzip.decompress((FIXTURES / "store-2.db.gz").read_bytes()))
    [(name, runs)] = (jobs := Store(path).jobs).all()
    assert (name, [(f"{run.date:%F}", run.rows) for run in runs]) == ("shoes", [("2026-12-21", 2), ("2026-12-28", 2)])
    assert [
        (row["change"], row["title"], row["price"], row["price_before"]) for row in jobs.changes(runs[1]).table
    ] == [
        ("changed", "Scree Runner", "$99.00", "$119.00"),
        ("new", "Towpath Walker", "$75.00", None),
        ("gone", "Harbour Walker", "$89.00", None),
    ]


def test_a_store_keeps_the_apps_jobs(tmp_path):
    (path := tmp_path / "store.db").write_bytes(gzip.decompress((FIXTURES / "store-3.db.gz").read_bytes()))
    app = Requests(path)
    [job] = app.ask("jobs")["jobs"]
    app.job = job["id"]
    rows = app.rows()
    assert (job["runs"], len(rows), list(rows[0])[:2], "url" in rows[0]) == (3, 26, ["cost", "title"], False)
    assert [row["cost"] for row in rows] == sorted((row["cost"] for row in rows), key=lambda cost: float(cost[1:]))


def test_a_released_store_opens_in_the_app(tmp_path):
    (path := tmp_path / "store.db").write_bytes(gzip.decompress((FIXTURES / "store-1.db.gz").read_bytes()))
    app = Requests(path)
    app.job = app.ask("jobs")["jobs"][0]["id"]
    app.ask("keep_alike", page=0)
    assert (len(app.rows()), [each["count"] for each in app.ask("templates")["templates"]]) == (27, [27, 3])


def test_an_older_store_is_migrated_by_a_write_and_not_by_reading(tmp_path):
    (path := tmp_path / "store.db").write_bytes(before := gzip.decompress((FIXTURES / "store-1.db.gz").read_bytes()))
    store = Store(path)
    assert (store.jobs.all(), len(store.templates()), path.read_bytes() == before) == ([], 2, True)
    Store(path).jobs.keep("shoes", extract_records((EXAMPLES / "shop.html").read_bytes()))
    assert ([job.name for job in store.jobs.all()], len(store.templates())) == (["shoes"], 2)


@pytest.mark.parametrize("name", ["wrapper-1.json"])
def test_a_released_wrapper_reads_as_it_did(name):
    wrapper = Wrapper.load(FIXTURES / name)
    reading = wrapper.apply((EXAMPLES / "shop.html").read_bytes())
    assert reading.changes == ()
    assert reading.table.rows[0] == {
        "title": "Scree Runner 2",
        "url": "https://shop.example/shoes/scree-runner-2",
        "price": "$119.00",
        "old_price": "$149.00",
        "brand": "Fellgate",
        "tags": ["trail", "waterproof"],
        "rating": "4.6 out of 5",
        "image": "https://shop.example/img/scree-runner-2.jpg",
    }
    assert (wrapper.pages, [rule.name for rule in wrapper.details][-2:]) == (None, ["sku", "description"])


def test_a_released_wrapper_reads_spanning_cells():
    """Its selectors count a cell that spans down as one of each row that it reaches."""
    reading = Wrapper.load(FIXTURES / "wrapper-1-spans.json").apply((EXAMPLES / "table.html").read_bytes())
    assert (reading.changes, reading.table["bank"]) == ((), ["North"] * 3 + ["South"] * 2)
    assert reading.table["pier"] == extract_records((EXAMPLES / "table.html").read_bytes())["pier"]


def test_a_released_wrapper_counts_spanning_cells_from_either_end():
    rules = [{"name": "first", "selector": "td:nth-of-type(1)"}, {"name": "last", "selector": "td:nth-last-of-type(1)"}]
    wrapper = Wrapper.from_json(json.dumps({"version": 1, "record": "tr", "columns": rules}), "w.json")
    html = "<table><tr><th rowspan=2>Bank<td>Alder<td>7<td rowspan=2>shut<tr><td>Birch<td>8<tr><th>Isle<td>Cedar<td>9<td>open"
    table = wrapper.apply(html).table
    assert (table["first"], table["last"]) == (["Alder", "Birch", "Cedar"], ["shut", "shut", "open"])


def test_a_wrapper_of_version_2():
    wrapper, page = Wrapper.load(FIXTURES / "wrapper-2.json"), FIXTURES / "wrapper-2.html"
    result = scrape(page, using=wrapper)
    assert (result.problems, wrapper.apply(page.read_bytes()).changes) == ((), ())
    assert result.table.names == ["job", "town", "hours", "salary", "ref", "first_tag"]
    assert [tuple(row.values()) for row in result.table] == [
        ("Amber planner", "Alderton", "Full time", "$40,000", "A-17", "maps"),
        ("Birch surveyor", "Birchby", "Part time", "$52,000", "B-23", "levels"),
        ("Cedar drafter", "Cedarham", "Full time", None, "C-31", "plans"),
    ]
    assert wrapper.with_link().apply(page.read_bytes()).table["url"][0] == "https://jobs.example/3"
    assert Wrapper.from_json(wrapper.as_json(), "w.json") == wrapper


def test_a_wrapper_of_version_2_reads_a_table_by_its_headers():
    reading = Wrapper.load(FIXTURES / "wrapper-2-table.json").apply(html := (EXAMPLES / "table.html").read_bytes())
    assert (reading.changes, reading.table.rows) == ((), extract_records(html).rows)
