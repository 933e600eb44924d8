"""The one loop over pages, for batches and scraping alike: a bad page is reported, and costs only itself."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from unstencil.errors import InputError, UnstencilError
from unstencil.page import Page
from unstencil.sources.defects import defects_of_saved
from unstencil.sources.shards import Found

Value = TypeVar("Value")


@dataclass(frozen=True)
class Together:
    """A stage that does for all the pages at once what a later one would do for each."""

    prepare: Callable[[list[Any]], None]


Stage = Callable[[Any], Any] | Together


@dataclass
class Loop:
    problems: list[InputError] = field(default_factory=list, kw_only=True)  # and notices, in the order of the pages

    def fail(self, problem: object) -> None:
        self.problems.append(problem if isinstance(problem, InputError) else InputError(str(problem)))

    def readable(self, found: Iterable[Found]) -> Iterator[Page]:
        """The pages among what was found. One that is damaged is reported, and what it has is still read."""
        for each in found:
            if isinstance(each, InputError):
                self.fail(each)
                continue
            self._watch()
            try:
                self.problems += defects_of_saved(each)
            except InputError as error:
                self.fail(error)
            else:
                yield each

    def each(self, function: Callable[[Page], Value], pages: Iterable[Page]) -> Iterator[Value]:
        """The function's result for each page on which it succeeds."""
        for page in pages:
            yield from self._attempt(page.source, function, page)

    def in_stages(self, stages: Sequence[Stage], pages: Iterable[Page]) -> list[Any]:
        """As `each` of one stage after the other, but all the pages pass a stage before any begins the next.

        A stage's code and tables then stay in the processor's caches, which saves a few percent of the time.
        """
        values = [(page.source, page) for page in pages]
        for stage in stages:
            if isinstance(stage, Together):
                with suppress(Exception):  # the page at fault fails again by itself, and is reported then
                    stage.prepare([value for _, value in values])
            else:
                values = [(source, done) for source, value in values for done in self._attempt(source, stage, value)]
        return [value for _, value in values]

    def _attempt(self, source: str, function: Callable[[Any], Value], argument: object) -> list[Value]:
        """The one result, or none."""
        self._watch()
        try:
            return [function(argument)]
        except InputError as error:
            self.fail(error)
        except UnstencilError:
            raise
        except Exception as error:  # a fault of ours, which must not end a long job
            self.fail(f"{source}: passed over after an internal error ({error!r}). Please report it.")
        return []

    def _watch(self) -> None:
        """Called before each page."""
