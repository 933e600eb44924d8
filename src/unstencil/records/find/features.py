"""What tells the main list from menus, facets, carousels, its own fields, and the paragraphs of an article."""

from dataclasses import dataclass

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Bools, Floats, Ints, Objects, changes, maxima, ratio, sums, totals_before, where
from unstencil.page import Hint, Page, Role, tags
from unstencil.records.find.clusters import Clusters
from unstencil.records.find.cutting import TEXT_EXPONENT, Candidates
from unstencil.records.find.signals import Signals

SENTENCE = 90  # characters from which a text node is running prose

_AROUND = {
    "in_menu": Hint.MENU,
    "in_header": Hint.HEADER,
    "in_footer": Hint.FOOTER,
    "in_sidebar": Hint.SIDEBAR,
    "in_filter": Hint.FILTER,
    "in_carousel": Hint.CAROUSEL,
    "in_related": Hint.RELATED | Hint.ADVERT,
    "in_overlay": Hint.OVERLAY,
    "in_main": Hint.MAIN,
    "in_article": Hint.ARTICLE,
    "in_results": Hint.RESULTS,
    "in_list": Hint.LIST,
    "in_comments": Hint.COMMENT,
}
_OWN = {
    "is_item": Hint(Role.RECORD),
    "is_section": Hint.SECTION,
    "is_post": Hint.POST,
}
_INSIDE = {
    "holds_title": Hint.TITLE,
    "holds_price": Hint.PRICE,
    "holds_date": Hint.DATE,
    "holds_author": Hint.AUTHOR,
    "holds_form": Hint.FORM,
    "holds_code": Hint.CODE,
}
_ROOTS = {
    "is_row": "tr",
    "is_cell": "td th",
    "is_list_item": "li",
    "is_paragraph": "p",
    "is_heading": "h1 h2 h3 h4 h5 h6",
}
_ROOT_TABLE = np.stack([tags.any_of(names) for names in _ROOTS.values()], axis=1)


@dataclass(frozen=True)
class Features:
    columns: dict[str, Array]
    matrix: Floats  # a row for each candidate
    overlaps: Bools  # whether two candidates cover mostly the same part of the page

    def __getitem__(self, name: str) -> Floats:
        return np.asarray(self.columns[name])


def describe(page: Page, signals: Signals, candidates: Candidates, clusters: Clusters) -> Features:
    """One value for each candidate under each name. Intruders are left out first."""
    lists = _Lists(signals, candidates.keep(clusters.genuine))
    found = _of_records(lists, clusters)
    found |= _of_list(lists, clusters, found) | _of_place(page, lists) | _landmarks(page, lists.first, lists.last)
    found["intruders"] = 1 - lists.count / np.bincount(candidates.owner)
    first, last = lists.first, lists.last
    overlap = np.minimum(last, last[:, None]) - np.maximum(first, first[:, None])
    overlaps = overlap > 0.5 * np.minimum(last - first, (last - first)[:, None])
    found |= _rivals(overlaps, lists.count, lists.total["text"], found)
    return Features(found, np.array(list(found.values()), dtype=np.float64).T, overlaps)


class _Lists:
    """The candidates, with the amounts of text, links and so on in, before and after each."""

    def __init__(self, signals: Signals, candidates: Candidates) -> None:
        self.signals, self.tree = signals, signals.tree
        self.start, self.stop, self.owner = candidates.start, candidates.stop, candidates.owner
        self.firsts, self.count = where(changes(self.owner)), np.bincount(self.owner)
        self.first, self.last = self.start[self.firsts], self.stop[self.firsts + self.count - 1]

        amounts = _amounts(signals)
        totals = totals_before(np.stack(list(amounts.values()), axis=1, dtype=np.int64))

        def up_to(nodes: Ints) -> Floats:
            return totals.take(signals.leaves_before[nodes], axis=0).astype(np.float64)

        def named(matrix: Floats) -> dict[str, Floats]:
            return dict(zip(amounts, matrix.T, strict=True))

        in_records = up_to(self.stop) - up_to(self.start)
        self.in_record, self.total = named(in_records), named(np.add.reduceat(in_records, self.firsts))
        self.earlier, self.through = named(up_to(self.first)), named(up_to(self.last))
        self.on_page = named(up_to(arrays.ints([len(self.tree)])))


