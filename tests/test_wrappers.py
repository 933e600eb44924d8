import json
import random

import parsel
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import EXAMPLES, page, sentence, shop, title, words

from unstencil import Page, UnstencilError, Wrapper, extract_records
from unstencil.records.extraction import region_table
from unstencil.wrappers import odd, refinding

URL = "https://shop.example/"


def listing(item, numbers=range(10), around="<div class=results>{}</div>"):
    return Page(page(around.format("".join(map(item, numbers)))), URL)


def facts(n):
    return {
        "name": title(n),
        "link": f"/item/{n}",
        "maker": words(("m", n), 2),
        "town": words(("t", n), 2),
        "price": f"${n + 10}.50",
    }


def before(n):
    return '<div class=card><h2><a href="{link}">{name}</a></h2><p class=maker>{maker}</p><p class=town>{town}</p><b class=price>{price}</b></div>'.format(
        **facts(n)
    )


def after(n):
    return '<section class=kq><div><i class=za>{town}</i></div><div><em class=zb>{maker}</em></div><u class=zc>{price}</u><h3><a href="{link}">{name}</a></h3></section>'.format(
        **facts(n)
    )


LISTS = {
    "captions": lambda n: listing(
        lambda k: (
            f"<div class=job><h2>{title(k)}</h2>{f'<p><b>Pay:</b> {k} a day</p>' * (k % 2)}<p><b>Town:</b> {words(k, 1)}</p></div>"
        ),
        range(n, n + 9),
    ),
    "siblings": lambda n: listing(
        lambda k: f"<dt><a href=/{k}>{title(k)}</a></dt><dd>{sentence(k)}</dd>", range(n, n + 9), "<dl>{}</dl>"
    ),
    "one text": lambda n: listing(
        lambda k: (
            f"<div class=post><h2><a href=/{k}>{title(k)}</a></h2><p class=meta>{k + 2} points · {words(k, 1)} · {k + 2} hours ago</p></div>"
        ),
        range(n, n + 9),
    ),
    "nested": lambda n: listing(
        lambda k: (
            f"<div class=book><h2>{title(k)}</h2><ul>{''.join(f'<li class=offer><span class=seller>Seller: {words((k, j), 1)}</span> <span class=price>${k + j}.00</span></li>' for j in range(1 + k % 3))}</ul></div>"
        ),
        range(n, n + 9),
    ),
}


@pytest.mark.parametrize("kind", LISTS)
def test_a_wrapper_gives_what_fresh_extraction_does(kind, tmp_path):
    Wrapper.learn(LISTS[kind](0)).save(tmp_path / "w.json")
    reading = Wrapper.load(tmp_path / "w.json").apply(LISTS[kind](21))
    assert (reading.table, reading.changes) == (extract_records(LISTS[kind](21)), ())


@pytest.mark.parametrize("name", ["shop", "forum", "table"])
def test_the_examples(name):
    html = (EXAMPLES / f"{name}.html").read_bytes()
    reading = Wrapper.learn(html).apply(html)
    assert (reading.table, reading.changes) == (extract_records(html), ())


def test_selectors_are_plain_and_work_in_parsel():
    html = shop().replace('class="card"', 'class="css-1x9ab2 card"').replace('class="price"', 'class="sc-9aZ1 price"')
    wrapper = Wrapper.learn(html)
    assert (wrapper.record, [rule.selector for rule in wrapper.columns]) == ("div.card", ["a", "a", "span"])
    records = parsel.Selector(html).css(wrapper.record)
    assert [each.css(f"{wrapper.columns[0].selector}::text").get() for each in records] == list(map(title, range(8)))


def test_a_single_record():
    reading = Wrapper.learn(listing(before)).apply(listing(before, [50]))
    assert ([row["title"] for row in reading.table], reading.changes) == ([title(50)], ())


def test_a_record_with_only_a_title_and_a_link():
    def item(n):
        more = "".join(f"<p class={name}>{words((name, n), 2)}</p>" for name in ("one", "two", "three", "four", "five"))
        return f"<div class=card><h2><a href=/{n}>{title(n)}</a></h2>{more * (n != 22)}</div>"

    assert len(Wrapper.learn(listing(item)).apply(listing(item, range(20, 30))).table) == 10


