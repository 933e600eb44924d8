"""Files as people save them give what the clean page gives, or a message that names the cause."""

import gzip
import json
import re
import threading
import zipfile
from base64 import b64encode
from html import escape
from io import BytesIO

import fsspec
import pytest
from fastwarc.stream_io import ZstdWriter
from pages import card, page, save, shop, words
from test_archives import record

from unstencil import Batch, Page, UnstencilError, extract_records, read_pages
from unstencil.sources.reading import Inputs

URL = "https://shop.example/"
CLEAN = shop(more=lambda number: f"<p>{words(number, 2)} Café {words(-number, 3)} crème</p>")
XHTML = CLEAN.replace("<!doctype html><html", '<html xmlns="http://www.w3.org/1999/xhtml"')


def har(**content):
    entries = [
        {"request": {"url": f"{URL}a.js"}, "response": {"status": 200, "content": {"mimeType": "text/javascript"}}},
        {"request": {"url": URL}, "response": {"status": 200, "content": {"mimeType": "text/html"} | content}},
    ]
    return json.dumps({"log": {"version": "1.2", "entries": entries}}, indent=2)


def chunked(data, size=97):
    return (
        b"".join(b"%x\r\n%s\r\n" % (len(each), each) for each in re.findall(b".{1,%d}" % size, data, re.S))
        + b"0\r\n\r\n"
    )


def zstandard(data):
    class Kept(BytesIO):
        def close(self):
            pass

    with ZstdWriter(stream := Kept()) as writer:
        writer.write(data)
    return stream.getvalue()


def in_shadow(html):
    tree = '<template shadowrootmode="closed"><style>p { display: none }</style><h2><slot name="t">none</slot></h2><slot></slot></template>'
    html = re.sub(r"<h2><a (.*?)</h2>(.*?)</div>", rf'{tree}\2<a slot="t" \1</div>', html)
    return html.replace("<main>", '<main><template shadowrootmode="open">').replace("</main>", "</template></main>")


def viewed_in_chrome(html):
    lines = (
        f'<tr><td class="line-number"></td><td class="line-content"><span class="html-tag">{escape(each)}</span></td></tr>'
        for each in html.splitlines()
    )
    return f'<html><body><div class="line-gutter-backdrop"></div><table>{"".join(lines)}</table></body></html>'


CHUNKED = "Content-Type: text/html\r\nTransfer-Encoding: chunked"
SAVED = {
    "prolog.html": '<?xml version="1.0"?>' + XHTML.replace("<title>", '<script src="a.js"/><title>'),
    "no prolog.html": XHTML.replace("<main>", "<main><textarea />"),
    "cdata.xhtml": XHTML.replace("Café", "<![CDATA[Café]]>").replace("<h2>", '<span hidden="" /><h2>'),
    "latin.xhtml": f'<?xml version="1.0" encoding="ISO-8859-15"?>{XHTML}'.encode("iso-8859-15"),
    "utf-16.xhtml": f'<?xml version="1.0" encoding="UTF-16"?>{XHTML}'.replace("<title>A page</title>", "<title/>").encode("utf-16"),
    "shadow.html": in_shadow(CLEAN),
    "stale.html": CLEAN.replace("<title>", "<meta charset=shift_jis><title>"),
    "chrome source.html": viewed_in_chrome(CLEAN),
    "firefox source.html": f'<html><body id="viewsource"><pre id="line1">{escape(CLEAN)}</pre></body></html>',
    "text.har": har(text=CLEAN),
    "base64.har": har(text=b64encode(CLEAN.encode()).decode(), encoding="base64"),
    "newline.html.gz": gzip.compress(CLEAN.encode()) + b"\n",
    "a.warc.zst": zstandard(record(URL, CLEAN.encode())),
    "odd coding.warc": record(URL, chunked(CLEAN.encode()), f"{CHUNKED}\r\nContent-Encoding: UTF-8"),
    "no header.warc": record(URL, chunked(CLEAN.encode())),
    "no end.warc": record(URL, chunked(CLEAN.encode())[:-20], CHUNKED),
    "no chunks.warc": record(URL, gzip.compress(CLEAN.encode()), f"{CHUNKED}\r\nContent-Encoding: gzip"),
    "quoted.warc": record(URL, CLEAN.encode("mac-roman"), 'Content-Type: text/html; charset="macintosh"'),
}  # fmt: skip


