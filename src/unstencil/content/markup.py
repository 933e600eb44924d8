"""The kept leaves as HTML. It is written afresh from a short list of tags, so nothing of the page's can run in it."""

import re
from html import escape

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, Objects, objects, where
from unstencil.content.blocks import Leaves
from unstencil.language.pieces import read_as_shown
from unstencil.page import Gap, Hint, Tree, tags
from unstencil.page.links import Links

SMALLEST_PICTURE = 60  # pixels; anything less is an icon or an avatar

_AS_THEY_ARE = (
    "a blockquote br caption code dd del dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr img kbd li ol p pre strong "
    "sub sup table tbody td tfoot th thead tr ul"
).split()
_RENAMED = {"b": "strong", "i": "em", "s": "del", "strike": "del", "tt": "code", "samp": "code", "xmp": "pre"}
_NAME = objects([_RENAMED.get(name, name if name in _AS_THEY_ARE else "") for name in tags.NAMES])
_TABLE_PART = tags.any_of("table caption thead tbody tfoot tr td th")
_FRAME = tags.any_of("ul ol li dl dd blockquote figure a b strong i em")
_NUMBERS = {"td": ("colspan", "rowspan"), "th": ("colspan", "rowspan"), "ol": ("start",)}
_LANGUAGE = re.compile(r"(?:^|\s)(?:language-|lang-|highlight-(?:source-)?|brush: ?|sourceCode )([a-zA-Z][\w+#]{0,19})")
_NO_LANGUAGE = {"default", "none", "plain", "plaintext", "text", "undefined"}
_DECORATION = int(Hint.AUTHOR | Hint.SHARE | Hint.BUTTON | Hint.ADVERT | Hint.RELATED | Hint.MENU)
_SPACE = int(Gap.SPACE)


def to_html(leaves: Leaves, kept: Bools, links: Links) -> str:
    if not kept.any():
        return ""
    tree = leaves.tree
    is_text = np.zeros(len(tree), dtype=np.bool_)
    is_text[leaves.nodes[kept[leaves.of_node]]] = True
    amid = _amid_content(leaves, is_text)
    pictures = _pictures(leaves, is_text, amid)
    texts, text = read_as_shown(tree, where(is_text))
    is_text[:] = False
    is_text[texts] = True
    in_table = tree.under(leaves.data_tables)
    is_shown = tree.count_within(is_text | pictures) > 0
    is_shown |= amid & (tree.is_tag("br") | tree.is_tag("hr")) & is_shown[tree.parent]
    is_shown |= in_table & tags.CELL[tree.tag] & is_shown[tree.parent]  # an empty cell keeps the next in its column
    is_shown &= ~arrays.below(tags.PREFORMATTED[tree.tag], tree.end)
    name = _names(leaves, kept, in_table)
    if text is not tree.text:  # `10²` needs no tag to raise it
        name[(tree.is_tag("sup") | tree.is_tag("sub")) & (tree.count_within(text != tree.text) > 0)] = ""
    nodes = where(is_shown & (is_text | name.astype(np.bool_)))
    return _Writer(leaves, kept, links).write(nodes, name[nodes].tolist(), text[nodes].tolist())


def _amid_content(leaves: Leaves, is_kept: Bools) -> Bools:
    """Whether the visible texts just before and just after each node are both kept."""
    texts = where(leaves.tree.is_text & (is_kept | ~leaves.tree.hidden))
    padded = np.concatenate([[False], is_kept[texts], [False]])
    place = texts.searchsorted(np.arange(len(is_kept)))
    return np.asarray(padded[place] & padded[place + 1])


def _pictures(leaves: Leaves, is_kept: Bools, amid: Bools) -> Bools:
    """The images amid content, or in an element whose text is mostly content."""
    tree = leaves.tree
    is_picture = tree.is_tag("img") & ~tree.hidden
    images = where(is_picture)
    holder = arrays.nearest(tree.text_within > 0, tree.parent)
    kept_before = arrays.totals_before(tree.length * is_kept)
    share = arrays.ratio(kept_before[tree.end] - kept_before[:-1], tree.text_within)[holder[images]]
    own_hints = tree.inherit(tree.hints * (tree.text_within == 0))[images]
    is_picture[images] = (amid[images] | (share > 0.6)) & (own_hints & _DECORATION == 0)
    images = where(is_picture)
    for side in ("width", "height"):
        sizes = [each or "" for each in tree.attribute(images, side)]
        is_picture[images] &= arrays.bools(not each.isdecimal() or int(each[:6]) >= SMALLEST_PICTURE for each in sizes)
    return is_picture


