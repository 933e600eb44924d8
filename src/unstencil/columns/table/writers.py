"""Write columns in any format, to a stream or a file."""

import csv
import json
import re
import shutil
from collections.abc import Iterator, Sequence
from io import TextIOWrapper
from os import PathLike
from pathlib import Path
from typing import IO, Literal, TypeAlias, get_args

from unstencil.columns.table.cells import Series, as_text, printable
from unstencil.columns.table.table import Table
from unstencil.errors import UsageError
from unstencil.files import whole_file

Format: TypeAlias = Literal["table", "csv", "tsv", "json", "jsonl", "xlsx", "parquet"]

FORMATS: tuple[str, ...] = get_args(Format)
BINARY_FORMATS = ("xlsx", "parquet")
_OTHER_SUFFIXES = {"txt": "table", "ndjson": "jsonl"}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
_HARMLESS = re.compile(r"-(?:\d[\d.,]*%?)?")
_UNESCAPED_BY_JSON = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def format_of(path: str | PathLike[str], given: str | None = None) -> str:
    suffix = Path(path).suffix.lower()[1:]
    chosen = given or _OTHER_SUFFIXES.get(suffix, suffix)
    if chosen not in FORMATS:
        raise UsageError(f"{path}: cannot tell the format. End the name in one of .{', .'.join(FORMATS[1:])}.")
    return chosen


def write_file(table: Table, path: str | PathLike[str], format: str | None, *, raw: bool) -> None:
    format = format_of(path, format)
    with whole_file(path) as stream:
        write_stream(table, stream, format, raw=raw, is_file=True)


def write_stream(table: Table, stream: IO[bytes], format: str, *, raw: bool, is_file: bool = False) -> None:
    if is_file and format in {"csv", "tsv"}:
        stream.write("\ufeff".encode())  # or Excel would not read it as UTF-8
    if format == "xlsx":
        from unstencil.columns.table.xlsx import write_xlsx

        write_xlsx(table, stream)
    elif format == "parquet":
        from unstencil.columns.table.arrow import to_arrow

        typed = to_arrow(table)
        from pyarrow import parquet

        parquet.write_table(typed, stream)
    else:
        text = TextIOWrapper(stream, encoding="utf-8", errors="replace", newline="")
        try:
            _write_text(table.series, text, format, raw)
            text.flush()
        finally:
            text.detach()


def _write_text(columns: Sequence[Series], stream: IO[str], format: str, raw: bool) -> None:
    if format == "table":
        from unstencil.columns.table.display import write_readable

        write_readable(columns, stream, shutil.get_terminal_size((160, 0)).columns)
    elif format == "jsonl":
        stream.writelines(f"{row}\n" for row in _json_rows(columns))
    elif format == "json":
        stream.write("[\n" + ",\n".join(_json_rows(columns)) + "\n]\n")
    elif columns:
        texts = [map(as_text, (series.name, *series.cells)) for series in columns]
        texts = texts if raw else [map(_guarded, cells) for cells in texts]
        texts = [map(printable, cells) for cells in texts] if stream.isatty() else texts
        csv.writer(stream, "excel-tab" if format == "tsv" else "excel", lineterminator="\n").writerows(
            zip(*texts, strict=True)
        )


def _guarded(text: str) -> str:
    return f"'{text}" if text.startswith(_FORMULA_STARTS) and not _HARMLESS.fullmatch(text) else text


def _json_rows(columns: Sequence[Series]) -> Iterator[str]:
    names = [series.name for series in columns]
    for cells in zip(*(series.cells for series in columns), strict=True):
        yield as_json(dict(zip(names, cells, strict=True)))


def as_json(value: object) -> str:
    """Readable in any script, yet with no character that steers a terminal or ends a line."""
    return _UNESCAPED_BY_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))
