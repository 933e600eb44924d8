"""The report's rows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from unstencil.columns.table import Row, Table
from unstencil.content import extract_content
from unstencil.content.blocks.leaves import visible_text
from unstencil.language import Type
from unstencil.page import Page
from unstencil.page.controls import CONTROLS, count_controls
from unstencil.templates import Template, Templates

NO_TEMPLATE = "No template"

_TYPES = {"source": Type.TEXT, "template": Type.TEXT, "template_name": Type.TEXT, "template_share": Type.DECIMAL}
_TYPES |= dict.fromkeys(CONTROLS, Type.INTEGER)


def page_row(page: Page, templates: Templates) -> Row:
    """`template_share` is the share of the page's visible text that is not content."""
    content, template = extract_content(page, templates), templates.match(page)
    share = 1 - min(len(content.text) / max(len(visible_text(page.tree)), 1), 1)
    row: Row = {"source": page.source, "template": template.id if template else None, "template_share": round(share, 3)}
    return row | count_controls(page)


def distinct_names(templates: Iterable[Template]) -> dict[str, str]:
    """By id. Templates that have one name are told apart by a number."""
    seen, names = Counter[str](), {}
    for template in templates:
        seen[name := template.name] += 1
        names[template.id] = f"{name} ({seen[name]})" if seen[name] > 1 else name
    return names


@dataclass(frozen=True)
class Report:
    """A row for each page: its template, how much of its text is the template's, and its controls."""

    rows: tuple[Row, ...]
    lengths: tuple[float, ...]  # of the heap's description, as its clusters merged

    @classmethod
    def of(cls, rows: Sequence[Row], templates: Templates) -> "Report":
        """From the rows of `page_row`."""
        used = {row["template"] for row in rows}
        names = distinct_names(each for each in templates if each.id in used)
        return cls(tuple(row | {"template_name": names.get(str(row["template"]))} for row in rows), templates.lengths)

    @property
    def table(self) -> Table:
        return Table.of(self.rows, _TYPES)

    @property
    def pages_by_template(self) -> dict[str, int]:
        return dict(Counter(str(row["template"] or "none") for row in self.rows).most_common())

    @property
    def html(self) -> str:
        """One self-contained document."""
        from unstencil.jobs.report.document import write_document

        return write_document(self)
