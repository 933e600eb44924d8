"""Hostile pages, through every job, under a cap on memory and time. Each gives a result or a clear refusal."""

import gzip
import os
import re
import resource
import subprocess
import sys
from pathlib import Path

import jinja2
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import paragraph, product, save, shop, story

import unstencil
from unstencil.columns.table import Series, Table
from unstencil.columns.table.typed import typed_cells
from unstencil.content.blocks.leaves import visible_text
from unstencil.content.blocks.overlay import overlay
from unstencil.language import Type, common_type
from unstencil.templates.stencil import Stencil
from unstencil.templates.stencil.skeleton import write_skeleton

MEMORY = 3 * 2**30
SECONDS = 40

HOSTILE = {
    "nested": lambda n: "<div>" * 100_000 + f"<p>{n} {paragraph(n)}",
    "nested lists": lambda n: "".join(f"<ul><li>{n} {each}" for each in range(5000)),
    "nested tables": lambda n: "".join(f"<table><tr><td>{n}<td>{each}" for each in range(3000)),
    "unclosed": lambda n: "".join(f"<b><a href=/{each}><font size=2><p>{n} {each}" for each in range(3000)),
    "siblings": lambda n: f"<i>{n}</i>" + "<br>" * 1_000_000,
    "text": lambda n: f"<p>{n} " + "word " * 2_000_000,
    "one word": lambda n: f"<h1>{n}" + "9" * 10_000_000,
    "attribute": lambda n: (
        f'<a class="{"a-b " * 1_000_000}" style="{"font-size:" * 300_000}" href="{"../" * 999_999}">{n}'
    ),
    "spans": lambda n: (
        "<table>" + "".join(f"<tr><td colspan=1000000 rowspan=1000000>{n}<td>{each}" for each in range(300))
    ),
    "NUL": lambda n: shop(range(n, n + 8)).replace("e", "e\0", 40),
}


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def every_job(name):
    """Runs in a process of its own."""
    first, second = (unstencil.Page(HOSTILE[name](number).encode(), "https://a.example/") for number in (1, 2))
    if len(table := unstencil.extract_records(first)):
        assert unstencil.Wrapper.learn(first).apply(first).table.names
        assert table.columns
    unstencil.find_tables(first)
    unstencil.next_link(first)
    content = unstencil.extract_content(first)
    assert "1" in content.row()["markdown"]
    assert overlay(first, content.blocks, 10)
    for template in (templates := unstencil.learn_templates([first, second])):
        assert template.skeleton
        assert any(template.fields(second).values())
        assert "2" in unstencil.extract_content(second, templates).text
    assert isinstance(templates.parts, tuple)


@pytest.mark.parametrize("name", HOSTILE)
@pytest.mark.slow
def test_a_hostile_page(name):
    command = [sys.executable, "-c", f"import test_bad_input; test_bad_input.every_job({name!r})"]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        command, cwd=Path(__file__).parent, env=environment, preexec_fn=capped, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-1500:]


@pytest.mark.parametrize("command", ["records", "content", "fields", "report", "learn"])
def test_bad_files_are_named_and_the_rest_is_done(cli, tmp_path, command):
    folder = save(tmp_path / "mes pages é", (shop(range(n, n + 8)) for n in range(0, 32, 8)))
    bad = {
        "bomb.html.gz": (gzip.compress(b" " * 2**24) * 400, "over the limit"),
        "paper.html": (b"%PDF-1.7\n", "a PDF"),
        "cut.warc": (b"WARC/1.0\r\nWARC-Type: response\r\nContent-Length: 999\r\n\r\nHTTP/1.1 200", "cut off"),
        "many.html": (b"<br>" * 2_000_001, "2,000,000 elements"),
    }
    for name, (data, _) in bad.items():
        (folder / name).write_bytes(data)
    done = cli(command, folder.name)
    lines = done.err.splitlines()
    assert {
        name: [cause in line for line in lines if name in line] for name, (_, cause) in bad.items()
    } == dict.fromkeys(bad, [True])  # noqa: RUF024
    assert (done.returncode, "3.html" in done.out or "1 template" in done.err) == (1, True)


@pytest.mark.parametrize(
    ("encoding", "word"), [("utf-16", "naïve"), ("shift_jis", "日本語の文章です"), ("windows-1251", "привет мир")]
)
def test_encodings(encoding, word):
    for stated in (encoding, "no-such-charset"):
        html = f"<meta charset={stated}><p>{f'{word} ' * 40}".encode(encoding)
        assert unstencil.extract_content(html).text.startswith(word)