def _of_records(lists: _Lists, clusters: Clusters) -> dict[str, Array]:
    """The means, over each list's records, of what one record is like."""
    signals, tree, start, stop = lists.signals, lists.tree, lists.start, lists.stop
    genuine, text, values = clusters.genuine, lists.in_record["text"], lists.in_record["values"]
    is_later = ~changes(lists.owner)
    inner_hints = np.bitwise_or.reduceat(np.append(tree.hints, 0), np.stack([start, stop], axis=1).ravel())[::2]
    by_record = {
        "held": np.minimum(clusters.held[genuine], 1),
        "explained": clusters.explained[genuine],
        "repeats": np.log1p(clusters.repeats[genuine]),
        "once": clusters.once[genuine],
        "listed": clusters.listed[genuine],
        "log_text": np.log1p(text),
        "tiny": text < 25,
        "huge": text > 1500,
        "many_values": values > 40,
        "log_values": np.log1p(values),
        "hidden": tree.hidden[start],
        "several_siblings": stop > tree.end[start],
        "cut_short": stop < tree.end[start],
        "adjoining": signals.leaves_before[start] == signals.leaves_before[arrays.preceding(stop, 0)],
        "new_parent": changes(tree.parent[start]) & is_later,
        "new_kind": changes(signals.kind[start]) & is_later,
        "has_class": tree.token[start] != 0,
        "inline": ~tags.BLOCK[tree.tag[start]],
        "starts_with_heading": tags.HEADING[tree.tag[tree.parent[signals.leaves[signals.leaves_before[start]]]]],
        **{f"has_{name}": lists.in_record[name] > 0 for name in ("links", "images", "numbers", "long_link")},
        **dict(zip(_AROUND, _have(tree.inherited_hints[start], _AROUND), strict=True)),
        **dict(zip(_OWN, _have(tree.hints[start], _OWN), strict=True)),
        **dict(zip(_ROOTS, _ROOT_TABLE[tree.tag[start]].T, strict=True)),
        **dict(zip(_INSIDE, _have(inner_hints, _INSIDE), strict=True)),
    }
    totals = np.add.reduceat(np.array(list(by_record.values()), dtype=np.float32), lists.firsts, axis=1)
    return dict(zip(by_record, totals / lists.count, strict=True))


def _have(hints: Ints, groups: dict[str, Hint]) -> Bools:
    return np.asarray(arrays.ints(groups.values())[:, None] & hints != 0)


def _of_list(lists: _Lists, clusters: Clusters, means: dict[str, Array]) -> dict[str, Array]:
    """Size, regularity and make-up."""
    owner, count, total, text = lists.owner, lists.count, lists.total, lists.in_record["text"]
    mass = text**TEXT_EXPONENT * np.minimum(clusters.held[clusters.genuine], 1) ** 1.5
    score = (sums(owner, mass, len(count)) - maxima(owner, mass, len(count))) * (clusters.size + 0.1) ** 0.6
    variance = sums(owner, np.log1p(text) ** 2, len(count)) / count - means["log_text"] ** 2
    return {
        "values": ratio(total["values"] / count, (total["values"] / count).max()),
        "score": np.log1p(score),
        "score_to_best": ratio(score, score.max()),
        "records": np.log(count),
        "two_records": count <= 2,
        "few_records": count <= 4,
        "many_records": np.log(np.maximum(count / 60, 1)),
        "cluster": np.log1p(clusters.size),
        "required": np.log1p(clusters.required),
        "single": np.log1p(clusters.single),
        "text_spread": np.sqrt(np.maximum(variance, 0)),
        "largest": ratio(maxima(owner, text, len(count)), total["text"]),
        "fill": ratio(total["text"], lists.through["text"] - lists.earlier["text"]),
        "value_length": np.log1p(ratio(total["text"], total["values"])),
        **{f"{name}_share": ratio(total[name], total["text"]) for name in ("link_text", "prose")},
        "number_share": ratio(total["numbers"], total["values"]),
        "links_a_record": np.log1p(total["links"] / count),
    }


