"""The MCP server, through the official client."""

import asyncio
import json
import re
import sys

import pytest
from mcp import Client, StdioServerParameters
from pages import paragraph, product, shop, story, title

from unstencil import Web, extract_content
from unstencil.mcp import make_server

pytestmark = pytest.mark.slow


@pytest.fixture
def call(tmp_path):
    """Calls a server that may read the folder `open`. Returns the reply's parts, or its error."""
    (tmp_path / "open").mkdir()
    with Web(delay=0) as web:
        server = make_server([tmp_path / "open"], web)

        async def ask(tool, arguments):
            async with Client(server) as client:
                return await client.call_tool(tool, arguments)

        def call(tool, source, **more):
            reply = asyncio.run(ask(tool, {"source": str(source), **more}))
            return reply.content[0].text if reply.is_error else [each.text for each in reply.content]

        call.web = web
        yield call


def parts(call, tool, source, size):
    start = 0
    while start is not None:
        text, note = call(tool, source, start=start, size=size)
        yield text
        start = int(more[1]) if (more := re.search(r"start=(\d+)", note)) else None


def test_the_command_serves_a_table_an_item_and_markdown(site, tmp_path):
    (tmp_path / "story.html").write_text(story(1))
    arguments = ["-m", "unstencil", "mcp", "--folder", str(tmp_path), "--allow", site.url]
    first = site.stock(2)

    async def use():
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env={"no_proxy": "*"})
        ) as client:
            assert [tool.name for tool in (await client.list_tools()).tools] == ["records", "fields", "content"]
            return [
                await client.call_tool("records", {"source": first, "columns": ["title", "cost=price"]}),
                await client.call_tool("fields", {"source": f"{site.url}/item/4"}),
                await client.call_tool("content", {"source": "story.html"}),
            ]

    (table, note), (item, _), (content, _) = ([each.text for each in reply.content] for reply in asyncio.run(use()))
    assert list(map(json.loads, table.splitlines())) == [{"title": title(n), "cost": f"${n + 10}.50"} for n in range(6)]
    assert note.endswith(f"That is all. 6 rows. The list goes on at {site.url}/shop?page=2")
    assert (json.loads(item)["title"], json.loads(item)["price"]) == (title(4), "$14.50")
    assert (paragraph((1, 0)) in content, "Contact" in content) == (True, False)


def test_a_table_comes_in_whole_rows_from_one_download(call, site):
    site.routes["/"] = shop(range(30))
    call.web.trust(site.url)
    found = list(parts(call, "records", f"{site.url}/", 500))
    assert (len(found) > 4, max(map(len, found)) <= 500, site.paths.count("/")) == (True, True, 1)
    assert [json.loads(line)["title"] for part in found for line in part.splitlines()] == list(map(title, range(30)))


def test_a_line_longer_than_the_size_is_cut_and_nothing_is_lost(call, tmp_path):
    (tmp_path / "open/a.html").write_text(story(1))
    found = list(parts(call, "content", "a.html", 200))
    assert ("".join(found), max(map(len, found))) == (extract_content(story(1)).markdown, 200)
    assert "has only" in call("content", "a.html", start=10**6)


def test_an_address_is_treated_as_a_followed_link(call, site):
    site.routes |= {
        "/": shop(),
        "/closed": shop(),
        "/robots.txt": "User-agent: *\nDisallow: /closed",
        "/own": (401, {}, "No"),
    }
    assert ("private address" in call("records", f"{site.url}/"), site.asked) == (True, [])
    call.web.trust(site.url)
    assert "robots.txt forbids" in call("records", f"{site.url}/closed")
    refusal = call("records", f"{site.url}/own")
    assert ("401" in refusal, "--" in refusal, "/closed" in site.paths) == (True, False, False)


def test_files_are_read_only_under_the_named_folders(call, tmp_path):
    for path in (outside := tmp_path / "open-too.html", inside := tmp_path / "open/inside.html"):
        path.write_text(product(1))
    (tmp_path / "open/link.html").symlink_to(outside)
    assert title(1) in call("content", inside)[0]
    for source in (outside, "../open-too.html", "link.html", f"file://{outside}", "*.html", "-", "."):
        assert "no file in the folders that may be read" in call("content", source)


def test_a_page_with_no_list_says_what_to_try(call, tmp_path):
    (tmp_path / "open/a.html").write_text(story(1))
    assert "Try `fields` or `content`" in call("records", "a.html")
