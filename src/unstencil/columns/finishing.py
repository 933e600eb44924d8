"""From fields to a table's columns: leave out what is no fact, name the rest, and put the important ones first."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from unstencil.arrays import Floats
from unstencil.columns.addresses import name_images, name_links
from unstencil.columns.bodies import with_whole_bodies
from unstencil.columns.echoes import find_echoes
from unstencil.columns.field import Field
from unstencil.columns.fragments import with_fragments_joined
from unstencil.columns.interface import is_control, says_nothing, with_minor_gathered, without_interface
from unstencil.columns.meaning.companions import name_companions
from unstencil.columns.meaning.evidence import describe
from unstencil.columns.meaning.limits import within_limits
from unstencil.columns.meaning.model import shipped_model
from unstencil.columns.meaning.naming import Chances, give_meanings, give_names, is_unsure, plain_name
from unstencil.columns.meaning.prices import settle_prices
from unstencil.columns.meaning.scores import with_bare_count, with_bare_scores
from unstencil.columns.meaning.statements import with_statement
from unstencil.columns.meaning.twins import join_twins
from unstencil.columns.names import OTHER, Basis, numbered
from unstencil.columns.table.left_out import Why
from unstencil.columns.values import Kind

MINOR = 0.3  # of the rows

_LEADING = ("rank", "title", "url", "price", "old_price", "author", "date")


Weigh: TypeAlias = Callable[[Field, Floats], Floats]
AddKeys: TypeAlias = Callable[[list[Field], list[Field]], None]  # takes all the texts, and the unsure ones


@dataclass(frozen=True)
class Columns:
    kept: list[Field]  # named, and in order
    dropped: dict[Field, Why]


def finish(
    fields: list[Field], weigh: Weigh = with_statement, add_keys: AddKeys | None = None, *, widens: bool = True
) -> Columns:
    """`fields` are in reading order. `weigh` corrects the chances of a field's meanings by what else is known.

    With `widens`, an element's whole text may take the place of the values in it. A template has no slot for that.
    """
    dropped: dict[Field, Why] = dict.fromkeys(find_echoes(fields), "echo")
    addresses = [field for field in fields if not field.is_text]
    texts = [field for field in fields if field.is_text and not field.inner and field not in dropped]
    chances = _chances(texts, addresses, weigh, add_keys)
    chances = with_whole_bodies(chances, dropped) if widens else chances

    chances, interface = without_interface(chances)
    chances, repeated = settle_prices(chances)
    chances = join_twins(chances)
    chances = with_fragments_joined(chances) if widens else chances
    give_meanings(chances)
    name_companions(chances)
    give_names(list(chances))
    interface += [field for field, own in chances.items() if says_nothing(field, own) and len(chances) > 1]
    dropped |= {field: "button" if is_control(field) else "interface" for field in interface}
    dropped |= dict.fromkeys(repeated, "echo")

    texts = with_minor_gathered(
        {with_bare_count(with_bare_scores(field)): own for field, own in chances.items() if field not in dropped}
    )
    texts += [_finished_inside(field, widens) for field in fields if field.inner]
    _number(sorted(texts, key=lambda field: (field.basis == Basis.NONE, -round(field.filled, 1), field.position)))
    links = name_links([field for field in addresses if field.kind == Kind.LINK], texts, interface)
    images = name_images([field for field in addresses if field.kind == Kind.IMAGE], texts, links)
    _number(kept := [*texts, *links, *images])
    return Columns(_ordered(kept), dict(sorted(dropped.items(), key=lambda each: each[0].first.node)))


def _chances(texts: list[Field], addresses: list[Field], weigh: Weigh, add_keys: AddKeys | None) -> Chances:
    """Embedded data is dear to read, so it is asked only where the model is unsure."""
    guessed = shipped_model().chances(describe(texts, addresses))
    if add_keys and (unsure := [field for field, own in zip(texts, guessed, strict=True) if is_unsure(field, own)]):
        add_keys(texts, unsure)
    return within_limits(dict(zip(texts, map(weigh, texts, guessed), strict=True)))


def _number(fields: list[Field]) -> None:
    for field, name in zip(fields, numbered(field.name for field in fields), strict=True):
        field.name = name


def _finished_inside(field: Field, widens: bool) -> Field:
    nested = Field(field.excerpt, field.values, field.rows, is_list=True)
    nested.inner = finish(list(field.inner), widens=widens).kept
    nested.name = plain_name(nested)
    return nested


def _ordered(fields: list[Field]) -> list[Field]:
    if sum(field.has_header for field in fields) > len(fields) / 2:  # a table keeps its own order
        start: dict[object, float] = {}
        for field in sorted(fields, key=lambda each: -len(each.cells)):
            start.setdefault(field.heading, field.position)
        return sorted(fields, key=lambda field: (start[field.heading], not field.is_text, field.position))
    return sorted(fields, key=_importance)


def _importance(field: Field) -> tuple[int, float]:
    if field.name in _LEADING and (field.filled > MINOR or "price" in field.name):
        return 0, _LEADING.index(field.name)
    if not field.is_text:
        return 4 + (field.kind == Kind.LINK), field.position
    is_minor = field.filled < MINOR or field.distinct == 1 or field.kind != Kind.TEXT
    return 3 if field.name == OTHER else 1 + is_minor, field.position
