"""Describe each field of a table by short facts, such as `sort:money` or `class:location`, for the model to weigh."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from unstencil.columns.field import Field
from unstencil.columns.sorts import MONEY, NUMBER, TEXT
from unstencil.columns.values import Kind
from unstencil.language.amounts import has_a_score, unit_kind
from unstencil.language.phrases import captions, contents, words_of
from unstencil.language.places import names_a_place
from unstencil.language.proper_names import kinds_of_names
from unstencil.page import Hint, Role

# Where a word list's verdict can come from. Such a fact is `SOURCE=meaning`, and each source has a weight of its own.
SOURCES = (
    "caption",
    "whole caption",
    "class",
    "outer class",
    "mark",
    "last class",
    "last mark",
    "lead-in",
    "beside",
    "unit",
    "all unit",
    "word",
    "words",
    "whole",
    "link",
)

READ_VALUES = 3
READ_LENGTH = 60  # characters of a value
PROSE = 200
SHORT = 45
SHORTEST_ECHO = 3
WIDE_EXTRA = 2  # a Chinese character says as much as three letters

_WIDE = re.compile("[\u3040-\u9fff\uac00-\ud7af]")
_ALPHANUMERIC = re.compile(r"[a-z\d]+")
_CLASS_WORD = re.compile(r"[A-Z]?[a-z]{2,}")
_GENERATED = re.compile(r"(?<!\S)[^\s:\[]*+[:\[]\S*|(?<![a-zA-Z])(?:css|sc|jsx)-\S+")
_SHAPES = ((re.compile(r"\d+"), "9"), (re.compile(r"[^\W\dA-ZÀ-ÞА-Я_]+"), "a"), (re.compile(r"[A-ZÀ-ÞА-Я]+"), "A"))
_FIRST_NUMBER = re.compile(r"\d[\d,. ]*")
_NOT_DIGIT = re.compile(r"\D")
_NOT_A_STEP = re.compile(r"^\w+://[^/]*|[^/?&=]*(?:\d|-.*-)[^/?&=]*")
_DOMAIN = re.compile(r"\(?(?:[a-z\d-]+\.)+(?:com|org|net|edu|gov|info|[a-z]{2})\)?")
_TELLING = ("word=", "measures:", "unit=", "hint:PRODUCT", "hint:POST", "hint:COMMENT", "hint:AUTHOR")
_HINTS = [(f"hint:{hint.name}", int(hint)) for hint in Hint] + [("control", int(Role.CONTROL))]
_FILLS = (0.1, 0.3, 0.6, 0.9, 0.99)


def describe(fields: Sequence[Field], others: Sequence[Field]) -> list[set[str]]:
    """`fields` are texts, in reading order. `others` are the table's links and pictures."""
    facts = [{*_of_values(field), *_of_markup(field), *_of_words_around(field)} for field in fields]
    if not fields:
        return facts
    table = _of_table(fields, facts, others)
    longest = max(fields, key=lambda field: (field.kind == Kind.TEXT) * field.mean_length * field.filled)
    heading = next((field for field in fields if field.in_heading and field.distinct > 1), None)
    own_link = _commonest_link(others)
    seen: dict[str, int] = {}
    for place, (field, own) in enumerate(zip(fields, facts, strict=True)):
        own |= table
        seen[field.sort] = seen.get(field.sort, 0) + 1
        own.add(f"nth {field.sort[:3]}:{min(seen[field.sort], 4)}")
        own.add(f"place:{min(place, 6)}")
        for name, landmark in (("longest", longest), ("heading", heading)):
            if landmark:
                own.add(f"from {name}:{max(-3, min(place - fields.index(landmark), 3))}")
        own.update(_of_echoes(field, longest, heading, own_link))
        if own_link and field.links[0]:
            own.add(f"own link:{own_link.cells.get(field.first.row) == field.links[0]}")
    for (one, facts_of_one), (other, facts_of_other) in pairwise(zip(fields, facts, strict=True)):
        share_a_parent = not set(one.ancestry[:3][:-1]).isdisjoint(other.ancestry[:3])
        facts_of_one.update(f"next{'!' * share_a_parent}:{each}" for each in _outline(other))
        facts_of_other.update(f"last{'!' * share_a_parent}:{each}" for each in _outline(one))
    _compare_prices(fields, facts)
    return facts


