"""Who a request is from, and which origin it was made to."""

import re
from collections import Counter
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from aiohttp import web
from yarl import URL

from gamenight.kit.errors import quoted
from gamenight.settings import CannotStart, Settings

_LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")
_HOST_HEADER = re.compile(r"(?:\[(?P<name6>[\w:.]+)\]|(?P<name>[\w.-]+?)\.?)(?::\d*)?", re.ASCII)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def host_named(request: web.BaseRequest) -> str:
    """In the `Host` header, without the port. Empty if it names none."""
    found = _HOST_HEADER.fullmatch(request.host)
    return (found["name"] or found["name6"]).lower() if found else ""


def _is_ip_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def _public_url(text: str) -> URL:
    """As a browser would write it: in lower case, in ASCII and without a default port."""
    try:
        url = URL(str(URL(text.strip())))
        has_host = re.fullmatch(r"[\w.:-]+", url.raw_host or "")
        extras = url.user or url.password or url.query_string or url.fragment
        if url.scheme in ("http", "https") and has_host and not extras:
            return url
    except ValueError:
        pass
    raise CannotStart(
        "--public-url takes an address such as https://games.example.org or "
        f"https://example.org/games, not {quoted(text)}."
    )


class Network:
    def __init__(self, settings: Settings) -> None:
        try:
            self._proxies = [ip_network(each, strict=False) for each in settings.trusted_proxies]
        except ValueError as error:
            raise CannotStart(f"--trusted-proxy: {error}.") from None
        self._origins = {origin.rstrip("/").lower() for origin in settings.cors_origins}
        self._only_local = is_loopback(settings.host)
        self._names = {"localhost"}
        self.public_url: str | None = None
        """With no slash at the end."""
        if settings.public_url:
            url = _public_url(settings.public_url)
            self.public_url = str(url).rstrip("/")
            self._origins.add(str(url.origin()))
            self._names.add(str(url.raw_host).removesuffix("."))
        self._limit = None if settings.testing else settings.limits.connections_per_address
        self._connections: Counter[str] = Counter()

    def _trusted(self, address: str | None) -> bool:
        try:
            return any(ip_address(address or "") in proxy for proxy in self._proxies)
        except ValueError:
            return False

    def address(self, request: web.BaseRequest) -> str:
        """The nearest hop that is not our own proxy. Anything further left can be forged."""
        address = request.remote or ""
        hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        while hops and self._trusted(address):
            address = hops.pop().strip() or address
        return address

    def _forwarded(self, request: web.BaseRequest, header: str, default: str) -> str:
        value = request.headers.get(header, "") if self._trusted(request.remote) else ""
        return value.split(",")[0].strip() or default

    def origin(self, request: web.BaseRequest) -> str:
        scheme = self._forwarded(request, "X-Forwarded-Proto", request.scheme)
        return f"{scheme}://{self._forwarded(request, 'X-Forwarded-Host', request.host)}"

    def base_url(self, request: web.BaseRequest) -> str:
        """Where players find this server, with no slash at the end."""
        prefix = self._forwarded(request, "X-Forwarded-Prefix", "").rstrip("/")
        return self.public_url or self.origin(request) + prefix

    def answers_to(self, request: web.BaseRequest) -> bool:
        """Any site can point its own name at 127.0.0.1, and its pages would then pass for ours."""
        if not self._only_local or self._trusted(request.remote):
            return True
        host = host_named(request)
        return host in self._names or _is_ip_address(host)

    def allows(self, origin: str, request: web.BaseRequest) -> bool:
        origin, own = origin.lower(), self.origin(request).lower()
        # The https form of our own host is us behind a proxy that ends TLS, trusted or not.
        if {origin, "*"} & self._origins or origin in (own, own.replace("http://", "https://", 1)):
            return True
        try:
            return urlsplit(origin).hostname in _LOCAL_HOSTS
        except ValueError:
            return False

    def admit(self, address: str) -> bool:
        if self._limit and self._connections[address] >= self._limit:
            return False
        self._connections[address] += 1
        return True

    def release(self, address: str) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]
