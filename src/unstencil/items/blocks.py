"""An item's larger parts: its description, its picture, and a recipe's lists."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, where
from unstencil.items.candidates import Evidence
from unstencil.items.keys import text_key
from unstencil.items.vocabulary import caption_means
from unstencil.page import Hint, Page, Role, tags

SHORTEST_DESCRIPTION = 20
MOST_DESCRIPTIONS = 6
LONGEST_HEADING = 40
MOST_BLOCKS = 400
OPENING = 30  # characters, by which a text is found again
SMALLEST_PICTURE = 100  # pixels
MOST_PICTURES = 40

_ELSEWHERE = Role.FURNITURE | int(Hint.RELATED | Hint.COMMENT | Hint.ADVERT)
_TITLES = tags.HEADING | tags.any_of("dt summary strong b")


def description_of(evidence: Evidence) -> str | None:
    """The block that the page calls so. If the page also states one, the block must agree with it."""
    statements, view = evidence.stated.values["description"], evidence.view
    own, teasers = (
        _wordy(_without_markup(each.text) for each in statements if each.source == source)
        for source in ("schema", "head")
    )
    headed, marked = (_wordy(map(view.text_of, find(evidence, "description"))) for find in (_headed, _marked))
    openings = [text_key(text)[:OPENING] for text in (*own, *teasers)]
    agreed = [text for text in (*headed, *marked) if any(opening in text_key(text) for opening in openings)]
    others = (text for text in (*own, *headed, *teasers, *marked) if text_key(text) != evidence.title.key)
    return next(iter(agreed), None) or next(others, None)


def _wordy(texts: Iterable[str]) -> list[str]:
    return list(islice((text for text in texts if len(text) >= SHORTEST_DESCRIPTION), MOST_DESCRIPTIONS))


def list_of(evidence: Evidence, field: str) -> list[str] | None:
    """`ingredients` or `instructions`."""
    view, tree = evidence.view, evidence.view.tree
    if stated := evidence.stated.lists.get(field):
        return list(map(_without_markup, stated))
    for block in chain(_headed(evidence, field), _marked(evidence, field)):
        entries = block + where(tree.is_tag("li")[block : tree.end[block]])
        lines = [" ".join(view.text_of(each).split()) for each in entries.tolist()] or view.text_of(block).splitlines()
        if len(lines := [line for line in lines if line and field not in caption_means(line)]) > 1:
            return lines
    return None


def image_of(evidence: Evidence) -> str | None:
    """The stated picture, or else the one nearest to the title, above all if it bears the title's words."""
    tree, links = evidence.view.tree, evidence.view.page.links
    stated = (links.absolute(each.text) for each in evidence.stated.values["image"])
    if found := next((each for each in stated if each and "logo" not in each.rpartition("/")[2].lower()), None):
        return found
    images = where(tree.is_tag("img") & ~tree.hidden & (evidence.around.hints & (_ELSEWHERE | Hint.HEADER.value) == 0))
    images = images[tree.text_within[evidence.around.common[images]].argsort(kind="stable")[:MOST_PICTURES]]
    is_named = [
        len(key := text_key(alt or "")) > 2 and key[:OPENING] in evidence.title.key
        for alt in tree.attribute(images, "alt")
    ]
    for _, image in sorted(zip(is_named, images.tolist(), strict=True), key=lambda each: not each[0]):
        element = tree.element[image]
        is_small = (width := element.attr("width") or "").isdecimal() and int(width[:6]) < SMALLEST_PICTURE
        address = links.image(element)
        if address and not is_small and not any(sign in address.lower() for sign in ("logo", ".svg", ".gif", "icon")):
            return address
    return None


def _own_elements(evidence: Evidence) -> Bools:
    """Those after the title that are neither hidden nor beside the item."""
    tree, around = evidence.view.tree, evidence.around
    is_own = ~tree.is_text & ~tree.hidden & (around.hints & _ELSEWHERE == 0)
    is_own[: evidence.view.nodes[around.place] + 1] = False
    return np.asarray(is_own)


def _headed(evidence: Evidence, meaning: str) -> Iterator[int]:
    """The elements that follow a heading with this meaning."""
    view, tree = evidence.view, evidence.view.tree
    is_short = (tree.text_within > 0) & (tree.text_within <= LONGEST_HEADING)
    for heading in where(_own_elements(evidence) & _TITLES[tree.tag] & is_short)[:MOST_BLOCKS].tolist():
        if meaning in caption_means(view.text_of(heading)):
            yield from _under(evidence, heading)


def _marked(evidence: Evidence, meaning: str) -> Iterator[int]:
    """The elements whose markup has this meaning. Of nested ones, the inner has less of what is around the text."""
    view, tree = evidence.view, evidence.view.tree
    large = where(_own_elements(evidence) & (tree.text_within > LONGEST_HEADING))[:MOST_BLOCKS]
    marked = arrays.ints(each for each in large.tolist() if meaning in view.markup(each))
    yield from marked[tree.end[marked] <= arrays.following(marked, len(tree))].tolist()


def _under(evidence: Evidence, heading: int) -> Iterator[int]:
    tree = evidence.view.tree
    while heading > 0 and tree.text_within[tree.parent[heading]] == tree.text_within[heading]:
        heading = int(tree.parent[heading])
    later = [each for each in tree.children(tree.parent[heading]) if each > heading and tree.text_within[each]]
    yield from later[:1] if heading > 0 else ()


def _without_markup(text: str) -> str:
    """A stated text is often HTML."""
    if "<" not in text or ">" not in text:
        return text
    return Page(text).tree.text_of(0)
