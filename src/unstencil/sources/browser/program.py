"""Find the browser, and prepare its profile."""

import json
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

SETTING = "UNSTENCIL_BROWSER"

_ON_PATH = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
)
_MAC_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_CERTIFICATE = re.compile(r"-----BEGIN CERTIFICATE-----(.*?)-----END CERTIFICATE-----", re.DOTALL)


def find_browser() -> str | None:
    if named := os.environ.get(SETTING):
        return shutil.which(named)
    apps = (
        os.path.expanduser(f"{home}/Applications/{app}.app/Contents/MacOS/{app}")  # noqa: PTH111
        for app in _MAC_APPS
        for home in ("", "~")
    )
    folders = [*filter(None, map(os.environ.get, _WINDOWS_FOLDERS))]
    programs = (str(Path(folder, program)) for program in _WINDOWS_PROGRAMS for folder in folders)
    return next(filter(None, map(shutil.which, (*_ON_PATH, *apps, *programs))), None)


def write_profile(folder: Path) -> None:
    """Chromium does not read `SSL_CERT_FILE`, so it is given the authorities that the downloads trust."""
    trusted = []
    with suppress(OSError):
        pem = Path(os.environ.get("SSL_CERT_FILE", os.devnull)).read_text(encoding="latin-1")
        trusted = ["".join(each.split()) for each in _CERTIFICATE.findall(pem)]
    (folder / "Default").mkdir()
    (folder / "Default/Preferences").write_text(json.dumps({"certificates": {"ca_certificates": trusted}}))
