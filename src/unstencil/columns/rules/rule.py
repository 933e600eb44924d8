"""How one column's cells are read from records."""

from dataclasses import dataclass

from unstencil.language import Type

MATCHES = ("first", "all", "any")
# Or `@` and an attribute's name.
_RECORD_TAKES = (
    "text",
    "parts",
    "own text",
    "hidden text",
    "hidden parts",
    "label",
    "link",
    "image",
    "depth",
    "section",
)
# These read a real table through its grid, by `header`. Their selector only says where the cell usually is.
TABLE_TAKES = ("cell", "cell link", "cell image", "section row", "table title")
TAKES = (*_RECORD_TAKES, *TABLE_TAKES)


@dataclass(frozen=True)
class Rule:
    """The keys from `header` to `pattern` each narrow what the selector gives, in this order."""

    name: str
    selector: str | None  # None once a change to the site has lost it
    type: Type = Type.TEXT
    take: str = "text"
    header: str | int | None = None  # of the table's column that it must lie in, or that column's number from 0
    needs: str = ""  # a selector that the record must match too
    without: str = ""  # for `parts`: the elements inside, between which the parts lie
    split: tuple[str, ...] = ()  # the marks between several facts in one text
    after: str = ""  # the caption that must come just before
    before: str = ""  # or just after
    holds: tuple[str, ...] = ()  # the sorts of value to take; or `not`, and those to leave
    pattern: str = ""  # a regular expression, whose first group is the value
    place: int = 0  # which of a record's values to take, from 1, or from -1 for the last
    also: tuple["Rule", ...] = ()  # other places, for the records that have none here
    matches: str = "first"  # or "all", as a list; or "any", which gives a list only where a record has several
    columns: tuple["Rule", ...] = ()  # of nested records
    afresh: bool = False  # whether selectors only come near to it, so that a list's records must be aligned for it
    follow: bool = False  # whether it leads to the record's own page
    # What the column was like, to notice a change and to find it again:
    meaning: str = ""  # the name that unstencil gave it
    filled: float = 0
    length: int = 0
    seen: str = ""  # a short hash of each of some rows' cells

    @property
    def selectors(self) -> str:
        """CSS for every element that it may read."""
        return ", ".join(dict.fromkeys(each.selector for each in (self, *self.also) if each.selector))
