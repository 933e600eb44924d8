import csv
import json
import signal
import subprocess
import sys
import threading
from dataclasses import replace

import openpyxl
import pytest
from pages import page, shop, title
from server import PAGERS

from unstencil import Page, Wrapper, next_link, scrape
from unstencil.wrappers.details import detail_rules, fresh_fields, read_details


def titles(rows):
    return [row["title"] for row in rows]


def test_a_whole_shop_and_the_same_again_after_a_redesign(cli, site, tmp_path):
    first = site.stock(40, each=5, count=196)
    done = cli("records", first, "--pages", "all", "--details", "--delay", 0, "--save", "w.json", "-o", "shop.xlsx")
    assert (done.returncode, "stopped after page 40: it has no next link" in done.err) == (0, True), done.err
    names, *cells = openpyxl.load_workbook(tmp_path / "shop.xlsx").active.values
    rows = [dict(zip(names, row, strict=True)) for row in cells]
    assert [(row["title"], row["price"], row["isbn"]) for row in rows] == [
        (title(n), n + 10.5, f"978-{1000 + n}") for n in range(196)
    ]
    assert names[:3] == ("title", "url", "price")
    assert sorted(names[3:]) == ["availability", "description", "isbn", "maker", "source", "tags", "weight"]

    for redesign in (False, True):
        for path, html in site.routes.items() if redesign else ():
            site.routes[path] = html.replace('class="', 'class="v2-').replace("h2>", "h4>").replace("table", "table ")
        done = cli("records", first, "--using", "w.json", "--delay", 0, "-o", "again.xlsx")
        assert (done.returncode, "has changed" in done.err) == (0, redesign), done.err
        assert list(openpyxl.load_workbook(tmp_path / "again.xlsx").active.values) == [names, *cells]


@pytest.mark.parametrize("pager", ["rel", "numbers", "word", "icon", "arrow"])
def test_each_kind_of_pager(site, web, pager):
    result = scrape(site.stock(5, pager, count=25), pages="all", web=web)
    assert titles(result.table) == list(map(title, range(25)))
    assert (result.notes, result.problems) == (("stopped after page 5: it has no next link.",), ())


@pytest.mark.parametrize(
    ("pager", "fourth", "why"),
    [("loop", None, "leads back"), ("endless", "/shop?page=3", "repeats"), ("endless", None, "no records")],
)
def test_a_pager_without_an_end(site, web, pager, fourth, why):
    first = site.stock(3, pager)
    site.routes["/shop?page=4"] = site.routes.get(fourth) or page(f"<p>Nothing here.</p>{PAGERS[pager](4, 3)}")
    for using in (None, scrape(first, web=web).wrapper):
        result = scrape(first, pages="all", using=using, web=web)
        assert (len(result.table), why in result.notes[-1], result.problems) == (18, True, ())


def test_a_number_of_pages(site, web):
    assert len(scrape(site.stock(5), pages=2, web=web).table) == 12
    assert "/shop?page=3" not in site.paths


def test_the_pages_before_a_failure_are_written(cli, site):
    first = site.stock(40)
    site.routes["/shop?page=31"] = (500, {}, "")
    done = cli("records", first, "--pages", "all", "--delay", 0, "--format", "json")
    assert (done.returncode, len(json.loads(done.out)), "after page 30" in done.err) == (1, 180, True)


def test_a_failed_detail_page_leaves_its_row(site, web):
    first = site.stock(1, each=8)
    del site.routes["/item/2"]
    result = scrape(first, details=True, web=web)
    assert [row["isbn"] for row in result.table][:4] == ["978-1000", "978-1001", None, "978-1003"]
    assert ["/item/2" in problem for problem in result.problems] == [True]


@pytest.mark.slow
def test_ctrl_c_keeps_what_was_read(site, tmp_path):
    first, reached = site.stock(9), threading.Event()
    site.routes["/shop?page=4"] = lambda handler: reached.set() or (handler.server.closing.wait() and None)
    command = [sys.executable, "-m", "unstencil", "records", first, "--pages", "all", "--delay", "0", "-o", "out.csv"]
    process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c)
    assert reached.wait(60)
    process.send_signal(signal.SIGINT)
    assert ("Traceback" in process.communicate()[1], process.returncode) == (False, 130)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as lines:
        assert titles(csv.DictReader(lines)) == list(map(title, range(18)))


def heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it


