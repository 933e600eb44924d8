"""What tells the main list from menus, facets, carousels, its own fields, and the paragraphs of an article."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Bools, Floats, Ints, changes, ratio, where
from unstencil.page import Hint, Page, tags
from unstencil.records.find.amounts import Amounts
from unstencil.records.find.clusters import Clusters
from unstencil.records.find.cutting import Candidates
from unstencil.records.find.signals import Signals

TINY, HUGE = 25, 1500  # characters of a record
MANY_VALUES = 40
LONG_LIST = 60
LINES = 200  # characters; the unit in which distances and amounts of prose are given
FINER, COARSER = 1.4, 0.7  # how many records another cut of the same text has, for each of this one's
# The plain score of a list: many records with some text, each holding most of a large cluster.
TEXT_EXPONENT, HELD_EXPONENT, CLUSTER_EXPONENT = 0.7, 1.5, 0.6
SAMPLED = np.array([0.1, 0.5, 0.9])  # the places in a list of the records whose hints are read


def _bits(names: str) -> Ints:
    return arrays.ints(sum(Hint[name] for name in group.split("|")) for group in names.split())[:, None]


_AROUND = _bits(
    "MENU HEADER FOOTER SIDEBAR FILTER CAROUSEL RELATED ADVERT OVERLAY MAIN ARTICLE RESULTS LIST COMMENT PRODUCT POST "
    "SECTION CODE"
)
_OWN = _bits("ITEM PRODUCT RESULTS POST ARTICLE COMMENT SECTION")
_PARENT = _bits("LIST|RESULTS ITEM|PRODUCT|POST ARTICLE")
_BODY = _bits("LIST|RESULTS ARTICLE POST PRODUCT")
_ANYWHERE = _bits("PAGER FILTER SHARE COMMENT RELATED")
_COUNTED_TAGS = [tags.CODE[name] for name in ("h1", "p", "code", "select", "textarea", "input")]
_ROOTS = np.stack([tags.any_of(names) for names in ("tr", "td th", "li", "p", "h1 h2 h3 h4 h5 h6", "dt dd", "a")])


@dataclass(frozen=True)
class Features:
    named: dict[str, Array]  # those that code refers to
    matrix: Array  # a row for each candidate
    of_page: Array

    def with_page(self, candidate: int) -> Array:
        return np.concatenate([self.matrix[candidate], self.of_page])

    def __getitem__(self, name: str) -> Floats:
        return np.asarray(self.named[name])


class _Lists:
    """The candidates less their intruders, with the amounts in, before and after each."""

    def __init__(self, signals: Signals, amounts: Amounts, candidates: Candidates) -> None:
        self.signals, self.tree, self.amounts = signals, signals.tree, amounts
        self.start, self.stop, self.owner = candidates.start, candidates.stop, candidates.owner
        self.is_first = changes(self.owner)
        self.firsts, self.count = where(self.is_first), np.bincount(self.owner)
        self.first, self.last = self.start[self.firsts], self.stop[self.firsts + self.count - 1]
        self.in_records = amounts.between(self.start, self.stop)
        self.totals = np.add.reduceat(self.in_records, self.firsts, axis=1)
        self.in_record, self.total = amounts.named(self.in_records), amounts.named(self.totals)
        self.earlier, self.through = amounts.named(amounts.before(self.first)), amounts.named(amounts.before(self.last))

    def means(self, of_records: Array) -> Floats:
        return np.asarray(np.add.reduceat(of_records, self.firsts, axis=-1, dtype=np.float64) / self.count)


def describe(page: Page, signals: Signals, amounts: Amounts, candidates: Candidates, clusters: Clusters) -> Features:
    """Measure each candidate by its typical records."""
    lists = _Lists(signals, amounts, candidates.keep(clusters.is_typical))
    named = _of_records(lists, clusters)
    named |= _of_list(lists, clusters, named) | _of_place(page, lists) | _landmarks(lists) | _edges(lists)
    named["intruders"] = 1 - lists.count / np.bincount(candidates.owner)
    named |= _comparisons(lists, named)
    rows = [np.array(list(named.values())), *_makeup(lists), *_markup(lists)]
    return Features(named, np.concatenate(rows, dtype=np.float32).T, _of_page(page, lists))


def _of_records(lists: _Lists, clusters: Clusters) -> dict[str, Array]:
    """The means, over each list's records, of what one record is like."""
    signals, tree, start, stop = lists.signals, lists.tree, lists.start, lists.stop
    text, values, end, is_later = lists.in_record["text"], lists.in_record["values"], tree.end[start], ~lists.is_first
    typical, log_text = where(clusters.is_typical), np.log1p(text)
    of_record = {
        "held": np.minimum(clusters.held[typical], 1),
        "explained": clusters.explained[typical],
        "in_step": clusters.in_step[typical],
        "repeats": np.log1p(clusters.repeats[typical]),
        "once": clusters.once[typical],
        "listed": clusters.listed[typical],
        "log_text": log_text,
        "text_step": np.abs(log_text - arrays.preceding(log_text, 0)) * is_later,
        "tiny": text < TINY,
        "huge": text > HUGE,
        "many_values": values > MANY_VALUES,
        "same_values": ~changes(values) & is_later,
        "log_values": np.log1p(values),
        "hidden": signals.hidden[start],
        "several_siblings": stop > end,
        "cut_short": stop < end,
        "adjoining": signals.leaves_before[start] == signals.leaves_before[arrays.preceding(stop, 0)],
        "new_parent": changes(tree.parent[start]) & is_later,
        "new_kind": changes(signals.kind[start]) & is_later,
        "new_path": changes(signals.path[start]) & is_later,
        "new_context": changes(signals.context[tree.parent[start]]) & is_later,
        "new_opening": changes(signals.leaf_signal[signals.leaves_before[start]]) & is_later,
        "is_paragraph": (tree.tag[start] == tags.CODE["p"]) & (stop == end),
        "is_row": tree.tag[start] == tags.CODE["tr"],
    }
    return dict(zip(of_record, lists.means(np.array(list(of_record.values()))), strict=True))


