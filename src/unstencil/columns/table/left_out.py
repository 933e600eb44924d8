"""What a list showed and its table lacks."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

Why: TypeAlias = Literal["button", "echo", "interface", "advert", "total", "other", "aside"]

LONGEST_EXAMPLE = 30

_WORDS: dict[Why, tuple[str, str]] = {
    "button": ("button caption", "button captions"),
    "echo": ("echo of a cell", "echoes of cells"),
    "interface": ("interface text", "interface texts"),
    "advert": ("advert", "adverts"),
    "total": ("total", "totals"),
    "other": ("text between the records", "texts between the records"),
    "aside": ("text beside the item", "texts beside the items"),
}


@dataclass(frozen=True)
class LeftOut:
    """Texts that are in no cell and no column's name, all for one reason."""

    why: Why
    texts: tuple[str, ...]

    def __repr__(self) -> str:
        return f"LeftOut(why={self.why!r}, count={self.count}, example={self.example!r})"

    @property
    def count(self) -> int:
        return len(self.texts)

    @property
    def kind(self) -> str:
        """What its texts are, in words that follow its count."""
        return _WORDS[self.why][self.count > 1]

    @property
    def example(self) -> str:
        """The commonest, if possible one with words."""
        counts = Counter(self.texts)
        return max(counts, key=lambda text: (any(map(str.isalnum, text)), counts[text]))


def gathered(texts: Iterable[tuple[Why, str]]) -> tuple[LeftOut, ...]:
    by_reason: dict[Why, list[str]] = {why: [] for why in _WORDS}
    for why, text in texts:
        by_reason[why].append(text)
    return tuple(LeftOut(why, tuple(each)) for why, each in by_reason.items() if each)


def summary(left_out: Iterable[LeftOut]) -> str:
    """One line, which is empty where only punctuation was left out."""
    parts = []
    for each in left_out:
        if any(map(str.isalnum, example := " ".join(each.example.split()))):
            example = example if len(example) <= LONGEST_EXAMPLE else example[: LONGEST_EXAMPLE - 1] + "…"
            parts.append(f'{each.count:,} {each.kind} ("{example}")')
    return f"left out {', '.join(parts)}." if parts else ""
