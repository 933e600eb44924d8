"""Every error that unstencil raises on purpose. A message names the input and the remedy."""

import re
from collections.abc import Mapping

_CREDENTIALS = re.compile(r"(?<=://)[^/\s:@]*:[^/\s]*@")
_OPTION = re.compile(r"(?<=\s)--[a-z][a-z-]*")
_SENTENCE_END = re.compile(r"(?<=[.?])\s+")


def without_password(text: str) -> str:
    return _CREDENTIALS.sub("", text)


def with_advice(message: str, advice: Mapping[str, str]) -> str:
    """For readers without a command line: each sentence that names an option gives way to the advice for it, if any.

    The first sentence gives the cause, and always stays.
    """
    cause, *rest = _SENTENCE_END.split(message)
    reworded = (advice.get(option[0], "") if (option := _OPTION.search(each)) else each for each in rest)
    return " ".join(filter(None, (cause, *reworded)))


class UnstencilError(Exception):
    """The base of all of unstencil's errors."""

    def __init__(self, message: str) -> None:
        super().__init__(without_password(message))


class InputError(UnstencilError):
    """An input cannot be read as a page."""


class NoTextWarning(InputError):  # noqa: N818
    """A page was read, but has next to no text. It goes to `on_error`, and is never raised."""


class Notice(InputError):  # noqa: N818
    """Worth knowing, though nothing is missing. It travels with the errors as far as `on_note`, and is never raised."""


class DownloadError(InputError):
    """An address gave no page."""


class ForbiddenError(DownloadError):
    """A link may not be followed: robots.txt says so, or it leaves the site."""


class NotHtmlError(DownloadError):
    """An address leads to a picture, a document or the like."""


class OutputError(UnstencilError):
    """A result cannot be written."""


class UsageError(UnstencilError):
    """An argument makes no sense, whatever the input."""


class NoSuchColumnError(UsageError, KeyError):
    """A table was asked for a column that it lacks."""

    def __str__(self) -> str:
        return str(self.args[0])  # a KeyError would quote it


class MissingExtraError(UnstencilError):
    """A feature needs an optional dependency."""

    @classmethod
    def of(cls, feature: str, extra: str) -> "MissingExtraError":
        return cls(f"{feature} needs the '{extra}' extra. In unstencil's source folder, run: pip install '.[{extra}]'")


class CancelledError(UnstencilError):
    """The caller has asked for the work to stop."""


class StoreError(UnstencilError):
    """A store cannot be opened, read or written."""
