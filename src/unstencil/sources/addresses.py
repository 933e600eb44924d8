"""Which addresses are on one site, and which are private."""

import socket
from ipaddress import IPv6Address, ip_address

from ada_url import normalize_url
from httpx2 import URL, InvalidURL

from unstencil.errors import DownloadError, ForbiddenError


def parse(address: str) -> URL:
    try:
        url = URL(normalize_url(address).partition("#")[0])
        url.host.encode("idna")
    except (InvalidURL, ValueError):
        raise DownloadError(f"{address.rpartition('@')[2]}: this is no valid address. Check its spelling.") from None
    if url.scheme not in {"http", "https"} or not url.host or not 0 < (url.port or 80) < 2**16:
        raise ForbiddenError(f"{shown(url)}: only http and https addresses with a host are downloaded.")
    return url


def shown(url: URL) -> str:
    """Without a password."""
    return str(url.copy_with(username=None, password=None) if url.userinfo else url)


def origin_of(url: URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def is_on_site(url: URL, home: URL) -> bool:
    site = home.host.removeprefix("www.")
    return (url.host == site or url.host.endswith(f".{site}")) and url.port == home.port


def is_private(address: str) -> bool:
    found = ip_address(address.partition("%")[0])
    found = found.ipv4_mapped or found if isinstance(found, IPv6Address) else found
    return not found.is_global or found.is_multicast


def resolve(host: str) -> list[str]:
    try:
        return [str(each[4][0]) for each in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except (OSError, ValueError):
        return []


def leads_inside(url: URL) -> bool:
    """A name that does not resolve here is left to the proxy, if there is one."""
    return any(map(is_private, resolve(url.raw_host.decode())))
