"""Merge the instances of one place, from the root down. What is equal on all pages is never entered."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from unstencil.columns.captions import CAPTIONED
from unstencil.page import Hint, Role, tags
from unstencil.records.align.pairwise import Traits
from unstencil.templates.stencil.places import (
    Branch,
    Child,
    Fixed,
    Loop,
    Place,
    Slot,
    captions_in,
    match,
    match_boxes,
    traits_of,
)
from unstencil.templates.stencil.siblings import (
    NEARLY_ALL,
    Cutter,
    Entry,
    Key,
    Sort,
    members,
    repeated,
    separator_between,
)
from unstencil.templates.stencil.spans import Span, is_in_article

DEEPEST = 80
MOST_MEMBERS = 16  # of a loop, to learn its body from
MOST_IN_RECORD = 16  # slots; a loop whose members have more holds sections of a text
LONGEST_RECORD = 1500  # characters
LONGEST_FACT = 120
FEW = 4  # instances

_WHOLE = {tags.CODE[name] for name in ("h1", "pre", "time")}
_LINK = tags.CODE["a"]
_EMBEDDED: dict[int, Literal["image", "frame"]] = {tags.CODE["img"]: "image", tags.CODE["iframe"]: "frame"}
_ASIDE = Role.ASIDE & ~int(Hint.SIDEBAR)  # a sidebar often holds the facts
_LEADING_AWAY = int(Hint.RELATED | Hint.PAGER)


class Level(NamedTuple):
    depth: int = 0
    in_loop: bool = False
    # A table needs neither the links in fixed text nor the inside of a menu, and they are much of the work.
    for_skeleton: bool = False


TOP = Level()

Column: TypeAlias = tuple[Key, Traits, dict[int, Span]]  # one child, in each instance that has it


def deepen(place: Place, *, in_loop: bool = False) -> Place:
    """Merge what was passed over for a table. The places that give its columns stay as they are."""
    level = Level(0, in_loop, for_skeleton=True)
    if isinstance(place, Branch):
        for child in place.children:
            child.place = deepen(child.place, in_loop=in_loop)
    elif isinstance(place, Loop):
        place.body = deepen(place.body, in_loop=True)
    elif isinstance(place, Fixed) and len(place.instances) > 1 and not _is_fixed(place.instances, level):
        return merge(place.instances, level)
    elif isinstance(place, Slot) and not place.name and not place.prefix and _is_aside(place.instances[0], _ASIDE):
        return merge(place.instances, level) if place.is_element else place
    return place


def merge(instances: list[Span], level: Level = TOP) -> Place:
    first, text = instances[0], instances[0].text
    if _is_fixed(instances, level):
        return Fixed(instances, text)
    tag = first.shown.tag[first.start]
    is_element = all(span.is_element and span.shown.tag[span.start] == tag for span in instances)
    if is_element and tag in _EMBEDDED:
        return Slot(instances, _EMBEDDED[tag])
    is_text = all(span.stop - span.start == 1 + is_element for span in instances) and bool(text)
    is_whole = is_element and (tag in _WHOLE or _is_aside(first, _LEADING_AWAY if level.for_skeleton else _ASIDE))
    if (is_text and tag != _LINK) or is_whole or level.depth > DEEPEST or len(instances) == 1:
        return _slot(instances)
    branch = _branch(instances, is_element, level)
    if is_element and tag == _LINK and len({tuple(span.targets[:1]) for span in instances}) > 1:
        branch.link = Slot(instances, "link")
    return _slot(instances) if _is_better_whole(branch) else branch


def _branch(instances: list[Span], is_element: bool, level: Level) -> Branch:
    cutter, runs = Cutter.learn([span.inside for span in instances] if is_element else instances)
    orders = [tuple([item.key for item in run]) for run in runs]
    children, twins = [], {key for order in set(orders) for key in repeated(order)}
    deeper = level._replace(depth=level.depth + 1)
    for key, traits, found in _align(runs, orders, twins):
        spans = list(found.values())
        if not is_element and spans == instances and key.sort == Sort.NODE:  # one node each, but of several tags
            place: Place = _slot(spans)
        else:
            place = _place(key, spans, deeper)
        children.append(Child(key, traits, place, frozenset(found)))
    has_facts = any(child.key.caption and not isinstance(child.place, Fixed) for child in children)
    for number, child in reversed(list(enumerate(children))):  # values first, so that their captions go with them
        if isinstance(fixed := child.place, Fixed):
            is_optional = len(child.holders) < len(instances)
            if (has_facts or is_optional) and (prefix := _caption_of_fact(child.key, fixed.text)) is not None:
                child.place = _captioned(fixed.instances, prefix, level)
            elif is_optional and _tells_something(children, number):
                child.place = Slot(fixed.instances)
    return Branch(instances, is_element, cutter, children, twins, is_open=_is_open(children, len(instances)))


def _is_open(children: list[Child], instances: int) -> bool:
    """What only one sample has, another page will have too. So it is with children that change places."""
    optional = [child for child in children if len(child.holders) < instances]
    if len(optional) > FEW or any(len(child.holders) == 1 or len(child.holders) == instances - 1 for child in optional):
        return True
    starts: dict[int, int] = {}
    for child in children:
        for holder, span in zip(sorted(child.holders), child.place.instances, strict=True):
            if starts.get(holder, 0) > span.start:
                return True
            starts[holder] = span.start
    return False


def _captioned(instances: list[Span], prefix: str, level: Level) -> Place:
    """A fact on which the samples agree. Where its caption has an element of its own, the skeleton keeps that."""
    if prefix and all(span.is_element for span in instances):
        cutter, runs = Cutter.learn([span.inside for span in instances])
        if all(len(run) == 2 and run[0].span.text == prefix and run[1].key == runs[0][1].key for run in runs):
            caption, value = ([item.span for item in items] for items in zip(*runs, strict=True))
            places, holders = (Fixed(caption, prefix), Slot(value)), frozenset(range(len(runs)))
            twins = set(repeated([item.key for item in runs[0]]))
            described = zip(runs[0], traits_of(runs[0], twins), places, strict=True)
            return Branch(
                instances,
                True,
                cutter,
                [Child(item.key, traits, place, holders) for item, traits, place in described],
                twins,
            )
    return Slot(instances, prefix=prefix)


def _align(runs: list[list[Entry]], orders: list[tuple[Key, ...]], twins: set[Key]) -> list[Column]:
    """Each run is matched to the columns so far, the fullest first. What has no partner opens a column."""
    columns: list[Column] = []
    order: tuple[Key, ...] = ()
    for number in sorted(range(len(runs)), key=lambda each: -len(runs[each])):
        if orders[number] == order:
            for item, each in zip(runs[number], columns, strict=True):
                each[2][number] = item.span
            continue
        traits = traits_of(runs[number], twins)
        places = match([each[1] for each in columns], traits)
        places |= match_boxes(
            places, runs[number], lambda: [captions_in(next(iter(each[2].values()))) for each in columns]
        )
        partner = {item: columns[place] for item, place in places.items()}
        previous = None
        for place, item in enumerate(runs[number]):
            if (column := partner.get(place)) is None:
                after = next((at + 1 for at, each in enumerate(columns) if each is previous), 0)
                columns.insert(after, column := (item.key, traits[place], {}))
            column[2][number] = item.span
            previous = column
        order = tuple(each[0] for each in columns)
    return [(key, traits, dict(sorted(found.items()))) for key, traits, found in columns]


def _place(key: Key, spans: list[Span], level: Level) -> Place:
    if key.sort == Sort.SEPARATOR:
        return Fixed(spans, spans[0].text) if len({span.text for span in spans}) == 1 else Slot(spans)
    if key.sort not in {Sort.LOOP, Sort.PROSE}:
        return merge(spans, level)
    if _is_fixed(spans, level):
        return Fixed(spans, spans[0].text)
    return (key.sort == Sort.LOOP and _loop(spans, level)) or _slot(spans, is_prose=True)


def _loop(spans: list[Span], level: Level) -> Loop | None:
    listed = [members(span) for span in spans]
    every = [member for each in listed for member in each]
    sample = every[:: 1 + len(every) // MOST_MEMBERS]
    sizes = {span.stop - span.start for span in sample}
    unlike = {span.stop - span.start: span for span in every if span.stop - span.start not in sizes}
    sample += list(unlike.values())[:FEW]
    if sum(len(span.text) for span in sample) > LONGEST_RECORD * len(sample):
        return None
    body = Slot(sample) if level.in_loop else merge(sample, level._replace(in_loop=True))
    slots = [place for place in body.walk() if isinstance(place, Slot)]
    if len(slots) > MOST_IN_RECORD or not slots:
        body = Slot(sample)
    if isinstance(body, Branch):  # it was learned from only some of the members
        inside = [each for each in body.walk() if isinstance(each, Branch)]
        body.is_open = any(each.is_open or len(each.children) > 1 for each in inside)
        for inner in inside[1:]:
            inner.is_open = False
    gaps = Counter(separator_between(*pair) for each in listed for pair in pairwise(each[:MOST_MEMBERS]))
    is_steady = len({gap.strip() for gap in gaps}) < 2
    return Loop(spans, body=body, separator=max(gaps, key=gaps.__getitem__, default="") if is_steady else None)


def _slot(instances: list[Span], *, is_prose: bool = False) -> Slot:
    texts = [span.text for span in instances]
    caption = CAPTIONED.match(texts[0])
    prefix = ":" if texts[0].startswith(":") else caption[0].strip() if caption else ""
    is_heading = instances[0].shown.tag[instances[0].start] == tags.CODE["h1"]
    is_shared = len(texts) > 1 and not is_heading and all(text.startswith(prefix) and text != prefix for text in texts)
    return Slot(instances, "prose" if is_prose else "text", prefix if is_shared else "")


def _is_fixed(instances: Sequence[Span], level: Level) -> bool:
    """Whether all have the same text, links and pictures."""
    if len(instances) == 1:
        return False
    (shown, *bounds), others = instances[0], instances[1:]
    text = shown.text(*bounds)
    if any(span.text != text for span in others):
        return False
    if not level.for_skeleton:  # only a picture that differs on most pages is data
        return (
            len({tuple(each.pictures(start, stop)) for each, start, stop in instances[:FEW]})
            <= min(FEW, len(instances)) / 2
        )
    targets = shown.targets(*bounds)
    if any(each.targets(start, stop) != targets for each, start, stop in others):
        return False
    pictures = shown.pictures(*bounds)
    return all(each.pictures(start, stop) == pictures for each, start, stop in others)


def _is_aside(span: Span, hints: int) -> bool:
    """Whether it is hinted so, and is neither the page's layout nor an article's own footer."""
    shown, start, stop = span
    if not (span.hints & hints and start) or 2 * len(span.text) > len(shown.whole):
        return False
    if span.hints & hints == Hint.MENU and len(captions_in(span)) > FEW:  # a box of facts, laid out like a menu
        return False
    return not (shown.tree.is_tag("h1")[start:stop].any() or (span.hints & Hint.FOOTER and is_in_article(shown, start)))


def _is_better_whole(branch: Branch) -> bool:
    """For one value that is marked up in several ways, and for menus and the like, whose details nobody wants."""
    first, varying = branch.instances[0], [child for child in branch.children if not isinstance(child.place, Fixed)]
    if not varying:
        return not branch.link
    if branch.is_element and not branch.link and [child.key.sort for child in branch.children] == [Sort.PROSE]:
        return True
    if first.hints & _ASIDE and first.start and len(first.text) < len(first.shown.whole) / 2:
        inside = list(branch.walk())
        captions = {child.key.caption for each in inside if isinstance(each, Branch) for child in each.children}
        has_facts = len(captions) > FEW or first.shown.tree.is_tag("h1")[first.start : first.stop].any()
        if sum(isinstance(place, Slot) for place in inside) > FEW and not has_facts:
            return True
    if any(child.key.caption for child in varying) or any(
        "\n" in span.text or not span.text for span in branch.instances
    ):
        return False
    if any(isinstance(child.place, Loop) and child.key.tag == _LINK for child in varying):
        return False
    is_sentence = len(varying) > 1 and any(child.key == Key(Sort.NODE) for child in varying)
    is_loose = all(len(child.holders) < NEARLY_ALL * len(branch.instances) for child in varying)
    marked = [child for child in varying if child.key.mark]
    is_phrase = all(child.place.instances[0].hints & Hint.DATE for child in marked)
    return (is_sentence and is_phrase) or (is_loose and not marked)


def _caption_of_fact(key: Key, text: str) -> str | None:
    """A captioned value is data, even if the samples agree on it. Returns what its text has before the value."""
    if not key.caption or len(text) > LONGEST_FACT or text.count("\n") > 1 or not text:
        return None
    if key.sort == Sort.VALUE:
        return ":" * text.startswith(":")
    match = CAPTIONED.match(text)
    prefix = match[0].strip() if match else key.caption
    return prefix if (match or "\t" in text) and text.startswith(prefix) and text != prefix else None


def _tells_something(children: list[Child], number: int) -> bool:
    """Fixed words that come and go are data, such as "Sold out", unless they come and go with a slot beside them."""
    child = children[number]
    if child.key.sort == Sort.SEPARATOR or child.place.instances[0].text[-1:] in {"", ":", "："}:
        return False
    return companion(children, number) is None


def companion(children: list[Child], number: int) -> Child | None:
    beside = [*children[number + 1 : number + 3], *children[max(number - 2, 0) : number]]
    holders = children[number].holders
    return next((each for each in beside if each.holders == holders and not isinstance(each.place, Fixed)), None)
