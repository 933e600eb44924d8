"""Candidates for the title: headings, and what the head states with or without the site's name."""

import re
from collections.abc import Iterator

from unstencil.arrays import where
from unstencil.content.metadata.candidates import Candidates, letters
from unstencil.content.metadata.sources import Sources
from unstencil.page import Role, tags
from unstencil.page.embedded import as_text

LONGEST_TITLE = 300  # characters
SHORT, LONG = 12, 120
FIRST_PART = 1.5  # of two parts that are about as long, the second is the site's name
MOST_HEADINGS = 5
NEAR = 15  # leaves

_DIVIDER = re.compile(r" (?:[|·•»«›–—/~-]|::|--?) |\s*[|｜]\s*|(?<=[^\x00-\x7f])[_-](?=[^\x00-\x7f])")
_HEAD_NAMES = {
    "og:title": "og",
    "twitter:title": "twitter",
    "<title>": "tag",
    "dc.title": "meta",
    "citation_title": "meta",
    "title": "meta",
}


def title_candidates(sources: Sources) -> Candidates:
    found = Candidates()
    stated = [(as_text(sources.meta[name]), kind) for name, kind in _HEAD_NAMES.items() if name in sources.meta]
    stated += ((as_text(thing.get("headline") or thing.get("name")), kind) for kind, thing in sources.works)
    stated = [(text, kind) for text, kind in stated if 0 < len(text) <= LONGEST_TITLE]
    wholes = {letters(text) for text, _ in stated}
    _add_main_headings(found, sources, wholes)
    if len(found.values) == 1 and found.values.keys() & wholes - sources.site_names:
        [title] = found.values.values()
        found.add(title, "agreed")  # the only heading is the very title that is stated
        if not (sources.thorough or _DIVIDER.search(title)) and all(title in text for text, _ in stated):
            return found
    else:
        _add_other_headings(found, sources, wholes)
    parts_of = {text: list(_parts(text, sources.site_names)) for text in dict(stated)}
    for text, kind in stated:
        parts = parts_of[text]
        has_site = any(how == "without_site" for _, how in parts)
        # A bar parts a title from its site or section, where a dash may be the title's own.
        put = found.support if has_site or (parts and "|" in text) else found.add
        put(text, "but_has_site" if has_site else kind, kind == "tag" and bool(parts) and "but_divided")
        for part, how in parts:
            found.add(part, kind if how == "without_site" else f"{'tag' if kind == 'tag' else 'other'}_{how}")
    for key in (found.values.keys() & sources.site_names) if found.values.keys() - sources.site_names else ():
        found.remove(key)
    all_stated, not_sites = "\0".join(wholes), wholes - sources.site_names
    for key, value in found.values.items():
        is_stated = key in all_stated
        words = (letters(word) for word in value.split() if len(word) > 3)
        found.note(
            key,
            is_stated and "in_stated",
            any(whole in key for whole in not_sites - {key}) and "but_around_stated",
            bool(wholes) and not is_stated and not any(word in all_stated for word in words) and "but_unlike_stated",
            len(value.encode()) < SHORT and "but_short",
            len(key) > LONG and "but_long",
        )
    return found


def _add_main_headings(found: Candidates, sources: Sources, wholes: set[str]) -> None:
    leaves, tree = sources.leaves, sources.tree
    in_h1 = where(tree.is_tag("h1") & (tree.text_within > 0) & (tree.text_within <= LONGEST_TITLE))[:MOST_HEADINGS]
    for number, node in enumerate(in_h1.tolist()):
        first, stop = leaves.before[[node, tree.end[node]]].tolist()
        signs = (
            number == 0 and "first_h1",
            len(in_h1) == 1 and "only_h1",
            bool(tree.hidden[node]) and "but_hidden",
            bool(sources.hints[node] & Role.ASIDE) and "but_aside",
            -3 <= sources.start - first <= NEAR and "h1_near_body",
        )
        found.add(
            " ".join(" ".join(leaves.texts[first:stop]).split()), "h1", *signs, stop > first + 1 and "but_several_lines"
        )
        # A kicker often stands in the heading, before the title itself.
        if len(children := tree.children(node)) > 1:
            own = max(children, key=lambda child: tree.text_within[child])
            if (
                own != children[0]
                and tree.name[own] in {"span", "div", "#text"}
                and tree.name[children[0]] in {"span", "div", "small"}
            ):
                found.add(" ".join(tree.text_of(own).split()), "after_kicker", *signs)
            # A label, a subtitle or a byline may share the heading with the title that is stated.
            if letters(text := tree.text_of(own)) in wholes:
                found.add(" ".join(text.split()), "h1", *signs)


def _add_other_headings(found: Candidates, sources: Sources, wholes: set[str]) -> None:
    leaves, is_heading = sources.leaves, tags.HEADING[sources.tag]
    near = range(max(sources.start - NEAR, 0), min(sources.start + 2, len(leaves)))
    headings = [leaf for leaf in near if is_heading[leaf] and leaves.length[leaf] <= LONGEST_TITLE]
    for leaf in headings[-MOST_HEADINGS:]:
        found.add(" ".join(leaves.texts[leaf].split()), "heading", leaf == headings[-1] and "last_heading")
    for text in (leaves.texts[leaf] for leaf in near if SHORT <= leaves.length[leaf] <= LONGEST_TITLE):
        key = letters(text)
        if any(key in whole and (whole.startswith(key) or 3 * len(key) > 2 * len(whole)) for whole in wholes):
            found.add(" ".join(text.split()), "shown")


def _parts(title: str, site_names: set[str]) -> Iterator[tuple[str, str]]:
    """The title without its first or its last part, and its longest part."""
    if not (dividers := list(_DIVIDER.finditer(title))):
        return
    first, last = dividers[0], dividers[-1]
    for rest, cut, how in (
        (title[: last.start()], title[last.end() :], "start"),
        (title[first.end() :], title[: first.start()], "end"),
    ):
        key = letters(cut)
        is_site = any(name in key or (len(key) > 3 and key in name) for name in site_names) and len(cut) < 2 * len(rest)
        yield rest, "without_site" if is_site else how
    parts = _DIVIDER.split(title)
    yield max(parts, key=lambda part: len(part) * (FIRST_PART if part == parts[0] else 1)), "longest"
