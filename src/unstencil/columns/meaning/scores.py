"""Take a number from the words that a widget puts around it: `4.5` from `Rated 4.5 out of 5`, `18` from `1 / 18`."""

import re
from itertools import takewhile

from unstencil.columns.field import Field
from unstencil.columns.names import Basis
from unstencil.columns.values import Kind

SCORE = r"(\d+(?:[.,]\d+)?)"
FIRST_OF = r"^1 ?/ ?(\d+)$"
MOST_WORDINGS = 2  # singular and plural

_SCALE_IN_WORDS = re.compile(r"\d [^\W\d]+(?: [^\W\d]+)* \d")


def with_bare_scores(field: Field) -> Field:
    """`4.5/5` stays as it is shown. Words for the scale are there for screen readers, even where no markup says so."""
    is_spelled_out = field.kind != Kind.TEXT or bool(_SCALE_IN_WORDS.search(field.first.text))
    if field.meaning != "rating" or not is_spelled_out or field.is_list:
        return field
    return _cut_to(SCORE, field) if len({re.sub(SCORE, "", text) for text in field.texts}) <= MOST_WORDINGS else field


def with_bare_count(field: Field) -> Field:
    """A gallery says which of its pictures it shows, and that is always the first."""
    if field.basis != Basis.NONE or field.is_list or field.distinct == 1 or (cut := _cut_to(FIRST_OF, field)) is field:
        return field
    cut.name, cut.basis = "photos", Basis.MODEL
    return cut


def _cut_to(pattern: str, field: Field) -> Field:
    """The field itself unless all its values match."""
    matches = list(takewhile(bool, map(re.compile(pattern).search, field.texts)))
    if len(matches) < len(field.values):
        return field
    for value, match in zip(field.values, filter(None, matches), strict=True):
        value.pattern = pattern
        value.cut_to(*match.span(1))
    return field.with_values(field.values)
