"""Turn slots into columns: named from the page's captions, merged where they agree, the important ones first."""

import keyword
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from unstencil.columns.captions import is_caption
from unstencil.columns.values import sample_of
from unstencil.language import Type, common_type
from unstencil.page import Hint, tags
from unstencil.templates.stencil.meanings import as_name, marked_names, meaning_of
from unstencil.templates.stencil.places import Fixed, Loop, Place, Slot
from unstencil.templates.stencil.sheet import Sheet, Span

OTHER = "other"  # the column for text that the samples had no slot for
LONG_TEXT = 200
MOST_IMAGES = 3

_LEADING = ("title", "price", "old_price", "author", "date")
_TAKEN_BY_JINJA = frozenset("loop self true false none range dict namespace cycler joiner lipsum super caller".split())
_ASIDE = int(Hint.MENU | Hint.FOOTER | Hint.ADVERT | Hint.RELATED | Hint.OVERLAY | Hint.SHARE | Hint.SIDEBAR)
_LABELS = frozenset("b strong td h2 h3 h4 h5 h6".split())
_PLAIN_NAMES = {Type.INTEGER: "number", Type.DECIMAL: "number", Type.RECORDS: "items", Type.IMAGE: "image"}
_NAME_OF_HINT = {Hint.PAGER: "pager", Hint.MENU: "menu", Hint.FOOTER: "footer", Hint.RELATED: "related"}


@dataclass(eq=False)
class _Column:
    slots: list[Slot]
    values: dict[Span | Sheet, str]  # by the page, or else by the instance
    type: Type
    sample: list[str]
    caption: str
    hints: int
    neighbours: list[str] = field(default_factory=list)
    in_heading: bool = False
    struck: bool = False
    name: str = ""

    @property
    def is_list(self) -> bool:
        return isinstance(self.slots[0], Loop)

    @property
    def is_text(self) -> bool:
        return self.type not in {Type.URL, Type.IMAGE}

    @property
    def mean_length(self) -> float:
        return sum(map(len, self.sample)) / len(self.sample)

    @property
    def example(self) -> Span:
        return self.slots[0].instances[0]


def name_slots(root: Place, *, in_loop: bool = False) -> dict[str, Type]:
    """Set the slots' names, and return the columns in order."""
    columns = _columns(root, in_loop)
    for column in columns:
        column.name = _name(column)
    texts = [column for column in columns if column.is_text]
    if in_loop and len(texts) == 1:
        columns = texts  # a plain list is easier to use than records of a text and its link
    elif not in_loop:
        images = [column for column in columns if column.type == Type.IMAGE and not column.hints & _ASIDE]
        columns = [*_merged(texts), *images[:MOST_IMAGES]]
    if title := _title(columns, in_loop):
        for column in columns:
            column.name = "heading" if column.name == "title" else column.name
        title.name = "title"
    columns.sort(key=lambda column: _importance(column, len(root.instances)))
    seen = Counter({OTHER: 1})
    for column in columns:
        name = stem = _identifier(column.name)
        while name in seen:
            seen[stem] += 1
            name = f"{stem}_{seen[stem]}"
        seen[name] = max(seen[name], 1)
        for slot in column.slots:
            slot.name = name
    return {column.slots[0].name: column.type for column in columns}


def _columns(root: Place, in_loop: bool) -> list[_Column]:
    columns, before = [], None
    for place in root.walk():
        if isinstance(place, Fixed) and any(map(str.isalnum, place.text)):
            before = place
        elif isinstance(place, Slot):
            inner = name_slots(place.body, in_loop=True) if isinstance(place, Loop) else {}
            if isinstance(place, Loop):
                place.columns = list(inner)
            if column := _column(place, inner, before, in_loop):
                columns.append(column)
            before = before if place.kind in {"link", "image"} else None
    return columns


def _column(slot: Slot, inner: dict[str, Type], before: Fixed | None, in_loop: bool) -> _Column | None:
    values = {span if in_loop else span.sheet: value for span in slot.instances if (value := _gist(slot, span))}
    if not values:
        return None
    sample = sample_of(list(values.values()))
    if isinstance(slot, Loop):
        kind = Type.RECORDS if len(inner) > 1 else Type.IMAGE if Type.IMAGE in inner.values() else Type.TEXT
    else:
        kind = {"link": Type.URL, "image": Type.IMAGE}.get(slot.kind) or common_type(sample)
    (sheet, node, _), tree = slot.instances[0], slot.instances[0].sheet.tree
    column = _Column([slot], values, kind, sample, slot.prefix.strip(":： "), int(tree.inherited_hints[node]))
    column.in_heading = any(tags.HEADING[tree.tag[each]] for each in _own_elements(slot.instances[0]))
    column.struck = bool((tree.hints[node] | tree.hints[sheet.parent[node]]) & Hint.STRUCK)
    if before and not column.caption and column.is_text:
        _take_caption(column, before)
    return column


def _gist(slot: Slot, span: Span) -> str | None:
    """Enough of a value to name its column by."""
    if isinstance(slot, Loop):
        return (span.sheet.text(span.start, span.sheet.end[span.start]) or "…") if slot.columns else None
    return slot.value(span)


