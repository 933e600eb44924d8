"""Write chosen nodes of a page as HTML, with no attribute but those that are made here."""

import re
from html import escape

from unstencil.arrays import Bools, Ints
from unstencil.content.blocks import Leaves
from unstencil.content.footnotes import Footnotes
from unstencil.page import Gap, Tree, tags
from unstencil.page.links import Links

MARK, NOTE = "mark", "aside"  # the names that stand for a footnote's mark and for its note

_WHOLE = {"br", "hr", "img", "math", MARK}  # these have no closing tag to wait for
_NUMBERS = {"td": ("colspan", "rowspan"), "th": ("colspan", "rowspan"), "ol": ("start",)}
_LANGUAGE = re.compile(
    r"(?:^|\s)(?:language-|lang-|highlight-(?:source-)?|brush: ?|sourceCode |highlight )([a-zA-Z][\w+#]{0,19})(?![\w-])"
)
_NO_LANGUAGE = {"default", "none", "plain", "plaintext", "text", "undefined", "notranslate", "hljs"}
_SPACE = int(Gap.SPACE)
# TeX that a script has yet to draw. Two prices also have dollar signs around some words, but none of TeX's signs.
_RAW_TEX = re.compile(
    r"\$\$([^$]+)\$\$|\\\[(.{1,2000}?)\\\]"  # displayed
    r"|(\\begin\{.{1,2000}?\\end\{(?:equation|align|gather|eqnarray|multline)\*?\})"
    r"|\\\((.{1,500}?)\\\)|\$(?=[^$]*[\\_^])([^$\s](?:[^$]*[^$\s])?)\$(?!\w)"  # in the line
)


class Writer:
    def __init__(self, leaves: Leaves, kept: Bools, links: Links, footnotes: Footnotes) -> None:
        self._leaves, self._tree, self._kept, self._links, self._footnotes = leaves, leaves.tree, kept, links, footnotes
        self._holds_blocks = self._tree.count_within(leaves.is_block) > 0
        self._card_links: dict[int, str] = {}

    def write(self, nodes: Ints, names: list[str], texts: list[str]) -> str:
        if not len(nodes):
            return ""
        tree, pieces = self._tree, []
        open_tags: list[tuple[int, str]] = []
        gaps, ends = [0, *tree.gaps_between(nodes).tolist()], tree.end[nodes].tolist()
        for node, name, gap, end, text in zip(nodes.tolist(), names, gaps, ends, texts, strict=True):
            while open_tags and open_tags[-1][0] <= node:
                pieces.append(open_tags.pop()[1])
            if gap:
                pieces.append(" " if gap == _SPACE else "\n")
            if text:
                written = escape(text, False)
                if ("$" in text or "\\" in text) and not (open_tags and open_tags[-1][1] in {"</code>", "</kbd>"}):
                    written = _RAW_TEX.sub(_as_formula, written)
                link = self._card_links.get(node)
                pieces.append(f"{link}{written}</a>" if link else written)
            elif opening := self._opening(node, name):
                pieces.append(opening)
                if name not in _WHOLE:
                    open_tags.append((end, f"</{name}>"))
        return "".join(pieces + [closing for _, closing in reversed(open_tags)])

    def _opening(self, node: int, name: str) -> str:
        if name == "a":
            return self._link(node)
        if name == "img":
            return self._image(node)
        if name == "pre":
            return self._code(node)
        if name == "math":
            return f'<span class="math">{escape(self._tree.text_of(node), False)}</span>'
        if name == MARK:
            number = self._footnotes.marks[node]
            return f'<sup class="note"><a href="#note-{number}">{number}</a></sup>'
        if name == NOTE:
            return f'<aside id="note-{self._footnotes.notes[node]}">'
        if name not in _NUMBERS:
            return f"<{name}>"
        stated = ((each, self._tree.element[node].attr(each) or "") for each in _NUMBERS[name])
        numbers = [f' {each}="{int(value[:4])}"' for each, value in stated if value.isdecimal() and value != "1"]
        return f"<{name}{''.join(numbers)}>"

    def _image(self, node: int) -> str:
        image = self._tree.element[node]
        source, alt = self._links.image(image), " ".join((image.attr("alt") or "").split())
        if "emoji" in self._tree.classes[node]:
            return escape(alt, False)
        return f'<img src="{escape(source)}" alt="{escape(alt)}">' if source else ""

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
