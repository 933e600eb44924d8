"""Compare a table with labels that have every wanted field of every record, under the names that are right for it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from scoring.cells import f1, flat, leaves, right_cells
from scoring.record_metrics import Row, pair_rows

HELD = 0.9  # F1 of its cells, from which a column holds a field
RELATED = 0.5  # and from which it is that field's column, with faults
ALL_ROWS = 0.98

# Any name of a group is right for a field that is labelled with its first.
SYNONYMS = {
    first: others
    for first, *others in map(
        str.split,
        """title name headline topic subject, url link, image photo thumbnail, subtitle tagline, text body message,
        description summary snippet excerpt abstract, date published posted, author authors user artist,
        publisher site journal, category section genre type forum, tags skills topics, badge status, rank position,
        features highlights specs amenities, id reference, rating stars, reviews review_count ratings, price rent,
        comments replies answers posts, votes likes points score reactions, duration length reading_time, sku model,
        old_price list_price regular_price, discount saving promotion, brand vendor manufacturer, availability stock,
        shipping delivery, color colour colors colours, size sizes weight volume, seller shop agent dealer, salary pay,
        company employer organization organisation, role position, job_type employment_type, deadline end_date,
        location address city country, bedrooms beds, bathrooms baths, phone telephone, last_author last_poster,
        last_date last_post updated edited, author_role role, author_posts posts, author_joined joined,
        author_location location""".split(","),
    )
}


@dataclass(frozen=True)
class Match:
    holds: bool
    is_named: bool
    is_wanted: bool
    fit: float
    field: str
    column: str


def score_columns(gold: Sequence[Row], optional: Collection[str], rows: Sequence[Row]) -> dict[str, float]:
    fields, columns = ({name: None for row in table for name in row} for table in (gold, rows))
    wanted = fields.keys() - optional
    pairs = pair_rows(gold, rows, ignored={*optional, *filter(is_address, fields)})
    matches = _one_to_one([_match(pairs, field, column, field in wanted) for field in fields for column in columns])
    of_wanted = [match for match in matches if match.is_wanted]
    held = sum(match.holds for match in of_wanted)
    right = sum(match.holds and match.is_named for match in of_wanted)
    unused = columns.keys() - {"depth"} - {match.column for match in matches if match.is_wanted or match.is_named}
    spare = sum(not is_address(column) or bool(re.search(r"_\d+(_|$)", column)) for column in unused)
    found = f1(len(pairs), len(rows), len(gold))
    return {
        "found": found,
        "held": found * held / len(wanted),
        "right": found * f1(right, len(of_wanted) + spare, len(wanted)),
        "ready": found >= ALL_ROWS and right == len(wanted) and spare <= 1,
    }


def is_address(label: str) -> bool:
    return bool(re.match(r"([^|]*_)?(url|images?)(\||$)", label))


def _match(pairs: Sequence[tuple[Row, Row]], field: str, column: str, is_wanted: bool) -> Match:
    labels, cells = [record.get(field) for record, _ in pairs], [row.get(column) for _, row in pairs]
    if is_address(field):  # a label has the address as it is written, and a cell's first one counts
        labels = [next(leaves(label), "").lstrip("./") for label in labels]
        cells = [next(leaves(cell), "") for cell in cells]
    agreeing = right_cells([[label] for label in labels], cells, link=is_address(field))
    fit = f1(len(agreeing), *(sum(map(bool, map(flat, side))) for side in (cells, labels)))
    is_named = any(column.lower() in (name, *SYNONYMS.get(name, ())) for name in field.split("|"))
    return Match(fit >= HELD, is_named, is_wanted, fit, field, column)


def _one_to_one(matches: list[Match]) -> list[Match]:
    taken: list[Match] = []
    for match in sorted(matches, key=lambda each: (each.holds, each.is_named, each.is_wanted, each.fit), reverse=True):
        if match.fit >= RELATED and not any(match.field == each.field or match.column == each.column for each in taken):
            taken.append(match)
    return taken
