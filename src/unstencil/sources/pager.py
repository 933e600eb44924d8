"""Read a list's pager: the link to the next page, or a control that leads there by script or form."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import urlsplit

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, where
from unstencil.language.words import pagers as words
from unstencil.page import Hint, Page, PageLike, Role, Tree, as_page, tags

LONGEST_LABEL = 40  # characters, as are the next three
LONGEST_NUMBER = 10
BETWEEN_NUMBERS = 20
PAGER_LENGTH = 120
MOST_NESTED = 3  # elements from a number up to its link
NEAR_END = 100  # links
MOST_PAGERS = 2  # one above the list and one below; more controls alike belong to the records

# What each sign adds to a link's score.
BY_NUMBER, BY_REL, BY_WORD, BY_NEXT_CLASS, BY_ICON, BY_ARROW, BY_DOUBLE_ARROW, IN_PAGER = 5, 4, 4, 3, 2, 2, 1.5, 1.5
BY_ADDRESS = ENOUGH = 3

_NEXT = re.compile(rf"(?:{words.PAGE} )?{words.NEXT}(?: (?:\d+|{words.PAGE}|{words.RECORDS}))*")
_LOAD_MORE = re.compile(words.LOAD_MORE)
_MORE = re.compile(rf"{words.MORE}(?: \w+){{0,2}}")
_PERIOD = re.compile(rf"\b{words.PERIOD}\b")
_PAGE_IN_ADDRESS = re.compile(
    r"(?:[?&](?:cur(?:rent)?_?)?(?:paged?|pg|seite|pagina)(?:_?(?:no|num|number))?=|/(?:page|seite)[/-])(\d{1,5})(?=[/&]|$)",
    re.IGNORECASE,
)
_PAGE_OF = re.compile(rf"\b{words.PAGE}:? (\d{{1,5}}) ?(?:{words.OF}|/) ?(\d{{1,5}})\b")
_RANGE_OF = re.compile(rf"\b(\d{{1,6}}) ?(?:[-–—]|to) ?(\d{{1,6}}) {words.OF} (\d{{1,3}}(?:[,.]\d{{3}})+|\d{{1,9}})\b")
_NUMBER = re.compile(rf"(?:{words.PAGE} )?(\d{{1,5}})")
_NOT_A_WORD = re.compile(r"[\W_]+")
_ARROWS = frozenset({">", "›", "→", "⟩", "❯", "▶", "►", "▸", "＞", "〉", "->"})
_DOUBLE_ARROWS = frozenset({"»", ">>"})  # these may also lead to the last page
_NEXT_MARK = re.compile(r"(?<![a-z])(?:next|older)(?![a-z])|(?:chevron|angle|arrow|caret)[-_]?(?:right|forward)")
_OTHER_MARK = re.compile(r"(?<![a-z])(?:last|first|slick|swiper|month|year)(?![a-z])|double")
_NEVER_MARK = re.compile("disabled|calendar|carousel")
_CURRENT_MARK = re.compile(r"(?<![a-z])(?:active|current|selected)")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")
_POSITIONS = frozenset("page offset start cursor after before".split())
_PAGING = re.compile(
    r"p|pg|pn|o|b|.*(?:page|offset|start|skip|cursor|after|before|from|first|seite|token).*", re.IGNORECASE
)


def next_link(page: PageLike) -> str | None:
    """The address of a list's next page, with the filters of this one's."""
    return Pager(as_page(page)).link


class _Step(NamedTuple):
    """In a row of page numbers, the current one and the text node of the one after it."""

    number: int
    following: int


class Pager:
    """`number` is the page's place in the list, as far as the caller knows."""

    def __init__(self, page: Page, number: int = 1) -> None:
        self._page, self._tree, self._number = page, page.tree, number

    @cached_property
    def link(self) -> str | None:
        page, tree, here = self._page, self._tree, (self._page.url or "").partition("#")[0]
        links = self._near_ends(tree.is_tag("a") & (tree.text_within <= LONGEST_LABEL))
        scores: defaultdict[str | None, float] = defaultdict(float)
        numbered = set()
        for link, reference in zip(links.tolist(), tree.attribute(links, "href"), strict=True):
            if reference and not reference.startswith("#") and (score := _score(tree, link)) is not None:
                address = page.links.absolute(reference) if score else None
                scores[address] = max(scores[address], score)
                numbered |= {reference} if _PAGE_IN_ADDRESS.search(reference) else set()
        for element in page.document.select(":is(link, a)[rel~=next i][href]")[:1]:
            scores[page.links.absolute(element.attr("href"))] += BY_REL
        for address in {self._address(_around(tree, step.following)) for step in self._steps}:
            scores[address] += BY_NUMBER
        for address in {page.links.absolute(each) for each in numbered}:
            scores[address] += BY_ADDRESS * _counts_up(here, address or "")
        found = {address.partition("#")[0]: score for address, score in scores.items() if address and score >= ENOUGH}
        found.pop(here, None)
        found.pop(page.links.absolute(here) or "", None)
        return _with_filters(max(found, key=found.__getitem__), here) if found else None

    @cached_property
    def control(self) -> int | None:
        """The node of a button, or of a link without an address, that leads to the next page."""
        tree = self._tree
        if numbered := [step.following for step in self._own_steps if not self._address(_around(tree, step.following))]:
            return _around(tree, numbered[0]) or int(tree.parent[numbered[0]])
        is_aside = tree.inherited_hints & (Hint.CAROUSEL | Hint.OVERLAY | Hint.FILTER | Hint.ADVERT) != 0
        in_pager = tree.inherited_hints & Hint.PAGER != 0
        is_pressable = tree.is_tag("a") | tree.is_tag("input") | tree.hinted(Role.CONTROL) | (in_pager & self._is_live)
        is_short = (tree.text_within <= LONGEST_LABEL) & ~tree.is_text & ~tree.hidden
        found = [
            node
            for node in self._near_ends(is_pressable & is_short & (in_pager | ~is_aside)).tolist()
            if (in_pager[node] or _says(tree, node, _NEXT) or _says(tree, node, _LOAD_MORE))
            and (_score(tree, node, is_control=True) or 0) >= ENOUGH
        ]
        innermost = [node for node, later in pairwise([*found, len(tree)]) if later >= tree.end[node]]
        usable = [node for node in innermost if self._is_usable(node)]
        return usable[-1] if 0 < len(usable) <= MOST_PAGERS and not self._is_last(usable[-1]) else None

    def promises_more(self, rows: int) -> bool:
        """Whether its numbers say that a later page has records: "1 **2** 3", "page 2 of 3", or "21–40 of 57"."""
        if self._own_steps:
            return True
        counted = (map(int, match) for match in _PAGE_OF.findall(self._shown))
        if any(current == self._number < last for current, last in counted):
            return True
        ranges = ([int(_NOT_A_WORD.sub("", each)) for each in match] for match in _RANGE_OF.findall(self._shown))
        return any(last - first + 1 == rows and last < total for first, last, total in ranges)

    def _near_ends(self, marked: Bools) -> Ints:
        """A pager stands over a list or under it, so of a great many on one path, those in the middle are records'."""
        tree, nodes = self._tree, where(marked)
        if len(nodes) <= 2 * NEAR_END:
            return nodes
        path = arrays.classes_of(tree.paths(arrays.mix(tree.token, tree.tag))[nodes])[0]
        earlier = arrays.rank_in_group(path)
        is_near = np.minimum(earlier, np.bincount(path)[path] - 1 - earlier) < NEAR_END
        return np.asarray(nodes[is_near | (tree.inherited_hints[nodes] & Hint.PAGER != 0)])

    @property
    def _is_live(self) -> bool:
        """In a browser, a script may listen to any element."""
        return self._page.rendering is not None

    @cached_property
    def _shown(self) -> str:
        return " ".join(" ".join(self._tree.text[self._tree.is_text & ~self._tree.hidden].tolist()).lower().split())

    @cached_property
    def _numbers(self) -> list[tuple[int, int]]:
        """Each text that is only a number: its node and its value."""
        tree = self._tree
        short = where(tree.is_text & (tree.length <= LONGEST_NUMBER)).tolist()
        matches = ((node, _NUMBER.fullmatch(tree.text[node].strip("[]()| ").lower())) for node in short)
        return [(node, int(match[1])) for node, match in matches if match]

    @cached_property
    def _steps(self) -> list[_Step]:
        tree = self._tree
        return [
            _Step(number, node)
            for (current, number), (node, following) in pairwise(self._numbers)
            if following == number + 1
            and tree.text_before[node] - tree.text_before[current + 1] <= BETWEEN_NUMBERS
            and self._leads_on(current, node)
            and not _is_calendar(tree, node)
        ]

    @cached_property
    def _own_steps(self) -> list[_Step]:
        """Those that are surely of this list's pager, and no sizes or quantities to choose from."""
        tree = self._tree
        steps = [step for step in self._steps if not tree.hidden[step.following]]
        in_pager = [step for step in steps if tree.inherited_hints[step.following] & Hint.PAGER]
        steps = in_pager or [step for step in steps if step.number == self._number]
        return steps if len(steps) <= MOST_PAGERS else []

    def _leads_on(self, current: int, following: int) -> bool:
        tree = self._tree
        own, control = _around(tree, current), _around(tree, following)
        if not control:
            return bool(tree.inherited_hints[following] & Hint.PAGER) and self._is_marked(current, own)
        is_bare = not own or (not self._address(own) and bool(self._address(control)))
        return is_bare or self._is_marked(current, own)

    def _is_marked(self, node: int, control: int) -> bool:
        """Whether a number is shown as the current one."""
        tree = self._tree
        holder = control or int(tree.parent[node])
        nodes = [holder, max(int(tree.parent[holder]), 0), int(tree.parent[node])]
        return (
            any(tree.element[each].attr("aria-current") not in {None, "false"} for each in nodes)
            or tree.element[holder].attr("disabled") is not None
            or bool(_CURRENT_MARK.search(_CAMEL_CASE.sub("-", " ".join(tree.classes[nodes])).lower()))
            or (self._page.url is not None and self._address(control) == self._page.url)
        )

    def _address(self, control: int) -> str | None:
        """None unless it is a link to another document."""
        reference = (self._tree.element[control].attr("href") or "").strip() if control else ""
        return None if reference.startswith("#") else self._page.links.absolute(reference)

    def _is_usable(self, node: int) -> bool:
        control = _around(self._tree, node) if self._tree.name[node] not in {"a", "button", "input"} else node
        is_off = (
            self._tree.element[node].closest("[disabled], [aria-disabled=true], [aria-current], .disabled") is not None
        )
        return not is_off and not self._address(control)

    def _is_last(self, control: int) -> bool:
        """Many pagers keep a dead "next" on their last page, which the numbers beside it give away."""
        before = self._tree.text_before
        near = [node for node, _ in self._numbers if 0 <= before[control] - before[node] <= PAGER_LENGTH]
        is_highest = bool(near) and self._is_marked(near[-1], _around(self._tree, near[-1]))
        return is_highest or any(int(current) >= int(last) for current, last in _PAGE_OF.findall(self._shown))


