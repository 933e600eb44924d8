"""A wrapper's JSON. People edit it, so each mistake gets a message that says where it is."""

import re
from dataclasses import fields
from typing import Any

from unstencil.language import Type
from unstencil.page.cutout import check_selector
from unstencil.columns.rules.rule import MATCHES, TAKES, Rule

VERSION = 1

_DEFAULT = Rule("", "")
_KINDS: dict[str, Any] = {each.name: type(getattr(_DEFAULT, each.name)) for each in fields(Rule)}
_KINDS |= {"selector": str | None, "type": str, "columns": list, "filled": int | float}


def rule_as_json(rule: Rule) -> dict[str, Any]:
    written = {name: getattr(rule, name) for name in _KINDS} | {"columns": tuple(map(rule_as_json, rule.columns))}
    always = {"name", "selector", "type"}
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
        if written.get("type", "text") not in list(Type):
            raise ValueError(f"type must be one of {', '.join(Type)}")
        nested = rules_from_json(written.get("columns", []))
        rule = Rule(**{**written, "type": Type(written.get("type", "text")), "columns": nested})
        if not rule.name.strip() or not 0 <= rule.filled <= 1:
            raise ValueError("it needs a name, and filled must be from 0 to 1")
        if rule.take not in TAKES and not re.fullmatch(r"@[\w:-]+", rule.take):
            raise ValueError(f"take must be one of {', '.join(TAKES)}, or @ and an attribute's name")
        if rule.matches not in MATCHES:
            raise ValueError(f"matches must be one of {', '.join(MATCHES)}")
        check_selector(rule.selector or "*")
        re.compile(rule.pattern)
    except (ValueError, re.error, OverflowError) as error:
        raise ValueError(f"column {written.get('name', '')!r}: {error}") from None
    return rule


def check_keys(written: dict[str, Any], kinds: dict[str, Any], required: tuple[str, ...]) -> None:
    for name in (*required, *written):
        if name not in kinds:
            raise ValueError(f"{name!r} is not one of {', '.join(kinds)}")
        if name not in written or not isinstance(written[name], kinds[name]):
            raise ValueError(f"{name!r} is missing, or has the wrong kind of value")
