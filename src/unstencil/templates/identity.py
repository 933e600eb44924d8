"""What a person would call a template: whether it is a list, the pattern of its addresses, and a name."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from textwrap import shorten
from typing import Literal

from unstencil import arrays
from unstencil.arrays import totals_before, where
from unstencil.page import Hint, Page
from unstencil.page.embedded import Embedded, as_text, types_of
from unstencil.page.links import host_of
from unstencil.records.find.regions import Search, main_region

TemplateKind = Literal["list", "detail"]

IN_LIST = 0.6  # the share of a list page's own text that is in its records
LISTS = 0.4  # of the pages; the others may have one record, or none
FEWEST_RECORDS = 3
FEWEST_FACTS = 2  # captioned ones over its list, which make a page one about a single thing
LONGEST_NAME_PART = 40

_TITLE_PARTS = re.compile(r" [|·•»–—:-]+ |: |[|｜]")
_PLAIN_STEP = re.compile(r"[^\W\d_]{3,20}(?:[-_][^\W\d_]{1,20}){0,2}")
_EMPTY_STEPS = frozenset({"page", "pages", "node", "html", "index", "stable", "latest"})
_SUBJECTS = {
    "Product": "product",
    "ProductGroup": "product",
    "JobPosting": "job",
    "RealEstateListing": "property",
    "Event": "event",
    "Recipe": "recipe",
    "Book": "book",
    "Movie": "film",
    "Article": "article",
    "NewsArticle": "article",
    "BlogPosting": "post",
    "DiscussionForumPosting": "thread",
    "QAPage": "question",
}


def kind_of(pages: Sequence[Page]) -> TemplateKind:
    """A detail page may have a list too, of reviews or related items, but what is new on it lies mostly elsewhere."""
    texts = [set(page.tree.text[page.tree.is_text].tolist()) for page in pages]
    fixed = set.intersection(*texts)
    needed, lists = int(LISTS * len(pages)) + 1, 0
    for left, page in zip(range(len(pages), 0, -1), pages, strict=True):
        if lists < needed <= lists + left:  # or the answer is settled
            lists += _share_in_list(page, fixed) >= IN_LIST
    return "list" if lists >= needed else "detail"


def _share_in_list(page: Page, fixed: set[str]) -> float:
    """Only records that each lead to another page count, unlike a table of facts or the parts of a layout."""
    tree, region = page.tree, main_region(Search(page))
    links = where(tree.is_tag("a") & (tree.text_within > 0))
    links = links[arrays.bools(target and target[0] != "#" for target in tree.attribute(links, "href"))]
    is_linked = links.searchsorted(region.stop) > links.searchsorted(region.start)
    is_own = ~(arrays.bools(map(fixed.__contains__, tree.text.tolist())) | tree.hidden)
    before = totals_before(tree.length * is_own)
    sizes = (before[region.stop] - before[region.start]) * (tree.hints[region.start] & Hint.COMMENT == 0)
    firsts = tree.attribute(links[links.searchsorted(region.start[is_linked])], "href")
    destinations = {(target or "").partition("#")[0] for target in firsts}
    if 2 * len(destinations) <= len(region) or len(region) < FEWEST_RECORDS:
        return 0.0
    texts = where(tree.is_text[: region.start[0]] & ~tree.hidden[: region.start[0]])
    has_colon = arrays.bools(text.endswith(":") for text in tree.text[texts].tolist())
    follows_colon = has_colon[:-1] | arrays.bools(text.startswith(":") for text in tree.text[texts[1:]].tolist())
    is_related = tree.inherited_hints[region.start[0]] & Hint.RELATED
    if is_related or (follows_colon & is_own[texts[1:]]).sum() >= FEWEST_FACTS:
        return 0.0
    return float(arrays.ratio(sizes.sum(), before[-1]))


def url_pattern_of(pages: Sequence[Page]) -> str | None:
    """The pages' addresses, or else their file names, with `*` for what differs."""
    names = [page.url or page.source for page in pages]
    paths = [name.partition("?")[0].split("/") for name in names if name != "<page>"]
    if not paths:
        return None
    depth = Counter(map(len, paths)).most_common(1)[0][0]
    steps = zip(*(path for path in paths if len(path) == depth), strict=True)
    query = "?*" if all("?" in name for name in names) else ""
    return "/".join(step[0] if len(set(step)) == 1 else "*" for step in steps) + query


def name_of(pages: Sequence[Page], kind: TemplateKind) -> str:
    """The site, and what its pages are: `Pebble Works: product`."""
    titles = [as_text(page.meta.get("<title>")) for page in pages]
    shared = _usual(part for title in titles for part in dict.fromkeys(_TITLE_PARTS.split(title)[::-1]))
    parts = [part.strip() for part, count in shared if 2 * count > len(pages) and len(part) <= LONGEST_NAME_PART]
    stated = [as_text(page.meta.get("og:site_name")) for page in pages]
    hosts = [host_of(page.url or "") for page in pages]
    site = next(iter(name for name, _ in _usual(stated)), "") or next(iter(parts), "")
    site = site or next(iter(name for name, _ in _usual(hosts)), "")
    others = (part for part in parts if part.casefold() not in site.casefold() and site not in part)
    stated_subject = _stated_subject(pages) if kind == "detail" else ""
    # Plug-ins call every page an article.
    subjects = (stated_subject.replace("article", ""), _fixed_step(pages), stated_subject, *others)
    subject = next(filter(None, subjects), "") or _opening(titles, site)
    described = f"{subject} list".strip() if kind == "list" else subject or "page"
    if site or not titles[0]:
        return f"{site}: {described}".removeprefix(": ")
    return f"{described} like “{shorten(titles[0], LONGEST_NAME_PART, placeholder='…')}”"


def _usual(names: Iterable[str]) -> list[tuple[str, int]]:
    return Counter(filter(None, names)).most_common()


def _stated_subject(pages: Sequence[Page]) -> str:
    stated = Counter[str]()
    for page in pages:
        types = {name for thing in Embedded(page).things for name in types_of(thing)}
        types.add(page.meta.get("og:type", "").title())
        stated.update({_SUBJECTS[name] for name in types & _SUBJECTS.keys()})
    return next((subject for subject in _SUBJECTS.values() if 2 * stated[subject] > len(pages)), "")


def _fixed_step(pages: Sequence[Page]) -> str:
    """The last folder that all the addresses share."""
    pattern = url_pattern_of(pages) if all(page.url for page in pages) else None
    steps = (pattern or "").partition("*")[0].split("/")[3:]
    return next((step for step in reversed(steps) if _PLAIN_STEP.fullmatch(step) and step not in _EMPTY_STEPS), "")


def _opening(titles: list[str], site: str) -> str:
    """The words that all titles start with, such as "Search results for"."""
    shared = takewhile(lambda words: len(set(words)) == 1, zip(*map(str.split, titles), strict=False))
    words = " ".join(each[0] for each in shared)[:LONGEST_NAME_PART]
    return "" if site and site[:10] in words else words.strip(" :-|")
