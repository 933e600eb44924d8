"""Possible values of one field, each with the names of the evidence for it. The weights of those names are learned."""

import json
from collections.abc import Mapping
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Literal, TypeAlias

WEIGHTS = Path(__file__).with_name("weights.json")
ANY = "any"  # every candidate has this evidence, so its weight is what it takes to beat an empty field
DOUBT = "but_"  # evidence that is named so can only count against a value, and all other only for it

Evidence: TypeAlias = str | Literal[False] | None

_ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())


class Candidates:
    """Values that differ only in case, spacing and punctuation are one, spelled as it was first added."""

    def __init__(self) -> None:
        self.values: dict[str, str] = {}
        self.evidence: dict[str, set[str]] = {}

    def add(self, value: str, *evidence: Evidence) -> None:
        if key := letters(value):
            self.values.setdefault(key, value)
            self.note(key, *evidence)

    def note(self, key: str, *evidence: Evidence) -> None:
        """What is false is passed over, so that a caller can write `is_first and "first"`."""
        self.evidence.setdefault(key, {ANY}).update([name for name in evidence if name])

    def support(self, value: str, *evidence: Evidence) -> None:
        """For evidence that is too weak to put a value forward."""
        if (key := letters(value)) in self.values:
            self.note(key, *evidence)

    def remove(self, key: str) -> None:
        del self.values[key], self.evidence[key]

    def best(self, weights: Mapping[str, float]) -> str | None:
        # Rounded, so that the order of a set cannot break a tie.
        scores = {key: round(sum(map(weights.get, names, repeat(0.0))), 6) for key, names in self.evidence.items()}
        key = max(scores, key=scores.__getitem__, default=None)
        return None if key is None or scores[key] <= 0 else self.values[key]


def letters(text: str) -> str:
    if text.isascii():  # as most are, and bytes are sifted ten times as fast
        return text.encode().translate(None, _ASCII_SIGNS).decode().lower()
    return "".join(filter(str.isalnum, text)).casefold()


def has_letters(text: str, wanted: str) -> bool:
    """Whether `letters` gives these. The text's opening settles that for most."""
    return wanted.startswith(letters(text[:4])) and letters(text) == wanted


@cache
def shipped_weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))
