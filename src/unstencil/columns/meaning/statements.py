"""What a page's data for machines calls a field: its microdata, or the key under which its JSON has the same values."""

import re
from functools import lru_cache

from unstencil.arrays import Floats
from unstencil.columns.field import Field
from unstencil.columns.meaning.model import MEANINGS
from unstencil.columns.names import as_name
from unstencil.language.phrases import captions

TRUST = 50.0  # how much likelier a meaning is for being stated. The values can still rule it out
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
    "end date": "deadline",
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
    if phrases[-1] in _OF_KEY:
        return _OF_KEY[phrases[-1]]
    words = phrases[-1].split()
    while len(words) > 1 and words[-1] in _FORMS and captions().of_word(words[-2]):
        words.pop()
    found = captions().of_phrase(" ".join(words[-2:])) or captions().of_phrase("".join(words[-1:]))
    return min(found) if len(found) == 1 and min(found) in MEANINGS else ""


def name_of_keys(*keys: str) -> str:
    """`cpu_cores` for `cpuCores`. It is empty for keys that only say how a value is given."""
    words = [word.lower() for key in keys for word in _WORD.findall(key)]
    return "" if _FORMS.issuperset(words[-1:]) and len(words) < 2 else as_name(" ".join(words))


def stated_meaning(field: Field) -> str:
    marks = (field.excerpt.mark[element] or "" for element in reversed(field.ancestry[:-1]))
    keys = field.keys or [mark[len(MICRODATA) : -2] for mark in marks if mark.startswith(MICRODATA)]
    is_own = field.keys or any((field.excerpt.mark[each] or "").startswith(MICRODATA) for each in field.own_elements)
    return meaning_of_keys(*keys[-2:]) if keys and is_own else ""


def with_statement(field: Field, chances: Floats) -> Floats:
    if not (meaning := stated_meaning(field)):
        return chances
    weighed = chances.copy()
    weighed[MEANINGS.index(meaning)] *= TRUST
    return weighed / float(weighed.sum())
