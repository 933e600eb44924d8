"""Which pages make one template: clusters of alike pages, joined where they differ only by optional sections."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from unstencil import arrays
from unstencil.templates.group.clustering import Cluster, Index, Unions, agglomerate
from unstencil.templates.group.paths import if_listed
from unstencil.templates.group.summary import Summary
from unstencil.templates.template import Template

CONTAINED = 0.96  # of a variant's paths must occur in the fuller one
CONTAINED_IF_NAMED = 0.8
SAME_SITE = 0.3
SOME = 0.1  # of its pages; a few strays do not count
LEAST_ALIKE = 0.45


@dataclass
class Family:
    old: list[Template] = field(default_factory=list)  # largest first; at most one has more than one page
    new: list[Summary] = field(default_factory=list)
    variants: tuple[Cluster, ...] = ()
    frame: int = 0


def find_families(earlier: Sequence[Template], fresh: Sequence[Summary]) -> tuple[list[Family], list[float]]:
    """`earlier` is largest first. Also gives the length of the description as the clusters merged."""
    old = [(group, variant) for group in earlier for variant in group.profile.variants]
    start = [replace(variant, is_settled=group.pages > 1) for group, variant in old]
    labels, clusters, lengths = agglomerate([*start, *(Cluster.of([summary.paths]) for summary in fresh)])
    votes: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for label, frame in zip(
        labels, (*(group.profile.frame for group, _ in old), *(each.frame for each in fresh)), strict=True
    ):
        votes[label][frame] += 1
    frames = {label: each.most_common(1)[0][0] for label, each in votes.items()}

    unions, first_label = Unions(len(labels)), dict[Template, int]()
    for (group, _), label in zip(old, labels, strict=False):
        unions.join(first_label.setdefault(group, label), label)
    several = [label for label, cluster in clusters.items() if cluster.size > 1]
    for label, fuller in zip(
        several, _fuller([clusters[each] for each in several], [frames[each] for each in several]), strict=True
    ):
        if not (clusters[unions.root(label)].is_settled and clusters[unions.root(several[fuller])].is_settled):
            unions.join(label, several[fuller])

    families: defaultdict[int, Family] = defaultdict(Family)
    for label, cluster in clusters.items():
        family = families[unions.root(label)]
        family.variants, family.frame = (*family.variants, cluster), frames[unions.root(label)]
    for group, label in first_label.items():
        families[unions.root(label)].old.append(group)
    for summary, label in zip(fresh, labels[len(old) :], strict=True):
        families[unions.root(label)].new.append(summary)
    return list(families.values()), lengths


def _fuller(clusters: Sequence[Cluster], frames: Sequence[int]) -> list[int]:
    """For each cluster, the one that it is a variant of, or itself. `frames` stand for the class of their `<body>`.

    It joins only the likest, so a bare frame cannot tie two templates together.
    """
    seen = Index([each.items[each.support >= SOME * each.size] for each in clusters])
    essential = Index([each.essential for each in clusters])
    frame, sizes, fuller = arrays.number(frames)[1], arrays.ints(each.size for each in clusters), []
    for place, cluster in enumerate(clusters):
        alike = essential.shared(cluster.essential) / np.maximum(essential.sizes, 1)
        contained, is_same_frame = (
            seen.shared(cluster.essential) / max(len(cluster.essential), 1),
            frame == frame[place],
        )
        if frames[place] and (alike[~is_same_frame] > SAME_SITE).any():  # this site names its templates
            alike *= is_same_frame & (contained >= CONTAINED_IF_NAMED)
        else:  # a list of teasers may hold all the paths of the article that each stands for
            alike *= is_same_frame & (contained >= CONTAINED) & (essential.shared(if_listed(cluster.essential)) == 0)
        alike += (alike > LEAST_ALIKE) & (sizes > cluster.size)  # or two small variants would only join each other
        alike[place] = LEAST_ALIKE
        fuller.append(int(alike.argmax()))
    return fuller
