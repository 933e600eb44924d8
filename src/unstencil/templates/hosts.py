"""Learn a large heap host by host, and a bounded amount at a time."""

from collections.abc import Iterable, Iterator, Sequence

from unstencil.page import Page
from unstencil.templates.collection import Templates
from unstencil.templates.learning import Learner

ROUND = 200 * 2**20  # bytes


def by_host(pages: Iterable[Page]) -> dict[str, Learner]:
    """Pages with no given address are learned together."""
    learners: dict[str, Learner] = {}
    for page in pages:
        learner_for(learners, page.host).add(page)
    return learners


def learner_for(learners: dict[str, Learner], host: str) -> Learner:
    if host not in learners:
        learners[host] = Learner(host)
    return learners[host]


def in_rounds(learned: Iterable[dict[str, Learner]]) -> Iterator[dict[str, Learner]]:
    """Merge learners until they hold as much as one round may."""
    merged: dict[str, Learner] = {}
    size = 0
    for learners in learned:
        for host, learner in learners.items():
            target = learner_for(merged, host)
            size -= target.size
            target.merge(learner)
            size += target.size
        if size > ROUND:
            yield merged
            merged, size = {}, 0
    if merged:
        yield merged


def finish(learners: dict[str, Learner]) -> Templates:
    found = [learners[host].finish() for host in sorted(learners) if len(learners[host]) > 1]
    return Templates((template for each in found for template in each), together([each.lengths for each in found]))


def together(lengths: Sequence[Sequence[float]]) -> list[float]:
    """The length of several hosts' descriptions, as one host after another is merged."""
    total = [sum(each[0] for each in lengths if each)]
    for each in lengths:
        before = total[-1]
        total += [before - each[0] + length for length in each[1:]]
    return total
