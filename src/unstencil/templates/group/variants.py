"""Which pages make one template: clusters of alike pages, joined where they differ only by optional sections."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from unstencil import arrays
from unstencil.templates.group.clustering import Cluster, Index, Unions, agglomerate
from unstencil.templates.group.paths import if_listed, without_weights
from unstencil.templates.group.summary import Summary
from unstencil.templates.template import Template

NEARLY_ALL = 0.9  # of a cluster's pages: a path that so many have is the template's, and not an author's
SOME = 0.1  # of a cluster's pages; a few strays do not count
OWN_PATHS = 0.02  # the share of a variant's paths that the fuller cluster may lack
OWN_PATHS_IF_NAMED = 0.2
SAME_SITE = 0.3  # of the other cluster's paths
SHARED_BY_CHANCE = 8  # paths, such as a `div` in the body
LEAST_ALIKE = 0.3  # of the fuller cluster's paths


@dataclass
class Group:
    """The pages of one template."""

    old: list[Template] = field(default_factory=list)  # largest first; at most one has more than one page
    new: list[Summary] = field(default_factory=list)
    variants: tuple[Cluster, ...] = ()
    body_class: int = 0


def find_groups(earlier: Sequence[Template], fresh: Sequence[Summary]) -> tuple[list[Group], list[float]]:
    """`earlier` is largest first. Also gives the length of the description as the clusters merged."""
    old = [(group, variant) for group in earlier for variant in group.profile.variants]
    start = [replace(variant, is_settled=group.pages > 1) for group, variant in old]
    labels, clusters, lengths = agglomerate([*start, *(Cluster.of([summary.paths]) for summary in fresh)])
    votes: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for label, body_class in zip(
        labels, (*(group.profile.body_class for group, _ in old), *(each.body_class for each in fresh)), strict=True
    ):
        votes[label][body_class] += 1
    body_classes = {label: each.most_common(1)[0][0] for label, each in votes.items()}

    unions, first_label = Unions(len(labels)), dict[Template, int]()
    for (group, _), label in zip(old, labels, strict=False):
        unions.join(first_label.setdefault(group, label), label)
    several = [label for label, cluster in clusters.items() if cluster.size > 1]
    fuller = _fuller([clusters[each] for each in several], [body_classes[each] for each in several])
    for label, other in zip(several, map(several.__getitem__, fuller), strict=True):
        if not (clusters[unions.root(label)].is_settled and clusters[unions.root(other)].is_settled):
            unions.join(label, other)

    groups: defaultdict[int, Group] = defaultdict(Group)
    for label, cluster in clusters.items():
        found = groups[unions.root(label)]
        found.variants, found.body_class = (*found.variants, cluster), body_classes[unions.root(label)]
    for group, label in first_label.items():
        groups[unions.root(label)].old.append(group)
    for summary, label in zip(fresh, labels[len(old) :], strict=True):
        groups[unions.root(label)].new.append(summary)
    return list(groups.values()), lengths


def _fuller(clusters: Sequence[Cluster], body_classes: Sequence[int]) -> list[int]:
    """For each cluster, the one that it is a variant of, or itself. A variant has no markup of its own.

    It joins only the likest, so a page that is all header and footer cannot tie two templates together.
    """
    seen = Index([each.items[each.support >= SOME * each.size] for each in clusters])
    essential = Index([each.essential for each in clusters])
    body_class, sizes, fuller = arrays.number(body_classes)[1], arrays.ints(each.size for each in clusters), []
    for place, cluster in enumerate(clusters):
        shared, is_same_class = essential.shared(cluster.essential), body_class == body_class[place]
        firm = without_weights(cluster.items[cluster.support >= NEARLY_ALL * cluster.size])
        own = 1 - seen.shared(firm) / max(len(firm), 1)
        is_same_site = shared > np.maximum(SAME_SITE * essential.sizes, SHARED_BY_CHANCE)
        if body_classes[place] and (is_same_site & ~is_same_class).any():  # this site names its templates
            is_variant = own <= OWN_PATHS_IF_NAMED
        else:  # a list of teasers may hold all the paths of the article that each stands for
            is_variant = (own <= OWN_PATHS) & (essential.shared(if_listed(cluster.essential)) == 0)
        alike = shared / np.maximum(essential.sizes, 1) * (is_variant & is_same_class)
        alike += (alike > LEAST_ALIKE) & (sizes > cluster.size)  # or two small variants would only join each other
        alike[place] = LEAST_ALIKE
        fuller.append(int(alike.argmax()))
    return fuller
