"""The web app in Chromium: whole jobs, compared with what the command gives, and what only a browser can show."""

import json
import os
import re
import shlex
import threading
import zipfile

import openpyxl
import pytest
from driver import Person, Server, rows_of
from pages import card, page, paragraph, product, save, shop, story, title
from playwright.sync_api import expect, sync_playwright

from unstencil import Wrapper

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def chromium(browser_program):
    expect.set_options(timeout=30_000)
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as driver, driver.chromium.launch(executable_path=browser_program, args=flags) as started:
        yield started


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    yield (started := Server(tmp_path_factory.mktemp("app")))
    started.stop()


@pytest.fixture
def user(chromium, server, tmp_path):
    faults = []
    with chromium.new_context(viewport={"width": 1360, "height": 760}) as context:
        (tab := context.new_page()).on("pageerror", lambda error: faults.append(error))
        yield Person(tab, server, tmp_path)
    assert faults == []


def sheet_of(path):
    return list(openpyxl.load_workbook(path).active.values)


def cell(user, row, column):
    return user.tab.locator(f"[aria-rowindex='{row + 1}']").get_by_role("gridcell").nth(column)


def stock(site, numbers, cheaper=()):
    """Pages of five items. Each says its maker and town in one text."""
    shelves = [numbers[start : start + 5] for start in range(0, len(numbers), 5)]
    for place, shelf in enumerate(shelves, 1):
        cards = "".join(card(n, f"<p class=maker>Maker{n} of Town{n}</p>") for n in shelf)
        for number in cheaper:
            cards = cards.replace(f"${number + 10}.50", "$1.00")
        pager = f'<a rel="next" href="/shop?page={place + 1}">more</a>' * (place < len(shelves))
        site.routes[f"/shop?page={place}"] = page(f'<div class="results">{cards}</div>{pager}')
    site.routes |= {f"/item/{number}": product(number) for number in numbers}
    return f"{site.url}/shop?page=1"


def test_an_analyst_gets_the_same_columns_every_week(user, secure_site, cli, tmp_path, monkeypatch):
    site = secure_site
    monkeypatch.setitem(user.server.env, "SSL_CERT_FILE", os.environ["SSL_CERT_FILE"])
    user.restart()
    user.open(stock(site, list(range(15))))
    user.sees("5 rows")
    user.tab.get_by_label("Follow the next pages").check()
    user.sees("15 rows")
    cli(*shlex.split(user.command)[1:-1], "plain.xlsx", "--delay", "0")
    assert sheet_of(user.download("Download Excel")) == sheet_of(tmp_path / "plain.xlsx")

    maker = user.tab.locator(".head .name").nth(3).inner_text()
    user.press(f"Change {maker}")
    user.tab.get_by_label("Split at").fill(" of ")
    user.press("Split", f"Change {maker}_2")
    user.tab.get_by_label("Name", exact=True).fill("town")
    user.press("Rename")
    user.sees_columns("title", "url", "price", maker, "town", "source")
    user.press("Change source", "Remove column")
    user.sees_columns("title", "url", "price", maker, "town")
    user.button("town").drag_to(user.button("url"))
    user.sees_columns("title", "town", "url", "price", maker)
    cell(user, 2, 0).hover()
    user.press("Remove row 2")
    user.sees("14 rows")

    stock(site, [20, *range(14)], cheaper=[7])
    user.restart(site.url.removeprefix("https://"))
    user.sees("14 rows")
    expect(cell(user, 1, 0)).to_have_text(title(0))
    user.press("Run again")
    expect(cell(user, 1, 0)).to_have_text(title(20))
    user.sees_columns("title", "town", "url", "price", maker)
    user.download("Other formats", "Wrapper, to repeat this job")
    assert cli(*shlex.split(user.command)[1:-1], "again.xlsx", "--delay", "0").returncode == 0
    sheet = sheet_of(user.download("Download Excel"))
    assert (sheet, [row[1] for row in sheet[1:4]]) == (sheet_of(tmp_path / "again.xlsx"), ["Town20", "Town0", "Town2"])

    user.press(re.compile("^1 new, 1 gone, 1 changed since"))
    user.sees("3 changes")
    changes = rows_of(user.download("Other formats", "CSV").read_bytes())
    assert [(row["change"], row["town"], row["price"], row["price_before"]) for row in changes] == [
        ("new", "Town20", "$30.50", ""),
        ("changed", "Town7", "$1.00", "$17.50"),
        ("gone", "Town14", "$24.50", ""),
    ]


