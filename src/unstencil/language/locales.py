"""How a page's language writes numbers and dates."""

from typing import NamedTuple

from unstencil.language.lexicon import Lexicon, primary

_CONVENTIONS = Lexicon("conventions")


class Conventions(NamedTuple):
    decimal_mark: str | None
    day_first: bool


def conventions_of(language: str | None) -> Conventions:
    """Nothing is settled for a page that states no language, or one that does not exist."""
    tag = (language or "").replace("_", "-")
    found = _CONVENTIONS.meanings(tag) or _CONVENTIONS.meanings(primary(tag))
    return Conventions(found[0][0], day_first=found[0][1] == "d") if found else Conventions(None, day_first=False)
