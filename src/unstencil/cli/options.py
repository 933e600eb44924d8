"""The arguments that commands share, each defined once."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from unstencil.table.writers import Format

Inputs = Annotated[
    list[str],
    Argument(metavar="INPUT", help="Files (.html, .html.gz, .mhtml), folders, patterns, or - for standard input."),
]
Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write here, in the format that the suffix names.")
]
TableFormat = Annotated[
    Format | None, Option("--format", help="The default is a readable table on a terminal, and CSV in a pipe.")
]
Url = Annotated[str | None, Option("--url", metavar="BASE", help="The pages' address, to make links absolute.")]
Encoding = Annotated[
    str | None, Option("--encoding", metavar="NAME", help="The pages' encoding, where they state none or a wrong one.")
]
Raw = Annotated[bool, Option("--raw", help="In CSV and TSV, put no ' before cells that a spreadsheet would run.")]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Report only problems.")]
