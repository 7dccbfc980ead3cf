"""Encrypted links between a server and its clients, over QUIC on one UDP port. See docs/network.md."""

from mozu.net.errors import NetError
from mozu.net.transport.dialer import connect
from mozu.net.transport.framing import MAX_LOSSY
from mozu.net.transport.link import Link
from mozu.net.transport.listener import Listener

__all__ = ["MAX_LOSSY", "Link", "Listener", "NetError", "connect"]
