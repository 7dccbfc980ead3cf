"""Why a game could not be hosted or joined."""

from mozu.core.content.phrases import Words
from mozu.core.errors import MozuError, legible


class NetError(MozuError):
    """Its message is for the console, and its `words` are for a menu, which translates them."""

    def __init__(self, message: str, words: Words = "") -> None:
        super().__init__(legible(message))
        self.words = words or str(self)


class WrongCodeError(NetError):
    def __init__(self, hint: str = "ask the host for the invitation again") -> None:
        super().__init__(f"wrong code: {hint}", "link.wrong_code")
