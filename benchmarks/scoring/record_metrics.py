"""Compare an extracted table with a page's labelled records.

Column names and order do not matter: each labelled field is compared with the
column that fits it best.
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from scoring.cells import f1, flat, fold, leaves, right_cells

Row = Mapping[str, object]

FOUND_SHARE = 0.7  # of a record's words, weighted by rarity, that its row must hold
WORD = re.compile(r"[\u2e80-\u9fff\uac00-\ud7af]|[^\W\d_\u2e80-\u9fff\uac00-\ud7af]+|\d+")
LINK = re.compile(r"^(https?:|//|data:)\S*$")


@dataclass(frozen=True)
class PageScore:
    found: float  # F1 of rows that hold exactly one labelled record
    aligned: float | None  # F1 of rows that also have every field in its column
    cells: float | None  # F1 of labelled values in the right row and column
    columns: dict[str, str]  # labelled field -> the column that fits it best
    right: int  # rows that hold one record, with every labelled field in its column


def score_page(gold: Sequence[Row], rows: Sequence[Row]) -> PageScore:
    pairs = pair_rows(gold, rows)
    found = f1(len(pairs), len(rows), len(gold))
    fields = [name for name in dict.fromkeys(k for g in gold for k in g) if name != "_text"]
    if not fields:
        return PageScore(found, None, None, {}, len(pairs))

    columns = list(dict.fromkeys(name for row in rows for name in row))
    chosen: dict[str, str] = {}
    wrong: set[int] = set()
    correct_cells = filled_cells = 0
    for field in fields:
        wanted = {i for i, (g, _) in enumerate(pairs) if flat(g.get(field))}
        labels = [[g.get(field)] for g, _ in pairs]
        hits = {c: right_cells(labels, [r.get(c) for _, r in pairs], link=field.endswith("_url")) for c in columns}
        best = max(hits, key=lambda column: len(hits[column]), default="")
        right = hits.get(best, set())
        wrong |= wanted - right
        if right:
            chosen[field] = best
            correct_cells += len(right)
            filled_cells += sum(bool(flat(row.get(best))) for row in rows)
            wrong |= {i for i, (g, r) in enumerate(pairs) if i not in wanted and _slipped(g, r.get(best))}
    labelled_cells = sum(bool(flat(g.get(field))) for g in gold for field in fields)
    aligned = f1(len(pairs) - len(wrong), len(rows), len(gold))
    return PageScore(found, aligned, f1(correct_cells, filled_cells, labelled_cells), chosen, len(pairs) - len(wrong))


def pair_rows(gold: Sequence[Row], rows: Sequence[Row], ignored: Collection[str] = ()) -> list[tuple[Row, Row]]:
    """Pair records and rows one to one; a row that swallowed a second record is left out."""
    gold_words = [_words({name: record[name] for name in record if name not in ignored}) for record in gold]
    row_words = [_words(row) for row in rows]
    spread = Counter(word for words in gold_words for word in words)

    def share(words: set[str], held: set[str]) -> float:
        total = sum(1 / spread[word] for word in words)
        return sum(1 / spread[word] for word in words & held) / total if total else 0.0

    candidates = sorted(
        (-round(held, 6), abs(g - r), g, r)
        for g, words in enumerate(gold_words)
        for r, row in enumerate(row_words)
        if (held := share(words, row)) >= FOUND_SHARE
    )
    row_of: dict[int, int] = {}
    taken: set[int] = set()
    for _, _, g, r in candidates:
        if g not in row_of and r not in taken:
            row_of[g] = r
            taken.add(r)
    missed = [words for g, words in enumerate(gold_words) if g not in row_of]
    return [
        (gold[g], rows[r])
        for g, r in sorted(row_of.items())
        if not any(share(other - gold_words[g], row_words[r]) >= 0.9 for other in missed)
    ]


def _slipped(record: Row, cell: object) -> bool:
    """Whether another field's value slid into a column that should be empty."""
    value = flat(cell)
    return bool(value) and any(value == flat(other) for other in record.values())


def _words(row: Row) -> set[str]:
    texts = [t for name, v in row.items() if not name.endswith("_url") for t in leaves(v) if not LINK.match(t)]
    return set(WORD.findall(fold(" ".join(texts))))
