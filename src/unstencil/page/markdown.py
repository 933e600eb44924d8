"""HTML to Markdown."""

import re

import turbohtml

_ESCAPED_DECIMAL = re.compile(r"^(\d+)\\\.(?=\d)", re.MULTILINE)  # `4.5 stars` could not be taken for a list
# Markdown has no raised or lowered text, and 10² must not read as 102.
_STYLE = turbohtml.Markdown(
    converters=dict.fromkeys(("sup", "sub"), lambda element, text: f"<{element.tag}>{text}</{element.tag}>")
)
_BLANK_LINE = re.compile(r"<br>(?:\s*<br>)+")


def to_markdown(html: str) -> str:
    """The HTML must be our own, in which `<br>` is always a tag and always spelled so."""
    markdown = turbohtml.parse(_BLANK_LINE.sub("<p></p>", html), positions=False).to_markdown(_STYLE)
    return markdown if "<pre>" in html else _ESCAPED_DECIMAL.sub(r"\1.", markdown)
