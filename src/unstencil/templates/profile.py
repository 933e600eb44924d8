"""All that it takes to recognise a template's pages and strip them. It can be worked out again from the samples."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from unstencil.page import Page
from unstencil.templates.group.clustering import Cluster, agglomerate
from unstencil.templates.group.summary import Summary
from unstencil.templates.recipe import Recipe, learn_recipe

# Raise this with any change to paths, marks or recipes. Stored profiles are then worked out again.
VERSION = 2
JUDGED = (4, 12)  # the fewest and the most samples; between those, a tenth of the pages
NEARLY_ALL = 0.85


@dataclass(frozen=True, eq=False)
class Profile:
    variants: tuple[Cluster, ...]  # of paths
    body_class: int
    marks: frozenset[str]  # the class attributes that nearly every page has
    classes: frozenset[str]  # and those that any has
    recipe: Recipe | None

    @classmethod
    def of(cls, variants: Sequence[Cluster], body_class: int, samples: Sequence[Page], count: int) -> "Profile":
        if len(samples) < 2:
            return cls(tuple(variants), body_class, frozenset(), frozenset(), None)
        pages = [page.unparsed() for page in samples[: max(JUDGED)]]
        enough = min(int(np.clip(count // 10, *JUDGED)), len(pages))
        holders = Counter(attribute for page in pages[:enough] for attribute in page.class_attributes)
        marks = frozenset(attribute for attribute, count in holders.items() if count >= NEARLY_ALL * enough)
        return cls(tuple(variants), body_class, marks, frozenset(holders), learn_recipe(pages, enough))

    def fit(self, classes: frozenset[str]) -> float:
        """From 0 to 1: the share of the marks that a page has, times the share of its own that are known."""
        return len(self.marks & classes) / len(self.marks) * len(self.classes & classes) / len(classes)

    def as_json(self) -> dict[str, Any]:
        variants = [[each.items.tolist(), each.support.tolist(), each.size] for each in self.variants]
        described = {"version": VERSION, "variants": variants, "body_class": self.body_class}
        described |= {"marks": sorted(self.marks), "classes": sorted(self.classes)}
        return described | {"recipe": self.recipe and asdict(self.recipe)}

    @classmethod
    def from_json(cls, stored: dict[str, Any], samples: Sequence[Page], count: int) -> "Profile":
        if stored.get("version") != VERSION:
            summaries = [Summary.of(page.unparsed()) for page in samples]
            variants = agglomerate([Cluster.of([each.paths]) for each in summaries]).clusters.values()
            return cls.of(list(variants), summaries[0].body_class, samples, count)
        clusters = (
            Cluster(np.array(items, dtype=np.uint64), np.array(support), size)
            for items, support, size in stored["variants"]
        )
        recipe = stored["recipe"] and Recipe(**stored["recipe"])
        marks, classes = frozenset(stored["marks"]), frozenset(stored["classes"])
        return cls(tuple(clusters), stored["body_class"], marks, classes, recipe)
