"""Write many pages' content: to one stream, or to a folder."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b
from html import escape
from itertools import chain
from pathlib import Path
from typing import IO, Any

from unstencil.columns.table import Row
from unstencil.columns.table.cells import printable
from unstencil.columns.table.writers import as_json
from unstencil.content.content import FIELDS, METADATA, front_matter
from unstencil.content.metadata.candidates import letters
from unstencil.content.rows import rows_of
from unstencil.errors import MissingExtraError, UsageError
from unstencil.files import byte_output, whole_file
from unstencil.jobs.batch.batch import Batch
from unstencil.jobs.batch.feed import Feed
from unstencil.jobs.batch.folder import check_replaceable, claimed, numbered_parts, relative_names, run_into
from unstencil.sources.shards import File

_SUFFIXES = {"markdown": ".md", "text": ".txt", "html": ".html"}
_HTML_HEAD = '<!doctype html>\n<meta charset="utf-8">\n'


def fields_for(format: str, *, with_front_matter: bool = False) -> Sequence[str]:
    if format == "parquet":
        _parquet()
    if format not in _SUFFIXES:
        return FIELDS
    return (*METADATA, format) if with_front_matter else ("source", "title", format)


def write_file(path: Path | None, shards: Iterable[list[Row]], format: str, is_many: bool) -> int:
    """Returns how many pages there were. With none, no file is touched. No path stands for standard output."""
    filled = filter(None, shards)
    if (first := next(filled, None)) is None:
        return 0
    with byte_output(path) as stream:
        return _write(stream, chain([first], filled), format, is_many)


def _write(stream: IO[bytes], shards: Iterable[list[Row]], format: str, is_many: bool = False) -> int:
    if format == "parquet":
        return _write_parquet(stream, filter(None, shards))
    stream.write(_HTML_HEAD.encode() * (format == "html"))
    count, is_terminal = 0, stream.isatty()
    for count, row in enumerate(chain.from_iterable(shards), 1):
        if format == "jsonl":
            text = "".join(f"{as_json(each)}\n" for each in rows_of(row))
        else:
            label = _label(row, format) * (is_many and "date" not in row)  # front matter names the source
            text = "\n" * (count > 1) + f"{label}{_document(row, format)}\n"
        stream.write((printable(text) if is_terminal else text).encode(errors="replace"))
    return count


def _write_parquet(stream: IO[bytes], shards: Iterator[list[Row]]) -> int:
    (arrow, parquet), first, count = _parquet(), next(shards, []), 0
    columns = [(name, arrow.string()) for name in FIELDS]
    if first and "chunks" in first[0]:
        columns += [("chunk", arrow.int64()), ("headings", arrow.list_(arrow.string()))]
    with parquet.ParquetWriter(stream, schema := arrow.schema(columns), compression="zstd") as writer:
        for rows in chain([first], shards):
            named = (row | {"source": os.fsencode(str(row["source"])).decode(errors="replace")} for row in rows)
            writer.write_table(arrow.Table.from_pylist([each for row in named for each in rows_of(row)], schema))
            count += len(rows)
    return count


def _label(row: Row, format: str) -> str:
    source = " ".join(str(row["source"]).split())
    return f"==> {source} <==\n\n" if format == "text" else f"<!-- {escape(source, quote=False)} -->\n\n"


def _document(row: Row, format: str) -> str:
    """Markdown and HTML open with the title already. A row has a date only if its front matter is wanted."""
    body, title = str(row[format]).strip("\n"), str(row.get("title") or "")
    if format == "text" and title and letters(title) not in map(letters, body[:2000].splitlines()[:12]):
        return f"{title}\n\n{body}"
    return f"{front_matter(row)}\n{body}" if "date" in row else body


def write_folder(
    folder: Path, batch: Batch, job: Callable[[Feed], list[Row]], format: str, settings: str, *, overwrite: bool = False
) -> tuple[int, bool]:
    """A file for each page, or for each shard in the formats that have rows. Returns the pages, and if it resumed."""
    files = {os.path.abspath(piece.path) for shard in batch.shards for piece in shard.pieces if isinstance(piece, File)}  # noqa: PTH100
    names, roots = relative_names(files)
    if format == "html" and any(Path(file).resolve().is_relative_to(folder.resolve()) for file in files):
        raise UsageError(f"{folder}: it holds inputs, which could be overwritten. Choose another folder.")
    count = 0

    def write(number: int, rows: list[Row]) -> None:
        nonlocal count
        count += len(rows)
        if format not in _SUFFIXES:
            with whole_file(folder / f"part-{number:05}.{format}") as stream:
                _write(stream, [rows], format)
        for place, row in enumerate(rows if format in _SUFFIXES else ()):
            source = os.path.abspath(str(row["source"]))  # noqa: PTH100
            name = names[source].removesuffix(".html") if source in files else _name(row, number, place)
            (path := folder / f"{name}{_SUFFIXES[format]}").parent.mkdir(parents=True, exist_ok=True)
            with whole_file(path) as stream:
                _write(stream, [[row]], format)

    with claimed(folder):
        if not overwrite:
            check_replaceable(folder, format, batch)
        resumed = run_into(folder, batch, job, write, f"{format}{roots}{settings}")
        for part in numbered_parts(folder, format) if count or resumed else ():
            if int(part.stem[5:]) >= len(batch.shards):  # it would double pages of this job
                part.unlink()
    return count, resumed > 0


def _name(row: Row, shard: int, place: int) -> str:
    """An archive may hold one address twice."""
    source = str(row["source"])
    words = re.sub(r"\W+", "-", source.partition("://")[2] or source, flags=re.ASCII).strip("-")[:100]
    return f"{words}-{blake2b(f'{shard} {place}'.encode(), digest_size=5).hexdigest()}"


def _parquet() -> tuple[Any, Any]:
    try:
        import pyarrow
        from pyarrow import parquet
    except ImportError:
        raise MissingExtraError.of("Parquet output", "arrow") from None
    return pyarrow, parquet
