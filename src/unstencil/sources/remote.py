"""Files that fsspec reaches, such as `s3://bucket/key`, `ftp://host/a.html` or `zip://*.html::pages.zip`."""

import glob
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from unstencil.errors import InputError, MissingExtraError, UnstencilError


class Listed(NamedTuple):
    name: str  # by which it can be opened again
    size: int
    version: str  # differs once the file has changed


def list_remote(name: str, suffixes: tuple[str, ...]) -> list[Listed]:
    """The file with this name, those that match it, or those under it that have one of the `suffixes`."""
    with _explained(name):
        system, path = _system(name)
        found: dict[str, dict[str, Any]] = {}
        for match, info in (
            system.glob(path, detail=True) if glob.has_magic(path) else {path: system.info(path)}
        ).items():
            inside = system.find(match, detail=True) if info["type"] == "directory" else {}
            found |= {each: inside[each] for each in inside if each.lower().endswith(suffixes)}
            found |= {} if info["type"] == "directory" else {match: info}
    return [
        Listed(_renamed(name, path, each), int(info.get("size") or 0), repr(sorted(info.items())))
        for each, info in found.items()
    ]


@contextmanager
def open_remote(name: str) -> Iterator[IO[bytes]]:
    with _explained(name):
        system, path = _system(name)
        with system.open(path, "rb") as stream:
            yield stream


def _system(name: str) -> tuple[Any, str]:
    try:
        from fsspec import url_to_fs
    except ImportError:
        raise MissingExtraError.of(f"Reading {name.partition(':')[0]}:// inputs", "cluster") from None
    system, path = url_to_fs(name)
    return system, path


def _renamed(name: str, path: str, other: str) -> str:
    """The name with another path. fsspec's own names leave out the host, the login and the archive."""
    links = name.split("::")
    place = next(place for place, link in enumerate(links) if "://" in link)
    scheme, _, rest = links[place].partition("://")
    has_host = rest.strip("/") != path.strip("/") and not rest.startswith(("/", ".", "~")) and scheme != "file"
    links[place] = f"{scheme}://{rest.partition('/')[0]}/{other.lstrip('/')}" if has_host else f"{scheme}://{other}"
    return "::".join(links)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except UnstencilError:
        raise
    except FileNotFoundError:
        raise InputError(f"{name}: no such file or folder. Check the name.") from None
    except Exception as error:  # each service's package has errors of its own, with no common base
        cause = str(error).rstrip(".") or type(error).__name__
        raise InputError(f"{name}: cannot be read ({cause}). Check the name and the login.") from None
