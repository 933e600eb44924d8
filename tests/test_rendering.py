"""Live pages in a real browser."""

import asyncio
import json
import threading
from contextlib import closing

import pytest
from pages import card, page, shop, title
from server import Site, SocksProxy

from unstencil import Browser, Page, UnstencilError, Web, extract_records, scrape
from unstencil.sources import addresses
from unstencil.sources.browser import find_browser, tab, traffic

pytestmark = pytest.mark.slow

SCRIPT = {"Content-Type": "text/javascript"}


def cards(start=0, stop=6):
    return "".join(map(card, range(start, stop)))


def app(script, more=""):
    show = "const show = (html) => document.querySelector('.results').innerHTML = html;"
    return page(f"<div class=results></div>{more}<script>{show}\n{script}</script>")


def titles(table):
    return [row["title"] for row in table]


def expected(start=0, stop=6):
    return list(map(title, range(start, stop)))


@pytest.fixture
def web(browser):
    with Web(browser=browser, delay=0) as started:
        yield started


@pytest.fixture
def other():
    with closing(Site()) as started:
        yield started


def test_load_more_is_pressed(site, web, monkeypatch):
    script = """let n = 0; async function more() {
        document.querySelector('.results').innerHTML += await (await fetch('/cards/' + n++)).text();
        document.querySelector('button').hidden = n == 3; } more();"""
    site.routes = {f"/cards/{n}": cards(5 * n, 5 * n + 5) for n in range(3)}
    site.routes["/"] = app(script, "<button onclick=more()>Load more</button>")
    assert titles(extract_records(web.get(site.url))) == expected(0, 15)

    site.routes["/cards/2"] = (500, {}, "")
    assert "may lack records" in scrape(site.url, web=web).problems[0]
    monkeypatch.setattr(traffic, "LONG_POLL", 2)
    site.routes["/cards/2"] = lambda handler: handler.server.closing.wait() and None
    assert "may lack records" in scrape(site.url, web=web).problems[0]


def test_a_page_that_never_rests_is_still_read(site, web):
    site.routes = {"/p": "ok"}
    site.routes["/"] = (
        shop() + "<script>setInterval(() => fetch('/p').then(() => document.head.append(new Image)), 200)</script>"
    )
    result = scrape(site.url, web=web)
    assert (len(result.table), result.problems) == (8, ())


def test_scrolling_loads_more(site, web):
    script = f"""const all = {json.dumps([cards(20 * n, 20 * n + 20) for n in range(3)])}; let n = 1; show(all[0]);
        onscroll = () => scrollY && show(all.slice(0, ++n).join(''))"""
    site.routes["/"] = app(script)
    assert titles(extract_records(web.get(site.url))) == expected(0, 60)


def test_a_list_that_outgrows_the_scrolling_says_so(site, web, monkeypatch):
    monkeypatch.setattr(tab, "SCROLLS", 2)
    script = f"""const all = {json.dumps([cards(5 * n, 5 * n + 5) for n in range(5)])}; let n = 0;
        const more = () => show(all.slice(0, ++n).join('')); more();"""
    site.routes["/"] = app(script, "<button onclick=more()>Load more</button>")
    short, whole = scrape(site.url, web=web), scrape(site.url, pages="all", web=web)
    assert (len(short.table), "--pages all" in short.problems[0]) == (15, True)
    assert (titles(whole.table), whole.problems) == (expected(0, 25), ())


def test_the_fragment_chooses_the_view(site, web):
    site.routes["/"] = app(f"show(location.hash == '#/shoes' ? {cards(10, 16)!r} : {cards()!r})")
    found = web.get(f"{site.url}/#/shoes")
    assert (titles(extract_records(found)), found.url) == (expected(10, 16), f"{site.url}/#/shoes")


def test_pictures_keep_their_addresses(site, web, browser):
    site.routes["/"] = shop(more=lambda n: f"<img src=/img/{n}.jpg onerror=\"this.src='/none.png'\">")
    for found in (web.get(site.url), browser.render(Page(site.routes["/"], site.url))):
        assert extract_records(found).rows[3]["image"] == f"{site.url}/img/3.jpg"


def test_scripts_load_side_by_side(site, web):
    together = threading.Barrier(4, timeout=15)
    site.routes = {f"/{n}.js": lambda _: (200, SCRIPT, f"n += {together.wait() >= 0:d}") for n in range(72)}
    tags = "".join(f"<script src=/{n}.js></script>" for n in range(72))
    site.routes["/"] = app(f"if (n == 72) show({cards()!r})", f"<script>var n = 0</script>{tags}")
    assert titles(extract_records(web.get(site.url))) == expected()


