"""What a person wants to know of a template."""

from typing import Any

from unstencil.columns.table import Row, Table
from unstencil.columns.table.cells import as_text as cell_text
from unstencil.language import Type
from unstencil.templates.collection import Templates
from unstencil.templates.template import Template

EXAMPLES = 3
NAMED_SLOTS = 6
PREVIEW = 70

_TYPES = {"id": Type.TEXT, "name": Type.TEXT, "pages": Type.INTEGER, "kind": Type.TEXT, "parts": Type.INTEGER}
_TYPES |= dict.fromkeys(("url_pattern", "slots", "example"), Type.TEXT)


def overview(templates: Templates) -> Table:
    rows: list[Row] = [
        _basics(template)
        | {"parts": sum(template.id in part.templates for part in templates.parts)}
        | {"slots": template.slots[:NAMED_SLOTS], "example": template.samples[0].source}
        for template in templates
    ]
    return Table.of(rows, _TYPES)


def describe(template: Template, templates: Templates) -> dict[str, Any]:
    table = template.table(template.stencil.read(page.unparsed()) for page in template.samples[:EXAMPLES])
    slots = [
        {"name": each.name, "type": each.type.value, "example": next(map(cell_text, filter(None, each.cells)), None)}
        for each in table.series
    ]
    parts = [
        {"id": part.id, "kind": part.kind, "text": part.text, "templates": part.templates}
        for part in templates.parts
        if template.id in part.templates
    ]
    return _basics(template) | {
        "examples": [page.source for page in template.samples[:EXAMPLES]],
        "parts": parts,
        "slots": slots,
    }


def as_text(described: dict[str, Any]) -> str:
    lines = [f"Template {described['id']}: {described['pages']:,} {described['kind']} pages", described["name"], ""]
    lines += [
        "Addresses",
        *(f"  {each}" for each in (described["url_pattern"], *described["examples"]) if each),
        "",
        "Parts",
    ]
    for part in described["parts"]:
        shared = f" (in {len(part['templates'])} templates)" if len(part["templates"]) > 1 else ""
        lines.append(f"  {part['id']}  {part['kind']:8} {_short(part['text'])}{shared}")
    width = max(len(slot["name"]) for slot in described["slots"])
    slots = (
        f"  {slot['name']:{width}}  {slot['type']:8} {_short(slot['example'] or '')}" for slot in described["slots"]
    )
    return "\n".join([*lines, "", "Slots", *map(str.rstrip, slots), ""])


def _basics(template: Template) -> dict[str, Any]:
    return {name: getattr(template, name) for name in ("id", "name", "pages", "kind", "url_pattern")}


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= PREVIEW else text[: PREVIEW - 1] + "…"
