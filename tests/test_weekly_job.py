"""One job, run again and again."""

import json

import pytest
from pages import page, product, shop, title

from unstencil import Batch, Page, Store, Wrapper, scrape

OLD = '<div class="card"><h2><a href="{link}">{name}</a></h2><span class="price">{price}</span><p class="age">{age} days ago</p></div>'
NEW = '<li class="tile"><b class="cost">{price}</b><small>{age} days ago</small><h4 class="name"><a href="{link}">{name}</a></h4></li>'
PINNED = 99


def stock(site, prices, week, design=OLD):
    """Six items to a page, below one that is pinned to each. Links have tracking, and ages grow."""
    numbers, site.routes = list(prices), {}
    for first in range(0, len(numbers), 6):
        cards = "".join(
            design.format(
                link=f"/item/{n}?utm_campaign=w{week}&amp;visit=v{week}",
                name=title(n),
                price=prices.get(n, "$1.00"),
                age=2 + n + 7 * week,
            )
            for n in (PINNED, *numbers[first : first + 6])
        )
        pager = f'<a href="/shop?page={first // 6 + 2}">Next</a>' * (first + 6 < len(numbers))
        listed = f'<div class="results">{cards}</div>' if design == OLD else f'<ul class="shelf">{cards}</ul>'
        site.routes[f"/shop?page={first // 6 + 1}"] = page(listed + pager)
    for n in (PINNED, *numbers):
        html = product(n).replace(f"${n + 10}.50", prices.get(n, "$1.00"))
        html = html if design == OLD else html.replace('class="', 'class="v2-')
        site.routes[f"/item/{n}?utm_campaign=w{week}&visit=v{week}"] = html


@pytest.mark.slow
def test_three_weeks_of_a_shop(cli, secure_site):
    common = [f"{secure_site.url}/shop?page=1", "--store", "shop.db", "--delay", 0, "--format", "json"]

    def changes():
        done = cli("records", *common, "--using", "shop.json", "--changes")
        assert done.returncode == 0, done.err
        rows = json.loads(done.out)
        assert {name for row in rows for name in row if name.endswith("_before")} <= {"price_before"}
        return sorted((row["change"], row["title"], row["price"], row.get("price_before")) for row in rows), done.err

    prices = {n: f"${n + 10}.50" for n in range(16)}
    stock(secure_site, prices, 0)
    done = cli("records", *common, "--pages", "all", "--details", "--save", "shop.json")
    assert (done.returncode, [row["title"] for row in json.loads(done.out)]) == (0, list(map(title, [PINNED, *prices])))

    stock(secure_site, prices, 1)
    assert changes()[0] == []

    prices = {n: prices[n] for n in reversed(prices) if n not in {0, 7}} | {3: "$9.99", 20: "$30.00", 12: "$25.00"}
    stock(secure_site, prices, 2)
    assert changes()[0] == sorted(
        [
            ("changed", title(3), "$9.99", "$13.50"),
            ("changed", title(12), "$25.00", "$22.50"),
            ("new", title(20), "$30.00", None),
            ("gone", title(0), "$10.50", None),
            ("gone", title(7), "$17.50", None),
        ]
    )

    prices = {n: prices[n] for n in sorted(prices) if n != 15} | {5: "$14.00"}
    stock(secure_site, prices, 3, NEW)
    found, messages = changes()
    assert found == [("changed", title(5), "$14.00", "$15.50"), ("gone", title(15), "$25.50", None)]
    assert "the site has changed" in messages

    history = json.loads(cli("jobs", "export", "shop", "--store", "shop.db", "--format", "json").out)
    assert [row["price"] for row in history if row["title"] == title(3)] == ["$13.50", "$13.50", "$9.99", "$9.99"]
    assert all(row["run_date"] and row["isbn"] for row in history)


@pytest.mark.parametrize(
    "columns", ["isbn,name=title,price", "isbn", "price,page=source,link=url", "title,colour", "title,again=title"]
)
def test_a_wrapper_gives_exactly_the_chosen_columns(site, web, columns):
    stock(site, {n: f"${n}.50" for n in range(12)}, 0)
    first = scrape(address := f"{site.url}/shop?page=1", pages="all", details=True, columns=columns, web=web)
    assert (first.table.names, len(first.table)) == ([each.partition("=")[0] for each in columns.split(",")], 13)
    assert (first.table.missing, first.problems) == (("colour",) * ("colour" in columns), ())
    wrapper = first.wrapper
    for _ in range(2):
        again = scrape(address, using=Wrapper.from_json(wrapper.as_json()), web=web)
        assert (again.table, again.problems) == (first.table, ())
        wrapper = again.wrapper


def test_rows_are_matched_by_a_link_that_is_no_column(tmp_path):
    store, first = Store(tmp_path / "s.db"), scrape(Page(shop()), columns=["title", "price"])
    first.keep(store, "shop")
    run = scrape(Page(shop().replace(title(2), "Renamed")), using=first.wrapper).keep(store, "shop")
    assert store.jobs.changes(run).table.rows == [
        {"change": "changed", "title": "Renamed", "title_before": title(2), "price": "$12.50"}
    ]
    assert store.jobs.history("shop").names == ["run_date", "title", "price"]


def test_a_batch_gives_the_chosen_columns():
    pages = [Page(shop(range(n, n + 8)), source=f"{n}.html") for n in (0, 7)]
    table = Batch(pages).records(columns="cost=price,source,colour")
    assert (len(table), table[8], table.missing) == (
        15,
        {"cost": "$18.50", "source": "7.html", "colour": None},
        ("colour",),
    )


@pytest.mark.slow
def test_the_command_chooses_columns_and_says_what_it_left_out(cli, tmp_path):
    (tmp_path / "a.html").write_text(shop(more=lambda _: "<button>Add to basket</button>"))
    done = cli("records", "a.html", "--example", f"shoe={title(1)}", "--columns", "price,shoe,colour")
    assert (done.returncode, done.out.splitlines()[:2]) == (0, ["price,shoe,colour", f"$10.50,{title(0)},"])
    assert ("Add to basket" in done.err, "nothing was found for colour" in done.err) == (True, True)
    assert "Add to basket" in cli("records", "a.html", "--all-columns").out


@pytest.mark.slow
def test_changes_that_could_not_be_written_are_told_next_time(cli, tmp_path):
    for week in range(2):
        (tmp_path / f"{week}.html").write_text(shop(range(8 + week)))
    cli("records", "0.html", "--save", "w.json", "--store", "s.db")
    command = ["records", "1.html", "--using", "w.json", "--store", "s.db", "--changes", "--format", "json"]
    assert cli(*command, "-o", "/dev/full").returncode == 1
    assert [row["change"] for row in json.loads(cli(*command).out)] == ["new"]
