"""The paper's mechanisms, each against an example that is worked out by hand."""

import numpy as np
import pytest
from pages import page, sentence, title

from unstencil import Page
from unstencil.records.find import spectral
from unstencil.records.find.clusters import find_clusters
from unstencil.records.find.cutting import Candidates
from unstencil.records.find.signals import Signals, interleave


def sigma(segments, occurrences):
    """Of one signal against an anchor that cuts so many segments, given the segment of each occurrence."""
    occurrences = np.array(occurrences)
    return interleave(np.zeros(segments, dtype=np.int64), occurrences, np.zeros_like(occurrences)).similarity[0]


def test_sigma_follows_offset_and_interleaving():
    # The paper's example: two occurrences after each anchor. No count varies, so the interleaving is 0.
    assert sigma(3, [0, 0, 1, 1, 2, 2]) == 1
    # The counts 3 and 1 have variance 1, and the centres lie at 0.25 and 1.5.
    assert sigma(4, [0, 0, 0, 1]) == pytest.approx(10 / (1.25 * 1 + 10))
    # The anchor's runs are seven of 1 and one of 13, with variance 15.75. The centres lie at 3.5 and 9.5.
    assert sigma(20, range(8)) == pytest.approx(10 / (6 * 15.75 + 10))


def test_sigma_keeps_a_scattered_field_in_the_cluster_and_a_bunched_one_out():
    def cluster_size(with_note):
        items = (f"<li><b>{title(n)}</b>{'<i>new</i>' * (n in with_note)}</li>" for n in range(20))
        tree = Page(f"<ul>{''.join(items)}</ul>").tree
        start = np.flatnonzero(tree.is_tag("li"))
        return find_clusters(Signals(tree), Candidates(start, tree.end[start], np.zeros_like(start))).size[0]

    assert cluster_size({1, 3, 6, 8, 11, 13, 16, 18}) == pytest.approx(1 + 7 / 19)
    assert cluster_size(range(8)) == 1


def test_the_cut_parts_two_regions_and_leaves_each_whole():
    # Parting the two groups cuts 9 links of 0.05, from volumes of 8.85: it costs 0.10. A cut within one costs 0.96.
    group = np.array([0, 1, 0, 1, 1, 0])
    similarity = np.where(group == group[:, None], 0.9, 0.05) + 0.1 * np.eye(6)
    assert sorted(spectral.clusters(similarity)) == [[0, 2, 5], [1, 3, 4]]


def test_signals_are_similar_only_where_they_interleave():
    titles, prices, footer = np.array([10, 20, 30, 40]), np.array([13, 23, 33, 43]), np.array([90, 92, 94])
    similarity = spectral.similarities([titles, prices, footer])
    assert similarity[0, 1] > 0.8
    assert similarity[0, 2] == similarity[1, 2] == 0


def test_the_cut_proposes_records_that_share_no_signal(monkeypatch):
    kinds = ["walk", "talk", "show"] * 4
    events = (
        f'<div class="{kind}"><h3 class="{kind}-name">{title(n)}</h3><p class="{kind}-text">{sentence(n)}</p></div>'
        for n, kind in enumerate(kinds)
    )
    links = "".join(f'<li><a href="/{n}">{title(-n)}</a></li>' for n in range(9))
    signals = Signals(Page(page(f"<div>{''.join(events)}</div><ul>{links}</ul>")).tree)

    def proposals():
        anchors = spectral.propose(signals, signals.wrappers)
        return [signals.tree.classes[anchors.node[anchors.group == each]].tolist() for each in set(anchors.group)]

    assert kinds in proposals()
    monkeypatch.setattr(spectral, "WORST_CUT", -1)
    assert kinds not in proposals()
