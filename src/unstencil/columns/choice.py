"""What a user asks of a table, in place of what unstencil would choose."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from unstencil.columns.names import Basis
from unstencil.columns.table import Series, Table
from unstencil.errors import UsageError
from unstencil.language import Type


@dataclass(frozen=True)
class Choice:
    columns: tuple[tuple[str, str], ...] = ()  # each one's new name, and the name that it has
    examples: tuple[tuple[str, str], ...] = ()  # a name, and a value of that column that the page shows
    all_columns: bool = False

    @classmethod
    def of(
        cls, columns: Iterable[str] | None = None, examples: Mapping[str, str] | None = None, all_columns: bool = False
    ) -> "Choice":
        """From the arguments of that name. A column is `NAME` or `NEW=OLD`, and one text may hold several."""
        if isinstance(columns, Mapping):
            raise UsageError("columns takes a list of names, as in ['title', 'cost=price'], and no dict.")
        if not isinstance(examples, Mapping | None):
            raise UsageError("examples takes a dict, as in {'company': 'Pebble Works'}.")
        written = [each.partition("=") for each in (columns.split(",") if isinstance(columns, str) else columns or ())]
        pairs = tuple((new.strip(), (old if sign else new).strip()) for new, sign, old in written)
        if not all(map(all, pairs)) or len(dict(pairs)) < len(pairs):
            raise UsageError("Give each of the columns a name of its own, as in title,cost=price.")
        given = tuple((str(name).strip(), str(value).strip()) for name, value in (examples or {}).items())
        if not all(map(all, given)):
            raise UsageError(
                "An example is a column's name and a value that the page shows, as in 'company=Pebble Works'."
            )
        return cls(pairs, given, all_columns)

    def chosen(self, table: Table) -> Table:
        """Just the columns asked for. One that the table lacks is empty, and named in `missing`."""
        if not len(table):
            return table
        # A column goes by its meaning too, so that `area` finds the one that a page calls `wohnfläche`.
        known = {name: each for each in reversed(table.series) for name in (each.meaning.lower(), each.name.lower())}
        known |= {each.name: each for each in table.series}
        wanted = self.columns or tuple((name, name) for name in dict.fromkeys([*table.names, *dict(self.examples)]))
        found = {new: known.get(old) or known.get(old.lower()) for new, old in wanted}
        empty = Series("", Type.TEXT, (None,) * len(table), basis=Basis.USER)
        series = (replace(found[new] or replace(empty, meaning=old), name=new) for new, old in wanted)
        missing = tuple(dict.fromkeys(old for new, old in wanted if found[new] is None))
        return replace(table, series=tuple(series), missing=missing)


NO_CHOICE = Choice()
