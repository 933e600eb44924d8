"""More pages from each labelled one: its list cut short, one record in another style, its classes made meaningless."""

from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.random import Generator

from unstencil import arrays
from unstencil.arrays import Bools, Ints, where
from unstencil.page import Page, Role, Tree, hints, tags
from unstencil.records.find.amounts import SENTENCE
from unstencil.records.find.region import Ranges
from unstencil.training.finder.answers import Answer

SHORT_LIST = (3, 7)  # records
PARAGRAPHS, PARAGRAPH_WORDS = (1, 6), (20, 90)
FORM_TEXT = (20, 1000)  # characters
MOST_TEXT = 0.8
LACKING_PARTS = 3
RENAMED_SHARES = (0, 0.5, 1)  # of the classes inside a lead item
LARGEST_SECTION = 8

_WORD = "words "
_ASIDES = ["<aside>{}</aside>", '<div class="sidebar">{}</div>', '<div class="filters">{}</div>']
_DISTRACTIONS = [  # an entry, and how many there are at most
    ('<li><a href="/">{short}</a></li>', 150),
    ('<li class="entry"><a href="/">{short}</a> <span>({count})</span></li>', 100),
    ('<li><label><input type="checkbox">{short}</label><span class="count">{count}</span></li>', 100),
    ('<li class="comment"><b class="user">{short}</b><time>{count}</time><p>{long}</p></li>', 16),
]
_IN_TABLE = tags.any_of("tbody tr td th")
_MERE_WRAPPER = tags.any_of("div span")
_INTERCHANGEABLE = tags.any_of("p li article")


@dataclass(frozen=True)
class ListPage:
    """A page's tree, with its labelled records and the rows that hold them."""

    tree: Tree
    answer: Answer
    rows: Ranges
    records: Ints  # each row's

    def keeping(self, kept: Bools) -> "ListPage":
        stays, new_place = kept[self.rows.start], arrays.totals_before(kept)
        rows = Ranges(new_place[self.rows.start[stays]], new_place[self.rows.stop[stays]])
        records, gone = self.records[stays], np.sort(self.records[~stays])
        answer = self.answer.of_nodes(where(kept)).narrowed(rows, records, gone)
        return ListPage(self.tree.take(where(kept)), answer, rows, records - gone.searchsorted(records))

    def with_sibling(self, tree: Tree, nodes: Ints, place: int) -> "ListPage":
        """Move one subtree of `tree`, which begins with this page's nodes, to just before an earlier node."""
        children = np.bincount(tree.parent + 1, minlength=len(tree) + 1)  # the first entry counts the roots
        children[tree.parent[nodes[0]] + 1] -= 1
        children[tree.parent[place] + 1] += 1
        order = np.r_[:place, nodes, np.setdiff1d(np.arange(place, len(self.tree)), nodes)]
        return self.rebuilt(tree, order, children[1:])

    def rebuilt(self, tree: Tree, order: Ints, children: Ints) -> "ListPage":
        """From the nodes of `tree`, which begins with this page's, in a new order and with so many children each."""
        depth = arrays.depths(end := arrays.subtree_ends(children[order]))
        moved: dict[str, Any] = {
            each.name: getattr(tree, each.name)[order] for each in fields(tree) if each.name != "origin"
        }
        new_place = np.zeros(len(tree), dtype=np.int64)
        new_place[order] = np.arange(len(order))
        rows = Ranges(new_place[self.rows.start], new_place[self.rows.stop - 1] + 1)
        answer = self.answer.of_nodes(order * (order < len(self.tree)))
        moved.update(end=end, depth=depth, parent=arrays.parents(depth))
        return ListPage(Tree(**moved), answer, rows, self.records)


def page_with(tree: Tree, original: Page) -> Page:
    page = original.unparsed()
    page.tree, page.meta, page.rendering = tree, original.meta, None
    return page


def without_hints(tree: Tree) -> Tree:
    """As on a site whose classes are generated, or in another language."""
    return replace(tree, hints=hints.OF_TAG[tree.tag])


def without_links(tree: Tree) -> Tree:
    """Few labelled lists lead nowhere, as a timetable or a list of staff does."""
    is_link = tree.is_tag("a") & (tree.inherited_hints & Role.ASIDE == 0)
    return replace(tree, tag=np.where(is_link, tags.CODE["span"], tree.tag))


def only_text(tree: Tree) -> Tree:
    """Only the element that holds most of the text outside the asides."""
    text = arrays.totals_before(tree.length * (tree.inherited_hints & Role.ASIDE == 0))
    return tree.take(where(_innermost(tree, (text[tree.end] - text[:-1] >= MOST_TEXT * text[-1]) & ~tree.is_text)))


