"""The arguments that commands share, each defined once."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from unstencil.columns.table.writers import Format
from unstencil.errors import UsageError

Inputs = Annotated[
    list[str],
    Argument(
        metavar="INPUT",
        help="Addresses, files (HTML, MHTML, WARC, also gzipped), folders, patterns, a store, or - for stdin.",
    ),
]
Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write here, in the format that the suffix names.")
]
TableFormat = Annotated[
    Format | None, Option("--format", help="The default is a readable table on a terminal, and CSV in a pipe.")
]
Raw = Annotated[bool, Option("--raw", help="In CSV and TSV, put no ' before cells that a spreadsheet would run.")]
Store = Annotated[str, Option("--store", metavar="STORE", help="A SQLite file or a postgresql:// URL.")]
StoredTemplates = Annotated[
    str | None, Option("--store", metavar="STORE", help="Use this store's templates, and learn none.")
]
Model = Annotated[
    Path | None, Option("--classifier", "--model", metavar="FILE", help="Content weights that you have trained.")
]
Columns = Annotated[
    str | None, Option("--columns", metavar="A,NEW=B", help="Give just these columns, in this order. NEW=OLD renames.")
]
Examples = Annotated[
    list[str] | None,
    Option("--example", metavar="'NAME=VALUE'", help="Name the column that has this value. It may be given again."),
]
AllColumns = Annotated[bool, Option("--all-columns", help="Put back the text that is otherwise left out.")]

DEFAULT_STORE = "unstencil.db"


def examples_of(given: list[str] | None) -> dict[str, str]:
    examples = {name.strip(): value for name, _, value in (each.partition("=") for each in given or ())}
    if len(examples) < len(given or ()):
        raise UsageError("Give one --example for each column.")
    return examples
