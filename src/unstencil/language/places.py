"""The names of countries, world regions and large cities, in every language of CLDR."""

from typing import Literal, cast

from unstencil.language.lexicon import Lexicon

PlaceKind = Literal["country", "region", "city"]

LONGEST_NAME = 60

_PLACES = Lexicon("places")


def place_kind(name: str, language: str | None = None) -> PlaceKind | None:
    """What the whole text names, if anything. CLDR's cities are the 400 or so that name a time zone."""
    kinds = _PLACES.meanings(name, language) if len(name) <= LONGEST_NAME else ()
    return cast(PlaceKind, kinds[-1]) if kinds else None


def names_a_place(text: str, language: str | None = None) -> bool:
    """Whether the text, or a part of it between commas, is such a name: `Leeds, United Kingdom`."""
    return any(place_kind(part, language) for part in text.split(",", 4))
