"""Leave out the fields that nobody would type: buttons, fixed captions, icons, and what another field repeats."""

import re
from collections import Counter

from unstencil.columns.table.cells import as_text
from unstencil.language import Type
from unstencil.page import Hint, Tree, tags
from unstencil.records.align.fields import Field
from unstencil.records.align.values import Kind

SPARSE = 0.3  # links, images and hidden texts in fewer records than this are decoration
MOST_COMPARED = 60  # fields that one is checked against, which keeps the work linear
LONGEST_CAPTION = 32

_CONTROL = int(Hint.BUTTON | Hint.FORM | Hint.SHARE)
_TITLE = int(Hint.TITLE)
_COMMAND = re.compile(
    r"(?:add|buy|view|read|show|see|learn|find|more|quick|shop|order|apply|save|share|reply|quote|report|edit|delete"
    r"|hide|toggle|expand|collapse|compare|follow|like|log ?in|sign|select|choose|click|go|back|vote|flag|print"
    r"|improve|cached|similar|parent|embed|export|download)\b",
    re.IGNORECASE,
)
_CONNECTIVES = frozenset("by and in on at from to of for with via von und par et por y".split())
_ACTION_URL = re.compile(r"log_?in|sign_?(?:in|up)|register|reply|quote|report|vote|cart|wishlist|compare|hide|edit")
_WORD = re.compile(r"\w+")


def prune(tree: Tree, fields: list[Field], records: int) -> list[Field]:
    links = {field.link: field for field in fields if field.kind == Kind.LINK}
    texts = [field for field in fields if field.is_text]
    company = _Company(texts)
    shown = [field for field in texts if not _is_furniture(tree, field, company, links.get(field.link), records)]
    kept: list[Field] = []
    for field in sorted(shown, key=lambda each: (each.kind, -len(each.cells), not each.in_heading, each.anchor < 0)):
        is_echo = field.kind == Kind.HIDDEN and _adds_nothing(field, kept, records)
        if not is_echo and _twin_of(field, kept) is None:
            kept.append(field)
    kept += _useful_links(list(links.values()), kept, records)
    kept += _useful_images([field for field in fields if field.kind == Kind.IMAGE], records)
    chosen = set(map(id, kept))
    return [field for field in fields if id(field) in chosen] or texts[:1]


class _Company:
    """Which visible fields share an element."""

    def __init__(self, texts: list[Field]) -> None:
        self.under: dict[int, list[Field]] = {}
        for field in texts:
            for route in field.routes if field.kind == Kind.TEXT else ():
                self.under.setdefault(route, []).append(field)
        self.in_cell = Counter(field.heading for field in texts)

    def others(self, field: Field, level: int) -> list[Field]:
        return [other for other in self.under.get(field.routes[level], ())[:MOST_COMPARED] if other is not field]


def _is_furniture(tree: Tree, field: Field, company: _Company, link: Field | None, records: int) -> bool:
    """Whether the template wrote this text. A fixed word is remembered, to name the value or link beside it."""
    text = field.sample[0]
    if field.is_list and field.type == Type.TEXT and field.mean_length <= 2 and not text[-1].isprintable():
        return True  # letters shuffled to defeat ad blockers
    if field.caption or field.type == Type.RECORDS:
        return False
    if field.is_list and records > 3 and len(set(map(tuple, field.cells.values()))) == 1 and _is_control(field):
        return True  # the choices of a widget
    if field.distinct > 3:
        return _names_its_record_in_a_command(field)
    if field.has_header and company.in_cell[field.heading] == 1 and not _is_control(field):
        return False
    is_fixed = field.distinct < len(field.owners) and len({each.rstrip("s") for each in field.sample}) == 1
    if _is_button(field, is_fixed, records):
        if link and not _COMMAND.match(text):
            link.neighbours.append(text)
        return True
    if not is_fixed or field.distinct > 2:
        return False
    if field.kind == Kind.HIDDEN or not any(map(str.isalnum, text)):
        return True
    if field.type != Type.TEXT or len(text) > LONGEST_CAPTION:
        return False
    if field.anchor >= 0 and not field.in_heading and len(company.under[field.anchor]) == 1:
        # The same words on links to different places are a button's; on links to one place, a category.
        if link and link.distinct > 1:
            link.neighbours.append(text)
        return link is None or link.distinct > 1 or "#" in link.sample[0] or bool(_ACTION_URL.search(link.sample[0]))
    named = _named_by(tree, field, company) if records > 3 or not (field.has_header or field.anchor >= 0) else None
    if named:
        named.neighbours.append(text)
    is_section_title = records > 3 and (field.in_heading or bool(field.hints & _TITLE)) and len(field.cells) == records
    return named is not None or is_section_title or text.rpartition(" ")[2].lower() in _CONNECTIVES


def _is_control(field: Field) -> bool:
    return bool(field.hints & _CONTROL) or field.anchor >= 0


def _is_button(field: Field, is_fixed: bool, records: int) -> bool:
    if field.type != Type.TEXT or field.mean_length >= LONGEST_CAPTION or field.in_heading:
        return False
    if field.hints & _CONTROL and (field.distinct < len(field.owners) or len(field.cells) < records):
        return True
    is_command = _COMMAND.match(field.sample[0]) and not any(map(str.isdigit, field.sample[0]))
    return bool(is_command) and (is_fixed or (_is_control(field) and len(field.cells) == 1))


