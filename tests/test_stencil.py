import random

import jinja2
import pytest
from pages import paragraph, product, title, words

from unstencil import Page, learn_templates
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
