"""A first cheap look rules out what cannot be content, so that it is never flattened or judged."""

from copy import copy

from turbohtml import Element

from unstencil.page.notation import rewrite
from unstencil.page.page import Page

LEAST_PROSE = 300  # characters in the paragraphs of a `<main>` that can be trusted
FIRST_PARAGRAPHS = 20

_MAIN = "main, [role=main]"
# These say things about the page wherever they stand, and notes may follow the main part.
_KEPT_WITH_MAIN = f"{_MAIN}, script, base, meta, time, [rel~=author], [role=doc-endnotes], [class*=footnote]"
_MENUS = (
    "svg > *, select > *, nav:not(:has(p, h1, time)), :is(nav, footer) li:not(footer [id], :has(p, h1, time)), "
    "li.menu-item:not(:has(p))"
)


def trimmed(page: Page) -> Page:
    """A parse of its own, without the menus and, where the page marks its main part, without the rest."""
    page = copy(page)
    body = page.body
    if _has_sure_main(body):
        body.prune(_KEPT_WITH_MAIN)
    body.remove(_MENUS)
    rewrite(body)
    return page


def _has_sure_main(body: Element) -> bool:
    """Some sites mark a mere banner as main, or leave the title and byline outside."""
    if (main := body.select_one(_MAIN)) is None or (main.find("h1") is None and body.find("h1") is not None):
        return False
    return sum(len(each.text) for each in main.find_all("p", limit=FIRST_PARAGRAPHS)) >= LEAST_PROSE
