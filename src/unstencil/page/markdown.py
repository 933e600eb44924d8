"""HTML to Markdown."""

import turbohtml


def to_markdown(html: str) -> str:
    return turbohtml.parse(html, positions=False).to_markdown()
