import gzip
import socket
import threading
import time

import httpx2
import pytest
from pages import shop
from server import SocksProxy

from unstencil import Page, UnstencilError, Web, extract_records, read_pages, scrape
from unstencil.errors import CancelledError
from unstencil.page import page as page_module
from unstencil.sources import addresses


def in_turn(*replies):
    pending = iter(replies)
    return lambda _: next(pending)


def test_an_address_is_an_input(site):
    site.routes = {
        "/old": (301, {"Location": "/new"}, ""),
        "/new": (200, {"Content-Type": "text/html; charset=koi8-r"}, "<p>да".encode("koi8-r")),
    }
    [found] = read_pages(f"{site.url}/old#top")
    assert (found.url, found.source, found.tree.text_of(0)) == (f"{site.url}/new", f"{site.url}/new", "да")
    assert site.asked[0][1]["User-Agent"].startswith("unstencil/")


def test_passing_failures_are_retried_as_the_server_asks(site, web, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    site.routes["/"] = in_turn((429, {"Retry-After": 7}, ""), (500, {}, ""), shop())
    assert len(extract_records(web.get(site.url))) == 8
    assert waits == [7, 2]


def stall(handler):
    handler.server.closing.wait()


def endless(chunk, pause):
    def reply(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n")
        while not handler.server.closing.wait(pause):
            handler.wfile.write(chunk)

    return reply


@pytest.mark.parametrize(
    ("reply", "cause", "requests"),
    [
        ((500, {}, shop()), "answered 500", 3),
        ((429, {"Retry-After": 9999}, ""), "longer --delay", 1),
        ((503, {"Retry-After": "Mon, 1 Jan 99999999999999999999 00:00:00 GMT"}, ""), "answered 503", 3),
        ((404, {}, shop()), "answered 404", 1),
        ((302, {"Location": "/"}, ""), "redirects without end", 11),
        ((302, {"Location": "file:///etc/passwd"}, ""), "only http", 1),
        (stall, "no reply within", 3),
        (endless(b"<p>" * 99999, 0), "over the limit", 1),
        (endless(b"<p>", 0.05), "never ends", 1),
        ((200, {"Content-Length": 9999}, "<p>cut"), "download failed", 3),
        ((200, {"Content-Type": "application/pdf"}, "%PDF-"), "not a web page", 1),
        ("<title>Just a moment...</title><p>One moment", "bot check", 1),
        ((403, {}, "<p>Please verify you are human"), "bot check", 1),
        ("<title>404 Not Found</title><ul><li>Home<li>Help</ul>", "error page", 1),
    ],
)
def test_what_is_no_page_is_reported(site, monkeypatch, reply, cause, requests):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    monkeypatch.setattr(page_module, "MAX_BYTES", 2**20)
    site.routes["/"] = reply
    timeout = 0.5 if cause in {"no reply within", "never ends"} else 20
    with Web(delay=0, timeout=timeout) as web, pytest.raises(UnstencilError, match=cause):
        web.get(site.url)
    assert len(site.asked) == requests


def test_headers_go_only_to_their_host(site):
    elsewhere = site.url.replace("127.0.0.1", "localhost")
    site.routes = {
        "/": (302, {"Location": "/in"}, ""),
        "/in": (302, {"Location": f"{elsewhere}/out"}, ""),
        "/out": shop(),
    }
    with Web({"Cookie": "id=1", "X-Key": "2"}, delay=0) as web:
        web.get(site.url)
    assert [(headers["Cookie"], headers["X-Key"]) for _, headers in site.asked] == [("id=1", "2")] * 2 + [(None, None)]


def test_headers_for_two_hosts_are_refused(cli, site):
    done = cli("records", site.url, site.url.replace("127.0.0.1", "localhost"), "--header", "Cookie: a=1")
    assert (done.returncode, site.asked) == (2, [])


def test_a_password_in_an_address_is_sent_and_never_shown(site, web):
    site.routes["/"] = shop()
    assert web.get(site.url.replace("//", "//ann:pw@") + "/").url == f"{site.url}/"
    assert site.asked[0][1]["Authorization"] == "Basic YW5uOnB3"


def test_a_proxy_from_the_environment(site, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url)
    monkeypatch.setattr(addresses, "leads_inside", lambda _: False)
    site.routes["http://shop.test/"] = shop()
    with Web() as web:
        assert len(extract_records(web.get("http://shop.test/"))) == 8


def test_links_obey_robots_and_the_delay(site, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    robots = (200, {}, "User-agent: *\nDisallow: /secret\nCrawl-delay: 5")
    site.routes = {"/robots.txt": robots, "/secret": shop(), "/a": shop(), "/b": (302, {"Location": "/secret?b"}, "")}
    with Web() as web:
        home = web.get(f"{site.url}/secret").url  # the user may name what robots may not follow
        web.follow(f"{site.url}/a", home)
        for link, cause in (
            ("/secret?a", "robots.txt forbids"),
            ("/b", "robots.txt forbids"),
            ("0/a", "not on|no valid address"),
        ):
            with pytest.raises(UnstencilError, match=cause):
                web.follow(site.url + link, home)
    assert site.paths == ["/secret", "/robots.txt", "/a", "/b"]
    assert [round(wait) for wait in waits] == [5, 5]


@pytest.fixture
def public(monkeypatch):
    """A mocked internet, in which `shop.test` is public and its other names are not. Nothing is ever dialled."""
    names = {"shop.test": "93.184.216.34", "intranet.shop.test": "10.0.0.7", "v6.shop.test": "::ffff:127.0.0.1"}
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *_, **__: [(0, 0, 0, "", (names.get(host, host), 0))])
    asked = []

    def reply(request):
        asked.append(request.url.host)
        target = request.url.params.get("to")
        return httpx2.Response(302, headers={"Location": target}) if target else httpx2.Response(200, html=shop())

    with Web(delay=0, transport=httpx2.MockTransport(reply)) as web:
        yield web, names, asked


@pytest.mark.parametrize("target", ["127.0.0.1", "[::1]", "192.168.1.1", "intranet.shop.test", "v6.shop.test"])
def test_nothing_leads_from_a_public_address_to_a_private_one(public, target):
    web, _, asked = public
    with pytest.raises(UnstencilError, match="private address"):
        web.get(f"http://shop.test/?to=http://{target}/")
    with pytest.raises(UnstencilError, match=r"private address|not on"):
        web.follow(f"http://{target}/", "http://shop.test/")
    assert set(asked) == {"shop.test"}


def test_a_name_that_turns_private_is_refused(public):
    web, names, _ = public
    web.get("http://shop.test/")
    names["shop.test"] = "127.0.0.1"
    with pytest.raises(UnstencilError, match="private address"):
        web.follow("http://shop.test/2", "http://shop.test/")


def test_a_name_that_turns_private_as_it_is_dialled_is_refused(site, web, monkeypatch):
    monkeypatch.setattr(addresses, "leads_inside", lambda _: False)
    with pytest.raises(UnstencilError, match="private address"):
        web.get(site.url)
    assert site.asked == []


def test_a_saved_page_cannot_name_a_private_address(cli, site, tmp_path):
    first = site.stock(2)
    (tmp_path / "saved.html").write_text(
        site.routes["/shop?page=1"].replace("<head>", f'<head><link rel=canonical href="{first}">')
    )
    assert ("private address" in cli("records", "saved.html", "--pages", "all").err, site.asked) == (True, [])
    assert len(cli("records", "saved.html", "--pages", "all", "--url", first, "--delay", 0).out.splitlines()) == 13


@pytest.mark.parametrize("name", ["500 - Fiat parts", "Are You a Robot? | Books"])
def test_a_real_page_is_no_refusal(site, web, name):
    site.routes["/"] = shop().replace("A page", name) + "<label>Please confirm you are not a robot</label>"
    assert len(extract_records(web.get(site.url))) == 8


def test_a_given_cookie_joins_those_that_the_site_sets(site):
    site.routes = {
        "/": (302, {"Set-Cookie": "basket=7", "Location": "/a"}, ""),
        "/a": (302, {"Set-Cookie": "id=renewed", "Location": "/b"}, ""),
        "/b": shop(),
    }
    with Web({"Cookie": "id=1; region=uk"}, delay=0) as web:
        web.get(site.url)
    assert [set(headers["Cookie"].split("; ")) for _, headers in site.asked] == [
        {"id=1", "region=uk"},
        {"id=1", "region=uk", "basket=7"},
        {"id=renewed", "region=uk", "basket=7"},
    ]


def test_ten_redirects_are_followed(site, web):
    site.routes = {f"/{n}": (302, {"Location": f"\\{n + 1}"}, "") for n in range(10)} | {"/10": shop()}
    assert web.get(f"{site.url}/0").url == f"{site.url}/10"


@pytest.mark.parametrize(
    "kind",
    [
        "text/html, text/html; charset=koi8-r",
        'text/html;charset="koi8-r", text/html',
        "text/plain, TEXT/HTML;charset=koi8-r",
    ],
)
def test_a_doubled_content_type(site, web, kind):
    site.routes["/"] = (200, {"Content-Type": kind}, "<p>да".encode("koi8-r"))
    assert web.get(site.url).tree.text_of(0) == "да"


@pytest.mark.parametrize("after", [b"\n", b"\r\n<!-- cached -->", b"\0\0", gzip.compress(b"")], ids=range(4))
def test_gzip_with_something_after_it(site, web, after):
    site.routes["/"] = (200, {"Content-Encoding": "gzip"}, gzip.compress(shop().encode()) + after)
    assert web.get(site.url).html == shop().encode()


@pytest.mark.parametrize(
    ("headers", "body"),
    [({}, shop().encode()[:-300]), ({"Content-Encoding": "gzip"}, gzip.compress(shop().encode())[:-40])],
    ids=["plain", "gzip"],
)
def test_a_body_without_a_length_that_is_cut_off(site, web, monkeypatch, headers, body):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    site.routes = {
        "/cut": (200, headers | {"Content-Length": None}, body),
        "/": (200, {"Content-Length": None}, shop()),
    }
    assert len(extract_records(web.get(site.url))) == 8
    with pytest.raises(UnstencilError, match="cut off"):
        web.get(f"{site.url}/cut")


def trickle(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    while not handler.server.closing.wait(0.02):
        handler.wfile.write(b"z")


@pytest.mark.slow
@pytest.mark.parametrize("server", ["site", "secure_site"])
def test_headers_that_trickle_meet_the_deadline(request, server):
    (site := request.getfixturevalue(server)).routes["/"] = trickle
    with Web(timeout=0.5) as web, pytest.raises(UnstencilError, match="never ends"):
        web.get(site.url)


def test_cancelling_ends_the_download_under_way(site):
    cancelled = threading.Event()
    site.routes["/"] = lambda handler: cancelled.set() or stall(handler)
    with Web(cancelled=cancelled, timeout=600) as web, pytest.raises(CancelledError):
        web.get(site.url)


def test_failures_to_connect_are_put_plainly(secure_site, web, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(UnstencilError, match="certificate is not trusted"):
        web.get(secure_site.url)
    secure_site.close()
    with pytest.raises(UnstencilError, match="nothing answers there"):
        web.get(secure_site.url)


def test_a_socks_proxy(site, monkeypatch, tmp_path):
    monkeypatch.setattr(addresses, "resolve", lambda _: [])
    site.routes["/"] = shop()
    with SocksProxy(site) as proxy, Web() as web:
        monkeypatch.setenv("http_proxy", proxy.url)
        assert (len(extract_records(web.get("http://shop.test/"))), proxy.names) == (8, ["shop.test"])
    monkeypatch.setenv("http_proxy", proxy.url.replace("socks5", "socks4"))
    assert len(scrape(Page(shop())).table) == 8
    assert "proxy in the environment" in scrape(site.url).problems[0]
