"""Write many pages' content: to one stream, or to a folder."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b
from html import escape
from itertools import chain
from pathlib import Path
from typing import IO, Any

from unstencil.columns.table import Row
from unstencil.columns.table.cells import printable
from unstencil.columns.table.writers import as_json
from unstencil.content.content import FIELDS
from unstencil.errors import MissingExtraError, UsageError
from unstencil.files import byte_output, whole_file
from unstencil.jobs.batch.batch import Batch
from unstencil.jobs.batch.feed import Feed
from unstencil.jobs.batch.folder import run_into
from unstencil.page.markdown import to_markdown
from unstencil.sources.shards import File

_SUFFIXES = {"markdown": ".md", "text": ".txt", "html": ".html"}
_MARKUP = re.compile(r"\]\([^)]*\)|<[^<>]*>")
_HTML_HEAD = '<!doctype html>\n<meta charset="utf-8">\n'


def fields_for(format: str) -> Sequence[str]:
    if format == "parquet":
        _parquet()
    return ("source", "title", format) if format in _SUFFIXES else FIELDS


def write_file(path: Path | None, shards: Iterable[list[Row]], format: str, is_many: bool) -> int:
    """Returns how many pages there were. With none, no file is touched. No path stands for standard output."""
    filled = filter(None, shards)
    if (first := next(filled, None)) is None:
        return 0
    with byte_output(path) as stream:
        return _write(stream, chain([first], filled), format, is_many)


def _write(stream: IO[bytes], shards: Iterable[list[Row]], format: str, is_many: bool = False) -> int:
    count = 0
    if format == "parquet":
        arrow, parquet = _parquet()
        schema = arrow.schema([(name, arrow.string()) for name in FIELDS])
        with parquet.ParquetWriter(stream, schema, compression="zstd") as writer:
            for rows in shards:
                named = [row | {"source": os.fsencode(str(row["source"])).decode(errors="replace")} for row in rows]
                writer.write_table(arrow.Table.from_pylist(named, schema))
                count += len(rows)
        return count
    stream.write(_HTML_HEAD.encode() * (format == "html"))
    is_terminal = stream.isatty()
    for count, row in enumerate(chain.from_iterable(shards), 1):
        text = (
            as_json(row)
            if format == "jsonl"
            else "\n" * (count > 1) + _label(row, format) * is_many + with_title(row, format)
        )
        stream.write(f"{printable(text) if is_terminal else text}\n".encode(errors="replace"))
    return count


def _label(row: Row, format: str) -> str:
    source = " ".join(str(row["source"]).split())
    return f"==> {source} <==\n\n" if format == "text" else f"<!-- {escape(source, quote=False)} -->\n\n"


def with_title(row: Row, format: str) -> str:
    """With the title on top, if the content does not open with it."""
    body, title = str(row[format]).strip("\n"), str(row["title"] or "")
    opening = [_letters(_MARKUP.sub("", line)) for line in body[:2000].splitlines()[:12]]
    if any(line.startswith(_letters(title)) for line in opening) or re.search(r"^# |<h1>", body[:600], re.MULTILINE):
        return body
    heading = f"<h1>{escape(title)}</h1>"
    return f"{title if format == 'text' else heading if format == 'html' else to_markdown(heading).strip()}\n\n{body}"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()


def write_folder(
    folder: Path, batch: Batch, job: Callable[[Feed], list[Row]], format: str, settings: str
) -> tuple[int, bool]:
    """A file for each page, or for each shard in the formats that have rows. Returns the pages, and if it resumed."""
    files = {os.path.abspath(piece.path) for shard in batch.shards for piece in shard.pieces if isinstance(piece, File)}  # noqa: PTH100
    root = os.path.commonpath([os.path.dirname(file) for file in files]) if files else ""  # noqa: PTH120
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
            name = os.path.relpath(source, root).removesuffix(".html") if source in files else _name(row, number, place)
            (path := folder / f"{name}{_SUFFIXES[format]}").parent.mkdir(parents=True, exist_ok=True)
            with whole_file(path) as stream:
                _write(stream, [[row]], format)

    resumed = run_into(folder, batch, job, write, f"{format}{root}{settings}")
    for part in folder.glob(f"part-{'[0-9]' * 5}.{format}") if (count or resumed) and format not in _SUFFIXES else ():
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