def test_a_second_value_is_not_lost():
    def item(n):
        return f"<div class=card><h2><a href=/{n}>{title(n)}</a></h2>{''.join(f'<a class=shelf>{words((n, k), 1)}</a> ' for k in range(1 + n // 50))}</div>"

    assert [words((50, 0), 1), words((50, 1), 1)] in Wrapper.learn(listing(item)).apply(listing(item, [50])).table.rows[
        0
    ].values()


def renamed(wrapper):
    names = [rule.name for rule in wrapper.columns]
    return wrapper.select({name: f"my {name}" for name in names})


def test_a_redesign_keeps_the_names():
    wrapper = renamed(Wrapper.learn(listing(before)))
    reading = wrapper.apply(listing(after, range(5, 15), "<div><div class=qq>{}</div></div>"))
    assert (reading.table, reading.unsure) == (wrapper.apply(listing(before, range(5, 15))).table, ())
    assert (
        reading.wrapper.apply(listing(after, range(30, 40))).table
        == wrapper.apply(listing(before, range(30, 40))).table
    )


def test_two_fields_that_swap_places_do_not_swap_columns():
    def item(first, second):
        return lambda n: f"<tr><td><a href=/{n}>{title(n)}</a><td>{facts(n)[first]}<td>{facts(n)[second]}"

    wrapper = Wrapper.learn(listing(item("maker", "town"), around="<table>{}</table>"))
    swapped, right = (
        listing(item(*order), range(5, 15), "<table>{}</table>") for order in (("town", "maker"), ("maker", "town"))
    )
    assert wrapper.apply(swapped).table == wrapper.apply(right).table


def test_where_it_is_unsure_the_column_is_empty(cli, tmp_path):
    Wrapper.learn(listing(before)).save(tmp_path / "w.json")
    (tmp_path / "new.html").write_text(listing(after, range(50, 60)).html)
    done = cli("records", "new.html", "--using", "w.json", "--format", "json", "--url", URL)
    assert (done.returncode, done.err.count("left empty")) == (1, 2)
    assert [list(filter(None, row.values())) for row in json.loads(done.out)] == [
        [title(n), f"{URL}item/{n}", f"${n + 10}.50"] for n in range(50, 60)
    ]


def test_a_changed_type_is_noticed():
    changed = listing(lambda n: before(n).replace(facts(n)["price"], words(n, 2)), range(50, 60))
    reading = Wrapper.learn(listing(before)).apply(changed)
    assert (reading.unsure, {row["price"] for row in reading.table}) == (("price",), {None})


def test_a_wrapper_written_by_hand_and_saved_by_notepad(tmp_path):
    written = {
        "version": 1,
        "record": "div.card",
        "columns": [{"name": "Größe", "selector": ".price", "pattern": r"\.(\d+)"}],
    }
    for encoding in ("utf-8-sig", "utf-16"):
        (tmp_path / "w.json").write_text(json.dumps(written, ensure_ascii=False, indent=1), encoding, newline="\r\n")
        assert Wrapper.load(tmp_path / "w.json").apply(shop()).table.rows == [{"Größe": "50"}] * 8


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 2', '"version": 3', "newer unstencil"),
        ('"div.card"', '"div..card"', "not a valid wrapper"),
        ('"name": "url"', '"name": "title"', "same name"),
        ('"take"', '"tak"', "column 'url': 'tak' is not one of"),
        ('"price",', '"price"', r"line \d+"),
    ],
)
def test_a_mistake_in_a_wrapper_is_named(tmp_path, old, new, cause):
    (tmp_path / "w.json").write_text(Wrapper.learn(shop()).as_json().replace(old, new))
    with pytest.raises(UnstencilError, match=cause):
        Wrapper.load(tmp_path / "w.json")


@given(
    st.integers(), st.recursive(st.none() | st.integers() | st.floats() | st.text(max_size=6), st.lists, max_leaves=3)
)
def test_any_edit_gives_a_table_or_a_clear_error(tmp_path, seed, value):
    chance, written = random.Random(seed), json.loads(WRAPPER)
    target = chance.choice([written, *written["columns"]])
    target[chance.choice([*target, "pattern", "after", "take", "matches", "columns"])] = value
    (tmp_path / "w.json").write_text(json.dumps(written))
    try:
        wrapper = Wrapper.load(tmp_path / "w.json")
    except UnstencilError as error:
        assert "w.json" in str(error)
    else:
        assert wrapper.apply(shop()).table.names == [rule.name for rule in wrapper.columns]


