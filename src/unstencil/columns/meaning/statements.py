"""What a page calls a field: its microdata or test mark, or the key under which its JSON has the same values."""

import re
from functools import lru_cache

from unstencil.arrays import Floats
from unstencil.columns.captions import is_lead_in
from unstencil.columns.field import Field
from unstencil.columns.meaning.model import MEANINGS, UNKNOWN, moved
from unstencil.columns.names import as_name
from unstencil.columns.values import Kind
from unstencil.language.phrases import captions

TRUST = 50.0  # how much likelier a meaning is for being stated. The values can still rule it out
CERTAIN = 0.85
# Every table should have these under the same name, whatever the page calls them.
STANDARD = frozenset({"title", "price", "old_price", "author", "text"})
MICRODATA = '[itemprop="'

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Keys that only say how a value is given, and leave the meaning to the key around them.
_FORMS = frozenset(
    "name names value text label display formatted string short full raw count amount at utc info data node".split()
)
_OF_KEY = {
    "name": "title",
    "text": "text",
    "rating value": "rating",
    "rating count": "reviews",
    "answer count": "comments",
    "date modified": "last_date",
    "date created": "date",
    "date published": "date",
    "date posted": "date",
    "start date": "date",
    "end date": "",  # it keeps its own name
    "hiring organization": "company",
    "employment type": "job_type",
    "base salary": "salary",
}


@lru_cache(maxsize=2**12)
def meaning_of_keys(*keys: str) -> str:
    """From the keys that lead to a value, outermost first: `brand`, `name` is a brand. It may be empty."""
    phrases = [" ".join(_WORD.findall(key)).lower() for key in keys]
    while len(phrases) > 1 and phrases[-1] in _FORMS:
        phrases.pop()
    meaning = _meaning_of_key(phrases[-1])
    is_former = any("old_price" in captions().within(phrase) for phrase in phrases)
    return "old_price" if meaning == "price" and is_former else meaning


def _meaning_of_key(phrase: str) -> str:
    if phrase in _OF_KEY or "currency" in phrase:
        return _OF_KEY.get(phrase, "")
    words = phrase.split()
    while len(words) > 1 and words[-1] in _FORMS and captions().of_word(words[-2]):
        words.pop()
    spellings = (" ".join(words[-2:]), "".join(words[-2:]), "".join(words[-1:]))
    found = next(filter(None, map(captions().of_phrase, spellings)), ())
    return min(found) if len(found) == 1 and min(found) in MEANINGS else ""


def name_of_keys(*keys: str) -> str:
    """`cpu_cores` for `cpuCores`. It is empty for keys that only say how a value is given."""
    words = [word.lower() for key in keys for word in _WORD.findall(key)]
    return "" if _FORMS.issuperset(words[-1:]) and len(words) < 2 else as_name(" ".join(words))


def stated_meaning(field: Field) -> str:
    """From its JSON's keys, or else from the mark on its own element and any microdata around that."""
    marks = [field.excerpt.mark[element] or "" for element in field.ancestry[:-1]]
    own = next((place for place, mark in enumerate(marks[: len(field.own_elements)]) if mark), None)
    if field.keys or own is None or field.first.split:  # a mark around several facts names none of them
        return meaning_of_keys(*field.keys[-2:]) if field.keys else ""
    outer = [mark for mark in marks[own + 1 :] if mark.startswith(MICRODATA) and marks[own].startswith(MICRODATA)]
    return meaning_of_keys(*(mark.partition("=")[2].strip('"]') for mark in (*outer[:1], marks[own])))


def with_statement(field: Field, chances: Floats) -> Floats:
    """The chances, in the light of what the page states and of the field's caption."""
    weighed = chances.copy()
    if meaning := stated_meaning(field):
        weighed[MEANINGS.index(meaning)] *= TRUST
    if field.caption and not is_lead_in(field.caption):
        # A guess of these would replace the caption, so a service charge would pass for the price.
        said = captions().within(field.caption)
        for meaning in STANDARD if said.isdisjoint(STANDARD) else ():
            if weighed[MEANINGS.index(meaning)] < CERTAIN * weighed.sum() or field.kind != Kind.TEXT:
                weighed = moved(weighed, meaning, UNKNOWN)
    return weighed / float(weighed.sum())
