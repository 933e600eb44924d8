"""The web app, through its requests. `test_web_browser.py` uses it as a person does."""

import gzip
import io
import json
import mimetypes
import shlex
import threading
import time
import zipfile

import pytest
from driver import RefusedError, Requests, rows_of
from pages import card, page, product, save, sentence, shop, story, title
from starlette.testclient import TestClient

from unstencil import Page, Store, Wrapper, extract_records, learn_templates, read_pages
from unstencil.store import Collection
from unstencil.web import runner
from unstencil.web.app import make_app

pytestmark = pytest.mark.slow


@pytest.fixture
def app(tmp_path):
    return Requests(tmp_path / "store.db")


def scripted(numbers, pager=""):
    cards = json.dumps("".join(map(card, numbers)))
    return page(f"<div id=app></div>{pager}<script>app.innerHTML = {cards}</script>")


def hold(site, path):
    """Make a page hang. Returns events for when it is asked for, and to let it answer."""
    asked, release, html = threading.Event(), threading.Event(), site.routes[path]
    site.routes[path] = lambda _: (asked.set(), release.wait(30)) and html
    return asked, release


def titles(rows):
    return [row["title"] for row in rows]


def test_a_gzipped_page_opens(app):
    app.upload({"shop.html.gz": gzip.compress(shop().encode())})
    assert titles(app.rows()) == list(map(title, range(8)))


def test_a_job_is_whole_after_a_restart_and_downloads_nothing(location, site):
    app = Requests(location)
    app.ask("open", address=site.stock(2))
    app.do("configure", follow=True, details=True)
    app.correct("rename", "isbn", name="code")
    before, asked = app.rows(), len(site.asked)
    app.restart()
    assert (app.rows(), len(site.asked)) == (before, asked)
    assert (len(before), before[11]["code"]) == (12, "978-1011")


def test_stored_pages_never_mix_with_fresh_ones(app, site):
    app.ask("open", address=site.stock(2))
    app.restart()
    for number, items in ((1, [99, *range(5)]), (2, range(5, 12))):
        pager = '<a rel="next" href="/shop?page=2">more</a>' * (number == 1)
        site.routes[f"/shop?page={number}"] = page(f'<div class="results">{"".join(map(card, items))}</div>{pager}')
    job = app.do("configure", follow=True)
    assert titles(app.rows()) == list(map(title, [99, *range(12)]))
    assert [run["pages"] for run in job["runs"]] == [2, 1]
    app.do("show_run", run=job["runs"][1]["id"])
    assert titles(app.rows()) == list(map(title, range(6)))


def test_edits_of_the_details_outlast_unticking_them(app, site):
    app.ask("open", address=site.stock(1))
    app.do("configure", details=True)
    app.correct("rename", "isbn", name="code")
    asked = len(site.asked)
    app.do("configure", details=False)
    assert list(app.rows()[0]) == ["title", "url", "price"]
    app.do("configure", details=True)
    assert (app.rows()[0]["code"], len(site.asked)) == ("978-1000", asked)


def test_a_change_during_a_run_replaces_it_and_downloads_wait(app, site):
    app.ask("open", address=site.stock(3))
    asked, release = hold(site, "/shop?page=2")
    app.ask("configure", follow=True)
    assert asked.wait(10)
    with pytest.raises(RefusedError, match="A run is under way"):
        app.rows()
    threading.Timer(0.3, release.set).start()
    job = app.do("configure", details=True)
    assert (job["options"]["pages"], job["options"]["details"], len(job["runs"])) == (None, True, 2)
    assert (len(app.rows()), site.paths.count("/shop?page=3")) == (18, 1)


def test_cancel_ends_a_hanging_download_and_keeps_the_rows(app, site):
    app.ask("open", address=site.stock(4))
    asked, release = hold(site, "/shop?page=3")
    app.ask("configure", follow=True)
    assert asked.wait(10)
    started = time.monotonic()
    app.client.delete(f"/tasks/{app.ask('job')['running']}")
    job = app.finish()
    assert time.monotonic() - started < 10  # the download's own timeout is 20 s
    release.set()
    assert (job["runs"][0]["is_complete"], len(app.rows())) == (False, 12)
    assert "ended before it had every page" in app.ask("table", table="records")["problems"][0]


