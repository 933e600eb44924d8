"""`unstencil learn`, `templates`, `fields` and `report`"""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from unstencil.cli import options
from unstencil.cli.messages import plural, say
from unstencil.cli.output import TableOutput, check_output, wants_html, write_text
from unstencil.cli.run import Run, with_run
from unstencil.columns.table.writers import as_json, write_stream
from unstencil.files import byte_output

if TYPE_CHECKING:
    from unstencil.store import Store

templates = Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Look at a store's templates.\n\nExample: unstencil templates list",
)

Id = Annotated[str, Argument(metavar="ID", help="A template's id, or enough of its start.")]
Shown = Annotated[Literal["table", "json"], Option("--format", help="For the eye, or for a program.")]


def open_store(location: str) -> "Store":
    from unstencil.store import Store

    return Store(location)


@with_run()
def learn(run: Run, inputs: options.Inputs, store: options.Store = options.DEFAULT_STORE) -> None:
    """Group pages by template, and keep the templates. Learning more pages later keeps their ids.

    Example: unstencil learn saved/ --store shop.db
    """
    run.batch(inputs).learn(opened := open_store(store))
    if count := opened.template_count():
        run.note(f"{opened.name} holds {plural(count, 'template')}. See them with `unstencil templates list`.")
    else:
        run.fail("no two pages share a template yet. Learn more pages of the same site.")


@templates.command("list")
def list_templates(store: options.Store = options.DEFAULT_STORE, format: Shown = "table") -> None:
    """List the templates, largest first.

    Example: unstencil templates list --store shop.db
    """
    from unstencil.templates.describing import overview

    table = overview(open_store(store).templates())
    if not len(table):
        say("the store has no templates. Add some with `unstencil learn`.")
    if len(table) or format == "json":
        write_stream(table, sys.stdout.buffer, format, raw=True)


@templates.command()
def show(id: Id, store: options.Store = options.DEFAULT_STORE, format: Shown = "table") -> None:
    """Show a template's pages, parts and slots.

    Example: unstencil templates show 3fa1
    """
    from unstencil.templates.describing import as_text, describe

    described = describe((known := open_store(store).templates()).get(id), known)
    write_text(as_json([described]) + "\n" if format == "json" else as_text(described), sys.stdout.buffer)


@templates.command()
def export(id: Id, output: options.Output = None, store: options.Store = options.DEFAULT_STORE) -> None:
    """Write a template's skeleton as a Jinja file.

    Example: unstencil templates export 3fa1 -o product.html.j2
    """
    skeleton = open_store(store).templates().get(id).skeleton
    with byte_output(check_output(output, [store])) as stream:
        write_text(skeleton, stream)


@templates.command()
def remove(id: Id, store: options.Store = options.DEFAULT_STORE) -> None:
    """Forget a template.

    Example: unstencil templates remove 3fa1
    """
    say(f"removed template {open_store(store).remove(id)}.")


@with_run()
def fields(
    run: Run,
    inputs: options.Inputs,
    output: options.Output = None,
    format: options.TableFormat = None,
    store: options.StoredTemplates = None,
    template: Annotated[str | None, Option(metavar="ID", help="The default is the one with most pages.")] = None,
    raw: options.Raw = False,
) -> None:
    """Turn detail pages into a table, with a row for each page.

    Example: unstencil fields products/ -o products.xlsx
    """
    destination = TableOutput(output, format, [*inputs, store or ""], raw=raw)
    table = run.batch(inputs).fields(open_store(store).templates() if store else None, template)
    if "left out" in table.reason or not len(table):
        (run.note if len(table) else run.fail)(
            f"{plural(len(table), 'page')} with {table.reason}. Choose another with --template."
        )
    destination.write(table, run)


@with_run()
def report(
    run: Run,
    inputs: options.Inputs,
    output: options.Output = None,
    format: Annotated[Literal["table", "csv", "json", "html"] | None, Option(help="HTML has charts.")] = None,
    store: options.StoredTemplates = None,
) -> None:
    """Give each page's template, its share of template text, and counts of its form controls and images.

    Example: unstencil report saved/ -o report.html
    """
    path = check_output(output, [*inputs, store or ""])
    destination = None if wants_html(format, path) else TableOutput(path, format, ())
    found = run.batch(inputs).report(open_store(store).templates() if store else None)
    if not found.rows:
        run.fail("there are no pages to report on.")
    elif destination:
        destination.write(found.table, run)
    else:
        with byte_output(path) as stream:
            write_text(found.html, stream)
