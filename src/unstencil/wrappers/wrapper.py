"""A wrapper: selectors for a list's records and columns."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from unstencil.arrays import Ints, ints
from unstencil.columns.choice import Choice
from unstencil.columns.corrections import Correction, correction_as_json, correction_from_json
from unstencil.columns.rules.rule import Rule
from unstencil.columns.table import Series, Table
from unstencil.errors import InputError, UsageError
from unstencil.files import whole_file
from unstencil.memory import without_collections
from unstencil.page import Page, PageLike, as_page
from unstencil.page.cutout import check_selector, select
from unstencil.page.selectors import Selectors
from unstencil.records import Collector
from unstencil.records.embedded import embedded_rows
from unstencil.records.find.regions import Region
from unstencil.records.lists import EMBEDDED, record_selector
from unstencil.records.tables.selecting import row_selector
from unstencil.wrappers import format as file_format
from unstencil.wrappers.changes import free_name
from unstencil.wrappers.columns import Mended, mend, never_read, rule_of, with_fresh, worth_keeping
from unstencil.wrappers.drift import Symptom, map_columns, symptoms
from unstencil.wrappers.odd import odd_rows, with_odd_rows_aligned
from unstencil.wrappers.reading import as_series, extents, read_columns
from unstencil.wrappers.records import are_records, count_siblings, missed_records, select_records, skip_selector
from unstencil.wrappers.refinding import Aligned, find_list, with_recalled
from unstencil.wrappers.tables import find_table, is_for_a_table, read_table

MOST_COLUMNS = 0.7  # of those that still read well, which a list found afresh must have to take their place
FEW = 3  # times fewer records than the wrapper has seen
_KINDS: dict[str, object] = {
    "version": int,
    "record": str,
    "siblings": int,
    "pages": int | str,
    "columns": list,
    "details": list,
}
_KINDS |= {"corrections": list, "link": dict, "skip": str, "order": list, "source": str | None}


@dataclass(frozen=True)
class Reading:
    """What a wrapper read from a page, and what it noticed."""

    table: Table  # with the wrapper's columns, whatever has happened
    wrapper: "Wrapper"  # repaired, if the page needed that
    changes: tuple[str, ...] = ()  # what was noticed, and what was done about it
    unsure: tuple[str, ...] = ()  # the columns that were left empty for that
    problems: tuple[str, ...] = ()  # the changes that say so


@dataclass(frozen=True)
class Wrapper:
    """A saved way to read a site's list, which gives the same columns on every page and in every run."""

    record: str  # CSS for each record's first element
    columns: tuple[Rule, ...]
    siblings: int = 1  # the most elements that make up a record
    pages: int | None = 1  # to follow; None for all
    details: tuple[Rule, ...] = ()  # the columns from each record's own page
    corrections: tuple[Correction, ...] = ()  # of the job's finished table
    link: Rule | None = None  # the record's own, where it is no column: it leads to the details and tells rows apart
    order: tuple[str, ...] = ()  # of the job's columns, where those of the details or the source are not the last
    source: str | None = "source"  # the name of the column that tells each row's page, in a job of several
    skip: str = ""  # CSS for what only those matches of `record` hold that are no records

    @classmethod
    def learn(
        cls,
        page: PageLike,
        *more: PageLike,
        table: int | None = None,
        columns: Iterable[str] | None = None,
        examples: Mapping[str, str] | None = None,
    ) -> "Wrapper":
        """From the main list of one or more pages, or from list `table` of `find_tables`, counted from 1."""
        collector = Collector(choice=Choice.of(columns, examples))
        lists = [(each, collector.add(each, table)) for each in map(as_page, (page, *more))]
        if not any(len(region) for _, region in lists):
            raise InputError(f"{lists[0][0].source}: {lists[0][1].reason}, so there is no wrapper to learn.")
        return cls.of(collector.table(with_source=False), lists)

    @classmethod
    @without_collections()
    def of(cls, table: Table, lists: Sequence[tuple[Page, Region]]) -> "Wrapper":
        """`table` has a row for each record of these lists."""
        page, region = max(lists, key=lambda each: len(each[1]))
        rules = tuple(map(rule_of, table.series))
        return cls("", worth_keeping(rules) or rules)._at(page, region)

    def _at(self, page: Page, region: Region) -> "Wrapper":
        record = record_selector(page.tree, region)
        return replace(
            self, record=record, siblings=count_siblings(page.tree, region), skip=skip_selector(page, record, region)
        )

    def apply(self, page: PageLike) -> Reading:
        """Read a page. If the site has changed, find the list and its columns again."""
        page = as_page(page)
        if is_for_a_table(self.columns):
            return self._from_a_table(page)
        start = select(page, self.record)
        if self.siblings == 1 and len(missed := missed_records(page, start, self.columns)):
            widened = replace(self, record=Selectors(page.tree).of(np.union1d(start, missed)))
            if np.isin(missed, select_records(page, widened.record, self.skip)).all():
                change = f"{len(missed)} more records were found beside the others, and all are now at {widened.record}"
                reading = widened._checked(page)
                return replace(reading, changes=(change, *reading.changes))
        return self._checked(page)

    def _from_a_table(self, page: Page) -> Reading:
        keys = [str(rule.header) for rule in self.columns]
        if self.record == EMBEDDED and (rows := embedded_rows(page, keys)):
            return self._reading(page, read_table(self.columns, rows, page, np.zeros(len(rows), dtype=np.int64)))
        if (table := find_table(self.columns, page, self.record)) is None:
            return self._repair(Aligned(page), ints([]), [as_series(rule, ()) for rule in self.columns], {})
        found, is_in_place = table
        mended = read_table(self.columns, found.read(), found.page, found.start)
        if is_in_place:
            return self._reading(page, mended)
        moved = replace(self, record=row_selector(page.tree, found.nodes, found.start))
        mended.changes.insert(0, f"the site has changed, and the list is now at {moved.record}")
        return moved._reading(page, mended)

    def _checked(self, page: Page) -> Reading:
        start = select_records(page, self.record, self.skip)
        stop = extents(page.tree, start, self.siblings)
        read = read_columns(self.columns, page, start, stop)
        rows = [row for row, is_record in enumerate(are_records(self.columns, read)) if is_record]
        read = read if len(rows) == len(start) else [each.take(rows) for each in read]
        region, aligned = Region(start[rows], stop[rows], ""), Aligned(page)
        if odd := odd_rows(self.columns, read, page.tree, region):
            read = with_odd_rows_aligned(read, odd, partial(aligned.rows, region))
        if rows and any(rule.afresh for rule in self.columns):
            read = with_fresh(self.columns, read, aligned.table(region))
        found = symptoms(self.columns, read) if rows else {}
        # A last page has few records, but so may a page on which the selector now matches by chance.
        are_few = ":nth" in self.record and FEW * len(rows) < len(self.columns[0].seen.split())
        if found or not rows or are_few:
            # A column that never had a selector is no sign that the list has moved.
            return self._repair(
                aligned, region.start, read, found, may_move=are_few or set(found.values()) != {Symptom.LOST}
            )
        return Reading(self._table(read, page), self)

    def _repair(
        self, aligned: Aligned, start: Ints, read: list[Series], found: dict[str, Symptom], may_move: bool = True
    ) -> Reading:
        page, rows = aligned.page, len(start)
        is_sound = rows > 0 and 2 * len(found) <= len(self.columns)
        if listed := find_list(self.columns, aligned, start if is_sound else start[:0]):
            region, fresh = listed
            if is_sound and len(fresh) == rows:
                fresh = with_recalled(self.columns, found, fresh, page, region)
                return self._reading(page, mend(self.columns, read, found, fresh))
            enough = MOST_COLUMNS * (len(self.columns) - len(found))
            if not is_sound or (may_move and len(map_columns(self.columns, fresh.series)) > enough):
                moved, found = self._at(page, region), dict.fromkeys(self._names, Symptom.MOVED)
                mended = mend(self.columns, read, found, with_recalled(self.columns, found, fresh, page, region))
                mended.changes.insert(0, f"the site has changed, and the list is now at {moved.record}")
                return moved._reading(page, mended)
        if is_sound:
            return self._reading(page, mend(self.columns, read, found, Table()))
        change = "it has none of the wrapper's records, and no list like them"
        return Reading(self._table([each.take([]) for each in read], page), self, (change,), self._names, (change,))

    def _reading(self, page: Page, mended: Mended) -> Reading:
        wrapper, unsure = replace(self, columns=tuple(mended.rules)), mended.unsure
        table = wrapper._table(mended.series, page)
        return Reading(table, wrapper, tuple(mended.changes), tuple(unsure), tuple(unsure.values()))

    @property
    def _names(self) -> tuple[str, ...]:
        return tuple(rule.name for rule in self.columns)

    def _table(self, read: Sequence[Series], page: Page) -> Table:
        language = "en" if self.record == EMBEDDED else page.language
        missing = tuple(rule.name for rule in never_read(self.columns, read))
        return Table(tuple(read), "the wrapper's records", language, partial(str, self.record), missing=missing)

    def select(self, names: Iterable[str | tuple[str, str]] | Mapping[str, str]) -> "Wrapper":
        """As `Table.select`: its job gives just these columns. A name may also be a pair of the old and the new."""
        given = names.items() if isinstance(names, Mapping) else [names] if isinstance(names, str) else names
        pairs = [(each, each) if isinstance(each, str) else each for each in given]

        def chosen(rules: Sequence[Rule]) -> tuple[Rule, ...]:
            return tuple(replace(rule, name=new) for old, new in pairs for rule in rules if rule.name == old)

        own = self.with_link().columns
        columns, details = chosen(own), chosen(self.details)
        link = max(
            (rule for rule in own if rule.follow or rule.meaning == "url"), key=lambda rule: rule.follow, default=None
        )
        link = (
            replace(link, name=free_name(link.name, [new for _, new in pairs])) if link and not chosen([link]) else None
        )
        if not (columns or (link and details)):
            raise UsageError("A wrapper needs one of the list's own columns. Keep at least one.")
        kept = [rule.name for rule in (*columns, *details)]
        source = next((new for old, new in pairs if old == self.source and new not in kept), None)
        order = tuple(new for _, new in pairs if new in {*kept, source})
        order = order if source or list(order) != kept else ()
        columns = columns or tuple(filter(None, [link]))
        return replace(self, columns=columns, details=details, link=link, order=order, source=source)

    def with_link(self) -> "Wrapper":
        """With its link among its columns."""
        if self.link is None:
            return self
        others = tuple(rule for rule in self.columns if rule != self.link)
        name = free_name(self.link.name, [rule.name for rule in (*others, *self.details)])
        return replace(self, columns=(*others, replace(self.link, name=name)), link=None)

    def as_json(self) -> str:
        written = {"version": file_format.VERSION, "record": self.record, "siblings": self.siblings}
        written |= {"skip": self.skip} if self.skip else {}
        written |= {"pages": self.pages or "all", "columns": list(map(file_format.rule_as_json, self.columns))}
        written |= {"details": list(map(file_format.rule_as_json, self.details))} if self.details else {}
        written |= {"link": file_format.rule_as_json(self.link)} if self.link else {}
        written |= {"order": list(self.order)} if self.order else {}
        written |= {"source": self.source} if self.source != "source" else {}
        written |= {"corrections": list(map(correction_as_json, self.corrections))} if self.corrections else {}
        return json.dumps(written, indent=2, ensure_ascii=False) + "\n"

    def save(self, path: str | os.PathLike[str]) -> None:
        with whole_file(path) as stream:
            stream.write(self.as_json().encode(errors="replace"))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Wrapper":
        try:
            return cls.from_json(Path(path).read_bytes(), os.fspath(path))
        except OSError as error:
            raise InputError(f"{path}: cannot be read: {error.strerror}. Make a wrapper with --save.") from None

    @classmethod
    def from_json(cls, text: str | bytes, path: str = "<wrapper>") -> "Wrapper":
        """`path` names it in messages."""
        try:
            written = json.loads(text)
            if not isinstance(written, dict):
                raise ValueError("it must be one JSON object")
            if isinstance(version := written.get("version"), int) and version > file_format.VERSION:
                raise InputError(f"{path}: a newer unstencil wrote this wrapper. Upgrade unstencil to use it.")
            file_format.check_keys(written, _KINDS, ("version", "record", "columns"))
            for selector in (written["record"], written.get("skip") or "*"):
                check_selector(selector)
            columns, details = (file_format.rules_from_json(written.get(name, [])) for name in ("columns", "details"))
            pages, siblings = written.get("pages", 1), written.get("siblings", 1)
            if not columns or siblings < 1 or not (pages == "all" or (isinstance(pages, int) and pages > 0)):
                raise ValueError('it needs a column, siblings from 1, and pages from 1 or "all"')
            if {rule.name for rule in columns} & {rule.name for rule in details}:
                raise ValueError("two columns have the same name")
            corrections = tuple(map(correction_from_json, written.get("corrections", [])))
            link = file_format.rules_from_json([written["link"]])[0] if "link" in written else None
            order, source = tuple(map(str, written.get("order", ()))), written.get("source", "source")
        except UnicodeDecodeError:
            raise InputError(f"{path}: a wrapper's encoding must be UTF-8. Save it again as that.") from None
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}: not a valid wrapper: {error}. Mend it, or make it again with --save.") from None
        return cls(
            written["record"],
            columns,
            siblings,
            None if pages == "all" else pages,
            details,
            corrections,
            link,
            order,
            source,
            written.get("skip", ""),
        )
