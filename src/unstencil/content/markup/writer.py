"""Write chosen nodes of a page as HTML, with no attribute but those that are made here."""

import re
from collections.abc import Callable
from html import escape

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, Objects, objects, where
from unstencil.content.blocks import Leaves
from unstencil.content.footnotes import Footnotes
from unstencil.page import Gap, Tree, tags
from unstencil.page.links import Links

MARK, NOTE = tags.CODE["mark"], tags.CODE["aside"]  # the tags that stand for a footnote's mark and for its note

_OPENING, _CLOSING = (objects([form.format(name) for name in tags.NAMES]) for form in ("<{}>", "</{}>"))
_HAS_CLOSING = ~tags.any_of("#text br hr img math mark")
_HAS_ATTRIBUTES = tags.any_of("a aside img mark math ol pre td th")
_IS_CODE = tags.any_of("code kbd")
_OF_GAP = objects(["" if gap == Gap.NONE else " " if gap == Gap.SPACE else "\n" for gap in Gap])
_LANGUAGE = re.compile(
    r"(?:^|\s)(?:language-|lang-|highlight-(?:source-)?|brush: ?|sourceCode |highlight )([a-zA-Z][\w+#]{0,19})(?![\w-])"
)
_NO_LANGUAGE = {"default", "none", "plain", "plaintext", "text", "undefined", "notranslate", "hljs"}
# TeX that a script has yet to draw. Two prices also have dollar signs around some words, but none of TeX's signs.
_RAW_TEX = re.compile(
    r"\$\$([^$]+)\$\$|\\\[(.{1,2000}?)\\\]"  # displayed
    r"|(\\begin\{.{1,2000}?\\end\{(?:equation|align|gather|eqnarray|multline)\*?\})"
    r"|\\\((.{1,500}?)\\\)|\$(?=[^$]*[\\_^])([^$\s](?:[^$]*[^$\s])?)\$(?!\w)"  # in the line
)


class Writer:
    def __init__(self, leaves: Leaves, kept: Bools, links: Links, footnotes: Footnotes) -> None:
        self._leaves, self._tree, self._kept, self._links, self._footnotes = leaves, leaves.tree, kept, links, footnotes
        self._card_links: dict[int, str] = {}

    def write(self, nodes: Ints, tag: Ints, text: Objects) -> str:
        """`tag` is what each of the nodes is written as, and `text` has the text of every node of the page."""
        if not len(nodes):
            return ""
        opening, has_closing = _OPENING[tag], _HAS_CLOSING[tag]
        special = where(_HAS_ATTRIBUTES[tag])
        opening[special] = written = objects(self._openings(nodes[special].tolist(), tag[special].tolist()))
        has_closing[special[written == ""]] = False
        texts = where(tag == tags.TEXT)
        opening[texts] = objects(self._texts(nodes[texts], text, nodes[_IS_CODE[tag]]))

        # At one place, closing tags come first, from the inside out, then the gap, then what opens there.
        closed = where(has_closing)[::-1]
        places = np.concatenate([self._tree.end[nodes[closed]], nodes[1:], nodes])
        pieces = np.concatenate([_CLOSING[tag[closed]], _OF_GAP[self._tree.gaps_between(nodes)], opening])
        return "".join(pieces[arrays.stable_order(places)].tolist())

    def _openings(self, nodes: list[int], codes: list[int]) -> list[str]:
        """An empty one leaves the element out, and its children in."""
        writers: dict[str, Callable[[int], str]] = {
            "a": self._link,
            "aside": self._note,
            "img": self._image,
            "mark": self._mark,
            "math": self._formula,
            "ol": self._list,
            "pre": self._code,
            "td": self._cell,
            "th": self._cell,
        }
        return [writers[tags.NAMES[code]](node) for node, code in zip(nodes, codes, strict=True)]

    def _texts(self, nodes: Ints, text: Objects, code: Ints) -> list[str]:
        joined = escape("\0".join(text[nodes].tolist()), False)
        written = joined.split("\0")
        if "$" in joined or "\\" in joined:
            for at in where(~self._tree.under(self._tree.marked(code))[nodes]).tolist():
                if "$" in written[at] or "\\" in written[at]:
                    written[at] = _RAW_TEX.sub(_as_formula, written[at])
        if self._card_links:
            links = map(self._card_links.get, nodes.tolist())
            written = [f"{link}{each}</a>" if link else each for link, each in zip(links, written, strict=True)]
        return written if len(nodes) else []

    def _formula(self, node: int) -> str:
        return f'<span class="math">{escape(self._tree.text_of(node), False)}</span>'

    def _mark(self, node: int) -> str:
        number = self._footnotes.marks[node]
        return f'<sup class="note"><a href="#note-{number}">{number}</a></sup>'

    def _note(self, node: int) -> str:
        return f'<aside id="note-{self._footnotes.notes[node]}">'

    def _list(self, node: int) -> str:
        return f"<ol{self._number(node, 'start')}>"

    def _cell(self, node: int) -> str:
        return f"<{self._tree.name[node]}{self._number(node, 'colspan')}{self._number(node, 'rowspan')}>"

    def _number(self, node: int, attribute: str) -> str:
        value = self._tree.element[node].attr(attribute, "1")
        return f' {attribute}="{int(value[:4])}"' if value != "1" and value.isdecimal() else ""

    def _image(self, node: int) -> str:
        image = self._tree.element[node]
        source, alt = self._links.image(image), " ".join((image.attr("alt") or "").split())
        if "emoji" in self._tree.classes[node]:
            return escape(alt, False)
        return f'<img src="{escape(source)}" alt="{escape(alt)}">' if source else ""

    def _link(self, node: int) -> str:
        address = self._links.absolute(self._tree.element[node].attr("href"))
        opening = f'<a href="{escape(address)}">' if address else ""
        if not (opening and self._leaves.holds_blocks[node]):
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


def _as_formula(match: re.Match[str]) -> str:
    displayed, inline = match[1] or match[2] or match[3], match[4] or match[5]
    formula = f"$${displayed.strip()}$$" if displayed else f"${inline.strip()}$"
    return f'<span class="math">{formula}</span>'


def _language(tree: Tree, pre: int) -> str:
    parent = max(tree.parent[pre], 0)
    around = [min(pre + 1, tree.end[pre] - 1), pre, parent, max(tree.parent[parent], 0)]
    for element in (each for each in around if not tree.is_text[each]):
        stated = tree.element[element].attr("data-language") or tree.element[element].attr("data-lang")
        if match := _LANGUAGE.search(f"lang-{stated}" if stated else tree.classes[element]):
            return "" if match[1].lower() in _NO_LANGUAGE else match[1].lower()
    return ""
