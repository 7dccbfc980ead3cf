"""Whether a typed line of Lua can be seen, from its words alone, to change nothing."""

from mozu.script.api import CALLS
from mozu.script.compiler.lexer import Token, tokens_of
from mozu.script.sandbox import syntax_fault

_PURE = ("print", "tostring", "tonumber", "type", "string.format", "table.concat")
_BINDS_A_NAME = ("function", "local", "for", ":")


def only_asks(code: str) -> bool:
    """It assigns nothing, and calls only functions that ask. When in doubt, it does not."""
    if syntax_fault(code) and syntax_fault(f"return {code}"):
        return True
    harmless = {*_PURE, *(f"game.{name}" for name, each in CALLS.items() if each.only_asks)}
    tokens, depth = tokens_of(code), 0
    for index, token in enumerate(tokens):
        depth += (token.text == "{") - (token.text == "}")
        if token.text in _BINDS_A_NAME or (token.text == "=" and not depth):
            return False
        opens_arguments = token.kind == "string" or token.text in ("(", "{")
        if opens_arguments and (callee := _callee(tokens[:index])) and callee not in harmless:
            return False
    return True


def _callee(before: list[Token]) -> str:
    """The dotted name that these end with, with any bracket that it follows; empty if nothing is called."""
    if not before or not (before[-1].kind in ("name", "string") or before[-1].text in (")", "]", "}")):
        return ""
    is_field = len(before) > 2 and before[-2].text == "." and before[-1].kind == "name"
    if is_field and len(before) > 3 and before[-4].text == ".":
        return "?"
    return "".join(each.text for each in before[-3 if is_field else -1 :])
