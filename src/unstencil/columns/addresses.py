"""Choose the links and pictures that are worth a column, and name them."""

import re
from collections.abc import Iterator

from unstencil.columns.field import Field
from unstencil.columns.names import Basis, as_name
from unstencil.columns.values import IN_ORDER, Kind, Value
from unstencil.language.phrases import contents
from unstencil.page import Hint

SPARSE = 0.3  # links and pictures in fewer rows than this are decoration
MOST_COMPARED = 30
FEW_PICTURES = 6
LONG_ADDRESS = 400  # a record's own link is the shortest of those that tell it from the others

_ACTION_URL = re.compile(r"log_?in|sign_?(?:in|up)|register|reply|quote|report|vote|cart|wishlist|compare|hide|edit")
# The links of these lead to something else than the record.
_OTHERS = frozenset(
    "author last_author category tags company brand seller publisher location venue author_role author_posts".split()
)
_OF_THE_RECORD = frozenset({"title", "date", "rank", "description", "price", "text"})


def name_links(links: list[Field], texts: list[Field], buttons: list[Field]) -> list[Field]:
    """The record's own link as `url`, and the link of each named text beside it."""
    if not links:
        return []
    by_node = {value.owner: value for field in links for value in field.values}
    linked = {text: found for text in texts if (found := _link_of(text, links[0], by_node))}
    singles = sorted((field for field in links if not field.is_list), key=lambda each: -len(each.cells))
    own = _own_link(singles[:MOST_COMPARED], linked)
    kept = [_named(own, "url")] if own else []
    captioned = {each: found for each in buttons if _is_telling(each) and (found := _link_of(each, links[0], by_node))}
    for text, link in (linked | captioned).items():
        name = as_name(text.first.text) if text in captioned else text.name * (text.basis != Basis.NONE)
        is_varied = link.distinct > 1 or link.rows == 1
        if name and is_varied and link.filled >= SPARSE and not any(_leads_to(link, each) for each in kept):
            kept.append(_named(link, f"{name}_url"))
    return kept


def _named(field: Field, name: str) -> Field:
    field.name, field.meaning, field.basis = name, name, Basis.MODEL
    return field


def _link_of(text: Field, model: Field, by_node: dict[int, Value]) -> Field | None:
    if text.is_list or not any(text.links):
        return None
    anchor = text.excerpt.anchor.data
    links = {
        value.row: link for value in text.values if (link := by_node.get(anchor[value.owner])) and link.row == value.row
    }
    return Field(model.excerpt, list(links.values()), model.rows) if links else None


def _is_telling(button: Field) -> bool:
    """As `PDF` is, and `Read more` is not."""
    is_short = button.is_fixed and button.kind == Kind.TEXT and len(button.first.text.split()) <= 2
    return is_short and "action" not in contents().within(button.first.text) and not _is_action(button.links[0] or "")


def _is_action(address: str) -> bool:
    return bool(_ACTION_URL.search(address[-60:].lower()))


def _leads_to(link: Field, other: Field) -> bool:
    """Whether it leads to the other's page, or to a place on it."""
    pairs = [(cell, other.cells.get(row)) for row, cell in list(link.cells.items())[:5]]
    return 2 * sum(known in (cell, cell.partition("#")[0]) for cell, known in pairs) > len(pairs)


def _own_link(links: list[Field], linked: dict[Field, Field]) -> Field | None:
    title = next((link for text, link in linked.items() if text.meaning == "title"), None)

    def merit(link: Field) -> float:
        meanings = {text.meaning for text, each in linked.items() if each.cells.get(link.first.row) == link.first.text}
        twins = sum(other.cells.get(link.first.row) == link.first.text for other in links)
        signs = bool(meanings & _OF_THE_RECORD) + min(twins, 3) / 4 - link.position / 10
        signs -= min(link.mean_length / LONG_ADDRESS, SPARSE)
        is_other = (meanings & _OTHERS or link.hints & Hint.AUTHOR) and not meanings & _OF_THE_RECORD
        is_other = is_other and (
            link.distinct < link.rows or meanings.isdisjoint({"publisher", "location"})
        )  # a source's link is the story's, and an address's is the home's
        return (
            (1 + signs) * link.distinct / link.rows
            - 2 * bool(is_other)
            - (not meanings and _is_action(link.first.text))
        )

    best = title if title and 2 * title.distinct > len(title.cells) else max(links, key=merit, default=None)
    if best is None or (best is not title and merit(best) < 2 * SPARSE):
        return None
    twins = [link for link in links if _leads_to(best, link)]
    return _completed(best, twins)


def _completed(best: Field, others: list[Field]) -> Field:
    """With the first of the others' values in each row that it lacks."""
    firsts: dict[int, Value] = {}
    for value in (value for field in (best, *others) for value in field.values):
        firsts.setdefault(value.row, value)
    return best.with_values(firsts.values(), is_list=False)


def name_images(images: list[Field], texts: list[Field], links: list[Field]) -> Iterator[Field]:
    """A record's main picture, all its pictures where it has several, and its author's. Icons are left out."""
    own = next((link for link in links if link.name == "url"), None)
    owners = {link.name.removesuffix("_url"): link for link in links if link.name.removesuffix("_url") in _OTHERS}
    is_thread = any(text.meaning == "text" for text in texts) and any(text.meaning == "author" for text in texts)
    groups: dict[str, list[Field]] = {}
    for image in images:
        is_icons = image.is_list and 4 * image.distinct < len(image.values)
        if (2 * image.distinct > min(len(image.values), FEW_PICTURES) and not is_icons) or image.rows == 1:
            leads = (
                name
                for name, link in owners.items()
                if image.links[0] and link.cells.get(image.first.row) == image.links[0]
            )
            owner = next(leads, "author" if image.hints & Hint.AUTHOR or (is_thread and image.position < 0.4) else "")
            groups.setdefault(owner, []).append(image)

    def merit(image: Field) -> float:
        is_own = bool(own and image.links[0] and own.cells.get(image.first.row) == image.links[0])
        variety = min(image.distinct / len(image.cells), 1)
        return (
            image.filled * (1 + variety)
            + is_own / 2
            - image.position / 2
            - bool(image.excerpt.tree.hidden[image.first.node]) / 4
        )

    if "" not in groups and (logos := next((name for name in groups if "author" not in name), None)):
        groups[""] = groups.pop(logos)
    for owner, group in groups.items():
        group.sort(key=merit, reverse=True)
        main = _completed(group[0], [each for each in group if _stands_in(each, group[0])])
        if main.filled >= (SPARSE / 2 if main.distinct > 1 else SPARSE):
            yield _named(main, f"{owner}_image" if owner else "image")
            alike = sorted(
                (value for each in group if _are_views(each, group[0]) for value in each.values), key=IN_ORDER
            )
            views = {(value.row, value.text): value for value in reversed(alike)}
            if not owner and len(views) > (1 + SPARSE) * len(main.cells):
                yield _named(main.with_values(views.values(), is_list=True), "images")


def _stands_in(image: Field, main: Field) -> bool:
    """Whether it is the main picture of rows that are built in another way."""
    return 2 * len(image.cells.keys() - main.cells.keys()) > len(image.cells)


def _are_views(image: Field, main: Field) -> bool:
    return image is main or (image.distinct >= 0.8 * len(image.cells) and abs(image.position - main.position) < 0.25)