def test_a_run_that_stopped_early_reports_nothing_as_gone(app, site):
    app.ask("open", address=site.stock(2))
    app.do("configure", follow=True)
    site.routes["/shop?page=2"] = (403, {}, "No")
    app.do("run_again")
    assert app.ask("changes")["counts"] == {}
    assert "no row is reported as gone" in app.ask("table", table="changes")["notes"][0]


def test_following_and_uploads_run_the_scripts(app, site, browser_program):
    site.routes["/1"] = scripted(range(6), '<a rel="next" href="/2">more</a>')
    site.routes["/2"] = scripted(range(6, 12))
    app.ask("open", address=f"{site.url}/1", render=True)
    app.do("configure", follow=True)
    assert titles(app.rows()) == list(map(title, range(12)))
    app.upload({"a.html": scripted(range(7))}, render=1)
    assert titles(app.rows()) == list(map(title, range(7)))


def test_a_pager_that_works_by_script_is_pressed_once_and_replayed(app, site, browser_program):
    shelves = json.dumps(["".join(map(card, range(start, start + 6))) for start in (0, 6, 12)])
    turn = f"let at = 0; const turn = () => {{ app.innerHTML = {shelves}[at++]; if (at == 3) next.remove() }}; turn()"
    site.routes["/"] = page(f"<div id=app></div><button id=next onclick=turn()>Next</button><script>{turn}</script>")
    app.ask("open", address=f"{site.url}/", render=True)
    app.do("configure", follow=True)
    app.restart()
    site.routes.clear()
    assert [(row["title"], row["source"]) for row in app.rows()] == [(title(n), f"{site.url}/") for n in range(18)]
    assert [row["page"] for row in app.ask("table", table="records")["rows"]] == [0] * 6 + [1] * 6 + [2] * 6


def test_https_works_and_an_unknown_certificate_is_explained(app, secure_site, monkeypatch):
    app.ask("open", address=secure_site.stock(2).removeprefix("https://"))
    app.do("configure", follow=True)
    assert len(app.rows()) == 12
    monkeypatch.delenv("SSL_CERT_FILE")
    failure = app.do("run_again")["failure"]
    assert ("certificate" in failure, "[SSL" in failure, "_ssl" in failure) == (True, False, False)


def test_an_example_on_a_later_page_holds_for_all_pages_and_later_runs(app, site, cli):
    for number, items in ((1, range(6)), (2, range(6, 12))):
        cards = "".join(card(n, f"<p class=note>Made in Town{'abcdefghijkl'[n]} since long ago</p>") for n in items)
        site.routes[f"/{number}"] = page(f"<div>{cards}</div>" + '<a rel="next" href="/2">more</a>' * (number == 1))
    app.ask("open", address=f"{site.url}/1")
    app.do("configure", follow=True)
    with pytest.raises(RefusedError, match="No column was found"):
        app.ask("add_example", table="records", name="town", value="Atlantis")
    app.ask("add_example", table="records", name="town", value="Townh")
    app.correct("rename", "price", name="cost")
    app.correct("drop", "url")
    rows = app.rows()
    assert [row["town"] for row in rows] == [f"Town{letter}" for letter in "abcdefghijkl"]
    command = shlex.split(app.ask("table", table="records")["command"])
    assert ("--using" in command, rows_of(cli(*command[1:-2], "--delay", "0").stdout)) == (False, rows)
    app.do("run_again")
    assert app.rows() == rows


def test_chosen_columns_go_into_the_wrappers_own_rules(app, cli, tmp_path):
    (tmp_path / "shop.html").write_text(shop())
    app.upload({"shop.html": shop()})
    app.correct("rename", "price", name="cost")
    app.correct("move", "cost", before="title")
    app.correct("drop", "url")
    (tmp_path / "w.json").write_bytes(app.file("table_file", table="records", format="wrapper")[1])
    wrapper = Wrapper.load(tmp_path / "w.json")
    assert ([rule.name for rule in wrapper.columns], wrapper.corrections) == (["cost", "title"], ())
    assert rows_of(cli("records", "shop.html", "--using", "w.json").stdout) == app.rows()


def test_rows_are_found_in_their_page_when_a_repeat_is_gone(app):
    app.upload({"1.html": shop(range(6)), "2.html": (second := shop([0, *range(6, 11)]))})
    marks, tree = app.ask("marks", table="records", page=1)["rows"], Page(second).tree
    assert [tree.text_of(row["nodes"][0]).splitlines()[0] for row in marks] == list(map(title, range(6, 11)))