def _scale(amount: float) -> int:
    """Two steps for each doubling."""
    return int(amount * amount).bit_length()


def _of_values(field: Field) -> Iterator[str]:
    variety, opening = field.distinct / len(field.values), field.sample[0][:READ_LENGTH]
    is_interrupted = field.is_list and len({value.owner for value in field.values}) == len(field.cells)
    width = field.mean_length * len(field.values) / len(field.cells) if is_interrupted else field.mean_length
    width *= 1 + WIDE_EXTRA * len(_WIDE.findall(opening)) / len(opening)
    yield from (f"kind:{field.kind.value}", f"type:{field.type}", f"sort:{field.sort.partition(' ')[0]}")
    yield from (f"length:{_scale(width)}", f"size:{int(width).bit_length()}")
    yield f"filled:{sum(field.filled > step for step in _FILLS)}"
    yield "fixed" if field.is_fixed else "single" if len(field.values) == 1 else f"variety:{int(variety * 4.2)}"
    if field.is_fixed:
        yield f"fixed in:{sum(field.filled > step for step in _FILLS)}"
    if field.is_list and not is_interrupted:  # as a post is by its quotations
        yield f"list:{_scale(len(field.values) / len(field.cells))}"
        yield f"cell size:{(sum(map(len, field.texts)) // len(field.cells)).bit_length()}"
    texts = list(dict.fromkeys(text[:READ_LENGTH] for text in field.sample))[:READ_VALUES]
    found = [_of_text(text) for text in texts]
    for facts in found:
        yield from facts
    if len(found) > 1 or field.is_fixed:
        shared = frozenset.intersection(*found)
        yield from (f"words={fact[5:]}" for fact in shared if fact.startswith("word="))
        yield from (f"all {fact}" for fact in shared if fact.startswith(("names:", "shape:", "opens:", "unit=")))
    if field.sort in {NUMBER, "year"} and len(field.cells) > 2:
        numbers = [int(_NOT_DIGIT.sub("", text)[:18] or 0) for text in field.texts[:6]]
        steps = {after - before for before, after in pairwise(numbers)}
        yield "counts up" if steps == {1} else "rises" if min(steps) >= 0 else "falls" if max(steps) <= 0 else "wanders"
        yield f"magnitude:{len(str(max(numbers)))}"
    if field.mean_length > SHORT:
        yield from {f"ends:{text[-1] if not text[-1].isalnum() else 'a'}" for text in field.sample}
        yield f"lines:{any(chr(10) in text for text in field.sample)}"


@lru_cache(maxsize=2**13)
def _of_text(text: str) -> frozenset[str]:
    words, shape = words_of(text), text[:SHORT]
    for pattern, letter in _SHAPES:
        shape = pattern.sub(letter, shape)
    facts = [f"words:{min(len(words), 6)}", f"opens:{shape[:3]}", f"opens:{shape[:6]}", f"closes:{shape[-3:]}"]
    facts += [f"has:{character}" for character in set(shape)]
    if len(text) >= READ_LENGTH:
        return frozenset(facts)
    facts += [f"shape:{shape}", *(f"w:{word[:7]}" for word in words[:6])]
    facts += [f"word={meaning}" for meaning in contents().within(text)]
    facts += [f"lead-in={meaning}" for meaning in captions().of_phrase(words[0])] if len(words) > 1 else []
    if "9" in shape:
        facts += [f"unit={meaning}" for meaning in captions().within(text)]
        facts += ["whole=rating"] * has_a_score(text)
        facts += [f"digits:{len(_NOT_DIGIT.sub('', text))}", f"measures:{words and unit_kind(text)}"]
    else:
        facts += [f"whole={meaning}" for meaning in contents().of_phrase(text)]
        facts += [f"says:{meaning}" for meaning in captions().within(text)]
    facts += ["whole=publisher"] * bool(_DOMAIN.fullmatch(text))
    if words:
        names = kinds_of_names(text)
        facts += [f"names:{kind}" for kind in names] + [f"names:{' and '.join(names)} in {min(len(words), 4)}"]
        facts += ["word=location"] * ("town" in names or names_a_place(text))
    return frozenset(facts)


