"""Put each row's prices right: `price` is what a buyer pays now, and `old_price` is higher."""

import re

from unstencil.columns.field import Field
from unstencil.columns.meaning.evidence import rough_amount
from unstencil.columns.meaning.model import UNKNOWN, moved
from unstencil.columns.meaning.naming import Chances, chance_of
from unstencil.columns.sorts import MONEY
from unstencil.columns.values import Kind, Value
from unstencil.language.lexicon import any_of
from unstencil.language.phrases import captions
from unstencil.language.words.captions import NOW, TAX

LIKELY = 0.5
QUALIFIED = 3  # how much words around a price count against it
MOST_LETTERS = 12  # of a price that is not part of a sentence
DEEPEST_CUT = 0.15  # a price below this share of another is for something else, such as a month

_NOW = re.compile(rf"(?:{any_of(NOW)}):? ?(?:[a-z]{{0,2}}[^\w\s] ?)?\d[^/]*$", re.IGNORECASE)
_PER_UNIT = re.compile(r"\d[^/]*/ ?[\d ]*[^\W\d]")
_WORDS_AFTER = re.compile(r"\d\S* [^\W\d]+ [^\W\d]{3}")
_NEXT_WORDS = re.compile(r"(?: ?\(?[^\W\d]{1,8}\.?){1,2}")
_TAX = re.compile(rf"(?<![a-z])(?:{any_of(TAX)})(?![a-z])", re.IGNORECASE)


def settle_prices(chances: Chances) -> tuple[Chances, list[Field]]:
    """The fields with `price` and `old_price` made anew, and what is left of others that only repeats those.

    A card on sale often shows its old price just where the others show their only one, so the rows decide one by one.
    """
    weights = {field: (chance_of(own, "price"), chance_of(own, "old_price")) for field, own in chances.items()}
    fields = [
        each for each, pair in weights.items() if (sum(pair) >= LIKELY or _is_new(each.first)) and each.sort == MONEY
    ]
    fields.sort(
        key=lambda field: -weights[field][0] * (1 + field.filled) / (1 + field.kind + QUALIFIED * _is_qualified(field))
    )
    if not fields or (len(fields) == 1 and not fields[0].is_list and weights[fields[0]][0] >= LIKELY):
        return chances, []
    by_row: dict[int, list[tuple[Value, Field]]] = {}
    for field in fields:
        for value in field.values:
            by_row.setdefault(value.row, []).append((value, field))
    now, old, echoes = [], [], set[Value]()
    for offered in by_row.values():
        price, former = _of_row(offered, weights)
        now.append(price)
        old += [former] if former else []
        amounts = {rough_amount(each.text) for each in (price, former) if each}
        echoes.update(each for each, _ in offered if _is_bare(each) and rough_amount(each.text) in amounts)
    echoes -= {*now, *old}

    settled = {field: own for field, own in chances.items() if field not in fields}
    for meaning, values, host in (
        ("price", now, fields[0]),
        ("old_price", old, max(fields, key=lambda f: weights[f][1])),
    ):
        if values:
            column = host.with_values(values, is_list=False)
            column.meaning, settled[column] = meaning, chances[host]
    used = {*now, *old, *echoes}
    for field in fields:
        if rest := [value for value in field.values if value not in used]:
            own = moved(chances[field], "old_price", UNKNOWN)  # it is not the higher one
            if _PER_UNIT.search(rest[0].text):
                own = moved(moved(own, UNKNOWN, "unit_price"), "price", "unit_price")
            settled[field.with_values(rest)] = own
    return settled, [fields[0].with_values(echoes, is_list=True)] if echoes else []


def _is_qualified(field: Field) -> bool:
    """By words such as `For businesses` or `with a card`. The price that needs none is the usual one."""
    words, text = field.caption or field.first.beside, field.first.text
    if _is_new(field.first) and len(text) <= 2 * MOST_LETTERS:
        return False
    is_wordy = _WORDS_AFTER.search(text) or _PER_UNIT.search(text) or sum(map(str.isalpha, text)) > MOST_LETTERS
    return bool(is_wordy or (words and captions().within(words).isdisjoint({"price", "shipping"})))


def _stand_together(field: Field, one: Value, other: Value) -> bool:
    """Words between two prices say that the second is for something else, such as a subscription."""
    first, second = sorted((one, other), key=lambda value: value.start)
    between = field.excerpt.shown.whole[first.stop : second.start]
    return one.kind == other.kind == Kind.TEXT and sum(map(str.isalpha, between + second.text)) <= len("now USD")


def _is_new(value: Value) -> bool:
    return bool(_NOW.match(f"{value.caption} {value.text}".lstrip()))


def _terms(value: Value, field: Field) -> str:
    """Its words and the next ones on its line, if they speak of tax or of a unit."""
    after = _NEXT_WORDS.match(field.excerpt.text_of(value.kind).whole, value.stop)
    text = f"{value.caption} {value.text}{after[0] if after else ''}"
    return "".join(filter(str.isalpha, text)) if _TAX.search(text) or _PER_UNIT.search(value.text) else ""


def _is_bare(value: Value) -> bool:
    return value.kind != Kind.TEXT or sum(map(str.isalpha, value.text)) <= len("USD")


def _of_row(
    offered: list[tuple[Value, Field]], weights: dict[Field, tuple[float, float]]
) -> tuple[Value, Value | None]:
    """`offered` has the likeliest price first."""
    if len(offered) == 1:
        return offered[0][0], None
    amount = {value: rough_amount(value.text) for value, _ in offered}
    shown = [pair for pair in offered if pair[0].kind == Kind.TEXT] or offered
    price, field = next((pair for pair in shown if not pair[1].struck), shown[0])
    # The same price with tax, or for a litre, is neither an old one nor a sale.
    same_terms = {"", _terms(price, field)}
    offered = [pair for pair in offered if pair[1].struck or _terms(*pair) in same_terms]
    shown = [pair for pair in shown if pair in offered]
    higher = [pair for pair in offered if DEEPEST_CUT * amount[pair[0]] < amount[price] < amount[pair[0]]]
    if higher:
        former, holder = max(higher, key=lambda pair: (-pair[0].kind, weights[pair[1]][1]))
        is_old = holder.struck or weights[holder][1] > LIKELY / 2 or _stand_together(holder, price, former)
        return price, former if is_old else None
    for value, holder in shown:
        # Only some cards have a second, lower price, or the first one is marked as old.
        is_sale = weights[field][1] > max(weights[holder][1], LIKELY / 2) or (
            (holder is field or len(holder.cells) < len(field.cells)) and _stand_together(holder, price, value)
        )
        if (
            (is_sale or _is_new(value))
            and DEEPEST_CUT * amount[price] < amount[value] < amount[price]
            and not (holder.struck or _is_qualified(holder) > _is_qualified(field))
        ):
            price.needs = value.owner
            return value, price
    return price, None
