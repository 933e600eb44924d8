"""Where a page may say who wrote it and when: in its head, in its JSON-LD, and in the lines around its text."""

import re
from collections.abc import Iterator, Mapping

import numpy as np

from unstencil.arrays import Ints, where
from unstencil.caching import cached_property
from unstencil.content.classifier import Verdicts
from unstencil.content.metadata.candidates import has_letters, letters
from unstencil.language.words import bylines
from unstencil.page import Hint, Page, Role, tags
from unstencil.page.embedded import Embedded, Thing, as_text, types_of

PARAGRAPH = 100  # characters
LONGEST_BYLINE = 120
LONGEST_LINE = 200  # of a text in which a date is looked for
BEFORE_TITLE, AFTER_TITLE, BEFORE_BODY, AFTER_END = 5, 8, 8, 16  # leaves

_WORK = re.compile("Article|Posting|Report|Recipe|Review|Question|HowTo|Episode")
_PAGE = re.compile("Page|VideoObject|CreativeWork")
_ELSEWHERE = Role.FURNITURE | int(Hint.SIDEBAR | Hint.RELATED | Hint.CAROUSEL | Hint.COMMENT)
_ELSEWHERE_AT_END = _ELSEWHERE & ~int(Hint.FOOTER)  # an article has a footer of its own
# A year of this century or the last, or a date in digits. Opening with one digit lets the search skip to the next.
YEAR = re.compile(r"\d(?:(?<!\d\d)(?:(?<=1)9|(?<=2)0)\d\d(?!\d)|[./]\d\d?[./]\d\d)")


class Sources:
    def __init__(self, page: Page, embedded: Embedded, verdicts: Verdicts, thorough: bool) -> None:
        self.page, self.embedded, self.meta, self.thorough = page, embedded, page.meta, thorough
        self.leaves, self.kept, self.tree = verdicts.leaves, verdicts.kept, verdicts.leaves.tree
        self.tag = self.leaves.tag
        prose = where(self.kept & (self.leaves.length >= PARAGRAPH))
        body = prose if len(prose) else where(self.kept)
        self.start, self.end = (int(body[0]), int(body[-1])) if len(body) else (0, 0)

    @cached_property
    def works(self) -> list[tuple[str, Thing]]:
        """What JSON-LD says of the article, and then of the page that it is on."""
        things = [(" ".join(types_of(thing)), thing) for thing in self.embedded.json_ld]
        kinds = (("work", _WORK), ("page", _PAGE))
        return [
            (name, thing)
            for name, kind in kinds
            for thing in [each for types, each in things if kind.search(types)][:2]
        ]

    @cached_property
    def site_names(self) -> set[str]:
        """In bare letters."""
        publishers = (self.embedded.resolve(thing.get("publisher")) for _, thing in self.works)
        sites = (thing for thing in self.embedded.json_ld if "WebSite" in types_of(thing))
        names = [as_text(each.get("name")) for each in (*publishers, *sites) if isinstance(each, dict)]
        names += (self.meta.get(name, "") for name in ("og:site_name", "application-name"))
        host = (self.page.url or "").partition("://")[2].partition("/")[0].removeprefix("www.")
        return set(map(letters, [*names, host, *host.split(".")[:-1]])) - {""}

    @cached_property
    def hints(self) -> Ints:
        """Of each node and the elements around it, less those that hold the whole body."""
        tree, first = self.tree, self.leaves.first
        holds_body = (np.arange(len(tree)) <= first[self.start]) & (tree.end > first[self.end]) if len(first) else True
        return tree.inherit(np.where(holds_body, 0, tree.hints))

    def is_sentence(self, leaf: int) -> bool:
        """Whether it tells of something, where a byline would open with a caption, a name or a date."""
        text = self.leaves.texts[leaf]
        opening = text.split(maxsplit=3)[:3]
        is_prose = len(text) > LONGEST_BYLINE or (text.endswith(".") and sum(map(str.islower, opening)) > 1)
        return is_prose and not any(map(str.isdigit, "".join(opening))) and not PUBLISHED.search(" ".join(opening))

    def leaf_at(self, node: int) -> int:
        """The one that holds the node, or else the next."""
        return int(self.leaves.of_node[min(int(self.leaves.nodes.searchsorted(node)), len(self.leaves.nodes) - 1)])

    def marked(self, selector: str, most: int = 6) -> Iterator[int]:
        """The nodes of the first elements that match."""
        if len(self.leaves) and (elements := self.tree.element[0].select(selector)[:most]):
            nodes, at = self.tree.element.tolist(), 0
            for element in elements:
                try:
                    yield (at := nodes.index(element, at))
                except ValueError:  # it is in a drawing or a template
                    continue


class Zones:
    """Where each leaf lies, seen from the title and the body."""

    def __init__(self, sources: Sources, title: str | None) -> None:
        self._sources, leaves, wanted = sources, sources.leaves, letters(title or "")
        alike = where(np.abs(leaves.length - len(title or "")) <= len(title or "") / 4).tolist()
        titles = [leaf for leaf in alike if has_letters(leaves.texts[leaf], wanted)]
        titles = titles or where(sources.tag == tags.CODE["h1"]).tolist()
        start, end = sources.start, sources.end
        self.title = min(titles, key=lambda at: (not tags.HEADING[sources.tag[at]], abs(at - start)), default=start)
        ranges = {  # a later one wins
            "ending": (end + 1, end + AFTER_END),
            "opening": (start + 1, start + BEFORE_BODY),
            "before_body": (start - BEFORE_BODY, start + 1),
            "after_title": (self.title + 1, self.title + AFTER_TITLE + 1),
            "before_title": (self.title - BEFORE_TITLE, self.title),
        }
        self._zone: dict[int, str] = {}
        for name, (first, stop) in ranges.items():
            self._zone |= dict.fromkeys(range(max(first, 0), min(stop, len(leaves))), name)
        self.near = sorted(self._zone.keys() - {self.title})

    @cached_property
    def with_year(self) -> list[int]:
        """The near leaves whose opening may hold a date."""
        return [leaf for leaf in self.near if YEAR.search(self._sources.leaves.texts[leaf][:LONGEST_LINE])]

    def of(self, leaf: int, node: int | None = None) -> str | None:
        """The name of the leaf's place, or None where it, or that node of it, is in a menu, a sidebar or a comment."""
        sources, zone = self._sources, self._zone.get(leaf, "far")
        hints = int(sources.hints[sources.leaves.first[leaf] if node is None else node])
        if not hints & (_ELSEWHERE_AT_END if zone == "ending" else _ELSEWHERE):
            return zone
        # A first post is often marked as a comment, and an article's header as a sidebar.
        is_beside_title = zone in {"after_title", "before_title"} and not hints & int(Hint.RELATED)
        return zone if (is_beside_title and leaf <= sources.end) or zone == "before_body" else None


def any_word(words: Mapping[str, str]) -> str:
    """A pattern for any word of any language of a word list, the longest first."""
    distinct = {word for listed in words.values() for word in listed.split(",")}
    return "|".join(map(re.escape, sorted(distinct, key=lambda word: (-len(word), word))))


PUBLISHED, UPDATED = (re.compile(any_word(words), re.IGNORECASE) for words in (bylines.PUBLISHED, bylines.UPDATED))