def _names_its_record_in_a_command(field: Field) -> bool:
    """As in "Add Trail Runner to wishlist"."""
    if not (_COMMAND.match(field.sample[0]) and _is_control(field)) or field.is_list:
        return False
    return len({text.partition(" ")[0] for text in field.cells.values()}) == 1 and field.type == Type.TEXT


def _named_by(tree: Tree, field: Field, company: _Company) -> Field | None:
    """The field that this fixed text introduces, or else follows, on one line or alone in one element."""
    beside = company.others(field, 0)
    if not beside and len(field.routes) > 1:
        beside = company.others(field, 1)
        if field.sample[0].lower() not in _CONNECTIVES:
            is_pair = len(field.routes) > 2 and len(beside) == 1 and _is_caption_of(tree, field, beside[0])
            beside = beside if is_pair else []
    later = [other for other in beside if other.position > field.position]
    if later or field.sample[0].rpartition(" ")[2].lower() in _CONNECTIVES:  # "by" looks forward only
        return min(later, key=lambda other: other.position, default=None)
    return next(reversed(beside), None)


def _is_caption_of(tree: Tree, fixed: Field, other: Field) -> bool:
    if not other.cells.keys() <= fixed.cells.keys() or len(other.cells) < 0.8 * len(fixed.cells):
        return False
    comes_first, is_inline = fixed.node < other.node, not tags.BLOCK[tree.tag[fixed.ancestry[0]]]
    is_unit = other.type != Type.TEXT and len(fixed.sample[0]) < 16
    return is_unit or (comes_first and (other.is_list or (is_inline and other.distinct > 1)))


def _twin_of(field: Field, kept: list[Field]) -> Field | None:
    """The kept field that has the same value wherever this one has any. Under two captions, both stay."""
    record, first = next(iter(field.cells.items()))
    for other in kept[:MOST_COMPARED]:
        if other.cells.get(record) == first and field.cells.items() <= other.cells.items():
            has_own_caption = field.caption and other.caption and field.caption != other.caption
            if field.kind != Kind.TEXT or not (has_own_caption or field.heading != other.heading):
                return other
    return None


def _adds_nothing(field: Field, kept: list[Field], records: int) -> bool:
    """Whether a hidden text only says again, in other words, what the record shows."""
    if len(field.cells) < SPARSE * records or (field.distinct < 2 < records) or field.hints & _CONTROL:
        return True
    if field.is_list and field.distinct <= len(field.owners) / len(field.cells) + 1:
        return True  # the choices of a widget
    sampled = list(field.cells)[:3]
    said = [set(_WORD.findall(as_text(field.cells[record])[:300].lower())) for record in sampled]
    fixed = set.intersection(*said) if len({*map(frozenset, said)}) > 1 else set()
    for record, words in zip(sampled, said, strict=True):
        shown = " ".join([as_text(other.cells.get(record))[:300] for other in kept[:MOST_COMPARED]]).lower()
        new = [
            word for word in words - fixed if word not in shown or (word.isdigit() and word not in _WORD.findall(shown))
        ]
        if any(map(str.isdigit, new)) or len(new) > 0.4 * len(words):
            return False
    return True


def _useful_links(links: list[Field], texts: list[Field], records: int) -> list[Field]:
    """Links under a kept text or a telling caption, and one more where the records have no link of their own."""
    labelled = {field.link for field in texts if field.type == Type.TEXT or field.has_header}
    headings = {field.heading for field in texts if field.has_header and field.anchor < 0}
    candidates = [
        link
        for link in links
        if not link.is_list
        and len(link.cells) >= (SPARSE + SPARSE * link.has_header) * records
        and (link.distinct > 1 or records == 1)
    ]
    kept: list[Field] = []
    for link in sorted(candidates, key=lambda each: (each.link not in labelled, not each.in_heading, -len(each.cells))):
        twin = _twin_of(link, kept) or _leads_to_same_page(link, kept)
        if twin:
            for text in texts:
                text.link = twin.link if text.link == link.link and text.in_heading else text.link
        elif link.link in labelled or link.neighbours or len(link.routes) == 1 or link.heading in headings:
            headings.discard(link.heading)
            kept.append(link)
    if not any(link.distinct > 0.9 * records and not link.hints & Hint.AUTHOR for link in kept):
        spare = [
            link
            for link in candidates
            if link.distinct > 0.7 * records and not _ACTION_URL.search(link.sample[0][-60:].lower())
            if not any(link is each for each in kept) and _twin_of(link, kept) is None
        ]
        kept += sorted(spare, key=lambda link: (-link.distinct, link.mean_length))[:1]
    return kept


def _leads_to_same_page(link: Field, kept: list[Field]) -> Field | None:
    """A link to the reviews on a product's page, say."""
    record, address = next(iter(link.cells.items()))
    if "#" not in address:
        return None
    page = address.partition("#")[0]
    return next((other for other in kept if other.cells.get(record) == page), None)


def _useful_images(images: list[Field], records: int) -> list[Field]:
    """A record's picture and its author's, but no icons and no second views."""
    varied = [
        image
        for image in images
        if len(image.cells) >= SPARSE * records and (image.distinct > min(3, 0.5 * len(image.cells)) or records == 1)
    ]
    varied.sort(key=lambda image: (image.distinct < 0.5 * records, len(image.cells) < 0.8 * records))
    firsts = {(bool(image.hints & Hint.AUTHOR), image.heading): image for image in reversed(varied)}
    return list(firsts.values())
