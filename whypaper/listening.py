"""The server's socket, and the address that readers reach it by."""

import errno
import os
import socket
from ipaddress import ip_address

from django.conf import settings

from common.errors import Refusal


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OverflowError:
        raise Refusal(f"{port} is no port: choose one from 1 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} on {host} is in use. Choose another with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise Refusal(message) from None


def adopt_address(host: str, listener: socket.socket) -> str:
    """Accepts requests for the listener's address, and makes it the site's unless one is set."""
    bound, port = listener.getsockname()[:2]
    everywhere = ip_address(bound).is_unspecified
    name = socket.gethostname() if everywhere else f"[{host}]" if ":" in host else host
    address = f"http://{name}:{port}"
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, name]
    if not os.environ.get("WHYPAPER_SITE_URL"):
        settings.SITE_URL = os.environ["WHYPAPER_SITE_URL"] = address
        if everywhere:
            # The machine's names are unknown. Links come from SITE_URL, never from a request.
            settings.ALLOWED_HOSTS = ["*"]
    return address
