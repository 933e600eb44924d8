"""One set of cookies for the downloads and the browser: those that the user gave, and those that sites have set."""

from collections.abc import Iterable, Iterator, Mapping
from http.cookiejar import Cookie, CookieJar
from typing import Any

from httpx2 import URL

from unstencil.sources.addresses import origin_of

_LOCAL = ".local"  # Python's jar adds this to a host without a dot


class Cookies:
    def __init__(self) -> None:
        self.jar = CookieJar()
        # A jar cannot keep a cookie to one port, so the user's stay apart from it.
        self._given: dict[str, dict[str, str]] = {}

    def give(self, origin: str, header: str) -> None:
        pairs = (pair.strip() for pair in header.split(";"))
        self._given[origin] = {pair.partition("=")[0]: pair for pair in pairs if pair}

    def header(self, url: URL, from_jar: str) -> str:
        """The user's cookies for this address, unless the site has set them anew since, and then the jar's."""
        renewed = {pair.partition("=")[0] for pair in from_jar.split("; ")}
        given = (pair for name, pair in self._given.get(origin_of(url), {}).items() if name not in renewed)
        return "; ".join(filter(None, [*given, from_jar]))

    def for_browser(self, address: str) -> Iterator[dict[str, Any]]:
        """For a visit to this address, as the DevTools protocol takes them. A later one replaces an earlier one."""
        port = _port(url := URL(address))
        for name, pair in self._given.get(origin_of(url), {}).items():
            yield {"name": name, "value": pair.partition("=")[2], "url": origin_of(url), "sourcePort": port}
        for cookie in self.jar:
            bare = cookie.domain.removesuffix(_LOCAL)
            yield {
                "name": cookie.name,
                "value": cookie.value or "",
                "domain": cookie.domain if "." in bare else bare,
                "path": cookie.path,
                "sourcePort": port,
                "secure": cookie.secure,
                "httpOnly": any(map(cookie.has_nonstandard_attr, ("HttpOnly", "httponly", "httpOnly", "Httponly"))),
            }

    def take_from_browser(self, cookies: Iterable[Mapping[str, Any]]) -> None:
        given = {pair for pairs in self._given.values() for pair in pairs.values()}
        self.jar.clear()
        for each in cookies:
            if f"{each['name']}={each['value']}" not in given:
                self.jar.set_cookie(_for_jar(each))


def _port(url: URL) -> int:
    return url.port or (443 if url.scheme == "https" else 80)


def _for_jar(cookie: Mapping[str, Any]) -> Cookie:
    domain = cookie["domain"] if "." in cookie["domain"] else cookie["domain"] + _LOCAL
    return Cookie(
        version=0,
        name=cookie["name"],
        value=cookie["value"],
        port=None,
        port_specified=False,
        domain=domain,
        domain_specified=domain.startswith("."),
        domain_initial_dot=domain.startswith("."),
        path=cookie["path"],
        path_specified=True,
        secure=cookie["secure"],
        expires=int(cookie["expires"]) if cookie["expires"] > 0 else None,
        discard=False,
        comment=None,
        comment_url=None,
        rest={"HttpOnly": ""} if cookie["httpOnly"] else {},
    )
