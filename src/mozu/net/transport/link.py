"""One connection between a server and a client: reliable and lossy messages, within limits."""

import logging
import struct
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from aioquic.quic import events
from aioquic.quic.packet import QuicErrorCode

from mozu.net.transport.endpoint import Address, Endpoint, clock
from mozu.net.transport.framing import (
    MAX_LOSSY,
    Datagram,
    Reassembler,
    Record,
    RecordReader,
    RecordWriter,
    datagrams_of,
)
from mozu.net.transport.quic import STREAM, Connection
from mozu.net.transport.rates import TokenBucket

# Why a link ended, as identifiers in languages/.
CLOSED = "link.closed"
TIMED_OUT = "link.timed_out"
FLOODED = "link.flooded"
FELL_BEHIND = "link.fell_behind"
GARBLED = "link.garbled"
WRONG_CODE = "link.wrong_code"

MAX_BACKLOG = 4 << 20  # deflated bytes that the other end has yet to be sent
GOODBYE_SECONDS = 2.0
_MESSAGE_COST = 128  # bytes that each counts for besides its own, so that empty ones are bounded too
_MOST_LOSSY_KEPT = 64
_LONGEST_REASON = 2000  # characters
_STALE_SECONDS = 0.1
_PING_SECONDS = 0.5
_RIDE_SECONDS = 0.1  # how long a ping or pong waits for a packet that is going anyway
_ACK_EVERY = 8  # packets, in a rush such as a key frame
_PING = struct.Struct("<BH")  # and its number
_PONG = struct.Struct("<BHH")  # and the tenths of a millisecond for which it was held
_NEVER = float("inf")

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Limits:
    """On what the other end sends, in bytes once inflated."""

    longest: int  # message
    rate: float  # a second, of each kind of message
    burst: int  # also the most that may wait to be received


FROM_CLIENT = Limits(longest=32 << 10, rate=48 << 10, burst=256 << 10)
FROM_SERVER = Limits(longest=16 << 20, rate=4 << 20, burst=64 << 20)


