"""The app's routes."""

import json
import mimetypes
from concurrent.futures import Executor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from unstencil.errors import UnstencilError, UsageError
from unstencil.jobs.report.document import CHART_STYLE
from unstencil.page.preview import preview
from unstencil.sources.names import natural_order
from unstencil.sources.web import DELAY
from unstencil.store import Store
from unstencil.web.actions import JobActions, TableActions, upload
from unstencil.web.downloads import Downloads
from unstencil.web.guard import Guard
from unstencil.web.library import Snapshot
from unstencil.web.requests import UNKNOWN, Answer, Workspace, find_request
from unstencil.web.screens import Screens
from unstencil.web.tasks import Task
from unstencil.web.uploads import NO_PAGES

STATIC = Path(__file__).with_name("static")
PATIENCE = 0.4  # seconds that a request waits for its task
MOST_FILES = 5000

_REQUESTS = (Screens, JobActions, TableActions, Downloads)
# Python takes these from the registry on Windows, where a program may have set them to text/plain. Browsers run no
# script and use no style sheet of that type.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html"}
_PREVIEW_POLICY = "sandbox allow-same-origin; default-src 'none'; form-action 'none'; frame-ancestors 'self'; "
_OWN_FILES = "style-src 'unsafe-inline'; img-src data:; font-src data:"
_SITES_FILES = "style-src 'unsafe-inline' https: http:; img-src data: https: http:; font-src data: https:"
_BLOCKS_POLICY = "frame-ancestors 'self'"  # the document states the rest itself


def make_app(
    store: Store, token: str | None = None, delay: float = DELAY, executor: Executor | None = None
) -> Starlette:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    api = _Api(Workspace(store, delay, executor))
    routes = [
        Route("/", lambda _: FileResponse(STATIC / "index.html")),
        Route("/charts.css", lambda _: FileResponse(CHART_STYLE)),
        Mount("/static", StaticFiles(directory=STATIC)),
        Route("/ask/{name}", api.ask, methods=["POST"]),
        Route("/upload", api.upload, methods=["POST"]),
        Route("/tasks/{id}", api.follow, methods=["GET", "DELETE"]),
        Route("/tasks/{id}/file", api.file),
        Route("/pages/{run}/{page:int}", api.preview),
        Route("/blocks/{job}/{page:int}", api.blocks),
    ]
    handlers = dict.fromkeys((UnstencilError, HTTPException), _explain)
    return Starlette(routes=routes, middleware=[Middleware(Guard, token)], exception_handlers=handlers)


class _Api:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._tasks = workspace, workspace.tasks

    async def ask(self, request: Request) -> Response:
        try:
            arguments = dict(await request.json())
        except (ValueError, TypeError):
            raise UsageError(UNKNOWN) from None
        return await run_in_threadpool(_answer, self._start(request.path_params["name"], arguments))

    async def upload(self, request: Request) -> Response:
        form, query = await request.form(max_files=MOST_FILES), request.query_params
        files = [(each.filename or "page", each.file) for each in form.getlist("files") if isinstance(each, UploadFile)]
        if not files:
            raise UsageError(NO_PAGES)
        files.sort(key=lambda each: natural_order(each[0]))

        def work(task: Task) -> Answer:
            with ExitStack() as stack:
                opened = [(name, stack.enter_context(stream)) for name, stream in files]
                return upload(self._workspace, task, opened, query.get("job", ""), render="render" in query)

        return await run_in_threadpool(_answer, self._tasks.start(work))

    def follow(self, request: Request) -> Response:
        task = self._task(request)
        if request.method == "DELETE":
            task.cancelled.set()
            return _json({})
        return _answer(task)

    def file(self, request: Request) -> Response:
        """It is given once, and then no longer takes up memory."""
        if "file" not in (result := (task := self._task(request)).result or {}):
            raise UsageError(UNKNOWN)
        self._tasks.forget(task.id)
        return Response(_encoded(result["document"]), media_type="application/octet-stream")

    def preview(self, request: Request) -> Response:
        page = Snapshot(self._workspace.library.store, request.path_params["run"]).page(request.path_params["page"])
        is_remote = "remote" in request.query_params
        policy = _PREVIEW_POLICY + (_SITES_FILES if is_remote else _OWN_FILES)
        return HTMLResponse(_encoded(preview(page, with_remote=is_remote)), headers={"Content-Security-Policy": policy})

    def blocks(self, request: Request) -> Response:
        (task := self._start("blocks", dict(request.path_params))).done.wait()
        self._tasks.forget(task.id)
        if task.error:
            raise UsageError(task.error)
        return HTMLResponse(_encoded(task.result["document"]), headers={"Content-Security-Policy": _BLOCKS_POLICY})

    def _start(self, name: str, arguments: Answer) -> Task:
        return self._tasks.start(partial(find_request(_REQUESTS, name, arguments), self._workspace))

    def _task(self, request: Request) -> Task:
        if (task := self._tasks.get(request.path_params["id"])) is None:
            raise UsageError("That work has ended or expired. Start it again.")
        return task


def _answer(task: Task) -> Response:
    if not task.done.wait(PATIENCE):
        return _json({"task": task.id, "state": task.state, "share": task.share}, 202)
    if task.error:
        return _json({"error": task.error}, 400)
    return _json({name: value for name, value in (task.result or {}).items() if name != "document"} | {"task": task.id})


def _encoded(document: str | bytes) -> bytes:
    return document.encode(errors="replace") if isinstance(document, str) else document


def _json(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value), status, media_type="application/json")


def _explain(_: Request, error: Exception) -> Response:
    return _json({"error": getattr(error, "detail", str(error))}, getattr(error, "status_code", 400))
