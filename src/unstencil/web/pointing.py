"""Which nodes of a page a table's rows came from."""

from collections.abc import Sequence

from unstencil.columns.table import Table
from unstencil.page import Page
from unstencil.page.cutout import select
from unstencil.templates import Template


def record_nodes(page: Page, table: Table, rows: Sequence[int]) -> list[list[int]]:
    node_of = {element: node for node, element in enumerate(page.tree.element.tolist())}
    return [[node_of[each]] for each in select(page, table.selector) if each in node_of] if rows else []


def slot_nodes(page: Page, template: Template | None) -> list[int]:
    return [0]
