"""Rewrite maths, ruby, code and ARIA tables, which sites draw in many ways, into one plain form each."""

from collections.abc import Iterator

from turbohtml import Element

from unstencil.page.notation import code, maths, roles
from unstencil.page.notation.rule import Edit
from unstencil.page.page import Page

_RULES = (*maths.RULES, *code.RULES, *roles.RULES)
_ANY = ", ".join(rule.selector for rule in _RULES)


def in_plain_notation(page: Page) -> Page:
    """The page itself if nothing needs rewriting. Otherwise a second parse, as other stages share the first."""
    if next(_edits(page.body), None) is None:
        return page
    rewritten = Page(page.html, page.given_url, page.encoding, source=page.source)
    rewrite(rewritten.body)
    return rewritten


def rewrite(body: Element) -> None:
    for edit in _edits(body):
        edit()


def _edits(body: Element) -> Iterator[Edit]:
    """Outer elements come first, and what an edit has taken out of the page is passed over."""
    for element in body.select(_ANY):
        if element.closest("body") is not None:
            edits = (rule.edit_for(element) for rule in _RULES if element.matches(rule.selector))
            if edit := next(filter(None, edits), None):
                yield edit
