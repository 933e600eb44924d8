"""Candidates for the day of publication."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

from unstencil.arrays import where
from unstencil.content.metadata.candidates import Candidates, letters
from unstencil.content.metadata.sources import LONGEST_LINE, PUBLISHED, UPDATED, YEAR, Sources, Zones
from unstencil.language.dates import dates_and_times
from unstencil.page import Hint
from unstencil.page.embedded import as_text

LONGEST_DATE = 40  # characters on either side of its year
ALONE = 35  # characters of a line that holds a date and little else
DATELINE = 30  # and of the words that lead up to a date
MOST_MARKED = 6
NOON = 12
SAME_DAY_NEARLY_EVERYWHERE = range(8, 15)  # hours of UTC, from California to Japan
YEARS = range(1980, 2100)

_ISO_DAY = re.compile(r"(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)(?!\d)|(\d\d)(\d\d)(?=T|$|\d{4,6}$))")
_IN_UTC = re.compile(r"(\d{4})-(\d\d)-(\d\d)[T ](\d\d):[\d:.]+(?:Z|\+00:?00)")
_DAY_IN_ADDRESS = re.compile(r"(?<!\d)((?:19|20)\d\d)[-/_]?(\d\d)[-/_]?(\d\d)(?!\d)")
_YEAR_LAST_IN_ADDRESS = re.compile(r"(?<![\d-])\d\d-\d\d-(?:19|20)\d\d(?!\d)")
_DAY_NUMBER = re.compile(r"(?<!\d)\d\d?(?!\d)")
_IN_SCRIPT = re.compile(r'[pP]ublish(?:ed)?_?(?:[dD]ate|[aA]t|[tT]ime)?"\s*:\s*"(\d{4}-\d\d-\d\d)')
_SHORT_YEAR = re.compile(r"(?<![\d.])(\d\d?\.\d\d?\.)(\d\d)(?![\d.]\d|\d)")
_META_KINDS = {
    "modified": re.compile(r"modif|updat|revis"),
    "": re.compile(r"expir|valid|end|start|event|cache|render|generat"),
    "published": re.compile(r"publi(?:sh|c).*(?:date|time|at$|on$)|date.*publi|pub.?date|creat(?:ed|ion)|issued"),
    "date": re.compile(r"date|time"),
}
_KEYS = {"datePublished": "published", "dateCreated": "created", "uploadDate": "created", "dateModified": "modified"}


def date_candidates(sources: Sources, find_zones: Callable[[], Zones]) -> Candidates:
    found, language, address = Candidates(), sources.page.language, sources.page.url or ""
    stated = list(_stated(sources))
    days = {text: _read_day(text, language) for text in dict(stated)}
    for text, evidence in stated:
        found.add(days[text], evidence)
    for match in _DAY_IN_ADDRESS.finditer(address):
        found.add(_day(*match.groups()), "address")
    for match in _YEAR_LAST_IN_ADDRESS.finditer(address):
        found.add(_read_day(match[0].replace("-", "/"), language), "address")
    # Reading the page takes ten times as long, and is needed only where the statements leave a doubt.
    published = [text for text, evidence in stated if "published" in evidence and days[text]]
    is_agreed = len(published) > 1 and len(set(map(days.get, published))) == 1
    if sources.thorough or not is_agreed or any(map(_may_be_another_day, published)):
        _add_marked(found, sources, find_zones())
        _add_shown(found, sources, find_zones())
        _move_to_local_days(found, stated)
    if not found.values and len(scripted := set(_in_scripts(sources))) == 1:
        found.add(*scripted, "script")
    _set_changes_aside(found)
    return found


def _may_be_another_day(text: str) -> bool:
    return bool((match := _IN_UTC.fullmatch(text)) and int(match[4]) not in SAME_DAY_NEARLY_EVERYWHERE)


def _move_to_local_days(found: Candidates, stated: list[tuple[str, str]]) -> None:
    """A moment that is stated in UTC may fall on the day before or after in the place where the page was written."""
    for text, evidence in stated:
        if "published" in evidence and (match := _IN_UTC.fullmatch(text)) and (day := _day(*match.groups()[:3])):
            local = (date.fromisoformat(day) + timedelta(days=1 if int(match[4]) >= NOON else -1)).isoformat()
            in_utc, shown = (found.evidence.get(letters(each), set()) for each in (day, local))
            may_be_a_change = local > day and "but_updated" in shown
            if "first" in shown and evidence in in_utc and not may_be_a_change:
                in_utc.remove(evidence)
                shown.add(evidence)


def _set_changes_aside(found: Candidates) -> None:
    """The day of a change counts only where no other is said to be the day of publication."""
    published = {key for key, names in found.evidence.items() if any("published" in name for name in names)}
    for key, names in list(found.evidence.items()):
        if key in published:
            names.discard("but_updated")
        elif "but_updated" in names or any("modified" in name for name in names):
            names.add("but_updated")
            if published:
                found.remove(key)


def _stated(sources: Sources) -> Iterator[tuple[str, str]]:
    for kind, thing in sources.works:
        yield from ((as_text(thing[key]), f"{kind}_{name}") for key, name in _KEYS.items() if key in thing)
    for name, value in sources.meta.items():
        if len(value) < 50 and YEAR.search(value[:4] + " " + value) and (kind := _kind_of(name)):
            yield value.strip(), f"meta_{kind}"


def _in_scripts(sources: Sources) -> Iterator[str]:
    for script in sources.page.document.select("script:not([src])"):
        yield from (_read_day(match[1], None) for match in _IN_SCRIPT.finditer(script.text))


@lru_cache(maxsize=256)
def _kind_of(name: str) -> str:
    return next((kind for kind, pattern in _META_KINDS.items() if pattern.search(name)), "")


def _add_marked(found: Candidates, sources: Sources, zones: Zones) -> None:
    """Elements that hold a date for machines."""
    tree, seen = sources.tree, set()
    times = where(tree.is_tag("time")).tolist() if len(sources.leaves) else []
    nearest = sorted(times, key=lambda node: abs(node - sources.leaves.first[zones.title]))[:MOST_MARKED]
    for node in sorted({*nearest, *sources.marked("[itemprop^=date], meta[property^='article:'], abbr.published")}):
        element = tree.element[node]
        text = element.attr("datetime") or element.attr("content") or element.attr("title") or element.text
        if day := _read_day(" ".join(text.split()), sources.page.language):
            named = " ".join(filter(None, map(element.attr, ("itemprop", "property", "class")))).lower()
            kind = "published" if "publi" in named else "modified" if _kind_of(named) == "modified" else "plain"
            if place := zones.of(sources.leaf_at(node), node):
                found.add(
                    day,
                    f"marked_{kind}" + "_later" * (kind in seen),
                    f"marked_{place}",
                    kind == "modified" and "but_updated",
                )
                seen.add(kind)


def _add_shown(found: Candidates, sources: Sources, zones: Zones) -> None:
    leaves, shown = sources.leaves, list[tuple[int, str, str, str]]()
    hinted = leaves.of_node[where(sources.hints[leaves.nodes] & int(Hint.DATE))[:MOST_MARKED]].tolist()
    for leaf in sorted({*zones.with_year, *hinted}):
        if (leaf == sources.start or not sources.is_sentence(leaf)) and (place := zones.of(leaf)):
            shown += ((leaf, place, *each) for each in _days_in(leaves.texts[leaf], sources.page.language))
    in_field = Counter[int](leaves.field[list({leaf for leaf, *_ in shown})].tolist()) if len(shown) > 2 else None
    is_first = True
    for leaf, place, day, lead in shown:
        if sources.is_sentence(leaf) and (len(lead) > DATELINE or len(lead.split()) > 2):  # no dateline opens it
            continue
        lead = lead or (leaves.texts[leaf - 1] if leaves.length[leaf - 1] < ALONE else "")
        lead = YEAR.split(lead)[-1]  # what stands before another date is that one's caption
        caption = "but_updated" if UPDATED.search(lead[-DATELINE:]) else "published" if PUBLISHED.search(lead) else None
        is_listed = in_field is not None and in_field[leaves.field[leaf]] > 2
        is_byline = place in {"after_title", "before_body"}
        signs = (is_listed and "but_listed", bool(leaves.length[leaf] < ALONE) and "alone")
        found.add(day, f"shown_{place}", caption, *signs, is_first and is_byline and "first")
        is_first &= not is_byline


def _days_in(text: str, language: str | None) -> Iterator[tuple[str, str]]:
    """Each whole date in the text's opening, with the text that leads up to it."""
    text, done = _SHORT_YEAR.sub(r"\g<1>20\2", text[:LONGEST_LINE]), 0
    # Reading words as months is dear, so it is done only around the years, and only if a day's number is there too.
    if not (years := list(YEAR.finditer(text))):
        return
    start, stop = max(years[0].start() - LONGEST_DATE, 0), years[-1].end() + LONGEST_DATE
    for each in dates_and_times(text[start:stop], language) if _DAY_NUMBER.search(text, start, stop) else ():
        if (day := each.value(day_first=_is_day_first(language))) and day.year in YEARS:
            yield day.isoformat()[:10], text[done : start + each.start]
            done = start + each.end


def _is_day_first(language: str | None) -> bool | None:
    """English with no country could be either."""
    tag = (language or "en").lower().replace("_", "-")
    return None if tag in {"en", "en-ca"} else tag not in {"en-us", "en-ph"}


def _read_day(text: str, language: str | None) -> str:
    if match := _ISO_DAY.match(text):
        return _day(*filter(None, match.groups()))
    return next((day for day, _ in _days_in(text, language)), "")


def _day(year: str, month: str, day: str) -> str:
    with suppress(ValueError):
        return date(int(year), int(month), int(day)).isoformat() if int(year) in YEARS else ""
    return ""
