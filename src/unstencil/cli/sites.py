"""`unstencil crawl` and `unstencil serve`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from unstencil.cli import options
from unstencil.cli.messages import INTERRUPTED, plural, say
from unstencil.cli.run import Run, with_run
from unstencil.cli.templates import open_store
from unstencil.errors import UsageError
from unstencil.sources.names import is_url


@with_run(without=("url", "encoding", "jobs", "scheduler"))
def crawl(
    run: Run,
    address: Annotated[str, Argument(metavar="URL", help="Where to start.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="A .warc.gz, in place of the store.")
    ] = None,
    store: Annotated[
        str | None, Option("--store", metavar="STORE", help=f"The default is {options.DEFAULT_STORE}.")
    ] = None,
    max_pages: Annotated[
        int, Option(metavar="N", min=1, help="Stop once this many of the site's pages are saved.")
    ] = 1000,
) -> None:
    """Save a site's pages, by its links and sitemap. Run it again to go on where it stopped.

    Example: unstencil crawl https://shop.example -o shop.warc.gz
    """
    from unstencil.sources import crawling

    if not is_url(address) or (output and store):
        raise UsageError("crawl takes a whole address, such as https://shop.example, and either -o or --store.")
    into = output or open_store(store or options.DEFAULT_STORE)
    try:
        count = crawling.crawl(
            address,
            into,
            max_pages=max_pages,
            web=run.web([address]),
            on_error=run.fail,
            on_progress=lambda saved, waiting: run.progress.show(f"{saved:,} pages saved, {waiting:,} links waiting"),
        )
    except KeyboardInterrupt:
        say("interrupted. The pages so far are saved: run it again to go on.")
        raise Exit(INTERRUPTED) from None
    more = " Raise --max-pages for more." if count >= max_pages else ""
    run.note(f"{output or into.name} holds {plural(count, 'page')} of the site.{more}")


def serve(
    host: Annotated[str, Option(metavar="H", help="Any but this machine's own address needs the token.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes any free one.")] = 8765,
    store: options.Store = options.DEFAULT_STORE,
    browser: Annotated[bool, Option("--open/--no-open", help="Open the app in your browser.")] = True,
    delay: Annotated[float, Option(metavar="SECONDS", min=0, max=3600, help="Between requests to one host.")] = 1.0,
) -> None:
    """Start the web app.

    Example: unstencil serve
    """
    from unstencil.web.server import serve

    serve(
        host,
        port,
        open_store(store),
        delay=delay,
        on_ready=lambda address: say(f"the app is at {address}"),
        opens_browser=browser,
    )
