"""What a text is (a number, a price, a date), and how alike two values are."""

from unstencil.language.types import Type, common_type, similarity, type_of

__all__ = ["Type", "common_type", "similarity", "type_of"]
