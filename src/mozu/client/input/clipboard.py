"""The system's clipboard, which Panda3D 1.10 does not offer. The library is loaded at its first use."""

from contextlib import suppress


def pasted() -> str:
    """Empty if it holds no text, or if there is none."""
    import copykitten

    with suppress(copykitten.CopykittenError):
        return copykitten.paste()
    return ""


def copy(text: str) -> bool:
    """Says whether that could be done."""
    import copykitten

    with suppress(copykitten.CopykittenError):
        copykitten.copy(text)
        return True
    return False
