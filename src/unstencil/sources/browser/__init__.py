"""See a page after its scripts ran, in the user's own Chrome, Chromium or Edge."""

from unstencil.sources.browser.browser import Browser
from unstencil.sources.browser.program import find_browser

__all__ = ["Browser", "find_browser"]
