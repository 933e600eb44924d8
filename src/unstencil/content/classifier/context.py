"""What a guess at every leaf implies for each: content keeps company, in place, in markup and in containers."""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Floats, totals_before
from unstencil.content.classifier.features import Description, Matrix, neighbours, stack
from unstencil.content.classifier.groups import Groups

_REACH = np.array([-12, -3, 1, 1, 0, 0, 4, 13])[:, None]  # where four windows around a leaf start, then where they stop
_TINY = 1e-6


def chances(scores: Array) -> Floats:
    """Under a squared hinge loss, a score of -1 to 1 is linear in the chance of content."""
    return np.asarray(np.minimum(np.maximum((scores + 1) / 2, 0), 1), dtype=np.float64)


def context(description: Description, scores: Floats) -> Matrix:
    groups, chance = description.groups, chances(scores)
    content = chance * groups.words
    before = totals_before(content)
    total, all_words = before[-1] + _TINY, groups.words_before[-1]
    held = before[groups.stop] - before[groups.start]
    merit = 2 * held / (groups.size + total)  # the F1 of taking a container whole
    on_path = groups.on_path(content)
    rows = [
        np.minimum(np.maximum(scores / 2, -1.5), 1.5),
        chance,
        neighbours(chance, 1),
        neighbours(chance, 2),
        on_path / groups.on_path(groups.words),
        on_path / total,
        (held / groups.size)[groups.around],
        (held / total)[groups.around],
        *_in_sequence(groups, chance, before),
        *_on_the_spine(groups, chance, held / total, merit),
    ]
    means = np.vstack([description.linked, np.log(groups.words) / 2, chance, description.kinds]) @ content / total
    return stack(rows, [np.log1p(total) / 4, total / all_words, merit.max(), *means.tolist()])


def _in_sequence(groups: Groups, chance: Floats, before: Floats) -> list[Array]:
    edges = groups.place + _REACH
    content, words = before.take(edges, mode="clip"), groups.words_before.take(edges, mode="clip")
    since_title = before[:-1] - before[groups.title]
    noise_since_title = groups.words_before[:-1] - groups.words_before[groups.title] - since_title
    heading = np.maximum.accumulate(groups.place * groups.is_heading)
    return [
        (content[4:] - content[:4]) / (words[4:] - words[:4] + _TINY),
        before[:-1] / (before[-1] + _TINY),
        np.log1p(np.abs([before[:-1], before[-1] - before[1:], noise_since_title])) / 4,
        np.sign(groups.place - groups.title) * np.log1p(np.abs(since_title)) / 4,
        chance[heading],
        np.bincount(heading, chance * groups.words)[heading] / np.bincount(heading, groups.words)[heading],
    ]


def _on_the_spine(groups: Groups, chance: Floats, share: Floats, merit: Floats) -> list[Array]:
    """The spine is the containers that hold most of the content. Each leaf is in one branch that forks off it."""
    best, inner = merit.argmax(), groups.around[0]
    on_spine = share > 0.5
    on_spine[0] = True
    branch = arrays.nearest(on_spine[groups.parent], groups.parent)[inner]
    is_own_branch = on_spine[inner]
    fork = np.where(is_own_branch, inner, groups.parent[branch])
    content, total = chance * groups.words, chance @ groups.words + _TINY
    branch_share = np.where(is_own_branch, content / total, share[branch])
    branch_words = np.where(is_own_branch, groups.words, groups.size[branch])
    return [
        (groups.start[best] <= groups.place) & (groups.place < groups.stop[best]),
        np.array([merit, share, merit / (merit[best] + _TINY)]).take(fork, axis=1),
        branch_share,
        branch_share * total / branch_words,
        np.log1p(branch_words) / 4,
        (groups.depth[inner] - groups.depth[fork]) / 3,
    ]
