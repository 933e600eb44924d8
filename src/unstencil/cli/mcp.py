"""`unstencil mcp`"""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Option

from unstencil.errors import MissingExtraError


def mcp(
    folder: Annotated[
        list[Path] | None,
        Option(metavar="PATH", exists=True, file_okay=False, help="Let agents read saved pages under this folder."),
    ] = None,
    allow: Annotated[
        list[str] | None, Option(metavar="ADDRESS", help="Let agents reach this address's host, though it is private.")
    ] = None,
) -> None:
    """Give agents a page's table, item and Markdown, by the Model Context Protocol on standard input and output.

    Example: unstencil mcp --folder saved/
    """
    if find_spec("mcp") is None:
        raise MissingExtraError.of("The MCP server", "mcp")
    from unstencil.mcp import make_server
    from unstencil.sources.web import Web

    with Web() as web:
        for address in allow or ():
            web.trust(address if "://" in address else f"http://{address}")
        make_server(folder or (), web).run()
