"""WARC files and crawls."""

import gzip

import fsspec
import pytest
from pages import page, product, shop

from unstencil import Store, UnstencilError, Web, crawl, read_pages
from unstencil.sources import reading


def record(url, body, headers="Content-Type: text/html", status="200 OK", kind="response"):
    block = f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + body
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Record-ID: <urn:uuid:1>\r\nWARC-Target-URI: <{url}>\r\n"
    head += f"Content-Type: application/http;msgtype={kind}\r\nContent-Length: {len(block)}\r\n\r\n"
    return head.encode() + block + b"\r\n\r\n"


PACKINGS = {
    "a.warc": b"".join,
    "a.warc.gz": lambda records: b"".join(map(gzip.compress, records)),
    "whole.warc.gz": lambda records: gzip.compress(b"".join(records)),
    "no suffix": b"".join,
}


@pytest.mark.parametrize("name", PACKINGS)
def test_the_pages_of_an_archive(tmp_path, name):
    packed, coded = gzip.compress(b"<p>two"), "Content-Type: text/html\r\nContent-Encoding: gzip"
    records = [
        record("http://a.example/1", "<p>да".encode("koi8-r"), "Content-Type: TEXT/HTML; charset=koi8-r"),
        record("http://a.example/1", b"", kind="request"),
        record(
            "http://a.example/2",
            b"%x\r\n%s\r\n0\r\n\r\n" % (len(packed), packed),
            f"{coded}\r\nTransfer-Encoding: chunked",
        ),
        record("http://a.example/3", b"<p>three", coded),
        record("http://a.example/4", b"<p>four", "Content-Type: text/html; charset=nonsense"),
        record("http://a.example/5.png", b"\x89PNG", "Content-Type: image/png"),
        record("http://a.example/6", b"<p>gone", status="404 Not Found"),
    ]
    (tmp_path / name).write_bytes(PACKINGS[name](records))
    assert [(each.url, each.tree.text_of(0)) for each in read_pages(tmp_path / name)] == [
        (f"http://a.example/{number}", text) for number, text in enumerate(["да", "two", "three", "four"], 1)
    ]


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_ranges_cover_each_record_once_and_a_cut_is_reported(tmp_path, monkeypatch, name):
    monkeypatch.setattr(reading, "SHARD_BYTES", 20_000)
    urls = [f"http://a.example/{number}" for number in range(60)]
    data = PACKINGS[name]([record(url, product(number).encode()) for number, url in enumerate(urls)])
    (tmp_path / name).write_bytes(data[:-400])
    shards, errors = list(reading.Inputs([tmp_path / name]).shards()), []
    assert len(shards) > 4
    assert [each.url for each in read_pages(tmp_path / name, on_error=errors.append)] == urls[:-1]
    assert ["cut off" in str(error) for error in errors] == [True]


def test_remote_inputs():
    system = fsspec.filesystem("memory")
    system.pipe({"/crawl/a.warc": record("http://a.example/", b"<p>a"), "/crawl/b.html": b"<p>b", "/crawl/c.png": b""})
    for name in ("memory://crawl", "memory://crawl/[ab].*"):
        assert [each.tree.text_of(0) for each in read_pages(name)] == ["a", "b"]


@pytest.fixture
def small_site(site):
    links = "".join(
        f'<a href="{each}">x</a>' for each in ("/shop?page=1#top", "/secret", "/file", "/logout", "http://localhost/")
    )
    site.stock(2, each=3)
    sitemap = gzip.compress(f"<urlset><url><loc>{site.url}/orphan?a&amp;b</loc></url></urlset>".encode())
    site.routes |= {
        "/": page(links).replace("<nav>", "<!--").replace("</nav>", "-->"),
        "/robots.txt": f"User-agent: *\nDisallow: /secret\nSitemap: {site.url}/index.xml",
        "/index.xml": f"<sitemapindex><sitemap><loc>{site.url}/map.xml.gz</loc></sitemap></sitemapindex>",
        "/map.xml.gz": (200, {}, sitemap),
        "/file": (200, {"Content-Type": "application/zip"}, "PK"),
        **dict.fromkeys(("/orphan?a&b", "/home", "/about", "/help", "/contact"), shop([])),
    }
    paths = [
        "/",
        "/orphan?a&b",
        "/home",
        "/about",
        "/help",
        "/contact",
        *(each for each in site.routes if each.startswith(("/shop", "/item"))),
    ]
    return {site.url + path for path in paths}


@pytest.mark.parametrize("name", ["site.warc.gz", "site.db"])
def test_a_crawl_goes_on_where_it_stopped(cli, site, small_site, tmp_path, name):
    command = ["crawl", f"{site.url}/", "--delay", 0, "-o" if "warc" in name else "--store", name]
    assert "5 pages" in cli(*command, "--max-pages", 5).err
    if "warc" in name:
        with (tmp_path / name).open("ab") as stream:
            stream.write(gzip.compress(record("http://half", b"<p>" * 99))[:-30])
    done = cli(*command)
    assert done.returncode == 0, done.err
    assert sorted(each.url for each in read_pages(tmp_path / name)) == sorted(small_site)
    assert [path for path in site.paths if path in {"/shop?page=1", "/secret", "/logout"}] == ["/shop?page=1"]


