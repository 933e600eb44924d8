"""On a page that has changed, find the wrapper's list again, and the values that it has seen before."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice

from unstencil.columns.table import Series, Table
from unstencil.language import Type
from unstencil.page import Page
from unstencil.page.cutout import Cutout
from unstencil.records.extraction import region_table
from unstencil.records.find.regions import Region, all_regions
from unstencil.wrappers.columns import learn_rules
from unstencil.wrappers.drift import BY_VALUES, EMPTY, REQUIRED, described, hash_of, map_columns, same_rows
from unstencil.wrappers.learning import RuleFinder
from unstencil.wrappers.rules import Records, Rule

MOST_LISTS = 6

_TAKES = ("text", "own text", "hidden text", "link")


def find_list(rules: Sequence[Rule], page: Page) -> tuple[Region, Table] | None:
    """A list that is known by its types alone must have most of the columns."""
    best, most = None, min(2, len(rules)) - 1
    required = sum(rule.filled >= REQUIRED for rule in rules)
    for region in islice(all_regions(page, "anchored"), MOST_LISTS):
        table = region_table(page, region)
        ways = [way for _, way in map_columns(rules, table.series).values()]
        merit = len(ways) + ways.count(BY_VALUES) if BY_VALUES in ways or len(ways) > required / 2 else 0
        if merit > most:
            best, most = (region, table), merit
        if merit >= max(required, 3):
            break
    return best


def with_recalled(
    rules: Sequence[Rule], sought: Collection[str], fresh: Table, page: Page, region: Region, siblings: int
) -> tuple[Table, list[Rule]]:
    """The fresh table, with a column more for each sought one that it cuts in another way, and their rules."""
    mapped = map_columns(rules, fresh.series)
    needed = Table(tuple({column.name: column for name, (column, _) in mapped.items() if name in sought}.values()))
    learned = list(learn_rules(needed, [(page, region.start)], siblings))
    lost = [rule for rule in rules if rule.name in sought and mapped.get(rule.name, (None, ""))[1] != BY_VALUES]
    if not lost or not (rows := sorted(same_rows(rules, fresh.series), key=lambda pair: pair[1])):
        return fresh, learned
    elements = page.tree.element[region.start].tolist()
    every = Records(Cutout([(page, elements)], siblings))
    seen = Records(cutout := Cutout([(page, [elements[now] for _, now in rows])], siblings))
    values = [_values_by_hash(seen, start, stop) for start, stop in zip(cutout.start, cutout.stop, strict=True)]
    finder = RuleFinder(seen)
    for rule in (each for each in lost if not each.columns):
        hashes = [(rule.seen.split()[was:] or [EMPTY])[0] for was, _ in rows]
        cells = [known.get(each) for known, each in zip(values, hashes, strict=True)]
        column = Series(f"earlier {rule.name}", rule.type, cells)
        if any(cells) and (found := finder.find(column, cutout.start, cutout.stop)):
            column = replace(column, cells=every.read(found, every.cutout.start, every.cutout.stop))
            is_doubled = rule.type != Type.TEXT and list in map(type, column.cells)
            if not is_doubled and all(list(each.cells) != column.cells for each in fresh.series):
                fresh = replace(fresh, series=(*fresh.series, column))
                learned.append(described(replace(found, meaning=rule.meaning), column))
    return fresh, learned


def _values_by_hash(records: Records, start: int, stop: int) -> dict[str, str]:
    tree = records.tree
    elements = [node for node in range(start, stop) if not tree.is_text[node]]
    values = [records.take(node, take) for node in elements for take in _TAKES]
    values += [records.take(node, "image") for node in elements if tree.name[node] == "img"]
    return {hash_of(value): value for value in (*values, *tree.text[start:stop]) if value}
