"""Tell a real page from an error page or a bot check that a server sends in its place."""

import re

from unstencil.errors import DownloadError
from unstencil.language.words.refusals import BOT_CHECK, ERROR_TITLE
from unstencil.page import Page

LONGEST = 1500  # characters; a page with more text is about these things, not one of them
FEW = 6  # links, rows and items

_BOT_CHECK = re.compile("|".join(BOT_CHECK.values()), re.IGNORECASE)
_ERROR = re.compile(rf"\W*(?:{'|'.join(ERROR_TITLE.values())})", re.IGNORECASE)
_ADVICE = {
    401: "It needs a login. Pass your browser's cookie with --header",
    403: "If it needs a login, pass your browser's cookie with --header",
    429: "Try again later, with a longer --delay",
}


def check_reply(page: Page, status: int, reason: str) -> None:
    shown = page.tree.text_of(0) if page.tree.text_within[0] < 4 * LONGEST else " " * LONGEST
    title = page.meta.get("<title>", "").strip()
    is_bare = (
        status >= 300 or page.tree.is_tag("a").sum() + page.tree.is_tag("tr").sum() + page.tree.is_tag("li").sum() < FEW
    )
    if len(shown) < LONGEST and is_bare and (_BOT_CHECK.search(title) or _BOT_CHECK.search(shown)):
        raise DownloadError(
            f"{page.source}: the site sent a bot check. Save the page from your browser, and read that."
        )
    if status >= 300:
        advice = _ADVICE.get(status, "Try again later" if status >= 500 else "Check the address")
        raise DownloadError(f"{page.source}: the server answered {status} {reason}. {advice}.")
    if len(shown) < LONGEST and _ERROR.match(title):
        raise DownloadError(f"{page.source}: the site sent an error page ({title[:60]}). Check the address.")
