"""A server's end: it spends little on a stranger, and admits whoever proves the code."""

import ipaddress
import secrets
import time
from collections import Counter
from collections.abc import Hashable

from aioquic.buffer import Buffer
from aioquic.quic import events
from aioquic.quic.packet import QuicHeader, QuicPacketType, encode_quic_retry, pull_quic_header
from aioquic.quic.retry import QuicRetryTokenHandler

from mozu.core.content.phrases import Phrase
from mozu.net.errors import NetError
from mozu.net.invitation import SECRET_LETTERS, Code, address_text, spelled
from mozu.net.transport.endpoint import Address, Endpoint, bound_socket, resolved
from mozu.net.transport.framing import Record
from mozu.net.transport.link import FLOODED, FROM_CLIENT, GOODBYE_SECONDS, WRONG_CODE, Link
from mozu.net.transport.quic import (
    ID_BYTES,
    PACKET_BYTES,
    VERSION,
    Connection,
    fingerprint,
    refusal,
    server_configuration,
)
from mozu.net.transport.rates import TokenBucket, TokenBuckets

MAX_LINKS = 64  # that have proved the code
MAX_HANDSHAKES = 32
HANDSHAKE_SECONDS = 8.0
GUESSES_A_SECOND, GUESSES_AT_ONCE = 4.0, 32  # from one address; a handshake allows one
_ALL_GUESSES_A_SECOND = 40.0
_CPU_SHARE, _CPU_AT_ONCE = 0.04, 0.1  # of a core, and seconds, for reading one client's packets
_MOST_CHARGED = 0.01  # seconds for one packet: more is the garbage collector's doing


class Listener(Endpoint):
    def __init__(self, bind: str, port: int) -> None:
        """Port 0 takes a free one. Each listener has a new code. Raises NetError."""
        try:
            super().__init__(bound_socket(*resolved(bind or "0.0.0.0", port)))
        except OSError as error:
            place = address_text(bind, port)[:300]
            words = Phrase("link.cannot_listen", {"address": place})
            raise NetError(f"cannot listen on {place}: {error.strerror or error}", words) from None
        self._configuration = server_configuration()
        secret = spelled(secrets.token_bytes(SECRET_LETTERS), SECRET_LETTERS)
        self._code = Code(fingerprint(self._configuration.certificate), secret)
        self.port: int = self._socket.getsockname()[1]
        self.code = self._code.text
        self._by_id: dict[bytes, _LinkToClient] = {}
        self._unproved: list[_LinkToClient] = []  # oldest first
        self._admitted: list[Link] = []  # since `accept`
        self._tokens = QuicRetryTokenHandler()
        self._refusals = TokenBucket(20.0, 40)
        # A flood that is stopped by one of these spends nothing of the next, which others may share.
        self._by_attempt, self._by_port = TokenBuckets(2.0, 8), TokenBuckets(8.0, 16)
        self._by_network = TokenBuckets(200.0, 400)
        self._guesses = TokenBuckets(GUESSES_A_SECOND, GUESSES_AT_ONCE)
        self._all_guesses = TokenBucket(_ALL_GUESSES_A_SECOND, 2 * GUESSES_AT_ONCE)
        self._thread.start()

    def accept(self) -> list[Link]:
        """Those that have proved the code since the last call. Call it before receiving from the others."""
        with self.lock:
            self.attend()
            admitted, self._admitted = self._admitted, []
        return admitted

    def flush(self) -> None:
        with self.lock:
            for link in self._links:
                link.flush()

    def close(self, reason: str = "") -> None:
        """Closes every link, and waits a round trip for the goodbyes to arrive. The port is then free."""
        with self.lock:
            self._is_closing = True
            for stranger in self._unproved:
                stranger.turn_away()
            for link in self._links:
                link.close(reason)
        self._thread.join(GOODBYE_SECONDS + 0.5)

    def _route(self, packet: bytes, address: Address, now: float) -> None:
        if not packet or packet[0] < 0x80:  # a short header, as all have after the handshake
            if link := self._by_id.get(packet[1 : 1 + ID_BYTES]):
                link.on_packet(packet, address, now)
        elif packet[1:5] == VERSION.to_bytes(4):
            try:
                header = pull_quic_header(Buffer(data=packet), host_cid_length=ID_BYTES)
            except ValueError:
                return
            if link := self._by_id.get(header.destination_cid):
                link.on_packet(packet, address, now)
            elif header.packet_type == QuicPacketType.INITIAL and len(packet) >= PACKET_BYTES:
                self._on_stranger(header, packet, address, now)

    def _on_stranger(self, header: QuicHeader, packet: bytes, address: Address, now: float) -> None:
        """Nothing is kept until he has shown, by QUIC's Retry, that the address is his."""
        knock = self._code.knock
        if len(header.token) <= len(knock) and not secrets.compare_digest(header.token, knock):
            if self._refusals.allows(now):
                self.send_packet(refusal(header), address)
        elif (
            not self._is_closing
            and self._by_attempt.allows(header.destination_cid, now)
            and self._by_port.allows(address, now)
            and self._by_network.allows(_network_of(address), now)
        ):
            if len(header.token) == len(knock):
                self._send_retry(header, address, now)
            else:
                self._begin_handshake(header, packet, address, now)

    def _send_retry(self, header: QuicHeader, address: Address, now: float) -> None:
        new_id = secrets.token_bytes(ID_BYTES)
        token = self._tokens.create_token(
            address=address,
            original_destination_connection_id=header.destination_cid,
            retry_source_connection_id=new_id,
            now=now,
        )
        retry = encode_quic_retry(
            version=VERSION,
            source_cid=new_id,
            destination_cid=header.source_cid,
            original_destination_cid=header.destination_cid,
            retry_token=token,
        )
        self.send_packet(retry, address)

    def _begin_handshake(self, header: QuicHeader, packet: bytes, address: Address, now: float) -> None:
        try:
            first_id = self._tokens.validate_token(
                address=address, destination_cid=header.destination_cid, token=header.token, now=now
            )
        except ValueError:
            return
        if not self._guesses.allows(_network_of(address), now) or not self._all_guesses.allows(now):
            return
        if len(self._unproved) >= MAX_HANDSHAKES:  # whoever holds the most gives way
            held = Counter(each.network for each in self._unproved)
            evicted = max(self._unproved, key=lambda each: held[each.network])
            evicted.turn_away()
            self._forget(evicted)
        quic = Connection(
            configuration=self._configuration,
            original_destination_connection_id=first_id,
            retry_source_connection_id=header.destination_cid,
        )
        link = _LinkToClient(self, quic, address, now)
        self._by_id[header.destination_cid] = self._by_id[quic.host_cid] = link
        self._links.append(link)
        self._unproved.append(link)
        link.on_packet(packet, address, now)

    def _judge(self, link: "_LinkToClient", secret: bytes) -> str:
        """Why he is refused, if he is."""
        if not secrets.compare_digest(secret, self._code.secret.encode()):
            return WRONG_CODE
        if len(self._links) - len(self._unproved) >= MAX_LINKS:
            return FLOODED
        self._unproved.remove(link)
        self._admitted = [*self._admitted[1 - MAX_LINKS :], link]
        return ""

    def _forget(self, link: Link) -> None:
        super()._forget(link)
        self._unproved = [each for each in self._unproved if each is not link]
        self._by_id = {key: each for key, each in self._by_id.items() if each is not link}