@pytest.mark.parametrize(
    ("pager", "expected"),
    [
        ('<a href="?page=3">Next</a>', "/find?q=red+shoe&size=9&page=3"),
        ('<a href="?q=blue&page=3">Next</a>', "/find?q=blue&page=3"),
        ('<a href="/3" aria-label="Go to next page"></a>', "/3"),
        ('<a href="/3">下一页</a>', "/3"),
        ('<a href="/3">Página siguiente</a>', "/3"),
        ('<a href="/1">Newer posts</a> <a href="/3">← Older posts</a>', "/3"),
        ('<li><a href="/1">1</a><li class=active><a href="/2">2</a><li><a href="/3">3</a>', "/3"),
        ('<a href="/3"><img src=n.gif alt=Next></a>', "/3"),
        ('<a href="/1">1</a> <b>2</b> <a class="next disabled" href="/2">Next</a>', None),
        ('<a href="/brands">Next Level Apparel</a> <a href="#" class=next>›</a>', None),
        ('<a href="javascript:go(3)">Next</a>', None),
        ('<a href="/3">View next 20 results</a>', "/3"),
        ('<a href="/find?q=red+shoe&page=3">41-60</a>', "/find?q=red+shoe&page=3"),
        ('<a href="/other?page=3">41-60</a> <a class=disabled href="?page=3">41-60</a>', None),
        ('<a href="/news?offset=20">More news items</a> <a href="/about">More about us</a>', "/news?offset=20"),
        ('<div class=pager><a href="/2016-04" title="Navigate to next month">»</a></div>', None),
        ("<table><tr><td>1<td><a href=/d2>2</a><tr><td>8<td>9<tr><td>15<td>16</table>", None),
    ],
)
def test_the_next_link(pager, expected):
    found = next_link(Page(shop() + pager, "https://shop.example/find?q=red+shoe&page=2&size=9"))
    assert found == (expected and f"https://shop.example{expected}")


def test_filters_stay_as_written():
    assert (
        next_link(Page("<a href=?page=2>Next</a>", "https://a.example/s?q=caf%E9"))
        == "https://a.example/s?q=caf%E9&page=2"
    )


def test_an_edited_wrapper_does_its_whole_job(site, web, tmp_path):
    first = site.stock(2)
    wrapper = scrape(first, pages="all", details=True, web=web).wrapper
    wrapper.select({"title": "url", "isbn": "isbn"}).save(tmp_path / "w.json")
    (tmp_path / "w.json").write_text(
        (tmp_path / "w.json").read_text().replace('"follow"', '"matches": "all", "follow"')
    )
    table = scrape(first, using=Wrapper.load(tmp_path / "w.json"), web=web).table
    assert [(row["url"], row["isbn"]) for row in table] == [(title(n), f"978-{1000 + n}") for n in range(12)]

    without_link = replace(wrapper, columns=wrapper.columns[:1])
    assert "lost the column with `follow`" in scrape(first, using=without_link, web=web).problems[0]


@pytest.mark.parametrize("fact", ["<b>{}:</b> {}<br>", "<b>{}</b>: {}<br>", "<dt>{}<dd>{}"])
def test_details_are_read_again_as_they_were_first_read(fact):
    def detail(number):
        facts = fact.format("Shelf", f"S-{number}") * (number % 3 > 0) + fact.format("Lot", f"L-{number}")
        prices = f"<del>${number + 20}.00</del> " * (number % 2) + f"<span class=price>${number + 5}.00</span>"
        return Page(f"<h1>{title(number)}</h1><p>{prices}</p><dl class=facts>{facts}</dl>")

    pages = list(map(detail, range(8)))
    first = fresh_fields(pages)
    again = read_details(detail_rules(first), pages)
    assert first[1] == {"title": title(1), "price": "$6.00", "old_price": "$21.00", "shelf": "S-1", "lot": "L-1"}
    assert ([each.cells for each in again.series], again.changes) == ([each.cells for each in first.series], [])


@pytest.mark.parametrize("place", [0, 500])
def test_the_next_link_is_found_at_either_end_of_many_like_it(place):
    links = [f"<p><a href=/item/{n}>Item {n}</a>" for n in range(500)]
    links.insert(place, "<p><a href=/more>Next</a>")
    assert next_link(Page("".join(links), "https://shop.example/")) == "https://shop.example/more"


def test_a_detail_that_no_selector_gives_is_kept():
    pages = [Page(f"<h1>{title(n)}</h1><p><a href=/year/{n}>{2000 + n}</a> / Round: {n}</p>") for n in range(16)]
    first = fresh_fields(pages[:8])
    rules = detail_rules(first)
    assert [rule.name for rule in rules if rule.selector is None] == ["round"]
    assert list(first["round"]) == list(map(str, range(8)))
    again = read_details(rules, pages[8:])
    assert (again.series[first.names.index("round")].cells, again.changes) == (tuple(map(str, range(8, 16))), [])


def test_a_mistyped_selector_is_reported_once_for_the_job(site, web):
    columns = [{"name": "title", "selector": "h2"}, {"name": "cost", "selector": ".prize"}]
    columns.append({"name": "late", "selector": "a[href$='/7']"})  # only the second page has it
    written = {"version": 2, "record": "div.card", "columns": columns, "details": [{"name": "code", "selector": "tdd"}]}
    columns.append({"name": "url", "selector": "h2 a", "take": "link", "type": "url", "follow": True})
    wrapper = Wrapper.from_json(json.dumps(written))
    result = scrape(site.stock(2), pages="all", using=wrapper, web=web)
    assert result.notes[1:] == (
        "cost is empty in every row. Check its selector in the wrapper: '.prize'.",
        "code is empty in every row. Check its selector in the wrapper: 'tdd'.",
    )
    assert (result.table.missing, wrapper.apply(shop()).table.missing) == ((), ("cost",))