def test_an_engineer_gets_the_content_of_every_page(user, cli, tmp_path):
    folder = save(tmp_path / "news", map(story, range(8)))
    user.choose("Choose a folder", folder)
    user.sees("No list was found")
    user.restart("news")
    user.go("Content")
    expect(user.tab.locator(".markdown")).to_contain_text(paragraph((0, 0)))
    expect(user.tab.locator(".facts")).to_contain_text("read through the site's template")
    lines = user.download("Download all 8 pages", "JSON Lines").read_text(encoding="utf-8")
    assert lines == cli("content", "news", "--format", "jsonl").out
    assert (len(lines.splitlines()), paragraph("appeal", 2) in lines) == (8, False)
    cli("content", "news", "-o", "out/")
    with zipfile.ZipFile(user.download("Download all 8 pages", "Zip of Markdown files")) as archive:
        assert list(map(archive.read, archive.namelist())) == [
            (tmp_path / f"out/{n}.md").read_bytes() for n in range(8)
        ]


def test_a_maintainer_gets_the_skeleton_the_fields_and_the_report(user, cli, tmp_path):
    folder = save(tmp_path / "catalogue", [*map(product, range(7)), story(1)])
    user.choose("Choose a folder", folder)
    expect(user.tab.locator("main.records")).to_be_visible()
    user.restart("catalogue")
    user.go("Templates")
    expect(user.tab.locator(".card strong")).to_have_text([re.compile("^Northfoot"), "No template"])
    expect(user.tab.locator(".card").first).to_contain_text("7 pages")
    expect(user.tab.locator(".card mark")).to_have_text("0.html")
    user.press("Pages", "catalogue/4.html")
    expect(user.page.locator("[data-unstencil-slot=isbn]")).to_have_text("978-1004")

    cli("learn", "catalogue", "--store", "s.db")
    [listed] = json.loads(cli("templates", "list", "--store", "s.db", "--format", "json").out)
    skeleton = user.download("Other formats", "Skeleton, as a Jinja template")
    assert skeleton.read_text(encoding="utf-8") == cli("templates", "export", listed["id"], "--store", "s.db").out
    cli("fields", "catalogue", "-o", "fields.xlsx")
    assert sheet_of(user.download("Download Excel")) == sheet_of(tmp_path / "fields.xlsx")
    user.press("Change isbn")
    user.tab.get_by_label("Name", exact=True).fill("code")
    user.press("Rename")
    expect(user.page.locator("[data-unstencil-slot=code]")).to_have_text("978-1004")
    user.press(re.compile("^No template"))
    expect(user.page.locator("h1")).to_have_text(title(("story", 1)))

    user.go("Report")
    expect(user.tab.locator("figure").first.get_by_role("row")).to_have_text([f"{listed['name']}7", "No template1"])
    cli("report", "catalogue", "-o", "report.csv")
    assert user.download("Other formats", "CSV").read_bytes() == (tmp_path / "report.csv").read_bytes()


def test_pointing_works_after_a_sort_and_on_later_pages(user):
    user.press("Try the example shop")
    user.tab.get_by_label("Follow the next pages").check()
    user.sees("27 rows")
    user.go("Content")
    user.go("Records")
    user.sees("27 rows")
    user.press("price")
    expect(user.tab.get_by_role("columnheader", name="price", exact=True)).to_have_attribute("aria-sort", "ascending")
    lit = user.page.locator("[data-unstencil-lit]")
    for row in range(1, 7):
        cell(user, row, 0).hover()
        expect(lit).to_contain_text(cell(user, row, 0).inner_text())
    user.button("price").hover()
    expect(lit).to_have_text([re.compile(r"^\$\d+\.\d\d$")] * 9)
    (heading := user.page.locator("h2").last).hover()
    expect(user.tab.locator("[aria-selected]")).to_contain_text(heading.inner_text())


def test_a_click_adds_a_column_and_what_was_left_out_is_put_back(user):
    def more(number):
        return f"<p class=note>Made in Town{'abcdefgh'[number]} since long ago</p><button>Add to basket</button>"

    user.upload({"shop.html": shop(more=more)})
    user.page.get_by_text("Townc").click()
    user.tab.get_by_label("Name of the column").fill("town")
    user.tab.get_by_label("Value").fill("Townc")
    user.press("Add as a column")
    expect(user.tab.get_by_role("gridcell", name="Townh", exact=True)).to_be_attached()
    user.press("Left out")
    expect(user.tab.get_by_role("dialog")).to_contain_text("8 button captionsAdd to basket")
    user.press("Put all back as columns")
    expect(user.tab.get_by_role("gridcell", name="Add to basket")).to_have_count(8)
    assert "--all-columns --example town=Townc" in user.command


