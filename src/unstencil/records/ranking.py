"""Two small linear models: one ranks a page's rival lists, and one says whether the winner is a main list at all."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from unstencil.arrays import Floats
from unstencil.records.features import Features

WEIGHTS = Path(__file__).with_name("ranker.npz")
CLOSE = 2.0  # of two close scores for the same records, the one that holds more of each record wins


@dataclass(frozen=True)
class Ranker:
    ranking: Floats
    detection: Floats  # the last weight is the bias

    def scores(self, features: Features) -> Floats:
        return features.matrix @ self.ranking

    def best(self, features: Features) -> int:
        scores, records, text = self.scores(features), features["records"], features["text_of_page"]
        top = scores.argmax()
        same_records = (np.abs(records - records[top]) < 0.03) & features.overlaps[top]
        fuller = same_records & (scores > scores[top] - CLOSE) & (text > 1.03 * text[top])
        return int((text * fuller).argmax() if fuller.any() else top)

    def is_main_list(self, features: Features, candidate: int) -> bool:
        return bool(features.matrix[candidate] @ self.detection[:-1] + self.detection[-1] > 0)

    def save(self, path: Path) -> None:
        np.savez(path, ranking=self.ranking, detection=self.detection)


@cache
def shipped_ranker() -> Ranker:
    with np.load(WEIGHTS) as weights:
        return Ranker(**weights)