def test_a_record_of_two_elements_is_marked_whole(app):
    app.upload(
        {
            "a.html": page(
                "<dl>"
                + "".join(f"<dt><a href=/{n}>{title(n)}</a><dd>${n}.50, {sentence(n)}" for n in range(6))
                + "</dl>"
            )
        }
    )
    assert [len(row["nodes"]) for row in app.ask("marks", table="records", page=0)["rows"]] == [2] * 6


def test_all_dropped_pages_are_in_the_table(app):
    app.upload({"0.html": story(1)} | {f"{n}.html": shop(range(8 * n, 8 * n + 8)) for n in range(1, 6)})
    assert titles(app.rows()) == list(map(title, range(8, 48)))
    assert app.ask("records")["pages"][0] == [1, "1.html"]


def test_pages_of_another_kind_can_be_left_out(app):
    forum = "".join(f"<li class=post><b class=user>user{n}</b><p>{sentence(n)}</p></li>" for n in range(9))
    app.upload({"1.html": shop(range(8)), "2.html": shop(range(8, 16)), "talk.html": f"<ol id=thread>{forum}</ol>"})
    assert len(app.rows()) == 25
    app.ask("keep_alike", page=1)
    assert titles(app.rows()) == list(map(title, range(16)))
    app.ask("keep_alike", page=2)
    assert (len(app.rows()), app.ask("table", table="records")["command"].split()[2:4]) == (9, ["talk.html", "-o"])


def test_new_files_are_a_new_run_with_the_same_columns(app):
    app.upload({"monday.html": shop(range(8))})
    app.correct("rename", "price", name="cost")
    app.correct("drop", "url")
    app.upload({"tuesday.html": shop(range(1, 9)).replace("$12.50", "$9.00")}, job=app.job)
    assert [list(row.values()) for row in app.rows("changes")] == [
        ["changed", title(2), "$9.00", "$12.50"],
        ["new", title(8), "$18.50", ""],
        ["gone", title(0), "$10.50", ""],
    ]


def test_runs_are_removed_only_when_asked_and_with_their_pages(location):
    app = Requests(location)
    app.upload({"first.html": shop(range(8))})
    for start in (1, 2):
        app.upload({"later.html": shop(range(start, start + 8))}, job=app.job)
    last, middle, first = app.ask("job")["runs"]
    assert 0 < first["bytes"] < len(shop(range(8)))
    with pytest.raises(RefusedError, match="A job needs a run"):
        app.ask("remove_runs", runs=[last["id"], middle["id"], first["id"]])
    job = app.do("remove_runs", runs=[last["id"], first["id"]])
    assert (job["run"], job["runs"], titles(app.rows())) == (middle["id"], [middle], list(map(title, range(1, 9))))
    assert len(list(Store(location).pages())) == 1
    assert len(app.ask("jobs")["jobs"]) == 1


def test_a_run_stays_while_another_needs_its_files(app, site):
    site.stock(2)
    app.upload(
        {"shop.html": site.routes["/shop?page=1"].replace("<head>", f"<head><link rel=canonical href={site.url}/shop>")}
    )
    followed, uploaded = app.do("configure", follow=True)["runs"]
    with pytest.raises(RefusedError, match="made from this one's files"):
        app.ask("remove_runs", runs=[uploaded["id"]])
    assert app.do("remove_runs", runs=[followed["id"]])["run"] == uploaded["id"]


def test_a_download_has_the_order_on_screen(app):
    app.upload({"shop.html": shop(range(85, 95))})
    app.ask("sort", table="records", column="price", order="descending")
    app.correct("rename", "price", name="cost")
    assert [row["cost"] for row in app.rows()] == [f"${n}.50" for n in range(104, 94, -1)]
    assert app.ask("table", table="records")["columns"][2]["order"] == "descending"


def test_a_wrapper_carries_the_corrections_to_another_job(app):
    def place(number):
        return f"<p class=place>Town{number} near Lake{number}</p>"

    app.upload({"a.html": shop(more=place)})
    app.correct("split", app.ask("table", table="records")["columns"][3]["name"], at="near")
    app.ask("remove_row", table="records", row=1)
    wrapper = app.file("table_file", table="records", format="wrapper")[1].decode()
    app.upload({"b.html": shop(range(10), more=place)})
    app.do("load_wrapper", name="a.wrapper.json", text=wrapper)
    assert [list(row.values())[3:] for row in app.rows()] == [[f"Town{n}", f"Lake{n}"] for n in range(10) if n != 1]
    app.ask("undo", table="records", key=["correction", 0])
    assert len(app.rows()) == 10


