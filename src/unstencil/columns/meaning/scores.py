"""Take the score from what a row of stars says to a screen reader: `4.5` from `Rated 4.5 out of 5 stars`."""

import re

from unstencil.columns.field import Field
from unstencil.columns.values import Kind

SCORE = r"(\d+(?:[.,]\d+)?)"
MOST_WORDINGS = 2  # singular and plural

_SCALE_IN_WORDS = re.compile(r"\d [^\W\d]+(?: [^\W\d]+)* \d")


def with_bare_scores(field: Field) -> Field:
    """`4.5/5` stays as it is shown. Words for the scale are there for screen readers, even where no markup says so."""
    is_spelled_out = field.kind != Kind.TEXT or bool(_SCALE_IN_WORDS.search(field.first.text))
    if field.meaning != "rating" or not is_spelled_out or field.is_list:
        return field
    scores = list(filter(None, (re.search(SCORE, text) for text in field.texts)))
    wordings = {re.sub(SCORE, "", text) for text in field.texts}
    if len(scores) < len(field.values) or len(wordings) > MOST_WORDINGS:
        return field
    for value, score in zip(field.values, scores, strict=True):
        value.pattern = SCORE
        value.cut_to(*score.span())
    return field.with_values(field.values)