WRAPPER = Wrapper.learn(shop()).as_json()


def priced(on_sale):
    def item(n):
        plain = f'<span class="preis">{n + 20},50 €</span>'
        sale = (
            f'<span class="preis preis--statt">{n + 20},50 €</span> <span class="preis preis--rot">{n + 15},00 €</span>'
        )
        return f"<div class=karte><h2><a href=/{n}>{title(n)}</a></h2><p>{sale if n in on_sale else plain}</p></div>"

    return listing(item)


def test_a_sale_that_starts_gives_the_current_price():
    fresh, saved = extract_records(priced({1, 4})), Wrapper.learn(priced(())).apply(priced({1, 4})).table
    assert [row["old_price"] for row in fresh][:3] == [None, "21,50 €", None]
    assert (
        [row["price"] for row in fresh][:3] == [row["price"] for row in saved][:3] == ["20,50 €", "16,00 €", "22,50 €"]
    )


def test_an_odd_record_is_aligned_with_only_some_of_the_others(monkeypatch):
    def item(n):
        price = f"<del>${n + 30}.00</del><ins>${n}.00</ins>" if n == 170 else f"<b class=price>${n + 10}.50</b>"
        return f"<div class=card><h2><a href=/{n}>{title(n)}</a></h2>{price}</div>"

    sizes = []
    monkeypatch.setattr(refinding, "region_table", lambda *asked: sizes.append(len(asked[1])) or region_table(*asked))
    prices = Wrapper.learn(listing(item)).apply(listing(item, range(200))).table["price"]
    assert list(prices[169:172]) == ["$179.50", "$170.00", "$181.50"]
    assert sizes == [odd.MOST_COMPARED + 1]


def test_a_record_that_only_lacks_an_element_is_not_aligned(monkeypatch):
    monkeypatch.delattr(refinding, "region_table")
    lacking = listing(lambda n: before(n).replace(f"<p class=maker>{facts(3)['maker']}</p>", ""))
    row = Wrapper.learn(listing(before)).apply(lacking).table[3]
    assert list(row.values()).count(None) == 1
    assert facts(3)["town"] in row.values()


@pytest.mark.parametrize("colon", ["", ":"])
def test_the_first_row_of_facts_goes_by_its_caption(colon):
    def item(n):
        code = f"<dt>Code{colon}<dd>{words(('c', n), 1)}" * (n != 22)
        return f"<div class=card><h2><a href=/{n}>{title(n)}</a></h2><dl>{code}<dt>Metal{colon}<dd>{words(n, 1)}</dl></div>"

    rows = Wrapper.learn(listing(item)).apply(listing(item, range(20, 30))).table.rows
    assert (rows[2]["code"], rows[2]["metal"]) == (None, words(22, 1))


def test_a_wrapper_that_matches_only_some_of_the_records_repairs_itself():
    wrapper = Wrapper.learn(listing(before))
    reading = wrapper.apply(listing(lambda n: before(n).replace("class=card", "class=tile") if n % 3 else before(n)))
    assert (reading.table, len(reading.changes)) == (wrapper.apply(listing(before)).table, 1)


def test_a_price_in_pieces_is_whole_in_parsel_too():
    html = (
        shop()
        .replace('class="price">$', 'class="price"><i class=sign>$</i><b class="cQDHJl">')
        .replace(".50</span>", "</b></span>")
    )
    wrapper = Wrapper.learn(html)
    [rule] = [rule for rule in wrapper.columns if rule.name == "price"]
    card = parsel.Selector(html).css(wrapper.record)[1]
    assert "".join(card.css(f"{rule.selector} ::text").getall()) == "$11"


@pytest.mark.parametrize("name", ["cQDHJl", "bKqWxy", "css-1x9ab2", "Card_maker__x7Yz2"])
def test_a_selector_avoids_generated_classes(name):
    assert name not in Wrapper.learn(listing(lambda n: before(n).replace("maker", name))).as_json()
