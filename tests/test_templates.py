import pickle
import random
from itertools import combinations

import numpy as np
import pytest
from pages import EXAMPLES, paragraph, product, shop, story, title, words

import unstencil
from unstencil import Page, extract_content, learn_templates
from unstencil.content.blocks.leaves import visible_text
from unstencil.content.classifier import classify
from unstencil.page.plain import plain_text
from unstencil.page.pruning import chosen_nodes
from unstencil.templates import Learner, judging
from unstencil.templates.group.clustering import Cluster, agglomerate, saving
from unstencil.templates.recipe import learn_recipe

HEAP = [*map(product, range(12)), *map(story, range(9)), *(shop(range(n, n + 8)) for n in range(0, 32, 8))]


@pytest.fixture(scope="module")
def templates():
    return learn_templates(iter(HEAP))


def summary(templates):
    return [(each.id, each.pages, each.members, each.slots) for each in templates]


def test_a_mixed_heap_falls_into_its_templates(templates):
    assert [(each.pages, each.kind) for each in templates] == [(12, "detail"), (9, "detail"), (4, "list")]
    assert [templates.match(page) for page in (product(77), story(77), shop(range(70, 75)))] == list(templates)


def test_a_page_of_an_unknown_template_matches_nothing(templates):
    stranger = f"<table><tr><td class=left><h2>{title(1)}</h2><td class=right>{paragraph(1)}</table>"
    assert templates.match(stranger) is None
    assert unstencil.extract_fields(stranger, templates) == {}
    assert extract_content(stranger, templates).row() == extract_content(stranger).row()


@pytest.mark.parametrize("seed", range(3))
def test_order_and_splitting_change_nothing(templates, seed):
    heap, halves = random.Random(seed).sample(HEAP, len(HEAP)), (Learner(), Learner())
    for number, html in enumerate(heap):
        halves[number % 2].add(Page(html))
    halves[0].merge(halves[1])
    assert summary(halves[0].finish()) == summary(learn_templates(heap)) == summary(templates)


def test_copies_and_near_copies_count_once():
    revised = [story(0).replace("The Daily", f"Edition {number} of The Daily") for number in range(2)]
    [template] = learn_templates([*map(story, range(4)), *[story(0)] * 20, *revised])
    assert template.pages == 4
    assert template.fields(story(0))["title"] == title(("story", 0))
    assert len(learn_templates([story(0)] * 5)) == 0


def test_learning_more_keeps_ids():
    first = learn_templates([*map(product, range(3)), story(0)])
    second = learn_templates([*map(product, range(2, 9)), story(1), story(2)], known=first)
    assert [(each.id == first[0].id, each.pages) for each in second] == [(True, 9), (False, 3)]


def test_optional_sections_make_no_template_of_their_own():
    section = "".join(f"<div class={words(number, 1)}><span class=cell>{number}</span></div>" for number in range(9))
    full, bare = (
        [product(n).replace("</main>", f"{more}</main>") for n in numbers]
        for more, numbers in ((section, range(10)), ("", range(10, 20)))
    )
    [template] = templates = learn_templates(full + bare)
    assert (len(template.profile.variants), {templates.match(page) for page in full + bare}) == (2, {template})
    assert [each.id for each in learn_templates(bare, known=learn_templates(full))] == [learn_templates(full)[0].id]


def greedy_cost(clusters):
    """Try every pair, and merge the one that saves most."""
    while len(clusters) > 1:
        one, other = max(combinations(clusters, 2), key=lambda pair: saving(*pair))
        if saving(one, other) <= 0:
            break
        clusters = [*(each for each in clusters if each not in (one, other)), one + other]
    return description_length(clusters)


def description_length(clusters):
    """Of every member, with none of the clustering's own shortcuts."""
    return sum(np.minimum(each.support, 1 + each.size - each.support).sum() + each.size - 1 for each in clusters)


@pytest.mark.parametrize("seed", range(12))
def test_fast_clustering_is_as_short_as_exact_greedy_merging(seed):
    chance = random.Random(seed)
    shared, sets = [chance.getrandbits(63) for _ in range(10)], []
    for _ in range(chance.randint(2, 5)):
        own = [chance.getrandbits(63) for _ in range(chance.randint(20, 50))]
        for _ in range(chance.randint(1, 8)):
            items = [each for each in (*shared, *own) if chance.random() < 0.93]
            sets.append(np.array(sorted([*items, *(chance.getrandbits(63) for _ in range(4))]), dtype=np.uint64))
    start = [Cluster.of([each]) for each in sets]
    labels = agglomerate(start).labels
    found = [
        Cluster.of([each for each, own in zip(sets, labels, strict=True) if own == label]) for label in set(labels)
    ]
    assert description_length(found) <= 1.01 * greedy_cost(start)


