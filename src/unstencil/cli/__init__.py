"""The `unstencil` command. It parses arguments, calls the library, and shows the result."""

import os
import sys

from typer import Typer

from unstencil.cli.app import app
from unstencil.cli.messages import FAILED, WRONG_USAGE, say
from unstencil.errors import UnstencilError, UsageError


def main() -> None:
    run_app(app, "unstencil")


def run_app(commands: Typer, name: str) -> None:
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
