"""The `unstencil` command. It parses arguments, calls the library, and shows the result."""

import os
import sys
from typing import TYPE_CHECKING

from unstencil.cli.messages import FAILED, WRONG_USAGE, say
from unstencil.errors import UnstencilError, UsageError
from unstencil.memory import collect_seldom

if TYPE_CHECKING:
    from typer import Typer


def main() -> None:
    collect_seldom()  # before the imports, which make most of the objects that stay
    from unstencil.cli.app import app

    run_app(app, "unstencil")


def run_app(commands: "Typer", name: str) -> None:
    """Run a command, and turn its errors into one line and an exit status."""
    try:
        commands(prog_name=name)
    except UnstencilError as error:
        say(str(error))
        sys.exit(WRONG_USAGE if isinstance(error, UsageError) else FAILED)
    except OSError as error:  # standard output is full or closed
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        say(f"cannot write the output: {error.strerror}.")
        sys.exit(FAILED)
