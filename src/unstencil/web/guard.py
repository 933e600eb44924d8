"""Who may ask, and what a browser may do with the answers."""

from contextlib import suppress
from hmac import compare_digest
from ipaddress import ip_address

from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp

LARGEST_UPLOAD = 512 * 2**20
LARGEST_REQUEST = 2**20
COOKIE = "unstencil_token"

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard(BaseHTTPMiddleware):
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        super().__init__(app)
        self._token = token

    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        response = self._refusal(request) or await call_next(request)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    def _refusal(self, request: Request) -> Response | None:
        headers, host = request.headers, request.headers.get("host", "")
        if self._token is None and not _is_loopback(host):  # or a site could rebind its name to this machine
            return _refuse(403, "This app answers only at its own address. Open the one that it printed.")
        if self._token and self._is_token(request.query_params.get("token", "")):
            (response := RedirectResponse("/")).set_cookie(COOKIE, self._token, httponly=True, samesite="lax")
            return response
        if self._token and not self._is_token(request.cookies.get(COOKIE, "")):
            return _refuse(401, "Open the address with the token that `unstencil serve` printed.")
        is_foreign = headers.get("sec-fetch-site", "none") not in {"none", "same-origin"}
        is_foreign |= headers.get("origin", f"//{host}").partition("//")[2] != host
        # A form on another site cannot set a header.
        is_foreign |= request.method != "GET" and "x-unstencil" not in headers
        if is_foreign and (request.method, request.scope["path"]) != ("GET", "/"):
            return _refuse(403, "Another site may not use this app.")
        size, most = (
            headers.get("content-length", "0"),
            LARGEST_UPLOAD if request.scope["path"] == "/upload" else LARGEST_REQUEST,
        )
        if "transfer-encoding" in headers or not size.isdecimal() or int(size) > most:
            return _refuse(413, f"That is over {most >> 20} MiB. Drop fewer files, or use the unstencil command.")
        return None

    def _is_token(self, given: str) -> bool:
        return compare_digest(given.encode(errors="replace"), (self._token or "").encode())


def _is_loopback(host: str) -> bool:
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    with suppress(ValueError):
        return ip_address(name).is_loopback
    return name.lower() == "localhost"


def _refuse(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status)
