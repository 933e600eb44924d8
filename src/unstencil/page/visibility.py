"""Which elements a reader at a desktop does not see, as far as the markup tells."""

import re

# Attributes that may hide an element; `hides_by_attribute` decides.
MAY_HIDE = "[hidden], [style*=none i], [style*=hidden i]"
PERMALINKS = frozenset("¶#§🔗")  # a link with no other text shows only under the pointer
ZERO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_STEMS = "hid sr screen assistive invisible clipped d-none y-none m-none g-none l-none".split()

_HIDING_STYLE = re.compile(r"(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)
_FOR_SCREEN_READERS = re.compile(
    r"[^a-z:](?:sr[-_]?(?:only|text)|show-for-sr|visually[-_]?hidden|hidden[-_]?visually|screen[-_]?reader"
    r"|off[-_]?screen|assistive|element-invisible|clipped)"
)
# These are for classes with one space on either side. A search skips ahead to a pattern's first character.
_HIDDEN = re.compile(r" (?:(?:[a-z]{1,3}-)?hidden|hide|d-none|display-none|invisible) ")
_HIDDEN_WHEN_WIDE = re.compile(r" (?:(?:sm|md|lg|xl):hidden|d-(?:sm|md|lg|xl)-none|hidden-lg) ")
_SHOWN_WHEN_WIDE = re.compile(r" (?:\w+:|d-(?:sm|md|lg|xl)-)(?:block|flex|grid|inline|table|not-sr-only)")


def hides_by_attribute(hidden: str | None, style: str | None) -> bool:
    return hidden is not None or hides_by_style(style)


def hides_by_style(style: str | None) -> bool:
    return bool(style and _HIDING_STYLE.search(style))


def hides_by_class(classes: str) -> bool:
    if not any(map(classes.lower().__contains__, _STEMS)):
        return False
    spaced = f" {' '.join(classes.split())} "
    if _HIDDEN.search(spaced) or is_for_screen_readers(classes):
        return not _SHOWN_WHEN_WIDE.search(spaced)
    return bool(_HIDDEN_WHEN_WIDE.search(spaced))


def is_for_screen_readers(classes: str) -> bool:
    return bool(_FOR_SCREEN_READERS.search(f" {classes.lower()}"))


def keeps_its_place(classes: str, style: str | None) -> bool:
    """Whether a hidden cell still has a column, unlike one with `display: none`."""
    if style and "none" in style.lower() and "display" in style.lower():
        return False
    return is_for_screen_readers(classes) or "invisible" in classes.split() or "visibility" in (style or "").lower()
