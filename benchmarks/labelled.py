"""The labelled pages. A set is a folder of `<id>.html.gz` files and one `gold.jsonl`."""

import gzip
import json
from dataclasses import dataclass
from pathlib import Path

from unstencil import Page


@dataclass(frozen=True)
class Case:
    name: str
    html: bytes
    gold: dict

    def page(self, *, with_url=True):
        return Page(self.html, (with_url and self.gold.get("url")) or None, self.gold.get("encoding"), source=self.name)


def read_set(folder: Path):
    labels = map(json.loads, (folder / "gold.jsonl").read_text(encoding="utf-8").split("\n")[:-1])
    packed = ((gold, (folder / f"{gold['id']}.html.gz").read_bytes()) for gold in labels)
    return [Case(f"{folder.name}/{gold['id']}", gzip.decompress(data), gold) for gold, data in packed]


def read_heap(corpus: Path):
    """All the sites' pages, mixed."""
    cases = [case for labels in sorted(corpus.glob("sites/*/gold.jsonl")) for case in read_set(labels.parent)]
    return sorted(cases, key=lambda case: case.gold["id"])