def _take_caption(column: _Column, before: Fixed) -> None:
    """The fixed words just before a slot are its caption if a colon or their markup says so."""
    sheet, start, _ = column.example
    span = next((each for each in reversed(before.instances) if each.sheet is sheet and each.stop <= start), None)
    words = before.text.rpartition("\n")[2]
    if span is None or any(map(str.isalnum, sheet.text(span.stop, start))) or not is_caption(words):
        return
    last = sheet.parent[sheet.texts(span.start, span.stop, 1000)[-1]]
    around = [each for each in (last, sheet.parent[last]) if each >= span.start]
    is_marked = any(sheet.tree.hints[each] & Hint.CAPTION or sheet.tree.name[each] in _LABELS for each in around)
    if words.endswith((":", "：")) or (is_marked and words == before.text):
        column.caption = words.strip(":： ")
    elif "\n" not in sheet.whole[sheet.offset[span.stop] - 2 : sheet.offset[start]] and sheet.tree.name[last] != "a":
        column.neighbours.append(words)


def _merged(columns: list[_Column]) -> list[_Column]:
    """One value in two places is one column, and so are alternatives under one caption."""
    kept: set[_Column] = set()
    alike: defaultdict[str, list[_Column]] = defaultdict(list)  # by name, and by first value
    for column in sorted(columns, key=lambda each: (not each.in_heading, not each.caption, -len(each.values))):
        keys = (column.name if column.caption or column.name in _LEADING else "", column.sample[0])
        twin = next((each for key in keys if key for each in alike[key] if _are_one(each, column)), None)
        if twin:
            column.slots[0].is_alternative = twin.values.keys().isdisjoint(column.values)
            twin.slots += column.slots
            twin.values |= column.values
        else:
            kept.add(column)
            for key in keys:
                alike[key].append(column)
    return [column for column in columns if column in kept]


def _are_one(first: _Column, second: _Column) -> bool:
    if first.is_list or second.is_list:
        return False
    if first.values.keys().isdisjoint(second.values):
        return first.name == second.name and bool(first.caption or first.name in _LEADING)
    is_told_apart = first.caption and second.caption and first.caption != second.caption
    return first.values == second.values and len(set(first.values.values())) > 1 and not is_told_apart


def _own_elements(span: Span) -> list[int]:
    """The slot's element, and its ancestors that hold little else."""
    sheet, node, most = span.sheet, span.start, len(span.text) + 25
    found = [node] if span.is_element else []
    while len(found) < 4 and (node := sheet.parent[node]) > 0 and len(sheet.text(node, sheet.end[node])) <= most:
        found.append(node)
    return found


def _name(column: _Column) -> str:
    if not column.is_text:
        return column.type.value
    if column.caption and (name := as_name(column.caption)):
        return name
    sheet, own = column.example.sheet, _own_elements(column.example)
    markup = (f"{sheet.tree.classes[each]} {sheet.attribute(each, 'id')}" for each in own)
    marked = marked_names(
        (sheet.tree.name[each], words, sheet.attribute(each, "itemprop"))
        for each, words in zip(own, markup, strict=True)
    )
    link = next(filter(None, (sheet.attribute(each, "href") for each in own)), None)
    name = meaning_of(column, marked, link)
    if name:
        return "old_price" if name == "price" and column.struck else name
    plain = "text" if column.mean_length > LONG_TEXT else "list" if column.is_list else "detail"
    part = next((name for hint, name in _NAME_OF_HINT.items() if column.hints & hint), "")
    return part or _PLAIN_NAMES.get(column.type, "heading" if column.in_heading else plain)


def _title(columns: list[_Column], in_loop: bool) -> _Column | None:
    """A heading that differs from page to page, and that the page's own `<title>` repeats."""

    def evidence(column: _Column) -> float:
        sheet, text = column.example.sheet, column.example.text
        is_first = any(sheet.tree.name[each] == "h1" for each in _own_elements(column.example))
        is_stated = not in_loop and len(text) > 3 and text in " ".join(sheet.page.meta.get("<title>", "").split())
        is_linked = in_loop and any(sheet.tree.name[each] == "a" for each in _own_elements(column.example))
        marks = is_first + is_stated + column.in_heading + (column.name == "title") + is_linked
        return marks * len(set(column.values.values())) - bool(column.caption) + min(len(text), 50) / 100

    wordy = [each for each in columns if each.type == Type.TEXT and not each.is_list and each.mean_length < LONG_TEXT]
    best = max(wordy, key=evidence, default=None)
    return best if best and evidence(best) > 1 else None


def _importance(column: _Column, instances: int) -> tuple[bool, bool, int, float]:
    is_minor = bool(column.hints & _ASIDE and not column.caption) and column.name != "title"
    is_rare = sum(len(slot.instances) for slot in column.slots) < 0.3 * instances
    rank = _LEADING.index(column.name) if column.name in _LEADING else len(_LEADING) + (not column.caption)
    is_text = column.name == "text"
    return is_minor or is_rare, not column.is_text, rank + (column.name == "detail"), -column.mean_length * is_text


def _identifier(name: str) -> str:
    """A column's name is also a variable of the skeleton."""
    name = "".join(letter for letter in name if f"a{letter}".isidentifier()) or "detail"
    name = name if name.isidentifier() else f"field_{name}"
    return f"{name}_" if keyword.iskeyword(name) or name in _TAKEN_BY_JINJA else name
