"""The few requests that the browser may not simply send: pages, pictures, and those that get the user's headers."""

import asyncio
import mimetypes
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from playwright.async_api import CDPSession, Error

from unstencil.errors import UnstencilError
from unstencil.page import Page
from unstencil.page.parsing import is_xhtml
from unstencil.sources import addresses
from unstencil.sources.browser.guard import Guard, Reach
from unstencil.sources.browser.visit import Visit

MOST_NAVIGATIONS = 10  # that a page's scripts may start, for each that we do

SAVED_ORIGIN = "http://saved.invalid/"
# Python takes these from the registry on Windows, where they may be wrong.
_ASSET_TYPES = mimetypes.MimeTypes().types_map[True] | {".download": "text/javascript", ".webp": "image/webp"}
_ASSET_SUFFIXES = {".css", ".js", ".mjs", ".download", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp", ".woff2"}
_CLOSED_SHADOW = re.compile(rb"""(?<= shadowrootmode=)["']?closed["']?""")
_PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"/>'


@dataclass
class Requests:
    """Without a `visit`, the page is a saved one, and may load only the files in its own folder."""

    session: CDPSession
    guard: Guard
    page: Page
    visit: Visit | None
    navigations_left: int = MOST_NAVIGATIONS
    refusal: UnstencilError | None = None  # of the last navigation that was not allowed
    _frame: str | None = None  # the main one, once it has the page

    @property
    def address(self) -> str:
        return (
            self.visit.address
            if self.visit
            else SAVED_ORIGIN + quote(Path(self.page.source).name[:100] or "page", errors="replace")
        )

    async def intercept(self) -> None:
        kinds = [{"resourceType": kind} for kind in ("Document", "Image", "Media")]
        origins = [f"{origin}/*" for origin in self.visit.headers] if self.visit else ["*"]
        self.session.on("Fetch.requestPaused", self._answer)
        await self.session.send("Fetch.enable", {"patterns": kinds + [{"urlPattern": each} for each in origins]})

    async def _answer(self, event: dict[str, Any]) -> None:
        command, details = await self._decide(event["resourceType"], event["frameId"], event["request"])
        with suppress(Error):  # the page may have gone on meanwhile
            await self.session.send(f"Fetch.{command}", {"requestId": event["requestId"], **details})

    async def _decide(self, kind: str, frame: str, request: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        if kind == "Document" and self._frame is None:
            self._frame = frame
            return _reply(*_markup(self.page))
        if kind == "Document" and not (frame == self._frame and await self._may_go_to(request["url"])):
            return _reply(b"", "text/html", status=204)  # which leaves a frame where it is
        if asset := self._asset(request["url"]):
            return _reply(asset.read_bytes(), _ASSET_TYPES.get(asset.suffix.lower(), "application/octet-stream"))
        if kind == "Image":
            return _reply(_PICTURE, "image/svg+xml")  # a failure would run `onerror`, which often replaces the address
        if kind == "Media" or self.visit is None:
            return "failRequest", {"errorReason": "BlockedByClient"}
        # Unlike Playwright's routes, this does not carry the headers over to the target of a redirect.
        own = self.visit.headers.get("/".join(request["url"].split("/")[:3]))
        headers = {name.lower(): value for each in (request["headers"], own or {}) for name, value in each.items()}
        return "continueRequest", {"headers": _listed(headers)} if own else {}

    async def _may_go_to(self, address: str) -> bool:
        self.navigations_left -= 1
        if self.visit is None or self.navigations_left < 0:
            return False
        try:
            await asyncio.to_thread(self.visit.check, address)
        except UnstencilError as error:
            self.refusal = error
            return False
        if not await asyncio.to_thread(addresses.leads_inside, addresses.parse(address)):
            self.guard.reach = Reach.PUBLIC
        return True

    def _asset(self, url: str) -> Path | None:
        if self.visit is None and url.startswith(SAVED_ORIGIN):
            with suppress(OSError, ValueError):
                file = Path(self.page.source).resolve()
                path = (file.parent / unquote(urlsplit(url).path).lstrip("/")).resolve()
                is_beside = file.is_file() and path.is_relative_to(file.parent)
                return path if is_beside and path.suffix.lower() in _ASSET_SUFFIXES and path.is_file() else None
        return None


def _markup(page: Page) -> tuple[bytes, str]:
    html = page.document.html if is_xhtml(page.html, page.source) else page.html
    data, charset = (
        (html.encode(errors="replace"), "utf-8") if isinstance(html, str) else (html, page.document.encoding)
    )
    return _CLOSED_SHADOW.sub(b"open", data), f"text/html; charset={charset}"


def _reply(body: bytes, kind: str, status: int = 200) -> tuple[str, dict[str, Any]]:
    headers = {"Content-Type": kind} | ({"Access-Control-Allow-Origin": "*"} if body is _PICTURE else {})
    return "fulfillRequest", {
        "responseCode": status,
        "responseHeaders": _listed(headers),
        "body": b64encode(body).decode(),
    }


def _listed(headers: Mapping[str, str]) -> Sequence[dict[str, str]]:
    return [{"name": name, "value": value} for name, value in headers.items()]
