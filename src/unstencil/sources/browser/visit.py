"""What the browser needs to know to show a live page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from unstencil.sources.cookies import Cookies


@dataclass(frozen=True)
class Visit:
    address: str  # with its fragment
    is_private: bool  # only then may its scripts reach private addresses
    agent: str
    headers: Mapping[str, Mapping[str, str]]  # the user's, by the origin that they are for
    cookies: Cookies
    check: Callable[[str], object]  # raises for a page that its scripts and forms may not go to
    check_cancelled: Callable[[], object]
    timeout: float  # seconds
