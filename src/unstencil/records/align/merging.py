"""Join the fields that are one attribute under two paths: a title with and without a link, a price on sale or not."""

import numpy as np

from unstencil.language import Type
from unstencil.language.types import are_related
from unstencil.page import Tree, tags
from unstencil.records.align.fields import Field, sample_of
from unstencil.records.align.routes import Routes
from unstencil.records.align.values import Kind

ENOUGH = 2.0
MOST_COMPARED = 60  # fields that a sparser one may join, which keeps the work linear


def merge_complements(tree: Tree, routes: Routes, fields: list[Field], records: int) -> list[Field]:
    """Only fields that no record has both of can join, the sparser into the fuller."""
    partial = sorted((field for field in fields if len(field.cells) < records), key=lambda field: -len(field.cells))
    hosts: list[Field] = []
    absorbed, links = set(), {}
    for field in partial:
        best, best_score = None, ENOUGH - 1e-9
        for host in hosts[:MOST_COMPARED]:
            if (
                host.kind == field.kind
                and (host.heading, host.struck) == (field.heading, field.struck)
                and Type.RECORDS not in (host.type, field.type)
                and host.cells.keys().isdisjoint(field.cells)
                and (score := _kinship(tree, routes, host, field, records)) > best_score
            ):
                best, best_score = host, score
        if best is None:
            hosts.append(field)
        else:
            _absorb(best, field)
            absorbed.add(id(field))
            if field.kind == Kind.LINK:
                links[field.link] = best.link
    for field in fields if links else ():
        field.link = links.get(field.link, field.link)
    return [field for field in fields if id(field) not in absorbed]


def _kinship(tree: Tree, routes: Routes, host: Field, field: Field, records: int) -> float:
    are_prices = host.type == field.type == Type.PRICE  # "Regular price" in one record is "Sale price" in the next
    if host.caption != field.caption and host.caption and field.caption and not are_prices:
        return 0.0
    one, other = host.ancestry[0], field.ancestry[0]
    if host.routes[0] == field.routes[0] and host.caption == field.caption:
        return 0.0  # alignment has already told them apart
    completes = len(host.cells) + len(field.cells) >= 0.95 * records
    shared = set(host.routes[:-1][:3]) & set(field.routes[:-1][:3])
    score = 1.0 * completes + 0.5 * bool(shared) + 2.0 * (host.caption == field.caption != "")
    score += 1.0 * (host.heading is not None) + 1.0 * host.has_header
    score += 0.9 * bool(routes.tags[one] == routes.tags[other])
    if tree.token[one] == tree.token[other] and tree.tag[one] == tree.tag[other]:
        score += 1.5 if tree.token[one] else 0.4
    elif _wraps(tree, host, field) or _wraps(tree, field, host):
        score += 1.5
    score += 0.7 * (host.in_heading and field.in_heading) + 0.7 * (host.sample[0] in field.sample)
    score -= min(abs(host.position - field.position) / 8, 0.6) + 0.7 * (host.caption != field.caption)
    if not are_related(host.type, field.type):
        return score - 1.0
    if host.type == Type.TEXT:
        longer = max(host.mean_length, field.mean_length) + 10
        return score - 1.0 * (longer > 3 * (min(host.mean_length, field.mean_length) + 10))
    return score + (1.7 if host.type == Type.PRICE else 0.6)


def _wraps(tree: Tree, outer: Field, inner: Field) -> bool:
    """Whether one is the other with a link or an emphasis around its text."""
    return (
        len(outer.routes) > 1 and outer.routes[0] in inner.routes[1:3] and not tags.BLOCK[tree.tag[inner.ancestry[0]]]
    )


def _absorb(host: Field, field: Field) -> None:
    if (host.unit < 0) != (field.unit < 0):
        single = host if host.unit < 0 else field
        single.cells = {record: [text] for record, text in single.cells.items()}
        host.unit = max(host.unit, field.unit)
    host.cells |= field.cells
    host.owners = np.concatenate([host.owners, field.owners])
    host.distinct += field.distinct - (field.sample[0] in host.sample)
    if len(host.sample) < 3:
        host.sample = sample_of(host.sample + field.sample)