class _LinkToClient(Link):
    """The stream begins with the secret, and nothing after it is read unless that is right."""

    def __init__(self, listener: Listener, quic: Connection, address: Address, now: float) -> None:
        super().__init__(listener, quic, address, FROM_CLIENT)
        self.network = _network_of(address)
        self._listener, self._secret, self._deadline = listener, b"", now + HANDSHAKE_SECONDS
        self._cpu = TokenBucket(_CPU_SHARE, _CPU_AT_ONCE)
        self._from_elsewhere = TokenBucket(10.0, 20)

    def turn_away(self) -> None:
        self._abort(FLOODED)

    def on_packet(self, packet: bytes, address: Address, now: float) -> None:
        """Somebody else's copies of his packets do not spend his share."""
        if (address == self.address or self._from_elsewhere.allows(now)) and self._cpu.allows(now, 0.0):
            began = time.thread_time()
            super().on_packet(packet, address, now)
            self._cpu.charge(min(time.thread_time() - began, _MOST_CHARGED))

    def _on_stream(self, data: bytes, now: float) -> None:
        if self._is_open:
            super()._on_stream(data, now)
            return
        self._secret += data
        if len(self._secret) < SECRET_LETTERS:
            return
        if refused := self._listener._judge(self, self._secret):
            self.close(refused)
        else:
            self._open(now)
            self._writer.write(Record.WELCOME, b"")
            self._transmit(now)

    def _on_other(self, event: events.QuicEvent) -> None:
        if isinstance(event, events.ConnectionIdIssued):
            self._listener._by_id[event.connection_id] = self
        elif isinstance(event, events.ConnectionIdRetired):
            self._listener._by_id.pop(event.connection_id, None)


def _network_of(address: Address) -> Hashable:
    """Whoever has one IPv6 address has a whole /64."""
    if ":" not in address[0]:
        return address[0]
    ip = ipaddress.IPv6Address(address[0])
    return ip.ipv4_mapped or ip.packed[:8]
