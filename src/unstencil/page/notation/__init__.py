"""Rewrite maths, ruby, code and ARIA tables, which sites draw in many ways, into one plain form each."""

from collections.abc import Iterator
from copy import copy

from turbohtml import Element

from unstencil.page.notation import code, maths, roles
from unstencil.page.notation.rule import Edit
from unstencil.page.page import Page

_FAMILIES = [(each.SIGNS, each.RULES, ", ".join(rule.selector for rule in each.RULES)) for each in (maths, code, roles)]
_SIGNS = ", ".join(signs for signs, _, _ in _FAMILIES)


def in_plain_notation(page: Page) -> Page:
    """The page itself if nothing needs rewriting. Otherwise a second parse, as other stages share the first."""
    if next(_edits(page.body), None) is None:
        return page
    rewritten = copy(page)
    rewrite(rewritten.body)
    return rewritten


def rewrite(body: Element) -> None:
    for edit in _edits(body):
        edit()


def _edits(body: Element) -> Iterator[Edit]:
    """Outer elements come first, and what an edit has taken out of the page is passed over."""
    # Classes are slow to select by, so the rules are tried only where quicker signs call for them.
    for signs, rules, selector in _FAMILIES if body.select_one(_SIGNS) is not None else ():
        for element in body.select(selector) if body.select_one(signs) is not None else ():
            if element.closest("body") is not None:
                edits = (rule.edit_for(element) for rule in rules if element.matches(rule.selector))
                if edit := next(filter(None, edits), None):
                    yield edit