def test_templates_share_their_parts(templates):
    menu = next(part for part in templates.parts if part.text.startswith("Home About") and len(part.templates) > 1)
    assert {templates[0].id, templates[2].id} <= set(menu.templates)
    assert any(part.kind == "footer" and "keeps all rights" in part.text for part in templates.parts)
    assert not any(title(0) in part.text for part in templates.parts)


def test_a_template_strips_what_it_repeats(templates):
    content = extract_content(story(50), templates)
    assert content.template == templates[1].id
    assert content.text.split("\n\n") == [title(("story", 50)), *(paragraph((50, each)) for each in range(5))]
    assert paragraph("appeal", 2) not in content.markdown


@pytest.mark.parametrize(
    "body",
    [
        "<p>{0}<span class=sr-only>unseen</span> <em>costs</em> $12<sup>99</sup>.<p hidden>No.<p>{0}",
        "<pre><span>a</span>\n\t<span>b</span></pre><p>{0}<h2>Next<a href=#next>¶</a></h2><p>{0}",
        "<p>{0}<table><tr><th>a<th>b<tr><td>1<td>2</table><ul><li>one<li>two<br>lines</ul><p>{0}",
        "<p>{0}<pre> a <b>b</b><br>  c<xmp>d  <e></xmp>\n</pre><div>x<div>y</div>z<img>w&nbsp; v<!-- no --></div>",
        "<p>{0}<p>in 1998<a href=#note>1</a> or 10<sup>3</sup>, a <video>no</video>b<noscript>c</noscript>",
        "<p>{0}<p>stray \x02 and \x01 marks<p>{0}",
    ],
)
def test_the_quick_text_is_that_of_the_blocks(templates, body):
    content = extract_content(story(50, body=body.format(paragraph(3))), templates)
    assert content.text == content._extraction.verdicts.text


_MARKUP = [
    *(
        f"<{end}{tag}>"
        for tag in "p div li ul pre b span h2 table tr td th dd button br img".split()
        for end in ("", "/")
    ),
    *("word", "two  words", " ", "\n", "&nbsp;", "\u2009", "\f", "&lt;", "<!-- no -->"),
]


@pytest.mark.parametrize("seed", range(5))
def test_plain_text_is_the_text_of_the_tree(seed):
    choose = random.Random(seed).choices
    for _ in range(100):
        html = "".join(choose(_MARKUP, k=25))
        assert plain_text(Page(html).body) == visible_text(Page(html).tree), html


def test_another_sites_page_is_refused_without_flattening_it(templates):
    page = Page("".join(f"<div class='{words(each, 1)}-x{words(-each, 1)}'>{each}</div>" for each in range(60)))
    assert templates.match(page) is None
    assert not page.is_flat


def test_many_classes_of_an_authors_do_not_make_a_page_foreign(templates):
    code = "".join(f"<span class={words(each, 1)}>x</span> " for each in range(60))
    html = story(50, body=f"<p>{paragraph(1)}<p>{paragraph(2)}<pre>{code}</pre>")
    assert templates.match(html) is templates.match(story(50)) is not None


def test_a_price_in_pieces_is_joined_on_the_quick_path():
    def priced(number):
        return story(
            number,
            body=f"<p>{paragraph(number)}<p><span>$</span><span>1{number}</span><span class=cents>99</span></p><p>{paragraph(-number - 1)}",
        )

    assert "$19.99" in extract_content(priced(9), learn_templates(map(priced, range(4)))).text


def test_only_a_page_with_new_markup_is_classified_again(monkeypatch):
    pages = [Page(story(1)), Page(story(2)), Page(story(3).replace('class="copy"', 'class="live"'))]
    classified = []
    monkeypatch.setattr(judging, "classify", lambda page: classified.append(page) or classify(page))
    assert [each.text for each in judging.judge(pages, 3)] == [classify(page).text for page in pages]
    assert classified == [pages[0], pages[2]]


