"""Whether a path that repeats inside a record is one attribute with many values, or several attributes."""

from collections import Counter
from collections.abc import Hashable, Sequence

from unstencil.language import Type
from unstencil.records.align.holistic import Shape

LONG_LIST = 5
PHRASE = 20  # items this long are bullet points
ALIKE = 0.5  # the likeness between repeats, over that within a column, from which the repeats are a list


def is_list(shapes: Sequence[Shape], texts: Sequence[Sequence[str]], *, marked_as_list: bool) -> bool:
    """Tags are a list; brand, size and colour are three columns, though their markup repeats just the same."""
    counts = Counter(map(len, shapes))
    longest = max(counts)
    is_steady = counts[longest] >= 0.7 * len(shapes)
    if _styles_tell_apart(shapes, longest):
        return False
    if is_steady and not (marked_as_list and all(traits.type == Type.TEXT for traits in shapes[0])):
        return False
    if marked_as_list and longest > 2 and sum(map(len, texts[0])) > PHRASE * len(texts[0]):
        return True
    if longest >= LONG_LIST and len(counts) > 2 and not is_steady:
        return True
    by_place: list[list[tuple[Hashable, Hashable]]] = [[] for _ in range(min(longest, LONG_LIST))]
    for shape, strings in zip(shapes, texts, strict=True):
        for place, traits, text in zip(by_place, shape, strings, strict=False):
            is_string = traits.type == Type.TEXT
            place.append((traits.words or text, len(text).bit_length()) if is_string else (traits.type, traits.type))
    return all(_are_alike([Counter(value[aspect] for value in place) for place in by_place]) for aspect in (0, 1))


def _styles_tell_apart(shapes: Sequence[Shape], longest: int) -> bool:
    styles = {traits.style for shape in shapes for traits in shape}
    distinct = sum(len({traits.style for traits in shape}) for shape in shapes)
    return 1 < len(styles) <= 2 * longest + 2 and distinct >= 0.8 * sum(map(len, shapes))


def _are_alike(places: Sequence[Counter[Hashable]]) -> bool:
    """Compare the chance that two values are the same, at one place and at different places."""
    everywhere: Counter[Hashable] = Counter()
    for place in places:
        everywhere.update(place)
    same_within = sum(_pairs(count) for place in places for count in place.values())
    within = sum(_pairs(place.total()) for place in places)
    same_between = sum(map(_pairs, everywhere.values())) - same_within
    between = _pairs(everywhere.total()) - within
    return same_between / max(between, 1) + 0.02 >= ALIKE * same_within / max(within, 1)


def _pairs(count: int) -> int:
    return count * (count - 1) // 2