def _text(tree: Tree, node: int) -> str:
    """A submit button shows its value."""
    element = tree.element[node]
    if element.tag == "input":
        kind = (element.attr("type") or "").lower()
        return (
            (element.attr("value") or "").strip()
            if kind in {"submit", "button"}
            else (element.attr("alt") or "") * (kind == "image")
        )
    return " ".join(tree.text[node : tree.end[node]].tolist()).strip()


def _words(label: str) -> str:
    return _NOT_A_WORD.sub(" ", label.lower()).strip()


def _says(tree: Tree, node: int, pattern: re.Pattern[str]) -> bool:
    """Outside a pager, a hidden label must name the page, since "next" alone is also what a carousel says."""
    label = _words(tree.element[node].attr("aria-label") or "")
    return bool(pattern.fullmatch(_words(_text(tree, node))) or (" " in label and pattern.fullmatch(label)))


def _score(tree: Tree, link: int, *, is_control: bool = False) -> float | None:
    """None for one that is switched off, or leads elsewhere."""
    element, inside, text = tree.element[link], slice(link, tree.end[link]), _text(tree, link)
    pictures = tree.attribute(link + where(tree.tag[inside] == tags.CODE["img"]), "alt")
    labels = [_words(label) for label in (text, element.attr("aria-label"), element.attr("title"), *pictures) if label]
    parent = tree.parent[link]
    wrapper = tree.classes[parent] if tree.text_within[parent] == tree.text_within[link] else ""
    # A class such as `disabled:opacity-50` only says how it would look.
    classes = [each for each in " ".join([*tree.classes[inside], wrapper]).split() if ":" not in each]
    marks = _CAMEL_CASE.sub("-", " ".join([*classes, element.attr("id") or ""])).lower()
    has_word = any(map(_NEXT.fullmatch, labels))
    if _OTHER_MARK.search(marks.replace("last", "") if "next" in marks else marks) and not has_word:
        return None
    if _NEVER_MARK.search(marks) or any(map(_PERIOD.search, labels)) or element.attr("aria-disabled") == "true":
        return None
    is_icon = not any(map(str.isalnum, text)) and bool(_NEXT_MARK.search(marks))
    is_paging = not is_control and _is_paging(element.attr("href") or "")
    loads_more = any(
        ((is_control or is_paging) and _LOAD_MORE.fullmatch(each)) or (is_paging and _MORE.fullmatch(each))
        for each in labels
    )
    return (
        BY_WORD * has_word
        + ENOUGH * loads_more
        + (BY_NEXT_CLASS if "next" in marks else BY_ICON) * is_icon
        + BY_ARROW * (text in _ARROWS)
        + BY_DOUBLE_ARROW * (text in _DOUBLE_ARROWS)
        + IN_PAGER * bool(tree.inherited_hints[link] & Hint.PAGER)
    )