@pytest.mark.parametrize("name", SAVED)
def test_it_reads_as_the_clean_page(tmp_path, name):
    (tmp_path / name).write_bytes(SAVED[name].encode() if isinstance(SAVED[name], str) else SAVED[name])
    table = Batch(tmp_path / name, url=URL).records(with_source=False)
    assert (table, len(table)) == (extract_records(Page(CLEAN, URL)), 8)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.html", CLEAN.replace("<title>", "<meta charset=utf-8><title>").encode("cp1252"), "--encoding"),
        ("a.har", har().encode(), "holds no HTML"),
        ("a.har", har(text=CLEAN).encode()[:-99], "HAR file is cut off"),
        ("a.csv", b"name,price\nsock,3\n", "CSV, not HTML"),
        ("a.html", b'[{"name": "<b>sock</b>"}]', "JSON, not HTML"),
        ("a.html.zst", zstandard(CLEAN.encode()), "Zstandard"),
        ("a.html", b"{\\rtf1\\ansi <p>", "RTF"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_it_is_reported_by_name(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(UnstencilError, match=cause):
        Batch(tmp_path / name).records()


def test_a_stray_byte_is_no_wrong_encoding():
    assert len(Batch(Page(f"<meta charset=utf-8>{CLEAN}".encode().replace(b"Results", b"Result\xff"))).records()) == 8


def test_markup_for_an_html_parser_is_not_read_as_xhtml():
    html = XHTML.replace("<main>", '<main><b/>bold</b><script src="a.js"/></script>')
    assert Page(html).body.select_one("b").text == "bold"


def test_a_folder_says_how_many_files_it_passed_over(tmp_path):
    folder, notes = save(tmp_path / "pages", [CLEAN]), []
    for name in ("a.pdf", "b.webarchive", ".DS_Store"):
        (folder / name).write_text("x")
    assert len(Batch(folder, on_note=notes.append).records()) == 8
    assert notes == [f"{folder}: passed over 2 files that are not web pages, such as {folder}/a.pdf."]


@pytest.mark.parametrize(
    ("encoding", "reference", "address"),
    [
        ("utf-8", "\\a\\é b?q=é#é", "https://shop.example/a/%C3%A9%20b?q=%C3%A9#%C3%A9"),
        ("windows-1252", "/é?q=é&r=&#1103;#é", "https://shop.example/%C3%A9?q=%E9&r=%26%231103%3B#%C3%A9"),
        ("shift_jis", "?q=日", "https://shop.example/?q=%93%FA"),
        ("utf-16", "?q=é", "https://shop.example/?q=%C3%A9"),
        ("utf-8", "\\\\BÜCHER.example:443/a/../b", "https://xn--bcher-kva.example/b"),
    ],
)
def test_links_follow_the_url_standard(encoding, reference, address):
    found = Page(page(card(1).replace("/item/1", reference)).encode(encoding), URL, encoding)
    assert found.links.absolute(found.body.select_one("h2 a").attr("href")) == address


def test_pages_in_a_zip_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "p.zip", "w") as archive:
        for name in ("a.html", "b.html", "c.txt"):
            archive.writestr(name, f"<p>{name}")
    found = read_pages(f"zip://*.html::{tmp_path}/p.zip")
    assert [(each.source, each.tree.text_of(0)) for each in found] == [
        (f"zip://{name}::{tmp_path}/p.zip", name) for name in ("a.html", "b.html")
    ]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_an_ftp_server_and_a_refused_login(tmp_path):
    from pyftpdlib.authorizers import DummyAuthorizer
    from pyftpdlib.handlers import FTPHandler
    from pyftpdlib.servers import FTPServer

    (users := DummyAuthorizer()).add_user("ann", "s3cret", str(save(tmp_path / "pages", ["<p>a", "<p>b"])))
    server = FTPServer(
        ("127.0.0.1", 0), type("Handler", (FTPHandler,), {"authorizer": users, "auth_failed_timeout": 0})
    )
    host, errors, done = f"127.0.0.1:{server.address[1]}", [], threading.Event()

    def serve():
        while not done.is_set():
            server.serve_forever(0.01, blocking=False, handle_exit=False)
        server.close_all()

    threading.Thread(target=serve, daemon=True).start()
    names = (f"ftp://ann:wr0ng@{host}/0.html", f"ftp://ann:s3cret@{host}/0.html", f"ftp://ann:s3cret@{host}/*.html")
    found = [(each.source, each.tree.text_of(0)) for each in read_pages(names, on_error=errors.append)]
    done.set()
    assert found == [(f"ftp://{host}/{number}.html", "ab"[number]) for number in (0, 0, 1)]
    assert [("530" in str(each), "wr0ng" in str(each)) for each in errors] == [(True, False)]


def test_a_changed_remote_file_is_another_shard():
    def shards():
        return list(Inputs(["memory://changing"]).shards())

    (system := fsspec.filesystem("memory")).pipe("/changing/a.html", b"<p>a")
    assert (before := shards()) == shards()
    system.pipe("/changing/a.html", b"<p>b")
    assert shards() != before
