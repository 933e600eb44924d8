"""Two small linear models: one ranks a page's rival lists, and one says whether the winner is a main list at all."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from unstencil.arrays import Bools, Floats
from unstencil.records.find.features import Features

WEIGHTS = Path(__file__).with_name("ranker.npz")
LARGE_TABLE = 0.3  # of the text; such a table is worth having even from an article
NAVIGATION = 5.0
CLOSE = 2.0  # of two close scores for the same records, the one that holds more of each record wins


@dataclass(frozen=True)
class Ranker:
    ranking: Floats
    detection: Floats  # the last weight is the bias

    def scores(self, features: Features) -> Floats:
        return features.matrix @ self.ranking

    def best(self, features: Features) -> int:
        # However long, a sidebar's column of short links is navigation. Few labelled pages show that.
        scores = self.scores(features) - NAVIGATION * features["in_sidebar"] * (features["tiny"] > 0.9)
        records, text = features["records"], features["text_of_page"]
        top = scores.argmax()
        same_records = (np.abs(records - records[top]) < 0.03) & features.overlaps[top]
        # A record that is alone in its container, as under a heading of its own, lowers a list's score.
        more_alike = (records > records[top]) & (records < records[top] + 0.3) & features.overlaps[top]
        for name in ("held", "explained", "log_values"):
            more_alike &= np.abs(features[name] - features[name][top]) < 0.01
        fuller = (same_records & (text > 1.03 * text[top]) | more_alike) & (scores > scores[top] - CLOSE)
        return int((text * fuller).argmax() if fuller.any() else top)

    def is_main_list(self, features: Features, candidate: int, margin: float = 0) -> bool:
        if _is_form(features)[candidate]:
            return False
        evidence = features.matrix[candidate] @ self.detection[:-1] + self.detection[-1]
        return bool(evidence > margin or (data_tables(features, LARGE_TABLE) | _fills_the_page(features))[candidate])

    def save(self, path: Path) -> None:
        np.savez(path, ranking=self.ranking, detection=self.detection)


def data_tables(features: Features, share: float) -> Bools:
    """The candidates that are long tables with at least this share of the page's text."""
    is_long = (features["is_row"] > 0.5) & (features["records"] > np.log(10))
    return np.asarray(is_long & (features["text_of_page"] > share))


# The labelled pages are all large and busy, so the detector is not asked about the plainest cases.
def _fills_the_page(features: Features) -> Bools:
    is_regular = (features["explained"] > 0.7) & (features["cluster"] > np.log1p(1.4)) & (features["is_paragraph"] == 0)
    is_most = (features["body_of_page"] > 0.88) & (features["records"] > np.log(4.5))
    return np.asarray(is_regular & is_most & (features["log_text"] < np.log(250)))


def _is_form(features: Features) -> Bools:
    are_captions = (features["tiny"] == 1) & (features["has_links"] == 0) & (features["has_numbers"] < 1)
    return np.asarray(are_captions & (features["holds_form"] == 1))


@cache
def shipped_ranker() -> Ranker:
    with np.load(WEIGHTS) as weights:
        return Ranker(**weights)
