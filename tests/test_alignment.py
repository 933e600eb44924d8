"""From records to named columns."""

import pytest
from pages import EXAMPLES, column, page, paragraph, rows_of, sentence, shop, title, words


def test_the_example_shop():
    first, second = rows_of((EXAMPLES / "shop.html").read_bytes(), None)[:2]
    assert list(first.items()) == [
        ("title", "Scree Runner 2"),
        ("url", "https://shop.example/shoes/scree-runner-2"),
        ("price", "$119.00"),
        ("old_price", "$149.00"),
        ("brand", "Fellgate"),
        ("tags", ["trail", "waterproof"]),
        ("rating", "4.6"),
        ("image", "https://shop.example/img/scree-runner-2.jpg"),
    ]
    assert (second["old_price"], second["tags"]) == (None, ["road"])


def test_a_table_with_two_header_rows_and_rowspans():
    assert rows_of((EXAMPLES / "table.html").read_bytes())[1] == {
        "bank": "North",
        "pier": "Birch Landing",
        "passengers_2025": "987",
        "passengers_2026": "1,045",
        "last_counted": "2026-10-19",
    }


def test_a_wide_cell_does_not_shift_the_cells_after_it():
    body = [f"<tr><td>{title(n)}<td>{n}<td>{n + 20}<td>{n + 40}" for n in range(6)]
    body[2] = f"<tr><td>{title(2)}<td colspan=2>closed<td>42"
    rows = rows_of(page(f"<table><tr><th>Name<th>A<th>B<th>C{''.join(body)}</table>"))
    assert rows[2] == {"name": title(2), "a": "closed", "b": None, "c": "42"}


def cards(inner):
    return page(
        "".join(f'<div class="item"><h3><a href="/{n}">{title(n)}</a></h3>{inner(n)}</div>' for n in range(1, 9))
    )


@pytest.mark.parametrize(
    ("markup", "price"),
    [
        ("<p>${}<sup>99</sup></p>", "$1.99"),
        ("<p><span>$</span><span class=a>{}</span><span class=b>99</span></p>", "$1.99"),
        ("<p><b>{}</b><small>,99 €</small></p>", "1,99 €"),
        ("<p>{}€<sup>99</sup></p>", "1,99€"),
        ('<p><span class="sr-only">Price:</span>${}</p>', "$1"),
    ],
)
def test_a_price_in_pieces_is_one_value(markup, price):
    assert column(cards(markup.format), "price")[0] == price


def test_captions_hold_their_columns_when_optional_rows_shift_them():
    def facts(n):
        shown = {"Colour": words(n, 1) * (n % 2), "Maker": words(-n, 1), "Weight": f"{n} kg" * (n % 3 > 0)}
        return "".join(f"<p><b>{name}:</b> {value}</p>" for name, value in shown.items() if value)

    second, third = rows_of(cards(facts))[1:3]
    assert (second["colour"], second["maker"], second["weight"]) == (None, words(-2, 1), "2 kg")
    assert (third["colour"], third["maker"], third["weight"]) == (words(3, 1), words(-3, 1), None)


def test_several_attributes_in_one_text_are_split():
    row = rows_of(cards(lambda n: f"<p>{n + 1} points · by {words(n, 1)} · {n + 2} hours ago</p>"))[0]
    assert (row["votes"], row["author"], row["date"]) == ("2 points", words(1, 1), "3 hours ago")


def test_an_address_stays_whole():
    assert column(cards(lambda n: f"<address>{n} Mill Lane, {title(-n)}</address>"), "location")[0] == (
        f"1 Mill Lane, {title(-1)}"
    )


def test_unlike_values_in_repeated_markup_are_columns():
    row = rows_of(cards(lambda n: f"<p><span>{words(n, 1)}</span><span>{30 + n}</span><span>{n}%</span></p>"))[0]
    assert {cell for name, cell in row.items() if name not in {"title", "url"}} == {words(1, 1), "31", "1%"}


def test_records_inside_records():
    def offers(n):
        items = (f'<li><span class="seller">{words((n, k), 1)}</span> <b>${n}{k}</b></li>' for k in range(n % 3 + 1))
        return f"<p>{sentence(n)}</p><ul>{''.join(items)}</ul>"

    expected = [{"price": f"$1{k}", "seller": words((1, k), 1)} for k in range(2)]
    [nested] = [cell for cell in rows_of(cards(offers))[0].values() if isinstance(cell, list)]
    assert [sorted(row.values()) for row in nested] == [sorted(row.values()) for row in expected]


def test_highlights_and_paragraphs_do_not_split_a_value():
    def post(n):
        return f"<div class=body><p>The <b>sho</b>es. {sentence(n)}</p>{f'<p>{paragraph(n)}</p>' * (n % 3)}</div>"

    assert list(rows_of(cards(post))[0].values())[2:] == [f"The shoes. {sentence(1)}\n\n{paragraph(1)}"]


def test_a_badge_does_not_run_into_the_title():
    html = shop().replace('/2">', '/2"><span class="highlight">New listing</span>')
    assert column(html, "title")[2] == title(2)


@pytest.mark.parametrize(
    "furniture",
    [
        "<button>Add to basket</button>",
        '<a href="/wish/{n}">Add {title} to wishlist</a>',
        '<a href="/item/{n}">Read more</a>',
        '<span class="sr-only">{title}</span>',
        '<img src="/icons/heart.png">',
        "<h6>Ways to save</h6>",
    ],
)
def test_buttons_and_echoes_get_no_column(furniture):
    assert list(rows_of(shop(more=lambda n: furniture.format(n=n, title=title(n))))[0]) == ["title", "url", "price"]


def test_a_collapsed_text_gets_its_own_column():
    rows = rows_of(shop(more=lambda n: f'<div class="abstract" hidden>{paragraph(n)}</div>'))
    assert (rows[0]["price"], rows[0]["description"]) == ("$10.50", paragraph(0))


def test_names_come_from_microdata_and_never_from_generated_classes():
    html = cards(lambda n: f'<i itemprop="brand">{words(n, 1)}</i><div class="sc-fEodeh">{words(-n, 1)}</div>')
    assert list(rows_of(html)[0]) == ["title", "url", "brand", "detail"]


def test_each_link_stays_with_its_own_text():
    html = cards(lambda n: f'<p><a href="/u/{n}">{words(n, 1)}</a> in <a href="/group/{n}">{title(-n)}</a></p>')
    assert rows_of(html)[0]["author_url"] == "https://shop.example/u/1"
