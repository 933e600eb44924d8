import random

import jinja2
import pytest
from pages import card, paragraph, product, save, sentence, story, title, words

from unstencil import Batch, Page, extract_fields, learn_templates
from unstencil.content.blocks.leaves import visible_text
from unstencil.templates.stencil import Stencil
from unstencil.templates.stencil.skeleton import write_skeleton


def stencil_of(bodies):
    return Stencil([Page(f"<div>Menu</div><main>{body}</main>") for body in bodies])


def read(make, number, count=6):
    row = stencil_of(map(make, range(count))).read(Page(f"<div>Menu</div><main>{make(number)}</main>"))
    return {name: value for name, value in row.items() if value}


def test_fields_are_named_by_captions_that_hold_where_rows_come_and_go():
    [template] = learn_templates(map(product, range(10)))
    assert template.fields(product(33)) == {
        "title": title(33),
        "price": "$43.50",
        "weight": None,
        "maker": words(("maker", 33), 2),
        "isbn": "978-1033",
        "availability": "Sold out",
        "description": paragraph(33),
        "tags": [words((33, 0), 1), words((33, 1), 1)],
        "other": None,
    }
    assert template.fields(product(34))["weight"] == "438 g"
    assert "978-1033" in jinja2.Template(template.skeleton).render(template.fields(product(33)))


@pytest.mark.parametrize(
    "row",
    [
        "<p>{}: {}</p>",
        "<b>{}:</b> {}<br>",
        "<b>{}</b>: <a href=/x>{}</a><br>",
        "<dt>{}</dt><dd>{}</dd>",
        "<div><span class=label>{}</span> <span>{}</span></div>",
    ],
)
def test_each_kind_of_caption(row):
    def make(number):
        facts = {"Colour": words(("c", number), 1), "Shelf": f"S-{number}", "Binding": words(("b", number), 1)}
        return "".join(row.format(*fact) for fact in facts.items() if number % 3 or fact[0] != "Colour")

    assert read(make, 9) == {"shelf": "S-9", "binding": words(("b", 9), 1)}


def test_a_loop_of_records():
    def make(number):
        review = "<li class=review><b class=author>{}</b> <time>2026-01-{:02}</time></li>"
        return f"<ul class=reviews>{''.join(review.format(title((number, n)), n + number + 1) for n in range(2 + number % 3))}</ul>"

    assert read(make, 9)["reviews"] == [{"author": title((9, n)), "date": f"2026-01-{n + 10}"} for n in range(2)]


def test_a_price_on_sale_and_a_plain_one_share_a_column():
    def make(number):
        plain, sale = (
            f"<span class=amount>${number + 5}.00</span>",
            f"<del>${number + 9}.00</del> <ins>${number + 5}.00</ins>",
        )
        return f"<h1>{title(number)}</h1><div>{sale if number % 2 else plain}</div>"

    assert [read(make, number)["price"] for number in (10, 11)] == ["$15.00", "$16.00"]
    assert read(make, 11)["old_price"] == "$20.00"


def test_text_with_no_slot_is_not_lost():
    assert read(lambda n: f"<h1>{title(n)}</h1>" + "<aside>Recalled</aside>" * (n == 9), 9)["other"] == "Recalled"


def shown(html):
    return visible_text(Page(html).tree).split()


def generated_site(seed):
    """A function from a number to a page. Its template has fixed text, slots, conditions and loops at any depth."""
    chance, names = random.Random(seed), (words((seed, number), 1) for number in range(999))

    def part(depth):
        name, kind = (
            next(names),
            chance.choice(["fixed", "slot", "captioned", "optional", "loop", "prose", "box", "box"]),
        )
        if depth == 0 or (kind == "box" and depth < 3):
            inner = [part(depth + 1) for _ in range(chance.randint(3, 5))]
            return lambda n: f"<div class={name}>{''.join(each(n) for each in inner)}</div>"
        return lambda n: {
            "fixed": f"<p class={name}>{name} is fixed</p>",
            "captioned": f"<p><b>{name}:</b> {words((name, n), 2)}</p>",
            "optional": f"<div class={name}>Note: <i>{words((name, n), 2)}</i></div>" * (n % 2),
            "loop": f"<ul class={name}>{''.join(f'<li><b>{title((name, n, k))}</b> <a href=/{n}/{k}>{n}x{k}</a>' for k in range(1 + n % 4))}</ul>",
            "prose": f"<div class={name}>{''.join(f'<p>{paragraph((name, n, k))}' for k in range(1 + n % 3))}</div>",
        }.get(kind, f"<h2 class={name}>{title((name, n))}</h2>")

    return part(0)


