"""A deadline for a whole request. A timeout counts only silence, which a server that trickles never reaches."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from weakref import WeakSet

from unstencil.errors import CancelledError

GLANCE = 0.1  # seconds between looks at `cancelled`


class Watchdog:
    """It ends a request by shutting its sockets, at the deadline or once `cancelled` is set."""

    def __init__(self, cancelled: threading.Event | None) -> None:
        self.sockets: WeakSet[socket.socket] = WeakSet()
        self._cancelled = cancelled

    def check_cancelled(self) -> None:
        if self._cancelled and self._cancelled.is_set():
            raise CancelledError("Cancelled.")

    def sleep(self, seconds: float) -> None:
        (self._cancelled.wait if self._cancelled else time.sleep)(seconds)
        self.check_cancelled()

    @contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        """Raises `TimeoutError`, whatever became of the request after its time ran out."""
        self.check_cancelled()
        done, is_late, deadline = threading.Event(), threading.Event(), time.monotonic() + seconds

        def watch() -> None:
            while not done.wait(GLANCE):
                if time.monotonic() > deadline or (self._cancelled and self._cancelled.is_set()):
                    is_late.set()
                    with suppress(RuntimeError):  # one was added meanwhile, and the next round gets it
                        for each in self.sockets:
                            with suppress(OSError):
                                socket.socket.shutdown(each, socket.SHUT_RDWR)

        (thread := threading.Thread(target=watch, daemon=True)).start()
        try:
            yield
        except Exception:
            if not is_late.is_set():
                raise
        finally:
            done.set()
            thread.join()
        self.check_cancelled()
        if is_late.is_set():
            raise TimeoutError
