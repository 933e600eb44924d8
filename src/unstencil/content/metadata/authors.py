"""Candidates for the author. Several people are one value, joined by semicolons."""

import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from unstencil.arrays import where
from unstencil.content.metadata.candidates import ANY, Candidates, Evidence, letters
from unstencil.content.metadata.sources import PUBLISHED, UPDATED, Sources, Zones, any_word
from unstencil.language.words import bylines
from unstencil.page import Hint, tags
from unstencil.page.embedded import as_list, as_text, types_of

LONGEST_NAME = 60  # characters
LONGEST_LINE = 160
LONGEST_DATE_LINE = 90
MOST_WORDS = 5  # of a name
MOST_MARKED = 10

# These two are for `_lowered` texts, since a search that ignores case takes three times as long.
_BY = re.compile(rf"(?<!\w)(?:{any_word(bylines.BY)})(?:\s*[:：/]\s*|\s+)")
_ONLY_BY = re.compile(rf"(?:{any_word(bylines.BY)})\s*[:：]?")
_AND = re.compile(rf"\s*[,;&、，]\s*(?:(?:{any_word(bylines.AND)}) )?| (?i:{any_word(bylines.AND)}) ")
_ENDS_NAMES = re.compile(r"\s[-–—/]\s|[|·•(\n@:（]|\d")
_LEADS_TO_BYLINE = re.compile(r"[\d|·•–—-]\W*(?:\w{1,3}\W*)?$")
_DATED = re.compile(r"\d.*(?:19|20)\d\d|(?:19|20)\d\d.{1,3}\d")
_DATE_CAPTION = re.compile(rf"(?:{PUBLISHED.pattern}|{UPDATED.pattern})\w{{0,3}}\W?", re.IGNORECASE)
_PARTICLE = re.compile(any_word(bylines.PARTICLES))
_META_NAME = re.compile(r"(?:author|creator|byline|byl)s?(?:[:_.-]?name)?$")
_AFTER_NAMES = re.compile(r"\s[-–—|/]\s|\s?\(|\s@")
_AUTHOR_LINKS = "[rel~=author], [itemprop~=author], [itemprop~=creator], a[href*='/author'], a[href*='/autor']"


def author_candidates(sources: Sources, find_zones: Callable[[], Zones]) -> Candidates:
    found = Candidates()

    def add(names: Iterable[str], *evidence: Evidence) -> None:
        found.add("; ".join({letters(name): name for name in names if _may_be_a_name(name)}.values()), *evidence)

    for kind, thing in sources.works:
        people = list(map(sources.embedded.resolve, as_list(thing.get("author"))))
        is_person = any(isinstance(each, dict) and types_of(each) == ["Person"] for each in people)
        written = [name for each in people for name in as_list(each.get("name") if isinstance(each, dict) else each)]
        add((name for text in written for name in _stated_names(as_text(text))), kind, is_person and "person")
        if is_person and _is_settled(found, sources):
            return found
    for name, value in sources.meta.items():
        if _META_NAME.search(name) and not name.startswith("twitter"):
            add(_stated_names(as_text(value)), "meta_author" if name == "author" else "meta_other")
        elif name.startswith("twitter:label") and _ONLY_BY.fullmatch(_lowered(value)):
            add(_stated_names(as_text(sources.meta.get(name.replace("label", "data")))), "meta_other")
    if _is_settled(found, sources):
        return found
    zones = find_zones()
    for names, *evidence in (*_marked(sources, zones), *_bylines(sources, zones)):
        add(names, *evidence)
    for key, value in list(found.values.items()):
        names, is_shown = (
            value.split("; "),
            any(name.startswith(("by_", "link", "person")) for name in found.evidence[key]),
        )
        is_site = any(site in key or key in site for site in sources.site_names if len(site) > 2)
        is_part = any(key in other and "; " in found.values[other] for other in found.values if other != key)
        is_phrase = not all(len(name.split()) <= 3 and _is_capitalised(name) for name in names)
        is_word = " " not in value and value.isascii()
        found.note(
            key,
            is_word and "but_one_word",
            is_phrase and "but_phrase",
            is_site and "but_site",
            is_part and "but_one_of_several",
        )
        if key in sources.site_names and not is_shown:
            found.remove(key)
    return found


def _is_settled(found: Candidates, sources: Sources) -> bool:
    """Whether a full name is stated twice, or as a person's. Nothing on the page would outweigh it."""
    return not sources.thorough and any(
        " " in value and len(found.evidence[key] - {ANY}) > 1 and key not in sources.site_names
        for key, value in found.values.items()
    )


Found = tuple[list[str], *tuple[Evidence, ...]]


