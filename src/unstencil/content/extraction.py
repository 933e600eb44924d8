"""Pages to content."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from unstencil.blocks import Block, Leaves
from unstencil.blocks.leaves import visible_text
from unstencil.classifier import Classifier, Verdicts, classify
from unstencil.content.content import Content
from unstencil.page import Page, PageLike, as_page
from unstencil.page.pruning import matches, split_off, visible_tree

if TYPE_CHECKING:
    from unstencil.templates import Templates
    from unstencil.templates.recipe import Recipe

LEAST_TEXT = 20
MORE_OUTSIDE = 200  # characters


def extract_content(
    page: PageLike, templates: "Templates | None" = None, *, classifier: Classifier | None = None
) -> Content:
    """The page's main content, read through its template if that is among `templates`.

    `classifier` takes the place of the model that ships with unstencil, for pages that no template reads.
    """
    page = as_page(page)
    template = templates.recognise(page) if templates else None
    if template and (recipe := template.profile.recipe) and (text := _text_by_recipe(page, recipe)):
        return Content(page, partial(_verdicts_by_recipe, page, recipe), template.id, text)
    verdicts = classify(page, classifier)
    return Content(page, lambda: verdicts, template.id if template else None)


def segment(page: PageLike, *, classifier: Classifier | None = None) -> Block:
    """The root of the page's tree of visual blocks, each with its verdict."""
    return extract_content(page, classifier=classifier).blocks


def _text_by_recipe(page: Page, recipe: "Recipe") -> str | None:
    """None if the page's main block may be elsewhere: there is little where it belongs, or unusually much outside."""
    body, outside = split_off(page, recipe.keep, recipe.drop)
    if recipe.opens_tabs:
        verdicts = _verdicts_by_recipe(page, recipe)
        text = verdicts.leaves.text_of(verdicts.kept)
    else:
        text = visible_text(visible_tree(page, body))
    is_displaced = outside - recipe.most_outside > max(len(text) / 2, MORE_OUTSIDE)
    return None if len(text) < LEAST_TEXT or is_displaced else text


def _verdicts_by_recipe(page: Page, recipe: "Recipe") -> Verdicts:
    leaves = Leaves(page.tree, page.rendering)
    kept = (matches(page, recipe.keep) & ~matches(page, recipe.drop) & (~page.tree.hidden | recipe.opens_tabs))[
        leaves.first
    ]
    return Verdicts(leaves, kept.astype(np.float64), kept)
