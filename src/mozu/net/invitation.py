"""What a host hands a friend: where the game is, and the code that lets him in."""

import base64
import ipaddress
import re
import socket
import struct
import sys
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from mozu.net.errors import NetError, WrongCodeError

FINGERPRINT_LETTERS = 15  # of five bits each
SECRET_LETTERS = 10
_LETTERS = FINGERPRINT_LETTERS + SECRET_LETTERS
_KNOCK_LETTERS = 8
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, in which no two look alike
_FROM_BASE32 = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", _ALPHABET)
_MISREAD = str.maketrans("OIL", "011")
_LONGEST_PASTE = 2000  # characters

_ADDRESS = re.compile(
    r"(?:\[([\da-f:.]+(?:%\w+)?)\]|(?<![\w.-])(\w[\w.-]*)) ?: ?(\d{1,5})(?!\d)", re.I | re.A
)
_CODE = re.compile(r"(?<![a-z\d])(?:[a-z\d]{5}[-\s]*){4}[a-z\d]{5}(?![a-z\d])", re.I | re.A)
_DASHED_CODE = re.compile(r"(?<![a-z\d])(?:[a-z\d]{5}\s*-\s*){4}[a-z\d]{5}(?![a-z\d])", re.I | re.A)


def spelled(data: bytes, letters: int) -> str:
    """Its first bits, in a code's alphabet."""
    return base64.b32encode(data).decode()[:letters].translate(_FROM_BASE32)


@dataclass(frozen=True, slots=True)
class Code:
    fingerprint: str  # of the server's certificate, which proves the server to the client
    secret: str  # which proves the client to the server, and is told to nobody else

    @classmethod
    def parse(cls, text: str) -> Self:
        """In any case, with or without its dashes. Raises NetError."""
        letters = re.sub(r"[-\s]", "", _plain(text)).upper().translate(_MISREAD)
        if len(letters) != _LETTERS or not set(letters) <= set(_ALPHABET):
            raise WrongCodeError("a code is five groups of five letters and digits")
        return cls(letters[:FINGERPRINT_LETTERS], letters[FINGERPRINT_LETTERS:])

    @property
    def text(self) -> str:
        return "-".join(re.findall(".{5}", self.fingerprint + self.secret))

    @property
    def knock(self) -> bytes:
        """Goes unencrypted in the first packet. It admits nobody, but spares us strangers' handshakes."""
        return self.fingerprint[:_KNOCK_LETTERS].encode()


@dataclass(frozen=True, slots=True)
class Invitation:
    host: str
    port: int
    code: str

    @property
    def text(self) -> str:
        return f"{address_text(self.host, self.port)}/{self.code}"

    @classmethod
    def parse(cls, text: str) -> Self:
        """Finds one in whatever was pasted: quoted, wrapped over lines, or in a sentence. Raises NetError."""
        text = _plain(text)
        code = _DASHED_CODE.search(text)
        before = text[: code.start()] if code else text
        # The last before the code, as a line copied from a chat begins with the time.
        addresses = [*_ADDRESS.finditer(before)][::-1] or [*_ADDRESS.finditer(text)]
        address = next((each for each in addresses if not (each[2] or "").isdigit()), None)
        if address is None or not 0 < int(address[3]) < 65536:
            raise NetError("this is no invitation; one looks like HOST:PORT/CODE", "link.no_invitation")
        code = code or _CODE.search(text, address.end())
        return cls(address[1] or address[2], int(address[3]), Code.parse(code[0] if code else "").text)


def address_text(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _plain(text: str) -> str:
    """Undoes what chat programs and Japanese keyboards do: wide letters, long dashes, unseen marks."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST_PASTE])
    kinds = ((each, unicodedata.category(each)) for each in text)
    return "".join("-" if kind == "Pd" or each in "−ー" else each for each, kind in kinds if kind != "Cf")


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a friend first and loopback last. Nothing is sent."""
    found = {ipaddress.IPv4Address(each) for each in (*_interface_addresses(), "127.0.0.1")}
    return [str(each) for each in sorted(found, key=_unlikeliness)]


def _unlikeliness(ip: ipaddress.IPv4Address) -> tuple[int, ...]:
    """172.x is most often a container's or a virtual machine's."""
    return ip.is_loopback, ip.is_link_local, not ip.is_global, ip.packed[0] == 172, -int(ip)


def _interface_addresses() -> list[str]:
    found: list[str] = []
    with suppress(OSError, UnicodeError):
        if sys.platform == "win32":  # which answers for its own name from its adapters
            found += socket.gethostbyname_ex(socket.gethostname())[2]
        else:
            import fcntl

            get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
                for _, name in socket.if_nameindex():
                    with suppress(OSError):  # it has none
                        answer = fcntl.ioctl(handle, get_address, struct.pack("64s", name.encode()))
                        found.append(socket.inet_ntoa(answer[20:24]))
    return found
