"""A small network that gives the chance of each meaning, from a field's facts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Floats
from unstencil.columns.meaning.evidence import SOURCES
from unstencil.files import whole_file

WEIGHTS = Path(__file__).with_name("weights.npz")

INTERFACE = "interface"  # text that is there to work the page, and is no fact
UNKNOWN = "unknown"  # a fact that has no name in the vocabulary
SLIGHT = "slight"  # a fact that few would want a column for
NAMELESS = (UNKNOWN, INTERFACE, SLIGHT)
MEANINGS = (
    *NAMELESS,
    *"title subtitle description text date time author publisher category tags features badge rank id rating reviews "
    "comments views votes year duration language price old_price unit_price discount brand sku availability shipping "
    "color size condition seller company role job_type work_mode experience salary deadline location venue area rooms "
    "bedrooms bathrooms phone email mileage fuel transmission last_author last_date author_role author_posts "
    "author_joined author_location signature reputation".split(),
)
NAMED = np.array([meaning not in NAMELESS for meaning in MEANINGS])
# A word list's verdict counts alike for every meaning, so that it also helps those with few examples.
VERDICTS = {
    f"{source}={meaning}": (place, number)
    for place, source in enumerate(SOURCES)
    for number, meaning in enumerate(MEANINGS)
}


@dataclass(frozen=True)
class Model:
    facts: Array  # the known ones. The first stands in every field, and holds the biases
    hidden: Array  # a row for each fact
    output: Array  # a row for each hidden unit
    direct: Array  # a row for each fact, which goes straight to the meanings

    @cached_property
    def _number(self) -> dict[str, int]:
        return {fact: number for number, fact in enumerate(self.facts.tolist())}

    def numbers(self, facts: Collection[str]) -> list[int]:
        return [0, *sorted(filter(None, map(self._number.get, facts)))]

    def chances(self, fields: Sequence[Collection[str]]) -> Floats:
        """A row for each field, and a column for each of `MEANINGS`."""
        if not fields:
            return np.zeros((0, len(MEANINGS)))
        known = [arrays.ints(self.numbers(facts)) for facts in fields]
        hidden, direct = (
            np.array([weights.take(facts, axis=0).sum(axis=0) for facts in known])
            for weights in (self.hidden, self.direct)
        )
        return softmax(np.maximum(hidden, 0) @ self.output + direct)

    def save(self, path: Path) -> None:
        weights = {name: getattr(self, name).astype(np.float16) for name in ("hidden", "output", "direct")}
        with whole_file(path) as stream:
            np.savez(stream, facts=np.frombuffer("\0".join(self.facts).encode(), dtype=np.uint8), **weights)


def moved(chances: Floats, meaning: str, other: str) -> Floats:
    """With the chance of one meaning passed on to another."""
    if not (chance := chances[place := MEANINGS.index(meaning)]):
        return chances
    chances = chances.copy()
    chances[MEANINGS.index(other)] += chance
    chances[place] = 0
    return chances


def softmax(scores: Array) -> Floats:
    raised = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))


@cache
def shipped_model() -> Model:
    with np.load(WEIGHTS) as stored:
        weights = (stored[name].astype(np.float32) for name in ("hidden", "output", "direct"))
        return Model(arrays.objects(stored["facts"].tobytes().decode().split("\0")), *weights)
