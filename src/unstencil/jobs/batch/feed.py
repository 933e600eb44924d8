"""The worker's side: feed one shard's pages to a job, so that a bad page costs only itself."""

import faulthandler
import os
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import IO, Generic, TypeVar

from unstencil.errors import InputError, UnstencilError
from unstencil.page import Page
from unstencil.sources.shards import Shard, truncation

Value = TypeVar("Value")

THIS_PROCESS = int.from_bytes(os.urandom(8))


@dataclass
class Outcome(Generic[Value]):
    value: Value
    problems: list[InputError]
    count: int  # of the pages that were read, or tried


@dataclass
class Feed:
    shard: Shard
    patience: float  # seconds for a page, after which a worker ends itself
    sender: tuple[int, int] = field(default_factory=lambda: (THIS_PROCESS, os.getpid()))
    only: int | None = None  # the number of the one page to read
    without: frozenset[int] = frozenset()
    problems: list[InputError] = field(default_factory=list)
    count: int = 0
    _armed: float = 0

    def run(self, job: "Callable[[Feed], Value]") -> Outcome[Value]:
        try:
            return Outcome(job(self), self.problems, self.count)
        finally:
            if self._armed:
                faulthandler.cancel_dump_traceback_later()

    def fail(self, problem: str) -> None:
        self.problems.append(InputError(problem))

    def pages(self) -> Iterator[Page]:
        for number, found in enumerate(self.shard.read()):
            if self.only not in {None, number} or number in self.without:
                continue
            self.count += 1
            if isinstance(found, InputError):
                self.problems.append(found)
            else:
                if problem := truncation(found):
                    self.problems.append(problem)
                yield found
            if self.only is not None:
                return

    def each(self, function: Callable[[Page], Value], pages: Iterable[Page] | None = None) -> Iterator[Value]:
        for page in self.pages() if pages is None else pages:
            self._watch()
            try:
                yield function(page)
            except InputError as error:
                self.problems.append(error)
            except UnstencilError:
                raise
            except Exception as error:  # a fault of ours, which must not end a long job
                self.fail(f"{page.source}: passed over after an internal error ({error!r}). Please report it.")

    def _watch(self) -> None:
        """This timer fires even inside a parser's C code. It is never set in the caller's own process."""
        if self.sender != (THIS_PROCESS, os.getpid()) and time.monotonic() > self._armed + self.patience / 10:
            self._armed = time.monotonic()
            faulthandler.dump_traceback_later(self.patience, exit=True, file=_nowhere())


@cache
def _nowhere() -> IO[str]:
    return open(os.devnull, "w")  # noqa: PTH123
