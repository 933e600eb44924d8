"""Find the link to a list's next page."""

import re
from collections import defaultdict
from itertools import pairwise
from urllib.parse import urlsplit

from unstencil.arrays import where
from unstencil.page import Hint, Page, Tree

LONGEST_LABEL = 40
ENOUGH = 3

_NEXT = re.compile(
    r"(?:go to (?:the )?)?(?:next|weiter|vor(?:wärts)?|nächste|suivante?|siguientes?|próxim[ao]"
    r"|seguinte|successiv[ao]|avanti|volgende"
    r"|nästa|neste|næste|seuraava|następn[ay]|dalej|další|következő|următo(?:are|r)a?|sonraki|ileri|επόμεν[ηο]|след(?:ующая)?"
    r"|далее|дальше|впер[её]д|наступна|далі|التالي|التالية|הבא|بعدی|अगला|ถัดไป|berikutnya|selanjutnya|tiếp|次|次へ|次のページへ?"
    r"|下一[页頁]|下[页頁]|后页|다음|older|ältere|plus anciens)"
    r"(?: (?:\d+|page|seite|pagina|página|sida|strona|страница|페이지"
    r"|results|posts|entries|articles|beiträge|einträge))*"
)
_PAGE_FIRST = re.compile(r"^(?:page|página|pagina|trang) ")
_ARROWS = frozenset({">", "›", "→", "⟩", "❯", "▶", "►", "▸", "＞", "〉", "->", "»", ">>"})
_NEXT_MARK = re.compile(r"(?<![a-z])(?:next|older)(?![a-z])|(?:chevron|angle|arrow|caret)[-_]?(?:right|forward)")
_OTHER_MARK = re.compile(r"(?<![a-z])(?:last|first|disabled|slick|swiper|carousel|month|year)(?![a-z])|double")
_NUMBER = re.compile(r"(?:page )?(\d{1,5})")
_NOT_A_WORD = re.compile(r"[\W_]+")
_POSITIONS = frozenset("page offset start cursor after before".split())
_PAGING = re.compile(
    r"p|pg|pn|o|b|.*(?:page|offset|start|skip|cursor|after|before|from|first|seite|token).*", re.IGNORECASE
)


def next_link(page: Page) -> str | None:
    """The address of the next page, with the filters of this one's. Each sign adds to a link's score."""
    tree, here = page.tree, (page.url or "").partition("#")[0]
    links = where(tree.is_tag("a"))
    scores: defaultdict[str | None, float] = defaultdict(float)
    for link, reference in zip(links.tolist(), tree.attribute(links, "href"), strict=True):
        if tree.text_within[link] <= LONGEST_LABEL and reference and not reference.startswith("#"):
            address = page.links.absolute(reference)
            scores[address] = max(scores[address], _score(tree, link))
    for link in page.document.select(":is(link, a)[rel~=next i][href]")[:1]:
        scores[page.links.absolute(link.attr("href"))] += 4
    for address in {page.links.absolute(tree.element[link].attr("href")) for link in _after_current(page)}:
        scores[address] += 5
    found = {address.partition("#")[0]: score for address, score in scores.items() if address and score >= ENOUGH}
    found.pop(here, None)
    return _with_filters(max(found, key=found.__getitem__), here) if found else None


def _score(tree: Tree, link: int) -> float:
    element, inside = tree.element[link], slice(link, tree.end[link])
    text = " ".join(tree.text[inside].tolist()).strip()
    labels = (
        text,
        element.attr("aria-label"),
        element.attr("title"),
        *tree.attribute(link + where(tree.is_tag("img")[inside]), "alt"),
    )
    words = [_PAGE_FIRST.sub("", _NOT_A_WORD.sub(" ", label.lower()).strip()) for label in labels if label]
    parent = tree.parent[link]
    wrapper = tree.classes[parent] if tree.text_within[parent] == tree.text_within[link] else ""
    marks = re.sub(
        r"(?<=[a-z])(?=[A-Z])", "-", " ".join([*tree.classes[inside], wrapper, element.attr("id") or ""])
    ).lower()
    is_in_pager = bool(tree.inherited_hints[link] & Hint.PAGER)
    if _OTHER_MARK.search(marks.replace("last", "") if "next" in marks else marks) and not any(
        map(_NEXT.fullmatch, words)
    ):
        return 0
    if "disabled" in marks or element.attr("aria-disabled") == "true" or re.search("calendar|carousel", marks):
        return 0
    is_wordless = not any(map(str.isalnum, text))
    return (
        4 * any(map(_NEXT.fullmatch, words))
        + (3 if "next" in marks else 2) * (is_wordless and bool(_NEXT_MARK.search(marks)))
        + (1.5 if text in {"»", ">>"} else 2) * (text in _ARROWS)
        + 1.5 * is_in_pager
    )


def _after_current(page: Page) -> list[int]:
    """In a row of page numbers, the link whose number follows the current one."""
    tree = page.tree
    short = where(tree.is_text & (tree.length <= 10))
    numbered = [
        (node, int(match[1]))
        for node in short.tolist()
        if (match := _NUMBER.fullmatch(tree.text[node].strip("[]()| ").lower()))
    ]
    found = []
    for (current, number), (node, following) in pairwise(numbered):
        if following != number + 1 or tree.text_before[node] - tree.text_before[current + 1] > 20:
            continue
        own, link = _link_around(tree, current), _link_around(tree, node)
        if link and _is_current(page, current, own) and not _is_calendar(tree, node):
            found.append(link)
    return found


def _link_around(tree: Tree, node: int) -> int:
    for _ in range(3):
        node = max(int(tree.parent[node]), 0)
        if tree.name[node] == "a" and tree.element[node].attr("href") not in {None, "", "#"}:
            return node
    return 0


def _is_current(page: Page, node: int, link: int) -> bool:
    tree = page.tree
    if not link or tree.element[link].attr("aria-current") not in {None, "false"}:
        return True
    marks = f"{tree.classes[link]} {tree.classes[tree.parent[link]]} {tree.classes[tree.parent[node]]}".lower()
    return (
        bool(re.search(r"(?<![a-z])(?:active|current|selected)", marks))
        or page.links.absolute(tree.element[link].attr("href")) == page.url
    )


def _is_calendar(tree: Tree, node: int) -> bool:
    """Days, ranks and sizes count up too."""
    table = tree.element[tree.parent[node]].closest("table")
    is_in_grid = (
        table is not None
        and len(table.select("tr")) > 2
        and not table.select("table")
        and not tree.inherited_hints[node] & Hint.PAGER
    )
    return bool(
        is_in_grid
        or (tree.inherited_hints[node] & (Hint.CAROUSEL | Hint.FILTER) and not tree.inherited_hints[node] & Hint.PAGER)
    )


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
