import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import page, rows_of, sentence, title, words

from unstencil.language import Type
from unstencil.records.align.holistic import align_records, connect
from unstencil.records.align.pairwise import Traits, align_pair, likeness

TYPES = [Type.TEXT, Type.INTEGER, Type.DECIMAL, Type.PRICE, Type.DATE]
traits = st.builds(
    Traits, st.integers(0, 2), st.integers(0, 2), st.just(0), st.sampled_from(TYPES), st.frozensets(st.just("word"))
)
records = st.lists(traits, min_size=1, max_size=5).map(tuple)


def best_total(first, second):
    """Try every way to match without crossing."""
    return max(
        sum(likeness(one, other) for one, other in zip(ones, others, strict=True))
        for size in range(min(len(first), len(second)) + 1)
        for ones in combinations(first, size)
        for others in combinations(second, size)
    )


@given(records, records)
def test_pairwise_alignment_is_the_best_under_its_three_constraints(first, second):
    matches = align_pair(first, second)
    assert sum(match.weight for match in matches) == pytest.approx(best_total(first, second))
    assert all(first[match.first].path == second[match.second].path for match in matches)
    assert all(one.first < other.first and one.second < other.second for one, other in combinations(matches, 2))


@given(st.lists(records, min_size=1, max_size=12))
def test_no_column_holds_two_values_of_a_record_and_none_cross(shapes):
    aligned = align_records(shapes)
    assert all(len(set(labels)) == len(labels) for labels in aligned)
    before = {pair for labels in aligned for pair in combinations(labels, 2)}
    assert not any((second, first) in before for first, second in before)


def partition(aligned):
    columns = {}
    for record, labels in enumerate(aligned):
        for place, label in enumerate(labels):
            columns.setdefault(label, set()).add((record, place))
    return sorted(map(sorted, columns.values()))


@given(st.data())
def test_fast_alignment_agrees_with_aligning_all_pairs(data):
    """On records that one template could give: its fields share paths and types, and any may be missing."""
    kinds = data.draw(st.lists(st.tuples(st.integers(0, 1), st.sampled_from(TYPES)), min_size=1, max_size=6))
    fields = [Traits(path, style, 0, kind, frozenset()) for style, (path, kind) in enumerate(kinds)]
    shown = st.lists(st.booleans(), min_size=len(fields), max_size=len(fields))
    masks = [[True] * len(fields), *data.draw(st.lists(shown, min_size=1, max_size=15))]
    shapes = [tuple(field for field, keep in zip(fields, mask, strict=True) if keep) for mask in masks]
    assert partition(align_records(shapes)) == partition(connect(shapes, combinations(range(len(shapes)), 2)))


MAKERS = {
    "name": lambda chance: words(chance.random(), 2).title(),
    "count": lambda chance: str(chance.randint(1, 9999)),
    "price": lambda chance: f"${chance.randint(1, 500)}.{chance.randint(10, 99)}",
    "date": lambda chance: f"{chance.randint(1, 28)} May {chance.randint(2001, 2026)}",
    "summary": lambda chance: sentence(chance.random()),
    "list": lambda chance: [words(chance.random(), 1) for _ in range(chance.randint(1, 6))],
}
ADVERT = '<aside class="advert"><img src="/banner.png"><b>Two for one until Sunday</b></aside>'


def random_field(chance, kind):
    tag, name = chance.choice(["div", "p", "span"]), words(chance.random(), 1)
    if kind == "list":
        return lambda values: f'<ul class="{name}">{"".join(f"<li>{value}</li>" for value in values)}</ul>'
    markup = chance.choice(["{}", "<div>{}</div>"]).format(f'<{tag} class="{name}">{{}}</{tag}>')
    return markup.format


@pytest.mark.parametrize("seed", range(150))
def test_a_table_rendered_through_a_random_template_comes_back_exactly(seed):
    chance = random.Random(seed)
    size = chance.randint(10, 25)
    columns, renderers = [[title((seed, row)) for row in range(size)]], ["<h3>{}</h3>".format]
    for kind in chance.sample(list(MAKERS), chance.randint(2, 5)):
        missing = chance.sample(range(size), chance.choice([0, 0, size // 3]))
        columns.append([None if row in missing else MAKERS[kind](chance) for row in range(size)])
        renderers.append(random_field(chance, kind))
    wrapper = chance.choice(['<div class="item">{}</div>', "<li>{}</li>", "<article>{}</article>", "{}"])
    rendered = [
        wrapper.format("".join(render(cell) for render, cell in zip(renderers, cells, strict=True) if cell))
        for cells in zip(*columns, strict=True)
    ]
    if wrapper != "{}":
        rendered.insert(chance.randrange(size), ADVERT)

    rows = rows_of(page(f"<div>{''.join(rendered)}</div>"))
    found = [list(cells) for cells in zip(*(row.values() for row in rows), strict=True)]
    assert sorted(found, key=repr) == sorted(columns, key=repr)
