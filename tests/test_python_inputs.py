"""What people pass to the functions that take pages."""

import pickle
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest
import requests
from pages import EXAMPLES, shop

import unstencil
from unstencil import Batch, Page, Store, UnstencilError, extract_records, read_pages, scrape

HTML = shop(more=lambda number: f"<p>{'да нет еж ус'.split()[number % 4]}{number}</p>") + "<a href=?page=2>Next</a>"


def as_scrapy(address):
    """With the attributes of a Scrapy response that are read."""
    reply = requests.get(address)
    return SimpleNamespace(url=address, status=200, headers={}, body=reply.content, text=HTML)


@pytest.mark.parametrize("get", [requests.get, httpx2.get, as_scrapy])
@pytest.mark.parametrize(("kind", "encoding"), [("text/html; charset=koi8-r", "koi8-r"), ("text/html", "utf-8")])
def test_a_response_is_a_page(site, get, kind, encoding):
    site.routes["/a"] = (200, {"Content-Type": kind}, HTML.encode(encoding))
    response, page = get(f"{site.url}/a"), Page(HTML, f"{site.url}/a")
    expected = extract_records(page)
    assert extract_records(response) == unstencil.Wrapper.learn(response).apply(response).table == expected
    assert Batch(response).records(with_source=False) == scrape(response).table == expected
    assert unstencil.extract_content(response).row() == unstencil.extract_content(page).row()
    assert unstencil.next_link(response) == f"{site.url}/a?page=2"
    assert len(unstencil.collect_records([response])) == 8


def test_an_encoding_that_the_caller_set_counts(site):
    site.routes["/"] = (200, {"Content-Type": "text/html; charset=utf-8"}, HTML.encode("koi8-r"))
    (response := requests.get(site.url)).encoding = "koi8-r"
    assert extract_records(response) == extract_records(Page(HTML, f"{site.url}/"))


@pytest.mark.parametrize("name", ["https://shop.example/shoes", " www.shop.example\n", "saved/my page.html"])
def test_a_name_is_no_page(name):
    for function in (extract_records, unstencil.extract_content, Page):
        with pytest.raises(UnstencilError, match="read_pages"):
            function(name)


@pytest.mark.parametrize("pages", ["examples/shoes", Path("examples/shoes"), Page("<p>a"), b"<p>a"])
def test_one_thing_is_not_several_pages(pages, tmp_path):
    for function in (unstencil.learn_templates, unstencil.collect_records, Store(tmp_path / "s.db").learn):
        with pytest.raises(UnstencilError, match="several pages"):
            function(pages)


def test_lists_of_inputs():
    files = sorted((EXAMPLES / "shoes").iterdir())
    assert [page.source for page in read_pages(files)] == list(map(str, files))
    batch = Batch(read_pages(EXAMPLES / "shoes"))
    assert list(batch.content()) == list(batch.content()) == list(Batch(files).content())


@pytest.mark.parametrize(
    ("given", "cause"), [("<p>Hello</p>", r"Page\(html\)"), (7, "not int"), ([None], "not NoneType")]
)
def test_what_is_no_input(given, cause):
    with pytest.raises(UnstencilError, match=cause):
        list(read_pages(given))


def test_a_scrape_can_be_pickled(site, web):
    first = scrape(site.stock(2), pages="all", details=True, web=web)
    for result in (first, scrape(f"{site.url}/shop?page=1", using=first.wrapper, web=web)):
        copy = pickle.loads(pickle.dumps(result))
        assert (copy.table, copy.wrapper) == (result.table, result.wrapper)


@pytest.mark.parametrize(
    ("arguments", "remedy"), [({"columns": {"cost": "price"}}, "cost=price"), ({"examples": ["a=b"]}, "a dict")]
)
def test_a_choice_of_the_wrong_kind(arguments, remedy):
    with pytest.raises(unstencil.UsageError, match=remedy):
        extract_records(HTML, **arguments)


def test_several_pages_are_not_one():
    with pytest.raises(unstencil.UsageError, match="one page"):
        extract_records(read_pages(EXAMPLES / "shop.html"))


@pytest.mark.parametrize("function", [unstencil.extract_fields, unstencil.extract_content])
def test_a_stores_name_is_no_templates(function):
    with pytest.raises(unstencil.UsageError, match=r"Store\(path\)"):
        function(HTML, "shoes.db")
