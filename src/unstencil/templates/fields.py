"""One page's row."""

from collections.abc import Iterable, Mapping

from unstencil.columns.choice import NO_CHOICE, Choice
from unstencil.columns.examples import as_pattern
from unstencil.columns.table import Row, Table
from unstencil.columns.text import Text
from unstencil.content.extraction import check_templates
from unstencil.items import find_item
from unstencil.items.table import named_by_examples, series_of
from unstencil.page import PageLike, as_page
from unstencil.templates.collection import Templates


def extract_fields(
    page: PageLike,
    templates: Templates | None = None,
    *,
    columns: Iterable[str] | None = None,
    examples: Mapping[str, str] | None = None,
    all_columns: bool = False,
) -> Row:
    """The page's item as a row: a product, a job, a property, an event or a recipe, and its captioned facts.

    With `templates`, the row is that of its template's table, and is empty for a page of no known template.
    `columns`, `examples` and `all_columns` are as in `extract_records`.
    """
    check_templates(templates)
    page, choice = as_page(page), Choice.of(columns, examples, all_columns)
    if templates is None:
        row = find_item(page).row()
    elif template := templates.match(page):
        row = template.whole_stencil.read_all(page) if all_columns else template.stencil.read(page)
    else:
        return {}
    if choice == NO_CHOICE:
        return row
    whole = Text(page.tree, page.tree.is_text).whole if choice.examples else ""
    matches = {name: as_pattern(example).search(whole) for name, example in choice.examples}
    shown = {name: series_of(name, [match[0]]) for name, match in matches.items() if match}
    table = Table(tuple(series_of(name, [cell]) for name, cell in row.items()))
    return choice.chosen(named_by_examples(table, choice.examples, shown))[0]
