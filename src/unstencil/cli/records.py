"""`unstencil records`"""

from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Exit, Option

from unstencil.cli import options
from unstencil.cli.messages import INTERRUPTED
from unstencil.cli.output import TableOutput, check_output, has_many
from unstencil.cli.run import Run, with_run
from unstencil.columns.table import Row, Table
from unstencil.columns.table.cells import as_text
from unstencil.errors import InputError, UsageError
from unstencil.language import Type
from unstencil.page import Page
from unstencil.records import Method, find_tables

if TYPE_CHECKING:
    from unstencil.wrappers import Wrapper

PREVIEWED_ROWS = 3
PREVIEW_LENGTH = 40


@with_run()
def records(
    run: Run,
    inputs: options.Inputs,
    output: options.Output = None,
    format: options.TableFormat = None,
    list_all: Annotated[bool, Option("--list", help="Show every list on the page, with a preview.")] = False,
    number: Annotated[int | None, Option("--table", metavar="N", min=1, help="Take list N of --list.")] = None,
    method: Annotated[Method, Option(help="How to propose lists.")] = "anchored",
    pages: Annotated[str | None, Option(metavar="N|all", help="Follow the next link, up to N pages.")] = None,
    details: Annotated[bool, Option("--details", help="Add the fields of each record's own page.")] = False,
    save: Annotated[Path | None, Option(metavar="WRAPPER", help="Save the selectors, to do this job again.")] = None,
    using: Annotated[Path | None, Option(metavar="WRAPPER", help="Do a saved job again, with its columns.")] = None,
    raw: options.Raw = False,
) -> None:
    """Turn the main list of each page into one table.

    Example: unstencil records https://shop.example/shoes --pages all -o shoes.xlsx
    """
    destination = TableOutput(output, format, [*inputs, *[str(using)] * bool(using)], raw=raw)
    if str(save) == "-":
        raise UsageError("--save takes the name of a file, such as shoes.json.")
    if check_output(save, inputs) and output and save and save.resolve() == output.resolve():
        raise UsageError("--save and -o name the same file. Give each its own.")
    if (using and number) or (list_all and (pages or details or save or using)):
        raise UsageError("--list only shows lists, and a wrapper knows its own. Leave out --list or --table.")
    if list_all:
        rows = [row for found in run.batch(inputs).map(partial(_overview, method)) for row in found]
        kinds = {"table": Type.INTEGER, "rows": Type.INTEGER, "preview": Type.TEXT, "columns": Type.TEXT}
        return destination.write(Table.of(rows, kinds | ({"source": Type.TEXT} if has_many(inputs) else {})), run)
    if not (pages or details or save or using):
        return destination.write(
            run.batch(inputs).records(method=method, number=number, with_source=has_many(inputs)), run
        )

    from unstencil.jobs.scraping.scraper import Scraper, extent
    from unstencil.wrappers import Wrapper

    wrapper = Wrapper.load(using) if using else None
    most, details = extent(inputs, _page_count(pages) if pages else None, details, wrapper)
    web, is_interrupted = run.web(inputs), False
    scraper = Scraper(
        web, pages=most, details=details, using=wrapper, method=method, number=number, encoding=run.encoding
    )
    try:
        for state in scraper.steps(run.pages(inputs, web)):
            run.progress.show(state)
    except KeyboardInterrupt:
        is_interrupted = True
        run.fail("interrupted. What was read so far is written.")
    result = scraper.result(with_source=has_many(inputs) or most != 1)
    for note in result.notes:
        run.note(note)
    for problem in result.problems:
        run.fail(problem)
    destination.write(result.table, run)
    if is_interrupted:
        raise Exit(INTERRUPTED)
    if save and len(result.table):
        _save(
            replace(result.wrapper, pages=wrapper.pages) if wrapper and not pages else result.wrapper,
            result.table,
            save,
            run,
        )
    return None


def _page_count(given: str) -> int | Literal["all"]:
    if given != "all" and not (given.isdecimal() and len(given) < 10 and int(given)):
        raise UsageError("--pages takes a number from 1, or all.")
    return "all" if given == "all" else int(given)


def _save(wrapper: "Wrapper", table: Table, path: Path, run: Run) -> None:
    wrapper.save(path)
    run.note(f"saved the wrapper to {path}. Do this job again with --using {path}")
    saved = {"source", "source_2", *(rule.name for rule in (*wrapper.columns, *wrapper.details))}
    if lost := [name for name in table.names if name not in saved]:
        run.note(f"no selector gives {', '.join(lost)}, so the wrapper leaves that out.")


def _overview(method: Method, page: Page) -> list[Row]:
    if not (tables := find_tables(page, method=method)):
        raise InputError(f"{page.source}: the page has no lists.")
    rows: list[Row] = []
    for number, table in enumerate(tables, 1):
        texts = (as_text(cell)[:PREVIEW_LENGTH] for cell in table.series[0].cells if cell)
        preview, columns = " | ".join(islice(texts, PREVIEWED_ROWS)), ", ".join(table.names)
        rows.append(
            {"table": number, "rows": len(table), "preview": preview, "columns": columns, "source": page.source}
        )
    return rows
