"""Join the fields that are one fact under two paths: a title with and without a link, a price on sale or not."""

from collections.abc import Callable, Sequence

from unstencil.columns.field import Field
from unstencil.columns.names import as_name
from unstencil.columns.sorts import TEXT
from unstencil.language import Type
from unstencil.language.types import are_related
from unstencil.page import tags

ENOUGH = 2.0
MOST_COMPARED = 60  # fields that a sparser one may join, which keeps the work linear
NEARLY_ALL = 0.95
NEAR_LEVELS = 3

# What each sign adds to the evidence that two fields are one.
COMPLETE_EACH_OTHER = 1.0
SAME_SURROUNDINGS = 0.5
SAME_CAPTION = 2.0
SAME_TABLE_COLUMN = 1.0
SAME_TAGS = 0.9
SAME_CLASS = 1.5
SAME_PLAIN_TAG = 0.4
BOTH_HEADINGS = 0.7
SAME_VALUE = 0.7
SAME_TYPE = 0.6
BOTH_PRICES = 1.7
ONE_CAPTIONED = -0.7
UNLIKE_VALUES = -1.0
FAR_APART = -0.6


def merge_complements(fields: list[Field]) -> list[Field]:
    return list(map(merged, complements(fields)))


def complements(fields: list[Field], likeness: Callable[[Field, Field], float] = lambda *_: 0.0) -> list[list[Field]]:
    """The fields in groups. Only those that no record has both of can join, the sparser into the fuller."""
    partial = [field for field in fields if len(field.cells) < field.rows and not field.inner]
    parts: dict[Field, list[Field]] = {}
    rows: dict[Field, set[int]] = {}
    for field in sorted(partial, key=lambda each: -len(each.cells)):
        best, most = field, ENOUGH
        for host, _ in zip(parts, range(MOST_COMPARED), strict=False):
            if host.kind == field.kind and rows[host].isdisjoint(field.cells) and not _are_set_apart(host, field):
                completes = len(rows[host]) + len(field.cells) >= NEARLY_ALL * field.rows
                if (score := _kinship(host, field) + COMPLETE_EACH_OTHER * completes + likeness(host, field)) >= most:
                    best, most = host, score + 1e-9
        parts.setdefault(best, []).append(field)
        rows.setdefault(best, set()).update(field.cells)
    absorbed = set(partial) - parts.keys()
    return [parts.get(field, [field]) for field in fields if field not in absorbed]


def completed(field: Field, others: Sequence[Field]) -> Field:
    """With the likest of the others that has its values in the rows that it lacks. A user has asked for this field."""
    free = (each for each in others if each.kind == field.kind and each.cells.keys().isdisjoint(field.cells))
    scored = {
        each: _kinship(field, each) * (not _are_set_apart(field, each))
        + COMPLETE_EACH_OTHER * (field.filled + each.filled)
        for each in free
    }
    best = max(scored, key=scored.__getitem__, default=None)
    return merged([field, best]) if best and scored[best] >= ENOUGH / 2 else field


def merged(fields: Sequence[Field]) -> Field:
    """One field with all their values, described as the first is. It is a list if some row then has several."""
    if len(fields) == 1:
        return fields[0]
    values = [value for field in fields for value in field.values]
    is_list = any(field.is_list for field in fields) or len({value.row for value in values}) < len(values)
    return fields[0].with_values(values, is_list=is_list)


def _are_set_apart(host: Field, field: Field) -> bool:
    """By their headers, their captions or a line through one."""
    if (host.heading, host.struck) != (field.heading, field.struck):
        return True
    if not (host.caption and field.caption) or host.type == field.type == Type.PRICE:
        return False  # "Regular price" in one record is "Sale price" in the next
    return as_name(host.caption).rstrip("s") != as_name(field.caption).rstrip("s")


def _kinship(host: Field, field: Field) -> float:
    if host.first.path == field.first.path:
        return 0.0  # alignment has seen their markup, and has parted them
    score = SAME_CAPTION if host.caption and field.caption else ONE_CAPTIONED * (host.caption != field.caption)
    score += SAME_TABLE_COLUMN * ((host.heading is not None) + host.has_header)
    score += BOTH_HEADINGS * (host.in_heading and field.in_heading) + SAME_VALUE * (host.sample[0] in field.sample)
    score += FAR_APART * min(2 * abs(host.position - field.position), 1)
    return score + _likeness_of_markup(host, field) + _likeness_of_values(host, field)


def _likeness_of_markup(host: Field, field: Field) -> float:
    tree = host.excerpt.tree
    tag, token = tree.tag.data, tree.token.data
    one, other = ([(tag[node], token[node]) for node in each.ancestry[:-1]] for each in (host, field))
    score = SAME_TAGS * ([step[0] for step in one] == [step[0] for step in other])
    score += SAME_SURROUNDINGS * any(
        one[up:] == other[other_up:] != [] for up in range(NEAR_LEVELS) for other_up in range(NEAR_LEVELS)
    )
    if one[:1] == other[:1]:
        return score + (SAME_CLASS if one and one[0][1] else SAME_PLAIN_TAG)
    # One may be the other with a link or an emphasis around its text.
    wraps = (
        outer in (inner[1:], inner[2:]) and not tags.BLOCK[inner[0][0]]
        for outer, inner in ((one, other), (other, one))
        if outer and inner
    )
    return score + SAME_CLASS * any(wraps)


def _likeness_of_values(host: Field, field: Field) -> float:
    if not are_related(host.type, field.type):
        return UNLIKE_VALUES
    if host.type != Type.TEXT:
        return BOTH_PRICES if host.type == Type.PRICE else SAME_TYPE
    if host.sort != field.sort and TEXT not in {host.sort, field.sort}:
        return 2 * UNLIKE_VALUES
    shorter, longer = sorted((host.mean_length + 10, field.mean_length + 10))
    return UNLIKE_VALUES * (longer > 3 * shorter)
