import csv
import io
import json

import pytest
from pages import paragraph, product, save, story, title

import unstencil
from unstencil import Batch, Page, extract_fields, learn_templates
from unstencil.items.ranking import Ranker
from unstencil.training import items as training
from unstencil.training.corpus import Example

RELATED = "".join(
    f'<li class=tile><a href="/p/{n}"><img src="/{n}.jpg"><h3>Lamp no. {n}</h3><span class=price>${n}9.00</span></a>'
    for n in range(1, 5)
)


def lamp(buy, *, stated=None, head="", more=""):
    script = f"<script type=application/ld+json>{json.dumps(stated)}</script>" if stated else ""
    return Page(
        f"<html lang=en><title>Amber lamp | Pebble Works</title>{head}{script}"
        "<header><a href=/><img src=/logo.png></a> Free shipping over $75.00 <a href=/cart>Cart $0.00</a></header>"
        f'<main><img src=/amber.jpg alt="Amber lamp"><div><h1>Amber lamp</h1>{buy}<button>Add to cart</button></div>'
        f"<h2>Description</h2><p>{paragraph(1)}</p>{more}<h2>You may also like</h2><ul>{RELATED}</ul></main>",
        "https://pebble.example/amber-lamp",
    )


def filled(row):
    return {name: value for name, value in row.items() if value}


def test_what_a_page_shows_is_enough():
    page = lamp(
        "<p>Brand: Lumo</p><p><span class=rating>4.6 out of 5</span> <a href=#r>212 reviews</a></p>"
        "<p><del>$64.00</del> <span class=price>$49.95</span></p><p>or 4 payments of $12.49</p>"
        "<p>Shipping: $4.90</p><p class=stock>In stock</p><p>SKU: AL-17</p>",
        more="<table><tr><th>Weight<td>1.2 kg<tr><td>Cable<td>2 m</table><dl><dt>Shade<dd>Blown glass</dl>",
    )
    assert extract_fields(page) == {
        "title": "Amber lamp",
        "price": "$49.95",
        "old_price": "$64.00",
        "brand": "Lumo",
        "sku": "AL-17",
        "availability": "In stock",
        "rating": "4.6",
        "reviews": "212",
        "image": "https://pebble.example/amber.jpg",
        "description": paragraph(1),
        "shipping": "$4.90",
        "weight": "1.2 kg",
        "cable": "2 m",
        "shade": "Blown glass",
    }


STATED = {
    "@type": "Product",
    "name": "Amber lamp",
    "sku": "AL-17",
    "brand": {"name": "Lumo"},
    "offers": {"price": "59.95", "priceCurrency": "USD", "availability": "https://schema.org/OutOfStock"},
}


def test_what_a_page_states_fills_in_what_it_does_not_show():
    row = extract_fields(lamp("", stated=STATED))
    assert [row[name] for name in ("price", "brand", "sku", "availability")] == [
        "59.95 USD",
        "Lumo",
        "AL-17",
        "Out of stock",
    ]


@pytest.mark.parametrize("buy", ["<p class=price>$49.95</p>", "<p><s>$59.95</s> <b class=price>$49.95</b></p>"])
def test_the_shown_price_beats_the_stated_one(buy):
    assert extract_fields(lamp(buy, stated=STATED))["price"] == "$49.95"


def test_a_price_is_never_taken_from_related_items_or_the_header():
    row = extract_fields(lamp("<p>SKU: AL-17</p><p class=stock>Sold out</p>"))
    assert filled(row).keys() == {"title", "sku", "availability", "image", "description"}


def test_a_script_s_state_counts_only_where_it_bears_the_item_s_name():
    state = {"all": [{"name": "Jade lamp", "sku": "JL-20"}, {"name": "Amber lamp", "sku": "AL-17"}]}
    page = lamp("<p class=price>$49.95</p>", head=f"<script type=application/json>{json.dumps(state)}</script>")
    assert extract_fields(page)["sku"] == "AL-17"


def things(heading, *lines, stated=None):
    script = f"<script type=application/ld+json>{json.dumps(stated)}</script>" if stated else ""
    return f"<html lang=en><title>{heading}</title>{script}<main><h1>{heading}</h1>{''.join(f'<div>{each}</div>' for each in lines)}</main>"


@pytest.mark.parametrize(
    ("html", "wanted"),
    [
        (
            things(
                "Night Baker", "Company: Pebble Works", "Location: Leeds, United Kingdom", "Full time",
                "Salary: £28,000 - £31,000 per year", "<h2>Responsibilities</h2>", "<h2>Requirements</h2>", "<button>Apply now</button>",
            ),
            {"company": "Pebble Works", "location": "Leeds, United Kingdom", "salary": "£28,000 - £31,000 per year", "job_type": "Full time"},
        ),
        (
            things(
                "Bright flat for sale", "<span class=price>€315,000</span>", "Address: 4 Mill Lane, Cork",
                "<dl><dt>Bedrooms<dd>3<dt>Bathrooms<dd>2<dt>Floor area<dd>88 m²</dl>", "<a href=#p>Floor plan</a>",
            ),
            {"price": "€315,000", "location": "4 Mill Lane, Cork", "area": "88 m²", "bedrooms": "3", "bathrooms": "2"},
        ),
        (
            things(
                "Harbour Jazz", "Date: 14 May 2027", "Venue: Corn Hall", "Price: $25.00", "<a href=#t>Get tickets</a>", "Organizer: Ann Reed",
            ),
            {"date": "14 May 2027", "venue": "Corn Hall", "price": "$25.00"},
        ),
        (
            things(
                "Oat bread", "Servings: 8", "Total time: 50 min", "<h2>Ingredients</h2><ul><li>300 g oats<li>2 eggs</ul>",
                "<h2>Instructions</h2><ol><li>Mix.<li>Bake.</ol>",
            ),
            {"servings": "8", "duration": "50 min", "ingredients": ["300 g oats", "2 eggs"], "instructions": ["Mix.", "Bake."]},
        ),
        (
            things(
                "Oat bread",
                stated={"@type": "Recipe", "name": "Oat bread", "totalTime": "PT1H5M", "author": {"name": "Ann Reed"}, "recipeInstructions": [{"text": "Mix."}]},
            ),
            {"duration": "65 min", "author": "Ann Reed", "instructions": ["Mix."]},
        ),
    ],
)  # fmt: skip
def test_each_kind_of_item(html, wanted):
    row = extract_fields(html)
    assert {name: row.get(name) for name in wanted} == wanted