def _of_markup(field: Field) -> Iterator[str]:
    excerpt, own = field.excerpt, field.own_elements
    tree = excerpt.tree
    for level, element in enumerate(field.ancestry[:-1][:5] or field.ancestry):
        is_own = level < len(own) and own[level] == element
        yield f"{'tag' if is_own else 'outer tag'}:{tree.name[element]}"
        yield from _of_classes(tree.classes[element], "class" if is_own else "outer class")
        if is_own:
            yield from _of_classes(tree.name[element], "mark") if tree.name[element] == "address" else ()
            yield from _of_classes(excerpt.remarks[element] or "", "outer class")
            yield from _of_classes((excerpt.mark[element] or "").partition("=")[2][:-1], "mark")
            if (label := excerpt.label[element]) and field.first.text not in label:
                yield from _of_caption(label, "beside")
    # An icon stands just inside the element or just before it.
    for node in range(max(field.first.node - 3, own[-1] - 2, 0), field.first.node):
        if not tree.text_within[node] and node not in own:
            yield from _of_classes(f"{tree.classes[node]} {excerpt.remarks[node] or ''}", "beside")
            yield from _of_caption(excerpt.label[node] or "", "beside")
    hints = field.hints
    yield from [name for name, bit in _HINTS if hints & bit]
    yield from ["in heading"] * field.in_heading + ["struck"] * field.struck
    yield f"position:{int(field.position * 5)}"
    if link := field.links[0]:
        yield f"links:{'fragment' if '#' in link else 'vary' if len(set(field.links)) > 1 else 'alike'}"
        yield from _of_link(_NOT_A_STEP.sub("", link)[:80])
        yield f"link is {'own' if any(tree.name[each] == 'a' for each in own) else 'outer'}"


@lru_cache(maxsize=2**12)
def _of_link(path: str) -> tuple[str, ...]:
    return tuple(f"link={each}" for word in words_of(path)[:6] for each in captions().of_word(word))


@lru_cache(maxsize=2**13)
def _of_classes(classes: str, source: str) -> tuple[str, ...]:
    return tuple(fact for name in _GENERATED.sub("", classes).split()[:8] for fact in _of_class(name, source))


@lru_cache(maxsize=2**13)
def _of_class(name: str, source: str) -> tuple[str, ...]:
    """A class means what its last telling word says: `product-price-value` is a price, and `price-label` too."""
    words = list(map(str.lower, _CLASS_WORD.findall(name)))
    facts = [f"{source[0]}:{word}" for word in words if source != "outer class"]
    if meanings := captions().within(" ".join(words)):
        last = next(filter(None, map(captions().of_word, reversed(words))), ())
        facts += [f"{source}={meaning}" for meaning in meanings] + [f"last {source}={meaning}" for meaning in last]
    return tuple(facts)


@lru_cache(maxsize=2**12)
def _of_caption(text: str, source: str) -> tuple[str, ...]:
    whole = [f"whole caption={meaning}" for meaning in captions().of_phrase(text)]
    meanings = (f"{source}={meaning}" for meaning in captions().within(text))
    return (*whole, *meanings, *(f"b:{word[:7]}" for word in words_of(text)[:4]))


def _of_words_around(field: Field) -> Iterator[str]:
    if caption := field.caption or (field.heading if isinstance(field.heading, str) else ""):
        yield "captioned"
        yield from _of_caption(caption, "caption")
    yield from _of_caption(field.first.beside, "beside")
    if field.first.split:
        yield "split"


