"""A wrapper's JSON. People edit it, so each mistake gets a message that says where it is."""

import re
from dataclasses import fields
from typing import Any

from unstencil.columns.rules.rule import MATCHES, TAKES, Rule
from unstencil.language import Type
from unstencil.page.cutout import check_selector

VERSION = 2  # version 1 is read as it is, since it only lacks some keys

_DEFAULT = Rule("", "")
_KINDS: dict[str, Any] = {each.name: type(getattr(_DEFAULT, each.name)) for each in fields(Rule)}
_KINDS |= {"selector": str | None, "type": str, "filled": int | float, "header": str | int | None}
_KINDS |= dict.fromkeys(("columns", "also", "split", "holds"), list)


def rule_as_json(rule: Rule) -> dict[str, Any]:
    """Only the keys that are set. A further place has no name and no type."""
    written = {name: getattr(rule, name) for name in _KINDS}
    written |= {name: tuple(map(rule_as_json, written[name])) for name in ("columns", "also")}
    always = {"name", "selector", "type"} if rule.name else {"selector"}
    return {name: value for name, value in written.items() if name in always or value != getattr(_DEFAULT, name)}


def rules_from_json(written: object) -> tuple[Rule, ...]:
    """Raises `ValueError`."""
    if not isinstance(written, list) or not all(isinstance(each, dict) for each in written):
        raise ValueError("columns must be a list of objects")
    rules = tuple(map(_rule, written))
    if len({rule.name for rule in rules}) < len(rules):
        raise ValueError("two columns have the same name")
    return rules


def _rule(written: dict[str, Any]) -> Rule:
    try:
        check_keys(written, _KINDS, ("name", "selector"))
        rule = _place(written)
        if not rule.name.strip() or not 0 <= rule.filled <= 1:
            raise ValueError("it needs a name, and filled must be from 0 to 1")
    except (ValueError, re.error, OverflowError) as error:
        raise ValueError(f"column {written.get('name', '')!r}: {error}") from None
    return rule


def _place(written: object) -> Rule:
    if not isinstance(written, dict):
        raise ValueError("also must be a list of objects")
    check_keys(written, _KINDS, ("selector",))
    if written.get("type", "text") not in list(Type):
        raise ValueError(f"type must be one of {', '.join(Type)}")
    parts: dict[str, Any] = {name: tuple(written.get(name, ())) for name in ("split", "holds")}
    if not all(isinstance(each, str) and each for texts in parts.values() for each in texts):
        raise ValueError("split and holds must be lists of texts")
    parts |= {
        "columns": rules_from_json(written.get("columns", [])),
        "also": tuple(map(_place, written.get("also", []))),
    }
    rule = Rule(**{"name": "", **written, "type": Type(written.get("type", "text")), **parts})
    if rule.take not in TAKES and not re.fullmatch(r"@[\w:-]+", rule.take):
        raise ValueError(f"take must be one of {', '.join(TAKES)}, or @ and an attribute's name")
    if rule.matches not in MATCHES:
        raise ValueError(f"matches must be one of {', '.join(MATCHES)}")
    for selector in (rule.selector, rule.without, rule.needs):
        check_selector(selector or "*")
    re.compile(rule.pattern)
    return rule


def check_keys(written: dict[str, Any], kinds: dict[str, Any], required: tuple[str, ...]) -> None:
    for name in (*required, *written):
        if name not in kinds:
            raise ValueError(f"{name!r} is not one of {', '.join(kinds)}")
        if name not in written or not isinstance(written[name], kinds[name]):
            raise ValueError(f"{name!r} is missing, or has the wrong kind of value")