def only_form(tree: Tree, chance: Generator) -> Tree | None:
    """One of its forms alone, or between its menus and its footer: a page to log in or to write to the site."""
    is_short = (tree.text_within > FORM_TEXT[0]) & (tree.text_within < FORM_TEXT[1])
    if not len(forms := where(tree.is_tag("form") & ~tree.hidden & is_short)):
        return None
    kept = tree.under(np.arange(len(tree)) == chance.choice(forms))
    kept |= (tree.inherited_hints & Role.FURNITURE != 0) & bool(chance.integers(2))
    kept |= tree.under(tree.is_tag("h1")) & bool(chance.integers(2))
    return tree.take(where(tree.count_within(kept) > 0))


def only_list(page: ListPage) -> ListPage:
    tree = page.tree
    return page.keeping(
        _innermost(tree, (np.arange(len(tree)) < page.rows.start[0]) & (tree.end >= page.rows.stop[-1]))
    )


def shortened(page: ListPage, chance: Generator) -> ListPage:
    """As on the last page of a list, where menus and sidebars outweigh it."""
    gone = page.rows[np.arange(len(page.rows)) >= chance.integers(*SHORT_LIST)]
    kept = np.ones(len(page.tree), dtype=np.bool_)
    if len(gone):  # with the headings and adverts among them
        kept[gone.start[0] : gone.stop[-1]] = False
    return page.keeping(page.tree.count_within(kept) > 0)


def shallow(page: ListPage) -> ListPage:
    """Records without their inner wrappers, as in markup that was written by hand."""
    tree = page.tree
    is_wrapper = np.zeros(len(tree), dtype=np.bool_)
    is_wrapper[arrays.spans(page.rows.start + 1, page.rows.stop)[0]] = True
    is_wrapper[tree.parent[tree.is_text]] = False
    return page.keeping(~(is_wrapper & _MERE_WRAPPER[tree.tag] & ~tree.hides))


def unwrapped(page: ListPage, chance: Generator) -> ListPage:
    """Each record is a run of siblings with no element around them, and a third of them lack one."""
    tree, rows = page.tree, page.rows
    if (rows.stop != tree.end[rows.start]).any() or _IN_TABLE[tree.tag[rows.start]].any():
        return page
    lacking, is_root = np.zeros((2, len(tree)), dtype=np.bool_)
    is_root[rows.start] = True
    optional = chance.random()
    for root in rows.start.tolist():
        if len(parts := tree.children(root)) < 2:
            return page
        lacking[parts[1 + int(optional * (len(parts) - 1))]] = len(parts) > 2 and chance.integers(3) == 0
    inner = replace(page, rows=Ranges(rows.start + 1, rows.stop))
    return inner.keeping(~is_root & ~tree.under(lacking))


def introduced(page: ListPage, chance: Generator) -> ListPage:
    """A few paragraphs stand before the list."""
    lengths = chance.integers(*PARAGRAPH_WORDS, size=chance.integers(*PARAGRAPHS))
    return _after(page, f"<div>{''.join(f'<p>{_WORD * length}</p>' for length in lengths)}</div>")


