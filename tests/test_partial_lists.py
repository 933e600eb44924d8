"""A list that was not read to its end says so, and one that was raises no alarm."""

import pytest
from pages import card, page, save, shop, title

from unstencil import Batch, Page, scrape

LOGIN = "<form method=post><input name=user><input type=password name=secret><button>Go</button></form>"


def titles(table):
    return [row["title"] for row in table]


@pytest.mark.parametrize(
    ("third", "cause"),
    [
        (page(LOGIN), "asks for a login"),
        ((302, {"Location": "/welcome"}, ""), "another kind of page"),
        (page("<p>Please sign in to see more results.</p>"), "another kind of page"),
        ("<title>Shop</title><h1>Back soon</h1><p>We are counting our stock.</p>", "another kind of page"),
        (shop(range(12, 18)).partition("$25")[0], "truncated"),
    ],
    ids=["login form", "redirect", "sign-in text", "other frame", "cut off"],
)
def test_something_else_in_place_of_a_page(site, web, third, cause):
    first = site.stock(3)
    wrapper = scrape(first, pages="all", web=web).wrapper
    site.routes |= {"/shop?page=3": third, "/welcome": page("<p>Hello</p>")}
    for using in (None, wrapper):
        result = scrape(first, pages="all", using=using, web=web)
        assert (titles(result.table)[:12], result.is_complete) == (list(map(title, range(12))), False)
        assert cause in result.problems[0]


@pytest.mark.parametrize("third", [page(""), "/shop?page=1"], ids=["empty", "repeated"])
def test_a_page_that_the_numbers_promised(site, web, third):
    first = site.stock(5, "numbers")
    site.routes["/shop?page=3"] = site.routes.get(third, third)
    assert "shows more pages" in scrape(first, pages="all", web=web).problems[0]


def with_pager(pager, more=lambda number: ""):
    return page(f'<div class="results">{"".join(card(n, more(n)) for n in range(8))}</div>{pager}')


@pytest.mark.parametrize(
    "pager",
    [
        "<button onclick=go(2)>Next</button>",
        "<b>1</b> <a href=\"javascript:__doPostBack('grid','Page$2')\">2</a>",
        "<div class=pagination><a href=# class=active>1</a><a href=# data-page=2>2</a></div>",
        "<div class=pagination><span class=current>1</span><span>2</span></div>",
        "<form method=post><input type=hidden name=p value=2><input type=submit value='Weiter »'></form>",
        "<nav class=pager><button class='disabled:opacity-50' aria-label=Next><svg></svg></button></nav>",
        "<a href='#/page/2'>Next page</a>",
        "<button>Load more</button>",
        "<p>Page <b>1</b> of 4</p>",
        "<p>Showing 1–8 of 1,204</p>",
    ],
)
def test_a_pager_that_cannot_be_followed(site, web, pager):
    site.routes["/"] = with_pager(pager)
    result = scrape(site.url, pages="all", web=web)
    assert (len(result.table), "--render" in result.problems[0]) == (8, True)
    assert scrape(site.url, web=web).problems == ()


@pytest.mark.parametrize(
    ("pager", "more"),
    [
        ("<button disabled>Next</button>", ""),
        ("<ul class=pagination><li class=active><a href=#>1</a><li><a href=#>Next</a></ul>", ""),
        ("<ul class=pagination><li class=disabled><a href=#>»</a></ul>", ""),
        ("<div class=pager><span>Next</span></div>", ""),
        ("<p>Page 1 of 1</p><button>Next</button>", ""),
        ("<p>Showing 1–8 of 8</p>", ""),
        ("<div class=carousel><button>Next</button></div><button aria-label=Next></button>", ""),
        ("<button hidden>Load more</button><button>Show more</button>", ""),
        ("", "<button>Next</button>"),
        ("", "<button class=selected>1</button><button>2</button>"),
    ],
)
def test_a_list_of_one_page(site, web, pager, more):
    site.routes["/"] = with_pager(pager, lambda _: more)
    assert scrape(site.url, pages="all", web=web).problems == ()


def test_a_dead_next_after_real_links(site, web):
    first = site.stock(2)
    site.routes["/shop?page=2"] = with_pager("<a href=#>Next</a>")
    assert scrape(first, pages="all", web=web).problems == ()


def test_a_pinned_item_gives_one_row(site, web):
    first = site.stock(3)
    for number in (1, 2, 3):
        pinned = card(99).replace("/99", f"/99?pos={number}").replace("$109", f"${number}")
        path = f"/shop?page={number}"
        site.routes[path] = site.routes[path].replace('"results">', f'"results">{pinned}')
    result = scrape(first, pages="all", web=web)
    assert (titles(result.table), result.problems) == (list(map(title, [99, *range(18)])), ())
    assert result.notes[-1] == f"1 record is on more than one page, and given once, such as {title(99)!r}."
    assert scrape(first, using=result.wrapper, web=web).table == result.table


def test_a_page_given_twice(tmp_path):
    folder, notes = save(tmp_path / "pages", [shop(range(6)), shop(range(6, 12)), shop(range(6))]), []
    assert titles(Batch(folder, on_note=notes.append).records()) == list(map(title, range(12)))
    assert notes == [f"{folder}/2.html: it has the same records as {folder}/0.html. Its rows are given once."]
    assert (len((result := scrape(folder)).table), result.notes) == (12, tuple(notes))


def test_rows_stay_unless_a_link_shows_them_to_be_the_same():
    notes, unlinked = [], shop().replace("href", "data-x")
    assert len(Batch(Page(unlinked), Page(unlinked), on_note=notes.append).records()) == 16
    assert "stay doubled" in notes[0]
    assert len(Batch(Page(shop()), Page(shop().replace(".50", ".99"))).records()) == 16  # on two days
    assert len(Batch(Page(shop([*range(8), 3])), Page(shop(range(8, 16)))).records()) == 17
