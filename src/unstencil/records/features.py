"""What tells the main list from menus, facets, carousels, its own fields, and the paragraphs of an article."""

from dataclasses import dataclass

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Bools, Floats, Ints, changes, maxima, ratio, sums, totals_before, where
from unstencil.page import Hint, Page, Tree, tags
from unstencil.records.clusters import Clusters
from unstencil.records.cutting import TEXT_EXPONENT, Candidates
from unstencil.records.signals import Signals

SENTENCE = 90  # characters from which a text node is running prose

_AROUND = {
    "menu": Hint.MENU,
    "header": Hint.HEADER,
    "footer": Hint.FOOTER,
    "sidebar": Hint.SIDEBAR,
    "filter": Hint.FILTER,
    "carousel": Hint.CAROUSEL,
    "related": Hint.RELATED | Hint.ADVERT,
    "overlay": Hint.OVERLAY,
    "main": Hint.MAIN,
    "article": Hint.ARTICLE,
    "results": Hint.RESULTS,
    "list": Hint.LIST,
    "comments": Hint.COMMENT,
}
_OWN = {
    "item": Hint.ITEM | Hint.PRODUCT | Hint.RESULTS | Hint.POST | Hint.ARTICLE | Hint.COMMENT,
    "section": Hint.SECTION,
    "post": Hint.POST,
}
_INSIDE = {
    "title": Hint.TITLE,
    "price": Hint.PRICE,
    "date": Hint.DATE,
    "author": Hint.AUTHOR,
    "form": Hint.FORM,
    "code": Hint.CODE,
}
_ROOTS = {"row": "tr", "cell": "td th", "list_item": "li", "paragraph": "p", "heading": "h1 h2 h3 h4 h5 h6"}
_ROOT_TABLE = np.stack([tags.any_of(names) for names in _ROOTS.values()], axis=1)
_BOILERPLATE = Hint.MENU | Hint.FOOTER | Hint.OVERLAY
_LINK, _IMAGE = tags.CODE["a"], tags.CODE["img"]


@dataclass(frozen=True)
class Features:
    names: list[str]
    matrix: Floats  # a row for each candidate
    overlaps: Bools  # whether two candidates cover mostly the same part of the page

    def __getitem__(self, name: str) -> Floats:
        return self.matrix[:, self.names.index(name)]


def _masks(groups: dict[str, Hint]) -> Ints:
    return arrays.ints(groups.values())


