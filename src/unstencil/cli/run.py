"""One run of a command: the options that say how to read its inputs, and how it ends."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, fields
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from unstencil.cli.messages import FAILED, Progress, say
from unstencil.errors import NoTextWarning, Notice, UsageError
from unstencil.jobs.batch import Batch
from unstencil.jobs.loop import Loop
from unstencil.page import Page
from unstencil.sources.names import is_url
from unstencil.sources.reading import Inputs
from unstencil.sources.shards import Found

if TYPE_CHECKING:
    from unstencil.sources.browser import Browser
    from unstencil.sources.web import Web


@dataclass
class Run:
    """A bad input is reported and passed over, and the run then ends with status 1."""

    url: Annotated[
        str | None, Option("--url", metavar="BASE", help="Saved pages' address, to make links absolute.")
    ] = None
    encoding: Annotated[
        str | None,
        Option("--encoding", metavar="NAME", help="The pages' encoding, where they state none or a wrong one."),
    ] = None
    render: Annotated[bool, Option("--render", help="See each page after its scripts ran, in Chrome or Chromium.")] = (
        False
    )
    header: Annotated[
        list[str] | None,
        Option("--header", metavar="'NAME: VALUE'", help="Send this, such as a cookie, to the input's host."),
    ] = None
    delay: Annotated[
        float, Option("--delay", metavar="SECONDS", min=0, max=3600, help="Between requests to one host.")
    ] = 1.0
    jobs: Annotated[int | None, Option("--jobs", metavar="N", min=1, help="Processes. The default is one a core.")] = (
        None
    )
    scheduler: Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")] = None
    quiet: Annotated[bool, Option("--quiet", "-q", help="Report only problems.")] = False

    def __post_init__(self) -> None:
        self.failed, self.empty_pages = False, 0
        self.progress, self.stack = Progress(self.quiet), ExitStack()

    def note(self, message: str) -> None:
        if not self.quiet:
            say(message)

    def fail(self, problem: object) -> None:
        if isinstance(problem, Notice):
            return self.note(str(problem))
        self.empty_pages += isinstance(problem, NoTextWarning)
        self.failed |= not isinstance(problem, NoTextWarning)
        return say(str(problem))

    def found(self, inputs: Sequence[str], web: "Web | None" = None) -> Iterator[Found]:
        return Inputs(inputs, self.url, self.encoding, web or self._web_for(inputs), self._render).found()

    def pages(self, inputs: Sequence[str]) -> Iterator[Page]:
        loop = Loop()
        for found in self.found(inputs):
            pages = list(loop.readable([found]))
            while loop.problems:
                self.fail(loop.problems.pop(0))
            yield from pages

    def batch(self, inputs: Sequence[str]) -> Batch:
        from unstencil.jobs.batch.workers import Workers, cluster

        if self.scheduler:
            executor, count = self.stack.enter_context(cluster(self.scheduler, say))
        else:
            executor = self.stack.enter_context(pool := Workers(self.jobs))
            count = pool.count
        return Batch(
            *inputs,
            url=self.url,
            encoding=self.encoding,
            web=self._web_for(inputs),
            render=self._render,
            executor=executor if self.scheduler or count > 1 else None,
            ahead=2 * count,
            on_error=self.fail,
            on_note=self.note,
            on_progress=self.progress.count,
        )

    def web(self, inputs: Sequence[str]) -> "Web":
        from unstencil.sources.web import Web

        pairs = [each.partition(":") for each in self.header or ()]
        if not all(name.strip() and colon for name, colon, _ in pairs):
            raise UsageError("--header takes a name, a colon and a value, as in 'Cookie: session=abc'.")
        addresses = [*filter(is_url, inputs)] or [*filter(None, [self.url])]
        if pairs and len({re.split("[/?#]", each.lower() + "//")[2] for each in addresses}) != 1:
            raise UsageError("--header is for one host. Give addresses of one host, or --url.")
        headers = {name.strip(): value.strip() for name, _, value in pairs}
        web = self.stack.enter_context(Web(headers, delay=self.delay, browser=self._browser))
        if self.url and addresses == [self.url]:
            web.trust(self.url)
        return web

    def _web_for(self, inputs: Sequence[str]) -> "Web | None":
        return self.web(inputs) if any(map(is_url, inputs)) else None

    @cached_property
    def _browser(self) -> "Browser | None":
        from unstencil.sources.browser import Browser

        return self.stack.enter_context(Browser()) if self.render else None

    @property
    def _render(self) -> Callable[[Page], Page] | None:
        return self._browser.render if self.render and self._browser else None


def with_run(*, without: Sequence[str] = ()) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the options of a `Run`, and pass it that as its first argument."""
    shared = [each for each in fields(Run) if each.name not in without]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def wrapped(**arguments: Any) -> None:
            run = Run(**{each.name: arguments.pop(each.name) for each in shared})
            with run.stack:
                run.stack.callback(run.progress.clear)
                command(run, **arguments)
            if run.failed:
                raise Exit(FAILED)

        kind = inspect.Parameter.KEYWORD_ONLY
        added = [inspect.Parameter(each.name, kind, default=each.default, annotation=each.type) for each in shared]
        own = list(inspect.signature(command).parameters.values())[1:]
        wrapped.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        wrapped.__annotations__ = {each.name: each.annotation for each in (*own, *added)}
        return wrapped

    return decorate
