"""A table's rules, written or mended. A list's columns and those of its records' own pages are treated alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from unstencil.columns.names import OTHER, PLAIN
from unstencil.columns.rules.rule import TABLE_TAKES, Rule
from unstencil.columns.table import Series, Table
from unstencil.columns.table.cells import as_text
from unstencil.wrappers.drift import REQUIRED, Symptom, Way, described, map_columns
from unstencil.wrappers.reading import as_series


def rule_of(column: Series) -> Rule:
    """Under the column's name now, with the name that unstencil gave it as its meaning."""
    rule = column.write_rule() if column.write_rule else Rule(column.meaning or column.name, None, column.type)
    return described(replace(rule, name=column.name, meaning=rule.meaning or rule.name), column)


def worth_keeping(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """A column with no selector must be found afresh on every page, and one with no meaning cannot be."""
    return tuple(rule for rule in rules if rule.selector is not None or not rule.meaning.startswith(PLAIN))


def never_read(rules: Sequence[Rule], read: Sequence[Series]) -> list[Rule]:
    """The rules that a person wrote, and that gave no cell. Nothing tells whether they ever did."""
    empty = {each.name for each in read if each.cells and not any(each.cells)}
    by_hand = (rule for rule in rules if rule.selector is not None and not (rule.seen or rule.filled))
    return [rule for rule in by_hand if rule.name in empty and rule.take not in TABLE_TAKES]


def with_fresh(rules: Sequence[Rule], read: Sequence[Series], fresh: Table) -> list[Series]:
    """A rule that selectors only come near to takes the fresh column of its meaning, if that mostly agrees with it."""
    by_name, taken = {each.name: each for each in fresh.series}, []
    for rule, own in zip(rules, read, strict=True):
        column = by_name.get(rule.meaning) if rule.afresh else None
        pairs = [pair for pair in zip(own.cells, column.cells, strict=True) if all(pair)] if column else []
        agreeing = sum(not set(as_text(one).split()).isdisjoint(as_text(other).split()) for one, other in pairs)
        is_its_own = rule.meaning == OTHER or (pairs and 2 * agreeing >= len(pairs))
        taken.append(replace(own, cells=column.cells, values=column.values) if column and is_its_own else own)
    return taken


@dataclass
class Mended:
    rules: list[Rule] = field(default_factory=list)
    series: list[Series] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)  # all that was noticed
    unsure: dict[str, str] = field(default_factory=dict)  # for each column that is left empty, the change that says so


def mend(rules: Sequence[Rule], read: Sequence[Series], symptoms: Mapping[str, Symptom], fresh: Table) -> Mended:
    """Each column with a symptom takes the fresh column that is surely its own, or else is left empty."""
    mapped, mended = map_columns(rules, fresh.series) if symptoms else {}, Mended()
    sound = [each.cells for each in read if each.name not in symptoms]
    for rule, own in zip(rules, read, strict=True):
        symptom, (column, way) = symptoms.get(rule.name), mapped.get(rule.name, (None, None))
        if column and way != Way.VALUES and (column.cells in sound or symptom == Symptom.SPARSE):
            column = None
        is_moved = symptom == Symptom.MOVED
        if symptom is None or (column.cells == own.cells and not is_moved if column else symptom == Symptom.SPARSE):
            pass
        elif column:
            new = replace(rule_of(column), name=rule.name, follow=rule.follow)
            if (new.selectors, new.header) != (rule.selectors, rule.header) or (is_moved and way == Way.TYPE):
                mended.changes.append(
                    f"{rule.name} was found again by {way}" + f", at {new.selectors}" * bool(new.selector)
                )
            rule = replace(new, filled=min(rule.filled, new.filled))  # its old description covers more pages
            own = replace(as_series(rule, column.cells), values=column.values)
        elif symptom == Symptom.LOST and rule.filled < REQUIRED:
            mended.changes.append(f"{rule.name} has no selector, and nothing here looks like it")
        elif not (symptom == Symptom.EMPTY and rule.filled < REQUIRED):
            mended.unsure[rule.name] = f"{rule.name} {symptom}, and is left empty"
            mended.changes.append(mended.unsure[rule.name])
            rule = replace(rule, selector=None, also=()) if is_moved else rule
            own = as_series(rule, [None] * (len(fresh) or len(own.cells)))
        mended.rules.append(rule)
        mended.series.append(own)
    return mended