def _marked(sources: Sources, zones: Zones) -> Iterator[Found]:
    """Elements whose attributes or classes say that they name an author."""
    tree, by_leaf = sources.tree, dict[int, list[str]]()
    for node in sources.marked(_AUTHOR_LINKS, MOST_MARKED):
        element, leaf = tree.element[node], sources.leaf_at(node)
        if place := zones.of(leaf, node):
            inner = element.select_one("[itemprop~=name]")
            text = (
                (element.attr("content") or tree.text_of(node))
                if inner is None
                else inner.attr("content") or inner.text
            )
            names = _stated_names(" ".join(text[:LONGEST_LINE].split()))
            yield names, "link" if element.tag == "a" else "microdata", f"marked_{place}"
            by_leaf.setdefault(leaf, []).extend(names)
    yield from ((names, "links_together") for names in by_leaf.values() if len(set(names)) > 1)
    hinted = where(tree.hinted(Hint.AUTHOR) & (tree.text_within > 2) & (tree.text_within <= LONGEST_LINE))
    for node in hinted[
        np.argsort(np.abs(sources.leaves.before[hinted] - zones.title), kind="stable")[:MOST_MARKED]
    ].tolist():
        if place := zones.of(sources.leaf_at(node), node):
            text, classes = tree.text_of(node), tree.classes[node].lower()
            kind = "class_author" if "author" in classes or "byline" in classes else "class_user"
            text = text[by.end() :] if (by := _BY.search(_lowered(text))) else text
            names = _leading_names(text) or [text] * (len(text.split()) == 1)
            if kind == "class_user" and place == "far":
                continue
            if not text.startswith(f"{names[0] if names else ''}:"):  # a caption, such as `Photo:`
                yield names, kind, "name" in classes and "class_name", f"class_{place}"


def _bylines(sources: Sources, zones: Zones) -> Iterator[Found]:
    """Short lines near the title or the end: `By Ann Lee`, or a name beside a date."""
    texts = sources.leaves.texts
    dated = [leaf for leaf in zones.with_year if len(texts[leaf]) <= LONGEST_DATE_LINE and _DATED.search(texts[leaf])]
    beside_date = {leaf + step for leaf in dated for step in (-1, 0, 1)}
    for leaf in (each for each in zones.near if len(texts[each]) <= LONGEST_LINE):
        text, is_captioned = texts[leaf], leaf > 0 and _ONLY_BY.fullmatch(_lowered(texts[leaf - 1]))
        if not ((by := _BY.search(_lowered(text))) or is_captioned or leaf in beside_date):
            continue
        if not (place := zones.of(leaf)) or (sources.is_sentence(leaf) and not (by and by.start() == 0)):
            continue
        if is_captioned:
            yield _leading_names(text), "by_above", f"by_{place}"
        elif by:
            lead, rest = text[: by.start()].strip(), text[by.end() :]
            is_handle = len(_ENDS_NAMES.split(rest)[0].split()) == 1 and not rest.endswith(".")
            if not lead or _LEADS_TO_BYLINE.search(lead) or PUBLISHED.match(lead):
                names = _leading_names(rest) or rest.split()[:is_handle]
                yield names, "by_later" if lead else "by_first", f"by_{place}"
        elif place != "opening" and not tags.HEADING[sources.tag[leaf]] and (names := _leading_names(text)):
            is_all = len(_ENDS_NAMES.split(text)[0].strip(" ,")) <= len(", ".join(names)) + len(" and")
            if " " in names[0] and is_all and not _DATED.search(text[: len(names[0]) + 4]):
                yield names, f"beside_date_{place}"


def _stated_names(text: str) -> list[str]:
    """From a value that is meant to be names, but may have a caption before them or a role after."""
    text = text[by.end() :] if (by := _BY.match(_lowered(text))) else text
    text = _AFTER_NAMES.split(text, maxsplit=1)[0]
    parts = _AND.split(text)
    full = [part for part in parts if " " in part.strip() and _is_capitalised(part)]
    return [name.strip(" ,") for name in (full if full and full[0] == parts[0] else [text])]


def _leading_names(text: str) -> list[str]:
    """The capitalised words that a line opens with, as the names of one or more people."""
    names: list[str] = []
    for part in _AND.split(_ENDS_NAMES.split(text.strip(), maxsplit=1)[0]):
        words, taken = part.split(), list[str]()
        for word in words:
            if (word[0].islower() and not (taken and _PARTICLE.fullmatch(word))) or _DATE_CAPTION.fullmatch(word):
                break
            taken.append(word)
        while taken and not (taken[-1][0].isalpha() and not taken[-1][0].islower()):
            taken.pop()
        if not taken or len(taken) > MOST_WORDS or (names and len(taken) < 2 and taken[0].isascii()):
            break
        names.append(" ".join(taken).rstrip("."))
        if len(taken) < len(words):
            break
    return names


def _lowered(text: str) -> str:
    """With each character still in its place, though the Turkish `İ` is two in lower case."""
    return text.replace("İ", "i").lower()


def _is_capitalised(name: str) -> bool:
    return all(not word[0].islower() or _PARTICLE.fullmatch(word) for word in name.split())


def _may_be_a_name(name: str) -> bool:
    return (
        1 < len(name) <= LONGEST_NAME
        and "://" not in name
        and any(map(str.isalpha, name))
        and not _ONLY_BY.fullmatch(_lowered(name))
    )
