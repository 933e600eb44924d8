import csv
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx2
import openpyxl
import pytest
from pages import card, page, paragraph, story, title
from playwright.sync_api import expect
from starlette.testclient import TestClient

from unstencil import Store, Wrapper
from unstencil.web.app import make_app


@contextmanager
def serving(folder, *options):
    command = [sys.executable, "-m", "unstencil", "serve", "--port", "0", "--no-open", *options]
    with subprocess.Popen(
        command, cwd=folder, stderr=subprocess.PIPE, text=True, env=os.environ | {"no_proxy": "*"}
    ) as process:
        try:
            yield re.search(r"http\S+", process.stderr.readline())[0]
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("app")) as started:
        yield started


@pytest.fixture
def app(tab, address):
    faults, foreign = [], []
    expect.set_options(timeout=30_000)
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("response", lambda response: response.url.startswith((address, "blob:")) or foreign.append(response.url))
    tab.goto(address)
    yield tab
    assert (faults, foreign) == ([], [])


def upload(app, **files):
    given = [{"name": f"{name}.html", "mimeType": "text/html", "buffer": html.encode()} for name, html in files.items()]
    app.get_by_label("Choose files").set_input_files(given)


def download(app, label, tmp_path):
    if not app.get_by_role("button", name=label, exact=True).is_visible():
        app.get_by_text("Other formats").click()
    with app.expect_download() as started:
        app.get_by_role("button", name=label, exact=True).click()
    started.value.save_as(path := tmp_path / started.value.suggested_filename)
    return path


def heading(app, name):
    expect(app.get_by_role("heading", name=name, exact=True)).to_be_visible()


def test_from_an_address_to_a_spreadsheet(app, site, tmp_path):
    app.get_by_label("Address").fill(site.stock(2))
    app.keyboard.press("Enter")
    heading(app, "6 rows")
    app.get_by_label("Follow the next pages").check()
    heading(app, "12 rows")
    rows = list(openpyxl.load_workbook(download(app, "Download Excel", tmp_path)).active.values)
    assert [row[:3] for row in rows[1:]] == [(title(n), f"{site.url}/item/{n}", n + 10.5) for n in range(12)]
    expect(app.locator(".command code")).to_contain_text(f"unstencil records '{site.url}/shop?page=1' --pages all")


def test_long_work_survives_a_reload_and_can_be_cancelled(app, site):
    first, release = site.stock(30), threading.Event()
    second = site.routes["/shop?page=2"]
    site.routes["/shop?page=2"] = lambda _: release.wait(15) and second
    app.get_by_label("Address").fill(first)
    app.get_by_role("button", name="Get the table").click()
    app.get_by_label("Follow the next pages").check()
    expect(app.locator(".working")).to_contain_text("6 rows")
    app.reload()
    with app.expect_response(lambda response: response.request.method == "DELETE"):
        app.get_by_role("button", name="Cancel").click()
    release.set()
    heading(app, "12 rows")
    assert site.paths.count("/shop?page=2") == 1


def test_every_screen_of_the_example(app, tmp_path):
    app.get_by_role("button", name="Try the example shop").click()
    lit = app.frame_locator("iframe").locator("[data-unstencil-lit]")
    expect(app.frame_locator("iframe").locator("[data-unstencil-record]")).to_have_count(9)
    app.get_by_role("grid").press("ArrowDown")
    expect(lit).to_contain_text(app.get_by_role("gridcell").first.inner_text())
    app.get_by_role("button", name="price", exact=True).hover()
    expect(lit).to_have_text([re.compile(r"^\$\d+\.\d\d$")] * 9)

    app.get_by_text("Columns").click()
    app.get_by_label("Name of title").fill("Shoe")
    app.get_by_label("Keep url").uncheck()
    app.get_by_label("Move title down").click()
    app.get_by_label("Move title down").click()
    app.keyboard.press("Escape")
    app.get_by_label("Add each item's details").check()
    expect(app.get_by_role("columnheader", name="sku")).to_be_attached()
    with download(app, "CSV", tmp_path).open(encoding="utf-8-sig") as lines:
        names = next(csv.reader(lines))
    assert (names[:2], "url" in names, "heel_drop" in names) == (["price", "Shoe"], False, True)
    assert Wrapper.load(download(app, "Wrapper, to repeat this job", tmp_path)).columns[1].name == "Shoe"

    app.get_by_role("link", name="Content").click()
    expect(app.locator(".markdown")).to_contain_text("# Shoes")
    overlay = app.frame_locator("iframe")
    overlay.get_by_label("Granularity").fill("1")
    expect(overlay.locator("output")).to_have_text("1 block")

    app.get_by_role("link", name="Templates").click()
    expect(app.locator(".card strong")).to_have_text(["27 detail pages", "3 list pages"])
    expect(app.frame_locator("iframe").locator("h1")).to_have_attribute("title", "title")
    assert "{% if heel_drop %}" in download(app, "Download skeleton", tmp_path).read_text()

    app.get_by_role("link", name="Report").click()
    expect(app.locator("figure svg")).to_have_count(3)
    for _ in range(2):
        app.get_by_role("button", name="option").click()
    expect(app.get_by_role("row").nth(1).get_by_role("gridcell").nth(5)).to_have_text("8")

    app.get_by_role("link", name="unstencil").click()
    expect(app.locator(".earlier")).to_contain_text("Northfoot, the example shop30 pages")


