"""aioquic, tuned for a game. Only this file reaches into its private parts, so its version is pinned."""

import datetime
import logging
import math
import ssl
from collections.abc import Iterable

from aioquic.asyncio.server import _encode_invalid_token_close
from aioquic.quic.configuration import QuicConfiguration
from aioquic.quic.congestion.base import register_congestion_control
from aioquic.quic.congestion.reno import RenoCongestionControl
from aioquic.quic.connection import QuicConnection
from aioquic.quic.events import ConnectionTerminated
from aioquic.quic.packet import QuicHeader, QuicProtocolVersion
from aioquic.quic.packet_builder import QuicSentPacket
from aioquic.tls import Epoch
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec

from mozu.net.invitation import FINGERPRINT_LETTERS, spelled

PACKET_BYTES = 1200  # what every path carries, a private network's tunnel too
VERSION = QuicProtocolVersion.VERSION_1
ID_BYTES = 8
STREAM = 0  # the only one
IDLE_SECONDS = 10.0
_ACK_SECONDS = (
    0.07  # longer than between two snapshots, so that an acknowledgement needs no packet of its own
)
_LEAST_WINDOW, _MOST_WINDOW = 48_000, 192_000  # bytes in flight
_KEPT_FOR_DATAGRAMS = 20_000  # of those

logging.getLogger("quic").setLevel(logging.CRITICAL)  # or a stranger could fill the console


class _FlooredReno(RenoCongestionControl):
    """Reno takes a radio's random loss for congestion, and would shrink to less than snapshots need."""

    def __init__(self, *, max_datagram_size: int) -> None:
        super().__init__(max_datagram_size=max_datagram_size)
        self.congestion_window = _LEAST_WINDOW

    def on_packet_acked(self, *, now: float, packet: QuicSentPacket) -> None:
        super().on_packet_acked(now=now, packet=packet)
        self.congestion_window = min(self.congestion_window, _MOST_WINDOW)

    def on_packets_lost(self, *, now: float, packets: Iterable[QuicSentPacket]) -> None:
        super().on_packets_lost(now=now, packets=packets)
        self.congestion_window = max(self.congestion_window, _LEAST_WINDOW)

    def on_persistent_congestion(self) -> None:
        self.congestion_window = _LEAST_WINDOW


register_congestion_control("mozu", _FlooredReno)


def _configuration(is_client: bool, window: int) -> QuicConfiguration:
    return QuicConfiguration(
        is_client=is_client,
        alpn_protocols=["mozu"],
        congestion_control_algorithm="mozu",
        connection_id_length=ID_BYTES,
        idle_timeout=IDLE_SECONDS,
        max_data=window,
        max_stream_data=window,
        max_datagram_frame_size=PACKET_BYTES,
        max_datagram_size=PACKET_BYTES,
        migrate_to_preferred_address=False,  # a server may not aim a client at somebody else
        supported_versions=[VERSION],
    )


def client_configuration(knock: bytes) -> QuicConfiguration:
    configuration = _configuration(is_client=True, window=1 << 20)
    configuration.token = knock
    # TLS still proves that the host has the certificate's key. The code vouches for it, not an authority.
    configuration.verify_mode = ssl.CERT_NONE
    return configuration


def server_configuration() -> QuicConfiguration:
    """With a new key and its certificate, which never leave memory."""
    configuration = _configuration(is_client=False, window=1 << 15)
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=mozu")
    since, until = datetime.datetime(2000, 1, 1), datetime.datetime(9999, 12, 31)
    unsigned = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), since, until
    )
    configuration.private_key, configuration.certificate = key, unsigned.sign(key, hashes.SHA256())
    return configuration


def fingerprint(certificate: x509.Certificate) -> str:
    return spelled(certificate.fingerprint(hashes.SHA256()), FINGERPRINT_LETTERS)


def refusal(header: QuicHeader) -> bytes:
    """A packet that turns a first packet away, with no handshake."""
    return _encode_invalid_token_close(VERSION, header.destination_cid, header.source_cid)


class Connection(QuicConnection):
    """What the links need to know and do beyond aioquic's public calls."""

    _written = 0  # bytes, to the stream

    def delay_acks(self) -> None:
        """Both ends do, once the handshake is over."""
        self._ack_delay = self._loss.max_ack_delay = _ACK_SECONDS

    def ack_now(self, now: float) -> None:
        space = self._spaces[Epoch.ONE_RTT]
        if space.ack_at is not None:
            space.ack_at = now

    @property
    def least_rtt(self) -> float:
        return self._loss._rtt_min if self._loss._rtt_min < math.inf else 0.0

    @property
    def ending(self) -> ConnectionTerminated | None:
        """As soon as either end has closed; aioquic's event waits for three round trips."""
        return self._close_event

    def write(self, data: bytes) -> None:
        self._written += len(data)
        self.send_stream_data(STREAM, data)

    @property
    def stream_room(self) -> int:
        """How many more bytes may be written without making datagrams wait for the congestion window."""
        unsent = self._written - self._streams[STREAM].sender.highest_offset if self._written else 0
        return self._loss.congestion_window - _KEPT_FOR_DATAGRAMS - self._loss.bytes_in_flight - unsent

    @property
    def has_unsent(self) -> bool:
        """Of the stream, such as bytes that were lost."""
        return bool(self._written) and self._streams[STREAM].sender.next_offset < self._written

    @property
    def unacknowledged(self) -> int:
        """Bytes of the stream."""
        return self._written - self._streams[STREAM].sender._buffer_start if self._written else 0

    @property
    def has_datagrams(self) -> bool:
        return bool(self._datagrams_pending)

    def drop_datagrams(self) -> None:
        self._datagrams_pending.clear()
