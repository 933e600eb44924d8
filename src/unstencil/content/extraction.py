"""Pages to content."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from unstencil.arrays import Bools, bools
from unstencil.content.blocks import Block, Leaves
from unstencil.content.blocks.leaves import visible_text
from unstencil.content.classifier import Classifier, Verdicts, classify, classify_all
from unstencil.content.content import Content
from unstencil.content.stages import Extraction
from unstencil.errors import UsageError
from unstencil.language.pieces import has_fragments
from unstencil.page import Page, PageLike, as_page
from unstencil.page.embedded import Embedded
from unstencil.page.notation import in_plain_notation
from unstencil.page.pruning import Pruned, chosen_nodes, letters_outside
from unstencil.page.trimming import trimmed

if TYPE_CHECKING:
    from unstencil.templates import Templates
    from unstencil.templates.recipe import Recipe

LEAST_TEXT = 20
MORE_OUTSIDE = 200  # characters


def extract_content(
    page: PageLike,
    templates: "Templates | None" = None,
    *,
    classifier: Classifier | None = None,
    links: bool = True,
    images: bool = True,
) -> Content:
    """The page's main content, read through its template if that is among `templates`.

    `classifier` takes the place of the model that ships with unstencil, for pages that no template reads.
    Without `links`, the Markdown and HTML keep only a link's text; without `images`, they have no pictures.
    """
    check_templates(templates)
    content = unread_content(as_page(page), templates, classifier, links, images)
    content.text  # noqa: B018 (a page that cannot be read fails here, and not when a form is first asked for)
    return content


def unread_content(
    page: Page, templates: "Templates | None", classifier: Classifier | None, links: bool, images: bool
) -> Content:
    """With no template, nothing is worked out yet, so that a batch can take its pages through `STEPS` together."""
    # Reading through a template may use a parse up, and other stages share this page's.
    own = page.unparsed() if templates and not page.is_parsed else page
    template = templates.match(own) if templates else None
    recipe = template.profile.recipe if template else None
    extraction = _by_recipe(own, recipe, is_shared=own is page) if recipe else None
    extraction = extraction or Extraction(page, trimmed, partial(classify, classifier=classifier))
    return Content(extraction, template.id if template else None, links, images)


def judge_together(contents: Sequence[Content], classifier: Classifier | None) -> None:
    """Give unread contents that no template reads the verdicts that they would reach alone, in less time."""
    extractions = [content._extraction for content in contents]
    found = classify_all([each.page for each in extractions], [each.embedded for each in extractions], classifier)
    for extraction, verdicts in zip(extractions, found, strict=True):
        extraction.verdicts = verdicts


def check_templates(templates: object) -> None:
    """The command takes a store's name here, so people try that in Python too."""
    if isinstance(templates, str | PathLike):
        raise UsageError("templates takes Templates. Open stored ones with Store(path).templates().")


def segment(page: PageLike, *, classifier: Classifier | None = None) -> Block:
    """The root of the page's tree of visual blocks, each with its verdict."""
    return extract_content(page, classifier=classifier).blocks


def _by_recipe(page: Page, recipe: "Recipe", *, is_shared: bool) -> Extraction | None:
    """None if the page's main block may be elsewhere: little is where it belongs, or unusually much outside."""
    choose = partial(chosen_nodes, keep=recipe.keep, drop=recipe.drop)
    if recipe.opens_tabs or is_shared or page.is_flat:
        extraction = Extraction(page, in_plain_notation, partial(_follow, recipe, choose_once := cache(choose)))
        outside = letters_outside(extraction.page.tree, choose_once(extraction.page))
    else:
        pruned, judge = Pruned(page, recipe.keep, recipe.drop), partial(_follow, recipe, choose)
        extraction = Extraction(page.unparsed(), in_plain_notation, judge, _quick_text(pruned, recipe))
        outside = pruned.letters_outside
    is_displaced = outside - recipe.most_outside > max(len(extraction.text) / 2, MORE_OUTSIDE)
    return None if len(extraction.text) < LEAST_TEXT or is_displaced else extraction


def _quick_text(pruned: Pruned, recipe: "Recipe") -> str:
    """Only a notice, or a number that is spread over elements, takes a tree."""
    if not recipe.notices and pruned.is_plain and not (recipe.has_prices and has_fragments(pruned.texts)):
        return pruned.plain_text()
    tree = pruned.tree()
    return _without_notices(Leaves(tree), ~tree.hidden, recipe).text if recipe.notices else visible_text(tree)


def _follow(recipe: "Recipe", choose: Callable[[Page], Bools], page: Page, _: Embedded) -> Verdicts:
    chosen = choose(page) & (~page.tree.hidden | recipe.opens_tabs)
    return _without_notices(Leaves(page.tree, page.rendering), chosen, recipe)


def _without_notices(leaves: Leaves, chosen: Bools, recipe: "Recipe") -> Verdicts:
    kept = chosen[leaves.first]
    if recipe.notices:
        kept &= ~bools(map(recipe.notices.__contains__, leaves.texts), len(leaves))
    return Verdicts(leaves, kept.astype(np.float64), kept)