def test_a_script_may_redirect_within_the_site(site, other, web, browser):
    site.routes = {"/": "<script>location.replace('/shop')</script>", "/shop": shop(range(6))}
    assert (titles(extract_records(found := web.get(site.url))), found.url) == (expected(), f"{site.url}/shop")
    site.routes["/"] = f"<script>location.replace('{other.url}')</script>"
    with pytest.raises(UnstencilError, match="sends its reader on"):
        web.get(site.url)
    saved = browser.render(shop(range(6), head=site.routes["/"]))
    assert (titles(extract_records(saved)), other.asked) == (expected(), [])


def test_cookies_and_headers_work_as_in_a_browser(site, web):
    def api(handler):
        is_right = (handler.command, handler.body, set(handler.headers["Cookie"].split("; "))) == (
            "POST",
            "token=t1",
            {"token=t1", "mine=2"},
        )
        return (200, {"X-Total-Count": 6}, cards() * is_right)

    script = """const token = document.cookie; document.cookie = 'mine=2';
        fetch('/old', {method: 'POST', body: token}).then(async (reply) =>
            reply.headers.get('X-Total-Count') == 6 && show(await reply.text()))"""
    site.routes = {"/": (200, {"Set-Cookie": "token=t1"}, app(script)), "/old": (307, {"Location": "/api"}, "")}
    site.routes |= {"/api": api, "/next": shop()}
    assert titles(extract_records(web.get(site.url.replace("127.0.0.1", "localhost")))) == expected()
    web.get(f"{site.url.replace('127.0.0.1', 'localhost')}/next")
    assert [set(each["Cookie"].split("; ")) for path, each in site.asked if path == "/next"] == [{"token=t1", "mine=2"}]


def test_a_redirected_module_imports_from_its_new_address(site, web):
    site.routes = {
        "/": app("", "<script type=module src=/app.js></script>"),
        "/app.js": (302, {"Location": "/v2/app.js"}, ""),
        "/v2/app.js": (200, SCRIPT, "import html from './data.js'; show(html)"),
        "/v2/data.js": (200, SCRIPT, f"export default {cards()!r}"),
    }
    assert titles(extract_records(web.get(site.url))) == expected()


def test_shadow_trees_and_lone_surrogates(site, web):
    inside = (
        '<style>i { display: none }</style><div class=card><h2><slot name="t"></slot></h2><i>no</i><slot></slot></div>'
    )
    script = f"""customElements.define('x-card', class extends HTMLElement {{
        connectedCallback() {{ this.attachShadow({{mode: 'closed'}}).innerHTML = {inside!r} }} }});
        show({expected()}.map((name, n) => `<x-card><b>$${{n}}.50</b><a slot=t href=/${{n}}>${{name}}</a></x-card>`).join(''));
        document.querySelector('h1').append('\\ud83d')"""
    site.routes["/"] = app(script)
    found = web.get(site.url)
    assert extract_records(found).rows[1] == {"title": title(1), "url": f"{site.url}/1", "price": "$1.50"}
    assert "Results\ufffd" in found.tree.text_of(0)


def test_it_works_inside_an_event_loop_and_trusts_the_same_authorities(browser_program, secure_site):
    secure_site.routes = {"/": app("fetch('/api').then(async (reply) => show(await reply.text()))"), "/api": cards()}

    async def notebook():
        with Browser() as browser, Web(browser=browser) as web:
            return titles(extract_records(web.get(secure_site.url)))

    assert asyncio.run(notebook()) == expected()


def test_an_untrusted_certificate_is_refused(site, web, secure_site):
    secure_site.routes["/a.js"] = (200, SCRIPT, "")
    site.routes["/"] = shop(head=f"<script src={secure_site.url}/a.js></script>")
    assert (len(extract_records(web.get(site.url))), secure_site.asked) == (8, [])


def test_the_users_headers_go_only_to_their_host_and_port(site, other, browser):
    site.routes = {"/": shop(head="<script src=/a.js></script>"), "/a.js": (302, {"Location": f"{other.url}/b.js"}, "")}
    with Web({"Cookie": "id=1", "X-Key": "2"}, browser=browser) as web:
        web.get(site.url)
    assert [(each["Cookie"], each["X-Key"]) for path, each in site.asked if path == "/a.js"] == [("id=1", "2")]
    assert [(each["Cookie"], each["X-Key"]) for _, each in other.asked] == [(None, None)]