def _of_place(page: Page, lists: _Lists) -> dict[str, Array]:
    """Where a list lies on its page, and how much of the page it is."""
    total, earlier, on_page = lists.total, lists.earlier, lists.on_page
    area, centrality = _area_and_centrality(page, lists)
    return {
        "area": ratio(area, area.max()),
        "centrality": centrality,
        "depth": np.log1p(lists.tree.depth[lists.first]),
        **{f"{name}_of_page": ratio(total[name], on_page[name]) for name in ("text", "body", "prose", "numbers")},
        "body_before": ratio(earlier["body"], on_page["body"]),
        "prose_before": np.log1p(earlier["prose"] / 200),
        "prose_after": np.log1p((on_page["prose"] - lists.through["prose"]) / 200),
        "page_prose": np.log1p(on_page["prose"] / 200).repeat(len(area)),
    }


def _amounts(signals: Signals) -> dict[str, Array]:
    """What each leaf adds to the amounts that describe a record."""
    tree, leaves = signals.tree, signals.leaves
    length, strings = tree.length[leaves], tree.text[leaves]
    linked = tree.under(tree.is_tag("a"))[leaves]
    in_body = (tree.inherited_hints[leaves] & Role.FURNITURE == 0) & ~tree.hidden[leaves]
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
    }


def _have_digits(strings: Objects, length: Ints) -> Bools:
    """Whether each text is short and holds a digit, as prices, dates and counts do."""
    short = where(length < 40)
    joined = np.frombuffer("".join(strings[short].tolist()).encode("ascii", "replace"), dtype=np.uint8)
    digits_before = totals_before(joined - np.uint8(ord("0")) < 10)[totals_before(length[short])]
    found = np.zeros(len(length), dtype=np.bool_)
    found[short] = digits_before[1:] > digits_before[:-1]
    return found


def _area_and_centrality(page: Page, lists: _Lists) -> tuple[Floats, Floats]:
    """With no rendering, text stands for area and the middle of the text for the middle of the page."""
    if page.rendering:
        left, top, right, bottom = page.rendering.box[lists.start].T
        area = (right - left) * (bottom - top) * ~lists.tree.hidden[lists.start]
        centres = np.add.reduceat([left + right, top + bottom], lists.firsts, axis=1) / lists.count / 2
        offset = 2 * centres / np.maximum(page.rendering.box[0, 2:, None], 1) - 1
        # A record of several siblings is as much larger than its first as its text is.
        grown = ratio(lists.in_record["text"] + 1, lists.tree.text_within[lists.start] + 1)
        return np.add.reduceat(area * grown, lists.firsts), np.maximum(1 - np.hypot(*offset), 0)
    position = lists.tree.text_before
    middle = np.add.reduceat(position[lists.start] + position[lists.stop], lists.firsts) / lists.count / 2
    return lists.total["text"], 1 - np.abs(2 * middle / position[-1] - 1)


def _landmarks(page: Page, first: Ints, last: Ints) -> dict[str, Array]:
    """A main list follows the page's heading closely, and a pager follows the list."""
    tree, position = page.tree, page.tree.text_before
    headings = np.concatenate([[0], where(tree.is_tag("h1"))])
    heading = headings[headings.searchsorted(first, side="right") - 1]
    pagers = np.append(where(tree.hinted(Hint.PAGER)), len(tree))
    pager = pagers[pagers.searchsorted(last)]
    ones = np.ones(len(first))
    return {
        "after_h1": (heading > 0) / (1 + (position[first] - position[heading]) / 300),
        "before_h1": first < headings[min(1, len(headings) - 1)],
        "before_pager": (pager < len(tree)) / (1 + (position[pager] - position[last]) / 200),
        "page_has_pager": ones * (len(pagers) > 1),
        "page_is_article": ones * (page.meta.get("og:type") == "article"),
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
