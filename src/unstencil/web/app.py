"""The app's routes."""

import inspect
import json
import secrets
from contextlib import ExitStack
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, get_type_hints

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from unstencil.content import segment
from unstencil.content.blocks.overlay import overlay
from unstencil.errors import UnstencilError, UsageError
from unstencil.jobs.report.document import CHART_STYLE
from unstencil.sources.names import natural_order
from unstencil.store import Store
from unstencil.web.guard import Guard
from unstencil.web.library import Library
from unstencil.web.screens import Screens
from unstencil.web.tables import Shown, Tables
from unstencil.web.tasks import Task, Tasks

STATIC = Path(__file__).with_name("static")
PATIENCE = 0.4  # seconds that a request waits for its task
MOST_FILES = 5000
GRANULARITY = 8

_UNKNOWN = "The app does not know that request. Reload the page."
_PREVIEW_POLICY = "sandbox allow-same-origin; default-src 'none'; form-action 'none'; frame-ancestors 'self'; "
_OWN_FILES = "style-src 'unsafe-inline'; img-src data:; font-src data:"
_SITES_FILES = "style-src 'unsafe-inline' https: http:; img-src data: https: http:; font-src data: https:"


def make_app(store: Store, token: str | None = None) -> Starlette:
    api = _Api(store)
    routes = [
        Route("/", lambda _: FileResponse(STATIC / "index.html")),
        Route("/charts.css", lambda _: FileResponse(CHART_STYLE)),
        Mount("/static", StaticFiles(directory=STATIC)),
        Route("/ask/{question}", api.ask, methods=["POST"]),
        Route("/upload", api.upload, methods=["POST"]),
        Route("/tasks/{key}", api.follow, methods=["GET", "DELETE"]),
        Route("/tasks/{key}/preview", api.preview),
        Route("/overlay/{work}/{page:int}", api.overlay),
        Route("/tables/{id}/rows/{start:int}", api.rows),
        Route("/tables/{id}/file", api.file, methods=["POST"]),
    ]
    handlers = dict.fromkeys((UnstencilError, HTTPException), _explain)
    return Starlette(routes=routes, middleware=[Middleware(Guard, token)], exception_handlers=handlers)


class _Api:
    def __init__(self, store: Store) -> None:
        self._library, self._tables, self._tasks = Library(store), Tables(), Tasks()
        self._screens = Screens(self._library, self._tables)

    async def ask(self, request: Request) -> Response:
        """Equal questions share a task. One that must be asked anew has a `run` of its own."""
        name, arguments = request.path_params["question"], await _json_of(request)
        key = blake2b(f"{name}{sorted(arguments.items())}".encode(), digest_size=12).hexdigest()
        arguments.pop("run", None)
        question = getattr(self._screens, name, None) if name.isalpha() else None
        if question is None or not _fits(question, arguments):
            raise UsageError(_UNKNOWN)
        return await run_in_threadpool(self._answer, key, self._tasks.start(key, partial(question, **arguments)))

    async def upload(self, request: Request) -> Response:
        form = await request.form(max_files=MOST_FILES)
        files = [(each.filename or "page", each.file) for each in form.getlist("files") if isinstance(each, UploadFile)]
        if not files:
            raise UsageError("No web pages were among those files. Drop HTML, MHTML or WARC files.")

        def work(task: Task) -> dict[str, Any]:
            with ExitStack() as stack:
                opened = [(name, stack.enter_context(stream)) for name, stream in files]
                work, problems = self._library.upload(sorted(opened, key=lambda each: natural_order(each[0])), task)
            return {"work": work, "problems": problems[:5]}

        return await run_in_threadpool(self._answer, key := secrets.token_hex(12), self._tasks.start(key, work))

    def follow(self, request: Request) -> Response:
        task = self._task(key := request.path_params["key"])
        if request.method == "DELETE":
            task.is_cancelled = True
            return _json({})
        return self._answer(key, task)

    def preview(self, request: Request) -> Response:
        html = (self._task(request.path_params["key"]).result or {}).get("preview", "")
        policy = _PREVIEW_POLICY + (_SITES_FILES if "remote" in request.query_params else _OWN_FILES)
        return HTMLResponse(html.encode(errors="replace"), headers={"Content-Security-Policy": policy})

    def overlay(self, request: Request) -> Response:
        """The document states the rest of its policy itself."""
        page = self._library.page(request.path_params["work"], request.path_params["page"])
        html = overlay(page, segment(page), GRANULARITY).encode(errors="replace")
        return HTMLResponse(html, headers={"Content-Security-Policy": "frame-ancestors 'self'"})

    def rows(self, request: Request) -> Response:
        shown, query = self._tables.get(request.path_params["id"]), request.query_params
        return _json(shown.rows(request.path_params["start"], query.get("sort", ""), "descending" in query))

    async def file(self, request: Request) -> Response:
        shown, asked = self._tables.get(request.path_params["id"]), await _json_of(request)
        try:
            names = {str(old): str(new).strip() for old, new in asked["names"]} if "names" in asked else None
        except (TypeError, ValueError):
            raise UsageError(_UNKNOWN) from None
        data = await run_in_threadpool(shown.file, str(asked.get("format")), names)
        return Response(data, media_type="application/octet-stream")

    def _task(self, key: str) -> Task:
        if (task := self._tasks.get(key)) is None:
            raise UsageError("That work has ended or expired. Start it again.")
        return task

    def _answer(self, key: str, task: Task) -> Response:
        if not task.done.wait(PATIENCE):
            return _json({"task": key, "state": task.state, "share": task.share}, 202)
        if task.error:
            self._tasks.forget(key)  # so that it can be tried again
            return _json({"error": task.error}, 400)
        return _json({name: value for name, value in task.result.items() if name != "preview"} | {"task": key})


def _fits(question: Any, arguments: dict[str, Any]) -> bool:
    try:
        inspect.signature(question).bind(None, **arguments)
    except TypeError:
        return False
    kinds = get_type_hints(question)
    return all(isinstance(value, kinds[name]) for name, value in arguments.items())


async def _json_of(request: Request) -> dict[str, Any]:
    try:
        return dict(await request.json())
    except (ValueError, TypeError):
        raise UsageError(_UNKNOWN) from None


def _json(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value, default=Shown.as_json), status, media_type="application/json")


def _explain(_: Request, error: Exception) -> Response:
    return JSONResponse({"error": getattr(error, "detail", str(error))}, getattr(error, "status_code", 400))
