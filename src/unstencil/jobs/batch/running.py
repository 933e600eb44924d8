"""The caller's side: hand shards to an executor, and give their outcomes back in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from dataclasses import replace
from itertools import count, islice

from unstencil.errors import InputError, UnstencilError
from unstencil.jobs.batch.feed import Feed, Outcome, Value
from unstencil.page import Page

MOST_DEADLY = 10  # pages of one shard


def run(
    job: Callable[[Feed], Value], feeds: Iterable[Feed], executor: Executor | None, ahead: int
) -> Iterator[Outcome[Value]]:
    """At most `ahead` shards are under way, which keeps memory flat."""
    if executor is None:
        yield from (feed.run(job) for feed in feeds)
        return
    pending: deque[tuple[Feed, Future[Outcome[Value]]]] = deque()
    feeds = iter(feeds)
    try:
        while True:
            pending += ((feed, _submit(executor, feed, job)) for feed in islice(feeds, ahead - len(pending)))
            if not pending:
                return
            feed, future = pending.popleft()
            if (outcome := _result(future)) is None:
                for _, other in pending:  # so that no other shard can be blamed, or be hit again
                    _result(other)
                outcome = _recover(executor, feed, job)
            yield outcome
    finally:
        for _, future in pending:
            future.cancel()


def _submit(executor: Executor, feed: Feed, job: Callable[[Feed], Value]) -> Future[Outcome[Value]]:
    try:
        return executor.submit(replace(feed, problems=[], count=0).run, job)
    except BrokenExecutor:
        raise UnstencilError("A worker died, and this executor cannot start another. Use unstencil.Workers.") from None


def _result(future: Future[Outcome[Value]]) -> Outcome[Value] | None:
    """None if its worker died."""
    try:
        return future.result()
    except Exception as error:
        if isinstance(error, BrokenExecutor | CancelledError) or type(error).__name__ == "KilledWorker":
            return None
        raise


def _recover(executor: Executor, feed: Feed, job: Callable[[Feed], Value]) -> Outcome[Value]:
    """Try the shard again by itself. If it kills its worker again, try each page alone to find those at fault."""
    if outcome := _result(_submit(executor, feed, job)):
        return outcome
    deadly = set()
    for number in count():
        if (probe := _result(_submit(executor, replace(feed, only=number), job))) and not probe.count:
            break
        if probe is None:
            deadly.add(number)
        if len(deadly) > MOST_DEADLY:
            break
    if (outcome := _result(_submit(executor, replace(feed, without=frozenset(deadly)), job))) is None:
        raise UnstencilError("Workers keep dying, whatever the page. Check that they have enough memory.")
    for number, found in enumerate(feed.shard.read()):
        if number in deadly and isinstance(found, Page):
            outcome.problems.append(InputError(f"{found.source}: passed over, since it hangs or kills its worker."))
    return outcome
