"""Where a command's data goes."""

import sys
from collections.abc import Sequence
from pathlib import Path

from unstencil.cli.messages import Run
from unstencil.errors import UsageError
from unstencil.sources.reading import expand
from unstencil.table import Table
from unstencil.table.writers import BINARY_FORMATS, format_of, write_stream


def check_output(path: Path | None, inputs: Sequence[str]) -> Path | None:
    """Refuse a hopeless output before any work is done. None stands for standard output."""
    if path is None or str(path) == "-":
        return None
    if not path.parent.is_dir():
        raise UsageError(f"{path}: its folder does not exist. Create it first.")
    if path.is_file():
        for file in (Path(file) for name in inputs for file in expand(name)):
            if file.is_file() and file.samefile(path):
                raise UsageError(f"{path}: this is also an input, and would be lost. Choose another output.")
    return path


class TableOutput:
    def __init__(self, path: Path | None, format: str | None, inputs: Sequence[str], *, raw: bool = False) -> None:
        self._path, self._raw = check_output(path, inputs), raw
        on_terminal = sys.stdout.isatty()
        self._format = format_of(self._path, format) if self._path else format or ("table" if on_terminal else "csv")
        if self._format in BINARY_FORMATS and on_terminal and not self._path:
            raise UsageError(f"A terminal cannot show {self._format}. Add -o out.{self._format}")

    def write(self, table: Table, run: Run) -> None:
        if self._path:
            table.write(self._path, self._format, raw=self._raw)
            run.note(f"wrote {len(table):,} rows of {len(table.series)} columns to {self._path}")
        else:
            write_stream(table.series, table.language, sys.stdout.buffer, self._format, raw=self._raw)
