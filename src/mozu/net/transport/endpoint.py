"""A UDP socket and the thread that keeps its links alive while the game's own is busy."""

from __future__ import annotations

import math
import selectors
import socket
import threading
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mozu.net.transport.link import Link

Address = tuple[Any, ...]  # as the socket gives it
_LONGEST_SLEEP = 0.05  # seconds; nothing wakes the thread when a flush sets a timer
_LONGEST_READ = 0.006  # seconds, after which whoever waits for the lock has his turn
_ATTENDED_FOR = 0.065  # seconds: longer than between two snapshots
_MOST_UNHURRIED = 48  # packets in one reading
_SOCKET_BUFFER = 1 << 21


def clock() -> float:
    return time.perf_counter()  # `monotonic` moves in steps of 16 ms on Windows


def resolved(host: str, port: int) -> tuple[socket.AddressFamily, Address]:
    """IPv4 if it has both. Raises OSError."""
    if not 0 <= port < 65536:
        raise OSError("a port is from 0 to 65535")
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_DGRAM)
    except ValueError:
        raise OSError("this is no name or address") from None
    family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    return family, address


def bound_socket(family: socket.AddressFamily, address: Address) -> socket.socket:
    """Raises OSError."""
    udp = socket.socket(family, socket.SOCK_DGRAM)
    try:
        with suppress(OSError):
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _SOCKET_BUFFER)
        if family == socket.AF_INET6:  # so that :: takes IPv4 too, on every system
            udp.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        udp.bind(address)
    except OSError:
        udp.close()
        raise
    udp.setblocking(False)
    return udp


class Endpoint(ABC):
    """Whoever holds `lock` may work its links: the game's thread sends its own packets, and wakes nobody."""

    def __init__(self, udp: socket.socket) -> None:
        self.lock = threading.RLock()
        self._socket = udp
        self._links: list[Link] = []
        self._is_closing = False  # the thread then ends with the last link
        self._attended_until = 0.0  # the game is reading the socket, so the thread need not
        self.unread_for = 0.0  # seconds for which the packet in hand has lain in the socket, on average
        self._thread = threading.Thread(target=self._run, name="network", daemon=True)

    @abstractmethod
    def _route(self, packet: bytes, address: Address, now: float) -> None: ...

    def _forget(self, link: Link) -> None:
        self._links.remove(link)

    def send_packet(self, packet: bytes, address: Address) -> None:
        with suppress(OSError):  # a full buffer or no route: a lost packet like any other
            self._socket.sendto(packet, address)

    def attend(self) -> None:
        """Does the thread's work, which then rests: a tick's packets cost less together than one by one.

        In a flood the thread reads too, or the socket would overflow between two ticks.
        """
        with self.lock:
            if (rest := self._attended_until - clock()) > 0.0:
                self.unread_for = (_ATTENDED_FOR - rest) / 2
            is_calm, self.unread_for = self.poll() < _MOST_UNHURRIED, 0.0
            self._run_timers(now := clock())
            self._attended_until = now + _ATTENDED_FOR * is_calm

    def poll(self) -> float:
        """Reads what has come. Gives the number of packets, or infinity if there was no time for them all."""
        with self.lock:
            until, count = clock() + _LONGEST_READ, 0
            while self._socket.fileno() >= 0 and clock() < until:
                try:
                    packet, address = self._socket.recvfrom(2048)
                except BlockingIOError:
                    return count
                except OSError:  # on Windows, an ICMP error for an earlier packet, or one that is too long
                    continue
                self._route(packet, address, clock())
                count += 1
            return math.inf

    def _run(self) -> None:
        with self._socket, selectors.DefaultSelector() as selector:
            selector.register(self._socket, selectors.EVENT_READ)
            while True:
                while (rest := self._attended_until - clock()) > 0.0:
                    time.sleep(rest)
                with self.lock:
                    due = self._run_timers(clock())
                    if self._is_closing and not self._links:
                        self._socket.close()
                        return
                if selector.select(max(due - clock(), 0.001)):
                    self.poll()

    def _run_timers(self, now: float) -> float:
        """When the next is due."""
        due = now + _LONGEST_SLEEP
        for link in tuple(self._links):
            if link.due <= now:
                link.on_timer(now)
            if link.is_gone:
                self._forget(link)
            elif link.due < due:
                due = link.due
        return due