class Link:
    """The game calls the first five methods, from any one thread. The rest are its endpoint's."""

    def __init__(self, endpoint: Endpoint, quic: Connection, address: Address, limits: Limits) -> None:
        self.rtt = 0.0  # seconds, smoothed
        self.bytes_in = self.bytes_out = self.largest_packet = 0  # UDP payloads
        self.packets_in = self.packets_out = 0
        self.address = address
        self.due = 0.0  # when `on_timer` is
        self.is_gone = False  # nothing more will be sent or read
        self._endpoint, self._quic, self._limits = endpoint, quic, limits
        self._is_open = False  # both ends have proved themselves
        self._ended: str | None = None
        self._deadline = _NEVER  # of the handshake, or of the goodbye
        self._writer, self._reader, self._pieces = RecordWriter(), RecordReader(limits.longest), Reassembler()
        self._reliable_in: list[bytes] = []
        self._reliable_cost = 0
        self._lossy_in: deque[bytes] = deque(maxlen=_MOST_LOSSY_KEPT)
        self._lossy_out: deque[bytes] = deque(maxlen=_MOST_LOSSY_KEPT)
        self._reliable_rate = TokenBucket(limits.rate, limits.burst)
        self._lossy_rate = TokenBucket(limits.rate, limits.burst / 4)
        self._split_messages = 0
        self._datagrams_since = 0.0  # when the oldest that QUIC holds was given to it
        self._unacked_packets = 0
        self._ping_at, self._ping_number, self._pongs = _NEVER, 0, 0
        self._pings: dict[int, float] = {}  # when the last few were sent
        self._pong: tuple[int, float] | None = None  # the ping to answer, and when it came

    def send(self, message: bytes) -> None:
        """It arrives once and in order, or the link ends."""
        with self._endpoint.lock:
            if self._ended is None:
                self._writer.write(Record.MESSAGE, message)
                if self._writer.backlog > MAX_BACKLOG:
                    self._abort(FELL_BEHIND)

    def send_lossy(self, message: bytes) -> None:
        """It arrives whole, once and soon, or not at all. Raises ValueError past MAX_LOSSY."""
        if len(message) > MAX_LOSSY:
            raise ValueError(f"a lossy message of {len(message)} bytes is longer than {MAX_LOSSY}")
        with self._endpoint.lock:
            if self._ended is None:
                datagrams = datagrams_of(message, self._split_messages)
                self._split_messages += len(datagrams) > 1
                self._lossy_out += datagrams

    def receive(self) -> list[bytes]:
        """What has come: the reliable messages, then the most recent lossy ones."""
        with self._endpoint.lock:
            messages = [*self._reliable_in, *self._lossy_in]
            self._reliable_in, self._reliable_cost = [], 0
            self._lossy_in.clear()
        return messages

    def flush(self) -> None:
        with self._endpoint.lock:
            if self._lossy_out or self._writer.backlog:
                self._guarded(self._transmit, clock())

    def close(self, reason: str = "") -> None:
        """What was sent reliably arrives first, and then the other end's `ended` is this reason."""
        with self._endpoint.lock:
            self._reliable_in.clear()
            self._lossy_in.clear()
            if self._ended is None:
                self._ended, self._deadline = reason or CLOSED, clock() + GOODBYE_SECONDS
                self._writer.write(Record.GOODBYE, reason[:_LONGEST_REASON].encode(errors="replace"))
                self.flush()

    @property
    def ended(self) -> str | None:
        """Why it is over. As with the end of a file, that shows only when all before it has been received."""
        with self._endpoint.lock:
            return None if self._reliable_in else self._ended

    def on_packet(self, packet: bytes, address: Address, now: float) -> None:
        self.packets_in += 1
        self.bytes_in += len(packet)
        self.largest_packet = max(self.largest_packet, len(packet))
        self._guarded(lambda now: self._read(packet, address, now), now)

    def on_timer(self, now: float) -> None:
        if now >= self._deadline:
            self._abort(TIMED_OUT)
        self._guarded(self._quic.handle_timer, now)
        self._guarded(self._transmit, now)

    def _on_handshake(self, event: events.HandshakeCompleted) -> None:
        """TLS is done, but nobody has proved the code yet."""

    def _on_stream(self, data: bytes, now: float) -> None:
        for kind, body in self._reader.read(data):
            if kind == Record.GOODBYE:
                self._end(body.decode(errors="replace")[:_LONGEST_REASON] or CLOSED)
            elif kind == Record.WELCOME and not self._is_open:
                self._open(now)
            elif kind == Record.MESSAGE and self._is_open:
                self._keep(body, now)
            else:
                raise ValueError(f"an untimely {kind.name}")
            if self._ended is not None:
                return

    def _open(self, now: float) -> None:
        self._is_open, self._deadline, self._ping_at, self.rtt = True, _NEVER, now, self._quic.least_rtt
        self._quic.delay_acks()

    def _guarded(self, work: Callable[[float], None], now: float) -> None:
        """Whatever the other end makes aioquic or the framing raise ends this link alone."""
        if self.is_gone:
            return
        try:
            work(now)
        except Exception as error:
            log.debug("%s: %r", self.address, error)
            self._abort(GARBLED)

    def _read(self, packet: bytes, address: Address, now: float) -> None:
        self._quic.receive_datagram(packet, address, now)
        self.address = self._quic.get_peer_address() or self.address  # a router may give it another port
        self._unacked_packets += 1
        self._take_events(now)
        if self._unacked_packets >= _ACK_EVERY or not self._is_open or self._ended or self._is_streaming:
            self.due = now
        else:
            self._set_timer()

    @property
    def _is_streaming(self) -> bool:
        """Whether the stream has lost bytes to send again, or more than the window had room for."""
        return self._quic.has_unsent or self._writer.is_held_back

    def _take_events(self, now: float) -> None:
        while event := self._quic.next_event():
            if self._ended is not None:
                self._on_other(event)
            elif isinstance(event, events.DatagramFrameReceived):
                self._on_datagram(event.data, now)
            elif isinstance(event, events.StreamDataReceived) and event.stream_id == STREAM:
                self._on_stream(event.data, now)
            elif isinstance(event, events.HandshakeCompleted):
                self._on_handshake(event)
            elif isinstance(
                event, events.StreamDataReceived | events.StreamReset | events.StopSendingReceived
            ):
                raise ValueError("streams that are not ours")
            else:
                self._on_other(event)
        if (ending := self._quic.ending) is not None:
            self._end(_reason_for(ending))

    def _on_other(self, event: events.QuicEvent) -> None:
        """Such as a new connection id."""

    def _keep(self, message: bytes, now: float) -> None:
        cost = len(message) + _MESSAGE_COST
        self._reliable_cost += cost
        if not self._reliable_rate.allows(now, cost):
            self._abort(FLOODED)
        elif self._reliable_cost > self._limits.burst:
            self._abort(FELL_BEHIND)
        else:
            self._reliable_in.append(message)

    def _on_datagram(self, data: bytes, now: float) -> None:
        if not self._is_open or not self._lossy_rate.allows(now, len(data) + _MESSAGE_COST):
            return
        came = now - self._endpoint.unread_for
        match Datagram(data[0]):
            case Datagram.WHOLE:
                self._lossy_in.append(data[1:])
            case Datagram.PIECE if message := self._pieces.add(data):
                self._lossy_in.append(message)
            case Datagram.PING:
                self._pong = _PING.unpack(data)[1], came
            case Datagram.PONG:
                _, number, held = _PONG.unpack(data)
                if (sent := self._pings.pop(number, None)) is not None:
                    self._pongs += 1  # the first replaces the handshake's guess
                    self.rtt += (max(came - sent - held / 1e4, 0.0) - self.rtt) / min(self._pongs, 4)

    def _transmit(self, now: float) -> None:
        quic = self._quic
        if self._writer.backlog and (data := self._writer.take(max(quic.stream_room, 0))):
            quic.write(data)
        if self._is_open:
            self._queue_datagrams(now)
        quic.ack_now(now)
        self._unacked_packets = 0
        self._send_packets(now)
        self._take_events(now)
        if self._ended is not None and not self._writer.backlog and not quic.unacknowledged:
            self._end(self._ended)
        self._set_timer()

    def _queue_datagrams(self, now: float) -> None:
        quic = self._quic
        if not quic.has_datagrams or now - self._datagrams_since > _STALE_SECONDS:
            quic.drop_datagrams()
            self._datagrams_since = now
        while self._lossy_out:
            quic.send_datagram_frame(self._lossy_out.popleft())
        if self._pong:
            number, came = self._pong
            quic.send_datagram_frame(_PONG.pack(Datagram.PONG, number, min(int((now - came) * 1e4), 0xFFFF)))
            self._pong = None
        if now >= self._ping_at:  # which also keeps a quiet link, and a router's memory of it, alive
            self._ping_at, self._ping_number = now + _PING_SECONDS, (self._ping_number + 1) & 0xFFFF
            self._pings[self._ping_number] = now
            self._pings.pop((self._ping_number - 8) & 0xFFFF, None)
            quic.send_datagram_frame(_PING.pack(Datagram.PING, self._ping_number))

    def _send_packets(self, now: float) -> None:
        for packet, address in self._quic.datagrams_to_send(now):
            self.packets_out += 1
            self.bytes_out += len(packet)
            self.largest_packet = max(self.largest_packet, len(packet))
            self._endpoint.send_packet(packet, address)

    def _set_timer(self) -> None:
        ride = min(self._ping_at, self._pong[1] if self._pong else _NEVER) + _RIDE_SECONDS
        self.due = min(self._quic.get_timer() or _NEVER, self._deadline, ride)

    def _abort(self, reason: str) -> None:
        """Ends it at once, and what it had sent is not worth reading."""
        if self._ended is None:
            self._reliable_in.clear()
            self._lossy_in.clear()
        self._end(reason)

    def _end(self, reason: str) -> None:
        if self.is_gone:
            return
        self._ended, self.is_gone, self.due = self._ended or reason, True, 0.0
        try:
            self._quic.close(QuicErrorCode.NO_ERROR, reason_phrase=self._ended[:200])
            self._send_packets(clock())
        except Exception as error:  # it may be what has just failed
            log.debug("%s: %r", self.address, error)


def _reason_for(ending: events.ConnectionTerminated) -> str:
    if ending.frame_type is None:  # not QUIC's own doing
        return ending.reason_phrase or CLOSED
    if ending.error_code == QuicErrorCode.INVALID_TOKEN:
        return WRONG_CODE
    return TIMED_OUT if ending.reason_phrase.endswith("timeout") else GARBLED
