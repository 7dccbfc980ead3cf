"""Why a game could not be hosted or joined."""

from mozu.core.content.phrases import Words
from mozu.core.errors import legible
from mozu.core.player_errors import PlayerError


class NetError(PlayerError):
    def __init__(self, message: str, words: Words) -> None:
        super().__init__(legible(message), words)


class WrongCodeError(NetError):
    def __init__(self, hint: str = "ask the host for the invitation again") -> None:
        super().__init__(f"wrong code: {hint}", "link.wrong_code")
