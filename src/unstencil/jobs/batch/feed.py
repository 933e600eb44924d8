"""The worker's side: the loop over one shard's pages, which also ends a worker that hangs."""

import faulthandler
import os
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import IO, Generic, TypeVar

from unstencil.errors import InputError
from unstencil.jobs.loop import Loop
from unstencil.page import Page
from unstencil.sources.shards import Found, Shard

Value = TypeVar("Value")

THIS_PROCESS = int.from_bytes(os.urandom(8))


@dataclass
class Outcome(Generic[Value]):
    value: Value
    problems: list[InputError]
    count: int  # of the pages that were read, or tried


@dataclass
class Feed(Loop):
    shard: Shard
    patience: float  # seconds for a page, after which a worker ends itself
    sender: tuple[int, int] = field(default_factory=lambda: (THIS_PROCESS, os.getpid()))
    only: int | None = None  # the number of the one page to read
    without: frozenset[int] = frozenset()
    count: int = 0
    _armed: float = 0

    def run(self, job: "Callable[[Feed], Value]") -> Outcome[Value]:
        try:
            return Outcome(job(self), self.problems, self.count)
        finally:
            if self._armed:
                faulthandler.cancel_dump_traceback_later()

    def pages(self) -> Iterator[Page]:
        return self.readable(self._chosen())

    def each(self, function: Callable[[Page], Value], pages: Iterable[Page] | None = None) -> Iterator[Value]:
        return super().each(function, self.pages() if pages is None else pages)

    def _chosen(self) -> Iterator[Found]:
        for number, found in enumerate(self.shard.read()):
            if self.only in {None, number} and number not in self.without:
                self.count += 1
                yield found
                if self.only is not None:
                    return

    def _watch(self) -> None:
        """This timer fires even inside a parser's C code. It is never set in the caller's own process."""
        if self.sender != (THIS_PROCESS, os.getpid()) and time.monotonic() > self._armed + self.patience / 10:
            self._armed = time.monotonic()
            faulthandler.dump_traceback_later(self.patience, exit=True, file=_nowhere())


@cache
def _nowhere() -> IO[str]:
    return open(os.devnull, "w")  # noqa: PTH123
