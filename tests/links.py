"""Waiting for what another thread or process does. The limits are generous, as they only end a failure."""

import time

PATIENCE = 30.0  # seconds


def eventually(condition, seconds=PATIENCE, pause=0.005):
    """Its first true value."""
    until = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < until, "it never happened"
        time.sleep(pause)
    return value


def received(link, count):
    messages = []
    eventually(lambda: messages.extend(link.receive()) or len(messages) >= count)
    return messages


def until_ended(link):
    """The messages that came before the end."""
    messages = []
    eventually(lambda: messages.extend(link.receive()) or link.ended)
    return messages
