"""`unstencil records`"""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated

from typer import Option

from unstencil.cli import options
from unstencil.cli.messages import Run
from unstencil.cli.output import TableOutput
from unstencil.page import Page
from unstencil.records import Collector, Method, find_tables
from unstencil.sources.reading import expand
from unstencil.table import Series, Table
from unstencil.table.cells import as_text
from unstencil.values import Type

PREVIEWED_ROWS = 3
PREVIEW_LENGTH = 40


def records(
    inputs: options.Inputs,
    output: options.Output = None,
    format: options.TableFormat = None,
    url: options.Url = None,
    list_all: Annotated[bool, Option("--list", help="Show every list on the page, with a preview.")] = False,
    number: Annotated[int | None, Option("--table", metavar="N", min=1, help="Take list N of --list.")] = None,
    method: Annotated[Method, Option(help="How to propose lists.")] = "anchored",
    encoding: options.Encoding = None,
    raw: options.Raw = False,
    quiet: options.Quiet = False,
) -> None:
    """Turn the main list of each page into one table.

    Example: unstencil records shoes.html -o shoes.xlsx
    """
    run, destination = Run(quiet), TableOutput(output, format, inputs, raw=raw)
    pages = run.pages(inputs, url, encoding)
    with_source = len(inputs) > 1 or expand(inputs[0]) != inputs
    if list_all:
        table = _overview(pages, method, run, with_source)
    else:
        table = _collect(pages, method, number, run).table(with_source=with_source)
    if len(table):
        destination.write(table, run)
    run.finish()


def _collect(pages: Iterable[Page], method: Method, number: int | None, run: Run) -> Collector:
    collector = Collector(method)
    for page in pages:
        with run.guard():
            if not len(region := collector.add(page, number)):
                run.fail(f"{page.source}: {region.reason}. Use --list to see what it has.")
    return collector


def _overview(pages: Iterable[Page], method: Method, run: Run, with_source: bool) -> Table:
    rows = []
    for page in pages:
        with run.guard():
            if not (tables := find_tables(page, method=method)):
                run.fail(f"{page.source}: the page has no lists.")
            for number, table in enumerate(tables, 1):
                texts = (as_text(cell)[:PREVIEW_LENGTH] for cell in table.series[0].cells if cell)
                preview = " | ".join(islice(texts, PREVIEWED_ROWS))
                rows.append((number, len(table), preview, ", ".join(table.names), page.source))
    kinds = {"table": Type.INTEGER, "rows": Type.INTEGER, "preview": Type.TEXT, "columns": Type.TEXT}
    kinds |= {"source": Type.TEXT} if with_source else {}
    columns = zip(kinds.items(), zip(*rows, strict=True), strict=False)
    return Table(tuple(Series(name, kind, cells) for (name, kind), cells in columns))
