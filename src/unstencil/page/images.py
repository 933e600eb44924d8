"""Which picture an `<img>` ends up showing, also where a script loads it late."""

import re
from collections.abc import Iterator
from functools import lru_cache

from turbohtml import Element

# Each lazy loader names its attribute differently: data-src, data-lazy-src, nitro-lazy-src, data-original.
_LAZY_SOURCE = re.compile(
    r"(?:[a-z]+-)*(?:lazy|lzl|defer)-?(?:src|load)?|data-(?:src|original(?:-src)?|echo|actualsrc|cfsrc)"
)
_SOURCE_SET = re.compile(r".*src-?set")
_OTHER_SOURCE = re.compile(r"data-.*(?:src|image|img|url).*")
_PICTURE_FILE = re.compile(r"[^\s\"'<>{}]+\.(?:jpe?g|png|webp|avif|gif|svg)(?:[?#]\S*)?", re.IGNORECASE)

_BLANK_WORDS = "blank|spacer|pixel|transparent|trans|clear|cleardot|empty|loading|loader|spinner|lazy|lazyload|1x1|1px"
_FILLER_WORDS = r"image|img|default|preview|load|dot|small|large|gr[ae]y|white|\d+x\d+|[0-9a-f]{8,}"
# `pixel.gif` stands in for a picture. `pixel-9-pro.jpg` says more, and `clear.jpg` is a photograph.
_PLACEHOLDER_FILE = re.compile(
    rf"(?:(?:{_FILLER_WORDS})[-_.])*(?:{_BLANK_WORDS})(?:[-_.](?:{_BLANK_WORDS}|{_FILLER_WORDS}))*\.(?:gif|png|svg)"
    rf"|(?:(?:{_BLANK_WORDS}|{_FILLER_WORDS})[-_.])*(?:placeholder|spacer|1x1)(?:[-_.](?:{_FILLER_WORDS}))*\.\w+",
    re.IGNORECASE,
)
_LONGEST_PLACEHOLDER_NAME = 80


def image_source(image: Element) -> str | None:
    """The reference as the page writes it, or None where there is only a placeholder."""
    return next((source for source in _candidates(image) if source and not _is_placeholder(source)), None)


def _candidates(image: Element) -> Iterator[str | None]:
    lazy, source_sets, others = _attributes_by_role(tuple(image.attrs))
    yield from map(image.attr, lazy)
    yield image.attr("src")
    yield from (_first_of_set(image.attr(name)) for name in source_sets)
    if picture := image.closest("picture"):
        for source in picture.iter_elements("source"):
            yield from (_first_of_set(source.attr(name)) for name in _attributes_by_role(tuple(source.attrs))[1])
    yield from filter(_PICTURE_FILE.fullmatch, (image.attr(name) or "" for name in others))
    if (fallback := _fallback_for(picture or image)) is not None:
        yield fallback.attr("src")


@lru_cache(maxsize=1024)
def _attributes_by_role(names: tuple[str, ...]) -> tuple[list[str], list[str], list[str]]:
    lazy, source_sets, others = (
        [*filter(role.fullmatch, names)] for role in (_LAZY_SOURCE, _SOURCE_SET, _OTHER_SOURCE)
    )
    return lazy, source_sets, others


def _is_placeholder(source: str) -> bool:
    source = source.strip()
    if source in {"", "#", "true", "false", "1"} or source.startswith(("data:", "about:", "blob:")):
        return True
    name = source.partition("?")[0].rpartition("/")[2]
    return len(name) <= _LONGEST_PLACEHOLDER_NAME and bool(_PLACEHOLDER_FILE.fullmatch(name))


def _first_of_set(candidates: str | None) -> str | None:
    words = (candidates or "").split(maxsplit=1)
    return words[0].rstrip(",") if words else None


def _fallback_for(image: Element) -> Element | None:
    """The copy for readers with no scripts, which stands right beside the image."""
    for siblings in (image.next_siblings, image.previous_siblings):
        beside = next((each for each in siblings if isinstance(each, Element)), None)
        if beside is not None and beside.tag == "noscript" and (copy := beside.find("img")) is not None:
            return copy
    return None