def _makeup(lists: _Lists) -> list[Array]:
    """For each kind of amount: how many records have any, how much they have, and their share of the page's."""
    on_page = np.maximum(lists.amounts.on_page, 1)
    return [lists.means(lists.in_records > 0), np.log1p(lists.totals / lists.count), lists.totals / on_page]


def _markup(lists: _Lists) -> list[Array]:
    """What the tags and classes of a few of each list's records say."""
    signals, tree = lists.signals, lists.tree
    sampled = (lists.firsts + (SAMPLED[:, None] * lists.count).astype(np.int64)).ravel()
    start, tag = lists.start[sampled], tree.tag[lists.start[sampled]]
    opener = tree.parent[signals.leaves[signals.leaves_before[start]]]
    marks = np.concatenate(
        [
            _AROUND & signals.context[start] != 0,
            _OWN & tree.hints[start] != 0,
            _PARENT & tree.hints[tree.parent[start]] != 0,
            _ROOTS[:, tag],
            [tree.token[start] != 0, tags.BLOCK[tag], tags.HEADING[tree.tag[opener]]],
        ]
    )
    return [marks.reshape(len(marks), len(SAMPLED), -1).sum(axis=1) / len(SAMPLED)]


def _of_list(lists: _Lists, clusters: Clusters, means: dict[str, Array]) -> dict[str, Array]:
    """Size, regularity and make-up."""
    count, total, text, firsts = lists.count, lists.total, lists.in_record["text"], lists.firsts
    mass = text**TEXT_EXPONENT * np.minimum(clusters.held[clusters.is_typical], 1) ** HELD_EXPONENT
    score = (np.add.reduceat(mass, firsts) - np.maximum.reduceat(mass, firsts)) * (
        clusters.size + 0.1
    ) ** CLUSTER_EXPONENT
    values = total["values"] / count
    return {
        "values": values / values.max(),
        "score": np.log1p(score),
        "score_to_best": ratio(score, score.max()),
        "records": np.log(count),
        "two_records": count <= 2,
        "few_records": count <= 4,
        "many_records": np.log(np.maximum(count / LONG_LIST, 1)),
        "cluster": np.log1p(clusters.size),
        "required": np.log1p(clusters.required),
        "single": np.log1p(clusters.single),
        "merged": (clusters.required - clusters.single) / (clusters.required + 1),
        "largest": np.maximum.reduceat(text, firsts) / total["text"],
        "fill": total["text"] / (lists.through["text"] - lists.earlier["text"]),
        "value_length": np.log1p(total["text"] / total["values"]),
        "link_share": total["link_text"] / total["text"],
        "prose_share": total["prose"] / total["text"],
        "number_share": total["numbers"] / total["values"],
        "explained_by_few": means["explained"] / count,
    }