@pytest.mark.parametrize("seed", range(25))
def test_a_skeleton_with_a_pages_fields_gives_its_text_back(seed):
    make = generated_site(seed)
    stencil = Stencil([Page(make(number)) for number in range(8)])
    skeleton = jinja2.Template(write_skeleton(stencil), undefined=jinja2.StrictUndefined)
    for number in (3, 20, 21):
        row = stencil.read_all(Page(make(number)), for_skeleton=True)
        assert (shown(skeleton.render(row)), row["other"]) == (shown(make(number)), None)


def test_page_text_in_a_skeleton_stays_text():
    def make(number):
        fixed = "<p title='{{ 6*7 }}' class='{% x %}'>{{ 6*7 }} {% raw %} {# &lt;script&gt;</p><script>run()</script>"
        return f"{fixed}<h1>&lt;b&gt;{number} {{{{ 2*{number} }}}}</h1><p>2nd loop: {number}x</p><p>If: y{number}</p>"

    stencil = Stencil([Page(make(number)) for number in range(4)])
    html = jinja2.Template(write_skeleton(stencil)).render(stencil.read_all(Page(make(7)), for_skeleton=True))
    assert shown(html) == shown(make(7))
    assert "<script" not in html and "42" not in html


@pytest.mark.parametrize("row", ["<dt>{}</dt><dd>{}</dd>", "<p>{}: {}</p>", "<table><tr><th>{}<td>{}</table>"])
def test_a_captioned_value_is_a_field_though_it_never_varies(row):
    def make(number):
        return row.format("Town", words(number, 1)) + row.format("Level", "Senior") * (number % 2)

    assert read(make, 9) == {"town": words(9, 1), "level": "Senior"}


def shoe(number):
    """With a logo and a menu that are fixed, links and pictures that vary, and other products."""
    related = "".join(
        f'<div class=tile><a href="/shoe/{each}"><b>{title(each)}</b></a> <span class=cost>${each}.00</span></div>'
        for each in range(number + 50, number + 53)
    )
    prices = f"<del>${number + 30}.00</del> " * (number % 2) + f"<span class=price>${number + 10}.50</span>"
    return Page(
        f"<html><head><title>{title(number)}</title><style>h1{{color:red}}@media print{{#a{{top:0}}}}</style></head>"
        f"<body class='shoe id-{number}'><header><img src=/logo.png><nav><a href=/>Home of all our shoes</a> "
        f"<a href='/login?next={number}'>Log in</a></nav></header><main><h1>{title(number)}</h1>"
        f"<img src=/{number}.jpg alt='Shoe {number}'><p>{prices}</p><button>Add to cart</button>"
        f"<div class=description><p>{paragraph(number)} <a href=/care/{number}>Care</a></p><p>{paragraph((number, 1))}</p>"
        f"{f'<p>{paragraph((number, 2))}' * (number % 3)}</div><iframe src=https://video.example/{number}></iframe></main>"
        f"<section>{related}</section><footer><p>Northfoot keeps all rights to this.</p></footer>",
        f"https://shop.example/shoe/{number}",
    )


def addresses(page):
    return [page.links.absolute(each.attr("href") or each.attr("src")) for each in page.body.select("a, img, iframe")]


def test_other_products_stay_out_of_the_row():
    table = Batch(*map(shoe, range(8))).fields()
    assert table.names == ["title", "price", "old_price", "description", "image", "source"]
    assert (table["price"][:2], table["old_price"][:2]) == (["$10.50", "$11.50"], [None, "$31.00"])
    assert title(50) in table.left_out[0].texts[0]
    assert title(50) in str(Batch(*map(shoe, range(8))).fields(all_columns=True)[0])


def test_a_skeleton_has_a_pages_own_links_pictures_and_frames():
    [template] = learn_templates(map(shoe, range(8)))
    again = Page(jinja2.Template(template.skeleton).render(template.fields(shoe(21))))
    assert (shown(again.html), addresses(again)) == (shown(shoe(21).html), addresses(shoe(21)))
    assert "h1{color:red}" in again.html and '<body class="shoe">' in again.html and "Shoe " not in again.html


def test_a_table_holds_no_markup():
    [template] = templates = learn_templates(map(shoe, range(8)))
    [row] = template.table([template.fields(shoe(21))])
    assert row == extract_fields(shoe(21), templates) | {"other": None}
    assert not any(hasattr(cell, "__html__") for cell in row.values())


