"""A real web server on loopback, whose replies each test sets."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import BaseRequestHandler, ThreadingTCPServer

from pages import card, page, product

PAGERS = {
    "rel": lambda n, last: f'<a rel="next" href="/shop?page={n + 1}">more</a>' * (n < last),
    "numbers": lambda n, last: " ".join(
        f"<b>{each}</b>" if each == n else f'<a href="/shop?page={each}">{each}</a>'
        for each in range(max(n - 2, 1), min(n + 2, last) + 1)
    ),
    "word": lambda n, last: (
        f'<a href="?page={n - 1}">Zurück</a> ' + f'<a href="?page={n + 1}">Weiter »</a>' * (n < last)
    ),
    "icon": lambda n, last: f'<a class="btn-next" href="?page={n + 1}"><svg></svg></a>' * (n < last),
    "arrow": lambda n, last: (
        f'<div class="pager"><a href="?page={n + 1}">›</a> <a href="?page={last}">»</a></div>' * (n < last)
    ),
    "loop": lambda n, last: f'<a href="/shop?page={n % last + 1}">Next</a>',
    "endless": lambda n, last: f'<a href="/shop?page={n + 1}">Next</a>',
}


class Site(ThreadingHTTPServer):
    """`routes` maps a path to HTML, to a status with headers and a body, or to a function that takes the handler."""

    request_queue_size = 64

    def __init__(self, host="127.0.0.1", tls=None):
        super().__init__((host, 0), _Handler)
        self.socket = tls.wrap_socket(self.socket, server_side=True) if tls else self.socket
        self.url = f"http{'s' * bool(tls)}://{host}:{self.server_port}"
        self.routes, self.asked, self.closing = {}, [], threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def handle_error(self, *_):
        """Clients hang up on purpose."""

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def paths(self):
        return [path for path, _ in self.asked]

    def stock(self, pages, pager="rel", *, each=6, count=None):
        """A shop with a detail page for each item. Returns the address of its first page."""
        count = count or pages * each
        for number in range(1, pages + 1):
            cards = "".join(map(card, range((number - 1) * each, min(number * each, count))))
            self.routes[f"/shop?page={number}"] = page(
                f'<div class="results">{cards}</div>{PAGERS[pager](number, pages)}'
            )
        self.routes |= {f"/item/{number}": product(number) for number in range(count)}
        return f"{self.url}/shop?page=1"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers))
        reply = self.server.routes.get(self.path, (404, {}, "<title>Gone</title>"))
        if reply := reply(self) if callable(reply) else reply:
            status, headers, body = (200, {}, reply) if isinstance(reply, str) else reply
            body = body.encode() if isinstance(body, str) else body
            self.send_response(status)
            for name, value in (
                {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body)} | headers
            ).items():
                if value is not None:
                    self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    def do_POST(self):
        self.body = self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
        self.do_GET()

    def log_message(self, *_):
        pass


class SocksProxy(ThreadingTCPServer):
    """It takes every name to mean one site on loopback, and notes the names."""

    daemon_threads = True

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), _SocksHandler)
        self.url, self.site, self.names = f"socks5://127.0.0.1:{self.server_address[1]}", site, []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _SocksHandler(BaseRequestHandler):
    def handle(self):
        self.request.recv(99)
        self.request.sendall(b"\x05\x00")
        self.server.names.append(self.request.recv(999)[5:-2].decode())
        self.request.sendall(b"\x05\x00\x00\x01" + bytes(6))
        self.server.site.finish_request(self.request, self.client_address)
