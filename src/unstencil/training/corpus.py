"""Labelled pages: a folder of `<id>.html` or `<id>.html.gz` files, and a `gold.jsonl` with one line for each."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zlib import crc32

from unstencil.errors import InputError
from unstencil.page import Page
from unstencil.sources import read_pages


@dataclass(frozen=True)
class Example:
    name: str
    page: Page
    labels: dict[str, Any]

    @property
    def site(self) -> str:
        labels = (urlsplit(self.labels.get("url") or "").hostname or "").split(".")
        # Under a country's own second level, such as co.uk, the site is the third.
        domain = ".".join(labels[-3:] if len(labels) > 2 and len(labels[-2]) <= 3 else labels[-2:])
        return domain if domain not in {"", "example.com"} else str(self.labels.get("site", self.name))

    def fold(self, folds: int) -> int:
        """Pages of one site share a fold, so that no model is scored on a site that it has seen."""
        return crc32(self.site.encode()) % folds


def _labels(folder: Path) -> dict[str, dict[str, Any]]:
    """From `gold.jsonl`, or else from a text file beside each page."""
    try:
        if not (folder / "gold.jsonl").exists() and (texts := sorted(folder.glob("*.txt"))):
            return {path.stem: {"text": path.read_text(encoding="utf-8-sig")} for path in texts}
        lines = (folder / "gold.jsonl").read_text(encoding="utf-8-sig").split("\n")
        return {str((labels := json.loads(line))["id"]): labels for line in lines if line.strip()}
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{folder}: needs a gold.jsonl with an id on each line, or a .txt beside each page, in UTF-8 ({error})."
        ) from None


def read_examples(folder: Path) -> Iterator[Example]:
    for name, labels in _labels(folder).items():
        plain = folder / f"{name}.html"
        path = str(plain) if plain.exists() else f"{plain}.gz"
        page = next(read_pages(path, url=labels.get("url") or None, encoding=labels.get("encoding")))
        yield Example(f"{folder.name}/{name}", page, labels)
