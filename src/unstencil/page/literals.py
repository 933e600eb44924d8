"""Read a JavaScript literal, or JSON that is slightly broken, as plain values. Nothing is ever evaluated."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

_JSON = json.JSONDecoder(strict=False)  # pages leave raw line breaks in their strings
_BLANK = re.compile(r"(?:\s+|//[^\n]*|/\*.*?(?:\*/|\Z))*+", re.DOTALL)
# A quote closes its string only before punctuation or a line's end, which forgives `"a 27" screen"`.
_STRING = {
    quote: re.compile(
        rf"""{quote}((?:[^{quote}\\]++|\\.|{quote}(?![ \t]*+(?:[,:;)\]}}\r\n]|/[/*]|\Z)))*+){quote}""", re.S
    )
    for quote in "\"'"
}
_WORD = re.compile(r"void 0|[\w$@.+!-]+")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "\n": ""}
_CONSTANTS = {"true": True, "!0": True, "false": False, "!1": False, "null": None}
_NUMBER = re.compile(r"[-+]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:e[-+]?\d{1,3})?")


class NoLiteralError(ValueError):
    """The text is code. Reading got as far as `position`."""

    def __init__(self, position: int) -> None:
        super().__init__(position)
        self.position = position


def read_literal(text: str, start: int = 0, names: Mapping[str, object] | None = None) -> tuple[object, int]:
    """The value that begins at `start`, and where it ends. A variable is None unless `names` has it."""
    if not start:  # later, an error would cost the time of counting the lines before it
        with suppress(ValueError, RecursionError):
            return _JSON.raw_decode(text)
    reader = _Reader(text, start, names or {})
    try:
        return reader.value(), reader.position
    except RecursionError:
        raise NoLiteralError(reader.position) from None


class _Reader:
    def __init__(self, text: str, position: int, names: Mapping[str, object]) -> None:
        self._text, self.position, self._names = text, position, names
        self._may_be_json = True

    def value(self) -> object:
        first = self._next()
        if first in ("{", "[") and self._may_be_json:
            self._may_be_json = False
            with suppress(ValueError):
                found, length = _JSON.raw_decode(self._text[self.position :])
                self.position += length
                return found
        if first == "{":
            return self._object()
        if first == "[":
            return self._array()
        if first in _STRING:
            return self._string(first)
        word = self._word()
        if _NUMBER.fullmatch(word):
            return int(word) if word.lstrip("+-").isdecimal() else float(word)
        return _CONSTANTS[word] if word in _CONSTANTS else self._names.get(word)

    def _object(self) -> dict[str, object]:
        found = {}
        self.position += 1
        while first := self._next_member("}"):
            key = self._string(first) if first in _STRING else self._word()
            if self._next() != ":":
                raise NoLiteralError(self.position)
            self.position += 1
            found[key] = None if self._next() in (",", "}") else self.value()
        return found

    def _array(self) -> list[object]:
        found = []
        self.position += 1
        while self._next_member("]"):
            found.append(self.value())
        return found

    def _next_member(self, closing: str) -> str:
        """Its first character, or nothing at the end. Commas may be missing or spare, and so may the last bracket."""
        while (first := self._next()) == ",":
            self.position += 1
        self.position += first == closing
        return "" if first == closing else first

    def _next(self) -> str:
        if blank := _BLANK.match(self._text, self.position):
            self.position = blank.end()
        return self._text[self.position : self.position + 1]

    def _string(self, quote: str) -> str:
        if not (found := _STRING[quote].match(self._text, self.position)):
            raise NoLiteralError(len(self._text))
        self.position = found.end()
        if "\\" not in found[1]:
            return found[1]
        # Two escapes may be the halves of one character.
        return _ESCAPE.sub(_unescaped, found[1]).encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _word(self) -> str:
        if not (found := _WORD.match(self._text, self.position)):
            raise NoLiteralError(self.position)
        self.position = found.end()
        return found[0]


def _unescaped(escape: re.Match[str]) -> str:
    return _ESCAPED.get(escape[3], escape[3]) if escape[3] else chr(int(escape[1] or escape[2], 16))