def test_nothing_of_a_pages_runs_or_is_fetched(app, site):
    def hostile(seed):
        run = "top.ran = true"
        markup = (
            f"<script>{run}</script><img src={site.url}/a onerror='{run}'><svg onload='{run}'></svg>"
            f"<iframe srcdoc='<script>{run}</script>'></iframe><link rel=stylesheet href={site.url}/b>"
            f"<style>@import '{site.url}/c'; p {{ background: url({site.url}/d) }}</style>"
            f"<meta http-equiv=refresh content='0;url={site.url}/e'><video poster={site.url}/f></video>"
        )
        cell = f"<p class=note>&lt;img src=x onerror='{run}'&gt; {seed}-%d</p>"
        return page(markup + "".join(card(seed + n, cell % n) for n in range(8)))

    upload(app, **{"<img src=x onerror=top.ran=true>": hostile(0), "b": hostile(10)})
    expect(app.get_by_role("gridcell", name="<img src=x").first).to_be_attached()
    for screen in ("Records", "Content", "Templates", "Report"):
        app.get_by_role("link", name=screen).click()
        expect(app.locator(f"a[aria-current]:text('{screen}')")).to_be_visible()
        expect(app.locator("main:not([aria-busy]) .pane").first).to_be_visible()
        for frame in app.frames:
            frame.wait_for_load_state()
        app.wait_for_timeout(300)
        assert (app.evaluate("window.ran"), site.asked) == (None, [])


def test_fifty_thousand_rows(app):
    rows = "".join(f"<tr><td>Item {n}<td>${n % 977}.50" for n in range(50_000))
    upload(app, big=f"<table><tr><th>Name<th>Price{rows}</table>")
    heading(app, "50,000 rows")
    app.get_by_role("grid").press("End")
    expect(app.get_by_role("gridcell", name="Item 49999")).to_be_visible()
    assert app.get_by_role("row").count() < 60


def test_errors_say_what_to_do(app):
    upload(app, empty="")
    expect(app.get_by_role("alert")).to_contain_text("empty.html: the file is empty. Save the page again.")
    app.get_by_label("Address").fill("file:///etc/passwd")
    app.keyboard.press("Enter")
    expect(app.get_by_role("alert")).to_contain_text("drop its file")
    upload(app, story=story(1), empty="")
    expect(app.locator(".notes")).to_contain_text("empty.html: the file is empty")
    app.get_by_role("link", name="Content").click()
    expect(app.locator(".markdown")).to_contain_text(paragraph((1, 0)))


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "127.0.0.1.rebound.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"X-Unstencil": None}, 403),
    ],
)
def test_other_sites_are_refused(address, headers, status):
    given = {name: value for name, value in ({"X-Unstencil": "1"} | headers).items() if value}
    assert httpx2.post(f"{address}ask/earlier", json={}, headers=given, trust_env=False).status_code == status


def test_requests_name_no_path_and_are_bounded(address):
    with httpx2.Client(base_url=address, headers={"X-Unstencil": "1"}, trust_env=False) as client:
        assert client.get("/static/%2e%2e/app.py").status_code == 404
        assert client.post("/ask/earlier", content=b" " * (2**20 + 1)).status_code == 413
        assert client.post("/upload", content=iter([b"unknown length"])).status_code == 413
        for question, body in (
            ("_batch", "{}"),
            ("records", '{"work": 1}'),
            ("work", "[1]"),
            ("work", '{"work": "../x"}'),
        ):
            assert client.post(f"/ask/{question}", content=body).status_code == 400


def test_a_token_guards_the_app(tmp_path):
    with TestClient(make_app(Store(tmp_path / "s.db"), token="right"), "http://lab.example") as client:
        assert [client.get(path).status_code for path in ("/", "/?token=wrong", "/static/app.js")] == [401] * 3
        assert [client.get(path).status_code for path in ("/?token=right", "/static/app.js")] == [200] * 2


def test_uploads_with_one_name_are_all_kept(address):
    files = [("files", (name, story(number))) for number, name in enumerate(["a.html", "a.html", "a.html (2)"])]
    with httpx2.Client(base_url=address, headers={"X-Unstencil": "1"}, trust_env=False) as client:

        def settled(response):
            while response.status_code == 202:
                response = client.get(f"/tasks/{response.json()['task']}")
            return response.json()

        work = settled(client.post("/upload", files=files))["work"]
        assert settled(client.post("/ask/work", json={"work": work}))["pages"] == 3