def describe(page: Page, signals: Signals, candidates: Candidates, clusters: Clusters) -> Features:
    """One value for each candidate under each name. Intruders are left out first."""
    tree, lists = signals.tree, len(candidates)
    genuine = clusters.genuine
    start, stop, owner = candidates.start[genuine], candidates.stop[genuine], candidates.owner[genuine]
    firsts = where(changes(owner))
    count = np.bincount(owner)
    first, last = start[firsts], stop[firsts + count - 1]

    before = _running_totals(signals)
    names = list(before)
    totals = totals_before(np.stack(list(before.values()), axis=1, dtype=np.float64))
    amounts = totals[signals.leaves_before[stop]] - totals[signals.leaves_before[start]]
    text = amounts[:, 0]
    total = dict(zip(names, np.add.reduceat(amounts, firsts).T, strict=True))
    on_page = dict(zip(names, totals[-1], strict=True))
    earlier = dict(zip(names, totals[signals.leaves_before[first]].T, strict=True))
    through = dict(zip(names, totals[signals.leaves_before[last]].T, strict=True))

    inside_before = totals_before(tree.hints[tree.hints != 0, None] & _masks(_INSIDE) != 0)
    hinted_before = totals_before(tree.hints != 0)
    log_text = np.log1p(text)
    by_record = {
        "held": np.minimum(clusters.held[genuine], 1),
        "explained": clusters.explained[genuine],
        "repeats": np.log1p(clusters.repeats[genuine]),
        "once": clusters.once[genuine],
        "listed": clusters.listed[genuine],
        "log_text": log_text,
        "tiny": text < 25,
        "huge": text > 1500,
        "many_values": amounts[:, 1] > 40,
        "log_values": np.log1p(amounts[:, 1]),
        "hidden": tree.hidden[start],
        "several_siblings": stop > tree.end[start],
        "cut_short": stop < tree.end[start],
        "adjoining": signals.leaves_before[start] == signals.leaves_before[arrays.preceding(stop, 0)],
        "new_parent": changes(tree.parent[start]) & ~changes(owner),
        "new_kind": changes(signals.kind[start]) & ~changes(owner),
        "has_class": tree.token[start] != 0,
        "inline": ~tags.BLOCK[tree.tag[start]],
        "starts_with_heading": tags.HEADING[tree.tag[tree.parent[signals.leaves[signals.leaves_before[start]]]]],
    }
    tables = {
        **{f"has_{name}": None for name in names[2:6]},
        **{f"in_{name}": None for name in _AROUND},
        **{f"is_{name}": None for name in (*_OWN, *_ROOTS)},
        **{f"holds_{name}": None for name in _INSIDE},
    }
    matrix = np.column_stack(
        [
            *by_record.values(),
            amounts[:, 2:6] > 0,
            tree.inherited_hints[start, None] & _masks(_AROUND) != 0,
            tree.hints[start, None] & _masks(_OWN) != 0,
            _ROOT_TABLE[tree.tag[start]],
            inside_before[hinted_before[stop]] > inside_before[hinted_before[start]],
        ]
    )
    means = np.add.reduceat(matrix, firsts) / count[:, None]
    found: dict[str, Array] = dict(zip([*by_record, *tables], means.T, strict=True))

    mass = text**TEXT_EXPONENT * by_record["held"] ** 1.5
    score = (sums(owner, mass, lists) - maxima(owner, mass, lists)) * (clusters.size + 0.1) ** 0.6
    area, centrality = _area_and_centrality(page, tree, start, stop, owner, total["text"])
    found |= {
        # The paper's three weights.
        "area": ratio(area, area.max()),
        "centrality": centrality,
        "values": ratio(total["values"] / count, (total["values"] / count).max()),
        "score": np.log1p(score),
        "score_to_best": ratio(score, score.max()),
        "records": np.log(count),
        "two_records": count <= 2,
        "few_records": count <= 4,
        "many_records": np.log(np.maximum(count / 60, 1)),
        "intruders": 1 - count / np.bincount(candidates.owner),
        "cluster": np.log1p(clusters.size),
        "required": np.log1p(clusters.required),
        "single": np.log1p(clusters.single),
        "text_spread": np.sqrt(np.maximum(sums(owner, log_text**2, lists) / count - found["log_text"] ** 2, 0)),
        "largest": ratio(maxima(owner, text, lists), total["text"]),
        "fill": ratio(total["text"], through["text"] - earlier["text"]),
        "value_length": np.log1p(ratio(total["text"], total["values"])),
        "depth": np.log1p(tree.depth[first]),
        **{f"{name}_share": ratio(total[name], total["text"]) for name in ("link_text", "prose", "repeated")},
        "number_share": ratio(total["numbers"], total["values"]),
        "links_a_record": np.log1p(total["links"] / count),
        **{f"{name}_of_page": ratio(total[name], on_page[name]) for name in ("text", "body", "prose", "numbers")},
        "body_before": ratio(earlier["body"], on_page["body"]),
        "prose_before": np.log1p(earlier["prose"] / 200),
        "prose_after": np.log1p((on_page["prose"] - through["prose"]) / 200),
    }
    found["page_prose"] = np.full(lists, np.log1p(on_page["prose"] / 200))
    overlap = np.minimum(last, last[:, None]) - np.maximum(first, first[:, None])
    overlaps = overlap > 0.5 * np.minimum(last - first, (last - first)[:, None])
    found |= _landmarks(page, tree, first, last) | _rivals(overlaps, count, total["text"], found)
    return Features(list(found), np.array(list(found.values()), dtype=np.float64).T, overlaps)


