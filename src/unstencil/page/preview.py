"""A copy of a page that can be shown: nothing in it runs, and chosen nodes can be found again."""

from collections.abc import Collection
from html import escape

from turbohtml import Element

from unstencil.arrays import where
from unstencil.page.page import Page

MARK = "data-unstencil-node"
ADDRESS = "data-unstencil-address"
MOST_NODES = 10_000  # after the last marked one
MOST_MARKED = 20_000

_ACTIVE = (
    "script, noscript script, iframe, frame, frameset, object, embed, applet, base, meta, link, template, set, animate"
)
_LEADS_AWAY = {"action", "formaction", "href", "xlink:href", "ping", "srcdoc", "autofocus", "autoplay"}
# For what the page's own style sheets, which are not fetched, would have tamed.
_STYLE = (
    ":where(html){font:14px sans-serif}:where(svg){max-width:1.5em;max-height:1.5em}:where(img,video){max-width:100%}"
)


def preview(page: Page, marked: Collection[int] | None = None, *, with_remote: bool = False) -> str:
    """Show it only in a sandboxed frame, under a policy that says what it may fetch. Each marked node has its number.

    Unless `marked` names some, all elements are marked. `with_remote` keeps the links to its style sheets,
    and points those and its images at its site.
    """
    page = page.unparsed()
    marked = where(~page.tree.is_text[:MOST_MARKED]).tolist() if marked is None else marked
    for node in marked:
        target = page.tree.element[node]
        if page.tree.is_text[node]:
            target.wrap(target := Element("span"))
        target.attrs[MARK] = str(node)
    last = max(marked, default=0)
    if len(page.tree) > last + MOST_NODES:  # or the browser would stall
        beyond = last + MOST_NODES
        for node in (beyond + where(page.tree.parent[beyond:] < beyond)).tolist():
            page.tree.element[node].extract()
    sheets = [page.links.absolute(link.attr("href")) for link in page.document.select("link[rel~=stylesheet i]")]
    for link in page.document.select("a[href]"):
        link.attrs[ADDRESS] = page.links.absolute(link.attr("href")) or ""
    for image in page.document.select("img"):
        image.attrs[ADDRESS] = address = page.links.image(image) or ""
        if with_remote:
            image.attrs["src"], image.attrs["srcset"] = address or image.attr("src") or "", ""
    page.document.remove(_ACTIVE)
    for element in page.document.iter_elements():
        for name in [name for name in element.attrs if name.startswith("on") or name in _LEADS_AWAY]:
            if element.tag == "a" and name == "href":
                element.attrs[name] = "#"  # so that it still looks like a link
            else:
                del element.attrs[name]
    links = "".join(f'<link rel="stylesheet" href="{escape(sheet)}">' for sheet in sheets if sheet and with_remote)
    page.head.insert_adjacent_html("afterbegin", f"<style>{_STYLE}</style>{links}")
    return page.document.html
