"""What an input's name stands for."""

import glob
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

STANDARD_INPUT = "-"
WARC_SUFFIXES = (".warc", ".warc.gz", ".warc.zst")
ARCHIVE_SUFFIXES = (*WARC_SUFFIXES, ".har", ".har.gz")  # of files that hold many pages

_PAGE_SUFFIXES = (f".{name}{packed}" for name in ("html", "htm", "xhtml", "mhtml", "mht") for packed in ("", ".gz"))
SUFFIXES = (*_PAGE_SUFFIXES, *ARCHIVE_SUFFIXES)
# A mirror names files after their addresses.
_MIRRORED = re.compile(r"^[^.]*$|[?@]|\.(?:php\d?|aspx?|jsp|shtml|cgi)$", re.IGNORECASE)
_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<[!?][^>]*>\s*)*<(?:!doctype html|html|head|body)", re.IGNORECASE)
_SCHEME = re.compile(r"(?:\w+::)*[a-zA-Z][\w+.-]+://")
_STORE = re.compile(r"^(?:postgres(?:ql)?|sqlite)(?:\+\w+)?://|\.(?:db|sqlite3?)$", re.IGNORECASE)


def is_url(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


def is_store(name: str) -> bool:
    return bool(_STORE.search(name)) and not is_url(name)


def is_remote(name: str) -> bool:
    return bool(_SCHEME.match(name)) and not is_url(name) and not is_store(name)


def expand(name: str, passed_over: list[str] | None = None) -> list[str]:
    """The local files that one input stands for. An address, a store or a remote name stands for itself."""
    if is_url(name) or is_store(name) or is_remote(name):
        return [name]
    if os.path.isdir(name):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return list(_pages_in(name, [] if passed_over is None else passed_over))
    if not os.path.lexists(name) and (matches := glob.glob(name, recursive=True)):  # noqa: PTH207
        paths = (path for match in sorted(matches, key=natural_order) for path in expand(match, passed_over))
        return list(dict.fromkeys(paths))
    return [name]


def _pages_in(folder: str, passed_over: list[str]) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        # A browser saves a page's frames and adverts beside it, in `<name>_files`.
        beside_pages = {f"{Path(file).stem}_files" for file in files} if folders else set()
        folders[:] = sorted(
            (name for name in folders if name[0] != "." and name not in beside_pages), key=natural_order
        )
        for file in sorted((file for file in files if file[0] != "."), key=natural_order):
            path = os.path.join(parent, file)  # noqa: PTH118
            if file.lower().endswith(SUFFIXES) or (_MIRRORED.search(file) and _is_html(path)):
                yield path
            else:
                passed_over.append(path)


def _is_html(path: str) -> bool:
    with suppress(OSError):
        if Path(path).is_file():
            with Path(path).open("rb") as stream:
                return bool(_OPENING.match(stream.read(1024)))
    return False


def natural_order(name: str) -> list[str]:
    """A sort key that puts page2 before page10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
