"""Start the app."""

import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable
from ipaddress import ip_address

import uvicorn

from unstencil.errors import UnstencilError
from unstencil.jobs.batch.workers import Workers
from unstencil.store import Store
from unstencil.web.app import make_app


def serve(
    host: str, port: int, store: Store, *, delay: float, on_ready: Callable[[str], object], opens_browser: bool
) -> None:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise UnstencilError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --port or --host."
        ) from None
    with listener, Workers() as workers:
        store.create()
        bound, port = listener.getsockname()[:2]
        token = None if ip_address(bound).is_loopback else secrets.token_urlsafe(24)
        name = socket.gethostname() if ip_address(bound).is_unspecified else f"[{bound}]" if ":" in bound else bound
        address = f"http://{name}:{port}/" + (f"?token={token}" if token else "")
        app = make_app(store, token, delay, workers if workers.count > 1 else None)
        on_ready(address)
        if opens_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_graceful_shutdown=1)).run([listener])
