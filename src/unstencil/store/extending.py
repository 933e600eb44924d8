"""Add what a learner has seen of one host to the templates that the store has of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from unstencil.arrays import thinned
from unstencil.store.rows import key_of, page_row, storable, template_of
from unstencil.store.schema import hosts, members, samples, templates
from unstencil.templates import Learner, Part, Template, Templates
from unstencil.templates.template import Member

AT_ONCE = 500  # values in one query
MOST_LENGTHS = 200


def extend(connection: Connection, host: str, learner: Learner) -> None:
    known = _known(connection, host, learner.digests)
    learned = learner.finish(known)
    before = {group.id: group for group in known.groups}
    remove(connection, before.keys() - {group.id for group in learned.groups})
    for group in learned.groups:
        _write(connection, host, group, before.get(group.id))
    if learned:
        lengths = thinned(learned.lengths, MOST_LENGTHS)
        connection.execute(delete(hosts).where(hosts.c.host == host))
        connection.execute(insert(hosts), {"host": host, "parts": list(map(asdict, learned.parts)), "lengths": lengths})


def remove(connection: Connection, ids: Iterable[str]) -> None:
    for some in in_batches(list(ids)):
        for column in (templates.c.id, samples.c.template, members.c.template):
            connection.execute(delete(column.table).where(column.in_(some)))


def parts_of(stored: list[dict[str, Any]]) -> list[Part]:
    return [
        Part(each["id"], each["kind"], each["text"], tuple(each["templates"]), tuple(each["blocks"])) for each in stored
    ]


def in_batches(values: Sequence[str]) -> Iterator[Sequence[str]]:
    return (values[start : start + AT_ONCE] for start in range(0, len(values), AT_ONCE))


def _known(connection: Connection, host: str, digests: list[str]) -> Templates:
    """Of a template's members, only those seen again are read, so memory does not grow with the store."""
    if not (rows := connection.execute(select(templates).where(templates.c.host == host)).all()):
        return Templates()
    seen = defaultdict(list)
    for some in in_batches(digests):
        for member in connection.execute(select(members).where(members.c.digest.in_(some))):
            seen[member.template].append(Member(member.digest, member.source))
    groups = [template_of(row, connection, seen[row.id] if row.pages > 1 else None) for row in rows]
    return Templates(groups, parts=parts_of(connection.scalar(select(hosts.c.parts).where(hosts.c.host == host)) or []))


def _write(connection: Connection, host: str, group: Template, before: Template | None) -> None:
    if before is None or group.pages != before.pages:
        if before:
            connection.execute(delete(templates).where(templates.c.id == group.id))
        row = {"id": group.id, "host": host, "pages": group.pages, "profile": group.profile.as_json()}
        connection.execute(insert(templates), row)
    kept = len(before.samples) if before and group.samples is not before.samples else 0
    if before is None or group.samples is not before.samples:
        added = [page_row(page) | {"template": group.id, "place": place} for place, page in enumerate(group.samples)]
        if added[kept:]:
            connection.execute(insert(samples), added[kept:])
    joined = {Member(digest, storable(source)) for digest, source in group.members} - set(
        before.members if before else ()
    )
    if joined:
        rows = [{"key": key_of(group.id, *member), "template": group.id, **member._asdict()} for member in joined]
        connection.execute(insert(members), rows)
