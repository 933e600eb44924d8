"""Choose among a field's candidates with a linear model. `training/items.py` makes its weights."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from math import exp
from pathlib import Path

from unstencil.items.candidates import Candidate

WEIGHTS = Path(__file__).with_name("weights.json")
SHARED = "*"


@dataclass(frozen=True)
class Ranker:
    weights: Mapping[str, Mapping[str, float]]  # by field, or `SHARED`, and then by feature

    def choose(self, field: str, candidates: Sequence[Candidate]) -> Candidate:
        """The value that is likeliest over all its mentions, and as the page shows it if it does."""
        shared, own = self.weights.get(SHARED, {}), self.weights.get(field, {})
        scores = [
            sum(map(shared.get, each.features, repeat(0.0))) + sum(map(own.get, each.features, repeat(0.0)))
            for each in candidates
        ]
        odds, best = defaultdict[str, float](float), max(scores)
        for each, score in zip(candidates, scores, strict=True):
            odds[each.key] += exp(score - best)
        key = max(odds, key=odds.__getitem__)
        chosen = (at for at, each in enumerate(candidates) if each.key == key)
        return candidates[max(chosen, key=lambda at: (candidates[at].mention is not None, scores[at]))]

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self.weights, indent=0, sort_keys=True) + "\n", encoding="utf-8")


@cache
def default_ranker() -> Ranker:
    return Ranker(json.loads(WEIGHTS.read_bytes()))
