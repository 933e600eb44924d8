"""Messages and progress go to standard error."""

import sys
import time

from unstencil.columns.table.cells import printable

FAILED = 1
WRONG_USAGE = 2
INTERRUPTED = 130


def say(message: str) -> None:
    wipe = "\r\x1b[K" if sys.stderr.isatty() else ""
    print(f"{wipe}unstencil: {printable(' '.join(message.splitlines()))}", file=sys.stderr)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class Progress:
    """One line that is rewritten on a terminal. A log gets a line every half minute."""

    def __init__(self, quiet: bool) -> None:
        self._quiet, self._is_live = quiet, sys.stderr.isatty()
        self._start = self._shown = time.monotonic()
        self._pages = 0

    def show(self, state: str) -> None:
        if self._quiet or time.monotonic() - self._shown < (0.2 if self._is_live else 30):
            return
        self._shown = time.monotonic()
        if self._is_live:
            print(f"\r\x1b[K{state}", end="", file=sys.stderr, flush=True)
        else:
            say(state)

    def count(self, pages: int, share: float) -> None:
        if pages < self._pages:  # another pass has begun
            self._start = self._shown
        self._pages, spent = pages, max(time.monotonic() - self._start, 1e-6)
        minutes, seconds = divmod(round(spent * (1 - share) / max(share, 1e-6)), 60)
        self.show(f"{pages:,} pages, {share:.0%}, {pages / spent:,.0f} a second, {minutes}:{seconds:02} left")

    def clear(self) -> None:
        if self._is_live and not self._quiet:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
