"""Work in the background, which the browser can follow, cancel, and find again after a reload."""

import logging
import secrets
import threading
from collections.abc import Callable
from typing import Any

from unstencil.errors import CancelledError, UnstencilError
from unstencil.web.advice import in_app_words

REMEMBERED = 200  # finished tasks


class Task:
    def __init__(self, work: "Callable[[Task], Any]") -> None:
        self.id = secrets.token_hex(12)
        self.state, self.share = "Working", -1.0
        self.result: Any = None
        self.error: str | None = None
        self.cancelled, self.done = threading.Event(), threading.Event()
        self.is_abandoned = False
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def report(self, state: str, share: float = -1) -> None:
        """Note the progress, and stop here if the user has cancelled."""
        self.state, self.share = state, share
        if self.cancelled.is_set():
            raise CancelledError("Cancelled.")

    def abandon(self) -> None:
        """Cancel it, and ask it to keep nothing."""
        self.is_abandoned = True
        self.cancelled.set()

    def _run(self, work: "Callable[[Task], Any]") -> None:
        try:
            self.result = work(self)
        except UnstencilError as error:
            self.error = in_app_words(str(error))
        except Exception as error:
            logging.getLogger(__name__).exception("A task failed")
            self.error = f"Something went wrong inside unstencil ({error!r}). Try another page, and please report this."
        finally:
            self.done.set()


class Tasks:
    def __init__(self) -> None:
        self._tasks: dict[str, Task] = {}
        self._lock = threading.Lock()

    def start(self, work: Callable[[Task], Any]) -> Task:
        with self._lock:
            for old in [id for id, task in self._tasks.items() if task.done.is_set()][:-REMEMBERED]:
                del self._tasks[old]
            task = Task(work)
            self._tasks[task.id] = task
        return task

    def get(self, id: str) -> Task | None:
        return self._tasks.get(id)

    def forget(self, id: str) -> None:
        with self._lock:
            self._tasks.pop(id, None)
