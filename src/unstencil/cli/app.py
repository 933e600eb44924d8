"""The list of commands."""

from typing import Annotated

import typer

from unstencil.cli.content import blocks, content
from unstencil.cli.jobs import jobs
from unstencil.cli.mcp import mcp
from unstencil.cli.records import records
from unstencil.cli.sites import crawl, serve
from unstencil.cli.templates import fields, learn, report, templates

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (records, content, blocks, learn, fields, report, crawl, serve, mcp):
    app.command()(command)
app.add_typer(templates, name="templates")
app.add_typer(jobs, name="jobs")


def _show_version(asked: bool) -> None:
    if asked:
        from unstencil import __version__

        print(f"unstencil {__version__}")
        raise typer.Exit


@app.callback()
def unstencil(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Turn web pages into tables, clean text and templates, with no selectors and no examples."""
