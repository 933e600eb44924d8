"""What a column was like when it was saved: notice that it has changed, and find it again among fresh columns."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from zlib import crc32

from unstencil.columns.meaning.model import MEANINGS
from unstencil.columns.names import PLAIN
from unstencil.columns.rules.rule import Rule
from unstencil.columns.table import Cell, Series
from unstencil.columns.table.cells import as_text
from unstencil.columns.values import sample_of
from unstencil.language import Type, type_of
from unstencil.language.types import are_related

REMEMBERED = 40  # rows
REQUIRED = 0.9  # of the rows have such a column
UNLIKELY = 0.02
AGREES = 0.5
MARGIN = 0.1
PROSE = 300  # characters

SWAPPED = 4  # times the length, from which a text may be another column's

EMPTY = "-"
_UNTYPED = {Type.URL, Type.IMAGE, Type.RECORDS}


class Symptom(StrEnum):
    """What is wrong with a column, in the words that a message uses."""

    LOST = "has no selector"
    MOVED = "was not found again"  # the whole list is elsewhere now
    EMPTY = "is empty"
    SPARSE = "is emptier than it was"
    DOUBLED = "has several values"
    SWAPPED = "holds another column's values"
    RETYPED = "has changed its type"
    RESIZED = "has changed its length"


class Way(StrEnum):
    """How a column was recognised."""

    VALUES = "its values"
    TYPE = "its type"


def described(rule: Rule, column: Series) -> Rule:
    texts = [as_text(cell) for cell in column.cells if cell]
    some = column.cells[:: 1 + len(column.cells) // (REMEMBERED + 1)]
    filled, length = round(len(texts) / len(column.cells), 2), sum(map(len, texts)) // max(len(texts), 1)
    return replace(rule, filled=filled, length=length, seen=" ".join(map(hash_of, some)))


def hash_of(cell: Cell) -> str:
    if isinstance(cell, list):  # a redesign may rename the columns of nested records
        cell = " ".join(
            sorted(as_text(each) for item in cell for each in (item.values() if isinstance(item, dict) else [item]))
        )
    return f"{crc32(str(cell).encode(errors='replace')) >> 8:06x}" if cell else EMPTY


def symptoms(rules: Sequence[Rule], read: Sequence[Series]) -> dict[str, Symptom]:
    """By column, what is wrong with what its rule read."""
    owners = defaultdict(set)
    for rule in rules:
        for each in rule.seen.split():
            owners[each].add(rule.name)
    found = {rule.name: _symptom(rule, column.cells, owners) for rule, column in zip(rules, read, strict=True)}
    shown = {name: symptom for name, symptom in found.items() if symptom}
    # Texts grow and shrink. That means something only if another column has changed too, as when two are swapped.
    return {} if list(shown.values()) == [Symptom.RESIZED] else shown


def _symptom(rule: Rule, cells: Sequence[Cell], owners: Mapping[str, set[str]]) -> Symptom | None:
    if rule.selector is None:
        return Symptom.LOST
    if not (present := [cell for cell in cells if cell]):
        return Symptom.EMPTY if max(1 - rule.filled, 0.2) ** len(cells) < UNLIKELY else None
    if rule.matches == "any" and rule.type != Type.TEXT and list in map(type, present):
        return Symptom.DOUBLED
    if is_by_place(rule) and rule.filled >= REQUIRED and len(cells) > 5 and len(present) < 0.7 * len(cells):
        return Symptom.SPARSE
    if not rule.seen or rule.pattern:  # a person wrote it, or its pattern vouches for the values
        return None
    known = [owners[each] for each in {*map(hash_of, present[:REMEMBERED])} if each in owners]
    strangers = Counter(name for names in known if rule.name not in names for name in names)
    own = sum(rule.name in names for names in known)
    if strangers and max(strangers.values()) >= max(2, 2 * own, len(set(map(as_text, present))) // 4):
        return Symptom.SWAPPED
    is_untyped = rule.type in _UNTYPED or rule.matches == "all" or rule.take == "section"
    if is_untyped or (own and len(set(rule.seen.split())) > 2):
        return None
    sample = sample_of([as_text(cell) for cell in present])
    types = set(map(type_of, sample))
    if not any(are_related(rule.type, each) for each in types) and (
        len(sample) > 2 or Type.TEXT not in {*types, rule.type}
    ):
        return Symptom.RETYPED
    is_resized = len(sample) > 2 and rule.length < PROSE and not _is_as_long(rule, sample, SWAPPED)
    return Symptom.RESIZED if is_resized else None


def is_by_place(rule: Rule) -> bool:
    """Whether no class anchors it, so that it may go on matching after a change."""
    return ":nth" in (rule.selector or "") or "." not in (rule.selector or "")


def _is_as_long(rule: Rule, texts: Sequence[str], times: float) -> bool:
    lengths = sorted((rule.length + 3, sum(map(len, texts)) / max(len(texts), 1) + 3))
    return lengths[1] <= times * lengths[0]


def map_columns(rules: Sequence[Rule], columns: Sequence[Series]) -> dict[str, tuple[Series, Way]]:
    """For each rule that surely has one, its fresh column and what tells so."""
    old, new = _hashes(rules, columns)
    rows = same_rows(rules, columns)
    scores: dict[tuple[int, int], float] = {}
    for one, rule in enumerate(rules):
        for other, column in enumerate(columns):
            pairs = [(old[one][i], new[other][j]) for i, j in rows if i < len(old[one])]
            compared = [was == now for was, now in pairs if was != EMPTY or now != EMPTY]
            is_named_alike = rule.meaning in (column.name, column.meaning) and not column.name.startswith(PLAIN)
            if compared and sum(compared) >= AGREES * len(compared):
                scores[one, other] = 2 + sum(compared) / len(compared) + 2 * MARGIN * is_named_alike
            elif _may_be(rule, column, bool(compared)) and (is_named_alike or _is_only(rule, rules, columns)):
                scores[one, other] = 1 + 2 * MARGIN * is_named_alike
    mapped = {}
    for (one, other), score in sorted(scores.items(), key=lambda each: -each[1]):
        if (one, other) not in scores:
            continue
        rivals = [pair for pair in scores if (pair[0] == one) != (pair[1] == other)]
        close = [pair for pair in rivals if scores[pair] > score - MARGIN]
        if all(new[j] == new[other] and old[i] == old[one] for i, j in close):
            mapped[rules[one].name] = columns[other], Way.VALUES if score >= 2 else Way.TYPE
        for pair in rivals:
            del scores[pair]
    return mapped


def _hashes(rules: Sequence[Rule], columns: Sequence[Series]) -> tuple[list[list[str]], list[list[str]]]:
    return [rule.seen.split() for rule in rules], [list(map(hash_of, column.cells)) for column in columns]


def same_rows(rules: Sequence[Rule], columns: Sequence[Series]) -> list[tuple[int, int]]:
    """Pairs of an old and a new row that share values which no other row has."""
    old, new = _hashes(rules, columns)
    rows_of: list[defaultdict[str, set[int]]] = [defaultdict(set), defaultdict(set)]
    for index, hashed in zip(rows_of, (old, new), strict=True):
        for column in hashed:
            for row, each in enumerate(column):
                index[each].add(row)
    shared = [(rows, rows_of[1][each]) for each, rows in rows_of[0].items() if each != EMPTY and each in rows_of[1]]
    votes = Counter((min(was), min(now)) for was, now in shared if len(was) == len(now) == 1)
    enough = min(2, len(old), max(votes.values(), default=1))
    best = {now: was for (was, now), count in reversed(votes.most_common()) if count >= enough}
    # Numbers that recur by chance, such as ranks, must not pass for records that were seen.
    return [(was, now) for now, was in best.items()] if enough > 1 or len(old) == 1 else []


def _may_be(rule: Rule, column: Series, differs: bool) -> bool:
    """Prices and counts change from week to week. A record's title does not, nor a link but for its tracking."""
    if rule.type == column.type == Type.URL and rule.meaning == (column.meaning or column.name):
        differs &= not any("?" in str(cell) for cell in column.cells)
    if not are_related(rule.type, column.type) or (differs and rule.type in {Type.TEXT, Type.URL, Type.RECORDS}):
        return False
    return _is_as_long(rule, [as_text(cell) for cell in column.cells if cell], 2)


def _is_only(rule: Rule, rules: Sequence[Rule], columns: Sequence[Series]) -> bool:
    """The one price or date of the old table and of the new, about as full in both."""
    before = [each for each in rules if are_related(each.type, rule.type)]
    now = [each for each in columns if are_related(each.type, rule.type)]
    if rule.type in {Type.TEXT, Type.INTEGER, Type.DECIMAL} or not len(before) == len(now) == 1:
        return False
    if now[0].meaning and rule.meaning in MEANINGS and now[0].meaning != rule.meaning:
        return False  # a delivery charge is no price
    return abs(sum(map(bool, now[0].cells)) / len(now[0].cells) - rule.filled) < AGREES / 2