def _running_totals(signals: Signals) -> dict[str, Array]:
    """What each leaf adds to the amounts that describe a record."""
    tree, leaves = signals.tree, signals.leaves
    length, strings = tree.length[leaves], tree.text[leaves].tolist()
    linked = tree.under(tree.tag == _LINK)[leaves]
    text_number = arrays.number(strings)[1]
    in_body = (tree.inherited_hints[leaves] & int(_BOILERPLATE) == 0) & ~tree.hidden[leaves]
    return {
        "text": length,
        "values": length > 0,
        "links": linked,
        "images": length == 0,
        "numbers": _have_digits(strings, length),
        "long_link": linked & (length > 20),
        "link_text": length * linked,
        "prose": length * ((length > SENTENCE) & ~linked & in_body),
        "body": length * in_body,
        "repeated": length * (np.bincount(text_number)[text_number] > 1),
    }


def _have_digits(strings: list[str], length: Ints) -> Array:
    """Whether each text is short and holds a digit, as prices, dates and counts do."""
    short = where(length < 40)
    joined = np.frombuffer("\0".join([strings[each] for each in short.tolist()]).encode(), dtype=np.uint8)
    found = np.zeros(len(length), dtype=np.bool_)
    found[short[where(joined == 0).searchsorted(where(joined - np.uint8(ord("0")) < 10))]] = True
    return found


def _area_and_centrality(
    page: Page, tree: Tree, start: Ints, stop: Ints, owner: Ints, text: Floats
) -> tuple[Floats, Floats]:
    """With no layout, text stands for area and the middle of the text for the middle of the page."""
    middle = sums(owner, tree.text_before[start] + tree.text_before[stop], len(text)) / np.bincount(owner) / 2
    return text, 1 - np.abs(2 * middle / tree.text_before[-1] - 1)


def _landmarks(page: Page, tree: Tree, first: Ints, last: Ints) -> dict[str, Array]:
    """A main list follows the page's heading closely, and a pager follows the list."""
    position = tree.text_before
    headings = np.concatenate([[0], where(tree.is_tag("h1"))])
    heading = headings[headings.searchsorted(first, side="right") - 1]
    pagers = np.append(where(tree.hinted(Hint.PAGER)), len(tree))
    pager = pagers[pagers.searchsorted(last)]
    kind = page.document.select_one("meta[property='og:type']")
    ones = np.ones(len(first))
    return {
        "after_h1": (heading > 0) / (1 + (position[first] - position[heading]) / 300),
        "before_h1": first < headings[min(1, len(headings) - 1)],
        "before_pager": (pager < len(tree)) / (1 + (position[pager] - position[last]) / 200),
        "page_has_pager": ones * (len(pagers) > 1),
        "page_is_article": ones * bool(kind and kind.attr("content") == "article"),
        "page_has_classes": ones * np.count_nonzero(tree.token) / len(tree),
        "page_text": ones * np.log1p(position[-1]),
    }


def _rivals(overlaps: Bools, count: Ints, text: Floats, found: dict[str, Array]) -> dict[str, Array]:
    """How each candidate compares with those that cut the same part of the page more finely or more coarsely."""
    more_records, more_text = count / count[:, None], text / text[:, None]
    regular = found["explained"] * found["held"]
    finer = overlaps & (more_records > 1.4)
    coarser = overlaps & (more_records < 0.7)
    alike = overlaps & ~finer & ~coarser
    strength = ratio(np.expm1(found["score"]), np.expm1(found["score"])[:, None] + np.expm1(found["score"]))
    return {
        "finer_rival": (finer * strength).max(axis=1),
        "finer_text": (finer * np.minimum(more_text, 1) * regular * np.minimum(found["cluster"], 1.5)).max(axis=1),
        "finer_whole": (finer * (more_text > 0.85) * regular * (found["single"] > 1)).max(axis=1),
        "coarser_rival": (coarser * strength).max(axis=1),
        "fuller_rival": np.log((alike * more_text * regular).max(axis=1) + 0.1),
        "fuller_text": np.log((alike * more_text).max(axis=1) + 1e-3),
        "longer_rival": np.log((alike * more_records).max(axis=1) + 1e-3),
        "rival_elsewhere": (~overlaps * strength).max(axis=1),
    }