@pytest.mark.parametrize("is_public", [True, False])
def test_only_a_private_page_reaches_a_private_address(site, other, web, monkeypatch, is_public):
    """Both servers are on loopback. The first is taken for public, and the second only has a name that is private."""
    monkeypatch.setattr(
        addresses, "resolve", lambda host: ["127.0.0.1"] if host != "localhost" else ["::ffff:127.0.0.1"]
    )
    monkeypatch.setattr(addresses, "is_private", lambda address: address != "127.0.0.1" or not is_public)
    inside = other.url.replace("127.0.0.1", "localhost")
    script = f"""fetch('{inside}/fetch'); fetch('/away'); new WebSocket('{inside.replace("http", "ws")}/socket');
        new Worker(URL.createObjectURL(new Blob(["fetch('{inside}/worker')"]))); show({cards()!r})"""
    site.routes = {"/": app(script, f"<iframe src={inside}/frame></iframe>"), "/away": (302, {"Location": inside}, "")}
    assert len(extract_records(web.get(site.url))) == 6
    assert set(other.paths) == (set() if is_public else {"/fetch", "/", "/socket", "/worker"})


@pytest.mark.parametrize("kind", ["http", "socks"])
def test_the_environments_proxy_serves_the_browser_too(site, web, monkeypatch, kind):
    monkeypatch.setattr(addresses, "resolve", lambda _: [])
    origin = "http://shop.test" * (kind == "http")
    site.routes = {f"{origin}/": app("fetch('/api').then(async (r) => show(await r.text()))"), f"{origin}/api": cards()}
    with SocksProxy(site) as socks:
        monkeypatch.setenv("http_proxy", site.url if kind == "http" else socks.url)
        assert titles(extract_records(web.get("http://shop.test/"))) == expected()


PAGERS = {
    "button": "`<button onclick='go(${n + 1})' ${n == 3 ? 'disabled' : ''}>Next</button>`",
    "numbers": "[1, 2, 3].map((m) => m == n ? `<b>${m}</b>` : `<a href='javascript:go(${m})'>${m}</a>`).join(' ')",
    "dead on the last page": "`<a href=# onclick='${n < 3} && go(${n + 1}); return false'>Next ›</a>`",
}


@pytest.mark.parametrize("pager", PAGERS)
def test_a_pager_that_works_by_script_is_pressed(site, web, pager):
    script = f"""async function go(n) {{
        show(await (await fetch('/api/' + n)).text()); document.querySelector('#p').innerHTML = {PAGERS[pager]} }} go(1)"""
    site.routes = {"/": app(script, "<p id=p></p>")} | {f"/api/{n}": cards(6 * n - 6, 6 * n) for n in (1, 2, 3)}
    result = scrape(site.url, pages="all", web=web)
    assert (titles(result.table), result.problems) == (expected(0, 18), ())


def test_a_pager_that_works_by_form_is_pressed_and_its_failure_reported(site, web):
    def listing(handler):
        number = int(getattr(handler, "body", "page=1").removeprefix("page="))
        form = (
            f"<form method=post><input type=hidden name=page value={number + 1}><input type=submit value=Next></form>"
        )
        return page(f"<div>{cards(6 * number - 6, 6 * number)}</div>{form}") if number < 3 else (500, {}, "<p>Oops")

    site.routes["/"] = listing
    result = scrape(site.url, pages="all", web=web)
    assert (titles(result.table), "answered 500" in result.problems[0]) == (expected(0, 12), True)


def test_a_page_that_never_yields_is_given_up(site, browser):
    site.routes = {"/": "<p>Hello<script>for (;;);</script>", "/shop": shop()}
    with Web(browser=browser, timeout=2, delay=0) as web, pytest.raises(UnstencilError, match="could not be rendered"):
        web.get(site.url)
    assert len(extract_records(browser.render(shop()))) == 8


@pytest.mark.parametrize(
    ("setting", "program"),
    [
        ("LOCALAPPDATA", "Google/Chrome/Application/chrome.exe"),
        ("PROGRAMFILES(X86)", "Microsoft/Edge/Application/msedge.exe"),
    ],
)
def test_browsers_are_found_where_windows_keeps_them(tmp_path, monkeypatch, setting, program):
    (tmp_path / program).parent.mkdir(parents=True)
    (tmp_path / program).touch(0o755)
    monkeypatch.delenv("UNSTENCIL_BROWSER", raising=False)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv(setting, str(tmp_path))
    monkeypatch.setattr("unstencil.sources.browser.program._MAC_APPS", ())
    assert find_browser() == str(tmp_path / program)
