"""Invitations, as people really paste them."""

from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mozu.net import invitation
from mozu.net.errors import NetError
from mozu.net.invitation import Invitation
from mozu.net.transport import Listener

CODE = "ZW0Y2-4BSBV-CH5VR-1P8ZH-RDT7Z"
OURS = Invitation("192.0.2.7", 27015, CODE)


@pytest.mark.parametrize(
    "pasted",
    [
        OURS.text,
        f'\ufeff  "{OURS.text.lower()}".\r\n',
        f"[21:07] Ann: come and play at `{OURS.text}` in five minutes",
        f"Ann:12 says <mozu://{OURS.text}>",
        f"mozu --join 192.0.2.7:27015 --code {CODE}",
        f"the code is {CODE}, on 192.0.2.7:27015",
        f"192.0.2.7:27015 {CODE.replace('-', ' ')}",
        f"192.0.2.7:27015/{CODE.replace('-', '')}",
        f"192.0.2.7:27015/{CODE.replace('0', 'O').replace('1', 'l')}",
        OURS.text.replace("-C", "-\nC").replace("-", "–").replace(":", ":\u200b"),
        "招待：" + "".join(chr(ord(each) + 0xFEE0) for each in OURS.text).replace("－", "ー") + "です",
    ],
)
def test_an_invitation_is_found_in_whatever_was_pasted(pasted):
    assert Invitation.parse(pasted) == OURS


@pytest.mark.parametrize("host", ["localhost", "my-pc.example", "2001:db8::7", "fe80::1%eth0"])
def test_a_host_may_be_a_name_or_an_ipv6_address(host):
    assert Invitation.parse(Invitation(host, 1, CODE).text) == Invitation(host, 1, CODE)


@pytest.mark.parametrize(
    ("pasted", "fault"),
    [
        ("", "no invitation"),
        (CODE, "no invitation"),
        (f"192.0.2.7:99999/{CODE}", "no invitation"),
        ("192.0.2.7:27015", "wrong code"),
        (OURS.text[:-1], "wrong code"),
    ],
)
def test_what_is_missing_is_named(pasted, fault):
    with pytest.raises(NetError, match=fault):
        Invitation.parse(pasted)


@given(st.text(":/[]%.-_ \n09afUß鍵１\u200b\0"), st.integers(0, 45), st.integers(0, 45))
def test_any_text_gives_an_invitation_that_reads_back_or_a_net_error(noise, start, stop):
    with suppress(NetError):
        found = Invitation.parse(OURS.text[:start] + noise + OURS.text[stop:])
        assert Invitation.parse(found.text) == found


def test_each_listener_has_a_code_of_its_own():
    with closing(Listener("127.0.0.1", 0)) as one, closing(Listener("127.0.0.1", 0)) as other:
        assert not set(one.code.split("-")) & set(other.code.split("-"))


def test_the_address_that_a_friend_is_likeliest_to_reach_comes_first(monkeypatch):
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.5"]
    monkeypatch.setattr(invitation, "_interface_addresses", lambda: found)
    assert invitation.own_addresses() == ["192.168.1.5", "172.17.0.1", "169.254.3.3", "127.0.0.1"]
