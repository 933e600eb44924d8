"""Merge the instances of one place, from the root down. What is equal on all pages is never entered."""

from collections import Counter
from collections.abc import Sequence

from unstencil.columns.captions import CAPTIONED
from unstencil.page import Hint, tags
from unstencil.records.align.pairwise import Traits
from unstencil.templates.stencil.places import Branch, Child, Fixed, Loop, Place, Slot, match, traits_of
from unstencil.templates.stencil.sheet import Span
from unstencil.templates.stencil.siblings import NEARLY_ALL, Cutter, Item, Key, Role, members, repeated

DEEPEST = 80
MOST_MEMBERS = 16  # of a loop, to learn its body from
MOST_IN_RECORD = 16  # slots; a loop whose members have more holds sections of a text
LONGEST_RECORD = 1500  # characters
LONGEST_FACT = 120
FEW = 4  # instances

_WHOLE = {tags.CODE[name] for name in ("h1", "pre", "time")}
_IMAGE, _LINK = tags.CODE["img"], tags.CODE["a"]
_ASIDE = int(Hint.MENU | Hint.FOOTER | Hint.ADVERT | Hint.RELATED | Hint.OVERLAY | Hint.SHARE | Hint.PAGER)


def merge(instances: list[Span], depth: int = 0, loops: int = 0) -> Place:
    first, text = instances[0], instances[0].text
    if _is_fixed(instances):
        return Fixed(instances, text)
    tag = first.sheet.tag[first.start]
    is_element = all(span.is_element and span.sheet.tag[span.start] == tag for span in instances)
    if is_element and tag == _IMAGE:
        return Slot(instances, "image")
    is_text = all(span.stop - span.start == 1 + is_element for span in instances) and bool(text)
    if (is_text and tag != _LINK) or (is_element and tag in _WHOLE) or depth > DEEPEST or len(instances) == 1:
        return _slot(instances)
    branch = _branch(instances, is_element, depth, loops)
    if is_element and tag == _LINK and len({span.text for span in instances}) > 1:
        branch.link = Slot(instances, "link")
    return _slot(instances) if _is_better_whole(branch) else branch


def _branch(instances: list[Span], is_element: bool, depth: int, loops: int) -> Branch:
    cutter, runs = Cutter.learn([span.inside for span in instances] if is_element else instances)
    children, twins = [], {key for run in runs for key in repeated([item.key for item in run])}
    for key, traits, found in _align(runs, twins):
        spans = list(found.values())
        if len(found) == 1 and len(instances) > FEW:
            continue
        if not is_element and spans == instances and key.role == Role.NODE:  # one node each, but of several tags
            place: Place = _slot(spans)
        else:
            place = _place(key, spans, depth + 1, loops)
        children.append(Child(key, traits, place, frozenset(found)))
    has_facts = any(child.key.caption and not isinstance(child.place, Fixed) for child in children)
    for number, child in reversed(list(enumerate(children))):  # values first, so that their captions go with them
        if isinstance(fixed := child.place, Fixed):
            is_optional = len(child.holders) < len(instances)
            if (has_facts or is_optional) and (prefix := _caption_of_fact(child.key, fixed.text)) is not None:
                child.place = Slot(fixed.instances, prefix=prefix)
            elif is_optional and _tells_something(children, number):
                child.place = Slot(fixed.instances)
    return Branch(instances, is_element, cutter, children, twins)


def _align(runs: list[list[Item]], twins: set[Key]) -> list[tuple[Key, Traits, dict[int, Span]]]:
    """Each run is matched to the columns so far, the fullest first. What has no partner opens a column."""
    columns: list[tuple[Key, Traits, dict[int, Span]]] = []
    for number in sorted(range(len(runs)), key=lambda each: -len(runs[each])):
        if [item.key for item in runs[number]] == [each[0] for each in columns]:
            for item, each in zip(runs[number], columns, strict=True):
                each[2][number] = item.span
            continue
        traits = traits_of(runs[number], twins)
        partner = {item: columns[place] for item, place in match([each[1] for each in columns], traits).items()}
        previous = None
        for place, item in enumerate(runs[number]):
            if (column := partner.get(place)) is None:
                after = next((at + 1 for at, each in enumerate(columns) if each is previous), 0)
                columns.insert(after, column := (item.key, traits[place], {}))
            column[2][number] = item.span
            previous = column
    return [(key, traits, dict(sorted(found.items()))) for key, traits, found in columns]


def _place(key: Key, spans: list[Span], depth: int, loops: int) -> Place:
    if key.role == Role.SEPARATOR:
        return Fixed(spans, spans[0].text)
    if key.role not in {Role.LOOP, Role.PROSE}:
        return merge(spans, depth, loops)
    if _is_fixed(spans):
        return Fixed(spans, spans[0].text)
    return (key.role == Role.LOOP and _loop(spans, depth, loops)) or _slot(spans, is_prose=True)


