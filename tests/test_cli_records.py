import csv
import gzip
import io
import json
import quopri
import re

import pytest
from pages import EXAMPLES, page, shop, title

RUSSIAN = shop(more=lambda number: f"<p class=note>Прочные ботинки для долгих прогулок, размер {number + 36}</p>")


def mhtml(html):
    return (
        b"From: <Saved by Blink>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary=cut\r\n\r\n"
        b"--cut\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n"
        b"Content-Location: https://shop.example/\r\n\r\n" + quopri.encodestring(html.encode()) + b"\r\n--cut--\r\n"
    )


SAVED = {
    "utf-16": RUSSIAN.encode("utf-16"),
    "bom": RUSSIAN.encode("utf-8-sig"),
    "declared": RUSSIAN.replace("<head>", "<head><meta charset=koi8-r>").encode("koi8-r"),
    "undeclared": RUSSIAN.encode("cp1251"),
    "crlf": RUSSIAN.replace("\n", "\r\n").encode(),
    "upper-case": re.sub(r"</?\w+| (class|href)=", lambda tag: tag[0].upper(), RUSSIAN).encode(),
    "gzip": gzip.compress(RUSSIAN.encode()),
    "mhtml": mhtml(RUSSIAN),
}
BAD = {
    "empty": b"",
    "binary": bytes(range(256)) * 4,
    "PDF": b"%PDF-1.4\n",
    "truncated": gzip.compress(shop().encode())[:-40],
    "64 MiB": gzip.compress(b" " * (2**26 + 1), 1),
    "2,000,000 elements": b"<br>" * 2_000_010,
    "no such file": None,
}


def test_a_pipe_gets_csv_with_no_bom(cli):
    done = cli("records", "-", "--url", "https://shop.example/", stdin=shop().encode())
    assert done.out.splitlines()[:2] == ["title,url,price", f"{title(0)},https://shop.example/item/0,$10.50"]
    assert (done.returncode, done.err) == (0, "")


@pytest.mark.parametrize("way", SAVED)
def test_a_page_gives_the_same_table_however_it_was_saved(cli, tmp_path, way):
    (tmp_path / "é page.html").write_bytes(SAVED[way])
    rows = json.loads(cli("records", "é page.html", "--format", "json", "--url", "https://shop.example/").out)
    assert len(rows) == 8
    assert list(rows[1].values()) == [
        title(1),
        "https://shop.example/item/1",
        "$11.50",
        "Прочные ботинки для долгих прогулок, размер 37",
    ]


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_input_is_named_and_the_rest_is_written(cli, tmp_path, cause):
    (tmp_path / "good.html").write_text(shop())
    if BAD[cause] is not None:
        (tmp_path / "bad.html").write_bytes(BAD[cause])
    done = cli("records", "bad.html", "good.html")
    [message] = done.err.splitlines()
    assert message.startswith("unstencil: bad.html: ")
    assert cause in message
    assert done.returncode == 1
    assert [row["source"] for row in csv.DictReader(io.StringIO(done.out))] == ["good.html"] * 8


def test_a_cut_off_page_is_reported_and_still_read(cli):
    done = cli("records", "-", stdin=shop().encode().partition(b"/item/7")[0])
    assert (done.returncode, "truncated" in done.err, len(done.out.splitlines())) == (1, True, 8)


@pytest.mark.parametrize("command", [("records", "-", "--save", "shop.json"), ("blocks", "-")])
def test_commands_that_read_page_by_page_report_a_cut_off_page_too(cli, command):
    done = cli(*command, stdin=shop().encode().partition(b"/item/7")[0])
    assert (done.returncode, done.err.count("truncated"), bool(done.out)) == (1, 1, True)


def test_a_folder_is_read_in_natural_order_without_a_saved_pages_frames(cli, tmp_path):
    (tmp_path / "saved/page2_files").mkdir(parents=True)
    for name in ("page10.html", "page2.html", "page2_files/advert.html"):
        (tmp_path / "saved" / name).write_text(shop(range(len(name) * 8, len(name) * 8 + 8)))
    rows = json.loads(cli("records", "saved", "--format", "json").out)
    assert [row["source"] for row in rows[::8]] == ["saved/page2.html", "saved/page10.html"]


def test_list_shows_the_lists_and_table_takes_one(cli):
    listed = json.loads(cli("records", EXAMPLES / "shop.html", "--list", "--format", "json").out)
    assert (listed[1]["table"], listed[1]["rows"], listed[1]["preview"]) == (2, 10, "Size 37 | Size 38 | Size 39")
    assert cli("records", EXAMPLES / "shop.html", "--table", 2).out.startswith("title\nSize 37\n")
    assert "no list 9" in cli("records", EXAMPLES / "shop.html", "--table", 9).err


def test_a_page_with_no_list_writes_nothing(cli, tmp_path):
    done = cli("records", "-", "-o", "out.csv", stdin=page("<p>Hello</p>").encode())
    assert (done.returncode, "no main list" in done.err, list(tmp_path.iterdir())) == (1, True, [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "out.doc"], "cannot tell the format"),
        (["-o", "nowhere/out.csv"], "folder does not exist"),
        (["-o", "in.html", "--format", "csv"], "also an input"),
        (["--url", "shop.example"], "whole address"),
    ],
)
def test_wrong_usage(cli, tmp_path, arguments, cause):
    (tmp_path / "in.html").write_text(shop())
    done = cli("records", "in.html", *arguments)
    assert (done.returncode, cause in done.err, (tmp_path / "in.html").read_text()) == (2, True, shop())