def distracted(page: ListPage, chance: Generator) -> ListPage:
    """A longer list stands beside it, which the markup calls a sidebar or a filter."""
    entry, most = _DISTRACTIONS[chance.integers(len(_DISTRACTIONS))]
    lengths = chance.integers(1, 4, size=chance.integers(most // 4, most))
    entries = "".join(
        entry.format(short=_WORD * length, long=_WORD * 9 * length, count=7**length) for length in lengths
    )
    return _after(page, str(chance.choice(_ASIDES)).format(f"<ul>{entries}</ul>"))


def _after(page: ListPage, markup: str) -> ListPage:
    """The page with one more element just before its list."""
    added = Page(markup).tree
    both = Tree.concatenate([page.tree, added.take(np.arange(1, len(added)))])
    place = page.rows.start[0]
    while page.tree.parent[place] > 0 and (page.tree.end[place] < page.rows.stop[-1] or _IN_TABLE[both.tag[place]]):
        place = page.tree.parent[place]
    return page.with_sibling(both, np.arange(len(page.tree), len(both)), place)


def sectioned(page: ListPage, chance: Generator) -> ListPage:
    """The records are dealt into sections under headings, or into the rows of a grid."""
    tree, rows = page.tree, page.rows
    are_adjacent = (rows.start[1:] == tree.end[rows.start[:-1]]).all() and (rows.stop == tree.end[rows.start]).all()
    if (
        len(rows) < 2 * SHORT_LIST[0]
        or not are_adjacent
        or np.ptp(tree.parent[rows.start])
        or _IN_TABLE[tree.tag[rows.start[0]]]
    ):
        return page
    size, is_grid = chance.integers(2, min(len(rows) // 2, LARGEST_SECTION) + 1), chance.integers(3) == 0
    firsts = where((np.arange(len(rows)) % size == 0) if is_grid else (chance.random(len(rows)) < 1 / size))
    firsts = np.append(0, firsts[firsts > 0])
    head = "" if is_grid else f"<h2>{_WORD * 2}</h2>" + f"<p>{_WORD * chance.integers(5, 30)}</p>" * chance.integers(2)
    sections = Page(f'<div class="part">{head}<div class="row"></div></div>' * len(firsts)).tree
    both = Tree.concatenate([tree, sections])
    children = np.bincount(both.parent + 1, minlength=len(both) + 1)[1:]
    added = np.arange(len(tree) + 1, len(both)).reshape(len(firsts), -1)
    children[added[:, -1]] = arrays.run_lengths(firsts, len(rows))
    children[tree.parent[rows.start[0]]] += len(firsts) - len(rows)
    places = rows.start[firsts].repeat(added.shape[1])
    return page.rebuilt(both, np.insert(np.arange(len(tree)), places, added.ravel()), children)


def restyled(page: ListPage, chance: Generator) -> ListPage:
    """The first record has other classes and tags, as a lead item has. Another has one more class."""
    tree, rows = page.tree, page.rows
    token, style, tag = tree.token.copy(), tree.style.copy(), tree.tag.copy()
    lead = np.arange(rows.start[0], rows.stop[0])
    is_renamed = (chance.random(len(lead)) < chance.choice(RENAMED_SHARES)) & (token[lead] != 0)
    renamed = np.append(lead[is_renamed], [rows.start[0], chance.choice(rows.start)])
    token[renamed] += np.uint64(1)
    style[renamed] += np.uint64(1)
    if chance.integers(2):
        tag[lead[tags.HEADING[tag[lead]]]] = tags.CODE["h2"]
        tag[lead[_INTERCHANGEABLE[tag[lead]]]] = tags.CODE["div"]
    return replace(page, tree=replace(tree, token=token, style=style, tag=tag))


def richer_first(page: ListPage, chance: Generator) -> ListPage:
    """Only the first record keeps its pictures, or its running text."""
    tree, is_later = page.tree, np.zeros(len(page.tree), dtype=np.bool_)
    is_later[arrays.spans(page.rows.start[1:] + 1, page.rows.stop[1:])[0]] = True
    is_prose = (tree.length > SENTENCE) & ~tree.under(tree.is_tag("a")) & tags.HEADING[tree.tag[is_later]].any()
    is_extra = tree.is_tag("img") & bool(chance.integers(3)) | is_prose & (chance.integers(3) == 0)
    return page.keeping(~(is_later & is_extra))


def led(page: ListPage) -> ListPage:
    """The first record stands before the list's container, as a lead story or a thread's first post does."""
    tree, start, stop = page.tree, page.rows.start[0], page.rows.stop[0]
    if tree.parent[start] <= 0 or stop != tree.end[start] or _IN_TABLE[tree.tag[start]]:
        return page
    return page.with_sibling(tree, np.arange(start, stop), tree.parent[start])


def thinned(page: ListPage, chance: Generator) -> ListPage:
    """One record lacks some parts, but not its title, as when it is sold out."""
    tree, row = page.tree, chance.integers(len(page.rows))
    inside = np.arange(page.rows.start[row] + 1, page.rows.stop[row])
    if not len(inside):
        return page
    is_prominent = tree.under(tags.HEADING[tree.tag] | tree.is_tag("a"))[inside]
    title = inside[(tree.length[inside] * (1 + 100 * is_prominent)).argmax()]
    parts = inside[(tree.count_within(tree.is_text | tree.is_tag("img"))[inside] > 0) & ~tree.is_text[inside]]
    lacking = np.zeros(len(tree), dtype=np.bool_)
    lacking[chance.permutation(parts[(parts > title) | (tree.end[parts] <= title)])[:LACKING_PARTS]] = True
    return page.keeping(~tree.under(lacking))


def _innermost(tree: Tree, ancestors: Bools) -> Bools:
    """The root, and the subtree of the last of these nodes."""
    nodes = np.arange(len(tree))
    return np.asarray(tree.under(nodes == where(ancestors)[-1]) | (nodes == 0))