def test_failures_of_fetching_more_are_told_and_lose_nothing(app, site):
    app.ask("open", address=site.stock(1))
    site.routes |= {f"/item/{number}": (403, {}, "No") for number in (0, 2, 4)}
    job = app.do("fetch_more")
    assert (job["pages"], sum("403" in problem for problem in job["problems"])) == (4, 3)
    site.routes["/shop?page=1"] = (404, {}, "No")
    assert "/shop?page=1: the server answered 404" in app.do("fetch_more")["problems"][0]
    assert len(app.rows("report")) == 4


def test_fetching_more_for_an_old_run_downloads_all_again(app, site, monkeypatch):
    app.ask("open", address=site.stock(1))
    monkeypatch.setattr(runner, "FRESH_FOR", 0)
    assert [run["pages"] for run in app.do("fetch_more")["runs"]] == [7, 1]


def test_a_failed_run_leaves_the_job_as_it_was(app, site):
    app.ask("open", address=site.stock(2))
    del site.routes["/shop?page=1"]
    job = app.do("configure", follow=True)
    assert ("404" in job["failure"], job["options"]["pages"], len(job["runs"]), len(app.rows())) == (True, 1, 1, 6)


def test_a_template_has_one_count_everywhere(app):
    app.upload({f"{n}.html": product(n % 8) for n in range(40)} | {"odd.html": story(1)})
    template, rest = app.ask("templates")["templates"]
    sources = [f"{n}.html" for n in range(40)]
    assert (template["count"], [source for _, source in template["pages"]]) == (40, sources)
    assert [row["source"] for row in app.rows(f"fields {template['id']}")] == sources
    assert (rest["name"], rest["pages"]) == ("No template", [[40, "odd.html"]])
    assert [row["template_name"] for row in app.rows("report")] == [template["name"]] * 40 + [""]


def test_a_page_alone_has_its_fields(app):
    app.upload({"1.html": product(1)})
    [alone] = app.ask("templates")["templates"]
    [row] = app.rows(f"fields {alone['id']}")
    assert (alone["is_template"], row["title"], row["price"]) == (False, title(1), "$11.50")


def test_the_fields_table_takes_an_example(app, cli, tmp_path):
    pages = [product(n).replace("</h1>", f"</h1><p class=made>Made in Town{'abcdef'[n]} by hand</p>") for n in range(6)]
    save(tmp_path / "items", pages)
    app.upload({f"items/{n}.html": html for n, html in enumerate(pages)})
    table = f"fields {app.ask('templates')['templates'][0]['id']}"
    app.ask("add_example", table=table, name="town", value="Townc")
    assert [row["town"] for row in app.rows(table)] == [f"Town{letter}" for letter in "abcdef"]
    assert app.rows(table) == rows_of(cli("fields", "items", "--example", "town=Townc").stdout)
    skeletons = zipfile.ZipFile(io.BytesIO(app.file("table_file", table=table, format="skeletons")[1]))
    assert {name: skeletons.read(name).decode() for name in skeletons.namelist()} == learn_templates(
        read_pages(tmp_path / "items")
    ).skeletons()


def test_corrections_of_fields_hold_in_a_later_run(app):
    app.upload({f"{n}.html": product(n) for n in range(6)})
    table = f"fields {app.ask('templates')['templates'][0]['id']}"
    app.correct("rename", "isbn", table, name="code")
    app.upload({f"{n}.html": product(n) for n in range(10, 17)}, job=app.job)
    assert app.rows(f"fields {app.ask('templates')['templates'][0]['id']}")[0]["code"] == "978-1010"


