"""The addresses at which a server listens and is reached."""

import ipaddress
from urllib.parse import urlsplit

EVERY_INTERFACE = ("0.0.0.0", "::")
LOCAL_NAMES = ["localhost", "127.0.0.1", "[::1]"]
USUAL_PORTS = {"http": 80, "https": 443}


def public_origin(url: str) -> str:
    """A public address as a browser would send it in `Origin`, or `ValueError`.

    >>> public_origin("HTTPS://Table.Example:443/")
    'https://table.example'
    """
    try:
        parts = urlsplit(url.strip())
        port, host = parts.port, (parts.hostname or "").encode("idna").decode()
    except ValueError:
        raise ValueError(f"{url!r} has no usable host and port.") from None
    if parts.scheme not in USUAL_PORTS or not host:
        raise ValueError(f"{url!r} must start with https:// or http:// and name a host.")
    if parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise ValueError(f"{url!r} must be a bare address: Declare Up cannot live under a path.")
    suffix = f":{port}" if port and port != USUAL_PORTS[parts.scheme] else ""
    return f"{parts.scheme}://{bracketed(host)}{suffix}"


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def allowed_hosts(listen_on: str, public_url: str) -> list[str]:
    """On loopback, only the local names and the public one. On a network, any name may be ours."""
    try:
        loopback = ipaddress.ip_address(listen_on).is_loopback
    except ValueError:
        loopback = listen_on == "localhost"
    if not loopback:
        return ["*"]
    public = urlsplit(public_url).hostname
    return [*LOCAL_NAMES, bracketed(listen_on), *([bracketed(public)] if public else [])]
