"""A client's end: it checks the server against the code, and only then tells it the secret."""

import ipaddress
import threading
import time

from aioquic.quic import events

from mozu.core.content.phrases import Phrase
from mozu.net.errors import NetError, WrongCodeError
from mozu.net.invitation import Code, address_text
from mozu.net.transport.endpoint import Address, Endpoint, bound_socket, clock, resolved
from mozu.net.transport.link import FROM_SERVER, GOODBYE_SECONDS, WRONG_CODE, Link
from mozu.net.transport.quic import Connection, client_configuration, fingerprint

_REDIAL_SECONDS = 3.5  # QUIC waits twice as long after each loss, so a fresh start is sooner


def connect(host: str, port: int, code: str, timeout: float = 10.0) -> Link:
    """Blocks until the server has let us in. Raises NetError."""
    parsed, place, until = Code.parse(code), address_text(host, port)[:300], clock() + timeout
    while clock() < until:
        try:
            dialer = _Dialer(host, port, parsed, until)
        except OSError as error:
            words = Phrase("link.unknown_host", {"address": place})
            raise NetError(f"cannot reach {place}: {error.strerror or error}", words) from None
        link = dialer.link
        link.is_settled.wait()
        if link.was_welcomed:
            return link
        dialer.join()
        if link.ended == WRONG_CODE:
            raise WrongCodeError
        time.sleep(min(0.2, max(until - clock(), 0.0)))  # never spin on one that hangs up at once
    raise NetError(
        f"no answer from {place}: is the game hosted, and its UDP port open?",
        Phrase("link.no_answer", {"address": place}),
    )


class _Dialer(Endpoint):
    def __init__(self, host: str, port: int, code: Code, until: float) -> None:
        family, address = resolved(host, port)
        is_local = ipaddress.ip_address(address[0]).is_loopback  # then no firewall need ask
        loopback = "::1" if ":" in address[0] else "127.0.0.1"
        super().__init__(bound_socket(family, (loopback if is_local else "", 0)))
        self.link = _LinkToServer(self, address, code, until)
        self._links.append(self.link)
        self._is_closing = True
        self._thread.start()

    def join(self) -> None:
        self._thread.join(GOODBYE_SECONDS + 0.5)

    def _route(self, packet: bytes, address: Address, now: float) -> None:
        # Whatever its source: a host with several addresses may answer from another, and QUIC knows its own.
        self.link.on_packet(packet, self.link.address, now)


class _LinkToServer(Link):
    def __init__(self, dialer: _Dialer, address: Address, code: Code, until: float) -> None:
        super().__init__(
            dialer, Connection(configuration=client_configuration(code.knock)), address, FROM_SERVER
        )
        self.is_settled = threading.Event()
        self._dialer, self._code, self._until = dialer, code, until
        self._deadline = min(until, clock() + _REDIAL_SECONDS)
        self._quic.connect(address, clock())

    @property
    def was_welcomed(self) -> bool:
        return self._is_open

    def receive(self) -> list[bytes]:
        self._dialer.poll()  # here too, as a busy thread leaves another few turns at Python
        return super().receive()

    def close(self, reason: str = "") -> None:
        """Waits a round trip for the goodbye to arrive, as the program may be about to end."""
        super().close(reason)
        self._dialer.join()

    def _on_handshake(self, event: events.HandshakeCompleted) -> None:
        if not event.peer_certificates or fingerprint(event.peer_certificates[0]) != self._code.fingerprint:
            self._abort(WRONG_CODE)
        else:
            self._deadline = self._until
            self._quic.write(self._code.secret.encode())

    def _open(self, now: float) -> None:
        super()._open(now)
        self.is_settled.set()

    def _end(self, reason: str) -> None:
        super()._end(reason)
        self.is_settled.set()
