"""A table's rules, learned or mended. A list's columns and those of its records' own pages are treated alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints
from unstencil.columns.table import Cell, Table
from unstencil.page import Page
from unstencil.page.cutout import Cutout
from unstencil.wrappers.drift import BY_VALUES, REQUIRED, SPARSE, VAGUE, described, map_columns
from unstencil.wrappers.learning import RuleFinder
from unstencil.wrappers.rules import Records, Rule

ENOUGH_CELLS = 12  # of each column, to learn its rule from
MOST_RECORDS = 200  # of one page


def learn_rules(table: Table, lists: Sequence[tuple[Page, Ints]], siblings: int = 1) -> tuple[Rule, ...]:
    """`lists` holds each page with the first nodes of its records, and `table` has a row for each of those."""
    if not table.series:
        return ()
    edges = arrays.totals_before(arrays.ints(len(start) for _, start in lists)).tolist()
    is_filled = np.array([list(map(bool, column.cells)) for column in table.series])
    counts, firsts, rows = np.zeros(len(table.series)), [], []
    for (page, start), edge in zip(lists, edges, strict=False):
        filled = is_filled[:, edge : edge + len(start)]
        if filled[counts < ENOUGH_CELLS].any():
            rare = {int(row) for each in filled for row in arrays.where(each)[:ENOUGH_CELLS]}
            own = sorted({*range(min(len(start), MOST_RECORDS)), *rare})
            counts += filled.sum(axis=1)
            firsts.append((page, page.tree.element[start[own]].tolist()))
            rows += [edge + row for row in own]
    cutout = Cutout(firsts, siblings)
    finder, rules = RuleFinder(Records(cutout)), []
    for column in table.series:
        rule = finder.find(replace(column, cells=[column.cells[row] for row in rows]), cutout.start, cutout.stop)
        rules.append(described(replace(rule or Rule(column.name, None, column.type), meaning=column.name), column))
    return tuple(rules)


def worth_keeping(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """A column with no selector must be found afresh on every page, and one with no meaning cannot be."""
    return tuple(rule for rule in rules if rule.selector is not None or not rule.meaning.startswith(VAGUE))


@dataclass
class Mended:
    rules: list[Rule] = field(default_factory=list)
    cells: list[Sequence[Cell]] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    unsure: list[str] = field(default_factory=list)


def mend(
    rules: Sequence[Rule],
    cells: Sequence[Sequence[Cell]],
    symptoms: Mapping[str, str],
    fresh: Table,
    learned: Sequence[Rule],
) -> Mended:
    """Each column with a symptom takes the fresh column that is surely its own, or else is left empty."""
    mapped, by_name, mended = map_columns(rules, fresh.series), {rule.name: rule for rule in learned}, Mended()
    sound = [list(each) for rule, each in zip(rules, cells, strict=True) if rule.name not in symptoms]
    for rule, own in zip(rules, cells, strict=True):
        symptom, (column, way) = symptoms.get(rule.name), mapped.get(rule.name, (None, ""))
        if column and way != BY_VALUES and (list(column.cells) in sound or symptom == SPARSE):
            column = None
        if symptom is None or (symptom == SPARSE and not column) or (column and symptom and list(column.cells) == own):
            pass
        elif column:
            new = by_name.get(column.name) or replace(rule, selector=None)
            new, own = replace(new, name=rule.name, follow=rule.follow), column.cells
            if new.selector != rule.selector:
                mended.changes.append(
                    f"{rule.name} was found again by {way}" + f", at {new.selector}" * bool(new.selector)
                )
            # Its old description covers more pages than this one.
            rule = replace(new, filled=min(rule.filled, new.filled))
        elif symptom == "has no selector" and rule.filled < REQUIRED:
            mended.changes.append(f"{rule.name} has no selector, and nothing here looks like it")
        elif not (symptom == "is empty" and rule.filled < REQUIRED):
            mended.changes.append(f"{rule.name} {symptom or 'was not found again'}, and is left empty")
            mended.unsure.append(rule.name)
            rule, own = rule if symptom else replace(rule, selector=None), [None] * (len(fresh) or len(own))
        mended.rules.append(rule)
        mended.cells.append(own)
    return mended
