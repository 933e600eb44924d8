"""What is wrong with a page that can still be read."""

from collections.abc import Iterator

from unstencil.errors import InputError
from unstencil.page import Page


def defects(page: Page) -> Iterator[InputError]:
    if page.is_cut_off:
        remedy = "Try again later" if page.source == page.given_url else "Save it again"
        yield InputError(f"{page.source}: the page is truncated, so its end is missing. {remedy}.")
    if page.is_garbled:
        yield InputError(
            f"{page.source}: its bytes are not {page.document.encoding}, so some characters are lost. "
            "Name its real encoding with --encoding, such as windows-1252."
        )


def defects_of_saved(page: Page) -> Iterator[InputError]:
    """A download was checked as it came, and an archive's pages are cut short on purpose."""
    return defects(page) if page.source != page.given_url else iter(())