def test_a_crawl_into_each_database(site, small_site, location):
    with Web(delay=0) as web:
        assert crawl(f"{site.url}/", Store(location), web=web) == len(small_site)
    assert {each.url for each in read_pages(location)} == small_site


def test_a_crawl_leaves_another_file_alone(site, small_site, tmp_path):
    (path := tmp_path / "x.warc.gz").write_bytes(data := gzip.compress(b"my notes"))
    with pytest.raises(UnstencilError, match="no WARC"):
        crawl(f"{site.url}/", path)
    assert path.read_bytes() == data


def test_a_crawl_leaves_a_cut_archive_of_one_member_alone(site, small_site, tmp_path):
    data = PACKINGS["whole.warc.gz"]([record(f"http://a.example/{n}", product(n).encode()) for n in range(9)])[:-99]
    (path := tmp_path / "x.warc.gz").write_bytes(data)
    with pytest.raises(UnstencilError, match="no WARC"):
        crawl(f"{site.url}/", path)
    assert path.read_bytes() == data


def test_a_crawl_tells_pages_from_actions(site, tmp_path):
    pages, actions = ["/catalog-outdoor", "/wicker-basket"], ["/log-out", "/warenkorb/?add=1", "/?add-to-cart=2"]
    site.routes = dict.fromkeys([*pages, *actions], "<p>A page") | {"/old": (301, {"Location": pages[0]}, "")}
    site.routes["/"] = "".join(f'<a href="{each}">x</a>' for each in site.routes)
    with Web(delay=0) as web:
        crawl(f"{site.url}/", tmp_path / "a.warc.gz", web=web)
    assert [each for each in site.paths if each in {*pages, *actions}] == pages


def test_a_cut_anywhere_is_reported(tmp_path):
    first, second = (gzip.compress(record(f"http://a.example/{n}", product(n).encode())) for n in range(2))
    for size in range(3, len(second) - 12, 7):
        (tmp_path / "a.warc.gz").write_bytes(first + second[:size])
        errors = []
        assert (len(list(read_pages(tmp_path / "a.warc.gz", on_error=errors.append))), len(errors)) == (1, 1)


def xml_sitemap(*links, prefix=""):
    entries = "".join(f"<{prefix}url><{prefix}loc>{each}</{prefix}loc></{prefix}url>" for each in links)
    return f'\n<?xml version="1.0"?><{prefix}urlset xmlns:sm="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{prefix}urlset>'


@pytest.mark.parametrize(
    "sitemap",
    [
        "\ufeff{}\r\n",
        xml_sitemap("<![CDATA[ {} ]]>"),
        xml_sitemap("{}", prefix="sm:"),
        xml_sitemap("../lone?a[0]=1"),
        '<rss version="2.0"><channel><item><link>{}</link></item></channel></rss>',
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry><link rel="edit" href="/no"/><link href="{}"/></entry></feed>',
    ],
    ids=["text", "cdata", "prefix", "relative", "rss", "atom"],
)
def test_each_form_of_sitemap(site, web, tmp_path, sitemap):
    site.routes = {"/": "<p>Home", "/lone?a[0]=1": "<p>Lone", "/robots.txt": "Sitemap: /maps/a"}
    site.routes["/maps/a"] = sitemap.format(f"{site.url}/lone?a[0]=1")
    assert crawl(site.url, tmp_path / "a.warc.gz", web=web) == 2


def test_many_sitemaps_on_another_origin_and_those_that_fail(site, web, tmp_path):
    elsewhere, errors = site.url.replace("127.0.0.1", "localhost"), []
    index = "".join(f"<sitemap><loc>{elsewhere}/{n}.xml</loc></sitemap>" for n in range(62))
    site.routes = {"/": "<p>Home", "/sitemap.xml": f"<sitemapindex>{index}</sitemapindex>"}
    site.routes |= {f"/{n}.xml": xml_sitemap(f"{site.url}/{n}") for n in range(61)} | {
        f"/{n}": "<p>A" for n in range(61)
    }
    site.routes["/60.xml"] = xml_sitemap(f"{site.url}/60", "a & b")
    assert crawl(site.url, tmp_path / "a.warc.gz", web=web, on_error=errors.append) == 62
    assert ["no valid XML" in str(errors[0]), "no such sitemap" in str(errors[1]), len(errors)] == [True, True, 2]


def test_a_crawl_follows_frames_and_refreshes(site, web, tmp_path):
    site.routes = {
        "/": '<meta http-equiv="Refresh" content="0; URL=\'frames\'">',
        "/frames": '<frameset><frame src="menu"><frame src="main"></frameset>',
        "/menu": "<p>Menu",
        "/main": "<p>Main",
    }
    assert crawl(site.url, tmp_path / "a.warc.gz", web=web) == 4
