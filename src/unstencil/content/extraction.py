"""Pages to content."""

from unstencil.blocks import Block
from unstencil.classifier import Classifier, classify
from unstencil.content.content import Content
from unstencil.content.listings import with_records
from unstencil.page import PageLike, as_page


def extract_content(page: PageLike, *, classifier: Classifier | None = None) -> Content:
    """The page's main content. `classifier` takes the place of the model that ships with unstencil."""
    page = as_page(page)
    return Content(page, with_records(page, classify(page, classifier)))


def segment(page: PageLike, *, classifier: Classifier | None = None) -> Block:
    """The root of the page's tree of visual blocks, each with its verdict."""
    return extract_content(page, classifier=classifier).blocks