def _of_echoes(field: Field, longest: Field, heading: Field | None, own_link: Field | None) -> Iterator[str]:
    """A title is said again by the picture's label and the record's address, and a brand by the title."""
    excerpt, value = field.excerpt, field.values[0]
    text = value.text[:READ_LENGTH].lower()
    if field.is_fixed or len(text) < SHORTEST_ECHO:
        return
    record = excerpt.record[value.node]
    labels = [
        each.lower() for each in excerpt.label[excerpt.edges[record] : excerpt.edges[record + 1]].tolist() if each
    ]
    if any(text in label for label in labels):
        yield "a label is it" if any(label[:READ_LENGTH] == text for label in labels) else "a label has it"
    words = [word for word in _ALPHANUMERIC.findall(text) if len(word) > 2][:6]
    for name, address in (("own", own_link and own_link.cells.get(value.row)), ("its", field.links[0])):
        if words and address:
            found = sum(word in address.lower() for word in words)
            yield f"{name} link has:{found * 2 // len(words)} of {min(len(words), 3)}"
    for name, other in (("longest", longest), ("heading", heading)):
        if other and other is not field and (at := str(other.cells.get(value.row, ""))[:PROSE].lower().find(text)) >= 0:
            yield f"{name} {'has' if at else 'opens with'} it"


def _outline(field: Field) -> tuple[str, ...]:
    size = "long" if field.mean_length > SHORT else "short"
    return (
        "fixed" if field.is_fixed else field.sort[:3] if field.sort != TEXT else size,
        *["heading"] * field.in_heading,
    )


def _of_table(fields: Sequence[Field], facts: list[set[str]], others: Sequence[Field]) -> set[str]:
    """What kind of list it is shows in what its usual fields hold."""
    table = {f"table fields:{len(fields).bit_length()}"}
    table.update(f"table has:{other.kind.value}" for other in others if other.distinct > other.rows / 2)
    for field, own in zip(fields, facts, strict=True):
        if field.filled > 0.4:
            table.update(f"table has:{each}" for each in _outline(field))
            table.update(f"table {fact}".replace("=", ":") for fact in own if fact.startswith(_TELLING))
            table.update(["table has:prose"] * (field.mean_length > PROSE))
    return table


def _commonest_link(others: Sequence[Field]) -> Field | None:
    """A record's own link is the one that it has most often, and that tells it from the others."""
    links = [field for field in others if field.kind == Kind.LINK and not field.is_list][:20]

    def merit(link: Field) -> float:
        twins = sum(other.cells.get(link.first.row) == link.first.text for other in links)
        return link.distinct / link.rows * (1 + twins / 2)

    return max(links, key=merit, default=None)


def _compare_prices(fields: Sequence[Field], facts: list[set[str]]) -> None:
    prices = [(field, own) for field, own in zip(fields, facts, strict=True) if field.sort == MONEY][:12]
    for field, own in prices:
        row, amount = field.first.row, rough_amount(field.first.text)
        others = [
            rough_amount(cell)
            for each, _ in prices
            if each is not field and isinstance(cell := each.cells.get(row), str)
        ]
        own.add(f"prices:{min(len(others), 3)}")
        if others and amount:
            own.add(f"of highest:{min(int(4 * amount / max(*others, 1e-9)), 5)}")
            own.add(f"higher prices:{min(sum(other > amount for other in others), 2)}")


def rough_amount(text: str) -> float:
    """Good enough to compare the prices of one record."""
    match = _FIRST_NUMBER.search(text)
    digits = match[0].rstrip(",. ") if match else "0"
    whole, cents = (digits[:-3], digits[-2:]) if digits[-3:-2] in {",", "."} else (digits, "0")
    return float(f"{_NOT_DIGIT.sub('', whole)[:15] or 0}.{_NOT_DIGIT.sub('', cents)}")
