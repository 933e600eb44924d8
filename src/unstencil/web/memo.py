"""Dear results, kept so that each is worked out once however many requests need it."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from unstencil.web.tasks import Task

Value = TypeVar("Value")

GLANCE = 0.05  # seconds between looks at another task's progress


class Memo:
    """It keeps the `size` results that were last used."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Hashable, object] = OrderedDict()
        self._makers: dict[Hashable, Task] = {}
        self._changed = threading.Condition()

    def get(self, key: Hashable, task: Task, make: Callable[[], Value]) -> Value:
        """A task that has to wait for another shows its progress, and takes over if that one is cancelled."""
        with self._changed:
            while maker := self._makers.get(key):
                task.report(maker.state, maker.share)
                self._changed.wait(GLANCE)
            if key in self._values:
                self._values.move_to_end(key)
                return cast(Value, self._values[key])
            self._makers[key] = task
        try:
            value = make()
            with self._changed:
                self._values[key] = value
                if len(self._values) > self._size:
                    self._values.popitem(last=False)
            return value
        finally:
            with self._changed:
                del self._makers[key]
                self._changed.notify_all()
