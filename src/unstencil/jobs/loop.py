"""The one loop over pages, for batches and scraping alike: a bad page is reported, and costs only itself."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from unstencil.errors import InputError, UnstencilError
from unstencil.page import Page
from unstencil.sources.defects import defects_of_saved
from unstencil.sources.shards import Found

Value = TypeVar("Value")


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
            self._watch()
            try:
                yield function(page)
            except InputError as error:
                self.fail(error)
            except UnstencilError:
                raise
            except Exception as error:  # a fault of ours, which must not end a long job
                self.fail(f"{page.source}: passed over after an internal error ({error!r}). Please report it.")

    def _watch(self) -> None:
        """Called before each page."""