def test_a_wrapper_file_is_loaded(user, tmp_path):
    Wrapper.learn(shop(), columns=["cost=price", "name=title"]).save(tmp_path / "shop.json")
    user.upload({"later.html": shop(range(20, 26))})
    user.press("Settings")
    user.choose("Load a wrapper file…", tmp_path / "shop.json")
    user.sees_columns("cost", "name")
    expect(cell(user, 1, 1)).to_have_text(title(20))
    (tmp_path / "other.json").write_text('{"name": "a package"}')
    user.press("Settings")
    user.choose("Load a wrapper file…", tmp_path / "other.json")
    expect(user.tab.get_by_role("alert")).to_contain_text(re.compile("other.json: not a valid wrapper.*Download a new"))


def test_a_click_picks_another_list(user):
    others = "".join(
        f"<li><a href=/news/{n}>{title(('news', n))}</a> <time>2026-05-0{n + 1}</time></li>" for n in range(4)
    )
    user.upload({"two.html": shop().replace("</main>", f"<ul class=news>{others}</ul></main>")})
    user.sees("8 rows")
    user.page.get_by_text("2026-05-02").click()
    user.press("Use its list instead")
    user.sees("4 rows")
    user.press("1 correction", re.compile("^Undo: Chose list"))
    user.sees("8 rows")
    user.press("Other lists", re.compile(f"^4 rows: {title(('news', 0))}"))
    user.sees("4 rows")


def test_a_run_survives_a_reload_is_not_repeated_and_can_be_cancelled(user, site):
    first, release = site.stock(30), threading.Event()
    third = site.routes["/shop?page=3"]
    site.routes["/shop?page=3"] = lambda _: release.wait(30) and third
    user.open(first)
    user.tab.get_by_label("Follow the next pages").check()
    expect(user.tab.locator(".working")).to_contain_text("12 rows")
    user.tab.reload()
    expect(user.button("Download Excel")).to_be_disabled()
    expect(user.tab.get_by_label("Follow the next pages")).to_be_checked()
    with user.tab.expect_response(lambda response: response.request.method == "DELETE"):
        user.press("Cancel")
    release.set()
    expect(user.tab.locator(".notes.bad")).to_contain_text("only what was read until then")
    user.tab.reload()
    expect(user.button("Download Excel")).to_be_enabled()
    assert site.paths.count("/shop?page=2") == 1


def test_older_runs_are_removed_after_a_question(user, site):
    user.open(site.stock(1))
    user.press("Run again")
    expect(user.tab.get_by_label("Downloaded").locator("option")).to_have_count(2)
    questions = []
    user.tab.on("dialog", lambda dialog: questions.append(dialog.message) or dialog.accept())
    user.press("Settings")
    user.press("Remove 1 older run (0.1 MB)…")
    expect(user.tab.locator("span.date")).to_contain_text("Downloaded")
    assert questions == ["Remove 1 older run for good, with 1 page?"]


@pytest.mark.parametrize(("width", "height"), [(960, 700), (932, 430), (390, 760)])
def test_the_report_fits_small_windows(user, width, height):
    user.tab.set_viewport_size({"width": width, "height": height})
    user.press("Try the example shop")
    user.go("Report")
    assert user.tab.get_by_role("grid").bounding_box()["height"] > 200
    assert len(rows_of(user.download("Other formats", "CSV").read_bytes())) == 30
    assert user.tab.evaluate("document.documentElement.scrollWidth") == width


def test_columns_are_widened_and_a_taken_name_is_refused_at_once(user):
    user.upload({"靴.html": shop().replace(title(0), "حذاء للمشي في الجبال")})
    header = user.tab.get_by_role("columnheader", name="title")
    expect(cell(user, 1, 0)).to_contain_text("حذاء")  # the widths are settled once the rows are in
    header.locator(".edge").hover(position={"x": 3, "y": 10})
    box, edge = header.bounding_box(), header.locator(".edge").bounding_box()
    user.tab.mouse.down()
    user.tab.mouse.move(edge["x"] + 3 + 120, edge["y"] + 10, steps=4)
    with user.tab.expect_response("**/resize"):
        user.tab.mouse.up()
    user.tab.reload()
    expect(header).to_have_css("width", f"{box['width'] + 120:.0f}px")
    expect(cell(user, 1, 0)).to_have_css("direction", "rtl")
    user.press("Change price")
    user.tab.get_by_label("Name", exact=True).fill("title")
    user.press("Rename")
    expect(user.tab.get_by_role("dialog")).to_contain_text("Another column is named title")
    user.go("Content")
    assert user.download("Download Markdown").name == "靴.md"


