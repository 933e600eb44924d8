"""`unstencil records`"""

from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Exit, Option

from unstencil.cli import options
from unstencil.cli.messages import INTERRUPTED
from unstencil.cli.output import TableOutput, account_for, check_output, has_many
from unstencil.cli.run import Run, with_run
from unstencil.cli.templates import open_store
from unstencil.columns.choice import Choice
from unstencil.columns.table import Row, Table
from unstencil.columns.table.cells import as_text
from unstencil.errors import InputError, UsageError, without_password
from unstencil.language import Type
from unstencil.page import Page
from unstencil.records import Method, find_tables
from unstencil.sources.names import is_url

if TYPE_CHECKING:
    from unstencil.jobs.scraping import Scrape
    from unstencil.store import Store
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
    columns: options.Columns = None,
    example: options.Examples = None,
    all_columns: options.AllColumns = False,
    pages: Annotated[str | None, Option(metavar="N|all", help="Follow the next link, up to N pages.")] = None,
    details: Annotated[bool, Option("--details", help="Add the fields of each record's own page.")] = False,
    save: Annotated[Path | None, Option(metavar="WRAPPER", help="Save the selectors, to do this job again.")] = None,
    using: Annotated[Path | None, Option(metavar="WRAPPER", help="Do a saved job again, with its columns.")] = None,
    store: Annotated[
        str | None, Option("--store", metavar="STORE", help="Keep this run, with its date, in this store.")
    ] = None,
    job: Annotated[
        str | None, Option(metavar="NAME", help="The run's job. The default is the wrapper's name and the address.")
    ] = None,
    changes: Annotated[bool, Option("--changes", help="Give what differs from the last complete run.")] = False,
    raw: options.Raw = False,
) -> None:
    """Turn the main list of each page into one table.

    Example: unstencil records https://shop.example/shoes --pages all -o shoes.xlsx
    """
    destination = TableOutput(output, format, [*inputs, *map(str, filter(None, (using, store)))], raw=raw)
    if str(save) == "-":
        raise UsageError("--save takes the name of a file, such as shoes.json.")
    if check_output(save, inputs) and output and save and save.resolve() == output.resolve():
        raise UsageError("--save and -o name the same file. Give each its own.")
    if (using and number) or (list_all and (pages or details or save or using or store)):
        raise UsageError("--list only shows lists, and a wrapper knows its own. Leave out --list or --table.")
    if (changes or job) and not store:
        raise UsageError("--changes and --job need --store, in which the runs are kept.")
    if store and not (using or save):
        raise UsageError("--store keeps the runs of a wrapper. Add --save for the first run, and --using after that.")
    choice = Choice.of(columns, examples := options.examples_of(example), all_columns)
    if list_all:
        rows = [row for found in run.batch(inputs).map(partial(_overview, method)) for row in found]
        kinds = {"table": Type.INTEGER, "rows": Type.INTEGER, "preview": Type.TEXT, "columns": Type.TEXT}
        return destination.write(Table.of(rows, kinds | ({"source": Type.TEXT} if has_many(inputs) else {})), run)
    if not (pages or details or save or using):
        table = run.batch(inputs).records(
            method=method,
            table=number,
            with_source=has_many(inputs),
            columns=columns,
            examples=examples,
            all_columns=all_columns,
        )
        destination.write(table, run)
        return account_for(table, run)

    from unstencil.jobs.scraping.scraper import Scraper, extent
    from unstencil.wrappers import Wrapper

    wrapper = Wrapper.load(using) if using else None
    if kept := open_store(store) if store else None:
        kept.create()  # a wrong store fails before the downloads
    most, details = extent(inputs, _page_count(pages) if pages else None, details, wrapper)
    web, is_interrupted = run.web(inputs), False
    scraper = Scraper(
        web,
        pages=most,
        details=details,
        using=wrapper,
        method=method,
        number=number,
        encoding=run.encoding,
        choice=choice,
    )
    try:
        for state in scraper.steps(run.found(inputs, web)):
            run.progress.show(state)
    except KeyboardInterrupt:
        is_interrupted = True
        scraper.fail("interrupted. What was read so far is written.")
    result = scraper.result(with_source=has_many(inputs) or most != 1)
    for note in result.notes:
        run.note(note)
    for problem in result.problems:
        run.fail(problem)
    name = job or _job_name(Path(using or save or ""), inputs, run.url)
    _write(result, destination, run, kept, name, changes=changes)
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


def _write(
    result: "Scrape", destination: TableOutput, run: Run, store: "Store | None", job: str, *, changes: bool
) -> None:
    if store and changes and len(result.table):
        found = store.jobs.changes(kept := result.keep(store, job))
        try:
            destination.write(found.table, run, even_if_empty=True)
        except BaseException:
            store.jobs.remove_run(kept)  # or the next run would be compared with it, and these changes never be told
            raise
        run.note(found.summary)
    else:
        destination.write(result.table, run)
        if store:
            result.keep(store, job)
            run.note(f"kept this run in {store.name}, under the job {job!r}.")
    account_for(result.table, run)


def _job_name(wrapper: Path, inputs: list[str], url: str | None) -> str:
    """One wrapper may serve several lists of a site. Saved files have new names each week, so theirs do not count."""
    addresses = sorted(filter(is_url, inputs)) or filter(None, [url])
    return " ".join([wrapper.stem, *map(without_password, addresses)])


def _page_count(given: str) -> int | Literal["all"]:
    if given != "all" and not (given.isdecimal() and len(given) < 10 and int(given)):
        raise UsageError("--pages takes a number from 1, or all.")
    return "all" if given == "all" else int(given)


def _save(wrapper: "Wrapper", table: Table, path: Path, run: Run) -> None:
    wrapper.save(path)
    run.note(f"saved the wrapper to {path}. Do this job again with --using {path}")
    saved = {wrapper.source, "source_2", *(rule.name for rule in (*wrapper.columns, *wrapper.details))}
    if not wrapper.corrections and (lost := [name for name in table.names if name not in saved]):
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
