"""Work in the background. The same question gets the same task, so a page that is reloaded finds its work again."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from unstencil.errors import UnstencilError

REMEMBERED = 64  # finished tasks


class CancelledError(UnstencilError):
    pass


class Task:
    def __init__(self, work: "Callable[[Task], Any]") -> None:
        self.state, self.share = "Working", -1.0
        self.result: Any = None
        self.error: str | None = None
        self.is_cancelled, self.done = False, threading.Event()
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def report(self, state: str, share: float = -1) -> None:
        """Note the progress, and stop here if the user has cancelled."""
        self.state, self.share = state, share
        if self.is_cancelled:
            raise CancelledError("Cancelled.")

    def _run(self, work: "Callable[[Task], Any]") -> None:
        try:
            self.result = work(self)
        except UnstencilError as error:
            self.error = str(error)
        except Exception as error:
            logging.getLogger(__name__).exception("A task failed")
            self.error = f"Something went wrong inside unstencil ({error!r}). Try another page, and please report this."
        finally:
            self.done.set()


class Tasks:
    def __init__(self) -> None:
        self._tasks: OrderedDict[str, Task] = OrderedDict()
        self._lock = threading.Lock()

    def start(self, key: str, work: Callable[[Task], Any]) -> Task:
        with self._lock:
            if key not in self._tasks:
                self._tasks[key] = Task(work)
            self._tasks.move_to_end(key)
            for old in [each for each, task in self._tasks.items() if task.done.is_set()][:-REMEMBERED]:
                del self._tasks[old]
            return self._tasks[key]

    def get(self, key: str) -> Task | None:
        return self._tasks.get(key)

    def forget(self, key: str) -> None:
        with self._lock:
            self._tasks.pop(key, None)