def _loop(spans: list[Span], depth: int, loops: int) -> Loop | None:
    listed = [members(span) for span in spans]
    every = [member for each in listed for member in each]
    sample = every[:: 1 + len(every) // MOST_MEMBERS]
    if sum(len(span.text) for span in sample) > LONGEST_RECORD * len(sample):
        return None
    body = merge(sample, depth, loops + 1) if loops < 1 else Slot(sample)
    slots = [place for place in body.walk() if isinstance(place, Slot)]
    if len(slots) > MOST_IN_RECORD or not slots:
        body = Slot(sample)
    gaps = Counter(_between(*each[:2]) for each in listed if len(each) > 1)
    return Loop(spans, body=body, separator=max(gaps, key=gaps.__getitem__, default=""))


def _between(first: Span, second: Span) -> str:
    sheet = first.sheet
    return sheet.whole[sheet.offset[first.start] + len(first.text) : sheet.offset[second.start]].strip("\n\t")


def _slot(instances: list[Span], *, is_prose: bool = False) -> Slot:
    texts = [span.text for span in instances]
    caption = CAPTIONED.match(texts[0])
    prefix = ":" if texts[0].startswith(":") else caption[0].strip() if caption else ""
    is_heading = instances[0].sheet.tag[instances[0].start] == tags.CODE["h1"]
    is_shared = len(texts) > 1 and not is_heading and all(text.startswith(prefix) and text != prefix for text in texts)
    return Slot(instances, "prose" if is_prose else "text", prefix if is_shared else "")


def _is_fixed(instances: Sequence[Span]) -> bool:
    text = instances[0].text
    return len(instances) > 1 and all(span.text == text for span in instances) and not _images_vary(instances)


def _images_vary(instances: Sequence[Span]) -> bool:
    """Only a picture that differs on most pages is data."""
    sources = {tuple(each and each[-30:] for each in span.sheet.images(*span[1:])) for span in instances}
    return len(sources) > max(1, len(instances) / 2)


def _is_better_whole(branch: Branch) -> bool:
    """For one value that is marked up in several ways, and for menus and the like, whose details nobody wants."""
    first, varying = branch.instances[0], [child for child in branch.children if not isinstance(child.place, Fixed)]
    if not varying:
        return True
    if first.hints & _ASIDE and first.start and len(first.text) < len(first.sheet.whole) / 2:
        inside = list(branch.walk())
        captions = {child.key.caption for each in inside if isinstance(each, Branch) for child in each.children}
        has_facts = len(captions) > FEW or first.sheet.tree.is_tag("h1")[first.start : first.stop].any()
        if sum(isinstance(place, Slot) for place in inside) > FEW and not has_facts:
            return True
    if any(child.key.caption for child in varying) or any(
        "\n" in span.text or not span.text for span in branch.instances
    ):
        return False
    if any(isinstance(child.place, Loop) and child.key.tag == _LINK for child in varying):
        return False
    is_sentence = len(varying) > 1 and any(child.key == Key(Role.NODE) for child in varying)
    is_loose = all(len(child.holders) < NEARLY_ALL * len(branch.instances) for child in varying)
    marked = [child for child in varying if child.key.mark]
    is_phrase = all(child.place.instances[0].hints & Hint.DATE for child in marked)
    return (is_sentence and is_phrase) or (is_loose and not marked)


def _caption_of_fact(key: Key, text: str) -> str | None:
    """A captioned value is data, even if the samples agree on it. Returns what its text has before the value."""
    if not key.caption or len(text) > LONGEST_FACT or text.count("\n") > 1 or not text:
        return None
    if key.role == Role.VALUE:
        return ":" * text.startswith(":")
    match = CAPTIONED.match(text)
    prefix = match[0].strip() if match else key.caption
    return prefix if (match or "\t" in text) and text.startswith(prefix) and text != prefix else None


def _tells_something(children: list[Child], number: int) -> bool:
    """Fixed words that come and go are data, such as "Sold out", unless they come and go with a slot beside them."""
    child = children[number]
    if child.key.role == Role.SEPARATOR or child.place.instances[0].text[-1:] in {"", ":", "："}:
        return False
    return companion(children, number) is None


def companion(children: list[Child], number: int) -> Child | None:
    beside = [*children[number + 1 : number + 3], *children[max(number - 2, 0) : number]]
    holders = children[number].holders
    return next((each for each in beside if each.holders == holders and not isinstance(each.place, Fixed)), None)
