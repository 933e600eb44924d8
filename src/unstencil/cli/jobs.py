"""`unstencil jobs`"""

import sys
from typing import Annotated

from typer import Argument, Typer

from unstencil.cli import options
from unstencil.cli.messages import plural, say
from unstencil.cli.output import TableOutput
from unstencil.cli.run import Run
from unstencil.cli.templates import Shown, open_store
from unstencil.columns.table import Row, Table
from unstencil.columns.table.writers import write_stream
from unstencil.errors import UsageError
from unstencil.language import Type

jobs = Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Look at the runs that a store has kept.\n\nExample: unstencil jobs list",
)

_NAME = Argument(metavar="JOB", help="A job's name, or enough of its start.")


@jobs.command("list")
def list_jobs(store: options.Store = options.DEFAULT_STORE, format: Shown = "table") -> None:
    """List the jobs, each with its last run.

    Example: unstencil jobs list --store shop.db
    """
    rows: list[Row] = [
        {
            "job": name,
            "runs": len(runs),
            "last_run": runs[-1].shown_date,
            "rows": runs[-1].rows,
            "complete": "yes" if runs[-1].is_complete else "no",
        }
        for name, runs in open_store(store).jobs.all()
    ]
    if not rows:
        say("the store has no jobs. Add one with `unstencil records --using WRAPPER --store STORE`.")
    if rows or format == "json":
        types = {"job": Type.TEXT, "runs": Type.INTEGER, "last_run": Type.TEXT, "rows": Type.INTEGER}
        write_stream(Table.of(rows, types | {"complete": Type.TEXT}), sys.stdout.buffer, format, raw=True)


@jobs.command()
def export(
    job: Annotated[str, _NAME] = "",
    output: options.Output = None,
    format: options.TableFormat = None,
    store: options.Store = options.DEFAULT_STORE,
    raw: options.Raw = False,
) -> None:
    """Write the rows of all a job's runs, each with its date. A store's only job need not be named.

    Example: unstencil jobs export shoes --store shop.db -o history.xlsx
    """
    destination, kept = TableOutput(output, format, [store], raw=raw), open_store(store).jobs
    if not job and (count := len(kept.all())) != 1:
        raise UsageError(f"The store has {plural(count, 'job')}. Name one of those in `unstencil jobs list`.")
    destination.write(kept.history(job), Run(), even_if_empty=True)


@jobs.command()
def remove(job: Annotated[str, _NAME], store: options.Store = options.DEFAULT_STORE) -> None:
    """Forget a job and all its runs.

    Example: unstencil jobs remove shoes --store shop.db
    """
    if not job:
        raise UsageError("Name the job to remove.")
    name, runs = (kept := open_store(store).jobs).get(job)
    kept.remove(name)
    say(f"removed the job {name!r} and its {plural(len(runs), 'run')}.")
