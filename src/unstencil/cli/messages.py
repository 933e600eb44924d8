"""Messages go to standard error, one line each, and decide the exit status."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import typer

from unstencil.errors import InputError, UsageError
from unstencil.page import Page
from unstencil.sources import read_pages
from unstencil.table.cells import printable

FAILED = 1
WRONG_USAGE = 2


def say(message: str) -> None:
    print(f"unstencil: {printable(' '.join(message.splitlines()))}", file=sys.stderr)


class Run:
    """One run of a command. A bad input is reported and passed over, and the run then ends with status 1."""

    def __init__(self, quiet: bool) -> None:
        self._quiet = quiet
        self._failed = False

    def note(self, message: str) -> None:
        if not self._quiet:
            say(message)

    def fail(self, problem: object) -> None:
        self._failed = True
        say(str(problem))

    def pages(self, inputs: Sequence[str], url: str | None, encoding: str | None) -> Iterator[Page]:
        if url and not url.lower().startswith(("http://", "https://")):
            raise UsageError(f"--url takes a whole address, such as https://{url.lstrip('/')}")
        for page in read_pages(*inputs, url=url, encoding=encoding, on_error=self.fail):
            with self.guard():
                page.document  # noqa: B018 (a page that cannot be parsed fails here, and alone)
                if page.is_cut_off:
                    self.fail(f"{page.source}: the page is truncated, so its end is missing. Save it again.")
                yield page

    @contextmanager
    def guard(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.fail(error)

    def finish(self) -> None:
        if self._failed:
            raise typer.Exit(FAILED)
