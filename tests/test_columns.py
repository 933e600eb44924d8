"""What a list's columns hold, what they are called, and what is left out."""

import json
import pickle
import random

import pytest
from accounting import unaccounted
from lists import TOWNS, cards, columns_of
from pages import page, paragraph, rows_of, sentence, shop, title, words

from unstencil import Page, Wrapper, extract_records
from unstencil.language import Type
from unstencil.records.align import pairwise
from unstencil.records.align.holistic import align_records
from unstencil.records.align.pairwise import Traits

PIECES = [
    lambda n: f"<p>{n + 2} points · by {words(n, 1)} · {n + 2} hours ago</p>",
    lambda n: f"<p><b>Colour:</b> {words(n, 1)}<br>Size: {n + 30}</p>",
    lambda n: f"<div class=facts><div><i>Rooms</i><u>{n}</u></div><div><i>Floor</i><u>{n + 20}</u></div></div>",
    lambda n: f"<span class=price><del>${n + 20}</del> ${n + 9}<sup>99</sup></span>",
    lambda n: f"<span>-<b>{n}.5</b>%</span> | <span>({n + 100})</span>",
    lambda n: f"<ul>{''.join(f'<li>{words((n, k), 1)},</li>' for k in range(n % 4 + 1))}</ul>",
    lambda n: f"<div class=body><p>{sentence(n)}</p>{f'<blockquote>{sentence(-n)}</blockquote>' * (n % 2)}</div>",
    lambda n: f"<button>Add {title(n)} to basket</button><a href=/{n}>Read more</a>",
    lambda n: f"<span class=sr-only>Rated {n % 5} of 5</span><em>{title(n)}</em>",
    lambda n: f"<div>Posted on {n + 1} May 2021 by <a href=/u/{n}>{words(n, 1)}</a>.</div>",
    lambda n: f"<ol>{''.join(f'<li><i>{words((n, k), 1)}</i>: <s>{k + n} kg</s></li>' for k in range(n % 3 + 1))}</ol>",
    lambda n: f"{words(n, 2)} &raquo;",
]


def random_list(seed):
    chance = random.Random(seed)
    pieces = [(piece, chance.choice([1, 1, 0.6, 0.2])) for piece in chance.sample(PIECES, chance.randint(2, 6))]
    return cards(
        lambda n: "".join(piece(n) for piece, share in pieces if chance.random() < share), chance.randint(5, 14)
    )


@pytest.mark.parametrize("seed", range(60))
def test_each_visible_character_is_in_a_cell_a_name_or_left_out(seed):
    assert unaccounted(random_list(seed)) == {}


@pytest.mark.parametrize("seed", range(20))
def test_a_wrapper_gives_its_own_page_back(seed):
    html = random_list(seed)
    assert Wrapper.from_json(Wrapper.learn(html).as_json()).apply(html).table.rows == extract_records(html).rows


def test_what_is_left_out_is_counted_and_can_be_put_back(cli, tmp_path):
    html = shop(more=lambda n: f"<button>Add to basket</button><em>{title(n)}</em>")
    assert [(each.why, each.count, each.example) for each in extract_records(html).left_out] == [
        ("button", 8, "Add to basket"),
        ("echo", 8, title(0)),
    ]
    whole = extract_records(html, all_columns=True)
    assert (whole[3]["button"], whole[3]["echo"], whole.left_out) == ("Add to basket", title(3), ())
    (tmp_path / "shop.html").write_text(html)
    [line] = cli("records", "shop.html").err.splitlines()
    assert '8 button captions ("Add to basket")' in line and "--all-columns" in line


def test_a_button_that_tells_a_fact_is_kept():
    states = ["Sold out" if n % 3 == 0 else "Add to basket" for n in range(8)]
    table = extract_records(shop(more=lambda n: f"<button>{states[n]}</button>"))
    assert [state if state == "Sold out" else None for state in states] in [table[each.name] for each in table.columns]
    assert [(each.why, each.example) for each in table.left_out] == [("button", "Add to basket")]


