"""What a link says about the thing that it leads to, apart from how it was reached."""

import re
from typing import NamedTuple
from urllib.parse import unquote

POSITIONS = frozenset({"pos", "position", "rank", "index", "slot"})  # tracking, unless a link needs one to stand apart

_TRACKING = re.compile(
    r"(?:utm|pk|mtm|mc|hsa|pd_rd|pf_rd|itm)_\w+|\w*clid|[gw]braid|_g[al]|srsltid|spm|_?trk\w*|ref_|referr?er"
    r"|(?:php|j|asp)?sess(?:ion)?_?id\w*|_(?:pos|sid|ss|psq|fid)",
    re.IGNORECASE,
)
_TRACKING_IN_PATH = re.compile(r";jsessionid=[^/]*|/ref=[^/]*$", re.IGNORECASE)
_SCHEME = re.compile(r"^https?://(?:www\.)?", re.IGNORECASE)


class Target(NamedTuple):
    """Equal for two links that differ only in scheme, `www.`, the order of parameters, or well-known tracking."""

    path: str  # with the host
    parameters: frozenset[tuple[str, str]]  # the fragment is one too, named `#`

    @classmethod
    def of(cls, link: str) -> "Target":
        link, _, fragment = link.partition("#")
        path, _, query = link.partition("?")
        # A fragment can be a whole address, where a script does the routing.
        route, _, route_query = fragment.partition("?")
        pairs = (pair.partition("=") for pair in f"{query}&{route_query}".split("&") if pair)
        kept = {(name, _unescaped(value)) for name, _, value in pairs if not _TRACKING.fullmatch(name)}
        path = _unescaped(_TRACKING_IN_PATH.sub("", _SCHEME.sub("", path))).rstrip("/")
        return cls(path, frozenset(kept | {("#", route)} if route else kept))

    def without(self, names: frozenset[str]) -> "Target":
        return Target(self.path, frozenset(pair for pair in self.parameters if pair[0] not in names)) if names else self


def _unescaped(text: str) -> str:
    return unquote(text, errors="surrogateescape")