def _names(leaves: Leaves, kept: Bools, in_table: Bools) -> Objects:
    """The tag that each element is written with, or "" for one that only gives way to its children."""
    tree = leaves.tree
    name = _NAME[tree.tag]
    name[_TABLE_PART[tree.tag] & ~in_table] = ""
    kept_before = arrays.totals_before(kept)[leaves.before]
    held = kept_before[tree.end] - kept_before[:-1]
    is_list = tree.is_tag("ul") | tree.is_tag("ol")
    # A list of one item, a quote or a link around nearly all the content only lays the page out.
    only_frames = _FRAME[tree.tag] & ~is_list & (held > 3) & (held > 0.8 * held[0])
    name[only_frames] = name[tree.parent[only_frames & tree.is_tag("li")]] = ""
    name[~leaves.is_block & (tree.count_within(leaves.is_block) > 0) & ~tree.is_tag("a")] = ""
    name[in_table & tree.is_tag("p")] = ""
    owners = leaves.owner[kept & ~in_table[leaves.owner]]
    name[owners[~name[owners].astype(np.bool_)]] = "div"
    return name


class _Writer:
    def __init__(self, leaves: Leaves, kept: Bools, links: Links) -> None:
        self._leaves, self._tree, self._kept, self._links = leaves, leaves.tree, kept, links
        self._holds_blocks = self._tree.count_within(leaves.is_block) > 0
        self._card_links: dict[int, str] = {}

    def write(self, nodes: Ints, names: list[str], texts: list[str]) -> str:
        tree, pieces = self._tree, []
        open_tags: list[tuple[int, str]] = []
        gaps = [0, *tree.gaps_between(nodes).tolist()]
        for node, name, gap, end, text in zip(
            nodes.tolist(), names, gaps, tree.end[nodes].tolist(), texts, strict=True
        ):
            while open_tags and open_tags[-1][0] <= node:
                pieces.append(open_tags.pop()[1])
            if gap:
                pieces.append(" " if gap == _SPACE else "\n")
            if text:
                link = self._card_links.get(node)
                pieces.append(f"{link}{escape(text, False)}</a>" if link else escape(text, False))
            elif opening := self._opening(node, name):
                pieces.append(opening)
                if name not in {"br", "hr", "img"}:
                    open_tags.append((end, f"</{name}>"))
        return "".join(pieces + [closing for _, closing in reversed(open_tags)])

    def _opening(self, node: int, name: str) -> str:
        if name == "a":
            return self._link(node)
        if name == "img":
            image = self._tree.element[node]
            source, alt = self._links.image(image), " ".join((image.attr("alt") or "").split())
            return f'<img src="{escape(source)}" alt="{escape(alt)}">' if source else ""
        if name == "pre":
            return self._code(node)
        if name not in _NUMBERS:
            return f"<{name}>"
        stated = ((each, self._tree.element[node].attr(each) or "") for each in _NUMBERS[name])
        numbers = [f' {each}="{int(value[:4])}"' for each, value in stated if value.isdecimal() and value != "1"]
        return f"<{name}{''.join(numbers)}>"

    def _link(self, node: int) -> str:
        address = self._links.absolute(self._tree.element[node].attr("href"))
        opening = f'<a href="{escape(address)}">' if address else ""
        if not (opening and self._holds_blocks[node]):
            return opening
        # Markdown cannot link a whole card, so its heading, or else its first line, takes the link.
        leaves = self._leaves
        inside = [leaf for leaf in range(*leaves.before[[node, self._tree.end[node]]]) if self._kept[leaf]]
        for leaf in sorted(inside, key=lambda each: not tags.HEADING[self._tree.tag[leaves.owner[each]]])[:1]:
            self._card_links |= dict.fromkeys(leaves.nodes_of(leaf), opening)
        return ""

    def _code(self, node: int) -> str:
        language, leaves = _language(self._tree, node), self._leaves
        code = "\n".join(leaves.texts[slice(*leaves.before[[node, self._tree.end[node]]])]).strip("\n")
        opening = f'<code class="language-{language}">' if language else "<code>"
        return f"<pre>{opening}{escape(code, False)}</code>"


def _language(tree: Tree, pre: int) -> str:
    parent = max(tree.parent[pre], 0)
    around = [min(pre + 1, tree.end[pre] - 1), pre, parent, max(tree.parent[parent], 0)]
    for element in (each for each in around if not tree.is_text[each]):
        stated = tree.element[element].attr("data-language") or tree.element[element].attr("data-lang")
        if match := _LANGUAGE.search(f"lang-{stated}" if stated else tree.classes[element]):
            return "" if match[1].lower() in _NO_LANGUAGE else match[1].lower()
    return ""