def _is_paging(reference: str) -> bool:
    path, _, query = reference.partition("?")
    pairs = (pair.lower().partition("=") for pair in query.split("&"))
    return "/page/" in path or any(name in _POSITIONS and not value.isalpha() for name, _, value in pairs)


def _counts_up(here: str, address: str) -> bool:
    """Whether it is this page's address with the next page number, which a first page may lack."""
    if not (following := _PAGE_IN_ADDRESS.search(address)):
        return False
    number = int(current[1]) if (current := _PAGE_IN_ADDRESS.search(here)) else 1
    paths = {_PAGE_IN_ADDRESS.sub("", each.partition("?")[0]).rstrip("/") for each in (here, address)}
    return int(following[1]) == number + 1 and len(paths) == 1


def _around(tree: Tree, node: int) -> int:
    """The link or button that holds a node, or zero."""
    for _ in range(MOST_NESTED):
        node = max(int(tree.parent[node]), 0)
        if node and (tree.name[node] in {"a", "button"} or tree.element[node].attr("onclick")):
            return node
    return 0


def _is_calendar(tree: Tree, node: int) -> bool:
    """Days, ranks and sizes count up too."""
    if (hints := tree.inherited_hints[node]) & Hint.PAGER:
        return False
    table = tree.element[tree.parent[node]].closest("table")
    is_in_grid = table is not None and len(table.select("tr")) > MOST_PAGERS and not table.select("table")
    return bool(is_in_grid or hints & (Hint.CAROUSEL | Hint.FILTER))


def _with_filters(address: str, here: str) -> str:
    """A link such as `?page=2` leaves it to a script to add the search."""
    try:
        link, current = urlsplit(address), urlsplit(here)
    except ValueError:
        return address
    given = {pair.partition("=")[0] for pair in link.query.split("&")}
    if link.path != current.path or not all(map(_PAGING.fullmatch, given)):
        return address
    # They stay as written, since they may not be UTF-8.
    named = ((pair.partition("=")[0], pair) for pair in current.query.split("&") if pair)
    filters = [pair for name, pair in named if name not in given and name.lower() not in _POSITIONS]
    return link._replace(query="&".join([*filters, link.query])).geturl()
