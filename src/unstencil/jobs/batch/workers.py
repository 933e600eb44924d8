"""Executors: a pool of processes that outlives a worker's death, and a Dask cluster."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from unstencil.errors import MissingExtraError, UnstencilError
from unstencil.memory import collect_seldom

Value = TypeVar("Value")

MOST_ON_WINDOWS = 61  # processes that one pool can wait for
PATIENCE = 10  # seconds, for a scheduler and then for its first worker


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers(Executor):
    """A process for each core, or `count` of them. They start when first needed, and again if one dies."""

    def __init__(self, count: int | None = None) -> None:
        self.count = count or cores()
        if sys.platform == "win32":
            self.count = min(self.count, MOST_ON_WINDOWS)
        self._pool: Executor | None = None

    def submit(self, function: Callable[..., Value], /, *arguments: Any, **named: Any) -> Future[Value]:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        if self._pool:
            try:
                return self._pool.submit(function, *arguments, **named)
            except BrokenExecutor:
                self._pool.shutdown()
        self._pool = ProcessPoolExecutor(self.count, get_context("spawn"), _start_worker)
        return self._pool.submit(function, *arguments, **named)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._pool:
            self._pool.shutdown(wait, cancel_futures=cancel_futures)


def _start_worker() -> None:
    collect_seldom()
    _follow_parent()


def _follow_parent() -> None:
    """Ctrl-C ends a worker without a traceback, and so does its parent's death."""
    from multiprocessing import parent_process

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=wait, daemon=True).start()


@contextmanager
def cluster(address: str, on_note: Callable[[str], object] = lambda note: None) -> Iterator[tuple[Executor, int]]:
    """The executor of a Dask scheduler, and how many tasks it can run at once."""
    try:
        from distributed import Client
    except ImportError:
        raise MissingExtraError.of("A cluster", "cluster") from None
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError):
        raise UnstencilError(f"{address}: no Dask scheduler answers there. Start one with `dask scheduler`.") from None
    done = threading.Event()

    def watch() -> None:
        with suppress(Exception):  # a lost scheduler is reported by the job itself
            while not done.wait(PATIENCE):
                if not client.nthreads():
                    on_note(f"{address}: the scheduler has lost all its workers. Waiting for one to join.")

    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise UnstencilError(
                f"{address}: the scheduler has no workers. Start some with `dask worker {address}`."
            ) from None
        threading.Thread(target=watch, daemon=True).start()
        try:
            yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 1)
        finally:
            done.set()
