"""What each mechanism of tag path clustering adds. Run: python benchmarks/finding.py CORPUS"""

import sys
from collections import defaultdict
from contextlib import nullcontext
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import numpy as np

from unstencil.records.find import members, signals, spectral
from unstencil.records.find.region import Ranges
from unstencil.records.find.regions import Search, main_region
from unstencil.training.corpus import read_examples
from unstencil.training.finder.lessons import answer_of

SETS = ("columns/lists", "records/modern", "records/public")


def constant_sigma():
    return patch.object(signals, "similarity", lambda offset, _: np.ones(len(offset)))


def one_cluster():
    return patch.object(spectral, "clusters", lambda similarity: [list(range(len(similarity)))])


def no_clusters():
    return patch.object(spectral, "clusters", lambda similarity: [])


def only_typical_records():
    return patch.object(members.Membership, "records", lambda membership, _: membership.typical)


VARIANTS = {
    "anchored": ("anchored", nullcontext),
    "anchored, with constant similarity": ("anchored", constant_sigma),
    "anchored, with only the typical records": ("anchored", only_typical_records),
    "spectral": ("spectral", nullcontext),
    "spectral, with constant similarity": ("spectral", constant_sigma),
    "spectral, with all signals in one cluster": ("spectral", one_cluster),
    "spectral, with each signal alone": ("spectral", no_clusters),
}


def main(corpus):
    found = defaultdict(list)
    for example in (each for name in SETS for each in read_examples(corpus / name) if each.labels["records"]):
        answer = answer_of(example)
        for name, (method, change) in VARIANTS.items():
            with change():
                region = main_region(Search(example.page, method))
            found[name].append(answer.found(Ranges(region.start, region.stop)))
    print(f"{len(found['anchored'])} pages: the mean F1 of the records found, and the pages that are all right")
    for name, scores in found.items():
        print(f"{name:45}{fmean(scores):7.3f}{scores.count(1):6}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