def test_a_cookie_is_sent_and_never_stored(app, site, tmp_path):
    site.routes["/own"] = lambda asked: shop() if asked.headers["Cookie"] == "id=s3cret" else (401, {}, "Log in")
    with pytest.raises(RefusedError, match="“Cookie or header”") as refusal:
        app.ask("open", address=f"{site.url}/own")
    assert ("--" not in str(refusal.value), app.ask("jobs")["jobs"]) == (True, [])
    app.ask("open", address=f"{site.url}/own".replace("//", "//ann:s3cret@"), headers="id=s3cret")
    assert (len(app.rows()), "s3cret" in json.dumps(app.ask("table", table="records"))) == (8, False)
    app.restart()
    with pytest.raises(RefusedError, match="sends Cookie, which is never saved"):
        app.ask("run_again")
    assert len(app.do("set_headers", headers="Cookie: id=s3cret")["runs"]) == 2
    assert not any(b"s3cret" in file.read_bytes() for file in tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("prices.csv", "name,price\n" + "Boot,12.50\n" * 20, "CSV"),
        ("shop.wrapper.json", Wrapper.learn(shop()).as_json(), "Load a wrapper file"),
        ("empty.html", "", "Save the page again"),
    ],
)
def test_a_file_that_is_no_page_is_named(app, name, data, advice):
    with pytest.raises(RefusedError, match=f"{name}: .*{advice}"):
        app.upload({name: data})
    assert advice in app.upload({name: data, "shop.html": shop()})["problems"][0]


def test_a_bot_check_and_a_bad_address_say_what_to_do(app, site):
    site.routes["/"] = (403, {}, "<title>Just a moment...</title><p>Checking your browser")
    with pytest.raises(RefusedError, match=r"bot check\. Save the page"):
        app.ask("open", address=f"{site.url}/")
    with pytest.raises(RefusedError, match="drop its file"):
        app.ask("open", address="file:///shop.html")


def test_files_keep_their_names_in_any_script(app):
    app.upload([("حذاء.html", story(1)), ("靴.html", story(2)), ("靴.html", story(3)), ("जूते.html", story(4))])
    names = zipfile.ZipFile(io.BytesIO(app.file("content_file", format="zip")[1])).namelist()
    assert sorted(names) == sorted(["حذاء.md", "靴.md", "靴-html-2.md", "जूते.md"])
    assert app.file("content_file", format="markdown", page=0)[0] == names[0]


def test_earlier_crawls_and_uploads_are_jobs(tmp_path):
    pages = [Page(shop(), "https://shop.example/"), Page(product(1), "https://shop.example/item/1")]
    Store(tmp_path / "s.db").save(pages, Collection("shop.example", "shop.example", "https://shop.example/"))
    app = Requests(tmp_path / "s.db")
    app.job = app.ask("jobs")["jobs"][0]["id"]
    app.correct("drop", "url")
    assert app.rows() == [{"title": row["title"], "price": row["price"]} for row in extract_records(pages[0])]
    assert [job["pages"] for job in app.ask("jobs")["jobs"]] == [2]
    app.ask("discard")
    assert (app.ask("jobs")["jobs"], Store(tmp_path / "s.db").sources()) == ([], {})


def test_scripts_are_served_as_scripts_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")  # as Windows' registry may
    client = Requests(tmp_path / "s.db").client
    assert client.get("/static/app.js").headers["Content-Type"].startswith("text/javascript")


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
def test_other_sites_are_refused(app, headers, status):
    given = {name: value for name, value in ({"X-Unstencil": "1"} | headers).items() if value}
    del app.client.headers["X-Unstencil"]
    assert app.client.post("/ask/jobs", json={}, headers=given).status_code in ({200, 202} if status == 200 else {403})


def test_requests_name_no_path_and_are_bounded(app):
    assert app.client.get("/static/%2e%2e/app.py").status_code == 404
    assert app.client.post("/ask/jobs", content=b" " * (2**20 + 1)).status_code == 413
    assert app.client.post("/upload", content=iter([b"unknown length"])).status_code == 413
    for name, body in (
        ("_results", '{"job": "a"}'),
        ("records", '{"job": 1}'),
        ("job", "[1]"),
        ("job", '{"job": "../x"}'),
    ):
        with pytest.raises(RefusedError, match=r"does not know|no longer in the store"):
            app.settled(app.client.post(f"/ask/{name}", content=body))


def test_a_token_guards_the_app(tmp_path):
    with TestClient(make_app(Store(tmp_path / "s.db"), token="right"), "http://lab.example") as client:
        assert [client.get(path).status_code for path in ("/", "/?token=wrong", "/static/app.js")] == [401] * 3
        assert [client.get(path).status_code for path in ("/?token=right", "/static/app.js")] == [200] * 2


def test_uploads_with_one_name_are_all_kept(app):
    names = ["a.html", "a.html", "a.html (2)"]
    assert app.upload([(name, story(number)) for number, name in enumerate(names)])["pages"] == 3
