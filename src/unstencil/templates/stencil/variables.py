"""Give a variable to each slot that is no column, and a condition to each optional part, as a skeleton needs."""

import keyword
from collections import Counter

from unstencil.columns.names import as_name
from unstencil.page import Hint
from unstencil.page.classes import is_readable
from unstencil.templates.stencil.places import SEPARATOR, Branch, Child, Fixed, Loop, Place, Slot
from unstencil.templates.stencil.spans import Span

NAMING_LEVELS = 3
NAMING_WORDS = 3

_TAKEN = frozenset("loop self true false none range dict namespace cycler joiner lipsum super caller html".split())
_PARTS = {Hint.RELATED: "related", Hint.PAGER: "pager", Hint.SHARE: "share"}
_FURNITURE = int(Hint.HEADER | Hint.FOOTER | Hint.SIDEBAR)
_ENDINGS = {"link": "_url", "image": "_image", "frame": "_frame"}


class Names:
    """Hands out names that Jinja accepts, each once."""

    def __init__(self, *taken: str) -> None:
        self._uses = Counter(taken)

    def __contains__(self, name: str) -> bool:
        return name in self._uses

    def new(self, wanted: str) -> str:
        stem = "".join(letter for letter in wanted if f"a{letter}".isidentifier()) or "detail"
        stem = stem if stem.isidentifier() else f"field_{stem}"
        name = stem = f"{stem}_" if keyword.iskeyword(stem) or stem in _TAKEN else stem
        while name in self._uses:
            self._uses[stem] += 1
            name = f"{stem}_{self._uses[stem]}"
        self._uses[name] = 1
        return name


def name_variables(root: Place, names: Names) -> list[str]:
    """Returns all the variables, in reading order."""
    slots = [place for place in root.walk() if isinstance(place, Slot)]
    for slot in slots:
        slot.name = slot.name or names.new(described(slot))
        if isinstance(slot, Loop):
            slot.variables = name_variables(slot.body, Names(SEPARATOR, *slot.columns))
            slot.variables += [SEPARATOR] * (slot.separator is None)
    uses, flags = Counter(slot.name for slot in slots), []
    for branch in (place for place in root.walk() if isinstance(place, Branch)):
        if branch.is_open and not _is_layout(branch):
            branch.fallback = names.new(f"{called(branch.instances[0]) or 'block'}_as_shown")
            flags.append(branch.fallback)
        for child in (each for each in branch.children if len(each.holders) < len(branch.instances)):
            child.condition = _telling_slot(child, uses)
            if not child.condition:
                child.condition, child.is_flagged = names.new(f"has_{_subject(child)}"), True
                flags.append(child.condition)
    return [*uses, *flags]


def _is_layout(branch: Branch) -> bool:
    """Whether it holds most of the page, with its heading or its furniture. That cannot give way."""
    shown, start, stop = branch.instances[0]
    has_furniture = any(child.place.instances[0].hints & _FURNITURE for child in branch.children)
    has_heading = bool(shown.tree.is_tag("h1")[start:stop].any())
    return start == 0 or (stop - start > len(shown.tree) / 2 and (has_heading or has_furniture))


def _telling_slot(child: Child, uses: Counter[str]) -> str:
    """A variable that has a value whenever the child is there, and only then."""
    for slot in child.place.walk():
        is_own = isinstance(slot, Slot) and uses[slot.name] == 1 and len(slot.instances) == len(child.place.instances)
        if is_own and isinstance(slot, Slot) and all(map(slot.value, slot.instances)):
            return slot.name
    return ""


def _subject(child: Child) -> str:
    slot = next((each for each in child.place.walk() if isinstance(each, Slot)), None)
    words = _words(child.place.text) if isinstance(child.place, Fixed) else ""
    return slot.name if slot else words or called(child.place.instances[0]) or "mark"


def described(slot: Slot) -> str:
    span = slot.instances[0]
    hints = int(span.shown.tree.inherited_hints[span.start])
    part = next((name for hint, name in _PARTS.items() if hints & hint), "")
    has_fixed_text = slot.kind == "link" and len({each.text for each in slot.instances}) == 1
    name = (_words(span.text) if has_fixed_text else "") or part or _words(slot.prefix) or called(span)
    return (name + _ENDINGS.get(slot.kind, "")).lstrip("_") or "detail"


def called(span: Span) -> str:
    """By the id or class that the site gave it, or an element around it."""
    shown, node, _ = span
    for _ in range(NAMING_LEVELS):
        if node > 0:
            written = (shown.attribute(node, "id"), *shown.tree.classes[node].split()[:1])
            if name := next((each for each in written if each and is_readable(each)), ""):
                return _words(name)
            node = shown.parent[node]
    return ""


def _words(text: str) -> str:
    return "_".join(as_name(text).split("_")[:NAMING_WORDS]) if any(map(str.isalpha, text)) else ""
