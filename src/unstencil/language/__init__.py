"""What a text is (a number, a price, a quantity, a date, a place), in any language, and how alike two values are."""

from unstencil.language.amounts import Amount, find_amounts, find_prices, find_quantities, unit_kind
from unstencil.language.dates import FoundDate, find_dates
from unstencil.language.places import names_a_place, place_kind
from unstencil.language.recognising import common_type, type_of
from unstencil.language.types import Type, similarity

__all__ = [
    "Amount",
    "FoundDate",
    "Type",
    "common_type",
    "find_amounts",
    "find_dates",
    "find_prices",
    "find_quantities",
    "names_a_place",
    "place_kind",
    "similarity",
    "type_of",
    "unit_kind",
]
