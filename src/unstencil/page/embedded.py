"""The data that a page carries for machines, as plain values: JSON-LD, microdata, and its scripts' state."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import unescape
from typing import Any, TypeAlias

from turbohtml import Element
from turbohtml.extract import MicrodataItem

from unstencil.caching import cached_property
from unstencil.page.literals import NoLiteralError, read_literal
from unstencil.page.page import Page

Thing: TypeAlias = dict[str, Any]

# Each attempt copies the rest of its script, so a bundle of code with thousands of assignments is given up on.
MOST_ASSIGNMENTS = 40
CALL_WITHIN = 100  # characters of a script's start

_OPENING = re.compile(r"\{|\[(?=\s*[{\[])")
_ASSIGNED = re.compile(r"""=\s*(?:(?=\{\s*["'\w]|\[\s*\{)|(JSON\.parse\()(?=["']))|\.push\((?=\{)""")
_NEXT_CHUNK = re.compile(r"self\.__next_f\.push\((?=\[1,)")
_NEXT_ROW = re.compile(rb"[0-9a-f]*:(?:T([0-9a-f]{1,8}),|([^\n]*)\n?)|[^\n]*\n?")
_NUXT_FUNCTION = re.compile(r"__NUXT__\s*=\s*\(function\(([\w$,]*)\)\s*\{")
_NUXT_RESULT = re.compile(r"return\s*(?=\{)")
_STATE_ATTRIBUTES = ("data-page", "data-props", "data-react-props")
_HOLDERS = ("@graph", "mainEntity")


class Embedded:
    """Each kind is read when first asked for, and no script is ever run.

    Values are as the page wrote them, so any key may hold any type: `as_list` and `as_text` make them safe to use.
    """

    def __init__(self, page: Page, about: Iterable[str] = ()) -> None:
        """With `about`, only the scripts that have one of those strings are read, which is much quicker."""
        self._document = page.document
        self._sought = {
            f"{each}{quote}" for text in about for each in (text, json.dumps(text)[1:-1]) for quote in '"\\'
        }

    @cached_property
    def json_ld(self) -> list[Thing]:
        """The outermost things, with those under `@graph` and `mainEntity`."""
        scripts = self._document.select("script[type*='ld+json' i]")
        return _outermost(
            [value for text in filter(self._is_sought, (each.text for each in scripts)) for value in _values_in(text)]
        )

    @cached_property
    def microdata(self) -> list[Thing]:
        """In the shape of JSON-LD: the type is under `@type`, and only a repeated property is a list."""
        with suppress(RecursionError):
            return _outermost(list(map(_as_thing, self._document.microdata())))
        return []

    @property
    def things(self) -> list[Thing]:
        return self.json_ld + self.microdata

    @cached_property
    def state(self) -> list[object]:
        """What Next.js, Nuxt and their kin are given to draw the page from. It can take longer than parsing."""
        found: list[object] = []
        streamed: list[str] = []
        scripts = self._document.select("script:not([src], [type*='ld+json' i])")
        sought = [self._is_sought(script.text) for script in scripts]
        for script, is_sought in zip(scripts, sought, strict=True) if any(sought) else ():
            text, kind = script.text, (script.attr("type") or "").lower()
            if not (is_sought or _NEXT_CHUNK.search(text, 0, CALL_WITHIN)):  # a stream makes sense only as a whole
                continue
            if "json" in kind:
                found += map(_unflattened, _values_in(text)) if _is_nuxt_payload(script) else _values_in(text)
            elif _NEXT_CHUNK.search(text):
                streamed += _next_chunks(text)
            elif function := _NUXT_FUNCTION.search(text):
                found += _nuxt_result(text, function)
            elif not kind or "script" in kind or kind == "module":
                found += _assigned(text)
        for name in () if self._sought else _STATE_ATTRIBUTES:
            for element in self._document.select(f"[{name}^='{{']"):
                found += _values_in(element.attr(name) or "")
        return [value for value in (*found, *_next_rows("".join(streamed))) if value]

    def _is_sought(self, script: str) -> bool:
        return not self._sought or any(each in script for each in self._sought)

    def resolve(self, value: object) -> object:
        """The thing that a bare `{"@id": ...}` stands for. Any other value is itself."""
        if isinstance(value, dict) and isinstance(name := value.get("@id"), str) and _is_reference(value):
            return self._outermost_by_id.get(name) or self._all_by_id.get(name, value)
        return value

    @cached_property
    def _outermost_by_id(self) -> dict[str, Thing]:
        return _by_id(thing for thing in self.json_ld if not _is_reference(thing))

    @cached_property
    def _all_by_id(self) -> dict[str, Thing]:
        return _by_id(objects_in(self.json_ld))


def objects_in(value: object) -> Iterator[Thing]:
    """Every dictionary in the value, at any depth, each once and the outer ones first."""
    pending, seen = [value], set()
    for each in pending:
        if isinstance(each, dict | list) and id(each) not in seen:
            seen.add(id(each))
            if isinstance(each, dict):
                yield each
            pending += each.values() if isinstance(each, dict) else each


def types_of(thing: Thing) -> list[str]:
    """Without their vocabulary: `https://schema.org/Product` is `Product`."""
    if isinstance(stated := thing.get("@type"), str) and stated.isalnum():  # as nearly all are written
        return [stated]
    written = " ".join(name for name in as_list(stated) if isinstance(name, str))
    return [re.split("[/#:]", name.rstrip("/"))[-1] for name in written.split()]


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def as_text(value: object) -> str:
    """A string or a number on one line, with its entities read. Anything else is empty."""
    if type(value) not in {str, int, float}:
        return ""
    return " ".join(unescape(str(value)).split()).encode(errors="replace").decode()  # JSON can hold half a character


def _is_reference(thing: Thing) -> bool:
    return thing.keys() <= {"@id", "@type"}


def _by_id(things: Iterable[Thing]) -> dict[str, Thing]:
    """Of several with one id, the fullest."""
    return {thing["@id"]: thing for thing in sorted(things, key=len) if isinstance(thing.get("@id"), str)}


def _outermost(values: list[object]) -> list[Thing]:
    things = []
    for value in values:
        if isinstance(value, list):
            values += value
        elif isinstance(value, dict):
            things.append(value)
            values += map(value.get, _HOLDERS)
    return things


def _as_thing(item: MicrodataItem) -> Thing:
    thing: Thing = {"@type": item.type} if item.type else {}
    for name, written in item.properties.items():
        values = [value if isinstance(value, str) else _as_thing(value) for value in written]
        thing[name] = values[0] if len(values) == 1 else values
    return thing


def _values_in(text: str) -> Iterator[object]:
    """There may be several, wrapped in comments, or written with entities for their quotes."""
    text = text.strip() if '"' in text else unescape(text)
    position = 0
    with suppress(NoLiteralError):
        if text.startswith("["):
            value, position = read_literal(text)
            yield value
        for _ in range(MOST_ASSIGNMENTS):
            if not (opening := _OPENING.search(text, position)):
                return
            value, position = read_literal(text, opening.start())
            yield value


def _assigned(script: str) -> Iterator[object]:
    position = 0
    for _ in range(MOST_ASSIGNMENTS):
        if not (assignment := _ASSIGNED.search(script, position)):
            return
        try:
            value, position = read_literal(script, assignment.end())
        except NoLiteralError as error:
            position = error.position
        else:
            yield from _values_in(value) if assignment[1] and isinstance(value, str) else [value]


def _next_chunks(script: str) -> Iterator[str]:
    for call in _NEXT_CHUNK.split(script)[1:]:
        with suppress(NoLiteralError):
            yield from (chunk for chunk in as_list(read_literal(call)[0]) if isinstance(chunk, str))


def _next_rows(stream: str) -> Iterator[object]:
    """A row is `id:JSON` and a line break, or `id:T`, a length in bytes, and that much text."""
    data, position = stream.encode(errors="replace"), 0
    while position < len(data) and (row := _NEXT_ROW.match(data, position)):
        position = row.end() + int(row[1] or b"0", 16)
        if row[1]:
            yield data[row.end() : position].decode(errors="replace")
        elif (row[2] or b"").startswith((b"[", b"{")):
            with suppress(NoLiteralError):
                yield read_literal(row[2].decode(errors="replace"))[0]


def _nuxt_result(script: str, function: re.Match[str]) -> Iterator[object]:
    """Nuxt 2 writes `(function(a,b){return {x:a}}(1,2))`, with each repeated value as an argument."""
    if result := _NUXT_RESULT.search(script, function.end()):
        with suppress(NoLiteralError):
            _, end = read_literal(script, result.end())
            arguments, _ = read_literal(f"[{script[end:].partition('(')[2].rstrip().rstrip(');')}]")
            names = dict(zip(function[1].split(","), as_list(arguments), strict=False))
            yield read_literal(script, result.end(), names)[0]


def _is_nuxt_payload(script: Element) -> bool:
    return script.attr("id") == "__NUXT_DATA__" or script.attr("data-nuxt-data") is not None


def _unflattened(table: object) -> object:
    """Nuxt 3 writes one list, in which containers hold their members' positions. A cycle is cut with None."""
    entries = as_list(table)
    built: dict[int, object] = {}

    def build(position: object) -> object:
        if not isinstance(position, int) or not 0 <= position < len(entries):
            return None
        if position not in built:
            built[position], entry = None, entries[position]
            if isinstance(entry, dict):
                entry = {key: build(member) for key, member in entry.items()}
            elif isinstance(entry, list) and len(entry) > 1 and isinstance(entry[0], str):  # a type, then its value
                entry = entry[1] if isinstance(entry[1], str) else build(entry[1])
            elif isinstance(entry, list):
                entry = list(map(build, entry))
            built[position] = entry
        return built[position]

    with suppress(RecursionError):
        return build(0)
    return None
