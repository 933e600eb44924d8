"""Columns that are asked for by an example or a wrapper, also in records that lack a fact."""

import json

import pytest
from lists import TOWNS, cards, columns_of
from pages import shop, title, words

from unstencil import Wrapper, collect_records, extract_records
from unstencil.errors import UsageError


def iconic(facts):
    icons = ("building", "map-marker", "money", "clock")
    return cards(
        lambda n: "".join(
            f'<span><i class="fa fa-{icon}"></i> {text}</span>'
            for icon, text in zip(icons, facts(n), strict=True)
            if text
        )
    )


def job_facts(n):
    return [f"{title(-n)} Ltd", TOWNS[n], f"£{n + 30},000", f"{n + 2} days ago"]


ODD_JOBS = {1: ["", "Luton", "£90,000", "6 days ago"], 2: ["Town Hall", "", "", "Today"]}


def test_an_icon_keeps_a_fact_in_its_column():
    columns = columns_of(iconic(lambda n: ODD_JOBS.get(n) or job_facts(n)))
    assert {("6 days ago", "Today"), ("Luton", None), (None, "Town Hall")} <= {tuple(each[1:3]) for each in columns}


def test_a_wrapper_does_not_slip_where_a_fact_is_missing():
    table = Wrapper.learn(iconic(job_facts)).apply(iconic(lambda n: ODD_JOBS.get(n) or job_facts(n))).table
    assert (table["company"][1:3], table["location"][1:3]) == ([None, "Town Hall"], ["Luton", None])


def test_a_wrapper_reads_the_price_of_a_first_sale():
    wrapper = Wrapper.learn(cards(lambda n: f"<div class=price><span>£{n + 10}</span></div>"))
    sale = cards(lambda n: f"<div class=price>{f'<span>£{n}</span>' if n else '<del>£69</del> <ins>£49</ins>'}</div>")
    assert wrapper.apply(sale).table["price"][:2] == ["£49", "£1"]


def test_a_wrapper_takes_no_mileage_for_a_year():
    wrapper = Wrapper.learn(cards(lambda n: f"<p>{2010 + n} | {n + 40},000 miles | Petrol</p>"))
    table = wrapper.apply(cards(lambda n: f"<p>{f'{2010 + n} | ' * (n > 0)}{n + 20},000 miles | Diesel</p>")).table
    assert (table["year"][:2], table["mileage"][0]) == ([None, "2011"], "20,000 miles")


def test_a_pattern_added_by_hand_is_not_repaired_away():
    listing = cards(lambda n: f"<p class=price>£{n + 10}.50</p>")
    written = json.loads(Wrapper.learn(listing).as_json()) | {"siblings": 10**30}
    written["columns"][2]["pattern"] = "£(.+)"
    assert Wrapper.from_json(json.dumps(written)).apply(listing).table["price"][0] == "10.50"


def test_an_example_needs_no_raised_digit():
    table = extract_records(cards(lambda n: f"<p>{n + 50} m<sup>2</sup></p>"), examples={"space": "51 m2"})
    assert table["space"][0] == "50 m²"


def test_an_example_with_a_sign_takes_the_column_with_that_sign():
    listing = cards(lambda n: f"<p class=rating>{n % 5 + 1}</p>{f'<p class=save>{n}%</p>' * (n % 2)}")
    assert extract_records(listing, examples={"off": "5%"})["off"][:2] == [None, "1%"]


def test_chosen_columns_give_one_schema_on_any_site():
    other = cards(lambda n: f"<p>Wohnfläche: {50 + n} m²</p><p>{n + 500} €</p>", language="de")
    table = collect_records([shop(), other], columns=["cost=price", "title", "area"])
    assert table.names == ["cost", "title", "area", "source"]
    assert (table[0]["area"], table[8]["area"], table[8]["cost"], table.missing) == (None, "50 m²", "500 €", ("area",))
    with pytest.raises(UsageError, match="name of its own"):
        extract_records(shop(), columns=["title", "title=price"])


@pytest.mark.parametrize(
    ("markup", "example"),
    [
        ("<div class=x>{0}</div>", "{0}"),
        ("<p>{1} at {0} ({2})</p>", "{0}"),
        ("<p>Offered by {0}, {2}</p>", "{0}"),
        ('<img src="/logo.png" alt="{0}">', "{0}"),
        ("<div hidden><span>{0}</span></div>", "{0}"),
    ],
)
def test_an_example_finds_cuts_and_names_a_column_and_is_saved(markup, example):
    def listed(first):
        return cards(lambda n: markup.format(words(("c", n + first), 2).title(), words(n + first, 2), TOWNS[n]))

    wanted = [words(("c", n), 2).title() for n in range(28)]
    examples = {"company": example.format(wanted[2]).lower()}
    assert extract_records(listed(0), examples=examples)["company"] == wanted[:8]
    wrapper = Wrapper.learn(listed(0), examples=examples, columns=["company", "title"])
    reading = Wrapper.from_json(wrapper.as_json()).apply(listed(20))
    assert (reading.table.names, reading.table["company"]) == (["company", "title"], wanted[20:])


def test_an_example_picks_its_list_and_a_missing_one_is_reported():
    aside = "".join(f"<li><a href=/t/{n}>{town}</a> <i>{n + 3}</i></li>" for n, town in enumerate(TOWNS))
    html = shop(range(20)).replace("</main>", f"</main><aside><ul>{aside}</ul></aside>")
    assert extract_records(html, examples={"town": "Cardiff"})["town"] == TOWNS
    table = extract_records(html, examples={"town": "Atlantis"})
    assert (len(table), table.missing, set(table["town"])) == (20, ("town",), {None})
