"""The proxy through which the browser makes every connection. It alone looks names up, so it knows where each leads."""

import asyncio
import re
import socket
from asyncio import StreamReader, StreamWriter
from base64 import b64encode
from contextlib import suppress
from enum import Enum, auto
from typing import Self
from urllib.parse import SplitResult, unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from socksio import ProtocolError, socks5

from unstencil.sources import addresses

AT_ONCE = 2**16  # bytes

_PORTS = {"http": 80, "https": 443, "socks5": 1080, "socks5h": 1080}
_BODY_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)
_ABOUT_THE_CONNECTION = re.compile(
    rb"^(?:proxy-connection:.*|connection: *keep-alive\s*)\n", re.IGNORECASE | re.MULTILINE
)
_CLOSE = b"Connection: close\r\n"

Connection = tuple[StreamReader, StreamWriter]


class Reach(Enum):
    NOTHING = auto()
    PUBLIC = auto()
    ANYTHING = auto()


class Guard:
    """An HTTP proxy on loopback. It passes bytes on unread, so cookies, redirects and TLS stay the browser's affair."""

    def __init__(self, reach: Reach) -> None:
        self.reach = reach
        self._tasks: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0, limit=16 * AT_ONCE)
        self.address = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _accept(self, reader: StreamReader, writer: StreamWriter) -> None:
        self._tasks.add(task := asyncio.create_task(self._serve((reader, writer))))
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: writer.close())

    async def _serve(self, browser: Connection) -> None:
        """A request that is refused or fails gets a closed connection, which a script sees as a network error."""
        with suppress(OSError, EOFError, ValueError, asyncio.LimitOverrunError, ProtocolError):
            line, _, headers = (await browser[0].readuntil(b"\r\n\r\n")).partition(b"\r\n")
            method, address, version = line.decode("ascii").split(" ")
            is_tunnel = method == "CONNECT"
            target = urlsplit(f"https://{address}" if is_tunnel else address)
            proxy = _proxy_for(target)
            server = await self._connect(target, proxy)
            try:
                if is_relayed := proxy is not None and proxy.scheme in {"http", "https"}:
                    headers = _login(proxy) + headers
                if is_tunnel and not is_relayed:
                    browser[1].write(b"HTTP/1.1 200 OK\r\n\r\n")
                else:
                    path = address if is_relayed else "/" + address.partition("://")[2].partition("/")[2]
                    headers = headers if is_tunnel else _CLOSE + _ABOUT_THE_CONNECTION.sub(b"", headers)
                    server[1].write(f"{method} {path} {version}\r\n".encode() + headers)
                length = _BODY_LENGTH.search(b"\r\n" + headers)
                await _relay(browser, server, None if is_tunnel else int(length[1]) if length else 0)
            finally:
                server[1].close()

    async def _connect(self, target: SplitResult, proxy: SplitResult | None) -> Connection:
        """To the very addresses that were checked, since a name may resolve otherwise a moment later."""
        if self.reach is Reach.NOTHING or target.scheme not in {"http", "https"} or not target.hostname:
            raise PermissionError
        found = await asyncio.to_thread(addresses.resolve, target.hostname)
        if self.reach is Reach.PUBLIC and any(map(addresses.is_private, found)):
            raise PermissionError
        if proxy is None:
            for address in found:
                with suppress(OSError):
                    return await asyncio.open_connection(address, _port(target))
            raise socket.gaierror
        connection = await asyncio.open_connection(proxy.hostname, _port(proxy), ssl=proxy.scheme == "https")
        if proxy.scheme.startswith("socks"):
            await _open_socks(connection, proxy, (target.hostname, _port(target)))
        return connection


async def _relay(browser: Connection, server: Connection, body_length: int | None) -> None:
    """A tunnel has no `body_length`. Any other connection serves one request, as the next may be for another host."""

    async def send() -> None:
        left = body_length
        while data := await browser[0].read(AT_ONCE):
            if left is not None and (left := left - len(data)) < 0:
                return
            server[1].write(data)
            await server[1].drain()

    async def receive() -> None:
        if body_length is not None:
            browser[1].write(await server[0].readuntil(b"\n") + _CLOSE)
        while data := await server[0].read(AT_ONCE):
            browser[1].write(data)
            await browser[1].drain()

    tasks = [asyncio.create_task(send()), asyncio.create_task(receive())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _port(url: SplitResult) -> int:
    return url.port or _PORTS.get(url.scheme, 0)


def _proxy_for(target: SplitResult) -> SplitResult | None:
    """The one that the environment names."""
    named = getproxies()
    proxy = named.get(target.scheme) or named.get("all")
    if not proxy or proxy_bypass(target.netloc):
        return None
    return urlsplit(proxy if "://" in proxy else f"http://{proxy}")


def _credentials(proxy: SplitResult | None) -> list[bytes]:
    return (
        [unquote(each or "").encode() for each in (proxy.username, proxy.password)] if proxy and proxy.username else []
    )


def _login(proxy: SplitResult | None) -> bytes:
    credentials = _credentials(proxy)
    return b"Proxy-Authorization: Basic %s\r\n" % b64encode(b":".join(credentials)) if credentials else b""


async def _open_socks(connection: Connection, proxy: SplitResult, target: tuple[str, int]) -> None:
    state, credentials = socks5.SOCKS5Connection(), _credentials(proxy)
    method = socks5.SOCKS5AuthMethod.USERNAME_PASSWORD if credentials else socks5.SOCKS5AuthMethod.NO_AUTH_REQUIRED
    for request in (
        socks5.SOCKS5AuthMethodsRequest([method]),
        *([socks5.SOCKS5UsernamePasswordRequest(*credentials)] if credentials else []),
        socks5.SOCKS5CommandRequest.from_address(socks5.SOCKS5Command.CONNECT, target),
    ):
        state.send(request)
        connection[1].write(state.data_to_send())
        reply = state.receive_data(await connection[0].read(AT_ONCE))
    if getattr(reply, "reply_code", None) != socks5.SOCKS5ReplyCode.SUCCEEDED:
        raise ConnectionRefusedError
