"""The content as HTML. It is written afresh from a short list of tags, so nothing of the page's can run in it."""

from html import escape

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, Objects, has_any, where
from unstencil.content.blocks import Leaves
from unstencil.content.classifier import Verdicts
from unstencil.content.footnotes import Footnotes
from unstencil.content.inside import Inside
from unstencil.content.markup.pictures import amid_content, pictures
from unstencil.content.markup.writer import MARK, NOTE, Writer
from unstencil.content.metadata.candidates import has_letters, letters
from unstencil.language.pieces import read_as_shown
from unstencil.page import Gap, Tree, tags
from unstencil.page.links import Links

OPENING = 8  # leaves, among which a heading may be the title
FRAME = 0.8  # of the leaves

_AS_THEY_ARE = (
    "a blockquote br caption code dd del dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr img kbd li math ol p pre "
    "strong sub sup table tbody td tfoot th thead tr ul"
).split()
_RENAMED = {"b": "strong", "i": "em", "s": "del", "strike": "del", "tt": "code", "samp": "code", "xmp": "pre"}
_NO_TAG = tags.TEXT  # for an element that only gives way to its children
_WRITTEN_AS = arrays.ints(
    tags.CODE[_RENAMED.get(name, name)] if name in _AS_THEY_ARE or name in _RENAMED else _NO_TAG for name in tags.NAMES
)
_TABLE_PART = tags.any_of("table caption thead tbody tfoot tr td th")
_MAY_FRAME = tags.any_of("li dl dd blockquote figure a b strong i em")
_LIST, _BREAK, _SHIFT = tags.any_of("ul ol"), tags.any_of("br hr"), tags.any_of("sup sub")
_WRITTEN_WHOLE = tags.PREFORMATTED | tags.any_of("math")


def to_html(body: Verdicts, addresses: Links, title: str | None, *, links: bool, images: bool) -> str:
    """The body's leaves under the title, with their pictures, captions and footnotes."""
    leaves, tree = body.leaves, body.leaves.tree
    if not has_any(body.kept):
        return ""
    footnotes, captions = Footnotes.of(leaves, body.kept), Inside(leaves, body.kept).captions()
    kept, is_label = body.kept | captions | footnotes.leaves(leaves), footnotes.labels(tree)
    heading, is_kept = _heading(leaves, kept, title), tree.marked(leaves.nodes_in(kept))
    amid = amid_content(tree, is_kept)
    is_picture = pictures(tree, is_kept, amid) & ~is_label if images else False
    is_body_alone = not footnotes.marks and not has_any(captions)
    texts, text = body.as_shown if is_body_alone else read_as_shown(tree, where(is_kept & ~is_label))

    in_table, is_text = tree.under(leaves.data_tables), tree.marked(texts)
    is_shown = tree.count_within(is_text | is_picture) > 0
    # An empty cell keeps the next in its column.
    is_shown |= (amid & _BREAK[tree.tag] | in_table & tags.CELL[tree.tag]) & is_shown[tree.parent]
    tag = _tags(leaves, kept, in_table)
    if not links:
        tag[tree.is_tag("a")] = _NO_TAG
    if text is not tree.text:  # `10²` needs no tag to raise it
        tag[_SHIFT[tree.tag] & (tree.count_within(text != tree.text) > 0)] = _NO_TAG
    if heading is not None and heading >= 0:
        tag[leaves.owner[heading]] = tags.CODE["h1"]
    if footnotes.marks:
        _tag_footnotes(tree, footnotes, tag, is_shown)
    is_shown &= ~arrays.below(_WRITTEN_WHOLE[tree.tag], tree.end)
    nodes = where(is_shown & (is_text | (tag != _NO_TAG)))
    html = Writer(leaves, kept, addresses, footnotes).write(nodes, tag[nodes], _with_credits_apart(tree, texts, text))
    return f"<h1>{escape(title, False)}</h1>\n{html}" if title and heading is None else html


def _with_credits_apart(tree: Tree, texts: Ints, text: Objects) -> Objects:
    """Only a style sheet parts a caption from the credit that follows it."""
    if len(texts := texts[tree.under(tree.is_tag("figcaption"))[texts]]) < 2:
        return text
    text, touching = text.copy(), where(tree.gaps_between(texts) == int(Gap.NONE))
    for caption, credit in zip(texts[touching].tolist(), texts[touching + 1].tolist(), strict=True):
        text[caption] += " " * (text[caption].endswith(".") and text[credit][:1].isalpha())
    return text


def _heading(leaves: Leaves, kept: Bools, title: str | None) -> int | None:
    """The leaf near the start that is the title, -1 if that is a heading already, or None if there is none."""
    wanted, tree = letters(title or ""), leaves.tree
    for place, leaf in enumerate(where(kept)[:OPENING].tolist()):
        owner, is_title = leaves.owner[leaf], has_letters(leaves.texts[leaf], wanted)
        if tree.tag[owner] == tags.CODE["h1"] and (is_title or place == 0):
            return -1
        if is_title:
            is_whole = leaves.before[tree.end[owner]] - leaves.before[owner] == 1
            return leaf if is_whole and not tree.under(leaves.data_tables)[owner] else -1
    return None


def _tags(leaves: Leaves, kept: Bools, in_table: Bools) -> Ints:
    """The tag that each element is written with."""
    tree, held = leaves.tree, leaves.within(kept)
    # A list of one item, a quote or a link around nearly all the content only lays the page out.
    gives_way = _MAY_FRAME[tree.tag] & (held > max(3, FRAME * held[0]))
    gives_way[tree.parent[gives_way & tree.is_tag("li")]] = True
    gives_way |= _TABLE_PART[tree.tag] & ~in_table | leaves.holds_blocks & ~leaves.is_block & ~tree.is_tag("a")
    tag = np.where(gives_way, _NO_TAG, _WRITTEN_AS[tree.tag])
    owners = leaves.owner[kept & ~in_table[leaves.owner]]
    tag[owners[tag[owners] == _NO_TAG]] = tags.CODE["div"]
    return tag


def _tag_footnotes(tree: Tree, footnotes: Footnotes, tag: Ints, is_shown: Bools) -> None:
    """A list of notes is no list any more."""
    marks, notes = list(footnotes.marks), list(footnotes.notes)
    tag[marks], tag[notes], is_shown[marks] = MARK, NOTE, True
    holders = tree.parent[notes]
    tag[holders[_LIST[tree.tag[holders]]]] = _NO_TAG
