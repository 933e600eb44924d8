"""Where a command's data goes."""

import glob
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from unstencil.cli.messages import plural, say
from unstencil.cli.run import Run
from unstencil.columns.table import Table, left_out
from unstencil.columns.table.cells import printable
from unstencil.columns.table.writers import BINARY_FORMATS, format_of, write_stream
from unstencil.errors import UsageError
from unstencil.sources.names import ARCHIVE_SUFFIXES, SUFFIXES, expand, is_remote, is_store


def check_output(path: Path | None, inputs: Sequence[str]) -> Path | None:
    """Refuse a hopeless output before any work is done. None stands for standard output."""
    if path is None or str(path) == "-":
        return None
    if not path.parent.is_dir():
        raise UsageError(f"{path}: its folder does not exist. Create it first.")
    if path.is_file():
        for file in (
            Path(file) for name in inputs if not is_remote(name) for file in expand(name.removeprefix("sqlite:///"))
        ):
            if os.path.isfile(file) and file.samefile(path):  # noqa: PTH113
                raise UsageError(f"{path}: this is also an input, and would be lost. Choose another output.")
    return path


def has_many(inputs: Sequence[str]) -> bool:
    """Whether the inputs may hold more than one page."""
    name = inputs[0]
    if len(inputs) > 1 or is_store(name) or (path := name.lower().partition("::")[0]).endswith(ARCHIVE_SUFFIXES):
        return True
    return (glob.has_magic(path) or not path.endswith(SUFFIXES)) if is_remote(name) else expand(name) != [name]


def wants_html(format: str | None, path: Path | None) -> bool:
    return format == "html" if format else bool(path and path.suffix.lower() in {".html", ".htm"})


def write_text(text: str, stream: IO[bytes]) -> None:
    stream.write((printable(text) if stream.isatty() else text).encode(errors="replace"))


def account_for(table: Table, run: Run) -> None:
    """Say what the table lacks."""
    if line := left_out.summary(table.left_out) if len(table) and not run.quiet else "":
        run.note(f"{line} --all-columns puts that back.")
    for name in table.missing:
        say(f"nothing was found for {name}, so that column is empty. Show a value of it with --example '{name}=VALUE'.")


class TableOutput:
    def __init__(self, path: Path | None, format: str | None, inputs: Sequence[str], *, raw: bool = False) -> None:
        self._path, self._raw = check_output(path, inputs), raw
        on_terminal = sys.stdout.isatty()
        self._format = format_of(self._path, format) if self._path else format or ("table" if on_terminal else "csv")
        if self._format in BINARY_FORMATS and on_terminal and not self._path:
            raise UsageError(f"A terminal cannot show {self._format}. Add -o out.{self._format}")

    def write(self, table: Table, run: Run, *, even_if_empty: bool = False) -> None:
        run.progress.clear()
        if not (len(table) or even_if_empty):
            return
        if self._path:
            table.write(self._path, self._format, raw=self._raw)
            run.note(f"wrote {plural(len(table), 'row')} of {plural(len(table.series), 'column')} to {self._path}")
        else:
            write_stream(table, sys.stdout.buffer, self._format, raw=self._raw)
