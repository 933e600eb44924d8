"""The library's messages advise the command's options. In the app, each such sentence names the app's control."""

import re

_SETTINGS = "under Settings, or on the home screen"
_ADVICE = {
    "--header": f"If it needs a login, give your browser's cookie at “Cookie or header”, {_SETTINGS}.",
    "--render": f"Tick “Run the page's scripts first” {_SETTINGS}.",
    "--delay": "Wait a few minutes, and then choose “Run again”.",
    "--url": "Start a job from the page's address.",
    "--pages": "Tick “Follow the next pages”.",
    "--save": "Download a new wrapper from “Other formats”.",
    "--all-columns": "See “Left out”.",
}
_OPTION = re.compile(r"(?<=\s)--[a-z][a-z-]*")
_SENTENCE_END = re.compile(r"(?<=[.?])\s+")


def in_app_words(message: str) -> str:
    """Advice for which the app has no control is left out. The first sentence gives the cause, and always stays."""
    cause, *rest = _SENTENCE_END.split(message)
    advice = (_ADVICE.get(option[0], "") if (option := _OPTION.search(each)) else each for each in rest)
    names_an_input = cause.partition(" ")[0].endswith(":")
    return " ".join(filter(None, (cause if names_an_input else cause[:1].upper() + cause[1:], *advice)))
