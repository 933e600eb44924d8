"""Pages to content."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from unstencil.content.blocks import Block, Leaves
from unstencil.content.blocks.leaves import visible_text
from unstencil.content.classifier import Classifier, Verdicts, classify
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
    template = templates.match(page) if templates else None
    if template and (recipe := template.profile.recipe):
        judge = _ByRecipe(page, recipe)
        if text := judge.text():
            return Content(page, lambda: judge.verdicts, template.id, text)
    verdicts = classify(page, classifier)
    return Content(page, lambda: verdicts, template.id if template else None)


def segment(page: PageLike, *, classifier: Classifier | None = None) -> Block:
    """The root of the page's tree of visual blocks, each with its verdict."""
    return extract_content(page, classifier=classifier).blocks


@dataclass
class _ByRecipe:
    page: Page
    recipe: "Recipe"

    def text(self) -> str | None:
        """None if the page's main block may be elsewhere: little is where it belongs, or unusually much outside."""
        body, outside = split_off(self.page, self.recipe.keep, self.recipe.drop)
        if self.recipe.opens_tabs or self.page.is_flat:
            text = self.verdicts.leaves.text_of(self.verdicts.kept)
        else:
            text = visible_text(visible_tree(self.page, body, has_prices=self.recipe.has_prices))
        is_displaced = outside - self.recipe.most_outside > max(len(text) / 2, MORE_OUTSIDE)
        return None if len(text) < LEAST_TEXT or is_displaced else text

    @cached_property
    def verdicts(self) -> Verdicts:
        page, recipe, leaves = self.page, self.recipe, Leaves(self.page.tree, self.page.rendering)
        kept = matches(page, recipe.keep) & ~matches(page, recipe.drop) & (~page.tree.hidden | recipe.opens_tabs)
        return Verdicts(leaves, kept[leaves.first].astype(np.float64), kept[leaves.first])