@pytest.mark.parametrize(
    "fact",
    [
        "<div><span class=k>{0}</span><span class=v>{1}</span></div>",
        "<div><span class=v>{1}</span><span class=k>{0}</span></div>",
        "<div><span>{0}</span><span>{1}</span></div>",
        "<span class=k>{0}</span><span class=v>{1}</span>",
        '<div title="{0}">{1}</div>',
    ],
)
def test_a_caption_is_known_by_its_place_in_any_language(fact):
    def facts(n):
        shown = {"Kerros": n + 11, "Tontti": (n + 301) * (n % 3 > 0), "Vastike": n + 151}
        return f"<div class=facts>{''.join(fact.format(*each) for each in shown.items() if each[1])}</div>"

    row = extract_records(cards(facts, language="fi"))[3]
    assert (row["kerros"], row["tontti"], row["vastike"]) == ("14", None, "154")


def test_pay_is_never_in_the_column_of_hours():
    pay = [f"${30 + n} an hour" * (n % 3 != 1) or None for n in range(9)]
    hours = [["Full time", "Part time", None][n // 3 % 3 if n > 2 else n % 2] for n in range(9)]
    table = extract_records(
        cards(lambda n: "".join(f"<div class=chip>{each}</div>" for each in (pay[n], hours[n]) if each), 9)
    )
    assert (table["salary"], table["job_type"]) == (pay, hours)


@pytest.mark.parametrize(
    ("line", "facts"),
    [
        ("{year} / {n}500 km / Diesel{n}x", ["2013", "3500 km"]),
        ("Publicado el {n} de marzo de 2016 por {name}", ["3 de marzo de 2016", words(3, 1)]),
        ("Start: {n}pm // Doors: {n}:30pm", ["3pm", "3:30pm"]),
        ("{name} ({n}1)", [words(3, 1), "(31)"]),
    ],
)
def test_a_line_of_facts_is_split(line, facts):
    html = cards(lambda n: f"<p>{line.format(n=n + 1, year=2011 + n, name=words(n + 1, 1))}</p>")
    assert set(facts) <= set(extract_records(html)[2].values())


@pytest.mark.parametrize("text", ["{n} Mill Lane, {town}", "${n}0 - ${n}5 an hour", "Mon, Apr {n}, 2024"])
def test_one_fact_stays_whole(text):
    texts = [text.format(n=n + 1, town=TOWNS[n]) for n in range(8)]
    assert texts in columns_of(cards(lambda n: f"<p>{texts[n]}</p>"))


def test_a_recurring_badge_does_not_run_into_its_heading():
    hours = ["Full time", "Part time"] * 4
    html = page(
        "".join(
            f"<div class=job><h3>{title(n)} <i class=tag>{hours[n]}</i></h3><p>{sentence(n)}</p></div>"
            for n in range(8)
        )
    )
    assert [rows_of(html)[1][name] for name in ("title", "job_type")] == [title(1), "Part time"]


def test_a_second_price_with_words_before_it_is_no_sale():
    table = extract_records(shop(more=lambda n: f"<p>Subscribe and save <b>${n + 7}.50</b></p>" * (n % 2)))
    assert (table["price"], "old_price" in table) == ([f"${n + 10}.50" for n in range(8)], False)


def test_a_quotation_stays_in_its_post():
    def post(n):
        quote = f"<blockquote><cite><a href=/u/9>{words(-n, 1)}</a> wrote:</cite>{sentence(-n)}</blockquote>" * (
            n % 3 == 1
        )
        return f"<div class=post><a class=username href=/u/{n}>{words(n, 1)}</a><time>{n + 1} May 2021</time><div class=message>{quote}{paragraph(n)}</div></div>"

    row = rows_of(page("".join(map(post, range(9)))))[1]
    assert (row["author"], " ".join(row["text"].split())) == (
        words(1, 1),
        f"{words(-1, 1)} wrote:{sentence(-1)} {paragraph(1)}",
    )


@pytest.mark.parametrize(
    ("markup", "false_name"),
    [
        (lambda n: f"<span class=rating>{n * 1307 + 900:,}</span>", "rating"),
        (lambda n: f"<span class=rank>{n * 37 % 11}</span>", "rank"),
        (lambda n: f"<span class=votes>{n % 5}.{n}</span>", "votes"),
        (lambda n: f"<span class=sku>{words(n, 6)}</span>", "sku"),
        (lambda n: f"<p class=text>{n + 1} March 2024</p>", "text"),
        (lambda n: "<p class=note>Por favor, selecione uma variação.</p>", "author"),
    ],
)
def test_values_rule_a_name_out(markup, false_name):
    assert false_name not in extract_records(cards(markup)).names


def test_who_offers_a_home_is_its_seller():
    facts = "<p class=area>{} m²</p><p class=price>€{},000</p><p class=company>{} Ltd</p>"
    table = extract_records(cards(lambda n: facts.format(50 + n, 200 + n, TOWNS[n])))
    assert table["seller"][0] == "Leeds Ltd"


def test_a_hidden_caption_is_not_the_value_of_another():
    price = "<p><span class=sr-only>Sale price:</span> <b>${}</b> <span class=sr-only>Was:</span> <del>${}</del></p>"
    table = extract_records(cards(lambda n: price.format(n + 10, n + 20)))
    assert table.names == ["title", "url", "price", "old_price"]


@pytest.mark.parametrize("second", ["(£{}.00 inc. VAT)", "(税込 £{}.00)", "(£{}.00 / 100g)"])
def test_a_second_price_that_is_no_old_one_stays_whole(second):
    table = extract_records(cards(lambda n: f"<p class=price>£{n + 10}.00</p><small>{second.format(n + 12)}</small>"))
    assert "old_price" not in table.names
    assert list(table[0].values())[2:] == ["£10.00", second.format(12)]


def test_a_price_that_is_called_the_new_one_is_the_price():
    sale, usual = "<span>De: R$ {0}9,90</span><span>Por: R$ {0}1,90</span>", "<span>R$ {0}5,00</span>"
    table = extract_records(cards(lambda n: (usual if n % 4 else sale).format(n + 2), language="pt"))
    assert (table["price"][:2], table["old_price"][:2]) == (["Por: R$ 21,90", "R$ 35,00"], ["De: R$ 29,90", None])


def test_a_name_with_digits_is_not_cut_as_a_number():
    sites = extract_records(cards(lambda n: f"<p>(<a href=/s/{n}>{'' if n else 9}{words(n, 1)}.com</a>)</p>"))
    assert f"9{words(0, 1)}.com" in sites[0].values()
    series = page(
        "".join(f"<div><h3><a href=/{n}>Iterators ({n})</a></h3><p>{sentence(n)}</p></div>" for n in range(8))
    )
    assert extract_records(series)["title"][3] == "Iterators (3)"


def test_a_name_keeps_the_power_of_its_unit():
    assert extract_records(cards(lambda n: f"<p>Garten in m²: {n + 11}</p>"))["garten_in_m2"][0] == "11"


def test_buttons_that_take_turns_are_left_out():
    table = extract_records(cards(lambda n: f"<b>£{n + 10}</b><button>{'Add to cart' if n else 'Notify me'}</button>"))
    assert table.names == ["title", "url", "price"]


def test_a_rare_caption_keeps_its_value_out_of_other_columns():
    facts = "<li><b>{}</b> bds</li><li><b>{}</b> ba</li>"
    table = extract_records(cards(lambda n: f"<ul>{facts.format(n + 1, n) if n else '<li><b>2.5</b> acres</li>'}</ul>"))
    assert (table["ba"][0], table["bds"][0], table["acres"][0]) == (None, None, "2.5")


def test_a_state_that_is_dressed_as_a_button_is_kept():
    table = extract_records(
        cards(lambda n: f"<a class=btn href=/t/{n}>Tickets</a>" if n else "<span class=btn>Cancelled</span>")
    )
    assert "Cancelled" in table[0].values()


def test_keys_of_embedded_records_give_no_false_names():
    items = [
        {
            "position": title(n),
            "owner": {"title": "Lead"},
            "compareAtPriceRange": {"minPrice": {"amount": n + 20}},
            "priceRange": {"minPrice": {"amount": n + 10, "currencyCode": "USD"}},
        }
        for n in range(5)
    ]
    row = extract_records(page(f'<script id="__NEXT_DATA__" type="application/json">{json.dumps(items)}</script>'))[0]
    assert row == {"title": title(0), "price": "10", "old_price": "20", "currency": "USD", "owner_title": "Lead"}


def test_a_column_says_what_its_name_rests_on():
    html = cards(lambda n: f"<p>Weave: {words(n, 1)}</p><i itemprop=brand>{words(-n - 1, 1)}</i><b>${n + 3}.00</b>")
    bases = {column.name: column.basis for column in extract_records(html).columns}
    assert (bases["weave"], bases["brand"], bases["price"]) == ("caption", "embedded data", "model")


def test_values_keep_to_their_columns_by_their_likeness(monkeypatch):
    """One path holds a date, a price and a count, and the second record lacks the date."""
    full, short = (
        [Traits(0, 0, 0, kind, frozenset()) for kind in kinds]
        for kinds in ([Type.DATE, Type.PRICE, Type.INTEGER], [Type.PRICE, Type.DECIMAL])
    )
    first, second = align_records([tuple(full), tuple(short)])
    assert second == first[1:]
    monkeypatch.setattr(pairwise, "similarity", lambda *_: 0.0)
    first, second = align_records([tuple(full), tuple(short)])
    assert second == first[:2]


def test_words_keep_values_of_one_markup_to_their_columns():
    ships, returns = (
        [f"Ships from {town}" * (n % 3 > 0) or None for n, town in enumerate(TOWNS)],
        [f"Returns go to {words(n, 1)}" for n in range(8)],
    )
    found = columns_of(
        cards(lambda n: "".join(f"<div class=note>{each}</div>" for each in (ships[n], returns[n]) if each))
    )
    assert ships in found and returns in found


def with_data(html, data):
    return html.replace(
        "</body>", f'<script id="__NEXT_DATA__" type="application/json">{json.dumps(data)}</script></body>'
    )


def test_embedded_data_names_a_column_that_it_matches():
    items = [{"name": title(n), "gaugeCode": words(n, 1)} for n in range(8)]
    html = with_data(shop(more=lambda n: f"<div class=x>{words(n, 1)}</div>"), {"props": {"items": items}})
    assert extract_records(html)["gauge_code"] == [words(n, 1) for n in range(8)]


def test_a_list_that_is_only_in_embedded_data():
    def shell(numbers):
        items = [
            {"name": title(n), "href": f"/p/{n}", "offer": {"price": n + 0.5}, "brand": {"name": words(n, 1)}}
            for n in numbers
        ]
        menu = [{"name": words(n, 1), "href": f"/c/{n}"} for n in range(20)]
        return Page(
            with_data(page("<div id=app></div>"), {"menu": menu, "page": {"items": items}}), "https://shop.example/"
        )

    row = {"title": title(9), "url": "https://shop.example/p/9", "price": "9.5", "brand": words(9, 1)}
    assert extract_records(shell(range(9, 14)))[0] == row
    assert Wrapper.learn(shell(range(5))).apply(shell([9])).table.rows == [row]


def test_an_article_does_not_take_its_embedded_teasers_for_a_list():
    teasers = [{"headline": title(n), "date": f"2020-01-0{n + 1}", "author": words(n, 1)} for n in range(6)]
    assert not len(extract_records(with_data(page(f"<article><p>{paragraph(1, 12)}</p></article>"), {"more": teasers})))


def test_a_table_can_be_pickled_with_its_rules_and_what_it_left_out():
    table = extract_records(shop(more=lambda n: "<button>Buy</button>"))
    copy = pickle.loads(pickle.dumps(table))
    assert (copy, copy.left_out, copy.columns) == (table, table.left_out, table.columns)
