"""Write a stencil as a Jinja template."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from unstencil.page import Page, tags
from unstencil.templates.stencil import markup
from unstencil.templates.stencil.markup import line, literal
from unstencil.templates.stencil.places import SEPARATOR, Branch, Child, Loop, Place, Slot
from unstencil.templates.stencil.spans import Span
from unstencil.templates.stencil.stencil import Stencil

END = "\n</html>"

_JINJA_IN_CSS = re.compile(r"\{(?=[{%#])")
_ROWS = frozenset("table tbody thead tfoot tr".split())  # bare text would fall out of these


def write_skeleton(stencil: Stencil) -> str:
    stencil = stencil.deepened()
    pieces = (start_of(stencil.first_page), *head_of(stencil), *Scope().place(stencil.root, 0), END)
    return f"{{% autoescape true -%}}\n{''.join(pieces)}\n{{%- endautoescape %}}\n"


def start_of(page: Page) -> str:
    root = page.document.root
    written = {name: value for name in ("lang", "dir") if root and (value := root.attr(name))}
    attributes = "".join(f' {name}="{literal(value)}"' for name, value in written.items())
    return f"<!doctype html>\n<html{attributes}>\n<head>"


def head_of(stencil: Stencil) -> list[str]:
    """The title, and the style sheets in their order, linked or written out."""
    page = stencil.first_page
    head = ['<meta charset="utf-8">', '<meta name="viewport" content="width=device-width, initial-scale=1">']
    head.append("<title>{{ (title or '') | striptags }}</title>" if "title" in stencil.variables else "<title></title>")
    for element in page.document.select(
        "link[rel~=stylesheet i]:not([rel~=alternate i]), style:not(svg *, noscript *)"
    ):
        media = f' media="{literal(value)}"' if (value := element.attr("media")) else ""
        if element.tag == "style":
            rules = _JINJA_IN_CSS.sub("{ ", element.text).replace("</", "<\\/").strip()
            head += [f"<style{media}>{rules}</style>"] * bool(rules)
        elif address := page.links.absolute(element.attr("href")):
            head.append(f'<link rel="stylesheet" href="{literal(address)}"{media}>')
    return [*(line(1) + each for each in dict.fromkeys(head)), "\n</head>"]


@dataclass(frozen=True)
class Scope:
    """The page, or one turn of a loop."""

    item: str = ""
    plain: str = ""  # the column of a plain list, which the item itself is

    def variable(self, name: str) -> str:
        if not self.item or name == self.plain:
            return self.item or name
        return f'{self.item}["{name}"]' if hasattr(dict, name) else f"{self.item}.{name}"

    def place(self, place: Place, depth: int) -> Iterator[str]:
        if isinstance(place, Branch):
            children = "".join(self.child(place, child, depth) for child in place.children)
            yield self.or_fallback(place, self.opening(place, depth) + children + self.closing(place, depth), depth)
        elif isinstance(place, Loop):
            yield from self._loop(place, depth)
        elif isinstance(place, Slot):
            yield self._slot(place, depth)
        else:
            yield from markup.nodes(place.instances[0], depth)

    def or_fallback(self, branch: Branch, text: str, depth: int) -> str:
        if not branch.fallback:
            return text
        indent, whole = line(depth) if text.startswith("\n") else "", self.variable(branch.fallback)
        return f"{indent}{{% if {whole} %}}{{{{ {whole} }}}}{{% else %}}{text}{indent}{{% endif %}}"

    def opening(self, branch: Branch, depth: int) -> str:
        link = {"href": self._printed(branch.link)} if branch.link else {}
        return markup.opening(branch.instances, depth, link) if branch.is_element else ""

    def closing(self, branch: Branch, depth: int) -> str:
        if not branch.is_element:
            return ""
        shown, node, stop = branch.instances[0]
        last = max((shown.end[each] for each in shown.siblings(node + 1, stop)), default=node + 1)
        trailing = markup.nodes(Span(shown, last, stop), depth + 1, with_text=False)
        return "".join(trailing) + markup.closing(shown, node, depth)

    def before(self, branch: Branch, child: Child, depth: int) -> str:
        """What stands between a child and the one before it, and shows no text."""
        span = child.place.instances[0]
        is_inside = branch.is_element or child is not branch.children[0]
        text = "".join(_decoration(span, depth + branch.is_element)) if is_inside else ""
        spaced = (shown.whole.endswith(" ", 0, shown.offset[start]) for shown, start, _ in child.place.instances)
        is_spaced = not span.shown.tree.gap[span.start] and any(spaced)
        return text + " " * is_spaced

    def child(self, branch: Branch, child: Child, depth: int) -> str:
        text = self.before(branch, child, depth)
        text += "".join(self.place(child.place, depth := depth + branch.is_element))
        if not child.condition:
            return text
        indent = line(depth) if text.startswith("\n") else ""
        return f"{indent}{{% if {self.variable(child.condition)} %}}{text}{indent}{{% endif %}}"

    def _printed(self, slot: Slot) -> str:
        variable = self.variable(slot.name)
        return f"{{{{ {variable} }}}}" if self.item and slot.name == self.plain else f"{{{{ {variable} or '' }}}}"

    def _loop(self, loop: Loop, depth: int) -> Iterator[str]:
        inner = Scope("part" if self.item else "item", loop.plain)
        body = "".join(inner.place(loop.body, depth))
        indent = line(depth) if body.startswith("\n") else ""
        between = f"{{% if not loop.last %}}{literal(loop.separator)}{{% endif %}}" if loop.separator else ""
        between = f"{{{{ {inner.variable(SEPARATOR)} or '' }}}}" if loop.separator is None else between
        opening = f"{{% for {inner.item} in {self.variable(loop.name)} or [] %}}"
        yield f"{indent}{opening}{body}{between}{indent}{{% endfor %}}"

    def _slot(self, slot: Slot, depth: int) -> str:
        shown, node, _ = slot.instances[0]
        if slot.is_address:
            address = {markup.address_attribute(shown, node): self._printed(slot)}
            return markup.opening(slot.instances, depth, address) + markup.closing(shown, node, depth)
        text = (f"{literal(slot.prefix)} " if slot.prefix else "") + self._printed(slot)
        if slot.prefix and shown.tree.name[node] in _ROWS:
            text = f'<td colspan="2">{text}</td>'
        if slot.is_element:
            return markup.opening(slot.instances, depth) + text + markup.closing(shown, node, depth).lstrip()
        return (line(depth) if tags.BLOCK[shown.tag[node]] else markup.gap(shown, node, depth)) + text


def _decoration(span: Span, depth: int) -> Iterator[str]:
    """The elements with no text just before a place: rules, line breaks, form fields."""
    shown, start = span.shown, span.start
    while start - 1 > shown.parent[span.start]:
        before = start - 1
        while shown.parent[before] != shown.parent[span.start]:
            before = shown.parent[before]
        if shown.shows[before]:
            break
        start = before
    return markup.nodes(Span(shown, start, span.start), depth, with_text=False)
