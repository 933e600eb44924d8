"""The library's messages advise the command's options. In the app, each such sentence names the app's control."""

from unstencil.errors import with_advice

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


def in_app_words(message: str) -> str:
    names_an_input = message.partition(" ")[0].endswith(":")
    return with_advice(message if names_an_input else message[:1].upper() + message[1:], _ADVICE)
