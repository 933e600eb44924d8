"""Turn inputs, as a user names them, into pages."""

import glob
import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeAlias

from unstencil.errors import InputError
from unstencil.page import Page
from unstencil.sources.saved import read_file, read_stream

Input: TypeAlias = str | os.PathLike[str]
OnError: TypeAlias = Callable[[InputError], object]

STANDARD_INPUT = "-"
_SUFFIXES = tuple(f".{name}{packed}" for name in ("html", "htm", "xhtml", "mhtml", "mht") for packed in ("", ".gz"))


def read_pages(
    *inputs: Input, url: str | None = None, encoding: str | None = None, on_error: OnError | None = None
) -> Iterator[Page]:
    """Yield the pages of files, folders, glob patterns and `-` (standard input), one at a time.

    `url` and `encoding` apply to every page. An input that cannot be read raises `InputError`; given `on_error`,
    the error goes there instead and reading carries on.
    """
    for name in map(str, inputs):
        for path in expand(name) or [name]:
            try:
                if path == STANDARD_INPUT:
                    yield read_stream(sys.stdin.buffer, "<stdin>", url, encoding)
                else:
                    yield read_file(path, url, encoding)
            except InputError as error:
                if on_error is None:
                    raise
                on_error(error)


def expand(name: str) -> list[str]:
    """The files that one input stands for."""
    if os.path.isdir(name):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return list(_pages_in(name))
    if not os.path.lexists(name) and (matches := glob.glob(name, recursive=True)):  # noqa: PTH207
        return [path for match in sorted(matches, key=_natural) for path in expand(match)]
    return [name]


def _pages_in(folder: str) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        # A browser saves a page's frames and adverts beside it, in `<name>_files`.
        beside_pages = {f"{Path(file).stem}_files" for file in files} if folders else set()
        folders[:] = sorted((name for name in folders if name[0] != "." and name not in beside_pages), key=_natural)
        for file in sorted(files, key=_natural):
            if file.lower().endswith(_SUFFIXES) and file[0] != ".":
                yield os.path.join(parent, file)  # noqa: PTH118


def _natural(name: str) -> list[str]:
    """A sort key that puts page2 before page10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