def text_by_recipe(samples, page):
    recipe = learn_recipe(samples, 4)
    return " ".join(page.tree.text[chosen_nodes(page, recipe.keep, recipe.drop) & page.tree.is_text])


def test_a_block_that_is_nearly_empty_on_the_first_sample_is_still_content():
    def noted(n):
        notes = f"<div class=notes>{paragraph(n, 9) if n else 'Share'}</div>"
        return Page(story(n).replace('</div><div class="rail">', f'{notes}</div><div class="rail">'))

    pages = list(map(noted, range(5)))
    assert paragraph(4, 9) in text_by_recipe(pages[:4], pages[4])


def test_samples_with_only_a_title_are_made_up_for():
    def listed(n):
        notes = f"<div class=notes><p>{paragraph(n)}</div>" * (n > 2)
        links = "".join(f"<div class={words(k, 1)}><a href=/{k}>{title(-k)}</a></div>" for k in range(90))
        return Page(f"<h1>{title(n)}</h1>{notes}{links}")

    pages = list(map(listed, range(9)))
    assert text_by_recipe(pages[:8], pages[8]) == f"{title(8)} {paragraph(8)}"


def test_a_template_never_removes_the_main_block(templates):
    moved = "".join(f"<p>{paragraph(('moved', each), 5)}</p>" for each in range(6))
    html = story(50, body=f"<p>{paragraph(1, 1)}</p>").replace(
        '<div class="rail">', f'<div class="live">{moved}</div><div class="rail">'
    )
    assert paragraph(("moved", 3), 5) in extract_content(html, templates).text


def test_a_pattern_of_addresses():
    [template] = learn_templates(Page(product(n), f"https://shop.example/item/{n}/view") for n in range(3))
    assert template.url_pattern == "https://shop.example/item/*/view"


def test_templates_can_be_pickled(templates):
    row = unstencil.extract_fields(product(40), templates)
    assert unstencil.extract_fields(product(40), pickle.loads(pickle.dumps(templates))) == row


def test_a_listing_keeps_what_its_items_repeat():
    def stock(number):
        return f"<p class=stock>{'In stock' if number % 3 else 'Sold out'}</p><p class=blurb>{paragraph(number, 1)}</p>"

    pages = [shop(range(n, n + 9), stock) for n in range(0, 45, 9)]
    assert extract_content(pages[0], learn_templates(pages)).text.count("Sold out") == 3


def test_a_table_of_facts_makes_no_list_page():
    assert [each.kind for each in learn_templates(unstencil.read_pages(EXAMPLES / "shoes"))] == ["detail"]


def test_a_list_with_many_slots_around_it_is_a_list():
    def index(start):
        facts = "".join(f"<p class=f{words(each, 1)}>{start + each}</p>" for each in range(20))
        return shop(range(start, start + 8)).replace("</main>", f"{facts}</main>")

    assert [each.kind for each in learn_templates(map(index, range(0, 400, 100)))] == ["list"]


def test_a_template_is_named_by_its_site_and_subject():
    html = "<title>{0} | Pebble Works</title><div class=a><div class=b><h1 class=c>{0}</h1></div></div>"
    pages = [Page(html.format(title(n)), f"https://pebble.example/stones/{n}") for n in range(3)]
    assert [each.name for each in learn_templates(pages)] == ["Pebble Works: stones"]


def test_a_page_is_not_taken_for_a_template_whose_classes_it_happens_to_hold():
    frame = "".join(f"<div class={name}>{name}</div>" for name in ("top", "logo", "find", "end", "legal"))
    extras = "".join(f"<div class=x{letter}><b class=y{letter}>{letter}</b></div>" for letter in "abcdefgh")
    templates = learn_templates(f"{frame}<p>{paragraph(n)}" for n in range(4))
    assert templates.match(f"{frame}<p>{paragraph(9)}") == templates[0]
    assert extract_content(f"{frame}{extras}<p>{paragraph(9)}", templates).template is None


def test_a_manual_is_one_template_whatever_its_pages_contain():
    frame = "".join(f"<div class={name}>{name}</div>" for name in ("top", "logo", "find", "end", "legal"))
    reference = "".join(f"<div class=x{letter}><b class=y{letter}>{letter}</b></div>" for letter in "abcde")
    pages = [f"{frame}<div class=body>{reference * (n % 2)}<p>{paragraph(n)}</div>" for n in range(12)]
    assert [each.pages for each in learn_templates(pages)] == [12]
