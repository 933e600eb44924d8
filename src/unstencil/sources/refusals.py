"""Tell a real page from an error page or a bot check that a server sends in its place."""

import re

from unstencil.errors import DownloadError
from unstencil.page import Page

LONGEST = 1500  # characters; a page with more text is about these things, not one of them
FEW = 6  # links, rows and items

_BOT_CHECK = re.compile(
    r"just a moment\.\.\.|attention required!|(?:verify(?:ing)?|confirm|prove) (?:that )?you(?: are|'re) (?:a |not a )?"
    r"(?:human|robot)|are you a (?:human|robot)|checking your browser|unusual traffic"
    r"|pardon our interruption|robot check"
    r"|enable javascript and cookies to continue|complete the (?:captcha|security check)|^access denied",
    re.IGNORECASE,
)
_ERROR = re.compile(
    r"\W*(?:(?:error )?(?:40[134]|50[0234])\W*(?:$|error|not found|page|forbidden|internal"
    r"|bad gateway|service)|404 [|–-]"
    r"|(?:page |file )?not found\W*(?:$|[|–-])|internal server error|service (?:temporarily )?unavailable)",
    re.IGNORECASE,
)
_ADVICE = {
    401: "It needs a login: pass your browser's cookie with --header",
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
