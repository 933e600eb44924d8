"""`unstencil learn`, `templates`, `fields` and `report`"""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from unstencil.cli import options
from unstencil.cli.messages import plural, say
from unstencil.cli.output import TableOutput, account_for, check_output, wants_html, write_text
from unstencil.cli.run import Run, with_run
from unstencil.columns.table.writers import as_json, write_stream
from unstencil.errors import UnstencilError, UsageError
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
def export(
    id: Annotated[str | None, Argument(metavar="[ID]", help="Leave it out to write all into a folder.")] = None,
    output: options.Output = None,
    store: options.Store = options.DEFAULT_STORE,
) -> None:
    """Write a template's skeleton as a Jinja file, or all skeletons into a folder, with a base layout for each site.

    Example: unstencil templates export 3fa1 -o product.html.j2
    """
    known = open_store(store).templates()
    if id is not None:
        skeleton = known.get(id).skeleton
        with byte_output(check_output(output, [store])) as stream:
            write_text(skeleton, stream)
        return
    if output is None or output.is_file():
        raise UsageError("Give a template's id, or with -o a folder for all the templates.")
    if not known:
        raise UnstencilError("The store has no templates. Add some with `unstencil learn`.")
    files = known.skeletons()
    # A designer may have worked on the files that are there.
    if taken := next((name for name in files if (output / name).exists()), None):
        raise UsageError(f"{output / taken} exists already. Choose a new folder.")
    for name, text in files.items():
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        with byte_output(output / name) as stream:
            write_text(text, stream)
    say(f"wrote {plural(len(files), 'file')} to {output}.")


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
    columns: options.Columns = None,
    example: options.Examples = None,
    all_columns: options.AllColumns = False,
    raw: options.Raw = False,
) -> None:
    """Turn pages about one product, job or other item into a table, with a row for each page.

    Example: unstencil fields products/ -o products.xlsx
    """
    destination = TableOutput(output, format, [*inputs, store or ""], raw=raw)
    known = open_store(store).templates() if store else None
    examples = options.examples_of(example)
    table = run.batch(inputs).fields(known, template, columns=columns, examples=examples, all_columns=all_columns)
    if not len(table):
        run.fail("no page has that template." if template else "there are no pages to read.")
    destination.write(table, run)
    account_for(table, run)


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
