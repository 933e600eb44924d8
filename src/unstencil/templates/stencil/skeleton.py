"""Write a stencil as a Jinja template."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from unstencil.page import Gap, tags
from unstencil.templates.stencil.merging import companion
from unstencil.templates.stencil.places import Branch, Child, Fixed, Loop, Place, Slot
from unstencil.templates.stencil.sheet import Sheet, Span
from unstencil.templates.stencil.slots import OTHER
from unstencil.templates.stencil.stencil import Stencil

_VOID = frozenset("area base br col embed hr img input meta wbr".split())
_KEPT = ("id", "class", "href", "src", "alt", "type", "name", "placeholder", "colspan", "rowspan", "role", "itemprop")
_JINJA = re.compile(r"\{(?=[{%#]|$)")
# Bare text would fall out of a table.
_CELLS = {
    "table": "<tr><td>%s</td></tr>",
    "tbody": "<tr><td>%s</td></tr>",
    "thead": "<tr><td>%s</td></tr>",
    "tr": "<td>%s</td>",
}


def write_skeleton(stencil: Stencil) -> str:
    page = stencil.root.instances[0].sheet.page
    sheets = (page.links.absolute(link.attr("href")) for link in page.head.select("link[rel~=stylesheet i]"))
    head = ['<meta charset="utf-8">', *["<title>{{ title or '' }}</title>"] * ("title" in stencil.types)]
    head += [f'<link rel="stylesheet" href="{_literal(address)}">' for address in sheets if address]
    language = f' lang="{_literal(page.language)}"' if page.language else ""
    body = "".join(_Scope().place(stencil.root, 0)).removesuffix("</body>").rstrip()
    return "\n".join(
        [
            "{% autoescape true -%}",
            f"<!doctype html>\n<html{language}>\n<head>",
            *(f"  {line}" for line in head),
            f"</head>{body}",
            f"  {{% if {OTHER} %}}<div>{{{{ {OTHER} }}}}</div>{{% endif %}}",
            "</body>\n</html>\n{%- endautoescape %}\n",
        ]
    )


@dataclass(frozen=True)
class _Scope:
    """The page, or one turn of a loop."""

    item: str = ""
    is_plain: bool = False  # the item is itself the value

    def variable(self, slot: Slot) -> str:
        if not self.item or self.is_plain:
            return self.item or slot.name
        return f'{self.item}["{slot.name}"]' if hasattr(dict, slot.name) else f"{self.item}.{slot.name}"

    def place(self, place: Place, depth: int) -> Iterator[str]:
        span = place.instances[0]
        if isinstance(place, Branch):
            yield from self._branch(place, depth)
        elif isinstance(place, Loop):
            yield from self._loop(place, depth) if place.name else ()
        elif isinstance(place, Slot):
            yield "" if place.is_alternative else self._slot(place, depth)
        else:
            yield from _markup(span.sheet, span.start, span.stop, depth)

    def _branch(self, branch: Branch, depth: int) -> Iterator[str]:
        sheet, node, _ = branch.instances[0]
        link = {"href": f"{{{{ {self.variable(branch.link)} or '' }}}}"} if branch.link and branch.link.name else {}
        yield _open(sheet, node, depth, link) if branch.is_element else ""
        inner = depth + branch.is_element
        for number, child in enumerate(branch.children):
            parts = [*_decoration(child.place.instances[0], inner), *self.place(child.place, inner)]
            if len(child.holders) == len(branch.instances):
                yield from parts
            elif condition := self._condition(branch.children, number):
                line = _line(inner) if "".join(parts).startswith("\n") else ""
                yield f"{line}{{% if {condition} %}}{''.join(parts)}{line}{{% endif %}}"
            elif 2 * len(child.holders) > len(branch.instances) and isinstance(child.place, Fixed):
                yield from parts
        yield _close(sheet, node, depth) if branch.is_element else ""

    def _condition(self, children: list[Child], number: int) -> str:
        child = children[number]
        child = (isinstance(child.place, Fixed) and companion(children, number)) or child
        slots = [place for place in child.place.walk() if isinstance(place, Slot) and place.name]
        slots = [slot for slot in slots if not slot.is_alternative]
        always = [slot for slot in slots if len(slot.instances) == len(child.place.instances)]
        return " or ".join(dict.fromkeys(map(self.variable, always[:1] or slots)))

    def _loop(self, loop: Loop, depth: int) -> Iterator[str]:
        inner = _Scope("part" if self.item else "item", len(loop.columns) == 1)
        body = "".join(inner.place(loop.body, depth))
        line = _line(depth) if body.startswith("\n") else ""
        between = f"{{% if not loop.last %}}{_literal(loop.separator)}{{% endif %}}" if loop.separator else ""
        yield f"{line}{{% for {inner.item} in {self.variable(loop)} or [] %}}{body}{between}{line}{{% endfor %}}"

    def _slot(self, slot: Slot, depth: int) -> str:
        span = slot.instances[0]
        sheet, node, variable = span.sheet, span.start, self.variable(slot)
        if slot.kind == "image":
            return _open(sheet, node, depth, {"src": f"{{{{ {variable} or '' }}}}"} if slot.name else {})
        text = f"{{{{ {variable} or '' }}}}"
        text = (f"{_literal(slot.prefix)} " if slot.prefix else "") + (text if slot.name else "")
        if slot.kind != "prose" and all(each.is_element for each in slot.instances):
            filled = _CELLS.get(sheet.tree.name[node], "%s") % text
            return f"{_open(sheet, node, depth)}{filled}</{_tag(sheet, node)}>"
        if holder := _CELLS.get(sheet.tree.name[sheet.parent[node]]):
            return _line(depth) + holder % text
        if slot.kind == "prose" and tags.BLOCK[sheet.tag[node]]:
            return f'{_line(depth)}<div style="white-space: pre-line">{text}</div>'
        return _gap(sheet, node, depth) + text


def _decoration(span: Span, depth: int) -> Iterator[str]:
    """The elements with no text just before a place: rules, line breaks, form fields."""
    sheet, start = span.sheet, span.start
    while start - 1 > sheet.parent[span.start]:
        before = start - 1
        while sheet.parent[before] != sheet.parent[span.start]:
            before = sheet.parent[before]
        if sheet.shows[before]:
            break
        start = before
    return _markup(sheet, start, span.start, depth)


def _markup(sheet: Sheet, start: int, stop: int, depth: int) -> Iterator[str]:
    """Fixed nodes, less what is hidden."""
    opened: list[int] = []
    node = start
    while node < stop or opened:
        if opened and sheet.end[opened[-1]] <= node:
            yield _close(sheet, opened.pop(), depth + len(opened))
            continue
        if sheet.tree.hides[node] or sheet.tree.name[node] in {"iframe", "embed", "object", "base", "meta"}:
            node = sheet.end[node]
            continue
        if sheet.tag[node]:
            yield _open(sheet, node, depth + len(opened))
            opened.append(node)
        elif sheet.shows[node]:
            yield _gap(sheet, node, depth + len(opened)) + _literal(sheet.tree.text[node], quote=False)
        node += 1


def _open(sheet: Sheet, node: int, depth: int, slots: dict[str, str] | None = None) -> str:
    written = {name: sheet.attribute(node, name) for name in _KEPT}
    written |= {name: sheet.page.links.absolute(written[name]) or "" for name in ("href", "src")}
    attributes = {name: _literal(value) for name, value in written.items() if value} | (slots or {})
    listed = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"{_line(depth) if _is_block(sheet, node) else _gap(sheet, node, depth)}<{_tag(sheet, node)}{listed}>"


def _close(sheet: Sheet, node: int, depth: int) -> str:
    if sheet.tree.name[node] in _VOID:
        return ""
    has_lines = _is_block(sheet, node) and tags.BLOCK[sheet.tree.tag[node + 1 : sheet.end[node]]].any()
    return f"{_line(depth) if has_lines else ''}</{_tag(sheet, node)}>"


def _tag(sheet: Sheet, node: int) -> str:
    name = sheet.tree.name[node]
    return str(name) if re.fullmatch(r"[a-z][a-z0-9-]*", name) and name not in {"xmp", "plaintext"} else "span"


def _is_block(sheet: Sheet, node: int) -> bool:
    return bool(tags.BLOCK[sheet.tag[node]]) and sheet.tree.name[node] != "br"


def _gap(sheet: Sheet, node: int, depth: int) -> str:
    gap = sheet.tree.gap[node]
    return "" if gap == Gap.NONE else " " if gap == Gap.SPACE else _line(depth)


def _line(depth: int) -> str:
    return "\n" + "  " * min(depth, 40)


def _literal(text: str, *, quote: bool = True) -> str:
    """Page text that neither a browser nor Jinja takes for code."""
    return _JINJA.sub("&#123;", escape(text, quote))