def _of_place(page: Page, lists: _Lists) -> dict[str, Array]:
    """Where a list lies on its page, and what stands before and after it."""
    earlier, on_page = lists.earlier, lists.amounts.named(lists.amounts.on_page)
    area, centrality = _area_and_centrality(page, lists)
    return {
        "area": ratio(area, area.max()),
        "centrality": centrality,
        "depth": np.log1p(lists.tree.depth[lists.first]),
        "text_of_page": lists.total["text"] / on_page["text"],
        "body_of_page": ratio(lists.total["body"], on_page["body"]),
        "body_before": ratio(earlier["body"], on_page["body"]),
        "prose_before": np.log1p(earlier["prose"] / LINES),
        "prose_after": np.log1p((on_page["prose"] - lists.through["prose"]) / LINES),
        "prose_outside": np.log1p((on_page["prose"] - lists.total["prose"]) / LINES),
    }


def _area_and_centrality(page: Page, lists: _Lists) -> tuple[Floats, Floats]:
    """With no rendering, text stands for area and the middle of the text for the middle of the page."""
    if page.rendering:
        left, top, right, bottom = page.rendering.box[lists.start].T
        area = (right - left) * (bottom - top) * ~lists.signals.hidden[lists.start]
        centres = lists.means(np.array([left + right, top + bottom])) / 2
        offset = 2 * centres / np.maximum(page.rendering.box[0, 2:, None], 1) - 1
        # A record of several siblings is as much larger than its first as its text is.
        grown = ratio(lists.in_record["text"] + 1, lists.tree.text_within[lists.start] + 1)
        return np.add.reduceat(area * grown, lists.firsts), np.maximum(1 - np.hypot(*offset), 0)
    middle = (lists.earlier["text"] + lists.through["text"]) / lists.tree.text_before[-1]
    return lists.total["text"], 1 - np.abs(middle - 1)


def _landmarks(lists: _Lists) -> dict[str, Array]:
    """A main list follows the page's heading closely, and a pager follows the list."""
    tree, first, last, position = lists.tree, lists.first, lists.last, lists.tree.text_before
    headings = np.concatenate([[0], where(tree.is_tag("h1"))])
    heading = headings[headings.searchsorted(first, side="right") - 1]
    pagers = np.concatenate([where(tree.hinted(Hint.PAGER)), [len(tree)]])
    pager = pagers[pagers.searchsorted(last)]
    soon_after = np.minimum(position.searchsorted(position[last] + LINES), len(tree))
    following = lists.amounts.named(lists.amounts.before(soon_after))
    since_heading = lists.earlier["prose"] - lists.amounts.named(lists.amounts.before(heading))["prose"]
    return {
        "after_h1": (heading > 0) / (1 + (position[first] - position[heading]) / LINES),
        "prose_since_h1": np.log1p(since_heading / LINES),
        "before_h1": first < headings[min(1, len(headings) - 1)],
        "holds_h1": headings.searchsorted(last) > headings.searchsorted(first),
        "before_pager": (pager < len(tree)) / (1 + (position[pager] - position[last]) / LINES),
        "before_page_numbers": np.log1p(following["page_numbers"] - lists.through["page_numbers"]),
    }