@pytest.mark.parametrize(
    "arguments",
    [
        ["records", "list.html"],
        ["records", "list.html", "--format", "xlsx"],
        ["records", "list.html", "--format", "parquet"],
        ["content", "heap"],
        ["content", "heap", "--format", "parquet"],
        ["blocks", "list.html"],
        ["report", "heap", "--format", "html"],
    ],
)
def test_a_full_disk_and_a_closed_pipe(cli, tmp_path, arguments):
    (tmp_path / "list.html").write_text(shop(range(900)))
    save(tmp_path / "heap", map(story, range(5)))
    done = cli(
        *arguments,
        "-o",
        "/dev/full",
        *["--format", "json" if arguments[0] != "content" else "text"] * ("--format" not in arguments),
    )
    assert (done.returncode, "No space left" in done.err) == (1, True)
    reading, writing = os.pipe()
    os.close(reading)
    closed = subprocess.run(
        [sys.executable, "-m", "unstencil", *arguments], cwd=tmp_path, stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (closed.returncode, len(closed.stderr.splitlines()) <= 1) == (1, True), closed.stderr


def test_a_cell_past_excels_limit_is_whole(tmp_path):
    text = " ".join(map(paragraph, range(200)))
    unstencil.Table.of([{"text": text}], {"text": Type.TEXT}).write(tmp_path / "a.xlsx")
    assert "".join(list(openpyxl.load_workbook(tmp_path / "a.xlsx").active.values)[1]) == text


def test_records_of_several_siblings_inside_each_other():
    html = "".join(f"</div>Name:<div class=card>{'<div>' * (n == 2)} own{n} <p><p><a href=/x>" for n in range(4))
    assert [re.findall(r"own\d", str(row)) for row in unstencil.extract_records(html)] == [
        [f"own{n}"] for n in range(4)
    ]


FRAGMENTS = st.sampled_from([*"0123456789.,-/:+% $€٣²", "Mar", "2026", "12", "PM", "T", "kr", "年", "999999999999"])


@given(
    st.lists(st.lists(FRAGMENTS, min_size=1, max_size=9).map("".join), min_size=1, max_size=3),
    st.sampled_from([None, "de", "x-", "ar-EG"]),
)
def test_any_values_are_typed_or_left_alone(texts, language):
    series = Series("a", common_type(texts), texts)
    typed = typed_cells(series, Table((series,), language=language))
    assert list(typed) == texts or not any(isinstance(each, str) for each in typed)


STYLES = st.sampled_from(
    [
        *":;.-% ()#!",
        "font-size",
        "width",
        "float",
        "left",
        "display",
        "flex",
        "background",
        "margin",
        "px",
        "em",
        "1e9",
        "0",
        "٣",
        "99999999999",
    ]
)


@given(st.lists(STYLES, max_size=12).map("".join), st.lists(STYLES, max_size=3).map("".join))
def test_any_inline_style_keeps_the_text(style, size):
    html = f'<div style="{style}" width="{size}"><font size="{size}">one</font></div><table width="{size}"><td style="width:{size}">two</table>'
    assert unstencil.segment(html).text.split() == ["one", "two"]


PIECES = st.sampled_from(
    [*(f"<{tag}>" for tag in "div p ul li table tr td th dl dt dd b br h1 pre img /div /p /ul /table /b select svg".split()),
     "<a href=/x>", "</a>", "<span class=price>", "<div class=card>", "<p hidden>", "</span>", "Name:", "one", "$5.00", ", ", "two words", " "]
)  # fmt: skip


@given(st.lists(PIECES, max_size=25), st.lists(st.lists(PIECES, max_size=8), min_size=3, max_size=6))
def test_any_markup_loses_no_word_to_a_template(frame, fillings):
    middle = len(frame) // 2
    pages = [
        unstencil.Page("".join([*frame[:middle], *each, f" own{n} ", *frame[middle:]]))
        for n, each in enumerate(fillings)
    ]
    stencil = Stencil(pages[1:])
    assert jinja2.Template(write_skeleton(stencil)).render(row := stencil.read_all(pages[0], for_skeleton=True))
    assert ("own0" in str(row)) == ("own0" in visible_text(pages[0].tree))
    listing = "".join(each.html for each in pages)
    if len(unstencil.extract_records(listing)):
        assert unstencil.Wrapper.learn(listing).apply(product(1)).table.names


def test_half_a_surrogate_pair_is_a_replacement_character():
    page = "<h1>Cut \ud800 off</h1><p>" + "Some words here. " * 20
    assert "Cut \ufffd off" in unstencil.extract_content(page, templates=unstencil.learn_templates([page] * 2)).markdown


def test_a_script_inside_ruby_is_no_text():
    page = "<p>" + "Some words here. " * 20 + "<ruby>漢<script>track()</script><rt>kan</rt></ruby></p>"
    assert unstencil.extract_content(page).text.endswith("here. 漢(kan)")
