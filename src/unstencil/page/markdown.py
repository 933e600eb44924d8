"""HTML to Markdown."""

import re

import turbohtml

_BLANK_LINE = re.compile(r"<br>(?:\s*<br>)+")


def to_markdown(html: str) -> str:
    """The HTML must be our own, in which `<br>` is always a tag and always spelled so."""
    return turbohtml.parse(_BLANK_LINE.sub("<p></p>", html), positions=False).to_markdown()
