"""Whether a word names a town or a person. The table holds only hashes; `training.proper_names` writes it."""

import re
from bisect import bisect_left
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np

TABLE = Path(__file__).with_name("proper_names.npz")
KINDS = ("town", "given name", "surname")
MOST_PARTS = 4

_BETWEEN_PLACES = re.compile(r"\s*(?:[,/()\d]+|\s[-–]\s)\s*")


def hash_of(name: str) -> int:
    return crc32(name.casefold().encode(errors="replace"))


def kinds_of_names(text: str) -> list[str]:
    """`town` for `81373 München`; `given name` and `surname` for `Sarah J. Maas`."""
    if not (words := text.replace(",", " ").split()):
        return []
    places = [*filter(None, _BETWEEN_PLACES.split(text)[:MOST_PARTS])]
    asked = (places, words[:1], words[1:3][-1:])
    return [kind for kind, names in zip(KINDS, asked, strict=True) if any(_is_known(kind, name) for name in names)]


def _is_known(kind: str, name: str) -> bool:
    known, own = _table()[kind], hash_of(name)
    return known[bisect_left(known, own, hi=len(known) - 1)] == own


@cache
def _table() -> dict[str, memoryview]:
    with np.load(TABLE) as stored:
        return {kind: stored[kind].data for kind in KINDS}
