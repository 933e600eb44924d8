"""The conventions of a page's language."""

from babel import Locale, UnknownLocaleError


def locale_of(language: str | None) -> Locale | None:
    """None for a page that states no language, or one that does not exist."""
    try:
        return Locale.parse((language or "").replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return None
