"""The absolute addresses of links and images."""

import re
from urllib.parse import urljoin, urlsplit

from turbohtml import Element

from unstencil.page.images import image_source

_WEB = ("https://", "http://")
_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:")
_HARMLESS_SCHEMES = ("http:", "https:", "ftp:", "mailto:", "tel:", "magnet:")
_IGNORED_IN_URLS = re.compile(r"^[\x00-\x20]+|[\t\r\n]|[\x00-\x20]+$")


class Links:
    """Resolves references against one page's base URL. With no base, a relative one stays as written."""

    def __init__(self, base: str | None) -> None:
        self._base = base or ""
        self._origin = urljoin(self._base, "/")[:-1]
        self._folder = urljoin(self._base, "x")[:-1]
        self._page = self._base.partition("#")[0]

    def absolute(self, reference: str | None) -> str | None:
        """None for a reference that leads nowhere, or would run code."""
        if not reference:
            return None
        if not reference.isprintable() or " " in reference:
            reference = _IGNORED_IN_URLS.sub("", reference)
        # `urljoin` on every link would cost as much as parsing the page, so the plain forms go without it.
        if reference.startswith(_WEB):
            return reference
        if reference[:1] == "/" and reference[1:2] != "/" and "/." not in reference:
            return self._origin + reference
        if reference in {"", "#", "#!"}:
            return None
        if reference[0] == "#":
            return self._page + reference
        if _SCHEME.match(reference):
            return reference if reference.lower().startswith(_HARMLESS_SCHEMES) else None
        if (plain := reference.removeprefix("./"))[:1].isalnum() and "/." not in plain and "//" not in plain:
            return self._folder + plain
        try:
            return urljoin(self._base or ("https:" if reference.startswith("//") else ""), reference)
        except ValueError:
            return None

    def image(self, image: Element) -> str | None:
        """The address of the picture that a reader ends up seeing, also where a script loads it late."""
        return self.absolute(image_source(image))


def host_of(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""
