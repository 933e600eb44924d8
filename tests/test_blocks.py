"""The block tree, from the markup's estimate and from a real browser."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import EXAMPLES, paragraph, sentence, title

from unstencil import Page, extract_content, extract_records, read_pages, segment
from unstencil.content.blocks.estimate import read_style
from unstencil.content.blocks.overlay import overlay


def box(name, attributes="", tag="div"):
    return f"<{tag} {attributes}><p>{name} {sentence(name, 8)}</p><p>{name} {sentence(name * 2, 8)}</p></{tag}>"


def drawing(block):
    """The tree down to the blocks that are made of one named box."""
    names = {line.split()[0] for line in block.text.splitlines()}
    return names.pop() if len(names) == 1 else [drawing(child) for child in block.children]


THREE_COLUMNS = ["top", ["left", "article", "right"], "bottom"]
NESTED_TABLES = (
    f"<table width=100%><tr><td bgcolor=#eee>{box('top')}<tr><td><table><tr><td>{box('left')}<td>{box('article')}"
    f"<td>{box('right')}</table><tr><td bgcolor=#eee>{box('bottom')}</table>"
)
BANDS = "<style>header, footer { background: #eee; padding: 8px; clear: both }</style>"
TOP, BOTTOM = box("top", tag="header"), box("bottom", tag="footer")
LEFT, ARTICLE, RIGHT = (box(name, f"id={name}") for name in ("left", "article", "right"))

ESTIMATED = {
    "landmarks": (TOP + box("left", tag="aside") + ARTICLE + box("right", tag="aside") + BOTTOM, THREE_COLUMNS),
    "inline flex": (f'{TOP}<div style="display:flex">{LEFT}{ARTICLE}{RIGHT}</div>{BOTTOM}', THREE_COLUMNS),
    "nested tables": (NESTED_TABLES, THREE_COLUMNS),
    "a rule": (f"{box('a')}{box('b')}<hr>{box('c')}", [["a", "b"], "c"]),
    "headings": ("<h2>a</h2><p>a text</p><p>b text</p><h2>c</h2><p>c text</p>", [["a", "a", "b"], "c"]),
}
RENDERED = {
    "flex": (
        f"{BANDS}<style>.middle {{ display: flex; gap: 20px }}</style>"
        f"{TOP}<div class=middle>{LEFT}{ARTICLE}{RIGHT}</div>{BOTTOM}",
        THREE_COLUMNS,
    ),
    "floats": (
        f"{BANDS}<style>div {{ float: left; width: 30%; margin: 0 1% }}</style>{TOP}{LEFT}{ARTICLE}{RIGHT}{BOTTOM}",
        THREE_COLUMNS,
    ),
    "grid, unlike the source order": (
        f"{BANDS}<style>body {{ display: grid; gap: 20px; grid-template: 't t t' 'l a r' 'b b b' / 1fr 3fr 1fr }}"
        "header { grid-area: t } footer { grid-area: b } #left { grid-area: l } #article { grid-area: a }"
        f"#right {{ grid-area: r }}</style>{ARTICLE}{BOTTOM}{RIGHT}{LEFT}{TOP}",
        THREE_COLUMNS,
    ),
    "a wrapper with no box": (
        "<style>body { display: flex; gap: 20px } section { display: contents } #right { order: 2 }</style>"
        f"<section>{LEFT}{RIGHT}</section>{ARTICLE}",
        ["left", "article", "right"],
    ),
    "nested tables": (NESTED_TABLES, THREE_COLUMNS),
}


@pytest.mark.parametrize("layout", ESTIMATED)
def test_the_estimated_layout(layout):
    html, expected = ESTIMATED[layout]
    assert drawing(segment(html)) == expected


@pytest.mark.parametrize("layout", RENDERED)
def test_the_rendered_layout(browser, layout):
    html, expected = RENDERED[layout]
    assert drawing(segment(browser.render(Page(f"<!doctype html>{html}")))) == expected


@pytest.mark.parametrize("name", ["article", "shop", "forum"])
def test_a_higher_permitted_degree_only_divides(name):
    root = segment((EXAMPLES / f"{name}.html").read_bytes())
    assert all(child.coherence >= block.coherence for block in root.walk() for child in block.children)
    cuts = [root.leaves(granularity) for granularity in range(1, 11)]
    assert [len(blocks) for blocks in cuts] == sorted(map(len, cuts))
    assert len(cuts[0]) == 1 < len(cuts[4]) < len(cuts[9])
    assert {"\n".join(block.text for block in blocks) for blocks in cuts} == {root.text}


def test_deep_nesting():
    assert len(segment("<div>word" * 2000).text.split()) == 2000


@given(st.lists(st.sampled_from([*":; .9", "font-size", "px", "em", "display", "flex", "float", "1e999", "²"])))
def test_any_inline_style(pieces):
    style = "".join(pieces)
    assert all(name in style for name in read_style(style))
    assert segment(f'<div style="{style}"><p>a</p><p>b</p></div>').text == "a\nb"


def test_a_list_built_by_script(browser):
    titles = [title(number) for number in range(8)]
    page = Page(
        f"<div id=app></div><script>setTimeout(() => app.innerHTML = {titles}.map((name, n) =>"
        " `<div class=card><a href=/${n}>${name}</a><span class=old>secret</span> <b>$${n + 5}</b></div>`).join(''))"
        "</script><style>.old { display: none }</style>",
        "https://shop.example/",
    )
    assert extract_records(page).rows == []
    assert extract_records(browser.render(page)).rows[1] == {
        "title": titles[1],
        "url": "https://shop.example/1",
        "price": "$6",
    }


def test_the_list_that_fills_the_screen_beats_its_twin_in_a_corner(browser):
    def cards(name, numbers):
        items = (f'<div class="{name}"><a href="/{n}">{title(n)}</a><p>{sentence(n, 8)}</p></div>' for n in numbers)
        return f"<div id={name}><div>{''.join(items)}</div></div>"

    for large, small in (("aa", "bb"), ("bb", "aa")):
        style = f"#{small} {{ position: absolute; top: 0; right: 0; width: 90px; font-size: 4px }}"
        style += f"#{large} {{ margin: 99px }}"
        page = browser.render(Page(f"<style>{style}</style>{cards('aa', range(8))}{cards('bb', range(8, 16))}"))
        assert extract_records(page).rows[0]["title"] == title(0 if large == "aa" else 8)


@pytest.fixture
def listener():
    """A server that notes every connection."""

    class Handler(BaseHTTPRequestHandler):
        def handle(self):
            server.connections += 1

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.connections = 0
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def calling_home(port):
    return (
        f'<link rel=preconnect href="http://127.0.0.1:{port}"><img src="http://127.0.0.1:{port}/" onerror="ran()">'
        f'<meta http-equiv=refresh content="0;http://127.0.0.1:{port}/"><iframe src="http://127.0.0.1:{port}/"></iframe>'
        f'<p style="background: url(http://127.0.0.1:{port}/)">{paragraph(0)}</p><script>function ran() {{'
        f'document.body.append("RAN") }}; ran(); new WebSocket("ws://127.0.0.1:{port}"); fetch("http://127.0.0.1:{port}")'
        "</script>"
    )


def test_a_saved_page_gets_its_own_files_and_no_network(browser, listener, tmp_path):
    (tmp_path / "page_files").mkdir()
    (tmp_path / "page_files/style.css").write_text(".gone { display: none }")
    (tmp_path / "secret.txt").write_text("SECRET")
    (tmp_path / "page.html").write_text(
        f'<link rel=stylesheet href="page_files/style.css">{calling_home(listener.server_port)}<b class=gone>GONE</b>'
        "<script>fetch('secret.txt').then(reply => reply.text()).then(text => document.body.append(text))</script>"
    )
    text = browser.render(next(read_pages(tmp_path / "page.html"))).tree.text_of(0)
    assert ("RAN" in text, "GONE" in text, "SECRET" in text, listener.connections) == (True, False, False, 0)


def test_the_overlay_draws_every_block_and_runs_nothing_of_the_page(tab, listener, tmp_path):
    html = (EXAMPLES / "article.html").read_text().replace("</article>", calling_home(listener.server_port))
    page = Page(html, source="</title><script>document.title = 'RAN'</script>")
    root = extract_content(page).blocks
    (tmp_path / "blocks.html").write_text(overlay(page, root, 10))
    tab.goto((tmp_path / "blocks.html").as_uri())
    frame = tab.frame_locator("iframe")
    assert frame.locator("[title^=Content]").count() == sum(block.is_content for block in root.leaves())
    tab.get_by_label("Granularity").fill("6")
    assert frame.locator("[title*=ontent]").count() == len(root.leaves(6))
    assert ("RAN" in frame.locator("body").inner_text(), tab.title() == "RAN", listener.connections) == (
        False,
        False,
        0,
    )
