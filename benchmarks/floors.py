"""Fail if accuracy has fallen. Run: python benchmarks/floors.py CORPUS"""

import sys
from pathlib import Path

import accuracy
import columns
import wrappers

# A little under what the shipped models give. Raise a floor when its figure rises.
FLOORS = {
    "modern.found": 0.985,
    "modern.cells": 0.965,
    "modern.aligned": 0.9,
    "modern.named": 0.98,
    "modern.no_list": 1,
    "public.found": 0.94,
    "columns.held": 0.905,
    "columns.right": 0.82,
    "columns.ready": 0.43,
    "examples.held": 0.95,
    "wrapper.own_page": 0.98,
    "tables.cells": 0.985,
    "tables.aligned": 0.96,
    "wcxb": 0.91,
    "articles": 0.975,
    "grouping": 0.985,
    "grouping.unseen_pages": 0.955,
    "text": 0.98,
    "fields.swde": 0.95,
    "skeleton.pages_exact": 0.95,
    "items.all": 0.92,
    "fields.modern": 0.98,
    "wrapper.same_rows": 0.92,
    "next_link.right": 0.98,
    "redesign.columns_found": 0.92,
}
CEILINGS = {
    "modern.median_columns": 12,
    "fields.median_columns": 18,
    "fields.vague": 0.18,
    "redesign.columns_mixed_up": 0,
}

if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    figures = accuracy.records(corpus) | accuracy.content(corpus) | accuracy.sites(corpus) | wrappers.score(corpus, [])
    figures |= columns.figures(corpus) | accuracy.tables(corpus) | accuracy.items(corpus)
    print(*(f"{name:40}{figures[name]:9.3f}" for name in FLOORS | CEILINGS), sep="\n")
    fallen = [name for name, floor in FLOORS.items() if figures[name] < floor]
    fallen += [name for name, ceiling in CEILINGS.items() if figures[name] > ceiling]
    sys.exit(f"Worse than allowed: {', '.join(fallen)}" if fallen else 0)
