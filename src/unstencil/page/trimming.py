"""A first cheap look rules out what cannot be content, so that it is never flattened or judged."""

from copy import copy

from turbohtml import Element, Text

from unstencil.page.notation import rewrite
from unstencil.page.page import Page

LEAST_PROSE = 300  # characters in the paragraphs of a `<main>` that can be trusted
FIRST_PARAGRAPHS = 20
MOST_CAPTIONS = 100  # characters that a menu has outside its links and items

_MAIN = "main, [role=main]"
# These say things about the page wherever they stand, and notes may follow the main part.
_KEPT_WITH_MAIN = f"{_MAIN}, script, base, meta, time, [rel~=author], [role=doc-endnotes], [class*=footnote]"
_SPARED = "data-unstencil-spared"
_MENUS = (
    f"svg > *, select > *, nav:not([{_SPARED}], :has(p, h1, time)), li.menu-item:not(:has(p)), "
    f":is(nav:not([{_SPARED}]), footer) li:not(footer [id], :has(p, h1, time))"
)
_NO_CAPTIONS = {"a", "li", "button", "select", "svg", "script", "style"}


def trimmed(page: Page) -> Page:
    """A parse of its own, without the menus and, where the page marks its main part, without the rest."""
    page = copy(page)
    body = page.body
    if _has_sure_main(body):
        body.prune(_KEPT_WITH_MAIN)
    for menu in filter(_may_hold_the_page, body.select("nav:last-child")):
        menu.attrs[_SPARED] = ""
    body.remove(_MENUS)
    rewrite(body)
    return page


def _may_hold_the_page(menu: Element) -> bool:
    """A `<nav>` that is never closed takes in all that follows it, up to the end of its parent."""
    if menu.matches("body > *"):
        return True
    pending, captions = list(menu.children), 0
    for node in pending:
        if isinstance(node, Text):
            captions += len(node.text.strip())
        elif isinstance(node, Element) and node.tag not in _NO_CAPTIONS:
            pending += node.children
    return captions > MOST_CAPTIONS


def _has_sure_main(body: Element) -> bool:
    """Some sites mark a mere banner as main, or leave the title and byline outside."""
    if (main := body.select_one(_MAIN)) is None or (main.find("h1") is None and body.find("h1") is not None):
        return False
    return sum(len(each.text) for each in main.find_all("p", limit=FIRST_PARAGRAPHS)) >= LEAST_PROSE