def _edges(lists: _Lists) -> dict[str, Array]:
    """A list is cut in the wrong places if its pattern goes on before its first record, or after its last."""
    signal, before = lists.signals.leaf_signal, lists.signals.leaves_before
    opening, closing = signal[before[lists.start]], signal[before[lists.stop] - 1]
    earlier, later = signal[before[lists.first] - 1], signal.take(before[lists.last], mode="clip")
    has_earlier, has_later = before[lists.first] > 0, before[lists.last] < len(signal)
    return {
        "goes_on_before": lists.means(closing == earlier[lists.owner]) * has_earlier,
        "goes_on_after": lists.means(opening == later[lists.owner]) * has_later,
    }


def _of_page(page: Page, lists: _Lists) -> Array:
    """What kind of page it is. That does not help to rank its lists, only to say whether it has a main one."""
    tree, meta, on_page = lists.tree, page.meta, lists.amounts.named(lists.amounts.on_page[:, 0])
    stated = [meta.get("og:type") == "article", meta.get("og:type") == "website", "article:published_time" in meta]
    shares = [np.count_nonzero(tree.token) / len(tree), on_page["prose"] / (on_page["body"] + 1)]
    sizes: list[Any] = [
        on_page["body"],
        on_page["prose"] / LINES,
        tree.text_within[tree.is_tag("h1")].max(initial=0),
        len(meta.get("<title>", "")),
        meta.get("og:url", "").rstrip("/").rpartition("/")[2].count("-"),  # an article's address spells its title
        *np.bincount(tree.tag, minlength=len(tags.NAMES))[_COUNTED_TAGS],
    ]
    hinted = [_BODY[:, 0] & tree.hints[0] != 0, _ANYWHERE[:, 0] & np.bitwise_or.reduce(tree.hints) != 0]
    return np.concatenate([np.array([*stated, *shares]), np.log1p(sizes), *hinted], dtype=np.float32)


def _comparisons(lists: _Lists, named: dict[str, Array]) -> dict[str, Array]:
    """How each candidate compares with those that cut the same part of the page more finely or more coarsely."""
    first, last, count, text = lists.first, lists.last, lists.count, lists.total["text"]
    overlap = np.minimum(last, last[:, None]) - np.maximum(first, first[:, None])
    overlaps: Bools = 2 * overlap > np.minimum(last - first, (last - first)[:, None])
    more_records, more_text = count / count[:, None], text / text[:, None]
    regular = named["explained"] * named["held"]
    finer, coarser = overlaps & (more_records > FINER), overlaps & (more_records < COARSER)
    alike = overlaps & ~finer & ~coarser
    score = np.expm1(named["score"])
    strength = ratio(score, score[:, None] + score)
    same_records = overlaps & (np.abs(more_records - 1) < 0.05)
    as_regular = overlaps & (regular > regular[:, None] - 0.05) & (np.abs(more_text / more_records - 1) < 0.3)
    against = {
        "finer": finer * strength,
        "finer_text": finer * np.minimum(more_text, 1) * (regular * np.minimum(named["cluster"], 1.5)),
        "finer_whole": finer * (more_text > 0.85) * (regular * (named["single"] > 1)),
        "finer_fields": finer
        * (more_records > 2)
        * regular
        * np.minimum(named["single"], 1.5)
        * np.sqrt(np.minimum(more_text, 1)),
        "coarser": coarser * strength,
        "fuller": np.log1p(alike * more_text * regular),
        "fuller_text": np.log1p(alike * more_text),
        "fuller_records": same_records * np.minimum(10 * (more_text - 1), 1),
        "longer": np.log1p(alike * more_records),
        "longer_as_regular": as_regular * np.minimum(10 * (more_records - 1), 1),
        "elsewhere": ~overlaps * strength,
    }
    return dict(zip(against, np.array(list(against.values())).max(axis=2), strict=True))
