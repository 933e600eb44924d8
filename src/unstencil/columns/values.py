"""A value is one text, link or picture of one row. It remembers where it stood, and how it was cut from there."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from operator import attrgetter
from typing import TypeVar

Item = TypeVar("Item")
Key = TypeVar("Key")

IN_ORDER = attrgetter("row", "node", "start")  # shown and hidden texts each count their own `start`

SAMPLED = 5

LONGEST_TRIMMED = 120  # a longer text is a sentence, whose punctuation is its own

SEPARATORS = "|·•∙⋅●│｜・‧"
# Texts that only stand between values.
PUNCTUATION = frozenset(
    ["", *SEPARATORS, *",;/\\-–—:()[]›»«‹<>*.、，", "...", "…", "--", "),", "] [", "][", ") (", "||", "::", ").", "//"]
)
LOOSE_ENDS = frozenset(f"{SEPARATORS},;、，–—-/«» \n\t")
_LOOSE = re.compile(
    rf"(?:[\s{SEPARATORS},;、，]|[–—/-]\s(?![\d$€£%])|«\s(?=.*\s»$)|//\s)*+(.*?)(?:[\s{SEPARATORS},;、，]|\s[–—/»-]|\s//)*",
    re.DOTALL,
)


class Kind(IntEnum):
    TEXT = 0
    HIDDEN = 1  # text that the page shows on demand, or only to screen readers
    LABEL = 2  # an attribute's text, as a row of stars has
    LINK = 3
    IMAGE = 4


@dataclass(slots=True, eq=False)
class Value:
    row: int
    kind: Kind
    text: str
    start: int  # in the excerpt's shown or hidden text
    node: int  # the first of the run of nodes that it was cut from
    end: int  # the node after that run
    owner: int  # the element that holds it; for a bare text at the top of a record, that text
    path: int  # values may be aligned only if they share this
    split: tuple[str, ...] = ()  # the marks at which it was cut from a longer text
    caption: str = ""
    caption_follows: bool = False
    pattern: str = ""  # the regular expression that then cut it down
    beside: str = ""  # fixed words that share an element with it, and may be its caption
    needs: int = -1  # an element without which it would be in another column, as an old price needs a new one

    @property
    def stop(self) -> int:
        return self.start + len(self.text)

    def part(self, start: int, stop: int, split: tuple[str, ...]) -> "Value":
        text = self.text[start:stop]
        return Value(self.row, self.kind, text, self.start + start, self.node, self.end, self.owner, self.path, split)

    def cut_to(self, start: int, stop: int) -> None:
        self.text, self.start = self.text[start:stop], self.start + start


def trimmed(text: str) -> tuple[int, int]:
    """The span of a text without the white space and the separators at its ends."""
    if len(text) <= LONGEST_TRIMMED and (match := _LOOSE.fullmatch(text)):
        return match.span(1)
    return len(text) - len(text.lstrip()), len(text.rstrip())


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def by_path(values: Iterable[Value]) -> dict[int, list[Value]]:
    return grouped(values, attrgetter("path"))


def sample_of(items: list[Item], size: int = SAMPLED) -> list[Item]:
    """A few, evenly spread. The step is odd, so that values which alternate are both seen."""
    return items[:: max(1, (len(items) // size - 1) | 1)][:size]
