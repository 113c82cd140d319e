"""Who may read the pages, and who may curate through them."""

import hmac
import socket
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Request

from relstore.errors import RelstoreError

COOKIE = "relstore-editor"
SHORTEST_TOKEN = 16


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"  # the address that the server listens on
    names: tuple[str, ...] = ()  # further host names under which it is reached
    token: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.token and len(self.token) < SHORTEST_TOKEN:
            raise RelstoreError(f"RELSTORE_TOKEN could be guessed. Give it {SHORTEST_TOKEN} characters or more.")

    @property
    def local(self) -> bool:
        """Whether only this machine reaches the server. A further name means a proxy in front of it."""
        return _is_loopback(self.host) and not self.names

    def knows_host(self, request: Request) -> bool:
        """Another site can point a name of its own at this server, but not a bare address."""
        try:
            name = urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
        except ValueError:
            return False
        if self.local:
            return _is_loopback(name)
        known = ("localhost", self.host, socket.gethostname(), *self.names)
        return _address(name) is not None or name in map(str.lower, known)

    def may_curate(self, request: Request) -> bool:
        return _same(request.cookies.get(COOKIE, ""), self.cookie()) if self.token else self.local

    def accepts(self, token: str) -> bool:
        return bool(self.token) and _same(token, self.token or "")

    def cookie(self) -> str:
        """What a browser keeps once it has shown the token. The token cannot be read from it."""
        return hmac.digest((self.token or "").encode(), COOKIE.encode(), "sha256").hex()


def is_from_own_page(request: Request) -> bool:
    """Browsers name the page's origin in every POST, and no page can forge that."""
    host = request.headers.get("Host", "").lower()
    return request.headers.get("Origin", "").lower() in (f"http://{host}", f"https://{host}")


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())


def _is_loopback(host: str) -> bool:
    return host == "localhost" or _address(host) == "loopback"


def _address(host: str) -> str | None:
    try:
        return "loopback" if ip_address(host).is_loopback else "other"
    except ValueError:
        return None