def test_an_article_is_no_product():
    row = extract_fields(story(1, body=f"<p>{paragraph(1)} The ferry cost $4.50.</p><p>{paragraph(2)}</p>"))
    assert (row["title"], "price" in row) == (title(("story", 1)), False)


@pytest.mark.parametrize("html", ["", "<p>", "<h1></h1><img>", "<table><tr><td>:<td>:</table>", "<dl><dt>a:<dd>", "1"])
def test_a_page_with_nothing_gives_no_value(html):
    assert filled(extract_fields(html)).keys() <= {"title"}


def test_columns_and_examples():
    page = lamp("<p class=price>$49.95</p><p>Brand: Lumo</p><p><i>Made in Leeds</i></p>")
    row = extract_fields(
        page, columns=["cost=price", "maker", "town", "size"], examples={"maker": "lumo", "town": "Leeds"}
    )
    assert row == {"cost": "$49.95", "maker": "Lumo", "town": "Leeds", "size": None}


def sale_card(number):
    prices = f"<del>${number + 20}.00</del> <span class=price>${number + 10}.50</span>"
    return f"<div class=card><h1>{title(number)}</h1><p>{prices}</p><button>Add to cart</button></div>"


def test_one_card_gives_the_same_columns_as_a_record_and_as_a_page():
    wanted = {"title": title(3), "price": "$13.50", "old_price": "$23.00"}
    assert unstencil.extract_records("".join(map(sale_card, range(6))))[3] == wanted
    assert filled(extract_fields(sale_card(3))) == wanted
    assert extract_fields(sale_card(3), learn_templates(map(sale_card, range(6)))) == wanted


@pytest.mark.slow
def test_every_page_of_mixed_sites_gets_a_row(cli, tmp_path):
    german = (
        "<html lang=de><title>Topf</title><h1>Topf</h1><p class=preis>1.320,00 €<p>Artikelnummer: T-9<p>Farbe: blau"
    )
    save(tmp_path / "mixed", [lamp("<p class=price>$49.95</p>").html, german, product(1), product(2)])
    done = cli("fields", "mixed", "--columns", "title,price,sku")
    assert [list(row.values()) for row in csv.DictReader(io.StringIO(done.out))] == [
        ["Amber lamp", "$49.95", "", "mixed/0.html"],
        ["Topf", "1.320,00 €", "T-9", "mixed/1.html"],
        [title(1), "$11.50", "978-1001", "mixed/2.html"],
        [title(2), "$12.50", "978-1002", "mixed/3.html"],
    ]
    table = Batch(tmp_path / "mixed").fields()
    assert (table["isbn"][:2], table["facts"][1]) == ([None, None], ["farbe: blau"])


def test_an_example_finds_a_column_on_every_page_of_a_template():
    pages = [
        Page(product(n).replace("</h1>", f"</h1><p class=note>Packed by {title((n, 1))} in Leeds</p>"))
        for n in range(6)
    ]
    table = Batch(*pages).fields(columns=["packer", "code"], examples={"packer": title((4, 1)), "code": "978-1002"})
    assert (table["packer"], table["code"][0]) == ([title((n, 1)) for n in range(6)], "978-1000")


def test_training_learns_which_price_is_meant():
    def example(number):
        page = Page(
            things(title(number), f"<b class=price>${number + 1}.00</b>", f"<i class=price>Total ${number + 50}.00</i>")
        )
        return Example(
            str(number), page, {"kind": "product", "fields": {"title": [title(number)], "price": [f"{number + 50}"]}}
        )

    lessons = training.lessons_from(map(example, range(10)))
    asked = next(each for each in lessons if each.field == "price")
    assert training.cross_validate(lessons)["as_it_is.price"] == 1
    assert (
        Ranker({}).choose("price", asked.candidates).text,
        training.fit(lessons).choose("price", asked.candidates).text,
    ) == ("$1.00", "$50.00")


def test_a_manual_that_speaks_of_models_and_codes_is_no_product():
    row = extract_fields(
        things("Models", "<h2>Model</h2>", "<h2>Code</h2>", "RFC 3339", paragraph(1), "<b>Version</b> 5.1")
    )
    assert not row.keys() & {"price", "brand", "sku"}


def test_a_salary_told_in_words_keeps_both_its_ends():
    pay = f"{paragraph(1)} The base pay is between $83,400 and $96,900, with a bonus."
    page = things(
        "Night Baker", "<h2>Responsibilities</h2>", "<h2>Qualifications</h2>", pay, "<button>Apply now</button>"
    )
    assert extract_fields(page)["salary"] == "$83,400 and $96,900"