def test_a_value_s_markup_runs_nothing():
    def make(number):
        risky = "<a href='javascript:run()' onclick='run()'>go</a><svg onload='run()'><script>run()</script></svg>"
        return (
            f"<h1>{title(number)}</h1><div>{f'<p>{paragraph(number)} {risky} &lt;script&gt;' * (1 + number % 3)}</div>"
        )

    stencil = stencil_of(map(make, range(6)))
    html = jinja2.Template(write_skeleton(stencil)).render(stencil.read_all(stencil.first_page, for_skeleton=True))
    assert "run()" not in html and "&lt;script&gt;" in html


def test_text_with_no_slot_is_printed_in_its_place():
    def make(number):
        notes = {1: "<b>New</b>", 9: "<i>Recalled</i>"}.get(number, "")
        return f"<h1>{title(number)}</h1><div class=box><p class=a>{number}a</p>{notes}<p class=b>{number}b</p></div><p>End"

    stencil, page = Stencil([Page(make(number)) for number in range(6)]), Page(make(9))
    html = jinja2.Template(write_skeleton(stencil)).render(stencil.read_all(page, for_skeleton=True))
    assert shown(html) == shown(make(9))


def test_one_caption_is_one_column_wherever_pages_put_it():
    def make(number):
        fact = f"<p><b>Shelf:</b> S-{number}</p>"
        return f"<h1>{title(number)}</h1>" + (
            f"<div class=new>{fact}</div>" if number % 2 else f"<section>{fact}</section>"
        )

    assert [read(make, number) for number in (8, 9)] == [{"title": title(n), "shelf": f"S-{n}"} for n in (8, 9)]


@pytest.mark.slow
def test_a_site_s_templates_extend_one_layout(cli, tmp_path):
    def listing(number):
        cards = "".join(card(each) for each in range(10 * number, 10 * number + 6))
        start, _, rest = shoe(number).html.partition("<main>")
        return f"{start.replace('shoe id', 'all id')}<div class=results>{cards}</div><footer>{rest.partition('<footer>')[2]}"

    pages = [*(shoe(number).html for number in range(6)), *map(listing, range(4))]
    save(tmp_path / "site", pages)
    cli("learn", "site")
    assert cli("templates", "export", "-o", "skeletons").returncode == 0
    files = {path.name: path.read_text() for path in (tmp_path / "skeletons").iterdir()}
    assert [name for name, text in files.items() if "keeps all rights" in text] == ["base.html.j2"]
    environment = jinja2.Environment(loader=jinja2.DictLoader(files))
    templates = learn_templates(pages)
    for html in (pages[0].replace(title(0), "&lt;b&gt;"), pages[-1]):
        template = templates.match(html)
        [name] = [name for name, text in files.items() if template.id in text]
        assert shown(environment.get_template(name).render(template.fields(html))) == shown(html)
    assert "exists already" in cli("templates", "export", "-o", "skeletons").err


def test_a_pager_is_no_column_and_no_old_price():
    def make(number):
        return f"<h1>{title(number)}</h1><p>Previous: <a href=/{number - 1}>{title(number - 1)}</a></p>"

    assert read(make, 9) == {"title": title(9)}


def test_a_fact_is_found_by_its_caption_where_a_page_is_laid_out_differently():
    def make(number):
        fact = f"<p><b>Shelf:</b> S-{number}</p>"
        return f"<h1>{title(number)}</h1>" + (f"<aside>{fact}</aside>" if number == 9 else f"<div class=a>{fact}</div>")

    assert read(make, 9)["shelf"] == "S-9"


def test_a_body_with_blocks_that_come_and_go_is_read_from_its_own_slot():
    def post(n):
        more = [f"<div class=update>{sentence((n, 1))}</div>", "", f"<div class=note>{sentence((n, 2))}</div>"][n % 3]
        return story(n, body=f"<div class=lead>{paragraph(n, 9)}</div>{more}")

    row = extract_fields(post(13), learn_templates(map(post, range(12))))
    assert [each for each in row.values() if each] == [title(("story", 13)), paragraph(13, 9)]


def test_a_town_and_its_country_are_read_from_their_own_slots():
    towns = "Berlin Lyon Porto Graz Turin Gent Oslo".split()
    countries = "Germany France Portugal Austria Italy Belgium Norway".split()

    def make(n):
        place = f"<span class=city>{towns[n]}</span>, <span class=country>{countries[n]}</span>"
        return f"<h1>{title(n)}</h1><p class=location>{place}</p><div class=description><p>{paragraph(n)}</div>"

    assert read(make, 6) == {"title": title(6), "location": "Oslo", "country": "Norway", "description": paragraph(6)}
