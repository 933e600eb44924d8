"""What the browser may ask for, and what every request is answered from."""

import inspect
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, get_type_hints

from unstencil.errors import UsageError
from unstencil.store import Store
from unstencil.web.job import Job
from unstencil.web.library import Library
from unstencil.web.results import Means, Results
from unstencil.web.runner import Runner
from unstencil.web.tasks import Task, Tasks

UNKNOWN = "The app does not know that request. Reload the page."

Answer = dict[str, Any]


class Workspace:
    """The state of one running app."""

    def __init__(self, store: Store, delay: float, executor: Executor | None) -> None:
        self.library, self.tasks = Library(store), Tasks()
        self._means = Means(self.library, executor)
        self.runner = Runner(self.library, self.tasks, delay)

    def results(self, job: Job, task: Task) -> Results:
        return Results(job, self._means, task)


class Requests:
    """Each public method of a subclass is a request. It runs as a task, and its arguments come as JSON."""

    def __init__(self, workspace: Workspace, task: Task) -> None:
        self._workspace, self._task = workspace, task
        self._library, self._runner = workspace.library, workspace.runner

    def _results(self, job: str) -> Results:
        return self._workspace.results(self._library.job(job), self._task)


def find_request(kinds: tuple[type[Requests], ...], name: str, arguments: Answer) -> Callable[[Workspace, Task], Any]:
    """The request with this name, if these are its arguments."""
    kind = next((each for each in kinds if name in vars(each) and not name.startswith("_")), None)
    if kind is None or not _fits(getattr(kind, name), arguments):
        raise UsageError(UNKNOWN)
    return lambda workspace, task: getattr(kind(workspace, task), name)(**arguments)


def _fits(method: Any, arguments: Answer) -> bool:
    try:
        inspect.signature(method).bind(None, **arguments)
    except TypeError:
        return False
    types = get_type_hints(method)
    return all(isinstance(value, types[name]) for name, value in arguments.items())
