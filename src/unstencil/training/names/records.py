"""Tell a field's meaning from a page's labelled records."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from unstencil.columns.field import Field
from unstencil.columns.interface import may_be_interface
from unstencil.columns.meaning.model import INTERFACE, MEANINGS, SLIGHT, UNKNOWN

AGREEING = 0.6  # of a field's cells equal those of its label

_ALIASES = {
    "author_reputation": "reputation",
    "author_rank": "author_role",
    "promotion": "discount",
    "sponsored": "badge",
    "monthly_payment": "unit_price",
    "installments": "unit_price",
    "experience_level": "experience",
}
_NOT_A_LETTER = re.compile(r"[\W_]+")


def _plain(cell: Any) -> str:
    return _NOT_A_LETTER.sub("", (" ".join(map(str, cell)) if isinstance(cell, list) else str(cell or "")).casefold())


class LabelledRecords:
    """A page's labelled records, paired with the rows that its fields have."""

    def __init__(
        self, records: Sequence[Mapping[str, Any]], optional: Collection[str], fields: Sequence[Field]
    ) -> None:
        self._optional = optional
        holders = defaultdict(set)
        for number, record in enumerate(records):
            for cell in record.values():
                holders[_plain(cell)[:60]].add(number)
        votes: defaultdict[int, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
        for field in fields:
            for row, cell in field.cells.items():
                for number in (found := holders.get(_plain(cell)[:60], ()) if _plain(cell) else ()):
                    votes[row][number] += 1 / len(found)
        self._record = {
            row: records[max(each, key=each.__getitem__)] for row, each in votes.items() if max(each.values()) >= 1
        }

    def meanings_of(self, field: Field) -> tuple[str, ...]:
        """None where it is only a part of a labelled value, or its rows have no labels."""
        rows = [row for row in field.cells if row in self._record][:30]
        equal, partly = Counter[str](), Counter[str]()
        for row in rows:
            own = _plain(field.cells[row])
            for name, cell in self._record[row].items():
                if own and (label := _plain(cell)) and not name.partition("|")[0].endswith(("url", "image")):
                    items = map(_plain, cell) if isinstance(cell, list) else ()
                    equal[name] += _is_same(own, label) or own in items
                    partly[name] += len(own) > 3 and (own in label or (len(label) > 3 and label in own))
        if not rows or 2 * len(self._record) < field.rows:
            return ()
        names = [name for name, count in equal.items() if count >= max(AGREEING * len(rows), max(equal.values()))]
        if names:
            firsts = [_ALIASES.get(first := name.partition("|")[0], first) for name in names]
            others = [each for name in names for each in name.split("|")]
            return (
                tuple(filter(MEANINGS.__contains__, firsts))
                or tuple(filter(MEANINGS.__contains__, others))
                or (SLIGHT if names[0] in self._optional else UNKNOWN,)
            )
        if may_be_interface(field) and (field.is_fixed or not any(partly.values())):
            return (INTERFACE,)
        return () if max(partly.values(), default=0) >= AGREEING * len(rows) else (SLIGHT,)


def _is_same(own: str, label: str) -> bool:
    """But for a caption, a scale or a cut-off end."""
    short, long = sorted((own, label), key=len)
    if len(short) > 40 and (short[:30] in long or short[-30:] in long):
        return 2 * len(short) > len(long)
    rest = long.replace(short, "", 1)
    is_captioned = (
        len(rest) <= 20 and not any(map(str.isdigit, rest.replace("of5", ""))) and (own is long or short.isdigit())
    )
    return short in long and (not rest or is_captioned)
