"""All that it takes to recognise a template's pages and strip them. It follows from the samples alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from unstencil.arrays import Hashes
from unstencil.page import Page
from unstencil.templates.clustering import Cluster
from unstencil.templates.recipe import Recipe, learn_recipe
from unstencil.templates.summary import Summary

# Raise this with any change to paths, marks or recipes. Stored profiles are then worked out again.
VERSION = 1
CLASSIFIED = (4, 12)  # the fewest and the most samples; between those, a tenth of the pages
NEARLY_ALL = 0.85


@dataclass(frozen=True, eq=False)
class Profile:
    paths: Cluster
    marks: tuple[str, ...]  # the class attributes that nearly every page has
    recipe: Recipe | None

    @classmethod
    def of(cls, paths: Sequence[Hashes], samples: Sequence[Page], count: int) -> "Profile":
        if len(samples) < 2:
            return cls(Cluster.of(paths), (), None)
        pages = [page.unparsed() for page in samples[: np.clip(count // 10, *CLASSIFIED)]]
        holders = Counter(attribute for page in pages for attribute in page.class_attributes)
        marks = sorted(attribute for attribute, count in holders.items() if count >= NEARLY_ALL * len(pages))
        return cls(Cluster.of(paths), tuple(marks), learn_recipe(pages))

    def cluster(self, *, is_settled: bool) -> Cluster:
        return replace(self.paths, is_settled=is_settled)

    def as_json(self) -> dict[str, Any]:
        paths = {"items": self.paths.items.tolist(), "support": self.paths.support.tolist(), "size": self.paths.size}
        return {"version": VERSION, "paths": paths, "marks": self.marks, "recipe": self.recipe and asdict(self.recipe)}

    @classmethod
    def from_json(cls, stored: dict[str, Any], samples: Sequence[Page], count: int) -> "Profile":
        if stored.get("version") != VERSION:
            return cls.of([Summary.of(page.unparsed()).paths for page in samples], samples, count)
        paths, recipe = stored["paths"], stored["recipe"]
        cluster = Cluster(np.array(paths["items"], dtype=np.uint64), np.array(paths["support"]), paths["size"])
        return cls(cluster, tuple(stored["marks"]), recipe and Recipe(**recipe))