def test_the_overlay_opens_at_the_content_and_keeps_its_granularity(user):
    menu = "<nav><ul>" + "".join(f"<li><a href=/{n}>Section {n}</a></li>" for n in range(150)) + "</ul></nav>"
    user.upload({f"{n}.html": story(n).replace("<body>", f"<body>{menu}") for n in range(2)})
    user.go("Content")
    expect(user.page.frame_locator("iframe").get_by_text(paragraph((0, 0)))).to_be_in_viewport()
    with user.tab.expect_response("**/set_view"):
        user.page.get_by_label("Granularity").fill("3")
    user.tab.get_by_label("Page", exact=True).select_option(index=1)
    expect(user.page.locator("strong")).to_have_text("1.html")
    expect(user.page.get_by_label("Granularity")).to_have_value("3")


def test_a_sites_style_sheets_load_only_when_asked_for(user, site):
    site.routes["/site.css"] = (200, {"Content-Type": "text/css"}, ".price { color: rgb(200, 0, 0) }")
    site.routes["/"] = shop(head='<link rel="stylesheet" href="/site.css">')
    user.open(f"{site.url}/")
    expect(user.page.locator("[data-unstencil-record]")).to_have_count(8)
    assert "/site.css" not in site.paths
    user.tab.get_by_label("Load its styles and pictures").check()
    expect(user.page.locator(".price").first).to_have_css("color", "rgb(200, 0, 0)")
    expect(user.page.locator("[data-unstencil-record]")).to_have_count(8)


def test_a_login_is_given_after_a_refusal(user, site):
    site.routes["/check"] = (403, {}, "<title>Just a moment...</title><p>Checking your browser")
    site.routes["/own"] = lambda asked: shop() if asked.headers["Cookie"] == "id=1" else (401, {}, "Log in")
    user.open(f"{site.url}/check")
    expect(user.tab.get_by_role("alert")).to_contain_text("bot check. Save the page from your browser")
    user.open(f"{site.url}/own")
    expect(user.tab.get_by_role("alert")).to_contain_text("“Cookie or header”")
    user.tab.locator("summary").click()
    user.tab.get_by_label("Cookie or header").fill("Cookie: id=1")
    user.press("Get the table")
    user.sees("8 rows")


def test_nothing_of_a_pages_runs_or_is_fetched(user, site):
    def active(seed):
        run = "top.ran = true"
        markup = (
            f"<script>{run}</script><img src={site.url}/a onerror='{run}'><svg onload='{run}'></svg>"
            f"<iframe srcdoc='<script>{run}</script>'></iframe><link rel=stylesheet href={site.url}/b>"
            f"<style>@import '{site.url}/c'; p {{ background: url({site.url}/d) }}</style>"
            f"<meta http-equiv=refresh content='0;url={site.url}/e'><video poster={site.url}/f></video>"
        )
        note = f"<p class=note>&lt;img src=x onerror='{run}'&gt; {seed}-%d</p>"
        head = '<meta property="og:site_name" content="<i id=ours>shop</i>">'
        return page(markup + "".join(card(seed + n, note % n) for n in range(8)), head)

    user.upload({"<img src=x onerror=top.ran=true>.html": active(0), "b.html": active(10)})
    expect(user.tab.get_by_role("gridcell", name="<img src=x").first).to_be_attached()
    for screen in ("Records", "Content", "Templates", "Report"):
        user.go(screen)
        for frame in user.tab.frames:
            frame.wait_for_load_state()
        user.tab.wait_for_timeout(300)
        assert (user.tab.evaluate("window.ran"), user.tab.locator("#ours").count(), site.asked) == (None, 0, [])


def test_fifty_thousand_rows(user):
    rows = "".join(f"<tr><td>Item {n}<td>${n % 977}.50" for n in range(50_000))
    user.upload({"big.html": f"<table><tr><th>Name<th>Price{rows}</table>"})
    user.sees("50,000 rows")
    user.tab.get_by_role("grid").press("End")
    expect(user.tab.get_by_role("gridcell", name="Item 49999")).to_be_visible()
    assert user.tab.get_by_role("row").count() < 60
