"""The content as HTML. It is written afresh from a short list of tags, so nothing of the page's can run in it."""

from html import escape

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, Objects, objects, where
from unstencil.content.blocks import Leaves
from unstencil.content.footnotes import Footnotes
from unstencil.content.inside import Inside
from unstencil.content.markup.pictures import amid_content, pictures
from unstencil.content.markup.writer import MARK, NOTE, Writer
from unstencil.content.metadata.candidates import letters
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
_NAME = objects([_RENAMED.get(name, name if name in _AS_THEY_ARE else "") for name in tags.NAMES])
_TABLE_PART = tags.any_of("table caption thead tbody tfoot tr td th")
_MAY_FRAME = tags.any_of("li dl dd blockquote figure a b strong i em")
_LIST = tags.any_of("ul ol")


def to_html(leaves: Leaves, body: Bools, addresses: Links, title: str | None, *, links: bool, images: bool) -> str:
    """The body's leaves under the title, with their pictures, captions and footnotes."""
    if not body.any():
        return ""
    tree, footnotes = leaves.tree, Footnotes.of(leaves, body)
    kept = body | Inside(leaves, body).captions() | footnotes.leaves(leaves)
    heading = _heading(leaves, kept, title)
    is_text = np.zeros(len(tree), dtype=np.bool_)
    is_text[leaves.nodes[kept[leaves.of_node]]] = True
    amid, is_label = amid_content(tree, is_text), footnotes.labels(tree)
    is_picture = pictures(tree, is_text, amid) & ~is_label & images
    texts, text = read_as_shown(tree, where(is_text & ~is_label))
    is_text[:] = False
    is_text[texts] = True

    in_table = tree.under(leaves.data_tables)
    is_shown = tree.count_within(is_text | is_picture) > 0
    is_shown |= amid & (tree.is_tag("br") | tree.is_tag("hr")) & is_shown[tree.parent]
    is_shown |= in_table & tags.CELL[tree.tag] & is_shown[tree.parent]  # an empty cell keeps the next in its column
    name = _names(leaves, kept, in_table)
    if not links:
        name[tree.is_tag("a")] = ""
    if text is not tree.text:  # `10²` needs no tag to raise it
        name[(tree.is_tag("sup") | tree.is_tag("sub")) & (tree.count_within(text != tree.text) > 0)] = ""
    if heading is not None and heading >= 0:
        name[leaves.owner[heading]] = "h1"
    _name_footnotes(leaves, footnotes, name, is_shown)
    is_shown &= ~arrays.below(tags.PREFORMATTED[tree.tag] | tree.is_tag("math"), tree.end)
    text = _with_credits_apart(tree, texts, text)
    nodes = where(is_shown & (is_text | name.astype(np.bool_)))
    html = Writer(leaves, kept, addresses, footnotes).write(nodes, name[nodes].tolist(), text[nodes].tolist())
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
        owner, is_title = leaves.owner[leaf], letters(leaves.texts[leaf]) == wanted
        if tree.tag[owner] == tags.CODE["h1"] and (is_title or place == 0):
            return -1
        if is_title:
            is_whole = leaves.before[tree.end[owner]] - leaves.before[owner] == 1
            return leaf if is_whole and not tree.under(leaves.data_tables)[owner] else -1
    return None


def _names(leaves: Leaves, kept: Bools, in_table: Bools) -> Objects:
    """The tag that each element is written with, or "" for one that only gives way to its children."""
    tree = leaves.tree
    name = _NAME[tree.tag]
    name[_TABLE_PART[tree.tag] & ~in_table] = ""
    kept_before = arrays.totals_before(kept)[leaves.before]
    held = kept_before[tree.end] - kept_before[:-1]
    # A list of one item, a quote or a link around nearly all the content only lays the page out.
    only_frames = _MAY_FRAME[tree.tag] & (held > 3) & (held > FRAME * held[0])
    name[only_frames] = name[tree.parent[only_frames & tree.is_tag("li")]] = ""
    name[~leaves.is_block & (tree.count_within(leaves.is_block) > 0) & ~tree.is_tag("a")] = ""
    owners = leaves.owner[kept & ~in_table[leaves.owner]]
    name[owners[~name[owners].astype(np.bool_)]] = "div"
    return name


def _name_footnotes(leaves: Leaves, footnotes: Footnotes, name: Objects, is_shown: Bools) -> None:
    """A list of notes is no list any more."""
    marks, notes, tree = list(footnotes.marks), list(footnotes.notes), leaves.tree
    name[marks], name[notes], is_shown[marks] = MARK, NOTE, True
    holders = tree.parent[notes]
    name[holders[_LIST[tree.tag[holders]]]] = ""
